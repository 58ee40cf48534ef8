"""The sums and the solver allow for grades, falls and rollovers."""

import math

import pytest
from pytest import approx

from benchmarks.scenes import car, scene
from game.analysis.reconstruction.long_section import LongSection
from game.analysis.reconstruction.restaging import Restaging
from game.analysis.reconstruction.writing_back import applied
from game.analysis.what_if.inputs import Inputs
from tests.analysis.scenes import keyed, worked

G = 9.81
FOUND = {"rest": {"x": 24, "y": 0, "heading": 0}}


def sloping(grade):
    """It rises towards the east."""
    return {"origin": [-500, -500], "cell": 1000, "heights": [[-500 * grade, 500 * grade]] * 2}


def struck(evidence=FOUND, model="sedan", before=None, **more):
    """One that stands at the origin is hit from the west."""
    striker = keyed("a", (0, -20, 0), (2, 10, 0), **({"evidence": before} if before else {}))
    return scene(striker, keyed("b", (0, 0, 0), model=model, evidence=evidence), duration=2, **more)


@pytest.mark.parametrize("grade", [0.1, -0.1])
def test_a_skid_on_a_grade_has_the_textbooks_drag_factor(grade):
    working, angle = worked(struck(terrain=sloping(grade)))["b: skid to stop"], math.atan(grade)
    drag, distance = 0.8 * math.cos(angle) + math.sin(angle), 24 / math.cos(angle)
    assert working.speeds == approx([math.sqrt(2 * drag * G * distance)], rel=0.005)
    assert f"{grade:+.1%}" in working.steps[0] and working.steps[1].endswith(f"{drag:.2f}")


def test_a_slope_that_ice_cannot_hold_gives_no_speed():
    assert not worked(struck(terrain=sloping(-0.2), friction=0.1))["b: skid to stop"].speeds


@pytest.mark.parametrize("ends", [(-30, -10), (-10, -30)])
def test_a_skid_up_to_the_impact_climbs_whichever_end_was_recorded_first(ends):
    marks = {"skids": [{"from": [ends[0], 0], "to": [ends[1], 0]}]}
    found = worked(struck(None, before=marks, terrain=sloping(0.1)))["a: the skid before the impact"]
    assert found.speeds == approx([math.sqrt(2 * G * (0.8 * 20 + 2))], rel=0.005)


def test_a_fall_counts_as_a_flight_a_landing_and_a_slide():
    speed, friction, height = 14, 0.66, 3
    time = math.sqrt(2 * height / G)
    landed = speed - friction * G * time
    distance = speed * time + landed**2 / (2 * friction * G)
    assert 2 * G * LongSection(distance, fall=height).head(friction) == approx(speed**2)


def test_a_throw_off_a_ledge_is_searles_with_the_height():
    ledge = {"kind": "island", "x": -20, "y": 0, "length": 44, "width": 30, "height": 2}
    throw = worked(struck(model="pedestrian", landforms=[ledge]))["b: the throw"]
    most = math.sqrt(2 * 0.66 * G * (24 - 0.66 * 2))
    assert throw.speeds == approx([most / math.hypot(1, 0.66), most], rel=0.005)


def test_a_rollover_slows_at_the_textbook_rate_on_any_road():
    for friction in (0.8, 0.5):
        working = worked(struck(FOUND | {"rolled_over": True}, friction=friction))["b: rollover"]
        assert working.speeds[1:] == approx([math.sqrt(2 * each * G * 24) for each in (0.4, 0.65)], rel=0.005)
        assert "rolled over" in working.steps[0]


def test_a_rollover_with_no_collision_is_measured_from_the_point_of_impact():
    alone = scene(car("a", speed=9, evidence=FOUND | {"rolled_over": True}), impact_point={"x": 4, "y": 0})
    assert worked(alone)["a: rollover"].speeds[1] == approx(math.sqrt(2 * 0.4 * G * 20), rel=0.005)


def test_a_run_out_keeps_to_the_deck_that_it_began_on():
    bridge = {"points": [{"x": x, "y": 0, "z": 6 + x / 20} for x in (-60, 60)], "level": 1}
    beneath = {"points": [{"x": 12, "y": y} for y in (-60, 60)]}
    steps = worked(struck(roads=[bridge, beneath]))["b: skid to stop"].steps
    assert "+5.0%" in steps[0] and not any("fall" in each for each in steps)


def test_a_restaged_crash_keeps_the_ground_and_holds_those_who_stand_on_a_slope():
    hump = {"kind": "hump", "x": 40, "y": 0}
    drawn = struck(terrain=sloping(0.1), landforms=[hump])
    staged = Restaging(drawn).staged({("speed", 0): 10})
    assert (staged.terrain, staged.landforms) == (drawn.terrain, drawn.landforms)
    assert staged.vehicles[1].start.brake == 1


def thrown():
    start = {"x": -12, "y": -9, "heading": 20, "velocity": [8, 6, 1], "spin": [0.1, 0, 0.2]}
    return scene({"id": "a", "start": start}, keyed("b", (0, 0, 0), evidence=FOUND), duration=3)


def test_a_sweep_scales_a_velocity_and_sets_a_spin():
    start = Inputs(thrown()).with_values({"a.speed": 20, "a.yaw_rate": 1}, checked=True).vehicles[0].start
    assert (*start.velocity, *start.spin, start.speed, start.yaw_rate) == approx((16, 12, 2, 0.1, 0, 1, 0, 0))


def test_a_fitted_speed_is_written_back_as_a_velocity():
    scenario, _ = applied(Restaging(thrown()), {("speed", 0): 15})
    assert scenario.vehicles[0].start.velocity == approx((12, 9, 1.5))
