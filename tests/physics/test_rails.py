"""Trains and trams, and the level crossings that close for them."""

import math

import numpy as np
import pytest
from pytest import approx

import game
from benchmarks.scenes import car, scene
from game.analysis.what_if.avoidance import could_avoid
from game.components.soundtrack import Soundtrack
from game.constants import GRAVITY
from game.formats.wording.summary_text import hardest_impacts
from game.render.meshes.vehicle import with_rider
from game.scenario.edits.history import Step
from game.scenario.edits.placing import with_dropped_vehicle
from game.scenario.vehicles.models import MODELS
from game.simulation.land import land_of
from game.simulation.results.barriers import workings_of

ROLLING = 0.002 * GRAVITY
ROAD = {"points": [{"x": 0, "y": -200}, {"x": 0, "y": 200}]}
RAILWAY = {"points": [{"x": -500, "y": 0}, {"x": 500, "y": 0}], "rails": "railway", "warning": 10}


@pytest.mark.parametrize(("model", "slowing", "rise"), [("train", 1.0, 2.0), ("tram", 3.0, 0.5)])
def test_it_is_drawn_at_its_size_and_stops_by_the_book(model, slowing, rise):
    scenario = scene(car("a", speed=15, brake=1, model=model), duration=20)
    size = np.ptp(with_rider(model, scenario.vehicles[0].figures)[:, :3], axis=0)
    assert size == approx(MODELS[model].body[:3], abs=0.15)
    stop = 15**2 / (2 * (slowing + ROLLING)) + 15 * rise / 2 - slowing * rise**2 / 24
    assert game.simulate(scenario).summary()["vehicles"]["a"]["rest"]["x"] == approx(stop, rel=0.01)


def test_a_train_shoves_a_car_along_at_their_common_speed():
    train = car("a", -20, 0, 0, 15, model="train", after_impact={"brake": 0})
    run = game.simulate(scene(train, car("b", 0, 0, 90, 0), duration=3))
    assert run.pose(0, 0.7).speed == approx(15 * 70 / 71.5, rel=0.015)
    assert run.tracks.x[-1, 1] > run.tracks.x[-1, 0] + 15 > 35


def test_a_tram_stays_on_its_line_when_a_truck_hits_its_side():
    run = game.simulate(
        scene(car("a", 0, 0, 0, 5, model="tram"), car("b", 8, -12, 90, 15, model="truck"), duration=4)
    )
    assert run.collisions[0].seen_by(1)[0].delta_v > 12
    assert np.abs([run.tracks.y[:, 0], run.tracks.heading[:, 0], run.tracks.roll[:, 0]]).max() < 1e-5


@pytest.mark.parametrize("keyed", [False, True])
def test_a_tram_follows_a_bend_in_its_track(keyed):
    corners = [{"x": -60, "y": 0}, {"x": 0, "y": 0, "curve": True}, {"x": 40, "y": 40}]
    tram = car("a", -59, 0, 0, 10, model="tram")
    if keyed:
        tram = {
            "id": "a",
            "model": "tram",
            "keyframes": [{"t": 0, "x": -59, "y": 0}, {"t": 12, "x": 40, "y": 40}],
        }
    run = game.simulate(scene(tram, roads=[{"points": corners, "rails": "tram"}], duration=11))
    assert run.tracks.y[-1, 0] > 25 and run.tracks.heading[-1, 0] > math.radians(40)
    assert np.ptp(run.tracks.speed[:, 0]) < 0.6


def test_a_train_gathers_speed_down_a_slope():
    slope = {"origin": [-400, -400], "cell": 800, "heights": [[12, -12], [12, -12]]}
    run = game.simulate(scene(car("a", speed=5, model="train"), terrain=slope, duration=10))
    assert run.tracks.speed[-1, 0] == approx(5 + 10 * (0.03 * GRAVITY - ROLLING), rel=0.01)


def test_a_crossing_closes_before_the_train_and_a_car_breaks_its_barrier():
    train = car("a", -260, 0, 0, 20, model="train", throttle=0.006)
    run = game.simulate(scene(train, car("b", 1.75, -130, 90, 15), roads=[ROAD, RAILWAY], duration=20))
    (working,) = workings_of(run)
    ((start, end),), (broken,) = working.closures, working.broken
    assert start == approx((260 - 15 - 5.5) / 20 - 10, abs=0.1) and end == approx(
        (260 + 15 + 5.5) / 20, abs=0.1
    )
    assert np.degrees(working.boom_angles(np.array([1, 9, 19.5]))) == approx([85, 0, 85], abs=0.1)
    assert run.pose(1, broken.time).position.imag == approx(-4 - 2.1, abs=0.4) and not run.collisions
    bell = Soundtrack(run).gains["bell"][:, 0]
    assert (bell > 0).sum() / 60 == approx(end - start, abs=0.1)


def test_rails_on_a_bridge_are_refused_in_words():
    with pytest.raises(game.CrashlabError, match=r"roads\[0\].rails: rails lie on the ground"):
        scene(car("a"), roads=[RAILWAY | {"level": 1}])


def test_a_car_that_a_train_catches_again_rebounds_less_each_time():
    run = game.simulate(scene(car("a", -30, speed=20, model="train"), car("b"), duration=8))
    parting = run.tracks.velocity[:, 1].real - run.tracks.velocity[:, 0].real
    assert parting.max() > 2 and np.abs(parting[run.times > 4]).max() < 0.25 * parting.max()


@pytest.mark.parametrize(("way", "model"), [("railway", "train"), ("tram", "tram")])
def test_a_track_is_drawn_and_driven_in_the_editor(open_window, way, model):
    window = open_window(editing=True)
    workspace = window.screen.workspace
    window.click("layout:straight")
    window.settle()
    for target in ("tool:road", f"new way:{way}", window.at(0, -14), window.at(0, 20), "tool:select"):
        window.click(target)
    window.click(window.at(0, 12))
    window.frames(2)
    assert workspace.selected_part.rails == way
    workspace.do(Step("add", "add"), lambda old: with_dropped_vehicle(old, model, 1 - 10j, True))
    assert workspace.scenario.vehicles[0].keyframes[0].heading == approx(90, abs=1)


def test_no_kerb_runs_across_a_track():
    road, track = {"points": [{"x": -50, "y": 0}, {"x": 50, "y": 0}]}, [{"x": 0, "y": -50}, {"x": 0, "y": 50}]
    land = land_of(game.parse({"roads": [road, {"points": track, "rails": "tram"}], "vehicles": []}))
    assert land.heights([-2.4 + 4.5j, 4.5j, 2.4 - 4.5j, 8 + 4.5j]) == approx([0, 0, 0, 0.12], abs=1e-3)


@pytest.mark.parametrize("trailer", ["semi_trailer", "tanker"])
@pytest.mark.parametrize("along", [5, 7])
def test_an_empty_lorry_is_no_wedge_that_stops_a_train(trailer, along):
    lorry = car("a", 0, along, 90, 0, model="tractor", trailer={"model": trailer})
    run = game.simulate(scene(lorry, car("t", -25, 0, 0, 25, model="train"), duration=30))
    shared = 25 * 70 / 84.5
    shortest = shared**2 / (2 * (70 * 1.0 + 14.5 * 0.8 * GRAVITY) / 84.5)  # with all of it sliding ahead
    assert run.tracks.x[-1, 1] - run.pose(1, run.collisions[0].start).position.real > 0.9 * shortest
    assert run.summary()["energy"]["received"] == approx(run.summary()["energy"]["downhill"], abs=60e3)


def test_a_parked_lorry_that_is_flung_by_its_trailer_is_not_asked_how_it_could_have_avoided_that():
    keys = [{"t": 0, "x": 0, "y": 7, "heading": 90}]
    lorry = {"id": "a", "model": "tractor", "trailer": {"model": "tanker"}, "keyframes": keys}
    run = game.simulate(scene(lorry, car("t", -25, 0, 0, 20, model="train")))
    assert run.collisions_of(0) and could_avoid(run) == [1]


def test_a_runaway_trams_hardest_impact_is_the_blow_and_not_the_shove_after_it():
    tram = car("t", -30, 0, 0, 14, model="tram", events=[{"t": 0.5, "kind": "brake_failure"}])
    hardest = hardest_impacts(
        game.simulate(scene(tram, car("a", 0, 0, 0, 0, brake=1), duration=14)).summary()
    )
    assert 30_000 * hardest["t"]["delta_v"] == approx(1500 * hardest["a"]["delta_v"], rel=0.05)
