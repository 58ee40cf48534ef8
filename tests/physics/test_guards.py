"""Parts of the model whose effect is too small to show in the tests of whole crashes."""

import math

import numpy as np
import pytest
from pytest import approx

import game
from benchmarks.scenes import car, scene


def test_a_blow_below_the_centre_of_gravity_rolls_a_tall_vehicle_by_its_moment():
    tall = {"cg_height": 1.6, "roll_inertia": 4000, "pitch_inertia": 6000}
    van = car("van", model="van", spec=tall)
    run = game.simulate(scene(van, car("a", 0, -3.2, 90, 6), friction=0, duration=0.3))
    (collision,) = run.collisions
    bonnet = 0.15 + 0.5 * (1.45 - 0.15)
    free_rate = 2100 * collision.first.delta_v * (1.6 - bonnet) / 4000
    rate = np.diff(run.tracks.roll[:, 0]).max() / run.dt
    assert 0.6 * free_rate < rate < free_rate  # the springs already resist during the blow


@pytest.mark.parametrize(("degrees", "is_lit"), [(20, True), (30, False), (-30, False)])
def test_headlights_reach_25_degrees_to_each_side(degrees, is_lit):
    """On a collision course, the walker's bearing stays the same until the two are close."""
    pace = 5 * math.tan(math.radians(degrees))
    driving = {"id": "a", "driver": {}, "keyframes": [{"t": 0, "x": -50, "y": 0}, {"t": 10, "x": 0, "y": 0}]}
    walker = {
        "id": "b",
        "model": "pedestrian",
        "keyframes": [{"t": 0, "x": 0, "y": 10 * pace}, {"t": 10, "x": 0, "y": 0}],
    }
    run = game.simulate(scene(driving, walker, light="night", duration=11))
    noticed = run.summary()["vehicles"]["a"]["driver"]["noticed"]
    apart = abs(run.pose(0, noticed).position - run.pose(1, noticed).position)
    assert apart > 20 if is_lit else apart == approx(8, abs=0.6)
