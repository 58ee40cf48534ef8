"""The play screen's cameras, and its Share tool."""

import pygame
from PIL import Image
from pytest import approx

from game.scenario.edits.parts import changed
from tests.share.exports import short_crash
from tests.ui.test_window import SMALL
from tests.window import save_as


def test_the_window_exports_with_progress_and_can_cancel(open_window, tmp_path):
    window = open_window(changed(short_crash(), duration=1), SMALL)
    viewing = window.screen.viewing
    window.click("tool:share")
    window.settle()
    window.click("share size:480")
    for kind in ("video", "gif", "picture", "diagram"):
        window.click(f"share:{kind}")
        save_as(window, tmp_path / "made")
        if kind == "video":
            assert 0 < viewing.job.progress < 1
            window.press(pygame.K_ESCAPE)
        while viewing.job.is_running:
            window.wait()
        window.frames(2)
    assert sorted(path.name for path in tmp_path.iterdir() if path.is_file()) == [
        "made.gif",
        "made.png",
        "made.svg",
    ]
    assert Image.open(tmp_path / "made.png").size == (853, 480)


def test_views_glide_a_witness_is_placed_and_the_director_replays(open_window):
    window = open_window(short_crash(), SMALL)
    screen, playback = window.screen, window.screen.playback
    window.click("play")
    eyes = []
    window.post(pygame.KEYDOWN, key=pygame.K_4, mod=0)
    for _ in range(12):
        window.frames(1, 0.1)
        eyes.append(screen.cameras.shown[0].eye.z)
    assert eyes[-1] == approx(1.26, abs=0.01) and eyes == sorted(eyes, reverse=True) and len(set(eyes)) > 6
    window.click("view:witness")
    window.click("view:witness")
    window.frames(6, 0.2)
    place = screen.cameras.shown[0].ground_at(300 + 450j, (window.gui.size.real, window.gui.size.imag))
    window.click(300 + 450j)
    window.frames(5, 0.2)
    assert tuple(screen.cameras.shown[0].eye) == approx((place.real, place.imag, 1.7), abs=0.1)
    window.press(pygame.K_6)
    window.click("restart")
    rates = []
    while playback.playing and len(rates) < 60:
        window.frames(1, 0.2)
        rates.append(playback.rate)
    assert rates[0] == 1 and rates.count(0.25) == approx(25, abs=2) and rates[-1] == 0 and playback.speed == 1
