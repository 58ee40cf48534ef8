"""Where a risk figure appears."""

import pytest

import game
from benchmarks.scenes import car, scene
from tests.physics.test_own_scenes import keyed, run_of


@pytest.mark.parametrize(
    ("model", "aside", "has_risk"),
    [("sedan", 0, True), ("sedan", 0.6, True), ("sedan", 1.1, False), ("bus", 0, False)],
)
def test_a_walker_has_a_risk_figure_only_when_a_cars_front_runs_them_down(model, aside, has_risk):
    walker = keyed("walker", (0, 0, aside), (6, 8.4, aside), model="pedestrian")
    figures = run_of(keyed("a", (0, -30, 0), (6, 90, 0), model=model), walker).summary()["vehicles"]
    assert figures["walker"]["delta_v"] > 0 and bool(figures["walker"]["risk"]) == has_risk
    assert bool(figures["a"]["risk"]) == (model == "sedan")


@pytest.mark.parametrize("gap", [0.05, 0.3, 2])
def test_a_car_that_is_crushed_against_a_wall_has_no_risk_figure(gap):
    wall = {"kind": "wall", "from": [10.1 + gap, -9], "to": [10.1 + gap, 9]}
    run = game.simulate(scene(car("a", speed=20, model="truck"), car("b", 8), obstacles=[wall]))
    assert [each["vehicles"]["b"]["risk"] for each in run.summary()["collisions"]][:2] == [None, None]
