"""A change of speed in a line of traffic."""

import pytest
from pytest import approx

import game
from game.analysis.what_if.decisions import WhatIf
from game.analysis.what_if.inputs import Inputs, Range
from game.analysis.what_if.sweep import Sweep, sweep
from tests.analysis.what_if.scenes import following, short_scene, steady


@pytest.mark.parametrize("name", ["red.speed", "blue.speed"])
def test_a_swept_line_of_traffic_crashes_once_the_gap_is_shorter_than_the_reaction(name):
    slow, fast = (sweep(following(15), Sweep([Range(name, *ends)]), 6) for ends in ((2, 9), (11, 14)))
    assert (slow.crashes, slow.impossible, fast.crashes) == (0, 0, 6)  # 15 m in 1.5 s is 10 m/s


def test_sweep_and_what_if_stage_a_speed_alike():
    scene = following(15)
    swept = Inputs(scene).with_values({"red.speed": 6})
    changed = WhatIf(game.simulate(scene), 0).with_values({"speed": 6})
    assert game.simulate(swept).tracks[-1].position == approx(
        game.simulate(changed).tracks[-1].position, abs=0.1
    )


@pytest.mark.parametrize("speeds", [(3, 20), (20, 3), (12, 28)])
def test_two_swept_speeds_both_hold_and_the_follower_starts_behind(speeds):
    scene = Inputs(following(15)).with_values(dict(zip(("red.speed", "blue.speed"), speeds)))
    start = game.simulate(scene).tracks[0]
    assert start.speed == approx(speeds, abs=0.1)
    assert start.position[0].real < start.position[1].real - 5


def test_a_car_that_was_catching_up_still_starts_behind_when_slowed():
    scene = short_scene(steady("red", 0, 0, 25, until=12, driver={}), steady("blue", 90, 0, 15, until=12))
    what_if = WhatIf(game.simulate(scene), 0)
    for slowed in (Inputs(scene).with_values({"red.speed": 2}), what_if.with_values({"speed": 2})):
        start = game.simulate(slowed).tracks[0]
        assert start.speed == approx([2, 15], abs=0.1)
        assert start.position[0].real < start.position[1].real - 5
