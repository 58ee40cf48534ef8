"""How well tyres hold on each ground."""

import pytest
from pytest import approx

import game
from benchmarks.scenes import car, scene
from tests.scenario.test_roads import road

G = 9.81


@pytest.mark.parametrize(
    ("ground", "y", "friction"),
    [
        ({"roads": [road(-50, 200)]}, 0, 0.8),
        ({"roads": [road(-50, 200)]}, 20, 0.4),
        ({"roads": [road(-50, 200)], "friction": 0.3}, 20, 0.3),
        ({"roads": [road(-50, 200, surface="wet")]}, 0, 0.52),
        *(
            ({"patches": [{"kind": kind, "x": 40, "y": 0, "length": 120}]}, 0, grip)
            for kind, grip in (("ice", 0.1), ("water", 0.45), ("gravel", 0.55))
        ),
    ],
)
def test_each_ground_stops_a_car_by_its_own_friction(ground, y, friction):
    rest = game.simulate(scene(car("a", 0, y, 0, 10, brake=1), duration=12, **ground)).summary()["vehicles"][
        "a"
    ]["rest"]
    assert rest["x"] == approx(100 / (2 * friction * G), rel=0.01)


def test_a_patch_on_the_way_lengthens_a_stop_by_its_share():
    ice = {"kind": "ice", "x": 10, "y": 0, "length": 6, "width": 200}
    level = car("a", speed=20, brake=1, spec={"cg_height": 0.05})  # the closed form has no load transfer
    rest = game.simulate(scene(level, patches=[ice])).summary()["vehicles"]["a"]["rest"]
    assert rest["x"] == approx(400 / (2 * 0.8 * G) + 6 * (1 - 0.1 / 0.8), rel=0.005)


def test_ice_under_the_left_wheels_alone_turns_a_braking_car_right():
    ice = {"kind": "ice", "x": 0, "y": 5, "length": 200, "width": 10}
    run = game.simulate(scene(car("a", speed=20, brake=1), patches=[ice]))
    spec = run.scenario.vehicles[0].figures
    moment = (0.8 - 0.1) * spec.mass * G / 2 * spec.design.axles[0].track / 2
    assert run.tracks.yaw_rate[2, 0] / (2 * run.dt) == approx(-moment / spec.yaw_inertia, rel=0.01)
