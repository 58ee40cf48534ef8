"""Keys that ask for a little more grip than there is."""

from pytest import approx

import game
from benchmarks.scenes import scene
from game.analysis.what_if.decisions import lost_control, slides_off

HARD_STOP = [(0, -30, 8), (3, -8, 0), (3.5, -8, 0), (7.5, 16, 12)]


def stopping_hard():
    keys = [{"t": t, "x": 0, "y": y, "speed": speed} for t, y, speed in HARD_STOP]
    return game.simulate(scene({"id": "a", "keyframes": keys, "driver": {}}, duration=8))


def test_a_driver_who_skids_up_to_a_wait_stands_there_and_then_goes_on():
    run = stopping_hard()
    waiting = run.pose(0, 3.4)
    assert waiting.speed == 0 and waiting.position.imag == approx(-8, abs=0.5)
    assert run.pose(0, 7).speed > 5


def test_a_skid_counts_against_a_driver_on_a_bend_but_not_on_a_straight():
    straight, bend = stopping_hard(), game.simulate(game.load("icy-bend"))
    assert lost_control(straight, 0) and not slides_off(straight, 0) and slides_off(bend, 0)
