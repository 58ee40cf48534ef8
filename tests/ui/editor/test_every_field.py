"""Whatever the inspector shows can be pressed, or typed in."""

import pygame
import pytest

import game
from game.scenario.edits.parts import Ref


def try_each_widget(window, ref):
    """Gives the names of those that changed the scene, each of which is then undone."""
    workspace, changing = window.screen.workspace, set()

    def select():
        workspace.select(ref)
        window.gui.rects.clear()
        window.settle()

    select()
    left, top, before = window.gui.size.real - 320, window.gui.rects["delete"].centre.imag, workspace.scenario
    inside = [name for name, rect in window.gui.rects.items() if rect.low.real > left and rect.low.imag > top]
    for name in inside:
        if name == "garage":
            continue
        if name.startswith("field:"):
            window.fill(name.removeprefix("field:"), "3")
        else:
            window.click(name)
        if workspace.scenario != before:
            changing.add(name)
            window.press(pygame.K_z, pygame.KMOD_CTRL)
            assert workspace.scenario == before, name
        window.press(pygame.K_ESCAPE)
        select()
    return changing


@pytest.mark.parametrize(("group", "widget"), [("vehicles", "siren"), ("measures", "field:To, east")])
def test_each_widget_works_and_is_undone(open_window, group, widget):
    keys = [{"x": 0, "y": 0, "t": 0}, {"x": 9, "y": 0, "t": 1}]
    scenario = game.parse(
        {"vehicles": [{"id": "a", "keyframes": keys}], "measures": [{"from": [0, 5], "to": [9, 5]}]}
    )
    assert widget in try_each_widget(open_window(scenario, editing=True), Ref(group, 0))
