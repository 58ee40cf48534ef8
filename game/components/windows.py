"""Which of a cabin's windows have burst. There is one beside each cell of its roof."""

from typing import NamedTuple

import numpy as np

from game.components.component import News
from game.physics.core.parts import ROOF_CELLS, ROOF_ROWS
from game.simulation.recording import Recording
from game.simulation.results.scrapes import on_the_glass, scrapes_in

_BURSTS_AT = 0.07  # m of crush in the roof above it
_CREEPING = 0.1  # m/s
_REACH = 0.9  # of the cabin's half length, from a corner that lands
_MIDDLES = np.tile((2 * np.arange(ROOF_ROWS) + 1) / ROOF_ROWS - 1, 2)
SIDES = np.repeat([-1, 1], ROOF_ROWS)
PLACES = _MIDDLES + 1j * SIDES  # in shares of the cabin's half sizes


class Bursts(NamedTuple):
    step: np.ndarray
    vehicle: np.ndarray
    cell: np.ndarray


class Windows:
    def __init__(self, vehicles: int) -> None:
        self.burst_at = np.full((vehicles, ROOF_CELLS), np.inf)  # the step

    def take(self, run: Recording, news: News) -> Bursts:
        """Those that burst in these steps, in order of step."""
        touches, before = news.touches, self.burst_at.copy()
        is_crushed = run.entities.roof.max(axis=1) > _BURSTS_AT
        if is_crushed.any():
            is_closing = (
                touches.closing_speed > _CREEPING
            )  # wrecks that only lean on each other are most of a pile-up
            for owners, roofs in ((touches.first, touches.first_roof), (touches.second, touches.second_roof)):
                own = np.flatnonzero(is_crushed[owners] & is_closing)
                row, cell = np.nonzero(roofs[own] > _BURSTS_AT)
                np.minimum.at(self.burst_at, (owners[own[row]], cell), touches.step[own[row]])
        scrapes = scrapes_in(run, news.steps)
        rows, shares = on_the_glass(run, scrapes)
        if len(rows):
            is_near = np.abs(shares[:, :1].clip(-1, 1) - _MIDDLES) < _REACH
            row, cell = np.nonzero(is_near & (shares[:, 1:2] * SIDES > 0))
            np.minimum.at(self.burst_at, (scrapes.vehicle[rows[row]], cell), scrapes.step[rows[row]])
        vehicle, cell = np.nonzero(self.burst_at < before)
        steps = self.burst_at[vehicle, cell].astype(int)
        order = steps.argsort(kind="stable")
        return Bursts(steps[order], vehicle[order], cell[order])
