"""Two cars are made to meet as they were asked to."""

import pytest
from pytest import approx

import game
from game.analysis.meeting import Wish, clock_point, make_them_meet, struck_points
from game.scenario.edits.driving import with_route
from tests.scenario.test_roads import with_cars


@pytest.mark.parametrize(
    ("second", "speed", "hours"),
    [
        ((1.75 - 20j, 1j), 10, (12, 9)),
        ((1.75 - 90j, 1j), 8, (12, 8)),
        ((1.75 - 20j, 1j), 20, (2, 12)),
        ((1.75 + 30j, 1j), 12, (12, 10)),
        ((-20 - 1.75j, 1), 6, (12, 6)),
        ((-20 - 1.75j, 1), 0, (12, 6)),
        ((80 - 1.75j, -1), 9, (12, 12)),
    ],
)
def test_two_cars_meet_where_and_how_fast_they_were_asked_to(second, speed, hours):
    wishes = [Wish(0, 15, clock_point(hours[0])), Wish(1, speed, clock_point(hours[1]))]
    run = game.simulate(make_them_meet(with_cars("crossroads", (-50 - 1.75j, 1), second), wishes))
    assert [each["impact_speed"] for each in run.summary()["vehicles"].values()] == approx(
        [15, speed], abs=0.05
    )
    assert struck_points(run, run.collisions[0]) == approx([wish.struck for wish in wishes], abs=0.05)


def test_a_turning_car_can_be_met_by_an_oncoming_one():
    scenario = with_route(with_cars("crossroads", (-50 - 1.75j, 1), (70 + 1.75j, -1)), 0, 1.75 + 40j, 10)
    run = game.simulate(make_them_meet(scenario, [Wish(0, 6, clock_point(3)), Wish(1, 16, clock_point(12))]))
    assert struck_points(run, run.collisions[0])[0] == approx(clock_point(3), abs=0.1)


def test_cars_in_different_lanes_cannot_be_made_to_meet():
    with pytest.raises(game.CrashlabError, match="never touch"):
        make_them_meet(
            with_cars("crossroads", (-50 - 1.75j, 1), (50 + 1.75j, -1)), [Wish(0, 10, 1), Wish(1, 10, 1)]
        )
