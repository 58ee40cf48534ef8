"""The editor in the pseudo-language: it works as in English, and shows no text that is not marked."""

import pygame
import pytest
from PIL import Image

from benchmarks.scenes import car, scene
from game.scenario.edits.keys import KeyRef
from game.scenario.edits.layouts import LAYOUTS
from game.scenario.edits.parts import Ref, group_of
from game.ui.app.settings import Settings
from game.ui.editor.names import CONTROLS
from game.ui.editor.tools.evidence import EvidenceTool
from tests.pseudo import shown_text, unmarked

SMALL = (960, 600)
CTRL = pygame.KMOD_LCTRL


def everything():
    """One of each thing that the inspector has fields for. Its own words are too short to count as any."""
    keys = [{"t": 0, "x": -30, "y": -1.75, "brake": False, "throttle": 0.5}, {"t": 3, "x": 30, "y": -1.75}]
    evidence = {
        "rest": {"x": 8, "y": 6, "heading": 30},
        "skids": [{"from": [-9, -2], "to": [-2, -2]}],
        "crush": {"depth": 0.3},
    }
    vehicles = (
        {"id": "a", "keyframes": keys, "evidence": evidence},
        car("b", 1.75, -20, 90, 12) | {"driver": {"looks_away": [0, 3]}},
        car("c", -20, 12, 0, 0) | {"model": "cyclist", "evidence": {"rider": {"x": -15, "y": 12}}},
        car("d", -25, 15, 0, 0) | {"model": "child"},
    )
    span = {"from": [20, 20], "to": [30, 20]}
    parts = {
        "roads": [{"points": [{"x": -60, "y": 40}, {"x": 60, "y": 40}], "lanes": [1, 0]}],
        "controls": [{"kind": kind, "x": -20 - 5 * at, "y": 2} for at, kind in enumerate(CONTROLS)],
        "obstacles": [
            *({"kind": kind, "x": 25, "y": -25} for kind in ("building", "tree", "pole")),
            *({"kind": kind} | span for kind in ("wall", "rail")),
        ],
        "props": [{"kind": kind, "x": -25, "y": -25} for kind in ("cone", "bin", "sign")],
        "patches": [{"kind": kind, "x": 40, "y": 0} for kind in ("ice", "water", "gravel")],
        "labels": [{"text": "e", "x": 0, "y": 25}],
        "measures": [span],
        "impact_point": {"x": 1, "y": -2},
        "lesson": {"captions": [{"t": 1, "text": "f"}], "questions": [{"ask": "g", "answer": "h"}]},
    }
    return LAYOUTS["crossroads"](scene(*vehicles, duration=4, light="night", visibility=80, **parts))


@pytest.fixture
def window(in_pseudo, open_window):
    Settings(toured=True).save()
    return open_window(everything(), SMALL, editing=True)


def plain_words(window, *own_words):
    return unmarked(shown_text(window, frames=1), *own_words)


def test_every_tool_shows_only_marked_text(window):
    editor = window.screen
    for kind in editor.tools:
        editor.pick_up(kind)
        assert not plain_words(window), kind.id
    window.click("tool:meet")
    window.settle()
    for place in ((-30, -1.75), (1.75, -20)):
        window.click(window.at(*place))
        assert not plain_words(window)
    editor.pick_up(EvidenceTool)
    window.settle()
    for kind in ("skids", "impact_point", "crush"):
        window.click(f"evidence:{kind}")
        assert not plain_words(window), kind


def test_the_inspector_and_the_timeline_show_only_marked_text_whatever_is_selected(window):
    workspace = window.screen.workspace
    for group in ("vehicles", "roads", "controls", "obstacles", "props", "patches", "labels", "measures"):
        for number in range(len(group_of(workspace.scenario, group))):
            workspace.select(Ref(group, number))
            assert not plain_words(window), (group, number)
    workspace.select(Ref("roads", 0), point=0)
    assert not plain_words(window)
    workspace.select(Ref("vehicles", 0), keys={KeyRef(0, 0)})
    assert not plain_words(window)
    workspace.select(None)
    workspace.page = "lesson"
    assert not plain_words(window, "speed", "delta_v")  # as they are typed into a caption


def test_the_tour_and_a_first_crash_work_in_another_language(in_pseudo, open_window):
    window = open_window(size=SMALL, editing=True)
    editor, workspace = window.screen, window.screen.workspace
    assert not plain_words(window)
    window.click("layout:crossroads")
    assert editor.tour.step == 1 and not plain_words(window)
    window.click("tool:car")
    for place in ((-20, -2), (2, -15)):
        window.click(window.at(*place))
    assert editor.tour.step == 2 and not plain_words(window, "red", "blue")
    window.click("tour:next")
    assert editor.tour.step == 3 and not plain_words(window, "red", "blue")
    window.click("tool:meet")
    window.click("meet")
    assert editor.tour.step == 4 and workspace.outcome.recording.collisions
    assert not plain_words(window, "red", "blue")
    window.press(pygame.K_z, CTRL)
    assert not plain_words(window, "red", "blue")
    steps = [each.step for each in workspace.history.done + workspace.history.undone]
    assert [each.id for each in steps] == ["add crossroads", "car", "car", "make them meet"]
    assert not unmarked(" ".join(each.label for each in steps))


def test_the_dialogs_and_a_traced_picture_show_only_marked_text(window, tmp_path):
    Image.new("RGB", (40, 20)).save(tmp_path / "p.png")
    window.drop(tmp_path / "p.png")
    assert window.screen.workspace.selected == Ref("picture") and not plain_words(window)
    for place in ((-10, 0), (10, 0)):
        window.click(window.at(*place))
        assert not plain_words(window)
    window.click("back")
    assert "unsaved:save" in window.gui.rects and not plain_words(window)
    window.shell.settings.last_folder = tmp_path
    window.click("unsaved:save")
    window.settle()
    assert "file:confirm" in window.gui.rects and not plain_words(window, tmp_path, "home")
