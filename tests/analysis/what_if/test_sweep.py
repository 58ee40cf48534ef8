"""Sweeps, and the inputs that they vary."""

import math

import pytest
from pytest import approx

import game
from benchmarks.scenes import scene
from game.analysis.what_if.inputs import Inputs, Range, read_range
from game.analysis.what_if.sweep import Sweep, sweep
from tests.analysis.scenes import SLOWING, WALL, braking_for_the_wall, keyed


def test_the_share_that_crash_is_the_closed_forms_on_any_number_of_threads():
    one, three = (
        sweep(braking_for_the_wall(), Sweep([Range("a.speed", 10, 30)]), 1000, 7, threads)
        for threads in (1, 3)
    )
    assert one.crash_share == approx((30 - math.sqrt(2 * SLOWING * 20)) / 20, abs=0.005)
    assert one.as_json() == three.as_json() and one.sample == three.sample
    assert all(
        trial.impact_speed == approx(math.sqrt(speed**2 - 2 * SLOWING * 20), abs=0.3)
        for (speed,), trial in one.sample
        if speed > 19
    )


def test_any_number_can_be_varied_and_a_wrong_one_is_named():
    inputs = Inputs(game.load("red-light"))
    varied = inputs.with_values(
        {"red.spec.mass": 2000, "blue.reaction_time": 2, "wind.speed": 3, "red.speed": 20}
    )
    assert (varied.vehicles[0].figures.mass, varied.vehicles[1].driver.reaction_time, varied.wind.speed) == (
        2000,
        2,
        3,
    )
    assert game.simulate(varied).tracks.velocity.real[0, 0] == approx(20, abs=0.01)
    assert read_range("my car.speed = 72:36 km/h") == ("my car.speed", 10, 20)
    for text, cause in (
        ("rde.speed=1:2", 'mean "red"'),
        ("red.sped=1:2", 'mean "speed"'),
        ("friction=0:9", "at most 3"),
    ):
        with pytest.raises(game.CrashlabError, match=cause):
            inputs.check(read_range(text))


def test_a_keyed_car_can_be_swept_from_a_standstill():
    crash = scene(keyed("a", (0, 0, 0), (8, 160, 0)), obstacles=[WALL])
    assert sweep(crash, Sweep([Range("a.speed", 0, 20)]), 20).crash_share == 1  # however slowly it gets there
