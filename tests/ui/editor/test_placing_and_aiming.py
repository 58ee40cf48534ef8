"""A crash into a row of pillars is built with the mouse, watched and trimmed."""

import pygame
from pytest import approx

import game
from benchmarks.scenes import car, scene
from game.scenario.edits.parts import changed
from game.ui.editor.status import hardest_impact


def build_a_row_of_pillars(window):
    window.click("layout:straight")
    window.settle()
    window.click("tool:scenery")
    window.click("new scenery:pillar")
    window.click(window.at(0, -9))
    window.press(pygame.K_v)
    window.settle()
    window.fill("East", "4")
    window.fill("North", "-7")
    window.click("row")
    window.fill("Copies", "3")
    window.fill("Spacing", "6")
    window.click("lay row")
    window.press(pygame.K_d, pygame.KMOD_LCTRL)


def aim_a_car_at_the_first(window):
    window.click("tool:car")
    window.click(window.at(-30, -1.75))
    window.click("tool:meet")
    window.settle()
    window.click(window.at(4, -7))
    window.click("meet")


def test_a_row_is_laid_from_a_typed_place_and_a_car_is_aimed_at_it(open_window):
    window = open_window(editing=True)
    editor, workspace = window.screen, window.screen.workspace
    build_a_row_of_pillars(window)
    assert [each.position for each in workspace.scenario.obstacles] == [x - 7j for x in (4, 10, 16, 22, 26)]
    aim_a_car_at_the_first(window)
    assert workspace.outcome.recording.collisions[0].point == approx(4 - 7j, abs=0.5)
    window.click("watch")
    window.press(pygame.K_x)
    window.settle()
    window.fill("Starts at", "1")
    window.fill("Ends at", "3.5")
    assert (window.screen.tool.cut.start, window.screen.tool.cut.end) == (1, 3.5)
    window.press(pygame.K_e)
    assert window.screen is editor


def test_the_hardest_impact_is_told_unless_it_is_the_first():
    wall = {"kind": "wall", "from": [45, -20], "to": [45, 20]}
    grazing = scene(car("a", 0, 0, 0, 25), car("b", 8, 0, 0, 22), duration=3)
    assert hardest_impact(game.simulate(grazing).summary()) == ""
    later = changed(grazing, obstacles=[wall])
    assert "hits the wall" in hardest_impact(game.simulate(later).summary())


def test_the_timeline_scrolls_to_the_selected_vehicle(open_window):
    window = open_window(scene(*(car(str(at), 0, 5 * at) for at in range(9))), editing=True)
    window.click(window.at(0, 40))
    window.frames(2)
    track, timeline = window.gui.rects["track:8"], window.gui.rects["timeline"]
    assert timeline.low.imag < track.centre.imag < timeline.high.imag


def test_no_panel_covers_the_paths_that_are_brought_into_view(open_window):
    window = open_window(game.load("red-light"), editing=True)
    keys = [key for each in window.screen.workspace.scenario.vehicles for key in each.keyframes]
    heights = [window.at(key.x, key.y).imag for key in keys]
    assert window.gui.rects["hint"].high.imag < min(heights)
    assert max(heights) < window.gui.rects["verdict"].low.imag
