"""What if's limits, against the stopping formula."""

import math

import numpy as np
from pytest import approx

import game
from game.analysis.background import finished
from game.analysis.what_if.decisions import WhatIf
from game.constants import GRAVITY
from game.simulation.results.motion import motion_of
from tests.physics.test_drivers import NOSE, driving, run_of, standing


def test_the_what_if_limits_are_those_of_the_stopping_formula():
    run = run_of(
        driving(20, reaction_time=1.5, braking=6), standing("walker", "pedestrian", 120), visibility=50
    )
    what_if, room = (
        WhatIf(run, 0),
        120 - 0.17 - NOSE - 20 * run.summary()["vehicles"]["car"]["driver"]["noticed"],
    )
    limits = {name: finished(what_if.scan(name, {})) for name in ("speed", "reaction")}
    assert limits["speed"].limit == approx(6 * (math.sqrt(1.5**2 + room / 3) - 1.5), rel=0.01)
    assert (
        limits["reaction"].limit == approx((room - 20**2 / 12) / 20, abs=0.02)
        and limits["reaction"].safe_below
    )


def test_on_a_slippery_road_a_keyframed_car_brakes_no_harder_than_it_can():
    run = game.simulate(WhatIf(game.simulate(game.load("tailgating")), 1).with_values({"grip": 0.2}))
    pulls = np.abs(motion_of(run, [0]).acceleration[run.times < run.hit_at[0] - 0.02])
    assert np.quantile(pulls, 0.99) < 0.2 * GRAVITY + 0.2


def test_a_what_if_never_calls_it_safe_to_go_faster_or_to_slide():
    what_if = WhatIf(game.simulate(game.load("icy-bend")), 0)
    speed, grip = (finished(what_if.scan(name, {})) for name in ("speed", "grip"))
    assert speed.limit == approx(math.sqrt(0.1 * GRAVITY * 111.75), rel=0.03) and grip.limit is None
