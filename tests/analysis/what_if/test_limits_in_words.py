"""A limit is worded so that a student who tries it gets the same."""

import pytest

import game
from game.analysis.background import finished
from game.analysis.what_if.avoidance import avoidance
from game.formats.wording.units import UNITS


@pytest.mark.parametrize(("limit", "shown"), [(15.73, "56 km/h"), (10, "36 km/h"), (1.99, "7.1 km/h")])
def test_a_limit_is_never_rounded_up(limit, shown):
    assert UNITS["metric"].speed_limit(limit) == shown


def test_a_limit_for_cars_in_one_lane_says_that_both_slow_down():
    run = game.simulate(game.load("tailgating"))
    answer = finished(avoidance(run, run.scenario.index_of("yellow")))
    assert "The highest speed is for both: white keeps pace with yellow." in answer.sentences(UNITS["metric"])
