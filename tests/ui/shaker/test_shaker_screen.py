"""The shaker in the window."""

from unittest import mock

import pygame
import pytest
from imgui_bundle import implot
from pytest import approx

from benchmarks.scenes import car, scene
from game.shaker.rig_file import load_rig
from game.words import PSEUDO, use_language
from tests.pseudo import shown_text, unmarked
from tests.ui.test_window import SMALL
from tests.window import changed_pixels, save_as


def test_the_shaker_is_reached_from_the_garage_and_set_up_in_the_window(open_window, tmp_path):
    window = open_window(scene(car("a", model="van")), SMALL, editing=True)
    for name in ("track:0", "garage", "shaker"):
        window.click(name)
        window.settle()
    bench, before = window.screen.bench, window.pixels()[80:340, 330:]
    window.frames(2, 0.15)
    assert changed_pixels(before, window.pixels()[80:340, 330:]) > 200 and bench.rig.vehicle.model == "van"
    (tmp_path / "hill.csv").write_text("t;z (cm)\n0;0\n1;2,5\n2;5\n")
    window.drop(tmp_path / "hill.csv")
    assert "graph:signal" in window.gui.rects and bench.results.run.places[-1, 2] == approx(0.05, abs=1e-3)
    for name in (
        "setup:posts",
        "delete post",
        "add post",
        "add aux",
        "setup:rig",
        "restraint:soft",
        "save rig",
    ):
        window.click(name)
    save_as(window, tmp_path / "mine")
    kept = load_rig(tmp_path / "mine.json")
    assert (len(kept.posts), len(kept.aux_posts), kept.restraint, kept.data_directory) == (4, 1, "soft", ".")
    window.click("signal type:force")
    window.click("coupling:tyre")
    assert "spindle" in bench.problem and bench.rig.coupling == "spindle"
    window.press(pygame.K_ESCAPE)
    window.settle()
    window.click("shaker")
    assert window.screen.bench.rig == bench.rig


@pytest.mark.usefixtures("in_pseudo")
def test_the_shaker_shows_no_unmarked_text(open_window, tmp_path):
    window = open_window(scene(car("a", model="van")), editing=True)
    for name in ("track:0", "garage", "shaker"):
        window.click(name)
        window.settle()
    bench, seen = window.screen.bench, []

    def look(*clicks):
        for name in clicks:
            window.click(name)
        while bench.progress is not None:
            window.frames(1)
        seen.append(shown_text(window, 1))

    bench.change(end_time=0.5, damper_wear=0.5)
    look("list:Show")
    look("list:Show:1")
    for name in ("signal:bump", "signal:sine", "signal:sweep", "signal:step"):
        look(name)
    (tmp_path / "1.csv").write_text("t;z\n0;0\n1;2\n2;5\n")
    window.drop(tmp_path / "1.csv")
    look()
    assert bench.problem
    look("setup:rig", "signal type:force")
    look("coupling:tyre")
    look("signal type:displacement", "coupling:tyre", "setup:posts")
    look("add aux")
    assert not unmarked("\n".join(seen), tmp_path, "aux", "signal")  # a post's name, and a file's key


def test_the_response_spans_its_frequencies_and_stays_when_the_language_changes(open_window):
    window = open_window(scene(car("a")), SMALL, editing=True)
    for name in ("track:0", "garage", "shaker", "list:Show", "list:Show:1"):
        window.click(name)
        window.settle()
    use_language(PSEUDO)
    try:
        window.frames(2)
    finally:
        use_language("en")
    assert "graph:response" in window.gui.rects
    assert _limits_of_the_last_graph(window) == approx((0.2, 40))


def _limits_of_the_last_graph(window):
    limits, end_plot = [], implot.end_plot

    def noting():
        along = implot.get_plot_limits().x
        limits.append((along.min, along.max))
        end_plot()

    with mock.patch.object(implot, "end_plot", noting):
        window.frames(1)
    return limits[-1]
