"""What a driver can see at one moment, by the same test that their reaction uses."""

import math
from typing import NamedTuple

import numpy as np

from game.scenario.vehicles.driver import Driver
from game.simulation.recording import Recording
from game.simulation.results.reactions import reaction_of
from game.simulation.results.sight import LinesOfSight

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
        self._lines, self._time = LinesOfSight(run), 0.0
        reaction = reaction_of(run, vehicle)
        if reaction and reaction.hazard >= 0:
            self.other = reaction.hazard
        else:
            struck = (other for _, other in run.blows_on(vehicle) if other != run.entities.ground)
            self.other = next(struck, vehicle)

    def at(self, time: float) -> Sight:
        self._time = time
        self._lines.move_to(time)
        eye, heading = self._lines.eye_of(self._vehicle), self._run.pose(self._vehicle, time).heading
        horizon = eye + _REACH * np.exp(1j * (heading + np.linspace(-math.pi, math.pi, _RAYS)))
        away = self._driver.looks_away or (0, 0)
        if away[0] <= time < away[1]:
            return Sight(eye, np.full(_RAYS, eye), horizon, True, False)
        sees_other, edge = self._lines.of_driver(self._vehicle, self.other, horizon)
        return Sight(eye, edge, horizon, False, sees_other)

    def place_of_other(self) -> complex:
        """At the time last asked for."""
        return self._run.pose(self.other, self._time).position
