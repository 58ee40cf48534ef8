"""Cones, bins and signs: they stand until something sends them flying."""

import math

import numpy as np

from game.components.canvas import PIECE, UPRIGHT, Canvas, in_space, turns
from game.components.component import Component, Moment
from game.constants import GRAVITY
from game.scenario.prop import PROPS
from game.simulation.land import land_of
from game.words import tr_later

_SHORTEST_FALL = 0.3  # s


class Props(Component):
    id = "props"
    title = tr_later("Props")
    description = tr_later("Cones, bins and signs. They scatter, and slow nobody down.")

    def prepare(self) -> None:
        props = self.recording.scenario.props
        self._kinds = np.array([each.kind for each in props])
        self._standing = np.zeros(len(props), PIECE)
        if props:
            from game.components.scatter import Scatter  # pymunk is slow to import

            self.scatter = Scatter(self.recording)
            places = np.array([each.position for each in props])
            self._standing["place"] = in_space(
                places, land_of(self.recording.scenario).heights(places, math.inf)
            )
            self._standing["turn"] = turns(UPRIGHT, np.radians([each.heading for each in props]))

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if not len(self._kinds):
            return
        step, pieces = moment.time / self.recording.dt, self._standing.copy()
        self.scatter.advance(self.recording, int(step))
        for index, knock in self.scatter.knocks.items():
            if step < knock.steps[0]:
                continue
            place, angle = knock.at(step)
            kind = PROPS[self._kinds[index]]
            radius, height = kind.radius, kind.height
            age = max(moment.time - knock.step * self.recording.dt, 0.0)
            over = min(age / max(knock.flight, _SHORTEST_FALL), 1.0) if knock.falls else 0.0
            tilt = over * (math.pi / 2 + math.tau * int(knock.flight > 0.6))
            turn = turns(UPRIGHT, np.array([angle])) @ turns(
                in_space(np.array([1j * knock.falls]), 0), np.array([tilt])
            )
            lying = 0.03 if kind.lies_flat else 0.8 * radius
            middle = (
                height / 2 + over * (lying - height / 2) + max(age * (knock.rise - GRAVITY * age / 2), 0.0)
            )
            middle += land_of(self.recording.scenario).height(place, self._standing["place"][index, 2] + 1)
            pieces[index] = (place.real, place.imag, middle) - turn[0, :, 2] * height / 2, turn[0], 0
        canvas.pieces |= {kind: pieces[self._kinds == kind] for kind in PROPS}
