"""Avoid, What if, Sweep and twins, where the ground is the danger or hides it."""

import math

import pytest
from pytest import approx

import game
from game.analysis.background import finished
from game.analysis.gaps import closest, in_line_with
from game.analysis.manoeuvres import on_the_pad, result_of, tipping_warning
from game.analysis.meeting import Wish, clock_point, make_them_meet
from game.analysis.meeting_wishes import meeting_of, struck_hours
from game.analysis.what_if.avoidance import avoidance
from game.analysis.what_if.counting import Counting, crashed_with
from game.analysis.what_if.decisions import WhatIf
from game.analysis.what_if.defensive import defensive_version
from game.analysis.what_if.inputs import Range
from game.analysis.what_if.sweep import Sweep, sweep
from game.constants import GRAVITY
from game.formats.wording.units import UNITS
from game.scenario.edits.parts import changed
from game.scenario.file.loading import parse
from game.teaching.stopping import stopping_bands
from tests.analysis import uneven
from tests.analysis.uneven import straight
from tests.simulation.lands import SCENES, road, tilted

METRIC = UNITS["metric"]
NORTHBOUND = {"id": "b", "keyframes": [{"t": 0, "x": 1.75, "y": -60}, {"t": 8, "x": 1.75, "y": 60}]}


def avoid(scenario):
    return finished(avoidance(game.simulate(scenario), 0))


def crashes(scenario):
    return bool(game.simulate(changed(scenario, duration=20)).collisions)


@pytest.mark.parametrize(("scene", "speed"), [(uneven.over_a_crest, 42), (uneven.into_a_ditch, 20)])
def test_the_safe_speed_of_a_lone_crash_is_where_the_whole_drive_turns_safe(scene, speed):
    found = avoid(scene(speed))
    assert found.no_hazard and found.other == "ground" and not found.assumed_driver
    assert not crashes(scene(0.97 * found.highest_speed)) and crashes(scene(1.05 * found.highest_speed))
    assert "the speed is the cause" in found.sentences(METRIC)[-1]


def test_a_top_heavy_van_must_take_a_bend_below_the_rigid_tipping_speed():
    scenario = uneven.round_a_bend(19, driver={})
    figures = scenario.vehicles[0].figures
    half_track = max(abs(each.offset.imag) for each in figures.wheels)
    rigid = math.sqrt(GRAVITY * uneven.RADIUS * half_track / figures.whole.centre[2])
    assert 0.8 * rigid < avoid(scenario).highest_speed < rigid
    twin = defensive_version(game.simulate(scenario))
    assert (
        "slower" in twin.description and game.simulate(twin).summary()["vehicles"]["van"]["rollover"] is None
    )


def test_a_sweep_counts_rollovers_and_gives_them_no_delta_v():
    tally = sweep(uneven.round_a_bend(19, driver={}), Sweep([Range("van.speed", 10, 22)]), 12, threads=1)
    assert 0 < tally.rollovers == tally.crashes < tally.runs
    assert tally.hardness == "impact_speed" and tally.histogram("impact_speed")[1].sum() == tally.crashes
    assert all(trial.crashes for (speed,), trial in tally.sample if speed > 19)


def test_a_crest_sets_the_safe_speed_by_how_far_the_driver_sees():
    stalled = {"id": "stalled", "keyframes": [{"t": 0, "x": 22, "y": -1.75}]}
    found = avoid(uneven.over_a_crest(25, stalled, driver={"braking": 5}))
    assert found.highest_speed == approx(5 * (math.sqrt(1.5**2 + 2 * found.hidden_until / 5) - 1.5), rel=0.05)
    assert found.sentences(METRIC)[0].startswith("A crest or a bank hides")


def wet_stop(**more):
    car = straight("car", 15, -70, 60, driver={"braking": 10}, aero={"drag": False})
    wall = {"kind": "wall", "from": [0, -5], "to": [0, 5]}
    return game.parse({"friction": 0.4, "duration": 12, "obstacles": [wall], "vehicles": [car], **more})


def test_braking_distance_and_its_band_follow_the_gradient():
    def braking(gradient):
        run = game.simulate(
            WhatIf(game.simulate(wet_stop()), 0).with_values({"gradient": gradient, "speed": 10})
        )
        distance = run.summary()["vehicles"]["car"]["driver"]["braking_distance"]
        assert stopping_bands(run, 0, run.duration)[1].length == approx(distance, abs=1e-3)
        return distance

    grip = 10**2 / (2 * GRAVITY * braking(0))
    for gradient in (-0.15, 0.15):
        angle = math.atan(gradient)
        slowing = GRAVITY * (grip * math.cos(angle) + math.sin(angle))
        assert braking(gradient) == approx((10 / math.cos(angle)) ** 2 / (2 * slowing), rel=0.03)


def test_only_a_level_scene_has_a_gradient_to_change():
    assert "gradient" not in WhatIf(game.simulate(wet_stop(terrain=tilted(0.02))), 0).knobs


def test_the_speed_of_one_that_coasts_downhill_is_that_of_its_start():
    car = {"id": "car", "start": {"x": -80, "y": 0, "speed": 5}}
    what_if = WhatIf(game.simulate(wet_stop(terrain=tilted(-0.1), vehicles=[car])), 0)
    start = what_if.with_values({"speed": 2.5}).vehicles[0].start
    assert what_if.knobs["speed"].value == approx(5, rel=0.01) and (start.x, start.speed) == approx(
        (-80, 2.5), rel=0.01
    )


def test_a_bridges_wall_is_not_taken_for_the_first_vehicle():
    scenario = uneven.off_a_bridge_wall()
    bystander = game.parse({"vehicles": [straight("other", 10, y=-200)]}).vehicles
    run = game.simulate(changed(scenario, vehicles=(*bystander, *scenario.vehicles)))
    assert Counting(run, [1]).crashes(run) and not Counting(run, [0]).crashes(run)
    assert crashed_with(run, 1) == {1}


def test_a_car_on_a_bridge_above_is_no_near_miss():
    cars = [straight("a", 15, y=-1.75), NORTHBOUND]
    run = game.simulate(game.parse({**SCENES["bridge"], "duration": 8, "vehicles": cars}))
    assert abs(run.pose(0, 4).position - run.pose(1, 4).position) < 3 and closest(run, 0, [1]) > 10


def test_a_car_far_up_a_hill_is_still_followed():
    roads = [road((-100, 0, 0), (100, 0, 20)), road((80, -50), (80, 50), level=2)]
    cars = [straight("a", 15, -60, y=-1.75), straight("b", 15, -20, y=-1.75)]
    run = game.simulate(game.parse({"roads": roads, "duration": 1, "vehicles": cars}))
    assert list(in_line_with(run, 0)) == [1] and closest(run, 0, [1]) == approx(40 - 4.7, abs=0.3)


def test_two_can_be_made_to_meet_on_a_hillside_but_not_across_a_bridge():
    wishes = [Wish(0, 12, clock_point(12)), Wish(1, 10, clock_point(9))]
    cars = {"vehicles": [straight("a", 15, y=-1.75), NORTHBOUND]}
    run = game.simulate(make_them_meet(game.parse({"terrain": tilted(0.12), **cars}), wishes))
    assert struck_hours(run, meeting_of(run, [0, 1])) == [12, 9]
    with pytest.raises(game.CrashlabError, match="one passes over the other"):
        make_them_meet(game.parse({**SCENES["bridge"], **cars}), wishes)


def test_the_test_pad_tells_of_a_rollover():
    van = changed(uneven.round_a_bend(10).vehicles[0], load={"roof_cargo": 1000})
    run = game.simulate(on_the_pad(van, "turn", 1.0))
    assert "rolls over, after" in tipping_warning(run) and "leans" not in result_of("turn", run, METRIC)


def test_a_bend_on_an_embankment_has_the_safe_speed_of_a_level_one():
    def bend(z):
        ring = [(50 * math.sin(at * math.pi / 8), -50 * math.cos(at * math.pi / 8)) for at in range(12)]
        keys = [{"t": at * 50 * math.pi / 8 / 20, "x": x, "y": y} for at, (x, y) in enumerate(ring[1:9])]
        points = [{"x": x, "y": y, "z": z, "curve": True} for x, y in ring]
        truck = {"id": "a", "model": "truck", "keyframes": keys, "driver": {}}
        return avoid(parse({"duration": 7, "roads": [{"points": points}], "vehicles": [truck]}))

    raised = bend(2)
    assert raised.lowest_speed is None and raised.highest_speed == approx(bend(0).highest_speed, rel=0.02)
