"""Shows the permanent crush that the physics recorded, on bodywork and on guard rails."""

import numpy as np

from game.components.canvas import MOST_BENDS, Canvas
from game.components.component import Component, Moment
from game.physics.core.parts import DENT_CELLS, STRIPS_PER_FACE
from game.simulation.record.collisions import Touches
from game.simulation.recording import Recording
from game.words import tr_later

_DRAGGED_IN = 0.45  # share of a dent by which the panel beside it is pulled in
_LEAST_BEND, _BEND_SPACING = 0.03, 3.0  # m


class Dents(Component):
    id = "dents"
    title = tr_later("Dents")
    description = tr_later("Bodywork as deep as it was crushed, with broken lamps and glass.")

    def initialize(self, recording: Recording) -> None:
        super().initialize(recording)
        self._step, self._shown = 0, -1

    def fixed_update(self, step: int) -> None:
        self._step = step

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        touches = self.recording.touches
        so_far = int(touches.step.searchsorted(self._step, "right"))
        if so_far != self._shown:
            self._shown = so_far
            self._dents, self._bends = self._bodywork(touches[:so_far]), self._rails(touches[:so_far])
        canvas.dents, canvas.bends = self._dents, self._bends

    def _bodywork(self, touches: Touches) -> np.ndarray:
        vehicles = len(self.recording.scenario.vehicles)
        dents = np.zeros((vehicles, DENT_CELLS), np.float32)
        for bodies, cells in ((touches.first, touches.first_dents), (touches.second, touches.second_dents)):
            latest = np.full(vehicles + 1, -1)
            np.maximum.at(latest, np.minimum(bodies, vehicles), np.arange(len(bodies)))
            hit = np.flatnonzero(latest[:-1] >= 0)
            dents[hit] = np.maximum(dents[hit], cells[latest[hit]])
        faces = dents.reshape(-1, STRIPS_PER_FACE)
        dragged = _DRAGGED_IN * faces
        faces[:, 1:] = np.maximum(faces[:, 1:], dragged[:, :-1])
        faces[:, :-1] = np.maximum(faces[:, :-1], dragged[:, 1:])
        return dents

    def _rails(self, touches: Touches) -> list[tuple[complex, complex]]:
        """The deepest few places. Of the obstacles, only a rail gives way."""
        fixed = ~self.recording.entities.moves[touches.second]
        left = touches[fixed & (touches.second_crush > _LEAST_BEND)]
        bends: list[tuple[complex, complex]] = []
        while len(left) and len(bends) < MOST_BENDS:
            deepest = left[left.second_crush.argmax()]
            shift = complex(deepest.normal * deepest.second_crush)
            bends.append((complex(deepest.point) - shift, shift))
            left = left[np.abs(left.point - deepest.point) > _BEND_SPACING]
        return bends
