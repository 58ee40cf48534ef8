"""What a driver can see at one moment, by the same test that their reaction uses."""

import math
from typing import NamedTuple

import numpy as np

from game.physics.driver.sight import survey
from game.scenario.vehicles.driver import Driver
from game.simulation.recording import Recording

_RAYS, _REACH = 721, 400.0  # m


class Sight(NamedTuple):
    eye: complex
    edge: np.ndarray  # all round them: how far `other` would show
    horizon: np.ndarray  # the same directions, far off
    looks_away: bool
    sees_other: bool


class Outlook:
    def __init__(self, run: Recording, vehicle: int) -> None:
        """The vehicle must have a driver. `other` is their hazard, or else what they crash into."""
        self._run, self._vehicle = run, vehicle
        self._driver = run.scenario.vehicles[vehicle].driver or Driver()
        self._bodies = np.concatenate([run.bodies, run.obstacles], dtype=run.bodies.dtype)
        pairs = pairs_in(run.collisions).tolist()
        struck = next((sum(pair) - vehicle for pair in pairs if vehicle in pair), vehicle)
        hazard = int(run.bodies[vehicle]["driver"]["hazard"])
        self.other = hazard if hazard >= 0 else struck

    def at(self, time: float) -> Sight:
        scenario, frames, bodies = self._run.scenario, self._run.mover_poses(time), self._bodies
        bodies["position"][: len(frames)] = frames.position
        bodies["direction"][: len(frames)] = np.exp(1j * frames.heading.astype(float))
        bodies["absent"][: len(frames)] = ~self._run.present_at(time)
        own, away = bodies[self._vehicle], self._driver.looks_away or (0, 0)
        eye = complex(own["position"] + own["driver"]["eye"] * own["direction"])
        horizon = eye + _REACH * own["direction"] * np.exp(1j * np.linspace(-math.pi, math.pi, _RAYS))
        if away[0] <= time < away[1]:
            return Sight(eye, np.full(_RAYS, eye), horizon, True, False)
        edge, limits = horizon.copy(), (scenario.sight, scenario.light == "night")
        return Sight(eye, edge, horizon, False, survey(bodies, self._vehicle, self.other, *limits, edge))

    def place_of_other(self) -> complex:
        """At the time last asked for."""
        return complex(self._bodies[self.other]["position"])
