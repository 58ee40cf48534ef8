"""Vehicles in the air and on their roofs, and what they have knocked down, as they are drawn."""

import math

import numpy as np
from pytest import approx

from benchmarks.scenes import car, scene
from game.components.stage import Stage
from game.render.cameras.camera import Camera
from game.render.cameras.views import Viewpoint
from game.render.meshes.coarse import coarse
from game.render.meshes.vehicle import vehicle_mesh
from game.render.passes.target import LOW, Picture
from game.render.renderer import Renderer, Shot
from tests.components.test_wrecks import canvas_at, thrown

SIZE = (320, 180)
SIDE_ON = Camera(0j, 24, math.pi / 2, 0.02, height=2.5)


def pictures(gl, stage, times, camera):
    picture, renderer = Picture(gl, SIZE), Renderer(gl)
    for time in times:
        shot = Shot(stage.recording, canvas_at(stage, time), stage.draw(time)[1], camera)
        renderer.draw([shot], picture, LOW)
        yield np.asarray(picture.image()).astype(int)[..., :3]


def heights_of_paint(image):
    """By row of pixels that has any: its height in m, and how many."""
    counts = (image[..., 0] > 1.8 * image[..., 1] + 20).sum(axis=1)
    rows = np.flatnonzero(counts)
    return SIDE_ON.height + (SIZE[1] / 2 - rows - 0.5) * SIDE_ON.metres_per_pixel(SIZE[1]), counts[rows]


def test_a_car_is_drawn_upside_down_at_its_height_and_then_on_the_ground(gl):
    stage = Stage(scene(thrown(roll=180, lift=3), duration=1.2))
    run = stage.recording
    design, cg_height = run.scenario.vehicles[0].figures.design, run.entities.cg_height[0]
    (aloft, widths), (landed, _) = map(heights_of_paint, pictures(gl, stage, (0, 1.2), SIDE_ON))
    z = run.pose(0, 0).z
    assert aloft.min() == approx(z + cg_height - design.height, abs=0.12)
    assert aloft.max() == approx(z + cg_height - design.ground_clearance, abs=0.15)
    assert widths[3] > 1.5 * widths[-2]  # the sills are longer than the roof
    assert landed.min() == approx(0, abs=0.12) and landed.max() < 1.1 * design.height


def test_a_crushed_roof_is_drawn_that_much_lower(gl):
    stage, picture = Stage(scene(car("a"))), Picture(gl, SIZE)
    tops = []
    for crush in (0.0, 0.4):
        canvas, moment = stage.draw(0)
        canvas.roofs = np.full_like(canvas.roofs, crush)
        Renderer(gl).draw([Shot(stage.recording, canvas, moment, SIDE_ON)], picture, LOW)
        tops.append(heights_of_paint(np.asarray(picture.image()).astype(int))[0].max())
    assert tops[0] - tops[1] == approx(0.4, abs=0.15)


def test_a_lamp_that_is_knocked_down_goes_out_and_is_back_after_a_scrub(gl):
    post = {"kind": "lamp_post", "x": 0, "y": 0, "height": 5}
    stage = Stage(scene(car("a", -25, 0, 0, 20), obstacles=[post], light="night"))
    before, after, again = (each[:70] for each in pictures(gl, stage, (0, 5, 0), SIDE_ON))
    assert before.max() > 240 and np.array_equal(before, again)
    (sky,) = pictures(gl, Stage(scene(car("a", -25), light="night")), [5], SIDE_ON)
    assert np.abs(after - sky[:70]).max() <= 2


def test_the_seat_camera_turns_with_its_car():
    run = Stage(scene(thrown(lift=30, spin=[4.4, 0.5, 1]), duration=1.5)).recording

    def seen_from_the_car(time):
        camera, pose = Viewpoint("driver").camera(run, time, 1), run.poses(time)[0]
        right, ahead = (camera.ray(pixel, (2, 2))[1] for pixel in (2 + 1j, 1 + 1j))
        return np.array([np.array(camera.eye) - (pose.x, pose.y, pose.z), ahead, right]) @ pose.axes

    for time in (0.3, 0.7, 1.1, 1.5):
        assert seen_from_the_car(time) == approx(seen_from_the_car(0), abs=2e-3)


def test_a_crowd_at_low_quality_covers_the_same_pixels_with_far_fewer_triangles(gl, monkeypatch):
    crowd = scene(*(car(str(at), 6 * (at % 6) - 15, 3 * (at // 6) - 6, colour="red") for at in range(30)))
    stage, camera = Stage(crowd), Camera(0j, 45, math.pi / 2, 0.7)
    (thinned,) = pictures(gl, stage, [0.0], camera)
    monkeypatch.setattr("game.render.passes.fleet._CROWD", 99)
    (whole,) = pictures(gl, stage, [0.0], camera)
    paint = [(each[..., 0] > 1.8 * each[..., 1] + 20).sum() for each in (thinned, whole)]
    assert paint[0] != paint[1] and paint[0] == approx(paint[1], rel=0.2)
    mesh = vehicle_mesh("sedan", crowd.vehicles[0].figures)
    assert len(coarse(mesh)) < len(mesh) / 8
