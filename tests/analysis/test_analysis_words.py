"""Every answer of an analysis is marked for translation."""

import pytest

import game
from benchmarks.scenes import car, scene
from game.analysis.background import finished
from game.analysis.reconstruction.adjustments import Adjustment
from game.analysis.reconstruction.fit import Clue, Miss
from game.analysis.reconstruction.restaging import Restaging
from game.analysis.reconstruction.site_survey import Survey
from game.analysis.reconstruction.solution import Estimate, Solution, Sought
from game.analysis.reconstruction.solution_text import (
    miss_cells,
    miss_remark,
    miss_sentence,
    solution_lines,
    solution_verdict,
)
from game.analysis.reconstruction.unknowns import CHOICES, unknowns_of
from game.analysis.what_if.avoidance import avoidance
from game.analysis.what_if.defensive import defensive_version
from game.analysis.what_if.inputs import Range, usual_ranges
from game.analysis.what_if.sweep import Sweep, sweep_line
from game.formats.wording.units import UNITS
from game.scenario.edits.parts import changed
from game.scenario.file.loading import case_names
from tests.analysis.scenes import WALL, keyed, worked
from tests.pseudo import unmarked

pytestmark = pytest.mark.usefixtures("in_pseudo")

METRIC = UNITS["metric"]


def ids(scenario):
    return [each.id for each in scenario.vehicles]


@pytest.mark.parametrize("name", case_names())
def test_the_sums_by_hand(name):
    case = game.load(name)
    said = []
    for each in worked(case).values():
        marks = (*each.distances, *each.bearings)
        said += [each.title, *each.steps, *each.givens, *(mark.words for mark in marks)]
    assert said and unmarked(" ".join(said), *ids(case)) == set()


@pytest.mark.parametrize("verdict", ["fits", "undecided", "no_fit"])
@pytest.mark.parametrize("clue", Clue)
def test_a_solution_with_every_unknown_and_adjustment(verdict, clue):
    point = {"x": 2, "y": 0}
    crash = Restaging(scene(car("a", speed=9), car("b", 6), impact_point=point, duration=1))
    guess, miss = Estimate(9, 8, 10), Miss("a", clue, 9, 1, 0)
    keys = [each.key for each in unknowns_of(crash, CHOICES) if each.is_sought]
    others = {Sought("a", what): guess for what, _ in keys if what != "speed"}
    kinds = ("friction", "heading", "slip", "brake", "front_drag", "rear_drag", "along", "aside")
    adjustments = [Adjustment("a", what, 0, fitted) for what in kinds for fitted in (-1, 1)]
    speeds = {"a": guess}
    solution = Solution(
        crash.scenario,
        Survey(crash),
        speeds,
        speeds,
        others,
        [miss],
        adjustments,
        verdict,
        1,
        ["a", "b"],
        [],
        speeds,
    )
    said = [*solution_lines(solution, METRIC), solution_verdict(solution), *miss_cells(miss, METRIC)]
    said += [miss_remark(miss, METRIC), miss_sentence(miss, METRIC)]
    assert unmarked(" ".join(said)) == set()


def test_avoid_names_an_obstacle_in_the_users_language_but_not_in_its_json():
    run = game.simulate(scene(keyed("a", (0, 0, 0), (8, 40, 0), driver={}), obstacles=[WALL]))
    found = finished(avoidance(run, 0))
    assert not found.crashes and found.as_json()["other"] == "wall"
    assert unmarked(" ".join(found.sentences(METRIC))) == set()


def test_a_defensive_version():
    twin = defensive_version(game.simulate(scene(keyed("a", (0, 0, 0), (8, 40, 0)), obstacles=[WALL])))
    assert twin.description and unmarked(f"{twin.title} {twin.description}") == set()


def test_a_sweep_and_the_inputs_that_it_offers():
    foggy = changed(game.load("red-light"), visibility=90)
    tally = Sweep([Range("friction", 0, 1)], runs=4, crashes=1, impossible=1, other_crashes=1)
    labels = [each.label for each in usual_ranges(game.simulate(foggy))]
    assert unmarked(" ".join([sweep_line(tally), tally.other_crashes_line(), *labels]), *ids(foggy)) == set()
