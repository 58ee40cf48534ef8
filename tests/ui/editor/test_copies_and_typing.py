"""Editing a bundled level, and typing faster than the window draws."""

import pygame

import game
from game.formats.storage.document import Document
from game.scenario.edits.history import Step
from game.scenario.edits.mirror_words import mirrored_words
from game.scenario.edits.parts import changed
from game.scenario.edits.roads import with_traffic
from game.scenario.file.loading import load_twin


def test_a_levels_copy_keeps_its_twin_on_the_other_side_of_the_road_but_not_in_another_scene(tmp_path):
    document = Document.of(game.load("left-turn"))
    history = document.history
    for side in ("left", "right", "left"):
        history.preview(Step(), changed(with_traffic(history.scenario, side), title="Ours"))
    document.save(tmp_path / "ours.json")
    twin = load_twin(game.load(tmp_path / "ours.json"))
    assert twin.traffic == "left" and not game.simulate(twin).collisions
    history.preview(Step(), changed(history.scenario, weather="snow"))
    assert history.scenario.defensive is None


def test_right_of_way_is_no_side_even_after_a_turn():
    assert mirrored_words("Blue turns left, right of way") == "Blue turns right, right of way"


def test_a_burst_of_typing_lands_in_a_few_frames(open_window):
    window = open_window(game.load("red-light"), editing=True)
    window.click("field:title")
    window.frames(2)
    for letter in "a burst of many letters":
        window.post(pygame.KEYDOWN, key=ord(letter), mod=0)
        window.post(pygame.TEXTINPUT, text=letter)
        window.post(pygame.KEYUP, key=ord(letter), mod=0)
    window.frames(3)
    assert window.screen.workspace.scenario.title == "a burst of many letters"
