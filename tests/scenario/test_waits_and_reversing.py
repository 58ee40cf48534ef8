"""Keys as people place them by hand."""

import math

import numpy as np
import pytest
from pytest import approx

from tests.physics.test_own_scenes import keyed, run_of


@pytest.mark.parametrize("heading", [(), (0,)])
@pytest.mark.parametrize("slip", [0.01j, -0.01, 0.2 - 0.2j, -0.3 + 0.3j, 0.49j, 0.51j, -0.5 + 0.7j])
def test_keys_that_nearly_coincide_turn_nothing(slip, heading):
    keys = [(0, 0, 0), (3, 20, 0), (6, 20 + slip.real, slip.imag), (9, 40, 0)]
    frames = run_of(keyed("a", *(key + heading for key in keys))).tracks[:, 0]
    assert np.abs(np.degrees(frames.heading)).max() < 6
    assert frames[6 * 240].position == approx(20 + slip, abs=1e-4)


@pytest.mark.parametrize("keys", [[(0, 0, 0), (3, 0, 0.02)], [(0, -20, 0), (3, 0, 0), (6, 0, 0.02)]])
def test_a_last_key_beside_the_one_before_is_a_stop(keys):
    rest = run_of(keyed("a", *keys)).summary()["vehicles"]["a"]["rest"]
    assert (rest["x"], rest["y"], rest["heading"]) == approx((0, 0.02, 0), abs=1e-4)


def test_headings_can_still_turn_a_vehicle_on_the_spot():
    frames = run_of(keyed("a", (0, 0, 0, 0), (2, 0.01, 0, 90))).tracks[:, 0]
    assert np.degrees(frames.heading[[0, 240, -1]]) == approx([0, 45, 90], abs=1e-3)


def test_close_keys_along_a_bend_are_no_wait():
    turns = np.arange(300) * 0.005
    keys = [(at / 30, 10 * math.sin(turn), 10 - 10 * math.cos(turn)) for at, turn in enumerate(turns)]
    frames = run_of(keyed("a", *keys, model="pedestrian"), duration=8).tracks[:, 0]
    assert np.hypot(frames.velocity.real, frames.velocity.imag) == approx(1.5, rel=0.01)
    assert frames.heading == approx(np.arange(len(frames)) / 240 * 0.15, abs=0.01)


@pytest.mark.parametrize("bend", [30, 46, 70])
def test_a_car_stays_in_reverse_round_a_bend(bend):
    end = -5j - 5j * np.exp(-1j * math.radians(bend))
    frames = run_of(keyed("a", (0, 0, 0, 90), (3, 0, -5), (6, end.real, end.imag)), duration=6).tracks[1:, 0]
    assert (
        frames.velocity.real * np.cos(frames.heading) + frames.velocity.imag * np.sin(frames.heading) < 0
    ).all()


def test_a_car_backs_out_of_a_bay_and_drives_off_forwards():
    keys = (0, 0, 0, 90), (3, 0, -4), (6, -5, -8), (7, -5, -8), (11, 15, -8)
    frames = run_of(keyed("a", *keys)).tracks[:, 0]
    assert np.abs(frames.yaw_rate).max() < 1 and abs(frames.heading[-1]) < 0.4


def test_keys_may_be_a_millisecond_apart():
    assert run_of(keyed("a", (0, 0, 0), (2, 20, 0), (2.001, 20.01, 0))).tracks.x[480, 0] == approx(20)
