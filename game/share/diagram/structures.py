"""Bridges and tunnels on a diagram. Roads that run into each other make one."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
import shapely

from game.scenario.roads.centre_line import CentreLine
from game.scenario.roads.network import Stretch
from game.share.diagram.sheet import PAGE, Sheet, points_of, shape_of
from game.share.diagram.symbols import Mark, sides_of, winged
from game.simulation.land import Ground

_GAP = 1.0  # px within which two things touch

_Band = tuple[np.ndarray, float]  # its middle line and half its width, on the page


def structure_marks(land: Ground, sheet: Sheet) -> list[Mark]:
    marks = []
    for _, bands in sorted(_bands(land, land.tunnels, sheet).items()):
        rings = shapely.get_rings(shapely.get_parts(_cover(bands)))
        marks.append(Mark("tunnel", list(map(points_of, rings))))
    above: shapely.Geometry = shapely.Polygon()
    for _, bands in sorted(_bands(land, land.decks, sheet).items(), reverse=True):
        above = shapely.union(above, shapely.buffer(_cover(bands), -_GAP))
        marks.append(Mark("deck", _parapets(bands, above)))
    return marks


def under_decks(land: Ground, sheet: Sheet) -> shapely.Geometry:
    return _cover([each for bands in _bands(land, land.decks, sheet).values() for each in bands])


def _bands(
    land: Ground, stretches: Callable[[CentreLine], list[Stretch]], sheet: Sheet
) -> dict[int, list[_Band]]:
    """Those that reach the page, by how many levels they are from the ground."""
    bands = defaultdict(list)
    for line in land.network.lines:
        half = (line.half_width + line.side_width) * sheet.scale
        for stretch in stretches(line):
            points = sheet.exactly_at(line.between(*stretch)[0])
            points = points[np.r_[True, np.abs(np.diff(points)) > 1e-6]]
            if len(points) > 1 and shape_of(points).distance(PAGE) <= half:
                bands[max(abs(line.road.level), 1)].append((points, half))
    return bands


def _cover(bands: list[_Band]) -> shapely.Geometry:
    shapes = (shape_of(points).buffer(half, cap_style="flat") for points, half in bands)
    closed = shapely.union_all([each.buffer(_GAP, join_style="mitre") for each in shapes])
    return closed.buffer(-_GAP, join_style="mitre") if bands else shapely.Polygon()


def _parapets(bands: list[_Band], hidden: shapely.Geometry) -> list[np.ndarray]:
    """Each has a wing at an end from which no other goes on."""
    parts = [
        part
        for band in bands
        for side in sides_of(*band)
        for part in shapely.get_parts(shape_of(side).difference(hidden))
        if part.length > _GAP
    ]
    tree, lines = shapely.STRtree([*parts, hidden]), []
    for points in map(points_of, parts):
        ends = shapely.points(points.real[[0, -1]], points.imag[[0, -1]])
        first, last = (len(tree.query(end, "dwithin", _GAP / 2)) == 1 for end in np.asarray(ends))
        lines.append(winged(points, first, last))
    return lines
