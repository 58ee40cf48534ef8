"""Presses the drawn body in where it was crushed, so that cars don't seem to pass into each other."""

from collections import defaultdict

import numpy as np

from game.components.canvas import DENT, DENTS_PER_VEHICLE, Canvas
from game.components.component import Component, Moment
from game.simulation.recording import Recording, positions


class Dents(Component):
    title = "Dents"
    description = "The bodywork is drawn as deep as it was crushed."

    def initialize(self, recording: Recording) -> None:
        super().initialize(recording)
        touches, vehicles = recording.touches, len(recording.scenario.vehicles)
        history: dict[int, list] = defaultdict(list)
        for party, sign in (("first", 1), ("second", -1)):
            bodies = recording.collisions[party]["body"][touches["collision"]]
            own, bodies = touches[bodies < vehicles], bodies[bodies < vehicles]
            frames = recording.frames[own["step"], bodies]
            turn_back = np.exp(-1j * frames["heading"])
            dents = np.zeros(len(own), DENT)
            dents["point"] = (own["point"] - positions(frames)) * turn_back
            dents["outward"] = sign * own["normal"] * turn_back
            dents["half_width"], dents["depth"] = own["width"] / 2, own[f"{party}_crush"]
            for body, step, dent in zip(bodies.tolist(), own["step"].tolist(), dents.tolist()):
                history[body].append((step, dent))
        self._changes = sorted(change for body in history for change in _changes(body, history[body]))
        self._dents = np.zeros((vehicles, DENTS_PER_VEHICLE), DENT)
        self._applied = 0

    def fixed_update(self, step: int) -> None:
        if self._applied and self._changes[self._applied - 1][0] > step:
            self._dents[:] = 0
            self._applied = 0
        while self._applied < len(self._changes) and self._changes[self._applied][0] <= step:
            _, _, body, slot, dent = self._changes[self._applied]
            self._dents[body, slot] = dent
            self._applied += 1

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        canvas.dents = self._dents


def _changes(body: int, history: list[tuple[int, tuple]]) -> list[tuple]:
    """Each time a dent deepens. A push from a new direction or in a new place starts another dent."""
    slots: list[tuple] = []
    changes = []
    for order, (step, dent) in enumerate(sorted(history, key=lambda entry: entry[0])):
        point, outward, _, depth = dent
        alike = (
            slot
            for slot, old in enumerate(slots)
            if abs(old[1] - outward) < 0.7 and abs(old[0] - point) < 1.5
        )
        slot = next(alike, len(slots))
        if slot == DENTS_PER_VEHICLE:
            slot = min(range(len(slots)), key=lambda each: slots[each][3])
        if slot == len(slots) or depth > slots[slot][3]:
            slots[slot : slot + 1] = [dent]
            changes.append((step, order, body, slot, dent))
    return changes
