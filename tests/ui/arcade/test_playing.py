"""The games in the window, by the keyboard and a gamepad."""

import pygame
from pytest import approx

import game
from game.arcade.results import Results
from game.arcade.route import Route
from game.ui.editor.screen import EditorScreen
from tests.window import changed_pixels, save_as


def hold(window, key, seconds):
    window.post(pygame.KEYDOWN, key=key, mod=0)
    window.frames(round(seconds / 0.2), 0.2)
    window.post(pygame.KEYUP, key=key, mod=0)
    window.frames(1)


def drive_into_a_crash(window):
    hold(window, pygame.K_UP, 2)
    while not (window.screen.debriefing and window.screen.debriefing.debrief.incident.is_crash):
        assert not window.screen.card
        window.frames(1, 0.2)
    window.settle()


def test_two_clicks_start_a_drive_whose_crash_is_debriefed_scored_saved_and_replayed(open_window, tmp_path):
    window = open_window()
    window.click("play")
    window.click("game:drive")
    drive_into_a_crash(window)
    window.frames(80, 0.2)  # more than once round the replay
    driven = window.screen.ride.run.tracks.position.copy()
    window.click("debrief:on")
    window.settle()
    assert [each.crashed for each in window.app.navigator.results.all] == [True]
    window.click("save drive")
    save_as(window, tmp_path / "mine.json")
    window.click("back")
    window.drop(tmp_path / "mine.json")
    while not window.screen.debriefing:
        window.frames(1, 0.2)
    window.settle()
    assert (window.screen.ride.run.tracks.position[:2000] == driven[:2000]).all()
    window.click("debrief:edit")
    assert isinstance(window.screen, EditorScreen) and window.screen.workspace.outcome.recording.collisions
    window.settle()
    window.click("back")
    window.settle()
    assert window.screen.debriefing
    window.app.navigator.home()
    window.frames(2)
    window.click("wipe")
    assert not window.app.navigator.results.all and not Results().all
    window.click("undo wipe")
    assert [each.crashed for each in Results().all] == [True]


def test_a_control_moves_the_car_on_screen_within_two_frames(open_window):
    window = open_window()
    window.app.navigator.drive(Route())
    hold(window, pygame.K_UP, 0.4)
    ride = window.screen.ride
    window.post(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTX, value=-32767)
    window.frames(2, 1 / 60)
    assert ride.run.poses(ride.playback.time).curvature[0] > 1e-3


def test_the_eyes_drop_to_the_phone_until_the_reply_is_typed(open_window):
    window = open_window()
    window.app.navigator.drive(Route(place="motorway"), "phone")
    hold(window, pygame.K_UP, 0.4)
    screen, road = window.screen, window.pixels()
    while not screen.phone.is_open(screen.ride.playback.time):
        window.frames(1, 0.2)
    window.settle()
    assert changed_pixels(road, window.pixels()) > 500_000
    for key in list(screen.phone.taps):
        window.press(pygame.K_1 + key)
    assert not screen.phone.is_open(screen.ride.playback.time)


def test_a_prompt_press_at_each_hazard_earns_full_marks(open_window):
    window = open_window()
    window.app.navigator.spot_hazards(Route(place="country", short=True))
    window.press(pygame.K_SPACE)
    screen, outing = window.screen, window.screen.ride.outing
    for scene in (each for each in outing.course.scenes if each.is_real):
        while screen.ride.playback.time < outing.cued_at.get(scene.vehicles[0], 999) + scene.shows:
            window.frames(1, 0.2)
        window.press(pygame.K_SPACE)
    while screen.found is None:
        window.frames(5, 0.2)
    window.settle()
    assert [each.points for each in screen.found] == [5, 5]
    window.click("see:0")
    assert screen.ride.playback.time == approx(screen.found[0].shows_at - 2, abs=0.3)


def test_a_puzzle_that_is_fixed_keeps_its_stars(open_window):
    window = open_window()
    window.click("play")
    window.click("puzzle:child-behind-van")
    window.settle()
    window.click("slider:speed")
    window.click("try")
    assert window.app.navigator.results.stars("child-behind-van", "") == window.screen.stars == 2


def test_the_class_is_shown_what_the_driver_saw(open_window):
    for name in ("blind-spot", "reversing", "texting"):
        window = open_window(game.load(name))
        window.screen.playback.seek(99)
        window.settle()
        window.click("from-the-seat")
        assert window.screen.viewing.viewpoint.view == "driver"


def test_every_digit_of_the_speedometer_is_as_tall_after_the_letters_are_repacked(open_window):
    window = open_window()
    window.click("play")
    window.click("game:drive")
    window.post(pygame.KEYDOWN, key=pygame.K_UP, mod=0)
    window.frames(240)
    digits = [window.gui.fonts[True].get_font_baked(38).find_glyph(ord(each)) for each in "0123456789"]
    assert [each.y1 - each.y0 for each in digits] == approx([23] * 10, abs=2)
