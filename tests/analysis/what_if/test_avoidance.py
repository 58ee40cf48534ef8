"""Avoid, against the stopping formula."""

import math

import pytest
from pytest import approx

import game
from benchmarks.scenes import car, scene
from game.analysis.background import finished
from game.analysis.what_if.avoidance import avoidance, could_avoid
from tests.analysis.scenes import keyed
from tests.physics.test_drivers import driving, standing


def test_avoidability_follows_the_stopping_formula():
    found = finished(
        avoidance(
            game.simulate(scene(driving(20), standing("it", "pedestrian", 90), visibility=40, duration=9)), 0
        )
    )
    room = 40 - 2.2  # from the eye to the bumper
    assert found.highest_speed == approx(7 * (math.sqrt(1.5**2 + 2 * room / 7) - 1.5), rel=0.02)
    assert found.latest_reaction == approx((room - 20**2 / 14) / 20, abs=0.03)


@pytest.mark.parametrize("sight", [40, 200])
def test_a_crash_elsewhere_does_not_change_what_a_driver_could_have_avoided(sight):
    own = driving(20) | {"driver": None}, standing("it", "pedestrian", 90)
    others = car("a", 0, 300, speed=10), car("b", 70, 300)
    alone, together = (
        finished(avoidance(game.simulate(scene(*own, *more, visibility=sight, duration=9)), 0))
        for more in ((), others)
    )
    assert together == alone and alone.latest_reaction and alone.watching_is_enough == (sight == 200)


def test_being_run_into_from_behind_does_not_hide_that_a_walker_could_be_spared():
    own = driving(20), standing("it", "pedestrian", 90)
    follower = keyed("follower", (0, -20, 0), (9, 160, 0), driver={"reaction_time": 1.3})
    alone, followed = (
        game.simulate(scene(*own, *more, visibility=40, duration=9)) for more in ((), [follower])
    )
    assert sorted(could_avoid(followed)) == [0, 2]
    found = [finished(avoidance(each, 0)).latest_reaction for each in (alone, followed)]
    assert found[1] is not None and 0 < found[1] <= found[0]


def test_at_a_lower_speed_the_car_ahead_brakes_as_hard_so_the_gap_must_cover_the_reaction():
    lead = keyed("lead", (0, 0, 0, 20), (2, 40, 0, 20), (2 + 20 / 7, 40 + 200 / 7, 0, 0))
    found = finished(avoidance(game.simulate(scene(driving(20, -20), lead, duration=14)), 0))
    assert found.highest_speed == approx((20 - 4.7) / 1.5, rel=0.05)


def test_avoidability_speaks_of_the_speed_near_the_crash():
    slowing = keyed("a", (0, 0, 0, 28), (8, 144, 0, 8), (20, 240, 0, 8), driver={"looks_away": [0, 16]})
    found = finished(avoidance(game.simulate(scene(slowing, standing("b", "sedan", 222), duration=25)), 0))
    assert found.speed == approx(8, abs=0.1) and found.highest_speed < 8


def test_the_driver_that_a_reversing_car_is_given_looks_behind():
    keys = [{"t": t, "x": -2 * t, "y": 0, "heading": 0} for t in (0, 10)]
    run = game.simulate(scene({"id": "a", "keyframes": keys}, standing("b", "sedan", -18), duration=12))
    assert finished(avoidance(run, 0)).watching_is_enough
