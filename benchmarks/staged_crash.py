"""A staged crash with what was measured, and the wheel drags that best explain where it ended."""

import math
from typing import NamedTuple

import numpy as np
from scipy.optimize import differential_evolution

import game
from game.simulation.recording import Recording

REST_DISTANCE, REST_ANGLE = 1.5, 20  # m and degrees


class Crash(NamedTuple):
    name: str
    scenario: dict
    measured: dict[str, dict]

    def run(self, drags: np.ndarray | None = None) -> Recording:
        return game.simulate(game.parse(self.with_drags(drags), self.name))

    def with_drags(self, drags: np.ndarray | None) -> dict:
        """`drags` has a front and a rear drag for each vehicle."""
        vehicles = self.scenario["vehicles"]
        if drags is not None:
            vehicles = [
                each
                | {"after_impact": each.get("after_impact", {}) | {"wheel_drag": [front, front, rear, rear]}}
                for each, (front, rear) in zip(vehicles, drags.reshape(-1, 2).tolist())
            ]
        return self.scenario | {"vehicles": vehicles}

    def rest_misses(self, run: Recording) -> dict[int, tuple[float, float]]:
        """In m and degrees, by vehicle."""
        rests = (self.measured[each.id].get("rest") for each in run.scenario.vehicles)
        poses = (run.pose(each, run.duration) for each in run.entities.vehicles)
        return {
            index: (
                abs(pose.position - complex(rest["x"], rest["y"])),
                abs(math.remainder(math.degrees(pose.heading) - rest["heading"], 360)),
            )
            for index, (pose, rest) in enumerate(zip(poses, rests))
            if rest
        }


def fitted_drags(crash: Crash) -> np.ndarray:
    def misfit(roots: np.ndarray) -> float:
        misses = crash.rest_misses(crash.run(roots**2)).values()
        return sum(distance / REST_DISTANCE + angle / REST_ANGLE for distance, angle in misses)

    # Square roots, because a long roll-out turns on small drags.
    bounds = [(0, 1)] * 2 * len(crash.measured)
    return differential_evolution(misfit, bounds, seed=1, maxiter=60, popsize=20, tol=0, polish=False).x ** 2
