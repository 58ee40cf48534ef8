"""From a map's traffic calming to humps, and from its crash barriers to rails and low walls."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import shapely

from game.importing.maps.buildings import carriageways
from game.importing.maps.osm_file import Extract
from game.importing.maps.osm_tags import Tags, calming_of, is_concrete_barrier
from game.importing.maps.streets import Circle, Street, within
from game.scenario.edits.parts import made, pair, xy
from game.scenario.ground.landforms import Hump
from game.scenario.obstacle import Obstacle, Rail, Wall
from game.scenario.roads.centre_line import centre_line
from game.scenario.roads.road import Road

_CONCRETE = {"height": 0.81, "thickness": 0.6}  # m, of a New Jersey barrier
_CLEARANCE, _DETAIL, _SHORTEST = 0.3, 0.1, 1.0  # m


def humps_of(streets: list[tuple[Street, Road]], extract: Extract, places: dict[int, complex]) -> list[Hump]:
    """One on a junction's node lies across the widest road there."""
    marks = [(node, places[node], tags) for node, tags in extract.calming.items() if node in places]
    for way in extract.roads:
        if calming_of(way.tags) and all(node in places for node in way.nodes):
            points = np.array([places[node] for node in way.nodes])
            middle = shapely.LineString(np.c_[points.real, points.imag]).interpolate(0.5, normalized=True)
            if not extract.calming.keys() & way.nodes:
                marks.append((way.nodes[0], complex(middle.x, middle.y), way.tags))
    roads_at: dict[int, list[Road]] = {node: [] for node, _, _ in marks}
    for street, road in streets:
        for node in roads_at.keys() & street.nodes:
            roads_at[node].append(road)
    return [hump for node, place, tags in marks for hump in _hump(place, tags, roads_at[node])]


def _hump(place: complex, tags: Tags, roads: list[Road]) -> Iterator[Hump]:
    lines = [line for line in map(centre_line, roads) if line.project(place)[2] < line.half_width]
    if lines and (size := calming_of(tags)):
        line = max(lines, key=lambda each: each.half_width)
        middle, direction = line.at(line.project(place)[0])
        yield made(
            Hump,
            kind="hump",
            **xy(middle),
            heading=round(math.degrees(cmath.phase(direction)), 2),
            length=size[0],
            width=round(2 * line.half_width, 2),
            height=size[1],
        )


def barriers_of(
    extract: Extract, places: dict[int, complex], roads: Sequence[Road], circle: Circle | None
) -> list[Obstacle]:
    """As a building does, a barrier gives way where a road of usual width would run through it."""
    lanes = carriageways([road for road in roads if road.level >= 0], _CLEARANCE)
    tree, barriers = shapely.STRtree(lanes), list[Obstacle]()
    for way in extract.barriers:
        points = np.array([places[node] for node in way.nodes if node in places])
        for part in within(points, circle) if len(points) > 1 else ():
            line = shapely.LineString(np.c_[part.real, part.imag])
            clear = shapely.difference(line, shapely.union_all(lanes[tree.query(line, "intersects")]))
            for piece in shapely.get_parts(shapely.simplify(clear, _DETAIL)):
                corners = (shapely.get_coordinates(piece) @ [1, 1j]).tolist()
                barriers += (_barrier(a, b, way.tags) for a, b in pairwise(corners) if abs(b - a) > _SHORTEST)
    return barriers


def _barrier(start: complex, end: complex, tags: Tags) -> Obstacle:
    if is_concrete_barrier(tags):
        return made(Wall, kind="wall", start=pair(start), end=pair(end), **_CONCRETE)
    return made(Rail, kind="rail", start=pair(start), end=pair(end))
