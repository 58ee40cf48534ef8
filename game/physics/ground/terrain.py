"""The terrain between its heights: bilinear, so that a plane stays a plane."""

import math

from game.physics.core.compiler import inlined
from game.physics.core.records import Rows
from game.physics.ground.land import Site
from game.physics.ground.levels import Level


@inlined
def _between(place: float, count: int, is_plane: bool) -> tuple[int, int, float, float]:
    """Along one axis, in cells: the heights on each side, the share between them, and the way to a crease."""
    if count == 1:
        return 0, 0, 0.0, math.inf
    if not place >= 0:
        return 0, 0, 0.0, -place
    if place > count - 1:
        return count - 1, count - 1, 0.0, place - (count - 1)
    index = min(int(place), count - 2)
    share = place - index
    crease = min(place, count - 1 - place) if is_plane else min(share, 1 - share)
    return index, index + 1, share, crease


@inlined
def terrain_at(site: Site, heights: Rows[float], point: complex) -> tuple[Level, float]:
    """With a distance within which it is the same plane."""
    grid, is_plane = site.terrain, site.terrain_is_plane
    scale, offset = 1 / grid.cell, point - grid.origin
    west, east, u, crease_x = _between(offset.real * scale, grid.columns, is_plane)
    south, north, v, crease_y = _between(offset.imag * scale, grid.rows, is_plane)
    corner = heights[south * grid.columns + west]
    eastwards = heights[south * grid.columns + east] - corner
    northwards = heights[north * grid.columns + west] - corner
    twist = heights[north * grid.columns + east] - corner - eastwards - northwards
    slope = complex(scale * (eastwards + v * twist), scale * (northwards + u * twist))
    plane_for = grid.cell * min(crease_x, crease_y) if abs(twist) < 1e-9 else 0.0
    return Level(corner + u * eastwards + v * (northwards + u * twist), slope), plane_for
