"""Lines that run beside a road, for a ditch or an embankment to follow."""

import math
from typing import NamedTuple

import numpy as np
import shapely

from game.scenario.roads.centre_line import PAVEMENT_WIDTH, CentreLine
from game.scenario.roads.network import Network, shape_of

_STEP, _STRAY = 1.0, 0.12  # m between the places that are tried; m that a chord may cut off a bend


class Verge(NamedTuple):
    """A place beside a road."""

    line: CentreLine
    station: float
    offset: float

    @property
    def place(self) -> complex:
        return self.line.place(self.station, self.offset)


def built_half_width(line: CentreLine) -> float:
    return line.half_width + line.side_width


def verge_near(network: Network, point: complex, width: float, reach: float) -> Verge | None:
    """Where a strip `width` m wide would just touch the road's edge, if `point` is on such a strip."""
    spot = network.nearest(point, PAVEMENT_WIDTH + width + reach)
    if spot is None:
        return None
    edge = built_half_width(spot.line)
    if not spot.line.half_width <= abs(spot.offset) <= spot.distance + 1e-6 <= edge + width + reach:
        return None
    return Verge(spot.line, spot.station, math.copysign(edge + width / 2, spot.offset))


def runs_along(network: Network, start: Verge, end: float, width: float) -> list[list[complex]]:
    """The verge from `start` to the station `end`, with gaps where a strip that wide would cut a road."""
    line = start.line
    length = math.remainder(end - start.station, line.length) if line.road.closed else end - start.station
    stations = start.station + np.linspace(0, length, math.ceil(abs(length) / _STEP) + 1)
    places = np.array([line.place(station, start.offset) for station in stations])
    points = shapely.points(places.real, places.imag)
    room = min(width / 2, abs(start.offset) - built_half_width(line)) - 0.2
    clear = np.ones(len(places), bool)
    middle = places[len(places) // 2]
    for other in network.near(middle, np.abs(places - middle).max() + PAVEMENT_WIDTH + room):
        if other.line.road.level == line.road.level:
            shape = shape_of(other.line)
            clear &= shapely.distance(shape, points) > built_half_width(other.line) + room
    cuts = np.flatnonzero(np.diff(clear)) + 1
    runs = zip(np.split(places, cuts), np.split(clear, cuts))
    return [_simplified(run) for run, is_clear in runs if is_clear[0] and len(run) > 1]


def _simplified(places: np.ndarray) -> list[complex]:
    kept = shapely.simplify(shapely.linestrings(places.real, places.imag), _STRAY)
    return [complex(x, y) for x, y in shapely.get_coordinates(kept)]
