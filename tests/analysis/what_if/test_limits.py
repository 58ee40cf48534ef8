"""A limit is the slow, safe one, and comes from neither a driver's attention nor an assumed run-up."""

import pytest
from pytest import approx

import game
from game.analysis.background import finished
from game.analysis.what_if.avoidance import avoidance
from game.analysis.what_if.limit_search import scanned
from game.formats.wording.units import UNITS
from game.scenario.scenario import Scenario
from game.simulation.simulation import simulate


def keys(*rows):
    return [dict(zip(("t", "x", "y", "heading"), row)) for row in rows]


def answer(red, driver, blue):
    vehicles = [{"id": "red", "keyframes": red, "driver": driver}, {"id": "blue", "keyframes": blue}]
    return finished(avoidance(simulate(Scenario.model_validate({"vehicles": vehicles})), 0))


def test_a_lucky_present_speed_does_not_hide_the_slow_safe_range():
    found = finished(scanned(lambda speed: 5 < speed < 10 or speed > 15, 1, 20, 12, True))
    assert found.limit == approx(5, abs=0.01) and found.far_limit is None


def test_where_a_driver_looks_does_not_move_the_start_of_the_danger():
    red, blue = keys((0, -60, 0), (10, 90, 0)), keys((0, 0, -60), (10, 0, 90))
    narrow, phoning = (answer(red, each, blue) for each in ({"looks": "ahead"}, {"looks_away": [0, 5]}))
    assert narrow.highest_speed == approx(phoning.highest_speed, abs=1)


@pytest.mark.parametrize("name", ["case-tree", "case-parked-car"])
def test_an_assumed_run_up_gives_no_limit(name):
    found = finished(avoidance(simulate(game.load(name)), 0))
    assert found.approach_unknown and found.highest_speed is None and found.latest_reaction is None
    assert "km/h" not in " ".join(found.sentences(UNITS["metric"]))
