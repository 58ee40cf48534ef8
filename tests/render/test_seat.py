"""Mirrors, the driver's head, and how a wreck looks."""

import math
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

import game
from benchmarks.scenes import car, scene
from game.analysis.main_driver import main_driver
from game.components.stage import Stage
from game.render.cameras.camera import Camera
from game.render.cameras.seat import gaze_of, seat_camera
from game.render.passes.target import LOW, Picture
from game.render.renderer import Renderer, Shot


def is_red(gl, stage, time, camera, size=(640, 360)):
    """By pixel."""
    picture = Picture(gl, size)
    stage.fixed_update(round(time / stage.recording.dt))
    Renderer(gl).draw([Shot(stage.recording, *stage.draw(time), camera)], picture, LOW)
    pixels = np.asarray(picture.image()).astype(int)
    return pixels[..., 0] > pixels[..., 2] + 60


@pytest.mark.parametrize(("x", "y", "side"), [(-14, 3.5, "left"), (-14, -3.5, "right"), (-1.5, 3.5, None)])
def test_a_car_shows_in_the_mirror_on_its_own_side_unless_it_is_in_the_blind_spot(gl, x, y, side):
    stage = Stage(scene(car("blue"), car("red", x, y)))
    red = is_red(gl, stage, 0, seat_camera(stage.recording, 0, 0, 0j))[200:]
    assert [red[:, :130].sum() > 20, red[:, -130:].sum() > 20] == [side == "left", side == "right"]
    if side is None:
        assert is_red(gl, stage, 0, seat_camera(stage.recording, 0, 0, math.radians(112))).sum() > 3000


@pytest.mark.parametrize(
    ("name", "turns", "dips"),
    [
        ("blind-spot", False, False),
        ("blind-spot-defensive", True, False),
        ("reversing", False, False),
        ("reversing-defensive", True, False),
        ("texting", False, True),
    ],
)
def test_the_levels_drivers_look_where_their_story_says(name, turns, dips):
    run = game.simulate(game.load(name))
    gazes = np.array([gaze_of(run, main_driver(run), each) for each in np.arange(0, run.duration, 0.25)])
    assert [np.abs(gazes.real).max() > 1.5, gazes.imag.max() > 0.5] == [turns, dips]


def into_a_wall(speed, *off):
    wall = {"kind": "wall", "from": [3, -5], "to": [3, 5], "height": 2}
    return Stage(scene(car("red", speed=speed), obstacles=[wall]), off)


def test_the_crush_that_shows_is_the_crush_that_was_computed(gl):
    stage, lengths = into_a_wall(56 / 3.6, "debris", "smoke", "sparks", "lamps", "skid_marks"), []
    for time in (0, 4):
        camera = Camera(stage.recording.pose(0, time).position, 300, fov=0.015)
        picture = Picture(gl, (800, 450))
        stage.fixed_update(round(240 * time))
        bare = replace(
            stage.recording, scenario=stage.recording.scenario.model_copy(update={"obstacles": ()})
        )
        Renderer(gl).draw([Shot(bare, *stage.draw(time), camera)], picture, LOW)
        pixels = np.asarray(picture.image()).astype(int)[170:280]
        columns = np.flatnonzero((pixels[..., 0] > pixels[..., 2] + 25).any(axis=0))
        lengths.append(np.ptp(columns) * camera.metres_per_pixel(450))
    assert lengths[0] - lengths[1] == approx(stage.recording.collisions[0].first.permanent_crush, abs=0.05)


@pytest.mark.parametrize(("speed", "bumpers", "wheels"), [(10, 0, 0), (45, 1, 0), (100, 1, 2)])
def test_harder_crashes_shed_more_parts(speed, bumpers, wheels):
    stage = into_a_wall(speed / 3.6)
    stage.fixed_update(1000)
    canvas, _ = stage.draw(4.5)
    assert [len(canvas.pieces.get(each, ())) for each in ("bumper", "wheel")] == [bumpers, wheels]
    assert canvas.shed.sum() == bumpers + wheels
