"""Avoid, Sweep, What if and the defensive version, on scenes whose answers can be worked by hand."""

import math

import pytest
from pytest import approx

import game
from benchmarks.invariance import faults
from game.analysis.background import finished
from game.analysis.gaps import following_gap
from game.analysis.what_if.avoidance import avoidance, could_avoid
from game.analysis.what_if.counting import shown_whole
from game.analysis.what_if.decisions import WhatIf
from game.analysis.what_if.defensive import defensive_version
from game.analysis.what_if.inputs import Range
from game.analysis.what_if.limit_search import scanned
from game.analysis.what_if.sweep import Sweep, sweep
from game.constants import GRAVITY
from game.formats.wording.units import UNITS
from tests.analysis.what_if.scenes import HEAD_ON, ON_THE_PHONE, short_scene, steady
from tests.physics.test_drivers import driving, standing


def avoid(scenario, vehicle=0):
    return finished(avoidance(game.simulate(scenario), vehicle))


def words(found):
    return " ".join(found.sentences(UNITS["metric"]))


def crash_share(scenario, *wanted):
    return sweep(scenario, Sweep([Range(*wanted)]), 16, threads=1).crash_share


def stopping_speed(room, braking=7.0, reaction=1.5):
    return braking * (math.sqrt(reaction**2 + 2 * room / braking) - reaction)


def test_nobody_avoids_a_car_that_keeps_coming():
    crash = short_scene(*HEAD_ON)
    found = avoid(crash)
    assert not found.watching_is_enough and found.highest_speed is None and found.latest_reaction is None
    assert "blue then hits it all the same" in words(found) and crash_share(crash, "red.speed", 1, 14) == 1
    with pytest.raises(game.CrashlabError, match="No one decision"):
        defensive_version(game.simulate(crash))
    assert len(game.simulate(shown_whole(crash)).collisions) == 1


def test_on_snow_a_driver_stops_from_the_speed_that_the_sight_allows():
    parked = short_scene(steady("red", -120, 0, 14, driver={}), standing("blue", "sedan", 0), weather="snow")
    found = avoid(parked)
    assert could_avoid(game.simulate(parked)) == [0] and not found.crashes
    assert found.highest_speed == approx(stopping_speed(120 - 4.7, 0.22 * GRAVITY), rel=0.03)


def test_the_phone_is_named_as_the_cause():
    found = avoid(short_scene(*ON_THE_PHONE))
    assert found.causes == ["phone"] and not found.only_timing
    assert "The phone is the cause" in words(found) and "instant" not in words(found)


def test_the_phone_is_named_where_it_is_only_part_of_the_cause():
    found = avoid(short_scene(driving(22, looks_away=[0, 3]), standing("it", "sedan", 60)))
    assert found.speed_without_phone == approx(stopping_speed(60 - 4.7), rel=0.02)
    assert not found.causes and "part of the cause" in words(found) and "instant" not in words(found)


def test_the_longest_safe_glance_leaves_room_to_stop():
    limit = finished(WhatIf(game.simulate(short_scene(*ON_THE_PHONE)), 0).scan("phone", {})).limit
    assert limit == approx((90 - 0.17 - 2.1 - 14**2 / 14) / 14 - 1.5, abs=0.05)


def test_the_narrowest_look_that_shows_the_danger_is_named():
    found = avoid(short_scene(driving(10, -50, looks="ahead"), steady("b", 0, -75, 0, 15)))
    assert found.causes == ["looks"] and found.look == "both_ways"


def test_a_phone_and_dipped_lights_can_be_causes_together():
    found = avoid(
        short_scene(driving(25, looks_away=[0, 7]), standing("it", "pedestrian", 180), light="night")
    )
    assert found.causes == ["phone", "headlights"] and found.causes_together


def test_a_miss_is_called_timing_only_if_the_driver_does_not_stop_short():
    crossing = short_scene(driving(15, -60, reaction_time=9), steady("b", 0, -60, 0, 15))
    assert "speed" in avoid(crossing).only_timing and "b has passed by" in words(avoid(crossing))
    creeping = short_scene(driving(20, -100), steady("b", 0, -2, 0, 0.4, model="bus"), visibility=45)
    found = avoid(creeping)
    assert found.highest_speed < 20 and not found.only_timing


def test_a_lucky_miss_between_two_crashes_is_not_the_highest_safe_speed():
    found = finished(scanned(lambda speed: 5 < speed < 10 or speed > 15, 1, 20, 20, True))
    assert found.limit == approx(5, abs=0.01) and found.far_limit is None
    found = finished(scanned(lambda speed: speed < 10 or speed > 15, 1, 20, 20, True))
    assert (found.far_limit, found.limit) == approx((10, 15), abs=0.01)


def test_only_a_crawl_may_be_slow_enough():
    found = avoid(short_scene(driving(25), standing("it", "pedestrian", 60), visibility=10))
    assert found.highest_speed == approx(stopping_speed(10 - 2.2), rel=0.08)


def test_a_crash_elsewhere_counts_in_no_answer():
    elsewhere = steady("a", 0, 500, 10), standing("b", "sedan", 20, 500)
    safe = short_scene(driving(10), standing("it", "pedestrian", 90), *elsewhere)
    assert crash_share(safe, "car.speed", 5, 15) == 0 and crash_share(safe, "friction", 0.5, 0.9) == 1
    assert WhatIf(game.simulate(safe), 0).crashes({}) is False
    later = steady("a", 0, 500, 10), standing("b", "sedan", 200, 500)
    assert (
        "eyes on the road" in defensive_version(game.simulate(short_scene(*ON_THE_PHONE, *later))).description
    )


def test_a_sweep_and_avoid_agree_about_being_run_into_from_behind():
    own = driving(20), standing("it", "pedestrian", 90), steady("follower", -120, 0, 20)
    crash = short_scene(*own, visibility=40)
    found, tally = avoid(crash), sweep(crash, Sweep([Range("car.reaction_time", 0, 1)]), 32, threads=1)
    assert found.latest_reaction == approx((40 - 2.2 - 20**2 / 14) / 20, abs=0.03)
    assert tally.crash_share == approx(1 - found.latest_reaction, abs=0.04)
    assert found.hit_from_behind == "follower" and tally.other_crashes == tally.runs - tally.crashes


def test_the_gap_in_seconds_follows_the_speed():
    what_if = WhatIf(game.simulate(short_scene(driving(20), steady("lead", 24.7, 0, 20))), 0)
    for values, gap in (
        ({}, 1),
        ({"speed": 10}, 2),
        ({"speed": 10, "gap": 1}, 1),
        ({"speed": 25, "gap": 3}, 3),
    ):
        assert what_if.value("gap", values) == approx(gap, abs=0.01)
        assert following_gap(game.simulate(what_if.with_values(values)), 0) == approx(gap, abs=0.01)


@pytest.mark.parametrize("seed", [2, 4, 11])
def test_no_answer_changes_with_what_has_no_bearing_on_it(seed):
    assert faults(seed) == []
