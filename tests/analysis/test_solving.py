"""The solver's verdict, what it says that it moved, slides, and its sampler, against known answers."""

import cmath
import math
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import game
from benchmarks.scenes import car, scene
from game.analysis.reconstruction.fit import Miss, is_close, misses
from game.analysis.reconstruction.restaging import Restaging
from game.analysis.reconstruction.sampling import HOPELESS, crowds
from game.analysis.reconstruction.solution_text import solution_lines, solution_verdict
from game.analysis.reconstruction.solver import Solver
from game.analysis.what_if.retiming import retimed
from game.formats.wording.units import UNITS
from game.simulation.batch import to_rest
from tests.analysis.test_investigation import with_own_evidence

SAVED = Path(__file__).parents[1] / "saved"


@cache
def textbook_solution():
    return Solver(game.load(SAVED / "textbook.json")).solve()


def test_the_sampler_finds_a_known_normal_posterior():
    mean, spreads, correlation = np.array([0.3, 0.6]), np.array([0.02, 0.05]), 0.8
    precision = np.linalg.inv(np.outer(spreads, spreads) * [[1, correlation], [correlation, 1]])

    def costs(places):
        off = places[:, :2] - mean
        return ((off @ precision * off).sum(axis=1) / 2).tolist()

    ends = (list(crowds(costs, float, 3, np.random.default_rng(seed)))[-1] for seed in range(8))
    places = np.concatenate([each.places for each in ends])
    assert (places[:, :2].mean(axis=0) - mean) / spreads == approx([0, 0], abs=0.1)
    assert places.std(axis=0) == approx([*spreads, 12**-0.5], rel=0.08)  # the third stays even
    assert np.corrcoef(places.T)[0, 1] == approx(correlation, abs=0.04)


def test_the_sampler_weighs_two_answers_as_they_are_likely_and_keeps_out_of_the_impossible():
    def costs(places):
        return np.select([places[:, 0] < 0.1, places[:, 0] > 0.9], [0, math.log(3)], HOPELESS).tolist()

    ends = (list(crowds(costs, float, 1, np.random.default_rng(seed)))[-1] for seed in range(8))
    places = np.concatenate([each.places for each in ends])
    assert (abs(places - 0.5) > 0.4).all() and (places < 0.1).mean() == approx(0.75, abs=0.05)


def test_many_small_misses_do_not_hide_a_large_one():
    small = [Miss("a", "skid mark", 0.1, 0.5, 1)] * 20
    assert is_close(small) and not is_close([*small, Miss("a", "rest position", 5, 0.5, 6)])


def test_a_long_way_to_rest_does_not_excuse_a_poor_fit():
    # It slides straight on, so it can't end 5 m to the side while it faces the same way.
    evidence = {"rest": {"x": 40, "y": 5, "heading": 0}, "skids": [{"from": [2, 0.8], "to": [30, 0.8]}]}
    solution = Solver(scene(car("a", speed=10, brake=1, evidence=evidence))).solve()
    assert solution.verdict == solution.as_json()["verdict"] == "no_fit"
    assert "don't trust" in solution_verdict(solution)


def test_whatever_the_fit_moves_is_said_and_the_sums_by_hand_ignore_it():
    drawn = game.load(SAVED / "textbook.json")
    solution = textbook_solution()
    said = {(each["who"], each["what"]): each for each in solution.as_json()["moved"]}
    assert said and len(solution_lines(solution, UNITS["metric"])) == 2 + len(said)
    assert solution.scenario.friction == approx(
        said.get(("", "friction"), {"fitted": 0.8})["fitted"], abs=0.005
    )
    for old, new in zip(Restaging(drawn).parties, Restaging(solution.scenario).parties):
        name = drawn.vehicles[old.vehicle].id
        turn, aside = (said.get((name, what), {"drawn": 0, "fitted": 0}) for what in ("heading", "aside"))
        shift = (new.start.position - old.start.position) / cmath.rect(1, math.radians(old.start.heading))
        assert new.start.heading - old.start.heading == approx(turn["fitted"] - turn["drawn"], abs=0.1)
        assert shift.imag == approx(aside["fitted"], abs=0.05)
    assert solution.misses == misses(game.simulate(solution.scenario))
    assert solution.as_json()["by_hand"][-1]["speeds"] == approx([54 / 3.6, 43 / 3.6], abs=0.2)


@pytest.mark.parametrize("slip", [-70, 30, 150])
def test_a_restaged_slide_ends_where_the_whole_run_does(slip):
    start = {"x": -8, "y": 0, "heading": -slip, "slip": slip, "speed": 14, "yaw_rate": 0.5, "brake": 1}
    other = {"id": "b", "keyframes": [{"t": 0, "x": 0, "y": -4}, {"t": 5, "x": 0, "y": 36}]}
    crash = Restaging(scene({"id": "a", "start": start}, other, friction=0.3, duration=12))
    assert to_rest(crash.staged({})).tracks[-1].position == approx(crash.run.tracks[-1].position, abs=0.4)


def test_a_car_that_slides_into_a_tree_is_solved_from_another_speed():
    bend = game.load("icy-bend")
    truth = game.simulate(bend).summary()["vehicles"]["teal"]["impact_speed"]
    guess = retimed(with_own_evidence(bend, "teal"), game.simulate(bend, contact=False), 0, 0.94, 0, 0)
    solution = Solver(guess).solve()
    assert solution.impact_speeds["teal"].best == approx(truth, rel=0.04) and solution.verdict != "no_fit"
    assert solution.scenario.vehicles[0].driver and "slip" in [each.what for each in solution.adjustments]
