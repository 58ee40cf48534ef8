"""From a map's ways to roads."""

import cmath
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

import numpy as np
import shapely

from game.importing.maps.osm_file import Way
from game.importing.maps.osm_tags import Style, style_of
from game.scenario.edits.parts import made, xy
from game.scenario.roads.road import Road, RoadPoint

Circle = tuple[complex, float]  # its centre and radius

_RUNS_ON = math.radians(40)  # the most that a road bends as it passes through a junction
_SWEEPING, _LONGEST_SWEEP = math.radians(62), 30.0  # a gentler turn between shorter spans is a curve
_CLOSEST, MOST_POINTS = 0.3, 2000


class Street(NamedTuple):
    style: Style
    nodes: list[int]

    def reversed(self) -> "Street":
        return Street(self.style.reversed(), self.nodes[::-1])


def streets_of(ways: list[Way], places: dict[int, complex], country: str) -> list[Street]:
    """A way is broken where the extract lacks its nodes, and ways of one style are joined end to end."""
    pieces = [
        Street(style_of(way.tags, country), nodes)
        for way in ways
        for known, run in groupby((node for node, _ in groupby(way.nodes)), places.__contains__)
        if known and len(nodes := list(run)) > 1
    ]
    links, taken, streets = _links(pieces, places), set(), []
    ends = [(index, end) for index in range(len(pieces)) for end in (0, 1)]
    for at in sorted(ends, key=links.__contains__):  # free ends first, and then what is left, which is rings
        chain: list[Street] = []
        step: tuple[int, int] | None = at
        while step and step[0] not in taken and sum(len(each.nodes) for each in chain) < MOST_POINTS / 2:
            taken.add(step[0])
            chain.append(pieces[step[0]].reversed() if step[1] else pieces[step[0]])
            step = links.get((step[0], 1 - step[1]))
        if chain:
            street = Street(
                chain[0].style, chain[0].nodes[:1] + [node for each in chain for node in each.nodes[1:]]
            )
            streets.append(street if street.style.lanes[0] else street.reversed())
    return streets


def _links(pieces: list[Street], places: dict[int, complex]) -> dict[tuple[int, int], tuple[int, int]]:
    """Which end of which piece carries on from each end."""
    uses, at_node = Counter(node for each in pieces for node in each.nodes), defaultdict(list)
    for index, piece in enumerate(pieces):
        for end, outwards in enumerate((piece, piece.reversed())):
            way = places[outwards.nodes[1]] - places[outwards.nodes[0]]
            at_node[outwards.nodes[0]].append(((index, end), outwards.style, way))
    links: dict[tuple[int, int], tuple[int, int]] = {}
    for node, ends in at_node.items():
        pairs = (
            (abs(cmath.phase(-a[2] * b[2].conjugate())), a[0], b[0])
            for a, b in combinations(ends[:12], 2)
            if a[1] == b[1].reversed()
        )
        for turn, one, other in sorted(pairs):
            if (turn < _RUNS_ON or uses[node] == 2) and one not in links and other not in links:
                links[one], links[other] = other, one
    return links


def roads_of(street: Street, places: dict[int, complex], circle: Circle | None) -> Iterator[Road]:
    """With a `circle`, the parts that lie within it."""
    for part in within(np.array([places[node] for node in street.nodes]), circle):
        for first in range(0, len(part) - 1, MOST_POINTS - 1):
            if road := _road(street.style, part[first : first + MOST_POINTS].tolist()):
                yield road


def within(points: np.ndarray, circle: Circle | None) -> list[np.ndarray]:
    """The parts of a line that lie in the circle, if there is one."""
    if not circle or np.abs(points - circle[0]).max() <= circle[1]:
        return [points]
    inside = shapely.intersection(
        shapely.linestrings(points.real, points.imag),
        shapely.Point(circle[0].real, circle[0].imag).buffer(circle[1], 64),
    )
    lines = shapely.get_parts(shapely.line_merge(inside, directed=True))
    return [shapely.get_coordinates(each) @ [1, 1j] for each in lines]


def _road(style: Style, places: list[complex]) -> Road | None:
    kept = places[:1]
    for place in places[1:]:
        if abs(place - kept[-1]) > _CLOSEST:
            kept.append(place)
    closed = len(kept) > 3 and abs(kept[-1] - kept[0]) <= _CLOSEST
    if len(kept) < 2:
        return None
    spans = [b - a for a, b in pairwise(kept)]
    curves = [_sweeps(spans[at - 1], after) and (closed or at > 0) for at, after in enumerate(spans)]
    points = (
        made(RoadPoint, **xy(at), curve=curve) for at, curve in zip(kept, curves + [False] * (not closed))
    )
    fields = {name: value for name, value in style._asdict().items() if name in Road.model_fields}
    return made(Road, points=tuple(points), closed=closed, **fields)


def _sweeps(before: complex, after: complex) -> bool:
    short, long = sorted((abs(before), abs(after)))
    return 0.02 < abs(cmath.phase(after / before)) < _SWEEPING and long < min(_LONGEST_SWEEP, 4 * short)
