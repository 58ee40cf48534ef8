"""A drive runs once, as it is driven, and what is kept replays to the same."""

from unittest import mock

import numpy as np
import pygame
import pytest

import game
from benchmarks.scenes import scene
from game.formats.storage.scenario_file import save_scenario
from game.simulation.simulation import Simulation
from game.teaching.drive import Drive, at_the_wheel
from tests.pseudo import shown_text, unmarked


def into_a_wood():
    """Its keys end at once, far from the trees."""
    trees = [{"kind": "tree", "x": 170 + 3 * (at // 60), "y": 1.5 * (at % 60) - 45} for at in range(120)]
    me = {"id": "me", "keyframes": [{"t": 0, "x": 0, "y": 0, "heading": 0, "speed": 30}]}
    return scene(me, obstacles=trees, duration=9)


@pytest.mark.parametrize("scenario", [into_a_wood, lambda: game.load("fog-pile-up")])
def test_a_kept_drive_replays_to_exactly_what_was_driven(scenario, tmp_path):
    scenario, random = at_the_wheel(scenario(), 0), np.random.default_rng(1)
    simulation = Simulation(scenario, is_live=True)
    drive = Drive(scenario, 0, simulation)
    drive.hold((1.0, 0.0, 1.0))  # which no step reads
    while not simulation.is_over:
        drive.hold((float(random.random() < 0.05), random.random(), random.uniform(-0.1, 0.1)))
        simulation.advance(int(random.integers(0, 9)))
    save_scenario(drive.kept(), tmp_path / "kept.json")
    driven, replayed = simulation.recording(), game.simulate(game.load(tmp_path / "kept.json"))
    assert replayed.frames.tobytes() == driven.frames.tobytes()
    assert replayed.summary()["collisions"] == driven.summary()["collisions"] != []


def start_driving(window):
    window.press(pygame.K_t)
    window.settle()
    window.click("drive:start")
    while window.screen.playback.time < 0.5:
        window.frames(1, 0.2)


def test_in_the_window_no_move_starts_a_run_and_the_result_is_what_was_driven(open_window):
    window = open_window(game.load("red-light"))
    start_driving(window)
    viewing = window.screen.viewing
    with mock.patch.object(Simulation, "_begin", side_effect=AssertionError):
        for key in (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP):
            window.press(key)
    assert viewing.take.run.duration == pytest.approx(viewing.playback.time, abs=0.005)
    while window.screen.wheel.is_driving:
        window.frames(1, 0.2)
    assert len(viewing.take.scenario.vehicles[window.screen.wheel.vehicle].driver.inputs) == 7
    assert viewing.take.run.frames.tobytes() == game.simulate(viewing.take.scenario).frames.tobytes()


def test_a_drive_is_heard_and_all_its_words_are_marked(open_window, in_pseudo):
    scenario = game.load("red-light")
    window = open_window(scenario)
    start_driving(window)
    assert window.is_sounding()
    shown = shown_text(window)
    window.post(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0)
    while window.screen.wheel.is_driving:
        window.frames(1, 0.2)
    window.settle()
    own = scenario.title, *(each.id for each in scenario.vehicles)
    assert not unmarked(shown, *own) and not unmarked(shown_text(window), *own)
