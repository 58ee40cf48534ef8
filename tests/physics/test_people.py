"""Pedestrians and riders against Searle's bounds, and the props that scatter."""

import csv

import pytest
from pytest import approx

from benchmarks.scenes import car, scene
from game import simulate
from game.constants import GRAVITY
from game.formats.tables.trace import write_trace
from game.formats.wording.summary_text import hardest_impacts, risk_notes
from game.scenario.file.loading import parse

SLIDING = 0.66


def searle(distance):
    """The least and the most launch speed (Searle and Searle, 1983)."""
    most = (2 * SLIDING * GRAVITY * distance) ** 0.5
    return most / (1 + SLIDING**2) ** 0.5, most


def throw(km_h, who, by="sedan", rate=240):
    crossing = {"id": "b", "model": who, "keyframes": [{"t": 0, "x": 8, "y": 0, "heading": 90}]}
    return simulate(scene(car("a", speed=km_h / 3.6, model=by), crossing, duration=8), rate).summary()[
        "vehicles"
    ]["b"]["throw"]


@pytest.mark.parametrize("who", ["pedestrian", "child", "cyclist", "motorcycle"])
@pytest.mark.parametrize("by", ["sedan", "van"])
def test_the_throw_stays_within_searles_bounds(who, by):
    for km_h in range(20, 71, 10):
        thrown = throw(km_h, who, by)
        least, most = searle(thrown["distance"])
        assert least <= thrown["launch_speed"] <= most and thrown["rest"]


@pytest.mark.parametrize("km_h", [20, 45, 70])
def test_an_adult_leaves_the_bonnet_a_little_slower_than_the_car_came(km_h):
    thrown = throw(km_h, "pedestrian")
    least, most = searle(thrown["distance"])
    assert 0.8 < thrown["launch_speed"] / (km_h / 3.6) < 1 and least < km_h / 3.6 < most
    assert throw(km_h, "pedestrian", rate=480)["distance"] == approx(thrown["distance"], rel=0.02)


def test_a_rider_who_hits_something_leaves_with_their_share_of_the_momentum(tmp_path):
    run = simulate(
        scene(car("bike", speed=15, model="motorcycle"), car("car", 8, 0, 90), friction=0, duration=1)
    )
    assert run.mover_tracks.velocity.real[-1] @ [200, 1500, 80] == approx(280 * 15, rel=1e-5)
    assert [each["between"] for each in run.summary()["collisions"]] == [
        ["bike", "car"],
        ["car", "bike's rider"],
    ]
    write_trace(run, tmp_path / "trace.csv")
    rows = [row for row in csv.DictReader((tmp_path / "trace.csv").open()) if row["id"] == "bike"]
    assert rows[0]["rider_x"] == "" and float(rows[-1]["rider_x"]) == approx(run.mover_tracks.x[-1, 2])


def test_a_walker_follows_keys_and_a_brush_does_not_knock_them_down():
    walker = {
        "id": "w",
        "model": "pedestrian",
        "keyframes": [{"t": 0, "x": 0, "y": 0}, {"t": 5, "x": 2, "y": 0}],
    }
    figures = simulate(scene(walker, car("parked", 4), duration=6)).summary()["vehicles"]["w"]
    assert figures["impact_speed"] == approx(0.4) and figures["throw"] is None


def test_a_person_who_is_only_grazed_by_a_corner_is_not_dragged_along_the_flank():
    run = simulate(scene(car("walker", 6, 1.0, 90, 0, model="pedestrian"), car("a", speed=17)))
    assert 0.5 < run.summary()["vehicles"]["walker"]["delta_v"] < 17 / 3


def pinned(speed, by="van"):
    driven = car("a", -4.5, speed=speed, model=by, after_impact={"brake": 0})
    wall = {"kind": "wall", "from": [0.7, -60], "to": [0.7, 60]}
    return simulate(scene(driven, car("b", heading=90, model="pedestrian"), obstacles=[wall]))


def test_a_van_that_stops_against_a_pinned_person_loses_all_its_speed():
    assert hardest_impacts(pinned(4).summary())["a"]["delta_v"] == approx(4, rel=0.1)


@pytest.mark.parametrize("by", ["van", "sedan"])
def test_a_pinned_person_keeps_their_risk(by):
    (note,) = risk_notes(pinned(15, by).summary())
    assert "for b: 1" in note and "Sander" in note  # 54 km/h is 11.5% on the curve


def test_a_fall_gives_the_height_of_the_rider_only_once():
    cyclist = {"id": "a", "model": "cyclist", "start": {"x": 0, "y": 0, "speed": 3}}
    wall = {"kind": "wall", "from": [3, -5], "to": [3, 5]}
    run = simulate(parse({"duration": 4, "vehicles": [cyclist], "obstacles": [wall]}))
    whole, bodies = run.scenario.vehicles[0].figures.whole, run.raw.movers["rigid"]
    fallen = whole.mass * run.tracks.z[0, 0] - (bodies["z"] / bodies["inverse_mass"]).sum()
    assert fallen > 20 and run.summary()["energy"]["downhill"] == approx(GRAVITY * fallen, rel=0.02)
