"""The shortest way along the lanes from one place to another, as poses about a metre apart."""

import heapq
from collections import defaultdict
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from game.scenario.centre_line import CentreLine
from game.scenario.curves import poses_between
from game.scenario.junction import Junction
from game.scenario.lanes import Lane
from game.scenario.network import Network

_TURN_COST = 15.0  # m, so that a route with fewer turns wins a tie


class Run(NamedTuple):
    """A drive along one road."""

    start: Lane
    distance: float


def find_route(network: Network, start: Lane, goal: Lane, traffic: str) -> np.ndarray | None:
    """Rows of position and direction, or None if one-way roads or a dead end are in the way."""
    runs = _search(network, start, goal, traffic)
    if runs is None:
        return None
    parts: list[np.ndarray] = []
    for run in runs:
        # Junctions that overlap leave no road between them.
        if run.distance > 0.5 or not parts or run is runs[-1]:
            poses = run.start.poses(max(run.distance, 0.0), goal.offset if run is runs[-1] else None)
            parts += [poses_between(*parts[-1][-1], *poses[0])[1:-1], poses] if parts else [poses]
    return np.concatenate(parts)


@lru_cache(maxsize=2)
def _entries(network: Network) -> dict[tuple[CentreLine, bool], list[tuple[Junction, int]]]:
    """For each road and direction, the arms by which its traffic enters a junction."""
    entries = defaultdict(list)
    for junction in network.junctions:
        for index, arm in enumerate(junction.arms):
            entries[arm.line, arm.sign < 0].append((junction, index))
    return entries


def _ahead(lane: Lane, station: float) -> float:
    distance = (station - lane.station) * lane.sign
    return distance % lane.line.length if lane.line.road.closed else distance


def _search(network: Network, start: Lane, goal: Lane, traffic: str) -> list[Run] | None:
    """Dijkstra's search. A node is an arm by which a junction is left, and `past` is that arm's setback."""
    order, seen = count(), set()
    queue: list[tuple[float, int, list[Run], Lane | None, float]] = [(0.0, next(order), [], start, 0.0)]
    while queue:
        cost, _, runs, lane, past = heapq.heappop(queue)
        if lane is None:
            return runs
        if lane[:3] in seen:
            continue
        seen.add(lane[:3])
        mouth = lane._replace(station=lane.station + lane.sign * past)
        if (lane.line, lane.forward) == (goal.line, goal.forward) and (
            left := _ahead(lane, goal.station)
        ) > 0:
            heapq.heappush(queue, (cost + left, next(order), [*runs, Run(mouth, left - past)], None, 0.0))
        for junction, index in _entries(network).get((lane.line, lane.forward), ()):
            distance = _ahead(lane, junction.arms[index].station)
            if lane.line.road.closed and distance < 1e-6:
                distance = lane.line.length  # once round, and out again
            if distance < 1e-6:
                continue
            run = Run(mouth, distance - past - junction.setbacks[index])
            for arm, setback in zip(junction.arms, junction.setbacks):
                offsets = arm.line.lane_offsets(arm.sign > 0, traffic)
                if offsets and not (
                    arm.line is lane.line and abs(arm.station - junction.arms[index].station) < 1e-6
                ):
                    onward = Lane(arm.line, arm.station, arm.sign > 0, _keeping_lane(lane, offsets, traffic))
                    heapq.heappush(
                        queue, (cost + distance + _TURN_COST, next(order), [*runs, run], onward, setback)
                    )
    return None


def _keeping_lane(lane: Lane, offsets: list[float], traffic: str) -> float:
    """The lane that is as many lanes from the kerb as the one that the car is in."""
    own = lane.line.lane_offsets(lane.forward, traffic)
    number = min(range(len(own)), key=lambda index: abs(own[index] - lane.offset), default=0)
    return offsets[min(number, len(offsets) - 1)]
