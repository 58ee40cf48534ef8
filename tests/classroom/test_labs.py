"""Each lab against its textbook formula, and the worksheets against their runs."""

import cmath
import math

import pytest
from pytest import approx

import game
from game.analysis.background import finished
from game.classroom.labs import LABS
from game.formats.wording.units import UNITS
from game.share.worksheets import key_beside, save_worksheets, sheets_for
from tests.share.exports import Page

METRIC = UNITS["metric"]


def rows_of(name, **values):
    lab = LABS[name]
    values = lab.start(METRIC) | values
    return lab.rows(game.simulate(lab.scenario(values)), values, METRIC)


@pytest.mark.parametrize(("slope", "load"), [(0, 0), (-0.08, 400), (0.1, 0)])
def test_stopping_distance_is_thinking_and_braking(slope, load):
    rows = rows_of("stopping", speed=30, reaction=1.5, grip=0.8, slope=slope, load=load)
    slowing = 9.81 * (0.8 + slope) / math.hypot(1, slope)
    expected = [1.5 * speed + speed**2 / (2 * slowing) for speed in (10, 20, 30)]
    assert [each.measured for each in rows] == approx(expected, rel=0.02)
    assert all(each.agrees for each in rows)


@pytest.mark.parametrize("angle", [0, 45, 90, 180])
def test_momentum_is_kept_at_any_angle(angle):
    (row,) = rows_of("collision", mass=2000, speed=18, other_mass=900, other_speed=7, angle=angle)
    assert row.measured == approx(abs(36 + cmath.rect(6.3, math.radians(angle))), rel=0.005)
    assert row.cells[3] != row.cells[4]  # and energy is not


def test_a_stiffer_front_takes_the_same_energy_with_more_force():
    (soft,), (stiff,) = rows_of("crumple", stiffness=1), rows_of("crumple", stiffness=2)
    assert soft.agrees and stiff.agrees and stiff.measured > 1.3 * soft.measured


def test_a_low_van_slides_and_a_high_one_tips_sooner_than_a_rigid_box_and_says_why():
    (low,), (high,) = rows_of("tipping", height=0.7, grip=0.6), rows_of("tipping", height=1.5, grip=0.9)
    assert low.cells[-1] == "It slides" and low.measured == approx(0.6, rel=0.02)
    assert high.cells[-1] == "It tips" and high.measured == approx(1.7 / 3, rel=0.2)
    assert "rigid box" in high.why


@pytest.mark.parametrize("name", LABS)
def test_every_sheet_is_different_and_its_key_agrees_with_its_run(name):
    sheets = finished(sheets_for(LABS[name], 8, UNITS["uk"], 5))
    assert len({tuple(each.story for each in sheet) for sheet in sheets}) == 8
    tasks = [task for sheet in sheets for each in sheet for task in each.tasks if task.run is not None]
    assert len(tasks) >= 32
    assert [each.run for each in tasks] == approx([each.answer for each in tasks], rel=0.02, abs=0.02)


def test_the_working_is_in_the_key_alone(tmp_path):
    finished(save_worksheets(LABS["stopping"], 2, METRIC, 1, path := tmp_path / "sheets.html"))
    problem = finished(sheets_for(LABS["stopping"], 2, METRIC, 1))[1][0]
    sheets, key = Page(path).text, Page(key_beside(path)).text
    assert problem.story in sheets and problem.tasks[2].ask in sheets
    assert problem.tasks[2].working in key and problem.tasks[2].working not in sheets
