"""Two cars are made to meet as they were asked to."""

import numpy as np
import pytest
from pytest import approx

import game
from game.analysis.aiming import Aim, aim_on, make_it_hit
from game.analysis.meeting import Wish, clock_point, make_them_meet, struck_points
from game.constants import GRAVITY
from game.scenario.edits.driving import with_route
from game.scenario.edits.keys import with_new_vehicle
from game.scenario.edits.parts import changed, made
from game.scenario.obstacle import OBSTACLES
from game.simulation.results.motion import motion_of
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


def hardest_pull(run, vehicle):
    """m/s2, until just before it is hit."""
    pulls = np.abs(motion_of(run, [vehicle]).acceleration)[:, 0]
    return pulls[run.times < run.hit_at[vehicle] - 0.05].max()


@pytest.mark.parametrize(("weather", "grip"), [("clear", 0.8), ("snow", 0.25)])
def test_a_car_keeps_its_speed_on_the_straight_and_slows_for_its_turn(weather, grip):
    scenario = with_route(with_cars("crossroads", (-70 - 1.75j, 1), (70 + 1.75j, -1)), 0, 1.75 + 40j, 14)
    wishes = [Wish(0, 14, clock_point(3)), Wish(1, 16, clock_point(12))]
    run = game.simulate(make_them_meet(changed(scenario, weather=weather), wishes))
    assert run.collisions[0].pair == (0, 1) and hardest_pull(run, 0) < grip * GRAVITY
    assert run.tracks[:, 0].speed.max() > 1.7 * run.summary()["vehicles"]["red"]["impact_speed"]


@pytest.mark.parametrize(("car_at", "walker_at"), [(-40, -6), (-95, -4), (-40, 6), (30, -6)])
def test_a_person_walks_only_a_few_steps_and_the_scene_ends_soon_after(car_at, walker_at):
    scenario = with_new_vehicle(with_cars("straight", (car_at - 1.75j, 1)), "pedestrian", walker_at * 1j, 1j)
    run = game.simulate(
        make_them_meet(scenario, [Wish(0, 13, clock_point(12)), Wish(1, 1.4, clock_point(9))])
    )
    impact = run.collisions[0].start
    assert run.summary()["vehicles"]["red"]["impact_speed"] == approx(13, abs=0.05)
    assert impact < 8.5 and run.duration <= impact + 11 and run.travelled(1, 0, impact) < 6.5
    assert all(each.keyframes[-1].t <= run.duration for each in run.scenario.vehicles)


@pytest.mark.parametrize("weather", ["clear", "snow"])
@pytest.mark.parametrize(
    ("fields", "click", "speed", "hour"),
    [
        ({"kind": "pole", "x": 20, "y": -7}, 20 - 7j, 20, 12),
        ({"kind": "tree", "x": -45, "y": 9}, -45 + 9j, 14, 1),
        ({"kind": "pillar", "x": 150, "y": -1.75}, 150 - 1.75j, 30, 11),
        ({"kind": "wall", "from": [0, -8], "to": [60, -8]}, 30 - 8.2j, 14, 12),
    ],
)
def test_a_car_is_aimed_at_what_stands_still_within_its_grip(fields, click, speed, hour, weather):
    obstacle = made(OBSTACLES[fields["kind"]], **fields)
    scenario = changed(with_cars("straight", (-50 - 1.75j, 1)), obstacles=(obstacle,), weather=weather)
    run = game.simulate(make_it_hit(scenario, Wish(0, speed, clock_point(hour)), aim_on(obstacle, click)))
    first = run.summary()["collisions"][0]
    assert abs(run.collisions[0].point - click) < 1 and 1.9 < first["t"] < 8.1
    assert run.summary()["vehicles"]["red"]["impact_speed"] == approx(speed, abs=0.3)
    assert first["vehicles"]["red"]["clock"] in (
        (1, 2) if "from" in fields else (11, 12, 1)
    )  # a wall is glanced
    assert run.tracks[: int(first["t"] / run.dt) - 2, 0].slip.max() == 0


def test_what_no_turn_could_reach_is_refused():
    with pytest.raises(game.CrashlabError, match="can't turn into that"):
        make_it_hit(with_cars("straight", (-50 - 1.75j, 1)), Wish(0, 40, 1), Aim(300j))


@pytest.mark.parametrize(("tow", "trailer"), [("suv", "caravan"), ("tractor", "semi_trailer")])
def test_the_side_of_a_towing_vehicle_is_met_and_not_that_of_its_trailer(tow, trailer):
    own = {"id": "a", "keyframes": [{"t": 0, "x": 1.75, "y": -22, "heading": 90}]}
    rig = {"id": "b", "model": tow, "trailer": {"model": trailer}, "keyframes": [{"t": 0, "x": -25, "y": 0}]}
    wishes = [Wish(0, 14, clock_point(12)), Wish(1, 14, clock_point(3))]
    assert game.simulate(make_them_meet(game.parse({"vehicles": [own, rig]}), wishes)).collisions[0].pair == (
        0,
        1,
    )
