"""The Evidence and Investigate tools, in the window."""

import time

import numpy as np
import pygame
import pytest
from pytest import approx

import game
from benchmarks.scenes import car, scene
from game.analysis.reconstruction.fit import score
from game.analysis.reconstruction.solver import Solver
from game.formats.wording.units import UNITS
from tests.analysis.scenes import (
    SLOWING,
    textbook,
    textbook_solution,
    worked,
)
from tests.pseudo import shown_text, unmarked
from tests.share.exports import Page, own_words
from tests.window import save_as

SMALL = (960, 600)


def test_a_case_is_guessed_at_solved_undone_and_revealed_in_the_window(open_window, tmp_path):
    window = open_window(size=SMALL)
    window.click("topic:cases")
    window.click("play:case-crossroads")
    window.settle()
    workspace = window.screen.workspace
    assert not {"verdict", "ghost:0", "solve"} & set(window.gui.rects)
    window.click("begin case")
    first = score(workspace.outcome.misses)
    window.fill("speed:0", "70")
    guessed, page = workspace.scenario, window.screen.tool.investigation.solving
    assert score(workspace.outcome.misses) > first + 0.3
    window.click("solve")
    spreads = []
    while page.is_busy:
        for _ in range(10):  # few frames, which would only slow the solver down
            time.sleep(0.03)
            if candidates := page.solver.candidates:
                spreads.append(np.std([each.speeds[0] for each in candidates]))
        window.frames(1)
    assert spreads[-1] < spreads[0] and score(workspace.outcome.misses) > 0.95
    window.press(pygame.K_z, pygame.KMOD_CTRL)
    assert workspace.scenario is guessed
    window.click("reveal")
    assert workspace.outcome.summary["vehicles"]["red"]["impact_speed"] == approx(74 / 3.6, abs=0.05)
    window.click("findings")
    save_as(window, tmp_path / "found")
    while not (tmp_path / "found.html").exists():
        window.wait()
    assert "red at impact" in Page(tmp_path / "found.html").text


def test_a_sweep_can_be_cancelled_and_a_click_on_its_map_plays_that_run(open_window):
    window = open_window(game.load("child-behind-van"), SMALL, editing=True)
    window.click("tool:investigate")
    window.settle()
    window.click("investigate:sweep")
    window.click("runs:100000")
    window.click("sweep")
    page = window.screen.tool.investigation.sweeping
    while page.tally.runs < 200:
        window.wait()
    window.click("job:cancel")
    assert not page.is_busy and page.tally.runs < 50_000
    low, high = window.gui.rects["graph:map"]
    window.click(complex(high.real - 20, low.imag + 50))
    take = window.screen.viewing.take
    assert (
        take.scenario.vehicles[0].driver.reaction_time > 2
        and take.script(UNITS["metric"]).summary["vehicles"]["blue"]["impact_speed"] > 17
    )


def test_evidence_is_placed_dragged_and_scored_in_the_editor(open_window):
    window = open_window(scene(car("a", speed=15, brake=1)), SMALL, editing=True)
    workspace = window.screen.workspace
    window.click("tool:evidence")
    window.click(window.at(20, 5))
    assert not workspace.outcome.misses[0].fits
    window.drag(window.at(20, 5), window.at(17, 2), window.at(15**2 / 2 / SLOWING, 0))
    window.click("evidence:skids")
    for x in (2, 12):
        window.click(window.at(x, 0.78))
    assert [(each.what, each.fits) for each in workspace.outcome.misses] == [
        ("rest position", True),
        ("rest heading", True),
        ("skid mark", True),
    ]
    window.click("delete evidence")
    assert not workspace.scenario.vehicles[0].evidence.skids


def test_the_window_keeps_the_sums_of_the_drawing_once_a_fit_has_turned_a_car(open_window, monkeypatch):
    solution = textbook_solution()
    monkeypatch.setattr(Solver, "solve", lambda *_: solution)  # to save solving it twice
    window = open_window(textbook(), SMALL, editing=True)
    window.click("tool:investigate")
    window.settle()
    investigation = window.screen.tool.investigation
    window.click("solve")
    while investigation.solving.is_busy:
        window.wait()
    window.click("investigate:by_hand")
    assert window.screen.workspace.scenario is investigation.solving.solution.scenario
    assert investigation.solving.solution.adjustments
    assert investigation.pages["by_hand"].found == list(worked(textbook()).values())


@pytest.mark.usefixtures("in_pseudo")
def test_no_page_shows_unmarked_text(open_window):
    case = game.load("case-tree")
    window = open_window(case, SMALL, editing=True)
    if "begin case" not in window.gui.rects:
        window.click("tool:investigate")
        window.settle()
    investigation = window.screen.tool.investigation
    clicks = ["begin case"] if "begin case" in window.gui.rects else []
    clicks += ["investigate:by_hand", "investigate:avoid", "investigate:sweep", "runs:500", "sweep"]
    for name in (*clicks, "chart:delta_v"):
        window.click(name)
        while any(page.is_busy for page in investigation.pages.values()):
            window.wait()
        assert unmarked(shown_text(window), *own_words(case)) == set(), name
