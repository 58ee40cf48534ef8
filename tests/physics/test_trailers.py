"""Trailers, against geometry, a published eigenvalue and measured steering runs."""

import math

import numpy as np
import pytest
from pytest import approx

from benchmarks import mayhem, trailers
from benchmarks.scenes import car, scene
from game import parse, simulate
from game.errors import CrashlabError
from game.formats.storage.scenario_file import scenario_data
from game.formats.wording.summary_text import event_notes
from game.formats.wording.units import UNITS
from game.scenario.edits.driving import with_route
from game.scenario.edits.layouts import LAYOUTS
from game.scenario.edits.mirror import mirrored
from game.scenario.edits.parts import Ref, changed, with_fields
from game.scenario.edits.placing import with_dropped_vehicle

RIGS = [("tractor", "semi_trailer"), ("tractor", "tanker"), ("suv", "caravan"), ("sedan", "box_trailer")]
SEMI = {"model": "semi_trailer"}


def towing(tow, trailer, **more):
    return car("a", model=tow, trailer={"model": trailer}, **more)


def hitch_of(run):
    return run.summary()["vehicles"]["a.trailer"]["hitch"]


@pytest.mark.parametrize(("tow", "trailer"), RIGS)
def test_a_trailer_cuts_a_slow_turn_as_geometry_says(tow, trailer):
    assert trailers.off_tracking(tow, trailer) == approx(1, abs=0.02)


@pytest.mark.parametrize(("inertia", "speed"), trailers.SWAY_SPEEDS.items())
def test_a_caravan_sways_from_the_published_speed(inertia, speed):
    assert trailers.sway_speed(inertia) == approx(speed, rel=0.03)


@pytest.mark.parametrize("run", trailers.STEER_RUNS)
def test_a_semi_trailer_turns_as_fast_as_a_measured_one(run):
    steer, speed, measured = run
    assert trailers.yaw_rate(steer, speed) == approx(measured, rel=0.15)


def test_a_caravan_sways_when_its_load_is_at_the_back_and_not_when_it_is_over_the_axle():
    def sways(along):
        trailer = {"model": "caravan", "angle": 1, "load": {"mass": 300, "along": along}}
        vehicle = car("a", speed=27, throttle=0.1, trailer=trailer)
        return hitch_of(simulate(scene(vehicle, duration=10)))["sways"] is not None

    assert sways(0.8) and not sways(0.45)


def test_locked_drive_wheels_jackknife_it_and_locked_trailer_wheels_swing_it():
    def after(own, trailers_own):
        vehicle = car("a", speed=22, steer=1.5, model="tractor", events=own)
        return hitch_of(simulate(scene(vehicle | {"trailer": SEMI | {"events": trailers_own}}, friction=0.4)))

    lock = {"t": 1, "kind": "brakes_lock"}
    folded, swung, rolling = after([lock | {"axle": 2}], []), after([], [lock]), after([], [])
    assert folded["jackknifes"] and not folded["swings"] and folded["most_angle"] > 90
    assert swung["swings"] and not swung["jackknifes"]
    assert not (rolling["swings"] or rolling["jackknifes"]) and rolling["most_angle"] < 5


@pytest.mark.parametrize(("tow", "trailer"), RIGS)
def test_it_stops_on_a_hill_and_stays(tow, trailer):
    hill = {"origin": [-500, -500], "cell": 1000, "heights": [[-50, 50]] * 2}
    run = simulate(scene(towing(tow, trailer, speed=8, brake=0.7), terrain=hill, duration=12))
    assert run.moved_at.max() < 6
    assert abs(run.tracks.position[-1] - run.tracks.position[-1200]).max() < 1e-3


def test_an_unbraked_trailer_lengthens_the_stop_by_its_share_of_the_weight():
    vehicle = car("a", speed=15, brake=0.5, trailer={"model": "box_trailer", "load": {"mass": 400}})
    run = simulate(scene(vehicle, duration=8))
    tow, trailer = (each.figures for each in run.scenario.vehicles)
    slowing = 0.5 * 0.8 * 9.81 * tow.borne_mass / (tow.mass + trailer.mass)
    assert run.tracks.x[-1, 0] == approx(15**2 / (2 * slowing), rel=0.07)


def test_a_hit_on_the_trailer_keeps_momentum_and_takes_the_tractor_off_its_keys():
    lorry = {"id": "a", "model": "tractor", "trailer": SEMI, "keyframes": [{"t": 0, "x": 0, "y": 0}]}
    run = simulate(scene(lorry | {"aero": {"drag": False}}, car("b", -20, speed=15), friction=0, duration=2))
    masses = run.entities.mass[:3]
    assert (masses * run.tracks.velocity[-1].real).sum() == approx(masses[1] * 15, rel=0.01)
    assert run.tracks.velocity[-1, 0].real == approx(run.tracks.velocity[-1, 2].real, abs=0.1)
    assert run.summary()["energy"]["before"] == approx(masses[1] * 15**2 / 2, rel=0.02)


@pytest.mark.parametrize(
    ("load", "side_g", "rolls"), [(24_000, 0.3, False), (24_000, 0.45, True), (0, 0.45, False)]
)
def test_a_full_semi_trailer_takes_its_tractor_over_on_a_bend(load, side_g, rolls):
    rate = math.sqrt(side_g * 9.81 / 60)
    keys = [{"t": t, "x": 60 * math.sin(rate * t), "y": 60 - 60 * math.cos(rate * t)} for t in range(8)]
    lorry = {"id": "a", "model": "tractor", "trailer": SEMI | {"load": {"mass": load}}, "keyframes": keys}
    assert (simulate(scene(lorry)).entities.rolled_over_at[:2] < 5).tolist() == [rolls, rolls]


def test_a_runs_scenario_is_saved_and_edited_without_its_trailers_as_vehicles():
    scenario = scene(towing("suv", "caravan"))
    run = simulate(scenario)
    assert [each.id for each in run.scenario.vehicles] == ["a", "a.trailer"]
    assert parse(scenario_data(run.scenario)).vehicles == changed(run.scenario).vehicles == scenario.vehicles
    assert len(simulate(run.scenario).scenario.vehicles) == 2


def test_a_mirrored_scene_has_the_mirrored_outcome():
    trailer = {"model": "caravan", "angle": 10, "load": {"mass": 200, "aside": 0.5}}
    scenario = scene(car("a", speed=15, steer=2, trailer=trailer))
    own, other = (simulate(each).tracks.position[-1] for each in (scenario, mirrored(scenario)))
    assert np.abs(own - other.conj()).max() < 0.01


@pytest.mark.parametrize(
    ("vehicles", "cause"),
    [
        ([towing("sedan", "semi_trailer")], "fifth wheel"),
        ([towing("cyclist", "caravan")], "side by side"),
        ([towing("suv", "caravan"), car("a.trailer", 50)], "used twice"),
        ([towing("suv", "caravan"), car("b", -7)], "overlap at the start"),
    ],
)
def test_what_cannot_be_is_refused(vehicles, cause):
    with pytest.raises(CrashlabError, match=cause):
        simulate(scene(*vehicles))


@pytest.mark.parametrize("goal", [-2 - 50j, 2 + 50j])
def test_drive_to_swings_wide_so_that_the_trailer_keeps_to_the_lane(goal):
    alone = with_dropped_vehicle(LAYOUTS["crossroads"](scene(duration=16)), "tractor", -60 - 2j, True)
    lane = simulate(with_route(alone, 0, goal, 13.9)).tracks.position[:, 0]
    loaded = with_fields(alone, Ref("vehicles", 0), trailer=SEMI | {"load": {"mass": 24_000}})
    run = simulate(with_route(loaded, 0, goal, 13.9))
    axle = run.tracks[480:3000:10, 1].to_world(run.scenario.vehicles[1].figures.pivot)
    assert abs(axle[:, None] - lane).min(axis=1).max() < 1.1  # over 2 m if it follows the lane itself
    assert event_notes(run.summary(), UNITS["metric"]) == []


def test_a_caravan_that_overturns_on_uneven_ground_lies_on_it():
    for seed in (3000819, 3003413):
        assert list(mayhem.faults(simulate(mayhem.random_mishaps(seed)))) == []


def test_no_bank_comes_up_through_a_fallen_scooter():
    assert list(mayhem.faults(simulate(mayhem.random_mishaps(3001211)))) == []


def test_the_trailers_push_under_braking_is_no_part_of_a_lorrys_delta_v():
    laden = SEMI | {"load": {"mass": 24_000}}
    lorry = car("a", 0, speed=16, model="tractor", trailer=laden, brake=1)
    figures = simulate(scene(lorry, car("b", 21))).summary()["vehicles"]
    lorry_mass, car_mass = (
        sum(each.figures.mass for each in simulate(scene(one)).scenario.vehicles) for one in (lorry, car("b"))
    )
    assert figures["a"]["delta_v"] == approx(figures["b"]["delta_v"] * car_mass / lorry_mass, rel=0.2)


@pytest.mark.parametrize("speed", [8, 9, 10])
def test_a_rig_that_is_folded_against_itself_comes_to_rest_and_makes_no_energy(speed):
    tram = {"id": "tram", "model": "tram", "start": {"x": 0, "y": -4 * speed, "heading": 90, "speed": speed}}
    lorry = car("lorry", 0, -1.75, 0, 2.5, model="tractor", trailer={"model": "semi_trailer"})
    summary = simulate(scene(tram, lorry, duration=25)).summary()
    assert ["lorry", "lorry.trailer"] in [each["between"] for each in summary["collisions"]]
    assert all(each["rest"] and each["crush_energy"] > 0 for each in summary["vehicles"].values())
    assert summary["energy"]["before"] == approx(summary["collisions"][0]["energy"]["before"], rel=0.05)


def test_a_trailer_that_folds_against_the_cab_brings_no_roof_down():
    locks = [{"t": 1, "kind": "brakes_lock", "axle": 2}]
    lorry = car("a", speed=20, steer=1, model="tractor", trailer={"model": "semi_trailer"}, events=locks)
    summary = simulate(scene(lorry, duration=9)).summary()
    assert summary["collisions"][0]["between"] == ["a", "a.trailer"]
    assert summary["vehicles"]["a"]["roof_crush"] < 0.03


def test_a_car_feels_a_blow_on_its_caravan_and_a_rig_is_at_rest_once_it_only_rocks():
    rig = car("a", model="suv", trailer={"model": "caravan"})
    own = simulate(scene(rig, car("b", -15, 0, 0, 15))).summary()["vehicles"]
    assert own["a"]["delta_v"] is None
    assert own["a"]["jolt_through_hitch"] == approx(own["a.trailer"]["delta_v"], rel=0.15)
    semi = {"model": "semi_trailer", "load": {"mass": 20_000}}
    run = simulate(scene(car("a", speed=20, brake=1, model="tractor", trailer=semi), duration=8))
    stops = run.times[run.tracks.velocity.real[:, 0] <= 0][0]
    assert run.summary()["vehicles"]["a"]["rest"]["t"] == approx(stops, abs=0.1)


def test_abs_adds_nothing_where_the_brakes_are_the_limit():
    load = {"cargo": [{"mass": 25_000, "x": 0, "y": 0, "z": 1.2}]}
    trucks = [
        car(str(on), 0, 9 * on, 0, 25, brake=1, model="truck", load=load, spec={"abs": on})
        for on in (False, True)
    ]
    speeds = simulate(scene(*trucks)).tracks.speed
    assert speeds[240] - speeds[480] == approx([12 * 11 / 36] * 2, rel=0.02)


def test_braking_is_no_part_of_the_jolt_through_a_hitch():
    walker = car("b", 20, 0, 90, 0, model="pedestrian")
    own = simulate(scene(car("a", speed=15, trailer={"model": "caravan"}), walker)).summary()["vehicles"]
    assert own["a.trailer"]["jolt_through_hitch"] == approx(75 * 15 / 2775, abs=0.25)
