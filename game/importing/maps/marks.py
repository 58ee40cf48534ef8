"""From the marks on a map's nodes to lights, lines and crossings, each facing the traffic that it is for."""

import math
from collections import defaultdict
from itertools import combinations, pairwise

import numpy as np

from game.importing.maps.osm_file import Extract
from game.importing.maps.osm_tags import (
    Tags,
    control_of,
    direction_of,
    facing_of,
    is_for_minor_roads,
    is_one_way,
    rank_of,
)
from game.importing.maps.streets import Street
from game.scenario.edits.parts import made, xy
from game.scenario.paths.curves import unit
from game.scenario.roads.centre_line import centre_line
from game.scenario.roads.road import Control, Phases, Road

_BEFORE_A_JUNCTION, _SAME_SIGNALS, _SAME_CONTROL = 7.0, 45.0, 6.0  # m


def controls_of(
    streets: list[tuple[Street, Road]], extract: Extract, places: dict[int, complex], traffic: str
) -> list[Control]:
    graph = _Graph(extract, places)
    approaches = {
        node: graph.approaches(node, tags) for node, tags in extract.controls.items() if node in graph.arms
    }
    found: list[tuple[str, complex, complex]] = []
    for street, road in streets:
        line, nodes = centre_line(road), street.nodes
        marked = [(node, before, True) for before, node in pairwise(nodes) if node in approaches]
        marked += [(node, after, False) for node, after in pairwise(nodes) if node in approaches]
        painted = set()
        for node, came_from, forward in marked:
            kind = control_of(extract.controls[node]) or ""
            station, _, distance = line.project(places[node])
            if node in painted or came_from not in approaches[node] or distance >= line.half_width:
                continue
            sign = 1 if forward else -1
            if graph.is_junction(node) and kind != "crossing":
                station -= sign * _BEFORE_A_JUNCTION
            if line.lane_offsets(forward, traffic) and (road.closed or 0 <= station <= line.length):
                place = line.place(station, line.control_offset(forward, traffic))
                found.append((kind, place, sign * line.at(station)[1]))
                if kind == "crossing":  # one serves both directions
                    painted.add(node)
    return _phased(found)


class _Graph:
    """The ways as they were drawn, which is what a mark's "forward" refers to."""

    def __init__(self, extract: Extract, places: dict[int, complex]) -> None:
        self._places = places
        self.arms: dict[int, dict[int, Tags]] = defaultdict(dict)  # by node, the way to each neighbour
        self._drawn: set[tuple[int, int]] = set()
        for way in extract.roads:
            for a, b in pairwise(way.nodes):
                if a != b and a in places and b in places:
                    self.arms[a][b] = self.arms[b][a] = way.tags
                    self._drawn.add((a, b))

    def is_junction(self, node: int) -> bool:
        return len(self.arms[node]) > 2

    def approaches(self, node: int, tags: Tags) -> set[int]:
        """The neighbours from which traffic must heed the mark on `node`."""
        every = set(self.arms[node])
        if control_of(tags) == "crossing":
            return every
        if self.is_junction(node) and is_for_minor_roads(tags):
            every -= self._main_road(node)
        direction = direction_of(tags)
        if direction == "forward":
            return {each for each in every if (each, node) in self._drawn}
        if direction == "backward":
            return {each for each in every if (node, each) in self._drawn}
        if (facing := facing_of(direction)) is not None:
            return {each for each in every if (self._towards(node, each) / facing).real > 0.5}
        if direction == "both" or len(every) != 2 or self.is_junction(node):
            return every
        return self._guarding(node)

    def _guarding(self, node: int) -> set[int]:
        """A mark that names no direction guards the nearest junction, if there is one that it can."""
        (one, tags), (other, _) = self.arms[node].items()
        to_one, to_other = self._to_a_junction(node, one), self._to_a_junction(node, other)
        if is_one_way(tags) or min(to_one, to_other) > _SAME_SIGNALS:
            return {one, other}
        return {other if to_one < to_other else one}

    def _to_a_junction(self, node: int, onward: int) -> float:
        distance = 0.0
        for _ in range(200):  # a ring of nodes in one place has no length to end it
            distance += abs(self._places[onward] - self._places[node])
            if self.is_junction(onward):
                return distance
            if distance > _SAME_SIGNALS or len(self.arms[onward]) < 2:
                break
            node, onward = onward, next(each for each in self.arms[onward] if each != node)
        return math.inf

    def _main_road(self, node: int) -> set[int]:
        """The arms of the highest class. Of three such, the two that run on; of equal crossroads, none."""
        ranks = {each: rank_of(tags) for each, tags in self.arms[node].items()}
        highest = max(ranks.values())
        main = {each for each, rank in ranks.items() if rank == highest}
        if len(main) == 3:
            ways = {each: self._towards(node, each) for each in sorted(main)}
            return set(min(combinations(ways, 2), key=lambda pair: abs(ways[pair[0]] + ways[pair[1]])))
        return main if len(main) < len(ranks) else set()

    def _towards(self, node: int, neighbour: int) -> complex:
        return unit(self._places[neighbour] - self._places[node])


def _phased(found: list[tuple[str, complex, complex]]) -> list[Control]:
    """The map has no timings, so lights that face across the first of their group get the other turn."""
    kinds, places, ways = (np.array([each[at] for each in found]) for at in range(3))
    controls, axes = [], ways.copy()
    for index, (kind, place, way) in enumerate(found):
        near = np.where(kinds[:index] == kind, np.abs(places[:index] - place), np.inf)
        alike = (ways[:index] / way).real
        if (near[(np.abs(alike) if kind == "crossing" else alike) > 0.9] < _SAME_CONTROL / 2).any():
            continue
        if near.min(initial=np.inf) < _SAME_SIGNALS:
            axes[index] = axes[near.argmin()]
        across = kind == "light" and abs((way / axes[index]).real) < math.sqrt(0.5)
        controls.append(made(Control, kind=kind, **xy(place), phases=Phases(offset=16 * across)))
    return controls
