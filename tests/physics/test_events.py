"""Events, doors, aquaplaning and stability control."""

import math

import numpy as np
import pytest
from pytest import approx

import game
from benchmarks import mayhem
from benchmarks.scenes import car, scene
from game.components.sound_events import Knocks, loops_of
from game.components.stage import Stage
from game.constants import GRAVITY
from game.formats.wording.summary_text import summary_text
from game.formats.wording.units import UNITS
from game.scenario.edits.mirror import mirrored
from game.simulation.simulation import simulate

MPH, PSI, INCH = 0.44704, 6894.76, 0.0254


def keyed(name, speed, *events, y=0.0, **more):
    keys = [{"t": 0, "x": 0, "y": y}, {"t": 10, "x": 10 * speed, "y": y}]
    return {"id": name, "keyframes": keys, "events": list(events), "aero": {"drag": False}, **more}


def parked(opens_at):
    return {
        "id": "parked",
        "keyframes": [{"t": 0, "x": 20, "y": 0}],
        "events": [{"t": opens_at, "kind": "door_opens"}],
    }


def test_a_blown_tyre_drags_with_30_times_its_resistance_and_pulls_to_its_side():
    scenario = scene(keyed("a", 12, {"t": 1, "kind": "blow_out", "wheel": "1L"}), duration=3)
    run, wheels = simulate(scenario), scenario.vehicles[0].figures.wheels
    share = wheels[0].load / sum(each.load for each in wheels)
    slowing = run.pose(0, 2).speed - run.pose(0, 3).speed
    assert slowing == approx(0.012 * GRAVITY * (1 + 29 * share), rel=0.2)
    assert run.pose(0, 1).position.imag == 0 and run.tracks.y[-1, 0] > 0.2 and run.pose(0, 3).roll < 0
    assert simulate(mirrored(scenario)).tracks.y[-1, 0] == approx(-run.tracks.y[-1, 0], rel=0.01)
    assert "a's front left tyre blows out at 1.00 s." in summary_text("", run.summary(), UNITS["metric"])
    knocks = Knocks()
    knocks.take(run, range(run.last_step))
    assert [each.time for each in knocks.bangs if each.name == "burst"] == [1]
    (flap,) = (each for each in loops_of(run, range(0, run.last_step, 200)) if each.name == "flap")
    assert (flap.gain[:, 0] > 0).tolist() == [False, False, True, True]


@pytest.mark.parametrize("driver", [None, {}])
def test_failed_brakes_do_not_stop_a_car_where_its_keys_do(driver):
    keys = [{"t": 0, "x": 0, "y": 0, "speed": 15}, {"t": 4, "x": 30, "y": 0, "speed": 0}]
    wall = {"kind": "wall", "from": [36, -5], "to": [36, 5]}
    own = {"id": "a", "keyframes": keys, "driver": driver, "aero": {"drag": False}}
    assert not simulate(scene(own, obstacles=[wall])).collisions
    summary = simulate(
        scene(own | {"events": [{"t": 1, "kind": "brake_failure"}]}, obstacles=[wall])
    ).summary()
    assert summary["vehicles"]["a"]["impact_speed"] == approx(15 * 3 / 4, abs=0.4)


def test_locked_brakes_slide_the_textbook_distance_even_with_abs():
    run = simulate(scene(keyed("a", 20, {"t": 1, "kind": "brakes_lock"}, spec={"abs": True})))
    assert run.tracks.x[-1, 0] - 20 == approx(20**2 / (2 * 0.8 * GRAVITY), rel=0.02)


def test_a_sleeper_drifts_sees_nothing_and_steers_back_on_waking():
    nap = {"t": 1, "kind": "falls_asleep", "drifts": "right"}
    wall = {"kind": "wall", "from": [130, -20], "to": [130, 20]}
    run = simulate(scene(keyed("a", 20, nap, driver={}), obstacles=[wall], duration=8))
    assert run.pose(0, 5).position.imag == approx(-0.2 * 4**2 / 2, rel=0.1)
    assert run.collisions and run.summary()["vehicles"]["a"]["driver"]["noticed"] is None
    woken = simulate(scene(keyed("a", 20, nap | {"lasts": 3}, driver={}), duration=9))
    assert woken.tracks.y.min() < -0.8 and abs(woken.tracks.y[-1, 0]) < 0.1


def test_a_rider_stops_for_a_door_that_opens_early_and_hits_one_that_opens_late():
    rider = keyed("bike", 6, y=1.6, model="cyclist", driver={})
    early, late, after = (simulate(scene(parked(t), rider, duration=6)).summary() for t in (0.5, 2.5, 4.5))
    assert not early["collisions"] and early["vehicles"]["bike"]["driver"]["hazard"] == "door"
    assert late["collisions"][0]["between"] == ["bike", "door"] and late["vehicles"]["bike"]["throw"]
    assert not after["collisions"] and after["vehicles"]["bike"]["driver"]["hazard"] is None


def test_a_passing_car_tears_a_door_off_and_it_is_drawn_where_it_falls():
    stage = Stage(scene(parked(0.5), keyed("b", 13, y=2.2), duration=4), ["sound"])
    (collision,) = stage.recording.summary()["collisions"]
    assert collision["between"] == ["b", "door"] and collision["broke"]
    assert "door" not in stage.draw(0.4)[0].pieces
    hung, fallen = (stage.draw(time)[0].pieces["door"]["place"][0] for time in (1.2, 4))
    assert fallen[0] > hung[0] + 2 and fallen[2] < 0.1 < hung[2]


@pytest.mark.parametrize("slope", [-0.2, 0, 0.2])
def test_a_door_waits_for_its_car_to_stop_never_meets_it_and_shuts_as_it_leaves(slope):
    keys = [{"t": t, "x": x, "y": 0, "speed": v} for t, x, v in ((0, 0, 4), (2, 4, 0), (4, 4, 0), (6, 8, 4))]
    terrain = {"origin": [-50, -50], "cell": 100, "heights": [[0, 0], [100 * slope] * 2]}
    own = {"id": "a", "keyframes": keys, "events": [{"t": 0.5, "kind": "door_opens"}]}
    run = simulate(scene(own, terrain=terrain, duration=6))
    (door,) = run.entities.obstacles
    assert not run.collisions and run.entities.appears_at[door] == approx(2, abs=0.05)
    assert 4 < run.entities.leaves_at[door] < 4.5


def grip_on_water(speed, depth=0.005, **tyre):
    """Of locked wheels, at that speed."""
    pond = {"kind": "water", "x": 0, "y": 0, "length": 100, "width": 20, "depth": depth}
    own = car(
        "a", speed=speed, spec={"axles": [{"left": tyre}] * 2}, events=[{"t": 0, "kind": "brakes_lock"}]
    )
    run = simulate(scene(own, patches=[pond], duration=0.1))
    return (run.pose(0, 0.05).speed - run.pose(0, 0.1).speed) / 0.05 / GRAVITY


@pytest.mark.parametrize("psi", [20, 33, 50])
def test_a_bald_tyre_in_deep_water_floats_at_hornes_speed_with_no_cliff(psi):
    shares = np.arange(0.5, 1.2, 0.025)
    horne = 10.35 * math.sqrt(psi) * MPH
    grips = np.array([grip_on_water(each * horne, 0.02, tread=0, pressure=psi * PSI) for each in shares])
    assert shares[np.argmax(grips < grips[-1] + 0.005)] == approx(1, abs=0.05)
    assert grips[-1] < 0.06 < 0.3 < grips[0]
    assert -0.15 * grips[0] < np.diff(grips).min() and np.diff(grips).max() < 0.002


@pytest.mark.parametrize(("depth", "tread"), [(0.003, 0.002), (0.005, 0.005), (0.01, 0.002), (0.01, 0.008)])
def test_half_the_grip_is_gone_near_gallaways_speed(depth, tread):
    """Gallaway and others, FHWA-RD-79-31, for a spin-down of 10% on a texture 0.5 mm deep."""
    film = (depth / INCH) ** 0.06
    road = max(10.409 / film + 3.507, (28.952 / film - 7.817) * (0.0005 / INCH) ** 0.14)
    gallaway = 10**0.04 * (230e3 / PSI) ** 0.3 * (32 * tread / INCH + 1) ** 0.06 * road * MPH
    half = (grip_on_water(5, depth) + 0.05) / 2
    assert (
        grip_on_water(1.2 * gallaway, depth, tread=tread)
        < half
        < grip_on_water(0.8 * gallaway, depth, tread=tread)
    )


def test_grip_falls_smoothly_with_depth_and_with_wear():
    by_depth = np.diff([grip_on_water(28, each) for each in np.arange(0, 0.01, 0.0004)])
    by_wear = np.diff([grip_on_water(28, tread=each) for each in np.arange(0.008, 0, -0.0005)])
    for steps in (by_depth, by_wear):
        assert steps.sum() < -0.1 and steps.min() > -0.05 and steps.max() < 0.002


def test_stability_control_saves_a_car_that_would_spin_with_no_more_than_the_grip():
    def slide(esc):
        run = simulate(scene(car("a", speed=28, yaw_rate=1, slip=-10, spec={"esc": esc}), friction=0.5))
        track = run.tracks[:, 0]
        assert np.abs(np.diff(track.velocity[::12])).max() / (12 * run.dt) < 1.02 * 0.5 * GRAVITY
        return np.degrees(np.abs(np.angle(track.velocity / track.direction)))

    saved = slide(True)
    assert slide(False).max() > 90 and saved.max() < 35 and saved[-1] < 5


def test_stability_control_leaves_a_gentle_turn_alone_and_cannot_hold_a_bend_on_ice():
    plain, fitted = (
        simulate(scene(car("a", speed=15, steer=0.2, spec={"esc": each}))) for each in (False, True)
    )
    assert fitted.pose(0, 5).position == approx(plain.pose(0, 5).position, abs=1e-3)
    keys = [{"t": 0, "x": 0, "y": 0, "heading": 0}, {"t": 4, "x": 50, "y": 50, "heading": 90}]
    run = simulate(scene({"id": "a", "keyframes": keys, "driver": {}, "spec": {"esc": True}}, friction=0.1))
    assert run.summary()["vehicles"]["a"]["events"][0]["kind"] == "esc"
    assert run.pose(0, 4).position.imag < 0.1 * GRAVITY * 4**2 / 2


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"events": [{"t": 1, "kind": "blow_out", "wheel": "3L"}]}, 'no wheel "3L"'),
        ({"model": "cyclist", "events": [{"t": 1, "kind": "door_opens"}]}, "with a cabin"),
        ({"events": [{"t": 1, "kind": "door_opens"}] * 2}, "only once"),
        ({"trailer": {"events": [{"t": 1, "kind": "falls_asleep"}]}}, "no driver"),
    ],
)
def test_an_event_that_cannot_happen_is_refused(more, cause):
    with pytest.raises(game.CrashlabError, match=cause):
        scene(car("a", **more))


def test_random_crashes_with_events_have_no_fault():
    runs = list(mayhem.crashes(40, 0, mayhem.random_mishaps))
    kinds = {
        event["kind"]
        for _, run in runs
        for each in run.summary()["vehicles"].values()
        for event in each["events"]
    }
    assert len(kinds) == 7 and [(seed, fault) for seed, run in runs for fault in mayhem.faults(run)] == []


@pytest.mark.parametrize("wheel", ["1L", "1R"])
def test_a_driver_steers_against_a_flat_front_tyre_and_keeps_their_lane(wheel):
    keys = [{"t": 0, "x": 0, "y": 0}, {"t": 15, "x": 420, "y": 0}]
    own = {
        "id": "a",
        "keyframes": keys,
        "driver": {},
        "events": [{"t": 1, "kind": "blow_out", "wheel": wheel}],
    }
    assert 0.3 < abs(simulate(scene(own, duration=15)).tracks.y).max() < 1.5


def test_a_driver_in_traffic_wakes_up_on_their_course_and_keeps_to_it():
    dozing = keyed("a", 20, {"t": 1, "kind": "falls_asleep", "lasts": 3}, driver={"obeys": True})
    assert np.abs(simulate(scene(dozing, duration=8)).tracks.y).max() < 0.05


def test_a_driver_who_goes_on_waits_for_as_long_as_the_way_is_blocked():
    blocking = {"id": "b", "keyframes": [{"t": 0, "x": 100, "y": 0}]}
    stops = [
        simulate(scene(keyed("a", 13, driver={"goes_on": on}), blocking, duration=20)).tracks.x[-1, 0]
        for on in (False, True)
    ]
    assert stops[1] == approx(stops[0], abs=0.05)


def test_a_hazard_that_was_seen_before_dozing_takes_a_whole_reaction_time_on_waking():
    dozing = keyed("a", 11, {"t": 1, "kind": "falls_asleep", "lasts": 1}, driver={})
    blocking = {"id": "b", "keyframes": [{"t": 0, "x": 45, "y": 0}]}
    assert simulate(scene(dozing, blocking)).summary()["vehicles"]["a"]["driver"]["noticed"] == approx(
        2, abs=0.03
    )


def test_a_driver_whose_brakes_have_failed_sees_what_they_meant_to_stop_short_of():
    keys = [{"t": 0, "x": -90, "y": 0, "speed": 15}, {"t": 8, "x": -30, "y": 0, "speed": 0}]
    own = keyed("a", 0, {"t": 1, "kind": "brake_failure"}, driver={"steers": "left"}) | {"keyframes": keys}
    assert not simulate(
        scene(own, {"id": "b", "keyframes": [{"t": 0, "x": 0, "y": 0}]}, duration=9)
    ).collisions


def test_a_driver_who_has_spun_is_said_to_slide_and_never_drives_back():
    run = simulate(scene(keyed("a", 30, {"t": 1, "kind": "blow_out", "wheel": "2L"}, driver={}), duration=15))
    assert run.summary()["vehicles"]["a"]["driver"]["slides"] > 1
    assert run.tracks.x[-1, 0] == approx(run.tracks.x[:, 0].max(), abs=0.5)


def test_dragging_a_deer_adds_nothing_to_its_delta_v():
    run = simulate(scene(keyed("a", 22, model="truck"), car("b", 40, 0, 90, 0, model="deer")))
    assert run.summary()["vehicles"]["b"]["delta_v"] == approx(run.tracks.speed[:, 1].max(), rel=0.05)
