"""Loose things: props and debris. They are placed here, since software OpenGL is slow at small instances."""

from functools import cache

import moderngl
import numpy as np

from game.render.meshes.mesh import PAINT, SOLID_VERTEX, Mesh, surface
from game.render.passes.programs import Vertices
from game.scenario.prop import PROPS

_ORANGE, _WHITE, _DARK = surface("#f2641c"), surface("#f4f4f0"), surface("#24272c")


class Pieces(Vertices):
    def __init__(self, gl: moderngl.Context) -> None:
        super().__init__(gl, SOLID_VERTEX)
        self._shown: dict[str, bytes] | None = None

    def show(self, pieces: dict[str, np.ndarray], solids: np.ndarray | None) -> None:
        content = {name: each.tobytes() for name, each in pieces.items()}
        if solids is not None:
            self._shown = None
            self.fill(solids)
        elif content != self._shown:
            self._shown = content
            placed = (_placed(piece_mesh(name), each) for name, each in pieces.items())
            self.fill(np.concatenate([Mesh().vertices(), *placed]))


def _placed(mesh: np.ndarray, pieces: np.ndarray) -> np.ndarray:
    vertices, painted = np.tile(mesh, (len(pieces), 1, 1)), mesh[:, 6] == PAINT
    vertices[..., :3] = mesh[:, :3] @ pieces["turn"].swapaxes(1, 2) + pieces["place"][:, None]
    vertices[:, painted, 3:6] = pieces["colour"][:, None]
    return vertices.reshape(-1, mesh.shape[1])


@cache
def piece_mesh(name: str) -> np.ndarray:
    mesh = Mesh()
    if name == "shard":
        mesh.grid(
            [[(-1, -0.3, 0), (0.2, -0.6, 0.2)], [(-0.4, 0.5, 0.15), (1, 0.2, 0)]], surface("#ffffff", PAINT)
        )
        return mesh.vertices()
    radius, height = PROPS[name].radius, PROPS[name].height
    if name == "cone":
        mesh.box((0, 0, 0.02), (2 * radius, 2 * radius, 0.04), _DARK)
        profile = [
            (0, 0.0),
            *((radius * (0.8 - 0.68 * up), up * height) for up in (0, 0.4, 0.68, 1)),
            (0, height),
        ]
        mesh.turned(profile, 8, np.array([_DARK, _ORANGE, _WHITE, _ORANGE, _ORANGE])[:, None])
    elif name == "bin":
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
    else:
        for side in (1, -1):
            mesh.box((-0.03, 0.8 * side * radius, 0.3 * height), (0.04, 0.04, 0.6 * height), _DARK)
        for x, size, look in ((0.0, 1.0, surface("#d8342c")), (0.01, 0.62, _WHITE), (-0.01, 0.62, _WHITE)):
            y, middle, reach = 1.3 * radius * size, 0.6 * height, 0.4 * height * size
            top = (x, 0, middle + reach)
            mesh.grid([[(x, -y, middle - reach / 2), (x, y, middle - reach / 2)], [top, top]], look)
    return mesh.vertices()
