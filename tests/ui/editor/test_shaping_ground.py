"""Raising roads and shaping the ground, on the real window."""

import numpy as np
import pygame
import pytest
from pytest import approx

from benchmarks.scenes import scene
from game.scenario.edits.layouts import LAYOUTS
from game.scenario.edits.parts import Ref
from game.scenario.roads.centre_line import centre_line
from game.ui.app.settings import Settings
from game.ui.editor import status

CTRL = pygame.KMOD_LCTRL
CAR = {"id": "red", "keyframes": [{"t": 0, "x": -30, "y": -1.75}, {"t": 4, "x": 30, "y": -1.75}]}
STREET = {"points": [{"x": -40, "y": 0}, {"x": 0, "y": 0, "bank": 3}, {"x": 40, "y": 0}]}


@pytest.fixture
def edit(open_window):
    def opener(scenario):
        Settings(toured=True).save()
        window = open_window(scenario, (1280, 720), editing=True)
        return window, window.screen.workspace

    return opener


def pull(window, name, by):
    place = window.gui.rects[name].centre
    window.drag(place, place + by / 2, place + by)


def test_a_road_point_is_raised_from_above_tilted_and_in_the_profile(edit):
    window, workspace = edit(scene(CAR, roads=[STREET], duration=4))

    def point():
        return workspace.scenario.roads[0].points[1]

    window.click(window.at(12, 2))
    window.settle()
    pull(window, "grip:raise point:1", -40j)
    assert (point().z, point().position) == (2, 0) and workspace.land.height(0j) == approx(2, abs=0.2)
    pull(window, "grip:move point:1", 40)
    assert (point().z, point().bank) == (2, 3) and point().x > 1
    window.press(pygame.K_c)
    window.frames(12, 0.1)
    before = window.gui.rects["grip:raise point:1"].centre
    pull(window, "grip:raise point:1", -30j)
    assert point().z > 3
    window.fill("Height", "1")
    window.fill("Banking", "-6")
    assert (point().z, point().bank) == (1, -6)
    window.frames(12, 0.1)
    assert window.gui.rects["grip:raise point:1"].centre.imag > before.imag
    pull(window, "profile:point:1", -20j)
    assert point().z == approx(3)
    window.click("on the ground")
    assert point().z is None
    between = (window.gui.rects["profile:point:0"].centre + window.gui.rects["profile:point:1"].centre) / 2
    window.drag(between, between - 5j, between - 10j)
    assert [each.z for each in workspace.scenario.roads[0].points] == [None, approx(1), None, None]
    window.press(pygame.K_z, CTRL)
    assert len(workspace.scenario.roads[0].points) == 3 and len(workspace.history.done) == 7
    window.click("profile:close")
    window.settle()
    assert {"timeline", "profile:open"} <= window.gui.rects.keys()


def test_one_drag_digs_a_ditch_round_a_bend_and_its_grips_reshape_it(edit):
    window, workspace = edit(LAYOUTS["bend"](scene()))
    window.press(pygame.K_h)
    window.drag(window.at(-25, -18), window.at(0, -10), window.at(17, 6))
    road, (ditch,) = centre_line(workspace.scenario.roads[0]), workspace.scenario.landforms
    assert [road.project(place)[1] for place in ditch.line] == approx([-6.2] * len(ditch.line), abs=0.05)
    assert len(ditch.line) > 4 and len(workspace.history.done) == 1
    pull(window, "grip:raise:0", 30j)
    assert workspace.selected_part.depth == 1.5
    assert workspace.land.height(ditch.line[3]) == approx(-1.5, abs=0.05)
    window.fill("Width", "3")
    window.click("grip:move point:2")
    window.press(pygame.K_DELETE)
    assert (workspace.selected_part.width, len(workspace.selected_part.line)) == (3, len(ditch.line) - 1)
    window.click("new ground:embankment")
    for x, y in ((-30, 10), (-20, 10), (-20, 20)):
        window.click(window.at(x, y))
    window.press(pygame.K_RETURN)
    assert workspace.scenario.landforms[1].line == approx([-30 + 10j, -20 + 10j, -20 + 20j])


def test_each_shape_is_put_down_picked_moved_and_deleted(edit):
    window, workspace = edit(scene(CAR, roads=[STREET], duration=4))
    window.click("tool:ground")
    window.settle()
    for kind, x, y in (
        ("hump", -15, 1),
        ("ramp", -5, 2),
        ("island", 8, 1),
        ("sand", 0, 9),
        ("hollow", -22, 10),
    ):
        window.click(f"new ground:{kind}")
        window.click(window.at(x, y))
    hump, ramp, island, hollow = workspace.scenario.landforms
    assert (hump.y, hump.width, ramp.y, ramp.heading, island.y) == (0, 7, 1.75, 180, 0)
    assert workspace.outcome.scenario is workspace.scenario  # no second hollow shows under the pointer
    assert hollow.height < 0 and workspace.scenario.patches[0].kind == "sand"
    pull(window, "grip:raise:0", -36j)
    assert workspace.selected_part.height == 1
    window.press(pygame.K_v)
    window.drag(window.at(10, 0), window.at(12, 0), window.at(15, 0))
    assert workspace.selected == Ref("landforms", 2) and workspace.selected_part.x == approx(island.x + 5)
    window.press(pygame.K_DELETE)
    assert [each.kind for each in workspace.scenario.landforms] == ["hump", "ramp", "hill"]


def test_the_ground_is_tilted_by_a_click_and_by_typing(edit):
    window, workspace = edit(scene(CAR, duration=4))
    window.press(pygame.K_h)
    window.settle()
    window.click("new ground:tilt")
    middle = workspace.rig.camera.target
    window.click(window.at(middle.real - 20, middle.imag))
    assert workspace.land.slopes(np.array([50j])) == approx(-0.05)
    window.fill("Gradient", "10")
    window.fill("Uphill towards", "90")
    assert workspace.land.slopes(np.array([50j])) == approx(0.1j)
    window.fill("Gradient", "0")
    assert workspace.scenario.terrain is None


def test_a_parked_car_is_thrown_and_the_status_line_says_that_it_rolls(edit, monkeypatch):
    van = {"id": "van", "model": "van", "keyframes": [{"t": 0, "x": 0, "y": 0, "speed": 20}]}
    window, workspace = edit(
        scene(van, duration=3, friction=1.5, obstacles=[{"kind": "tree", "x": 5, "y": 9}])
    )
    workspace.select(Ref("vehicles", 0))
    window.settle()
    window.click("start:fold")
    window.fill("Slides at", "80")
    assert workspace.scenario.vehicles[0].start.slip == 80
    said, write = [], status.text
    monkeypatch.setattr(
        status, "text", lambda gui, words, *rest, **more: write(gui, said.append(words) or words)
    )
    window.frames(1)
    time = workspace.outcome.recording.entities.rolled_over_at[0]
    assert any(f"van rolls over at {time:.2f} s" in words for words in said)
    window.fill("Climbs at", "30")
    window.fill("Starts at", "36")
    assert workspace.scenario.vehicles[0].start.velocity == approx((1.504, 8.529, 5), abs=0.002)
    workspace.select(Ref("obstacles", 0))
    window.settle()
    window.fill("Thickness", "0.1")
    assert workspace.selected_part.thickness == 0.1
