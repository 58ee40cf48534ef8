"""A car that rolls on partly braked wheels goes round a curve, which the least change at the impact moves."""

import pytest
from pytest import approx

import game
from benchmarks.scenes import car, scene
from game.analysis.reconstruction.fit import misses, score
from game.analysis.reconstruction.restaging import Restaging
from game.formats.storage.scenario_file import scenario_data
from game.simulation.batch import to_rest
from tests.analysis.scenes import (
    MOMENTUM,
    keyed,
    solved,
    with_own_evidence,
    worked,
)


def wet_crossing(red=18, blue=11, **after_impact):
    after = {"after_impact": {"brake": 0.3} | after_impact}
    vehicles = (
        keyed("red", (0, -2 * red, 0), (4, 2 * red, 0)) | after,
        keyed("blue", (0, 0, -2 * blue), (4, 0, 2 * blue)) | after,
    )
    return with_own_evidence(scene(*vehicles, weather="rain", duration=25), "red", "blue")


@pytest.mark.parametrize(("red", "blue"), [(18, 11), (15, 13), (12.3, 9.1), (21, 16)])
def test_a_restaged_crash_starts_with_nothing_of_the_blow_in_it(red, blue):
    crash = Restaging(wet_crossing(red, blue))
    starts = [(start.speed, start.heading, start.slip, start.yaw_rate) for _, start, *_ in crash.parties]
    assert starts == [(approx(red), 0, 0, 0), (approx(blue), 90, 0, 0)]
    assert score(misses(to_rest(crash.staged({})))) > 0.9


def test_a_scenes_own_evidence_is_fitted_from_other_speeds_with_nothing_moved():
    data = scenario_data(wet_crossing())
    for vehicle in data["vehicles"]:
        vehicle["keyframes"][1]["t"] = 3.2
    solution = solved(game.parse(data))
    assert [each.best for each in solution.impact_speeds.values()] == approx([18, 11], abs=0.1)
    assert score(solution.misses) > 0.95 and not solution.adjustments


@pytest.mark.parametrize("after_impact", [{}, {"brake": 0, "wheel_drag": [1, 1, 0.1, 0.1]}])
def test_by_hand_gives_no_speed_for_a_car_that_could_have_curved(after_impact):
    found = worked(wet_crossing(**after_impact))
    assert MOMENTUM not in found and not found["red: skid to stop"].speeds
    assert "not all locked" in found["red: skid to stop"].steps[0]


@pytest.mark.parametrize("after_impact", [{"brake": 1}, {"wheel_drag": [1, 1, 1, 1]}])
def test_by_hand_works_the_same_crash_on_locked_wheels(after_impact):
    assert worked(wet_crossing(**after_impact))[MOMENTUM].speeds == approx([18, 11], rel=0.1)


def test_by_hand_works_a_car_that_rolls_straight_ahead():
    hit = scene(car("a", speed=12), car("b", 6, after_impact={"brake": 0.3}), duration=12)
    left = abs(game.simulate(hit).collisions[0].second.velocity_after)
    assert worked(with_own_evidence(hit, "b"))["b: skid to stop"].speeds == approx([left], rel=0.1)
