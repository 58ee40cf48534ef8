"""Drivers, weather and the lesson, in the editor."""

import pygame

import game


def test_drivers_weather_and_the_lesson_are_edited_in_the_editor(open_window):
    window = open_window(game.load("texting"), (1280, 1000), editing=True)
    workspace = window.screen.workspace
    window.click("track:0")
    window.click("phone")
    assert not workspace.outcome.summary["collisions"] and "mark:acts" in window.gui.rects
    window.fill("Reaction time", "3.5")
    assert workspace.outcome.summary["collisions"]
    window.fill("name", "Sam")
    assert "{Sam.blind_distance}" in workspace.scenario.lesson.went_wrong
    workspace.select(None)
    window.frames(2)
    window.click("fog")
    window.click("light:night")
    window.click("page:lesson")
    window.click("delete:captions:0")
    window.click("field:careful_driver")
    window.press(pygame.K_a, pygame.KMOD_CTRL)
    window.type("Look up.")
    scenario = workspace.scenario
    assert (scenario.visibility, scenario.light, len(scenario.lesson.captions)) == (50, "night", 3)
    assert scenario.lesson.careful_driver.endswith("Look up.")
    window.click("field:went_wrong")
    window.type(" {Sam.sped} was fast.")
    assert workspace.scenario.lesson.careful_driver.endswith("Look up.")
    assert any('did you mean "speed"' in each for each in workspace.outcome.lesson_warnings)
