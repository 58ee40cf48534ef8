"""Three real rollovers on soil, each from slightly different starts: `python -m benchmarks.rollovers`.

It also compares a tumble in free flight with MuJoCo's.

The figures are from Luepke and others (2007), and Rose and Beauchamp (SAE 2009-01-0093). The sizes, and
the Yukon's mass, track and centre of gravity, are typical of each vehicle.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

import game
from benchmarks.scenes import scene
from benchmarks.timing import verdict
from game.constants import GRAVITY
from game.scenario.scenario import Scenario
from game.scenario.vehicles.loaded import Figures

_TILT, _DOLLY_HEIGHT = 23.0, 0.23  # degrees; m under the low wheels
SPINS = {"roll": (8, 0.1, 0.1), "pitch": (0.1, 8, 0.1), "yaw": (0.1, 0.1, 8), "all three": (4, 4, 4)}  # rad/s
LOPSIDED = {"cargo": [{"mass": 400, "x": -1.6, "y": 0.5, "z": 1.3}]}
_SOIL = [{"kind": "soil", "x": 0, "y": 0, "length": 300, "width": 300}]


class Rollover(NamedTuple):
    name: str
    spec: dict[str, float]
    km_h: float
    distance: float
    rolls: float


def _spec(*figures: float) -> dict[str, float]:
    return dict(zip(("mass", "cg_height", "track", "length", "width", "height"), figures))


TESTS = (
    Rollover("Expedition", _spec(2637, 0.777, 1.66, 5.2, 2.0, 1.9), 69.5, 36.6, 4),
    Rollover("XC90", _spec(2086, 0.683, 1.63, 4.8, 1.9, 1.78), 69.0, 35.1, 4.25),
    Rollover("Yukon", _spec(2400, 0.75, 1.66, 5.05, 2.0, 1.9), 77.4, 43.9, 3.75),
)


def staged(test: Rollover, random: np.random.Generator, duration: float = 10) -> Scenario:
    """The Yukon's speed is from after its trip, so it is let go as the dolly lets go of the others."""
    start = {
        "x": 0,
        "y": 0,
        "heading": random.normal(0, 3),
        "velocity": [0, -test.km_h / 3.6 * random.normal(1, 0.01), 0],
    }
    tilt, height = math.radians(_TILT), test.spec["cg_height"]
    lift = _DOLLY_HEIGHT + test.spec["track"] / 2 * math.sin(tilt) + height * (math.cos(tilt) - 1)
    start |= {"roll": random.normal(_TILT, 1), "lift": lift}
    return scene(
        {"id": "a", "model": "suv", "spec": test.spec, "start": start}, duration=duration, patches=_SOIL
    )


def medians(test: Rollover, starts: int) -> tuple[float, float]:
    """Of the distance and the number of rolls."""
    random = np.random.default_rng(1)
    runs = [game.simulate(staged(test, random)) for _ in range(starts)]
    distances = [abs(run.pose(0, run.duration).position) for run in runs]
    turns = [run.summary()["vehicles"]["a"]["quarter_turns"] for run in runs]
    return float(np.median(distances)), float(np.median(turns)) / 4


def critical_speed(figures: Figures) -> float:
    """From which a rigid vehicle goes over when it slides sideways into a low kerb."""
    height, half_track = float(figures.whole.centre[2]), figures.design.axles[0].track / 2
    about_kerb = figures.whole.inertia[0, 0] + figures.mass * (half_track**2 + height**2)
    return math.sqrt(
        2 * GRAVITY * about_kerb * (math.hypot(1, half_track / height) - 1) / (figures.mass * height)
    )


def tumble(spin: tuple[float, float, float], load: dict) -> Scenario:
    start = {"x": 0, "y": 0, "lift": 100, "spin": spin}
    return scene({"id": "a", "start": start, "load": load, "aero": {"drag": False}}, duration=3)


def free_flight() -> None:
    from benchmarks.mujoco_peer import Box  # the tests use the rest of this file, without MuJoCo

    print("3 s of tumbling about   degrees from MuJoCo's attitude, empty and with a lopsided load")
    for name, spin in SPINS.items():
        misses = []
        for load in ({}, LOPSIDED):
            run = game.simulate(tumble(spin, load))
            box = Box(run, "RK4")
            box.run()
            ours = Rotation.from_matrix(run.tracks[:, 0].axes[-1])
            misses.append(math.degrees((box.attitude.inv() * ours).magnitude()))
        print(f"{name:24}{misses[0]:8.3f}{misses[1]:8.3f}  at most 1: {verdict(max(misses) <= 1)}")
    print()


if __name__ == "__main__":
    free_flight()
    print("median of 50   distance, m (measured)   rolls (measured)")
    for each in TESTS:
        distance, rolls = medians(each, 50)
        met = abs(distance / each.distance - 1) <= 0.2 and abs(rolls - each.rolls) <= 1
        figures = f"{distance:11.1f} ({each.distance}){rolls:17.2f} ({each.rolls:.2f})"
        print(f"{each.name:15}{figures}  {verdict(met)}")
