"""One car on its own, against closed forms."""

import math

import numpy as np
import pytest
from pytest import approx

from benchmarks.scenes import car, scene
from game import simulate

G, AIR = 9.81, 1.225
BOX = {"mass": 1400, "length": 4.5, "width": 1.8, "height": 1.5}


def rest_of(vehicle, **more):
    return simulate(scene(vehicle, **more)).summary()["vehicles"][vehicle["id"]]["rest"]


@pytest.mark.parametrize(("speed", "friction"), [(2, 0.8), (20, 0.8), (35, 0.5), (10, 0.1)])
def test_locked_wheels_stop_in_the_textbook_distance_and_time(speed, friction):
    rest = rest_of(car("a", speed=speed, brake=1), friction=friction, duration=15)
    assert rest["x"] == approx(speed**2 / (2 * friction * G), rel=0.01)
    assert rest["t"] == approx(speed / (friction * G), abs=0.03)
    assert (rest["y"], rest["heading"]) == (0, 0)


def test_half_the_brake_takes_twice_the_distance():
    assert rest_of(car("a", speed=10, brake=0.5))["x"] == approx(10**2 / (0.8 * G), rel=0.01)


@pytest.mark.parametrize("rate", [0.3, 6, -25])
def test_a_free_spin_keeps_its_rate(rate):
    frames = simulate(scene(car("a", speed=3, yaw_rate=rate), friction=0)).tracks[:, 0]
    assert frames.yaw_rate == approx(rate, rel=1e-3)
    assert frames.heading[-1] == approx(5 * rate, rel=1e-3)


def test_a_car_at_rest_stays_exactly_still():
    run = simulate(scene(car("a", 3, 4, 30), {"id": "b", "keyframes": [{"t": 1, "x": 20, "y": 0}]}))
    assert (run.tracks.position == [3 + 4j, 20]).all()
    assert run.summary()["vehicles"]["a"]["rest"] == approx(
        {"t": 0, "x": 3, "y": 4, "heading": 30, "z": 0.55, "roll": 0, "pitch": 0}
    )


def test_a_spinning_skid_ends_in_a_true_stop():
    frames = simulate(scene(car("a", speed=12, yaw_rate=5, brake=1))).tracks[:, 0]
    assert all((each[-400:] == each[-1]).all() for each in (frames.position, frames.heading))
    assert frames.speed[-1] == 0


def test_rolling_tyres_stop_a_spin_but_not_the_car():
    last = simulate(scene(car("a", speed=15, yaw_rate=0.5))).tracks[-1, 0]
    assert last.yaw_rate == approx(0, abs=0.01)
    assert math.atan2(last.velocity.imag, last.velocity.real) == approx(last.heading, abs=0.01)
    assert last.speed > 14


def test_no_tyre_leaves_its_friction_circle():
    no_bounce = {"cg_height": 0.05}  # so that the tyres' loads add up to the weight throughout
    run = simulate(scene(car("a", speed=25, yaw_rate=3, brake=0.6, spec=no_bounce), friction=0.7))
    velocity = run.tracks.velocity.real[:, 0] + 1j * run.tracks.velocity.imag[:, 0]
    assert 0.6 * G < np.abs(np.diff(velocity)).max() / run.dt < 0.7 * G * 1.002


@pytest.mark.parametrize("speed", [45, -20])
def test_coasting_follows_the_drag_equation_with_rolling_resistance_forwards_and_in_reverse(speed):
    run = simulate(scene(car("a", speed=speed, spec=BOX, aero={"frontal_cd": 0.4}), duration=20))
    rate = 0.5 * AIR * 0.4 * (0.85 * 1.8 * 1.5) / 1400
    scale = math.sqrt(0.012 * G / rate)  # dv/dt = -rate (v2 + scale2)
    lost = speed - math.copysign(scale, speed) * np.tan(
        math.atan(abs(speed) / scale) - rate * scale * run.times
    )
    assert (speed - run.tracks.velocity.real[240:, 0]) == approx(lost[240:], rel=0.01)


def test_a_spinning_car_meets_side_drag_on_its_side_area():
    vehicle = car("a", speed=30, yaw_rate=20, spec=BOX, aero={"frontal_cd": 0, "side_cd": 1.2})
    run = simulate(scene(vehicle, friction=0, duration=math.tau))
    rate = 0.5 * AIR * 1.2 * (0.8 * 4.5 * 1.5) / 1400 * 4 / (3 * math.pi)  # the mean of |sin|^3
    assert 30 - run.tracks.speed[-1, 0] == approx(30 - 30 / (1 + rate * 30 * math.tau), rel=0.01)


@pytest.mark.parametrize(("speed", "share"), [(20, 0.25), (40, 1), (55, 1)])
def test_downforce_adds_grip_with_the_square_of_speed_up_to_its_limit(speed, share):
    points = [{"x": 1.1, "max_force": 3000}, {"x": -1.3, "max_force": 4000}]
    for switched_on in (True, False):
        aero = {
            "drag": False,
            "downforce": switched_on,
            "max_downforce_speed": 40,
            "downforce_points": points,
        }
        run = simulate(scene(car("a", speed=speed, brake=1, spec=BOX, aero=aero)))
        braking = (speed - run.tracks.velocity.real[2, 0]) / (2 * run.dt)
        assert braking == approx(0.8 * (G + switched_on * share * 7000 / 1400), rel=0.005)


def test_full_damage_adds_the_stated_share_of_drag():
    def slowing(damage_drag):
        aero, free = {"damage_drag": damage_drag}, {"brake": 0}
        run = simulate(scene(car("a", speed=50, aero=aero, after_impact=free), car("b", 8), friction=0))
        assert run.summary()["vehicles"]["a"]["max_crush"] > 0.75
        speed = run.tracks.velocity.real[:, 0].astype(float)
        return 1 / speed[-1] - 1 / speed[240]

    assert slowing(2) / slowing(0) == approx(3, rel=0.01)
