"""The real app, offscreen, driven by posted events."""

import time

import numpy as np
import pygame
import pytest
from pytest import approx

import game
from benchmarks.scenes import car, scene
from game.components.soundtrack import SAMPLE_RATE
from game.ui.editor.screen import EditorScreen
from game.ui.play.screen import PlayScreen
from game.ui.start.screen import StartScreen

SMALL = (960, 600)


def count(pixels, colour, within=45):
    return int((np.abs(pixels - colour).max(axis=-1) < within).sum())


def spark_pixels(window):
    return count(window.pixels()[150:480], (255, 205, 95), 35)


def skid_pixels(window):
    return count(window.pixels()[150:480, 380:700], (38, 40, 44), 7)


def test_a_click_on_a_card_plays_the_crash_to_rest_with_sound(open_window, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "heard.raw"))
    window = open_window(size=SMALL)
    card = window.gui.rects["card:red-light"]
    x, y = int(card.centre.real * window.gui.scale), int(card.low.imag * window.gui.scale)
    assert count(window.pixels()[y : y + 190, x - 100 : x + 100], (216, 52, 44)) > 200

    window.click("card:red-light")
    window.move(400 + 300j)
    playback, last = window.screen.playback, time.monotonic()
    sparks, panels = {}, {}
    while playback.playing:
        elapsed, last = time.monotonic() - last, time.monotonic()
        window.frames(1, elapsed)
        sparks[playback.time], panels[playback.time] = spark_pixels(window), set(window.gui.rects)
    window.settle()

    summary = playback.stage.recording.summary()
    assert summary == game.simulate(game.load("red-light")).summary()
    (collision,) = summary["collisions"]
    assert collision["between"] == ["red", "blue"] and all(
        each["rest"] for each in summary["vehicles"].values()
    )
    assert 0 < max(sparks, key=sparks.get) - collision["t"] < 0.6 and max(sparks.values()) > 100
    assert not any(names for at, names in panels.items() if 2.5 < at < 5)
    assert {"result:0", "result:1", "timeline", "impact"} <= set(window.gui.rects)
    assert skid_pixels(window) > 300

    window.click("other-side")
    assert window.screen.playback.playing and len(window.screen.playback.stage.recording.collisions) == 0

    window.shell.screen.leave()
    pygame.mixer.quit()
    heard = np.fromfile(tmp_path / "heard.raw", "<i2")[::2] / 32768
    tenth = SAMPLE_RATE // 10
    levels = heard[: len(heard) // tenth * tenth].reshape(-1, tenth).std(axis=1)
    bang = levels.argmax()
    engines = levels[:bang][levels[:bang] > 0.01]
    assert len(engines) > 15 and levels[bang] > 3 * np.median(engines)
    assert levels[bang + 6] > 0.02 and levels[bang:].min() < 0.001 and np.abs(heard).max() < 1


def test_with_no_audio_device_it_plays_in_silence(open_window, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    window = open_window(game.load("red-light"), SMALL)
    assert not pygame.mixer.get_init() and window.screen.playback.time > 0.3


def test_the_transport_pauses_steps_slows_and_scrubs(open_window):
    window = open_window(game.load("red-light"), SMALL)
    playback = window.screen.playback
    window.click("play")
    paused = playback.time
    window.frames(3)
    assert playback.time == paused and not window.is_sounding()
    window.click("impact")
    assert playback.time == approx(3.24, abs=0.01)
    window.click("step-on")
    window.press(pygame.K_RIGHT)
    window.click("step-back")
    assert playback.time == approx(3.24 + 1 / 60, abs=0.006)
    window.drag("impact", window.gui.rects["timeline"].centre)
    assert playback.time == approx(3.5, abs=0.02)
    window.click("speed:0.25")
    window.press(pygame.K_SPACE)
    before = playback.time
    window.frames(4, 0.1)
    assert playback.time - before == approx(0.1) and window.is_sounding()


def test_a_stall_does_not_skip_the_crash(open_window):
    window = open_window(game.load("red-light"), SMALL)
    window.frames(1, 30)
    assert window.screen.playback.time < 1


def test_each_switch_changes_the_picture_and_is_remembered(open_window):
    window = open_window(game.load("red-light"), SMALL)
    window.click("play")
    window.screen.playback.seek(3.5)
    window.click("options")
    window.frames(12, 0.2)
    for switch in ("sparks", "skid_marks", "dents", "gizmos"):
        before = window.pixels()[150:480, :700]
        window.click(f"switch:{switch}")
        window.settle()
        assert (np.abs(window.pixels()[150:480, :700] - before).max(axis=-1) > 20).sum() > 30, switch
    window.click("switch:sound")
    window.click("play")
    assert not window.is_sounding()
    assert open_window(size=SMALL).shell.settings.switched_off == {"sparks", "skid_marks", "dents", "sound"}


def test_the_cameras_orbit_zoom_pan_and_look_straight_down(open_window):
    window = open_window(scene(car("a")), SMALL)
    rig = window.screen.rig
    start = rig.goal
    window.drag(600 + 300j, 650 + 320j, 700 + 340j)
    window.scroll(2)
    window.frames(1)
    assert rig.goal.yaw < start.yaw and rig.goal.pitch > start.pitch and rig.goal.distance < start.distance
    window.click("view:top")
    window.frames(10, 0.2)
    assert rig.camera.pitch == approx(np.pi / 2)
    window.drag(600 + 300j, 700 + 300j)
    assert not rig.following and rig.goal.target.real < -1
    window.press(pygame.K_f)
    assert abs(rig.goal.target) < 1


def test_a_dropped_file_opens_and_a_broken_one_says_why(open_window, saved):
    window = open_window(size=SMALL)
    window.drop(saved({"vehicles": [car("a"), car("a")]}))
    assert "is used twice" in window.shell.problem and isinstance(window.screen, StartScreen)
    window.click("dismiss")
    window.drop(saved({"vehicles": [car("a")]}))
    assert window.shell.problem is None and isinstance(window.screen, EditorScreen)
    window.click("watch")
    assert isinstance(window.screen, PlayScreen)
    window.press(pygame.K_ESCAPE)
    window.settle()
    window.click("back")
    assert isinstance(window.screen, StartScreen)


@pytest.mark.parametrize("size", [SMALL, (1920, 1080)])
def test_no_widget_leaves_the_window(open_window, size):
    window = open_window(game.load("tailgating"), size)
    window.press(pygame.K_END)
    window.click("options")
    window.settle()
    for name, (low, high) in window.gui.rects.items():
        assert min(low.real, low.imag, (window.gui.size - high).real, (window.gui.size - high).imag) >= 0, (
            name
        )


def test_a_window_at_rest_is_seldom_drawn_and_wakes_at_once(open_window):
    window = open_window(game.load("red-light"), SMALL)
    assert all(window.app.frame(0.1) for _ in range(18))
    window.press(pygame.K_SPACE)
    window.frames(30, 0.1)
    assert 1 <= sum(window.app.frame(1 / 60) for _ in range(60)) <= 2
    window.post(pygame.WINDOWEXPOSED)
    assert window.app.frame(1 / 60)
