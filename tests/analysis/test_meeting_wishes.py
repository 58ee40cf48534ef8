"""The meeting that is offered for two vehicles, before the user has chosen anything."""

import pytest
from pytest import approx

import game
from benchmarks.scenes import car, scene
from game.analysis.meeting import clock_hour
from game.analysis.meeting_wishes import meeting_of, struck_hours, usual_impact, usual_wish


def offered(*vehicles):
    run = game.simulate(scene(*vehicles, duration=1), contact=False)
    wishes = usual_impact(run, 0, usual_wish(run, 0), usual_wish(run, 1))
    return [(each.vehicle, approx(each.speed, abs=0.01), clock_hour(each.struck)) for each in wishes]


@pytest.mark.parametrize(("x", "y", "heading", "hour"), [(0, -30, 90, 9), (0, 30, -90, 3), (30, 0, 180, 12)])
def test_the_first_car_meets_the_side_of_the_second_that_faces_it(x, y, heading, hour):
    assert offered(car("a", -30, 0, 0, 14), car("b", x, y, heading, 10)) == [(0, 14, 12), (1, 10, hour)]


def test_of_two_that_go_the_same_way_the_one_behind_runs_into_the_one_ahead_at_twice_its_speed():
    assert offered(car("ahead", 30, 0, 0, 20), car("behind", 0, 0, 0, 16)) == [(1, 16, 12), (0, 8, 6)]


def test_a_parked_car_off_the_road_is_offered_the_town_speed_limit():
    run = game.simulate(scene(car("a", 0, 0, 0, 0), duration=1))
    assert usual_wish(run, 0).speed == approx(50 / 3.6, abs=0.01)


def test_two_cars_have_not_met_if_one_hits_a_third_first():
    queue = car("a", 0, 0, 0, 20), car("b", 15, 0, 0, 0), car("c", 22, 0, 0, 0)
    run = game.simulate(scene(*queue, duration=3))
    assert [each.pair for each in run.collisions[:2]] == [(0, 1), (1, 2)]
    assert struck_hours(run, meeting_of(run, (0, 1))) == [12, 6]
    assert meeting_of(run, (1, 2)) is None
