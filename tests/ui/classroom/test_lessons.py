"""Labs, lessons and homework in the window."""

import csv

import pygame
import pytest

from game.classroom.plan import LESSON_NAMES, load_plan
from game.ui.classroom.lesson_screen import LessonScreen
from game.ui.start.screen import StartScreen
from tests.window import save_as


def finish(window):
    window.frames(3)
    while "job:cancel" in window.gui.rects:
        window.wait()
    window.settle()


def test_a_search_finds_a_lab_whose_table_fills_and_is_saved(open_window, tmp_path):
    window = open_window()
    window.fill("search", "stopping")
    window.click("found:stopping")
    window.settle()
    window.click("try")
    window.click("slider:reaction")
    window.click("try")
    rows = window.screen.rows
    assert len(rows) == 6 and rows[5].measured > rows[2].measured + 10
    window.click("save table")
    save_as(window, tmp_path / "table.csv")
    table = list(csv.DictReader((tmp_path / "table.csv").read_text("utf-8-sig").splitlines()))
    assert [float(each["Stops in (m)"]) for each in table] == [round(each.measured, 1) for each in rows]
    assert (table[2]["Speed (km/h)"], table[2]["Grip"]) == ("90", "0.8")


@pytest.mark.parametrize("name", LESSON_NAMES)
def test_a_lesson_runs_from_its_first_slide_to_its_homework(open_window, name):
    window = open_window(size=(960, 600))
    window.click("teach")
    window.click(f"teach:{name}")
    lesson, visited = window.screen, set()
    while lesson.number < len(lesson.plan.steps) - 1:
        window.press(pygame.K_PAGEDOWN)
        visited.add(type(window.screen).__name__)
        while window.screen is not lesson:
            window.press(pygame.K_ESCAPE)
    assert "worksheets" in window.gui.rects and "PlayScreen" in visited and len(visited) >= 3
    window.press(pygame.K_PAGEDOWN)
    assert isinstance(window.screen, StartScreen)


def test_a_teachers_own_question_is_saved_and_hands_are_counted_until_the_reveal(open_window, tmp_path):
    window = open_window()
    for name in ("teach", "new lesson", "add:question"):
        window.click(name)
    window.fill("choice 0", "one")
    window.fill("choice 1", "two")
    window.click("right:1")
    window.click("save")
    save_as(window, tmp_path / "mine.json")
    finish(window)
    question = load_plan(tmp_path / "mine.json").steps[1]
    assert (question.choices, question.right) == (("one", "two"), 2)
    window.fill("heading", "Which?")
    window.click("save")
    assert load_plan(tmp_path / "mine.json").steps[1].heading == "Which?"
    window.click("teach")
    assert isinstance(window.screen, LessonScreen)
    for key in (pygame.K_1, pygame.K_2, pygame.K_2, pygame.K_PAGEDOWN, pygame.K_1):
        window.press(key)
    assert window.screen.hands[1] == [1, 2]


def test_a_case_goes_out_is_answered_and_is_marked(open_window, tmp_path):
    window = open_window()
    (folder := tmp_path / "class").mkdir()
    window.click("teach")
    window.click("handout")
    save_as(window, tmp_path / "case.json")
    finish(window)
    window.drop(tmp_path / "case.json")
    window.click("begin case")
    assert not [each for each in window.gui.rects if "solve" in each.lower() or "reveal" in each]
    window.fill("answer 0", "50")
    window.fill("player", "Student 1")
    window.click("hand in")
    save_as(window, folder / "answer.json")
    window.app.navigator.home()
    window.drop(folder)
    finish(window)
    (mark,) = window.screen.teaching.desk.marks
    assert mark.name == "Student 1" and "50" in mark.remark and "marks:save" in window.gui.rects
