"""Builds flat-shaded meshes from boxes, grids and turned shapes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from game.colours import rgb
from game.triangles import quads

PLAIN, PAINT, GLASS, HEADLAMP, BRAKE_LAMP, COVER, RAIL, INDICATOR, LIT_WINDOW, LINING, SIDE_GLASS = range(11)
MIRROR, BUMPER = 11, 12
# How a vertex moves about its hub.
BODYWORK, WHEEL, STEERED_WHEEL = range(3)
FLUSH = -2  # in place of those, for scenery that lies on a wall and so casts no shadow of its own
SOLID_VERTEX = {"position": 3, "surface": 4, "hub": 4}
GROUND_LEVEL = 9  # the column in which scenery, having no hub, keeps the height of the ground

Surface = tuple[float, float, float, float]


def surface(colour: str, material: float = PLAIN) -> Surface:
    return (*rgb(colour), material)


class Mesh:
    def __init__(self) -> None:
        self._parts = [np.zeros((0, 11), np.float32)]

    def grid(self, points: Any, surfaces: Any, hub: Sequence[float] = (0, 0, 0, 0)) -> None:
        """A sheet through rows of points, with one surface for all of it or one for each cell."""
        points = np.asarray(points, np.float32)
        cells = np.broadcast_to(np.asarray(surfaces), (len(points) - 1, points.shape[1] - 1, 4))
        corners = (points[:-1, :-1], points[1:, :-1], points[1:, 1:], points[:-1, 1:])
        triangles = quads(*(corner.reshape(-1, 3) for corner in corners))
        self.triangles(triangles, np.repeat(cells.reshape(-1, 4), 6, axis=0), hub)

    def triangles(self, corners: np.ndarray, surfaces: Any, hub: Any = (0, 0, 0, 0)) -> None:
        vertices = np.empty((len(corners), 11), np.float32)
        vertices[:, :3], vertices[:, 3:7], vertices[:, 7:] = corners, surfaces, hub
        self._parts.append(vertices)

    def panel(self, corners: Any, across: Sequence[float], up: Sequence[float], surfaces: Any) -> None:
        """A sheet between four corners, cut at these shares of the way across it and up it."""
        a, b, c, d = np.asarray(corners, float)
        u, v = np.array(across)[None, :, None], np.array(up)[:, None, None]
        self.grid((a + u * (b - a)) * (1 - v) + (d + u * (c - d)) * v, surfaces)

    def box(self, centre: Sequence[float], size: Sequence[float], look: Surface) -> None:
        """Open underneath, where nobody looks."""
        x, y = np.array([1, -1, -1, 1, 1]), np.array([1, 1, -1, -1, 1])
        rings = [
            np.stack([x * reach, y * reach, np.full(5, z)], -1) for reach, z in ((1, -1), (1, 1), (0, 1))
        ]
        self.grid(np.array(rings) * np.array(size) / 2 + centre, look)

    def bar(self, start: Sequence[float], end: Sequence[float], width: float, look: Surface) -> None:
        """A square bar between two points that differ in x or z."""
        ends = np.array([start, start, end, end], float)
        side = np.array([0, width / 2, 0])
        up = np.cross(ends[2] - ends[0], side)
        up *= width / 2 / max(float(np.linalg.norm(up)), 1e-9)
        ring = np.array([side + up, up - side, -side - up, side - up, side + up])
        self.grid(ends[:, None] + np.array([0, 1, 1, 0])[:, None, None] * ring, look)

    def turned(self, profile: Sequence[tuple[float, float]], sides: int, surfaces: Any) -> None:
        """Spins (radius, height) points round the upright axis."""
        self.grid(spun(profile, sides), surfaces)

    def attach(self, part: "Mesh", hub: Sequence[float]) -> None:
        """Adds a part that moves as one."""
        self._parts.append(part.vertices())
        self._parts[-1][:, 7:] = hub

    def vertices(self, place: complex = 0j, direction: complex = 1 + 0j) -> np.ndarray:
        vertices = np.concatenate(self._parts)
        ground = (vertices[:, 0] + 1j * vertices[:, 1]) * direction + place
        vertices[:, 0], vertices[:, 1] = ground.real, ground.imag
        return vertices


def spun(profile: Sequence[tuple[float, float]], sides: int) -> np.ndarray:
    angles = (np.arange(sides + 1) + 0.5) * 2 * np.pi / sides
    return np.array(
        [np.stack([r * np.cos(angles), r * np.sin(angles), 0 * angles + z], -1) for r, z in profile]
    )


class Shared(NamedTuple):
    """A mesh with each vertex once, so that it is shaded once."""

    vertices: np.ndarray
    corners: np.ndarray  # of the triangles


def shared(vertices: np.ndarray) -> Shared:
    """Triangles that have two corners in one place are dropped."""
    rows = vertices + np.float32(0)  # which makes -0 into 0, since they are compared as bytes
    as_bytes = rows.view(f"V{rows.itemsize * rows.shape[1]}").ravel()
    _, first, corners = np.unique(as_bytes, return_index=True, return_inverse=True)
    triangles = corners.reshape(-1, 3).astype(np.uint32)
    return Shared(rows[first], triangles[(triangles != triangles[:, [1, 2, 0]]).all(axis=1)].ravel())


def in_the_open(vertices: np.ndarray) -> Shared:
    """Scenery that is no darker at its foot."""
    vertices[:, GROUND_LEVEL] = vertices[:, 2] - 0.8
    return shared(vertices)


def joined(meshes: Sequence[Shared], columns: int = sum(SOLID_VERTEX.values())) -> Shared:
    vertices, corners = zip((np.zeros((0, columns), np.float32), np.zeros(0, np.uint32)), *meshes)
    starts = np.cumsum([0, *map(len, vertices[:-1])], dtype=np.uint32)
    return Shared(np.concatenate(vertices), np.concatenate(corners) + starts.repeat(list(map(len, corners))))
