"""Loose things: props and debris. They are placed here, since software OpenGL is slow at small instances."""

import moderngl
import numpy as np

from game.render.meshes.loose_things import piece_mesh
from game.render.meshes.mesh import GROUND_LEVEL, PAINT, SOLID_VERTEX, Mesh
from game.render.passes.programs import Vertices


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
    vertices[..., GROUND_LEVEL] = pieces["place"][:, 2:]
    vertices[:, painted, 3:6] = pieces["colour"][:, None]
    return vertices.reshape(-1, mesh.shape[1])
