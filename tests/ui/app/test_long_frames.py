"""A scene that is slow to simulate shows its progress, and can be cancelled."""

import pygame
import pytest

import game
from benchmarks.scenes import junction_crashes
from game.formats.storage.scenario_file import save_scenario
from game.ui.app import long_frame
from game.waiting import WATCHER, Watcher, setting


def test_a_watched_run_reports_its_progress_and_ends_as_any_other():
    shares, scenario = [], junction_crashes(30)
    with setting(WATCHER, Watcher(shares.append)):
        watched = game.simulate(scenario)
    assert len(shares) > 3 and shares == sorted(shares) and shares[-1] == 1
    assert watched.frames.tobytes() == game.simulate(scenario).frames.tobytes()


@pytest.mark.parametrize("cancels", [False, True])
def test_the_window_draws_a_bar_and_escape_leaves_the_scene_open(open_window, monkeypatch, tmp_path, cancels):
    window, draw, shares = open_window(), long_frame.LongFrame._draw, []

    def watched(frame, share):
        draw(frame, share)
        shares.append(share)
        if cancels:
            window.post(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0)

    monkeypatch.setattr(long_frame.LongFrame, "_draw", watched)
    monkeypatch.setattr(long_frame, "_PATIENCE", 0)
    monkeypatch.setattr(long_frame, "_EVERY", 0)
    save_scenario(junction_crashes(30), tmp_path / "many.json")
    window.drop(tmp_path / "many.json")
    outcome = window.screen.workspace.outcome
    assert (len(shares) == 1) == ("cancelled" in outcome.problem) == cancels and shares
    assert len(outcome.scenario.vehicles) == 60 and bool(outcome.recording.collisions) != cancels
