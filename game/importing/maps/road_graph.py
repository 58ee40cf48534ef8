"""Roads as short spans between shared nodes, and the places at which one lies over another."""

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from game.importing.maps.streets import MOST_POINTS
from game.scenario.edits.parts import made, xy
from game.scenario.roads.road import Road, RoadPoint

_LONGEST_SPAN = 15.0  # m
_AT_A_CROSSING, _JOINED = 40.0, 80.0  # m from a crossing; m by road


class Span(NamedTuple):
    road: int
    start: int  # a node
    end: int
    length: float


class Overlap(NamedTuple):
    """Two places, one on each road, as weighted sums of nodes."""

    roads: tuple[int, int]
    places: tuple[list[tuple[int, float]], list[tuple[int, float]]]
    is_stacked: bool  # one passes over the other; otherwise they are one surface


class RoadGraph:
    def __init__(self, roads: Sequence[Road]) -> None:
        self.roads = roads
        self.points = [_closer_together(road) for road in roads]
        # Levels join only where a road ends.
        ends = {road.points[at].position for road in roads if not road.closed for at in (0, -1)}
        numbers: dict[tuple[complex, int], int] = {}
        self.nodes = [
            [
                numbers.setdefault((each.position, 0 if each.position in ends else road.level), len(numbers))
                for each in points
            ]
            for road, points in zip(roads, self.points)
        ]
        self.places = [place for place, _ in numbers]
        self.spans = [
            Span(index, start, end, abs(self.places[end] - self.places[start]))
            for index, nodes in enumerate(self.nodes)
            for start, end in pairwise([*nodes, nodes[0]] if roads[index].closed else nodes)
        ]
        self.arms: list[dict[int, Span]] = [{} for _ in self.places]  # by node, the span to each neighbour
        for span in self.spans:
            self.arms[span.start][span.end] = self.arms[span.end][span.start] = span

    def overlaps(self) -> Iterator[Overlap]:
        """Wherever two roads cross, and at each node of one that is within the width of another."""
        ends = np.array([(self.places[each.start], self.places[each.end]) for each in self.spans])
        lines = np.asarray(shapely.linestrings(ends.real, ends.imag))
        tree = shapely.STRtree(lines)
        crossings: dict[frozenset[int], list[complex]] = {}
        for first, second in tree.query(lines, "intersects").T.tolist():
            one, other = self.spans[first], self.spans[second]
            if one.road < other.road and not {one.start, one.end} & {other.start, other.end}:
                place = complex(*shapely.get_coordinates(lines[first].intersection(lines[second]))[0])
                crossings.setdefault(frozenset((one.road, other.road)), []).append(place)
                places = self._foot(one, place)[1], self._foot(other, place)[1]
                yield Overlap((one.road, other.road), places, self._levels_differ(one.road, other.road))
        widest = max(road.half_width for road in self.roads)
        for index, nodes in enumerate(self.nodes):
            spots = np.array([self.places[node] for node in nodes])
            near = tree.query(
                shapely.points(spots.real, spots.imag), "dwithin", self.roads[index].half_width + widest
            )
            nearest: dict[tuple[int, int], tuple[float, list[tuple[int, float]]]] = {}
            for node, span in ((nodes[a], self.spans[b]) for a, b in near.T.tolist()):
                if span.road != index:
                    foot = self._foot(span, self.places[node])
                    nearest[node, span.road] = min(foot, nearest.get((node, span.road), foot))
            for (node, road), (distance, terms) in nearest.items():
                crossed = crossings.get(frozenset((index, road)), [])
                if (stacked := self._is_stacked(node, (index, road), distance, terms, crossed)) is not None:
                    yield Overlap((index, road), ([(node, 1.0)], terms), stacked)

    def _is_stacked(
        self,
        node: int,
        roads: tuple[int, int],
        distance: float,
        foot: list[tuple[int, float]],
        crossed: list[complex],
    ) -> bool | None:
        """None if the two have nothing to do with each other there."""
        reach = sum(self.roads[each].half_width for each in roads)
        if distance >= reach:
            return None
        if not self._levels_differ(*roads):
            return False
        if any(abs(each - self.places[node]) < _AT_A_CROSSING for each in crossed):
            return True
        if self._are_joined(node, foot[0][0]):
            return False
        return True if distance < reach / 2 else None  # the widths are only a guess

    def _levels_differ(self, one: int, other: int) -> bool:
        return self.roads[one].level != self.roads[other].level

    def _foot(self, span: Span, place: complex) -> tuple[float, list[tuple[int, float]]]:
        """How far the span's nearest point is, and where."""
        start, end = self.places[span.start], self.places[span.end]
        share = min(max(((place - start) / (end - start)).real, 0.0), 1.0)
        return abs(start + share * (end - start) - place), [(span.start, 1 - share), (span.end, share)]

    def _are_joined(self, start: int, goal: int) -> bool:
        queue, seen = [(0.0, start)], set()
        while queue:
            distance, node = heapq.heappop(queue)
            if node == goal:
                return True
            if node not in seen:
                seen.add(node)
                for neighbour, span in self.arms[node].items():
                    if distance + span.length < _JOINED:
                        heapq.heappush(queue, (distance + span.length, neighbour))
        return False


def _closer_together(road: Road) -> list[RoadPoint]:
    """More points along its straights, which leave its shape as it is."""
    spans = list(pairwise([*road.points, road.points[0]] if road.closed else road.points))
    length = sum(abs(b.position - a.position) for a, b in spans)
    longest = max(_LONGEST_SPAN, length / max(MOST_POINTS - len(road.points), 1))
    points = []
    for a, b in spans:
        chord = b.position - a.position
        count = 1 if a.curve or b.curve else math.ceil(abs(chord) / longest)
        points += [a, *(made(RoadPoint, **xy(a.position + chord * at / count)) for at in range(1, count))]
    return points if road.closed else [*points, road.points[-1]]
