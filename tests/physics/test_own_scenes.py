"""Scenes as people make them by hand, against what anyone would expect of them."""

import csv

import pytest
from pytest import approx

import game
from benchmarks.scenes import car, scene
from game.constants import GRAVITY
from game.formats.tables.trace import write_trace


def keyed(name, *keys, **more):
    """Each key is t, x, y and perhaps a heading."""
    return {"id": name, "keyframes": [dict(zip(("t", "x", "y", "heading"), key)) for key in keys]} | more


def run_of(*vehicles, **more):
    return game.simulate(game.parse({"duration": 10, "vehicles": vehicles} | more))


@pytest.mark.parametrize("model", ["sedan", "truck", "motorcycle"])
@pytest.mark.parametrize(("speed", "friction"), [(14, 0.22), (45, 0.8), (25, 0.1), (33, 0.52), (3, 0.05)])
def test_a_driver_stops_for_what_they_see_if_the_road_allows(model, speed, friction):
    room = 3 * speed + speed**2 / (1.4 * min(friction, 0.5) * GRAVITY) + 20
    driving = keyed("a", (0, 0, 0), (1, speed, 0), driver={}, model=model)
    run = run_of(driving, keyed("b", (0, room, 0)), friction=friction, duration=50)
    assert not run.collisions and run.summary()["vehicles"]["a"]["rest"]


@pytest.mark.parametrize("ice_from", [60, 150, 185])
def test_a_driver_allows_for_ice_between_them_and_the_danger(ice_from):
    ice = {"kind": "ice", "x": ice_from + 100, "y": 0, "length": 200, "width": 10}
    driving = keyed("a", (0, -200, 0), (1, -175, 0), driver={})
    assert not len(run_of(driving, keyed("b", (0, 260, 0)), patches=[ice], duration=50).collisions)


def test_a_far_wall_among_many_obstacles_is_seen_in_time_on_ice():
    trees = [{"kind": "tree", "x": -500 - 5 * at, "y": 300} for at in range(50)]
    wall = {"kind": "wall", "from": [420, -9], "to": [420, 9]}
    driving = keyed("a", (0, 0, 0), (1, 25, 0), driver={})
    assert not len(run_of(driving, obstacles=[*trees, wall], friction=0.1, duration=40).collisions)


def test_in_a_long_sideswipe_delta_v_goes_by_the_masses_and_not_the_pedal():
    heavy = keyed("heavy", (0, -10, 0), (5, 135, 0))
    light = keyed("light", (0, 0, -1.6), (5, 70, -1.6), model="city_car")
    figures = run_of(heavy, light).summary()["vehicles"]
    assert figures["light"]["delta_v"] / figures["heavy"]["delta_v"] == approx(1500 / 950, rel=1e-3)
    assert figures["light"]["peak_g"] / figures["heavy"]["peak_g"] == approx(1500 / 950, rel=1e-3)


def test_a_full_lorry_is_held_back_by_its_brakes_and_not_its_tyres():
    load = {"cargo": [{"mass": 15_000, "x": -1, "z": 1.2}]}
    run = game.simulate(scene(car("a", speed=20, brake=1, model="truck", load=load), duration=8))
    speed = run.tracks.velocity.real[:, 0]
    assert speed[240] - speed[480] == approx(12 * 11_000 / 26_000, rel=0.01)


@pytest.mark.parametrize("model", ["sedan", "truck", "motorcycle", "cyclist", "pedestrian"])
@pytest.mark.parametrize("towards", [0, 45, 90])
def test_a_stiff_breeze_moves_nothing_that_stands(model, towards):
    standing = {"id": "a", "model": model, "start": {"x": 0, "y": 0}}
    assert not run_of(standing, wind={"speed": 10, "heading": towards}).tracks.position.any()


@pytest.mark.parametrize(("roads", "resistance"), [([], 0.012), ([[(0, 50), (90, 50)]], 0.06)])
def test_a_free_car_rolls_to_a_stop_and_sooner_on_grass(roads, resistance):
    roads = [{"points": [{"x": x, "y": y} for x, y in each]} for each in roads]
    rest = game.simulate(scene(car("a", speed=2), roads=roads, duration=20)).summary()["vehicles"]["a"][
        "rest"
    ]
    assert rest["x"] == approx(2**2 / (2 * resistance * GRAVITY), rel=0.01)


def test_a_walker_keeps_their_pace():
    walker = {"id": "a", "model": "pedestrian", "start": {"x": 0, "y": 0, "speed": 1.4}}
    assert run_of(walker, wind={"speed": 10, "heading": 180}).tracks.x[-1, 0] == approx(14)


def test_a_vehicle_is_neither_met_nor_seen_nor_traced_before_it_appears_or_after_it_leaves(tmp_path):
    passing = keyed("a", (0, 0, 0), (1, 10, 0), driver={})
    late = keyed("late", (7, 20, 0), (8, 20, 0), appears=True)
    early = keyed("early", (0, 80, 0), (2, 80, 0), leaves=True)
    run = run_of(passing, late, early)
    figures = run.summary()["vehicles"]
    assert not run.collisions and figures["a"]["driver"]["noticed"] is None
    assert figures["early"]["leaves"] == 2 and figures["early"]["rest"] is None
    write_trace(run, tmp_path / "trace.csv")
    rows = list(csv.DictReader((tmp_path / "trace.csv").read_text().splitlines()))
    assert min(float(row["t"]) for row in rows if row["id"] == "late") == approx(7, abs=0.005)
    assert max(float(row["t"]) for row in rows if row["id"] == "early") == approx(2, abs=0.005)


def test_a_wreck_stays_and_nothing_appears_inside_another_body():
    hit = keyed("hit", (0, 20, 0), (3, 20, 0), leaves=True)
    run = run_of(keyed("a", (0, 0, 0), (1, 10, 0)), hit)
    assert len(run.collisions) and run.present_at(10).all()
    run = run_of(keyed("a", (0, 0, 0), (1, 10, 0)), keyed("late", (2, 20, 0), appears=True))
    assert not run.collisions and run.present_at([2.2, 2.6])[:, 1].tolist() == [False, True]


@pytest.mark.parametrize(
    ("driving", "room", "more"),
    [
        ({}, 300, {"patches": [{"kind": "ice", "x": 200, "y": 2, "length": 400, "width": 4}]}),
        ({"model": "van"}, 900, {"friction": 0.1, "wind": {"speed": 30}}),
        ({"keyframes": [], "start": {"x": 0, "y": 0, "throttle": 1}}, 15, {}),
    ],
)
def test_a_driver_allows_for_ice_on_one_side_a_tailwind_and_their_own_throttle(driving, room, more):
    driver = keyed("a", (0, 0, 0), (1, 22, 0), driver={}) | driving
    assert not len(run_of(driver, keyed("b", (0, room, 0)), duration=70, **more).collisions)


def test_nobody_brakes_for_a_car_that_is_stopping_in_good_time_at_a_side_road():
    stopping = [{"t": 0, "x": 0, "y": -25, "speed": 10}, {"t": 4, "x": 0, "y": -5, "speed": 0}]
    run = run_of(keyed("a", (0, -70, 0), (5, 0, 0), driver={}), {"id": "b", "keyframes": stopping})
    assert run.summary()["vehicles"]["a"]["driver"]["noticed"] is None
