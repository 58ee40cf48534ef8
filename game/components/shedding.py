"""Which bumpers and wheels the crush has torn off a car. The physics keeps such a wheel, jammed."""

from typing import NamedTuple

import numpy as np

from game.physics.core.parts import STRIPS_PER_FACE
from game.scenario.scenario import Scenario
from game.simulation.record.collisions import Touches

PARTS = 6  # the front and rear bumpers, and then the wheels by corner
BUMPERS = 2
_BUMPER_GOES = 0.2  # m of crush
_HEAVIEST = 3500.0  # kg
_FRONT, _REAR, _CORNER = 0, 2 * STRIPS_PER_FACE, 3  # cells of the outline
_CELLS = (
    slice(_FRONT, _FRONT + STRIPS_PER_FACE),
    slice(_REAR, _REAR + STRIPS_PER_FACE),
    slice(_FRONT + STRIPS_PER_FACE - _CORNER, _FRONT + STRIPS_PER_FACE),
    slice(_FRONT, _FRONT + _CORNER),
    slice(_REAR, _REAR + _CORNER),
    slice(_REAR + STRIPS_PER_FACE - _CORNER, _REAR + STRIPS_PER_FACE),
)


class Shed(NamedTuple):
    step: np.ndarray
    vehicle: np.ndarray
    part: np.ndarray


class Shedding:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.shed_at = np.full((len(scenario.vehicles), PARTS), np.inf)  # the step

    def _depths(self, vehicle: int) -> list[float]:
        """m of crush at which each part goes. For a wheel, that is half way from its tread to its hub."""
        own = self._scenario.vehicles[vehicle]
        design = own.figures.design
        if len(own.figures.wheels) != 4 or design.mass > _HEAVIEST or design.hitch is not None:
            return [np.inf] * PARTS
        front, rear = design.nose - design.axles[0].x, design.axles[-1].x - design.nose + design.length
        front, rear = (each - own.figures.wheels[0].tyre.radius / 2 for each in (front, rear))
        return [_BUMPER_GOES, _BUMPER_GOES, front, front, rear, rear]

    def take(self, touches: Touches) -> Shed:
        """Those that go in these touches, in order of step."""
        before = self.shed_at.copy()
        for owners, dents in ((touches.first, touches.first_dents), (touches.second, touches.second_dents)):
            rows = np.flatnonzero((owners < len(before)) & (touches.closing_speed > 0))
            rows = rows[dents[rows].max(axis=1, initial=0) > _BUMPER_GOES]
            vehicles, whose = np.unique(owners[rows], return_inverse=True)
            depths = np.array([self._depths(each) for each in vehicles.tolist()]).reshape(-1, PARTS)
            crush = np.stack([dents[rows, cells].max(axis=1, initial=0) for cells in _CELLS], axis=1)
            row, part = np.nonzero(crush > depths[whose])
            np.minimum.at(self.shed_at, (owners[rows[row]], part), touches.step[rows[row]])
        vehicle, part = np.nonzero(self.shed_at < before)
        steps = self.shed_at[vehicle, part].astype(int)
        order = steps.argsort(kind="stable")
        return Shed(steps[order], vehicle[order], part[order])
