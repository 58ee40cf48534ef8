"""Drive's verdict and its reaction time."""

import math

import pygame
import pytest
from pytest import approx

import game
from game.formats.wording.units import UNITS
from game.render.cameras.on_screen import hazard_on_screen_at
from game.scenario.edits.mirror import mirrored
from game.scenario.file.loading import parse
from game.scenario.vehicles.driver import Input
from game.simulation.results.reactions import reaction_of
from game.teaching.drive import at_the_wheel, own_reaction, with_inputs
from game.teaching.script import Script
from game.ui.play.result_card import verdict

BRAKE, COAST, TOUCH = (1.0, 0.0, 0.0), (0.0, 0.0, 0.0), (0.01, 0.0, 0.0)
SCREEN = (1280, 720)


def moving(name, x, y, heading, speed, **more):
    return {"id": name, "keyframes": [{"t": 0, "x": x, "y": y, "heading": heading, "speed": speed}], **more}


def street(*others, y=-1.75, speed=13, road=None, **more):
    roads = [{"points": [{"x": -300, "y": 0}, {"x": 300, "y": 0}], **(road or {})}]
    return parse({"duration": 6, "roads": roads, "vehicles": [moving("me", 0, y, 0, speed), *others], **more})


def driven(scenario, *moves):
    inputs = [
        Input(t=time, brake=brake, throttle=throttle, steer=steer) for time, (brake, throttle, steer) in moves
    ]
    return with_inputs(at_the_wheel(scenario, 0), 0, [Input(t=0), *inputs])


def faults(scenario, *moves):
    """By default they take over at once, and coast. A mirror changes nothing."""
    drive = driven(scenario, *(moves or ((0.1, TOUCH), (0.2, COAST))))
    found, image = (Script(game.simulate(each), UNITS["metric"]).faults for each in (drive, mirrored(drive)))
    assert found == image
    return " ".join(found)


def test_racing_past_a_child_and_over_the_pavement_is_a_failure():
    moves = (0.086, (0.0, 0.5, 0.0)), (0.685, (0.0, 0.5, 0.6)), (1.285, (0.0, 0.5, 0.0))
    run = game.simulate(driven(game.load("child-behind-van"), *moves))
    script = Script(run, UNITS["metric"])
    assert len(run.collisions) == 0 and float(script.margin.split()[0]) < 10
    assert "the limit is 50 km/h" in script.faults[0] and script.faults[-1] == "You drove on the pavement."
    assert own_reaction(run, 0)[0] is None


def test_keeping_to_the_lane_and_the_limit_is_no_fault():
    assert faults(street()) == ""


def test_speeding_counts_once_the_person_has_chosen_it():
    assert faults(street(speed=20)).endswith("km/h where the limit is 50 km/h.")
    assert faults(street(speed=20), (2, BRAKE)) == faults(street(speed=20), (0, COAST)) == ""


def test_a_person_needs_more_room_the_faster_they_are_passed():
    walker = moving("walker", 15, -3.9, 0, 0, model="pedestrian")
    assert faults(street(walker)).startswith("You came within 1.0 m of walker at 4")
    assert faults(street(walker, speed=5)) == ""


def test_the_wrong_side_is_only_for_passing_where_the_line_and_the_traffic_allow():
    van, oncoming = moving("van", 5, -1.75, 0, 10), moving("car", 150, 1.75, 180, 11)
    assert faults(street(van, y=1.75)) == ""
    for scene in (
        street(y=1.75),
        street(van, y=1.75, road={"markings": "double"}),
        street(van, oncoming, y=1.75),
    ):
        assert faults(scene) == "You stayed on the wrong side of the road."


@pytest.mark.parametrize(("offset", "fault"), [(0, ""), (11, ""), (15, "You went through a red light.")])
def test_only_a_red_light_must_not_be_crossed(offset, fault):
    light = {"kind": "light", "x": 30, "y": -1.75, "phases": {"offset": offset}}
    facing_away = {"kind": "light", "x": 40, "y": 1.75, "phases": {"offset": 15}}
    assert faults(street(controls=[light, facing_away])) == fault


def test_a_stop_sign_asks_for_a_stop():
    scene = street(speed=8, controls=[{"kind": "stop", "x": 11, "y": -1.75}])
    assert faults(scene) == "You did not stop at the stop sign."
    assert faults(scene, (0.1, BRAKE), (2, (0.0, 0.3, 0.0))) == ""


def test_a_verge_is_off_the_road_unless_the_path_goes_there():
    country = {"pavements": False}
    assert faults(street(road=country), (1, (0.0, 0.0, -0.3)), (1.5, COAST)) == "You left the road."
    assert faults(street(y=-9, road=country)) == ""


def test_the_reaction_is_timed_from_when_the_hazard_is_on_the_screen():
    scene = parse({"duration": 5, "vehicles": [moving("me", -15, 0, 0, 5), moving("fast", 0, -60, 90, 20)]})
    idle = game.simulate(driven(scene))
    shown = hazard_on_screen_at(idle, 0, "chase", SCREEN)
    assert reaction_of(idle, 0).visible == 0 and 1 < shown < 2.2
    assert hazard_on_screen_at(idle, 0, "chase", (2560, 720)) < shown
    run = game.simulate(driven(scene, (shown + 0.5, BRAKE)))
    assert own_reaction(run, 0, hazard_on_screen_at(run, 0, "chase", SCREEN))[0] == approx(0.5, abs=0.02)
    assert own_reaction(run, 0, math.inf)[0] is None


def test_a_house_hides_a_car_from_the_camera_for_longer_than_from_the_driver():
    run = game.simulate(driven(game.load("stop-sign")))
    assert hazard_on_screen_at(run, 0, "chase", (9000, 720)) > reaction_of(run, 0).visible + 0.2


def test_the_window_fails_a_drive_at_full_throttle(open_window):
    window = open_window(street())
    window.press(pygame.K_t)
    window.settle()
    window.click("drive:start")
    window.post(pygame.KEYDOWN, key=pygame.K_UP, mod=0)
    while window.screen.wheel.is_driving:
        window.frames(1, 0.2)
    window.settle()
    assert verdict(window.screen.viewing.take, UNITS["metric"])[0].endswith("No crash, but not a safe drive")
