"""From a map's outlines to buildings."""

import cmath
import math
from collections.abc import Sequence

import numpy as np
import shapely

from game.importing.maps.osm_file import Extract
from game.importing.maps.osm_tags import height_of
from game.importing.maps.streets import Circle
from game.scenario.edits.parts import made, xy
from game.scenario.obstacle import MOST_CORNERS, Building
from game.scenario.roads.centre_line import centre_line
from game.scenario.roads.road import Road

_SMALLEST, _LONGEST = 4.0, 300.0  # m2; m
_DETAIL, _BOXY = 0.2, 0.97  # m; the share of its box that a plain rectangle fills
_CLEARANCE = 0.4  # m beside a road


def buildings_of(
    extract: Extract, places: dict[int, complex], roads: Sequence[Road], circle: Circle | None
) -> list[Building]:
    """The map gives no widths for most roads, so a building gives way where one would run through it."""
    lanes = carriageways([road for road in roads if road.level >= 0], _CLEARANCE)
    tree, buildings = shapely.STRtree(lanes), []
    for tags, ways in extract.buildings:
        if not all(node in places for way in ways for node in way.nodes):
            continue
        rings = [np.array([places[node] for node in way.nodes]) for way in ways]
        if circle and abs(rings[0].mean() - circle[0]) > circle[1]:
            continue
        shape = shapely.polygonize([shapely.LineString(np.c_[ring.real, ring.imag]) for ring in rings])
        for each in tree.query(shape, "intersects"):
            shape = shapely.difference(shapely.make_valid(shape), lanes[each])
        buildings += [found for part in _parts(shape) if (found := _building(part, height_of(tags)))]
    return buildings


def carriageways(roads: Sequence[Road], margin: float) -> np.ndarray:
    """A polygon for each."""
    lines = list(map(centre_line, roads))
    return shapely.buffer(
        np.array([shapely.linestrings(line.points.real, line.points.imag) for line in lines], object),
        [line.half_width + margin for line in lines],
        quad_segs=2,
    )


def _parts(shape: shapely.Geometry) -> list[shapely.Polygon]:
    """Each is small enough to be one building."""
    parts = []
    for part in shapely.get_parts(shape):
        west, south, east, north = part.bounds
        if math.hypot(east - west, north - south) > _LONGEST and part.area < 1e6:
            x, y = (west + east) / 2, (south + north) / 2
            wide = east - west > north - south
            halves = (
                [(west, south, x, north), (x, south, east, north)]
                if wide
                else [(west, south, east, y), (west, y, east, north)]
            )
            parts += [each for half in halves for each in _parts(part.intersection(shapely.box(*half)))]
        elif isinstance(part, shapely.Polygon) and _SMALLEST < part.area < 1e6:
            parts.append(part)
    return parts


def _building(shape: shapely.Polygon, height: float) -> Building | None:
    box = shapely.get_coordinates(shapely.oriented_envelope(shape)) @ [1, 1j]
    along, across, centre = box[1] - box[0], box[2] - box[1], (box[0] + box[2]) / 2
    if min(abs(along), abs(across)) < 1:
        return None
    outline: list[list[float]] = []
    if shape.area < _BOXY * abs(along * across):
        detail = _DETAIL
        while len(corners := shapely.get_coordinates(shape.simplify(detail).exterior)[:-1]) > MOST_CORNERS:  # type: ignore[attr-defined]
            detail *= 2
        local = (corners @ [1, 1j] - centre) / along * 2
        outline = np.c_[local.real, local.imag * abs(along / across)].clip(-1, 1).round(3).tolist()
    return made(
        Building,
        kind="building",
        **xy(centre),
        heading=round(math.degrees(cmath.phase(along)), 2),
        length=round(float(abs(along)), 2),
        width=round(float(abs(across)), 2),
        height=height,
        outline=outline,
    )
