"""A truck or a bus that is braking at the impact is restaged with its brakes as far on as they were."""

import pytest
from pytest import approx

import game
from benchmarks.scenes import scene
from game.analysis.reconstruction.by_hand.skids import skid_to_stop
from game.analysis.reconstruction.restaging import RUN_UP, Restaging
from game.analysis.reconstruction.site_survey import Survey
from game.analysis.reconstruction.solver import Solver
from game.formats.wording.units import UNITS
from game.scenario.edits.parts import changed
from game.share.basis import report_basis
from tests.analysis.scenes import keyed


def runs_into_a_parked_car(model, gap):
    heavy = keyed("heavy", (0, 0, 0), (10, 140, 0), model=model, driver={})
    return scene(heavy, keyed("parked", (0, gap, 0.15)), duration=10)


def rests(scenario):
    return game.simulate(scenario).tracks[-1].position.tolist()


def with_own_rests(scenario):
    vehicles = (
        changed(each, evidence={"rest": {"x": rest.real, "y": rest.imag}})
        for each, rest in zip(scenario.vehicles, rests(scenario))
    )
    return changed(scenario, vehicles=tuple(vehicles))


def test_air_brakes_that_are_already_on_save_half_of_their_rise():
    def stops_in(reached):
        start = {"x": 0, "y": 0, "speed": 20, "brake": 0.5, "brake_reached": reached}
        return rests(scene({"id": "a", "model": "truck", "start": start}, duration=12))[0].real

    assert stops_in(0) - stops_in(0.5) == approx(20 * 0.3 / 2, rel=0.15)


@pytest.mark.parametrize("model", ["truck", "bus"])
@pytest.mark.parametrize("gap", [24, 29, 30, 32, 34, 38, 42])  # from before the pedal to brakes fully on
def test_a_restaged_crash_ends_where_the_drawn_one_does(model, gap):
    drawn = runs_into_a_parked_car(model, gap)
    assert rests(Restaging(drawn).staged({})) == approx(rests(drawn), abs=0.25)


def test_a_pedal_pressed_during_the_run_up_costs_no_more_than_the_run_up():
    drawn = runs_into_a_parked_car("truck", 28)
    assert rests(Restaging(drawn).staged({})) == approx(rests(drawn), abs=14 * RUN_UP)


def test_the_sum_by_hand_has_no_lag_for_brakes_that_were_on():
    def speed_after(gap):
        survey = Survey(Restaging(with_own_rests(runs_into_a_parked_car("truck", gap))))
        return skid_to_stop(survey, survey.arrivals[0], UNITS["metric"])

    assert "t = 0.30 s" in speed_after(24).steps[-1]
    assert "air brakes" not in speed_after(42).steps[-1]


def test_a_report_tells_of_the_scene_as_it_stands_if_nothing_fits_better():
    drawn = with_own_rests(runs_into_a_parked_car("bus", 42))
    solution = Solver(drawn).solve()
    speed = game.simulate(drawn).summary()["vehicles"]["heavy"]["impact_speed"]
    assert solution.scenario is drawn and solution.adjustments == []
    assert solution.impact_speeds["heavy"].best == approx(speed, abs=0.01)
    assert report_basis(drawn, (), solution, lambda _: None) == (drawn, "fitted", solution)
