"""Drivers who keep a gap, obey lines and go on after a hazard, and automatic emergency braking."""

import math

import numpy as np
import pytest
from pytest import approx

import game
from game.analysis.what_if.decisions import WhatIf
from game.constants import GRAVITY
from game.simulation.results.barriers import workings_of
from game.simulation.settling import settled

LANE = -1.75
EAST = {"points": [{"x": -400, "y": 0}, {"x": 600, "y": 0}], "pavements": False}
NORTH = {"points": [{"x": 0, "y": -400}, {"x": 0, "y": 400}], "pavements": False}


def keyed(name, *keys, **more):
    return {"id": name, "keyframes": [dict(zip(("t", "x", "y", "speed"), key)) for key in keys]} | more


def eastwards(name, start, speed, **more):
    return keyed(name, (0, start, LANE), (30, start + 30 * speed, LANE), **more)


def run_of(*vehicles, **scene):
    return game.simulate(game.parse({"duration": 30, "vehicles": vehicles} | scene))


def nose(run, vehicle, time):
    return run.pose(vehicle, time).to_world(run.entities.corners(vehicle)).real.max()


def gap(run, behind, ahead, time):
    return run.pose(ahead, time).to_world(run.entities.corners(ahead)).real.min() - nose(run, behind, time)


def hardest_braking(run, vehicle):
    return -np.diff(run.tracks.speed[::24, vehicle]).min() / (24 * run.dt)


@pytest.mark.parametrize("seconds", [0.8, 2, 3])
def test_a_follower_settles_at_their_gap(seconds):
    run = run_of(
        eastwards("fast", -100, 25, driver={"follows": seconds}), eastwards("slow", 0, 15), duration=70
    )
    assert run.pose(0, 70).speed == approx(15, abs=0.1)
    assert gap(run, 0, 1, 70) == approx(2 + 15 * seconds, rel=0.03)
    assert run.summary()["vehicles"]["fast"]["driver"]["noticed"] is None and hardest_braking(run, 0) < 3.6


def test_with_nobody_in_their_lane_they_keep_to_their_keys():
    beside = keyed("beside", (0, 20, LANE + 3.5), (30, 320, LANE + 3.5))
    plain, careful = (
        run_of(eastwards("car", 0, 20, driver=driver), beside)
        for driver in ({}, {"follows": 2, "obeys": True, "goes_on": True})
    )
    assert (plain.tracks.position == careful.tracks.position).all()


def test_a_follower_queues_behind_a_parked_car_and_the_run_settles():
    run = run_of(eastwards("car", -100, 14, driver={"follows": 2}), keyed("parked", (0, 0, LANE)))
    assert not run.collisions and 1.5 < gap(run, 0, 1, 30) < 3 and settled(run.scenario).duration < 40


def test_a_short_gap_is_no_defence_against_an_emergency_stop():
    stopping = keyed("ahead", (0, 30, LANE, 25), (15, 405, LANE, 25), (18.4, 447.5, LANE, 0))
    close, far = (run_of(eastwards("car", 0, 27, driver={"follows": each}), stopping) for each in (0.3, 2))
    assert len(close.collisions) == 1 and not far.collisions


def at_a_light(phases, start=-100, speed=14, **more):
    light = {"kind": "light", "x": 0, "y": LANE, "phases": phases}
    car = eastwards("car", start, speed, **{"driver": {"obeys": True}} | more)
    return run_of(car, roads=[EAST], controls=[light])


@pytest.mark.parametrize("model", ["sedan", "truck", "motorcycle"])
def test_they_wait_at_a_red_light_and_go_at_green(model):
    run = at_a_light({"green": 20, "amber": 3, "red": 20, "offset": 23}, model=model)
    assert -2.5 < nose(run, 0, 19.9) < 0 and run.pose(0, 19.9).speed < 0.05 and hardest_braking(run, 0) < 3
    assert nose(run, 0, 26) > 10 and abs(run.pose(0, 26).position.imag - LANE) < 0.2


def test_whenever_it_turns_amber_they_never_cross_at_red():
    for green in np.arange(3, 7.5, 0.25).tolist():
        run = at_a_light({"green": green, "amber": 3, "red": 60})
        assert (nose(run, 0, green + 3) > 0) == (nose(run, 0, 30) > 0), green
        assert hardest_braking(run, 0) < 4.5, green


def test_a_light_for_the_other_way_or_one_that_they_do_not_look_at_is_passed():
    red = {"green": 1, "red": 60, "offset": 10}
    other = {"kind": "light", "x": 0, "y": -LANE, "phases": red}
    run = run_of(eastwards("car", -100, 14, driver={"obeys": True}), roads=[EAST], controls=[other])
    assert run.tracks.speed.min() == approx(14)
    assert nose(at_a_light(red, driver={"obeys": True, "looks_away": [0, 7]}), 0, 9) > 0


@pytest.mark.parametrize("kind", ["stop", "give_way"])
def test_they_give_way_whenever_the_other_comes(kind):
    line = {"kind": kind, "x": -8, "y": LANE}
    for arrives in (5, 7, 8, 9, 11, 13, 15, 40):
        other = keyed("other", (0, 1.75, -14 * arrives), (30, 1.75, 14 * (30 - arrives)))
        car = eastwards("car", -100, 14, driver={"obeys": True})
        run = run_of(car, other, roads=[EAST, NORTH], controls=[line])
        assert not run.collisions and nose(run, 0, 30) > 30, arrives
    assert (run.tracks.speed[:, 0].min() < 0.05) == (kind == "stop")


def test_they_wait_for_somebody_on_a_crossing():
    walker = keyed("walker", (0, 0, -8), (14, 0, 8), model="pedestrian")
    car = eastwards("car", -80, 12, driver={"obeys": True})
    run = run_of(car, walker, roads=[EAST], controls=[{"kind": "crossing", "x": 0, "y": LANE}])
    assert not run.collisions and nose(run, 0, 10) < -1.5 and nose(run, 0, 20) > 10


def test_they_are_down_to_the_limit_at_its_sign():
    car = eastwards("car", -200, 25, driver={"obeys": True})
    run = run_of(car, roads=[EAST], controls=[{"kind": "speed_sign", "x": 0, "y": LANE}])
    assert run.tracks.speed[run.tracks.x[:, 0] > 0, 0] == approx(13.889, abs=0.4)


def test_they_wait_at_a_level_crossing_until_its_booms_are_up():
    train = keyed("train", (0, 0, -300), (30, 0, 360), model="train")
    car = eastwards("car", -150, 14, driver={"obeys": True})
    run = run_of(car, train, roads=[EAST, NORTH | {"rails": "railway"}])
    assert not run.collisions and not workings_of(run)[0].broken
    assert nose(run, 0, 15) < -4 and nose(run, 0, 30) > 10


def test_one_who_goes_on_reacts_to_a_second_hazard():
    first = keyed("first", (0, 60, -8), (10, 60, 6), model="pedestrian")
    second = keyed("second", (0, 200, LANE), model="pedestrian")
    once, twice = (
        run_of(eastwards("car", 0, 14, driver={"goes_on": on}), first, second) for on in (False, True)
    )
    assert nose(once, 0, 30) < 60 and 160 < nose(twice, 0, 30) < 200 and not twice.collisions
    told = run_of(eastwards("car", 0, 14, driver={"goes_on": True}), first).summary()["vehicles"]["car"]
    assert told["driver"]["hazard"] == "first" and told["driver"]["thinking_distance"] == approx(21, rel=0.01)
    assert twice.summary()["vehicles"]["car"]["driver"]["hazard"] == "second"


def test_one_who_was_held_up_leaves_at_the_end_of_their_keys():
    car = keyed("car", (0, -100, LANE), (10, 40, LANE), leaves=True, driver={"follows": 2})
    run = run_of(car, eastwards("slow", -50, 8))
    assert run.pose(0, run.summary()["vehicles"]["car"]["leaves"]).position.real == approx(40, abs=0.2)


@pytest.mark.parametrize("speed", [5, 10, 17, 25])
@pytest.mark.parametrize(
    "more", [{}, {"driver": {"looks_away": [0, 30]}}, {"events": [{"t": 0, "kind": "falls_asleep"}]}]
)
def test_emergency_braking_takes_off_what_eight_tenths_of_a_second_allow(speed, more):
    car = eastwards("car", -3 * speed - 5, speed, spec={"aeb": True}, aero={"drag": False}, **more)
    run = run_of(car, keyed("parked", (0, 0, LANE)), duration=8)
    (event,) = (each for each in run.summary()["vehicles"]["car"]["events"] if each["kind"] == "aeb")
    room, at = gap(run, 0, 1, event["t"]), run.pose(0, event["t"]).speed
    assert room == approx(0.8 * at + 0.4, abs=0.04 * at + 0.1)
    left = math.sqrt(max(at**2 - 2 * 0.98 * 0.8 * GRAVITY * room, 0))
    assert (run.summary()["vehicles"]["car"]["impact_speed"] or 0) == approx(left, abs=0.6)


def test_emergency_braking_leaves_passing_traffic_alone_and_is_a_switch_in_what_if():
    oncoming = keyed("oncoming", (0, 100, -LANE), (10, -100, -LANE))
    run = run_of(eastwards("car", 0, 20, spec={"aeb": True}), oncoming)
    assert run.tracks.speed[:, 0].min() == approx(20)
    run = run_of(eastwards("car", -50, 10), keyed("parked", (0, 0, LANE)))
    assert run.collisions and not game.simulate(WhatIf(run, 0).with_values({"aeb": 1})).collisions


def test_a_laden_lorry_waits_until_its_trailer_too_can_get_across():
    trailer = {"model": "semi_trailer", "load": {"mass": 24_000}}
    lorry = eastwards("lorry", -30, 7, model="tractor", trailer=trailer, driver={"obeys": True})
    for arrives in range(8, 22):
        other = keyed("other", (0, 1.75, -14 * arrives), (30, 1.75, 14 * (30 - arrives)))
        run = run_of(lorry, other, roads=[EAST, NORTH], controls=[{"kind": "stop", "x": -8, "y": LANE}])
        blocks = run.times[(run.tracks.x[:, 0] > -2) & (run.tracks.x[:, 2] < 8)]
        assert not run.collisions and np.abs(blocks - arrives).min(initial=9) > 1.5, arrives


def test_one_who_slows_gently_ahead_is_no_hazard_even_on_snow():
    slowing = keyed("ahead", (0, 45, LANE, 12), (2, 69, LANE, 12), (11, 123, LANE, 0))
    run = run_of(eastwards("car", 0, 12, driver={"follows": 2}), slowing, weather="snow")
    assert run.summary()["vehicles"]["car"]["driver"]["noticed"] is None and 1.5 < gap(run, 0, 1, 30) < 3


def test_emergency_braking_with_no_brakes_steers_nowhere():
    car = eastwards("car", -45, 12.5, spec={"aeb": True}, events=[{"t": 1, "kind": "brake_failure"}])
    run = run_of(car, keyed("parked", (0, 0, LANE)), duration=6)
    assert run.summary()["vehicles"]["car"]["impact_speed"] == approx(12, abs=0.4)


def test_a_queue_leaves_a_level_crossing_clear():
    track = {"points": [{"x": 0, "y": -200}, {"x": 0, "y": 200}], "rails": "railway"}
    for beyond in (6, 12, 20):
        red = {"kind": "light", "x": beyond, "y": LANE, "phases": {"red": 60, "offset": 15}}
        driver = {"obeys": True, "follows": 2, "goes_on": True}
        queue = [eastwards(str(at), -40 - 30 * at, 12, driver=driver) for at in range(4)]
        run = run_of(*queue, roads=[EAST, track], controls=[red])
        assert np.abs(run.tracks.x[-1]).min() > 4 and not run.collisions, beyond


def test_the_queue_beyond_a_scooter_is_no_hazard_to_one_who_keeps_their_gap():
    def queueing(name, x, speed, model):
        keys = [{"t": 0, "x": x, "y": -1.75}, {"t": 40, "x": x + 40 * speed, "y": -1.75}]
        return {"id": name, "model": model, "keyframes": keys, "driver": {"follows": 2}}

    standing = {"id": "a", "keyframes": [{"t": 0, "x": 0, "y": -1.75}]}
    vehicles = [standing, queueing("b", -60, 5.5, "scooter"), queueing("c", -90, 12, "sedan")]
    run = game.simulate(game.parse({"vehicles": vehicles, "duration": 30}))
    assert run.summary()["vehicles"]["c"]["driver"]["noticed"] is None
    assert 3 < run.tracks.x[-1, 1] - run.tracks.x[-1, 2] < 8
