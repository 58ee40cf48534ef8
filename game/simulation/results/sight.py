"""What hides what in a run, by the test that its drivers use."""

import math

import numpy as np

from game.physics.driver.sight import survey
from game.scenario.scenario import Scenario
from game.simulation.land import land_of
from game.simulation.record.run_data import RunData

_ALL_ROUND = -2.0  # less than any cosine
_FLAT = Scenario(vehicles=())
_NO_TARGETS = np.empty(0, complex)


class LinesOfSight:
    """It poses its own copy of the run's bodies."""

    def __init__(self, run: RunData) -> None:
        self._run, self._land = run, land_of(run.scenario).land
        self._bodies = _joined(run.raw.movers, run.raw.fixed)

    def move_to(self, time: float) -> None:
        poses, bodies = self._run.mover_poses(time), self._bodies
        bodies["rigid"]["position"][: len(poses)] = poses.position
        bodies["rigid"]["direction"][: len(poses)] = np.exp(1j * poses.heading.astype(float))
        bodies["rigid"]["z"][: len(poses)] = poses.z
        bodies["rigid"]["forward"]["z"][: len(poses)] = -np.sin(poses.pitch)
        bodies["keys"]["absent"] = ~self._run.present_at(time) | (self._run.entities.broke_at <= time)

    def eye_of(self, vehicle: int) -> complex:
        own = self._bodies[vehicle]
        return complex(own["rigid"]["position"] + own["driver"]["eye"] * own["rigid"]["direction"])

    def of_driver(self, vehicle: int, other: int, targets: np.ndarray) -> tuple[bool, np.ndarray]:
        """Whether they see `other`, and each target cut back to as far as `other` would show there."""
        scenario, edge = self._run.scenario, targets.copy()
        dark = scenario.light == "night"
        return survey(self._land, self._bodies, vehicle, other, scenario.sight, dark, edge), edge

    def is_behind_ground(self, vehicle: int, other: int) -> bool:
        """Whether only a crest or a bank keeps its driver from seeing `other`."""
        scenario = self._run.scenario
        shows, would_show = (
            survey(land, self._bodies, vehicle, other, scenario.sight, scenario.light == "night", _NO_TARGETS)
            for land in (self._land, land_of(_FLAT).land)
        )
        return would_show and not shows

    def shows_from(self, eye: complex, height: float, vehicle: int, other: int) -> bool:
        """Whether nothing but `vehicle` stands between any eye and `other`."""
        own = self._bodies[vehicle]
        driver = own["driver"]
        before = driver["eye"], driver["eye_height"], driver["widest_look"]
        driver["eye"] = (eye - own["rigid"]["position"]) / own["rigid"]["direction"]
        driver["eye_height"], driver["widest_look"] = height, _ALL_ROUND
        shows = survey(self._land, self._bodies, vehicle, other, math.inf, False, _NO_TARGETS)
        driver["eye"], driver["eye_height"], driver["widest_look"] = before
        return shows


def cut_short(run: RunData, obstacles: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Where each line along the ground first meets one of these obstacles, or else its end."""
    ends = ends.astype(complex)
    if not len(obstacles):
        return ends
    fixed = run.raw.fixed
    bodies = _joined(np.zeros(1, fixed.dtype), fixed[obstacles - len(run.raw.movers)])
    bodies["shape"]["hides"], bodies["keys"]["absent"], land = True, False, land_of(_FLAT).land
    bodies["rigid"]["z"] = bodies["rigid"]["forward"]["z"] = 0
    eye = bodies[0]["rigid"]
    eye["direction"], bodies[0]["driver"]["widest_look"] = 1, _ALL_ROUND
    for line, start in enumerate(starts.tolist()):
        eye["position"] = start
        survey(land, bodies, 0, 0, math.inf, False, ends[line : line + 1])
    return ends


def _joined(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """As bytes, because NumPy copies nested records slowly, a field at a time."""
    return np.concatenate([first.view(np.uint8), second.view(np.uint8)]).view(first.dtype)
