"""The height of each junction. All its arms share one plane, its table, and ramp to that from their own."""

import heapq
from collections.abc import Container
from functools import cache, lru_cache
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from game.scenario.ground.relief import Relief
from game.scenario.roads.alignment import BANK, DRAPE, HEIGHT, STOREY, alignment_of, ground_along
from game.scenario.roads.centre_line import CentreLine
from game.scenario.roads.junction import Junction
from game.scenario.roads.network import Network

RAMP_GRADIENT = 0.08
RAMP_EASING = 15.0  # m that a ramp needs for its two curves
_MOST_COVERED = 0.35  # of the way to the next junction
_KEEPS_BANK = 0.05  # the say that the main road's bank has against the gradient of a road that crosses it
_CLEAR_SPAN = 8.0  # m on each side of a crossing over which a bridge is at its full height


class Table(NamedTuple):
    """A plane. One that is `draped` is added to the terrain."""

    centre: complex
    height: float
    slope: complex
    draped: bool

    def along(self, points: np.ndarray, directions: np.ndarray, relief: Relief) -> np.ndarray:
        """For a line that crosses it, in the rows that `Alignment.at` has."""
        rows = np.zeros((3, 2, len(points)))
        tilt = self.slope * directions.conjugate()
        rows[HEIGHT] = self.height + ((points - self.centre) * self.slope.conjugate()).real, tilt.real
        rows[BANK, 0] = tilt.imag
        if self.draped:
            rows[HEIGHT] += ground_along(relief, points, directions)
            rows[DRAPE, 0] = 1
        return rows

    @property
    def is_plain(self) -> bool:
        return self.draped and not self.height and not self.slope


PLAIN = Table(0j, 0.0, 0j, True)


class Stop(NamedTuple):
    """Where a road is in a junction."""

    station: float
    low: float
    high: float
    line: CentreLine
    junction: Junction
    signs: tuple[int, ...]  # of its arms


@lru_cache(maxsize=16384)
def stops_at(junction: Junction) -> tuple[Stop, ...]:
    stops = []
    for line, low, high in junction.covers:
        arms = [arm for arm in junction.arms if arm.line is line and low - 1e-6 <= arm.station <= high + 1e-6]
        station = sum(arm.station for arm in arms) / len(arms) if arms else line.length / 2
        stops.append(Stop(station, low, high, line, junction, tuple(arm.sign for arm in arms)))
    return tuple(stops)


def stops_by_line(network: Network) -> dict[CentreLine, list[Stop]]:
    """In order along each."""
    found: dict[CentreLine, list[Stop]] = {line: [] for line in network.lines}
    for junction in network.junctions:
        for stop in stops_at(junction):
            found[stop.line].append(stop)
    for stops in found.values():
        stops.sort(key=lambda stop: stop.station)
    return found


def spaced(stops: list[Stop]) -> list[Stop]:
    """Those of one road, cut back so that there is always some road between two tables.

    A closed road has its last again before them, and its first after.
    """
    if stops and stops[0].line.road.closed:
        length = stops[0].line.length
        stops = [_moved(stops[-1], -length), *stops, _moved(stops[0], length)]
    stops = list(stops)
    for index, (first, second) in enumerate(pairwise(list(stops))):
        most = _MOST_COVERED * (second.station - first.station)
        stops[index] = stops[index]._replace(high=min(first.high, first.station + most))
        stops[index + 1] = second._replace(low=max(second.low, second.station - most))
    return stops


def _moved(stop: Stop, distance: float) -> Stop:
    return stop._replace(station=stop.station + distance, low=stop.low + distance, high=stop.high + distance)


def ramp_rise(length: float) -> float:
    """m that a ramp of this length may climb."""
    return RAMP_GRADIENT * max(length - RAMP_EASING, length / 2, 0.0)


def tables_of(network: Network, stops: dict[CentreLine, list[Stop]], relief: Relief) -> dict[Junction, Table]:
    """For the junctions that don't just lie on the ground."""
    junctions = (stop.junction for line in network.lines if not line.is_plain for stop in stops[line])
    tables = {junction: _own_table(junction, relief) for junction in junctions}
    fixed = {junction for junction, table in tables.items() if not table.draped}
    # m above the ground. Ramps start where roads have heights or change level, and lift what they pass.
    heights = {junction: _above_ground(table, relief) for junction, table in tables.items()}
    pinned = {
        junction: height if junction in fixed else _clearing(network, junction, height)
        for junction, height in heights.items()
        if junction in fixed or len({each.line.road.level for each in junction.covers}) > 1
    }
    heights |= pinned
    for sign in (1, -1):
        for junction, left in _left_to_ramp(pinned, sign, STOREY, stops, pinned).items():
            heights[junction] = heights.get(junction, 0.0) + sign * left
    # Where two are still too close for the ramp between them, the one nearer to the ground gives way.
    for sign in (1, -1):
        movable = {junction: height for junction, height in heights.items() if junction not in fixed}
        for junction, left in _left_to_ramp(movable, sign, 0.0, stops, fixed).items():
            if 0 <= sign * heights.get(junction, 0.0) < left:
                heights[junction] = sign * left
    for junction, height in heights.items():
        if junction not in fixed:
            tables[junction] = tables.get(junction, PLAIN)._replace(height=height)
    return tables


@lru_cache(maxsize=16384)
def _above_ground(table: Table, relief: Relief) -> float:
    return table.height - (0.0 if table.draped else float(relief.heights(np.array([table.centre]))[0]))


@lru_cache(maxsize=16384)
def _own_table(junction: Junction, relief: Relief) -> Table:
    """The main road keeps its height and gradient: one with heights, or that runs through, or a bridge."""
    stops = stops_at(junction)
    rows = [alignment_of(stop.line, relief).at(np.array([stop.station]))[..., 0] for stop in stops]

    def claim(index: int) -> tuple[float, ...]:
        line = stops[index].line
        return (
            rows[index][DRAPE, 0] < 1 - 1e-6,
            len(stops[index].signs),
            abs(line.road.level),
            line.half_width,
        )

    main = max(range(len(stops)), key=claim)
    centre, way = stops[main].line.at(stops[main].station)
    (height, gradient), (drape, _), (bank, _) = rows[main].tolist()
    if not claim(main)[0]:
        return Table(centre, STOREY * stops[main].line.road.level, 1j * way * bank, True)
    # Sideways it takes the gradient of any road that crosses it, by least squares.
    bank += drape * float(ground_along(relief, np.array([centre]), np.array([1j * way]))[1, 0])
    moment, weight = _KEEPS_BANK * bank, _KEEPS_BANK
    for stop, row in zip(stops, rows):
        if len(stop.signs) >= len(stops[main].signs):
            other = stop.line.at(stop.station)[1] / way
            moment += other.imag * (row[HEIGHT, 1] - gradient * other.real)
            weight += other.imag**2
    return Table(centre, height, way * complex(gradient, moment / weight), False)


def _clearing(network: Network, junction: Junction, height: float) -> float:
    """Raised or lowered, if a bridge or a tunnel has no room for its ramp before it must cross a road."""
    for stop in stops_at(junction):
        full = STOREY * stop.line.road.level
        for station in network.crossings(stop.line) if abs(full) > abs(height) else ():
            rise = ramp_rise(max(station - stop.high, stop.low - station) - _CLEAR_SPAN)
            height = min(max(height, full - rise), full + rise)
    return height


def _left_to_ramp(
    heights: dict[Junction, float],
    sign: int,
    storey: float,
    stops: dict[CentreLine, list[Stop]],
    fixed: Container[Junction],
) -> dict[Junction, float]:
    """m that ramps from these junctions have still to go at each one that they pass, by Dijkstra's search.

    They go down if `sign` is 1, and else up, to `storey` m for each level of their road.
    """
    order = count()
    queue = [
        (-left, next(order), junction, stop.line)
        for junction, height in heights.items()
        for stop in stops_at(junction)
        if (left := sign * (height - storey * stop.line.road.level)) > 0 and not stop.line.has_heights
    ]
    heapq.heapify(queue)
    most: dict[Junction, float] = {}
    spaced_stops = cache(lambda line: spaced(stops[line]))
    while queue:
        owed, _, junction, line = heapq.heappop(queue)
        for first, second in pairwise(spaced_stops(line)):
            if junction is not first.junction and junction is not second.junction:
                continue
            reached = second.junction if first.junction is junction else first.junction
            left = -owed - ramp_rise(second.low - first.high)
            if reached not in fixed and left > most.get(reached, 0.0):
                most[reached] = left
                for stop in stops_at(reached):
                    heapq.heappush(queue, (-left, next(order), reached, stop.line))
    return most
