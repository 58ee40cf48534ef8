"""What a rollover, a jump and a broken post leave to be seen and heard."""

from functools import cache

import numpy as np
import pytest
from pytest import approx

from benchmarks.scenes import car, scene
from game.components.soundtrack import Soundtrack
from game.components.stage import Stage
from game.components.stance import carried
from game.physics.core.parts import ROOF_ROWS
from game.simulation.land import land_of
from game.teaching.sound_captions import sounds_at

SLOPE = {"origin": [-100, -100], "cell": 200, "heights": [[-10, 10], [-10, 10]]}


def thrown(model="sedan", **start):
    return {"id": "a", "model": model, "start": {"x": 0, "y": 0, **start}}


@cache
def on_its_roof(ground="road"):
    more = {
        "road": {},
        "soil": {"patches": [{"kind": "soil", "x": 0, "y": 0, "length": 90, "width": 90}]},
        "slope": {"terrain": SLOPE},
        "deck": {"roads": [{"points": [{"x": -90, "y": 0, "z": 6}, {"x": 90, "y": 0, "z": 6}], "level": 1}]},
    }
    return Stage(scene(thrown(roll=180, lift=1.2, speed=10), duration=6, **more[ground]))


def canvas_at(stage, time):
    stage.fixed_update(round(time / stage.recording.dt))
    return stage.draw(time)[0]


def heard(run):
    track = Soundtrack(run)
    return {name for name, gain in track.gains.items() if gain.max() > 0.05} | {
        each.name for each in track.bangs
    }


def test_a_carried_point_is_where_the_axes_put_it():
    poses = Stage(scene(thrown(lift=20, spin=[3.5, 1.2, 2]), duration=1)).recording.tracks[::20, 0]
    place, z = carried(poses, 2 - 0.7j, 0.5)
    arms = np.c_[place.real - poses.x, place.imag - poses.y, z - poses.z]
    assert arms == approx(poses.axes @ [2, -0.7, 0.5], abs=1e-4)


def test_a_roof_comes_down_by_its_crush_and_scrubbing_back_mends_it_and_its_windows():
    stage = on_its_roof()
    wreck = canvas_at(stage, 6)
    assert wreck.roofs[0] == approx(stage.recording.entities.roof[0], abs=1e-3)
    assert wreck.roofs.max() > 0.1 and wreck.burst.any() and len(wreck.pieces["shard"]) > 100
    new = canvas_at(stage, 0.1)
    assert not (new.roofs.any() or new.burst.any() or "shard" in new.pieces)


def test_the_windows_burst_on_the_side_that_lands():
    stage = Stage(scene(thrown("van", roll=105, lift=1.2), duration=1))
    burst = canvas_at(stage, stage.recording.collisions[0].start + 0.1).burst[0]
    assert burst[:ROOF_ROWS].any() and not burst[ROOF_ROWS:].any()  # the left side is up


def test_a_roof_strikes_sparks_from_a_road_and_throws_clods_from_soil():
    road, soil = canvas_at(on_its_roof(), 0.9), canvas_at(on_its_roof("soil"), 0.9)
    assert len(road.sprites["sparks"]) > 20 and "clod" not in road.pieces
    assert len(soil.pieces["clod"]) > 10 and "smoke" in soil.sprites and "sparks" not in soil.sprites
    assert road.marks["colour"].min() > 0.6 and soil.marks["colour"].max() < 0.3
    assert {"grind", "slam", "thud", "glass"} <= heard(on_its_roof().recording)
    assert heard(on_its_roof("soil").recording) & {"grind", "plough", "squeal"} == {"plough"}
    assert sounds_at(on_its_roof().recording, 0.9) == ["a heavy landing", "glass shatters", "metal scrapes"]


@pytest.mark.parametrize(
    ("ground", "height_at"), [("slope", lambda x: 0.1 * x), ("deck", lambda x: 6 + 0 * x)]
)
def test_scrapes_sparks_and_shards_keep_to_the_ground_that_they_came_from(ground, height_at):
    stage = on_its_roof(ground)
    marks, shards = canvas_at(stage, 6).marks, canvas_at(stage, 6).pieces["shard"]["place"]
    assert len(marks) > 600 and marks["height"] == approx(height_at(marks["place"].real), abs=0.01)
    shards = shards[np.abs(shards[:, 1]) < 3]
    assert len(shards) > 50 and shards[:, 2] == approx(height_at(shards[:, 0]), abs=0.02)
    sparks = canvas_at(stage, 1.2).sprites["sparks"]["head"]
    above = sparks[:, 2] - height_at(sparks[:, 0])
    assert np.quantile(above, 0.05) > -0.1 and np.median(above) < 0.3


@pytest.mark.parametrize("on_keys", [False, True])
def test_locked_wheels_neither_mark_nor_squeal_in_the_air_and_land_with_a_bump(on_keys):
    keys = [{"t": 0, "x": 0, "y": 0, "speed": 24}, {"t": 2.6, "x": 31.2, "y": 0, "speed": 0}]
    jumper = {"id": "a", "keyframes": keys} if on_keys else car("a", speed=24, brake=1)
    stage = Stage(scene(jumper, landforms=[{"kind": "ramp", "x": 9, "y": 0, "length": 10, "height": 0.7}]))
    run, track = stage.recording, Soundtrack(stage.recording)
    frames = run.tracks[:, 0]
    flying = run.times[(frames.x > 16) & (frames.heave > 0.35)]
    marked = canvas_at(stage, 5).marks["time"]
    assert np.ptp(flying) > 0.15 and marked.min() < flying[0] and marked.max() > flying[-1]
    assert not ((marked > flying[0]) & (marked < flying[-1])).any()
    assert not track.gains["squeal"][round(60 * flying[0]) + 1 : round(60 * flying[-1])].any()
    assert any(each.name == "bump" and 0 < each.time - flying[-1] < 0.2 for each in track.bangs)


def test_a_hump_is_heard_under_each_axle_and_hard_braking_makes_no_bump():
    run = Stage(
        scene(car("a", speed=10), landforms=[{"kind": "hump", "x": 10, "y": 0}], duration=2)
    ).recording
    bumps = np.array([each.place.real for each in Soundtrack(run).bangs])
    assert len(bumps) >= 2 and np.abs(bumps - 10).max() < 3 and sounds_at(run, 1.2) == ["a bump"]
    assert "bump" not in heard(Stage(scene(car("a", speed=25, brake=1))).recording)


@pytest.mark.parametrize(
    ("post", "sound"), [({"kind": "lamp_post"}, "shear"), ({"kind": "tree", "thickness": 0.12}, "snap")]
)
def test_a_post_falls_the_way_of_the_blow_and_lies_on_the_slope_beside_its_stump(post, sound):
    stage = Stage(scene(car("a", speed=18), obstacles=[post | {"x": 8, "y": 0.3}], terrain=SLOPE))
    canvas, (obstacle,) = canvas_at(stage, 5), stage.recording.scenario.obstacles
    (fallen,), (stump,) = canvas.fallen, canvas.pieces["stump"]
    top = fallen.place + fallen.turn @ [0, 0, obstacle.height]
    assert top[0] > 8 + 0.8 * obstacle.height and 0 < top[2] - 0.1 * top[0] < 0.15 * obstacle.height
    assert canvas.remains == {0: ()} and stump["place"] == approx([8, 0.3, 0.8], abs=0.01)
    assert sound in heard(stage.recording)
    whole = canvas_at(stage, 0.1)
    assert not (whole.fallen or whole.remains or "stump" in whole.pieces)


def test_what_is_torn_from_a_fence_and_what_still_stands_make_up_its_length():
    stage = Stage(scene(car("a", speed=15), obstacles=[{"kind": "fence", "from": [8, -10], "to": [8, 10]}]))
    canvas = canvas_at(stage, 5)
    standing, lying = canvas.remains[0], [each.thing for each in canvas.fallen]
    assert sum(each.footprint.length for each in (*standing, *lying)) == approx(20)
    assert len(standing) == 2 and not any(each.footprint.contains(8 + 0j, 0.9) for each in standing)
    assert all(each.place[0] > 8.5 and abs(each.turn[2, 2]) < 0.01 for each in canvas.fallen)
    assert "wood snaps" in sounds_at(stage.recording, 0.6) and "sparks" not in canvas_at(stage, 0.5).sprites


def test_a_car_under_a_bridge_leaves_the_cone_on_it_standing_and_a_parapet_sounds_of_stone():
    roads = [
        {"points": [{"x": -90, "y": 0}, {"x": 90, "y": 0}]},
        {"points": [{"x": 0, "y": -60, "z": 6}, {"x": 0, "y": 60, "z": 6}], "level": 1},
    ]
    cars = car("under", -15, -2, 0, 12), car("over", 0, 20, 60, 15)
    stage = Stage(scene(*cars, roads=roads, props=[{"kind": "cone", "x": 0, "y": -2}], duration=3))
    assert canvas_at(stage, 3).pieces["cone"]["place"][0] == approx([0, -2, 6], abs=0.01)
    assert stage.recording.tracks.x[-1, 0] > 10 and land_of(stage.recording.scenario).parapets
    assert "stone" in heard(stage.recording)
