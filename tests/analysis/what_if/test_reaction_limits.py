"""What Avoid says at the ends of its ranges."""

import re

from pytest import approx

import game
from game.analysis.background import finished
from game.analysis.what_if.avoidance import avoidance
from game.analysis.what_if.decisions import WhatIf
from game.formats.wording.units import UNITS
from game.simulation.results.reactions import reaction_of
from game.simulation.settling import settled
from tests.analysis.what_if.scenes import following, short_scene, steady


def answer(scene):
    found = finished(avoidance(game.simulate(scene), 0), lambda _: None)
    return found, " ".join(found.sentences(UNITS["metric"]))


def nearing_a_parked_car(metres):
    parked = {"id": "blue", "keyframes": [{"t": 0, "x": metres + 4.7, "y": 0, "heading": 0}]}
    return short_scene(steady("red", 0, 0, 14, until=20, driver={}), parked)


def test_a_latest_reaction_of_over_three_seconds_is_found():
    found, _ = answer(nearing_a_parked_car(80))
    assert found.latest_reaction == approx(80 / 14 - 14 / (2 * 7), abs=0.1)


def test_the_time_to_act_counts_from_noticing_in_this_run():
    scene = nearing_a_parked_car(120)
    (found, said), noticed = answer(scene), reaction_of(settled(scene), 0).noticed
    assert found.must_act_by == approx(120 / 14 - 14 / (2 * 7), abs=0.1)
    assert found.time_to_act == approx(found.must_act_by - noticed)
    assert found.time_to_act < found.latest_reaction - 0.5
    assert said.index(f"{found.time_to_act:.2f} s after") < said.index(f"{found.latest_reaction:.2f} s.")


def test_a_danger_that_anyone_notices_at_once_has_one_reaction_limit():
    found, said = answer(following(25))
    assert found.time_to_act == approx(found.latest_reaction, abs=0.02) and "must act" not in said


def test_one_that_is_hit_late_in_its_own_braking_is_doing_the_speed_from_before():
    assert WhatIf(game.simulate(following(15)), 1).knobs["speed"].value == approx(20, abs=0.05)
    assert WhatIf(game.simulate(following(25)), 1).knobs["speed"].value == approx(20, abs=0.05)


def test_it_says_so_if_no_reaction_is_too_late():
    assert "even a reaction of 10 s avoids it" in answer(nearing_a_parked_car(200))[1]


def test_a_narrow_look_is_named_where_it_takes_a_quick_reaction_too():
    found, said = answer(game.load("stop-sign"))
    assert (found.seen_late_because, found.look) == (["looks"], "both_ways")
    assert 0 < found.reaction_with_attention < found.reaction_time
    assert "looks only ahead" in said and "instant" not in said


def test_a_limit_just_below_its_speed_reads_as_lower():
    highest, speed = re.search(
        r"up to (\S+) km/h, and here it is doing (\S+)", answer(following(30))[1]
    ).groups()
    assert 71 <= float(highest) < float(speed)
