"""The lane under a point."""

from typing import NamedTuple

import numpy as np

from game.scenario.roads.centre_line import CentreLine
from game.scenario.roads.network import Network, Spot

REACH = 1.0  # m outside a road's edge that still count as on it


class Lane(NamedTuple):
    """A place in the middle of a lane."""

    line: CentreLine
    station: float
    forward: bool
    offset: float

    @property
    def sign(self) -> int:
        return 1 if self.forward else -1

    @property
    def pose(self) -> tuple[complex, complex]:
        return self.line.place(self.station, self.offset), self.sign * self.line.at(self.station)[1]

    def onward(self, distance: float) -> "Lane":
        return self._replace(station=self.station + self.sign * distance)

    def poses(self, distance: float, last_offset: float | None = None) -> np.ndarray:
        """A pose for about each metre ahead (or behind, if negative), drifting over to `last_offset`."""
        shares = np.linspace(0, 1, max(2, min(int(abs(distance)) + 1, 2000)))
        drift = 0.0 if last_offset is None else last_offset - self.offset
        points, ways = np.array(
            [self.line.at(self.station + self.sign * distance * u) for u in shares.tolist()]
        ).T
        places = points + 1j * ways * (self.offset + drift * shares**2 * (3 - 2 * shares))
        slope = drift * 6 * shares * (1 - shares) / max(abs(distance), 1.0)
        return np.stack([places, (self.sign + 1j * slope) * ways / np.hypot(1, slope)], axis=-1)


def lane_at(spot: Spot, traffic: str) -> Lane:
    forward = spot.line.runs_forward(spot.offset, traffic)
    offset = min(spot.line.lane_offsets(forward, traffic), key=lambda middle: abs(middle - spot.offset))
    return Lane(spot.line, spot.station, forward, offset)


def lane_under(network: Network, point: complex, facing: complex) -> Lane | None:
    """Where a car that faces this way is, keeping its own offset. None if it is off the road or across it."""
    spots = [
        spot
        for spot in network.near(point, REACH)
        if abs((facing / spot.line.at(spot.station)[1]).real) > 0.7
    ]
    if not spots:
        return None
    line, station, offset, _ = max(spots, key=lambda spot: abs((facing / spot.line.at(spot.station)[1]).real))
    return Lane(line, station, (facing / line.at(station)[1]).real > 0, offset)
