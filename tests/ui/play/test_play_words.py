"""The play screen, its tools and Present show no text that isn't marked."""

import pygame
import pytest

import game
from tests.pseudo import shown_text, unmarked
from tests.share.exports import AUTHORS, eventful, own_words

pytestmark = pytest.mark.usefixtures("in_pseudo")

SMALL = (960, 600)
OVERLAYS = {"velocity", "momentum", "force", "stopping", "sight", "capsules", "diagram"}
EXTRAS = {  # what shows more of each tool
    "graphs": ["quantity:energy"],
    "details": ["which impact:next", "details:run"],
    "compare": ["compare:make", "comparing:ghost"],
    "share": ["share:worksheet"],
}


def pause_at(window, time):
    window.screen.playback.playing = False
    window.screen.playback.seek(time)
    window.settle()


def test_the_screen_and_each_tool(open_window, tmp_path):
    window = open_window(eventful(), SMALL)
    settings = window.shell.settings
    settings.overlays, settings.sound_captions, settings.last_folder = OVERLAYS, True, tmp_path
    for time in (0.5, 1.3, 4):
        pause_at(window, time)
        assert unmarked(shown_text(window), AUTHORS) == set(), time
    assert "result" in window.gui.rects and "diagram" in window.gui.rects
    for view in ("chase", "witness", "witness", "orbit"):
        window.click(f"view:{view}")
        assert unmarked(shown_text(window), AUTHORS) == set(), view
    for tool in window.screen.tools:
        for name in (f"tool:{tool.id}", *EXTRAS.get(tool.id, ())):
            window.click(name)
            window.settle()
            assert tool.id in window.gui.rects
            assert unmarked(shown_text(window), AUTHORS, tmp_path, *tmp_path.iterdir()) == set(), name


def test_a_lesson_beside_its_twin_and_presented(open_window):
    crash = game.load("red-light")
    own = *own_words(crash), *own_words(game.load("red-light-defensive")), AUTHORS
    window = open_window(crash, SMALL)
    window.press(pygame.K_F5)
    presenter = window.screen.presenter
    while presenter.number < len(presenter.deck) - 1:
        assert unmarked(shown_text(window, 1), *own) == set(), presenter.number
        window.press(pygame.K_PAGEDOWN)
    window.press(pygame.K_ESCAPE)
    for key in (pygame.K_l, pygame.K_b):
        window.press(key)
        pause_at(window, 99)
        assert unmarked(shown_text(window), *own) == set()
