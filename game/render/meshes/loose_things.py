"""Meshes for a shard, a clod, a stump, a door, and for each entry of `PROPS`."""

from functools import cache

import numpy as np

from game.render.meshes.mesh import PAINT, Mesh, spun, surface
from game.scenario.prop import PROPS

_ORANGE, _WHITE, _DARK = surface("#f2641c"), surface("#f4f4f0"), surface("#24272c")
_PAINT = surface("#ffffff", PAINT)


@cache
def piece_mesh(name: str) -> np.ndarray:
    mesh = Mesh()
    if name in PROPS:
        PROP_MESHES[name](mesh, PROPS[name].radius, PROPS[name].height)
    else:
        _WRECKAGE[name](mesh)
    return mesh.vertices()


def _shard(mesh: Mesh) -> None:
    mesh.grid([[(-1, -0.3, 0), (0.2, -0.6, 0.2)], [(-0.4, 0.5, 0.15), (1, 0.2, 0)]], _PAINT)


def _clod(mesh: Mesh) -> None:
    corners = np.array([(1, 0, -0.1), (-0.6, 0.8, -0.1), (-0.7, -0.7, -0.1), (0.1, 0.1, 0.9)])
    mesh.triangles(corners[[0, 1, 3, 1, 2, 3, 2, 0, 3, 0, 1, 2]], _PAINT)


def _bumper(mesh: Mesh) -> None:
    """Bent, and 2 long."""
    for start, end in (((-1, -0.25, 0.1), (-0.3, 0.05, 0.09)), ((-0.3, 0.05, 0.09), (1, 0, 0.14))):
        mesh.bar(start, end, 0.09, _PAINT)


def _wheel(mesh: Mesh) -> None:
    """On its side, with a radius of 1."""
    profile = [(0, 0.0), (0.9, 0), (1, 0.3), (0.9, 0.62), (0.6, 0.62), (0, 0.55)]
    mesh.turned(profile, 12, np.array([*[surface("#1b1c1f")] * 4, surface("#d5d9de")])[:, None])


def _stump(mesh: Mesh) -> None:
    """Of radius and height 1, with a jagged top."""
    points = spun([(1.1, -0.6), (1, 1), (0, 0.6)], 8)
    points[1, :, 2] += [0.3, -0.3, 0.1, -0.4, 0.5, -0.2, 0, -0.35, 0.3]
    mesh.grid(points, np.array([_PAINT, surface("#cdb994")])[:, None])


def _cone(mesh: Mesh, radius: float, height: float) -> None:
    mesh.box((0, 0, 0.02), (2 * radius, 2 * radius, 0.04), _DARK)
    profile = [
        (0, 0.0),
        *((radius * (0.8 - 0.68 * up), up * height) for up in (0, 0.4, 0.68, 1)),
        (0, height),
    ]
    mesh.turned(profile, 8, np.array([_DARK, _ORANGE, _WHITE, _ORANGE, _ORANGE])[:, None])


def _bin(mesh: Mesh, radius: float, height: float) -> None:
    green, lid = surface("#2f7a4d"), surface("#24563a")
    profile = [
        (0, 0.0),
        (radius, 0),
        (1.25 * radius, 0.92 * height),
        (1.4 * radius, 0.92 * height),
        (1.3 * radius, height),
        (0, height),
    ]
    mesh.turned(profile, 4, np.array([_DARK, green, lid, lid, lid])[:, None])


def _sign(mesh: Mesh, radius: float, height: float) -> None:
    for side in (1, -1):
        mesh.box((-0.03, 0.8 * side * radius, 0.3 * height), (0.04, 0.04, 0.6 * height), _DARK)
    for x, size, look in ((0.0, 1.0, surface("#d8342c")), (0.01, 0.62, _WHITE), (-0.01, 0.62, _WHITE)):
        y, middle, reach = 1.3 * radius * size, 0.6 * height, 0.4 * height * size
        top = (x, 0, middle + reach)
        mesh.grid([[(x, -y, middle - reach / 2), (x, y, middle - reach / 2)], [top, top]], look)


def _door(mesh: Mesh) -> None:
    """These three run 1 along x from the hinge, and 1 up."""
    mesh.box((0.5, 0, 0.5), (1, 0.07, 1), _PAINT)
    mesh.box((0.82, 0, 0.8), (0.14, 0.11, 0.05), _DARK)


def _door_window(mesh: Mesh) -> None:
    for y in (-0.015, 0.015):
        mesh.grid([[(0.05, y, 0), (0.95, y, 0)], [(0.45, y, 0.93), (0.95, y, 0.93)]], surface("#3d5468"))
    mesh.box((0.97, 0, 0.5), (0.06, 0.05, 1), _PAINT)
    mesh.box((0.72, 0, 0.96), (0.56, 0.05, 0.08), _PAINT)


def _doorway(mesh: Mesh) -> None:
    mesh.box((0.5, 0, 0.5), (0.96, 0.01, 1), _DARK)


def _boom(mesh: Mesh) -> None:
    """Of length 1, from its hinge along x."""
    for stripe in range(6):
        mesh.box(
            ((stripe + 0.5) / 6, 0, 0), (1 / 6, 0.12, 0.16), _WHITE if stripe % 2 else surface("#d8342c")
        )


def _light_bar(mesh: Mesh) -> None:
    """Of width 1."""
    mesh.box((0, 0, 0.05), (0.24, 0.3, 0.1), _WHITE)
    for side in (1, -1):
        mesh.box((0, 0.325 * side, 0.06), (0.26, 0.35, 0.12), surface("#1746e0"))


_WRECKAGE = {
    "boom": _boom,
    "light_bar": _light_bar,
    "bumper": _bumper,
    "wheel": _wheel,
    "shard": _shard,
    "clod": _clod,
    "stump": _stump,
    "door": _door,
    "door window": _door_window,
    "doorway": _doorway,
}
PROP_MESHES = {"cone": _cone, "bin": _bin, "sign": _sign}
