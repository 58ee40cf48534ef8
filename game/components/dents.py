"""Shows the permanent crush that the physics recorded, on bodywork, on roofs and on guard rails."""

from bisect import bisect_right

import numpy as np

from game.components.canvas import MOST_BENDS, Canvas
from game.components.component import Component, Moment, News
from game.components.shedding import PARTS, Shedding
from game.components.windows import Windows
from game.physics.core.parts import DENT_CELLS, ROOF_CELLS, STRIPS_PER_FACE
from game.simulation.record.collisions import Touches
from game.words import tr_later

_DRAGGED_IN = 0.45  # share of a dent by which the panel beside it is pulled in
_LEAST_BEND, _BEND_SPACING, _SQUARE = 0.03, 3.0, 0.5  # m


class Dents(Component):
    id = "dents"
    title = tr_later("Dents")
    description = tr_later(
        "Bodywork and roofs as deep as they were crushed, with broken glass and lost parts."
    )

    def prepare(self) -> None:
        self._step = 0
        self._windows = Windows(len(self.recording.scenario.vehicles))
        self._shedding = Shedding(self.recording.scenario)
        self._mend()

    def extend(self, news: News) -> None:
        if len(news.touches):
            self._windows.take(self.recording, news)
            self._shedding.take(news.touches)

    def _mend(self) -> None:
        self._shown = 0  # touches
        # The last that each vehicle had as the first of a pair, and as the second.
        self._latest = np.zeros(
            (2, len(self.recording.scenario.vehicles), DENT_CELLS + ROOF_CELLS), np.float32
        )
        self._burst = np.zeros(self._windows.burst_at.shape, bool)
        self._shed = np.zeros(self._burst.shape, bool)
        self._deepest = np.zeros(0, int)  # the touch that bent a rail most, in each square of ground
        self._dents, self._roofs = self._bodywork()
        self._bends: list[tuple[complex, complex]] = []

    def fixed_update(self, step: int) -> None:
        self._step = step

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        touches = self.recording.touches
        so_far = bisect_right(touches.step, self._step)
        if so_far < self._shown:
            self._mend()
        if so_far > self._shown:
            new = touches[self._shown : so_far]
            self._take_dents(new)
            self._take_bends(new)
            self._shown = so_far
        canvas.dents, canvas.roofs, canvas.burst = self._dents, self._roofs, self._burst
        canvas.shed, canvas.bends = self._shed, self._bends

    def _take_dents(self, new: Touches) -> None:
        sides = (new.first, new.first_dents, new.first_roof), (new.second, new.second_dents, new.second_roof)
        before, burst = self._latest.copy(), self._windows.burst_at <= self._step
        for latest, (entities, cells, roof) in zip(self._latest, sides):
            last = np.full(len(latest) + 1, -1)
            np.maximum.at(last, np.minimum(entities, len(latest)), np.arange(len(new)))
            hit = np.flatnonzero(last[:-1] >= 0)
            latest[hit, :DENT_CELLS], latest[hit, DENT_CELLS:] = cells[last[hit]], roof[last[hit]]
        if not (np.array_equal(before, self._latest) and np.array_equal(burst, self._burst)):
            self._burst, (self._dents, self._roofs) = burst, self._bodywork()
            self._shed[:, :PARTS] = self._shedding.shed_at <= self._step

    def _bodywork(self) -> tuple[np.ndarray, np.ndarray]:
        dents = self._latest[..., :DENT_CELLS].max(axis=0)
        faces = dents.reshape(-1, STRIPS_PER_FACE)
        dragged = _DRAGGED_IN * faces
        faces[:, 1:] = np.maximum(faces[:, 1:], dragged[:, :-1])
        faces[:, :-1] = np.maximum(faces[:, :-1], dragged[:, 1:])
        return dents, self._latest[..., DENT_CELLS:].max(axis=0)

    def _take_bends(self, new: Touches) -> None:
        """The deepest few places. Of the obstacles, only rails and fences give way."""
        entities = self.recording.entities
        bending = (~entities.moves & (entities.give > 0))[new.second] & (new.second_crush > _LEAST_BEND)
        if not bending.any():
            return
        touches = self.recording.touches
        left = np.r_[self._deepest, self._shown + np.flatnonzero(bending)]
        left = left[np.lexsort((left, -touches.second_crush[left]))]
        _, first_in_square = np.unique(np.round(touches.point[left] / _SQUARE), return_index=True)
        self._deepest = left = left[np.sort(first_in_square)]
        self._bends = []
        while len(left) and len(self._bends) < MOST_BENDS:
            deepest = touches[left[0]]
            shift = complex(deepest.normal * deepest.second_crush)
            self._bends.append((complex(deepest.point) - shift, shift))
            left = left[np.abs(touches.point[left] - deepest.point) > _BEND_SPACING]
