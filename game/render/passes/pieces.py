"""Loose things: props, debris and what has been knocked down.

They are placed here, since software OpenGL is slow at small instances.
"""

import moderngl
import numpy as np

from game.components.canvas import Fallen
from game.render.meshes.loose_things import piece_mesh
from game.render.meshes.mesh import GROUND_LEVEL, PAINT, PLAIN, RAIL, SOLID_VERTEX, Mesh
from game.render.meshes.scenery import obstacle_mesh
from game.render.passes.programs import Vertices


class Pieces(Vertices):
    def __init__(self, gl: moderngl.Context) -> None:
        super().__init__(gl, SOLID_VERTEX)
        self._shown: tuple | None = None

    def show(self, pieces: dict[str, np.ndarray], fallen: list[Fallen], solids: np.ndarray | None) -> None:
        content = (
            {name: each.tobytes() for name, each in pieces.items()},
            [(each.thing, each.place, each.turn.tobytes()) for each in fallen],
        )
        if solids is not None:
            self._shown = None
            self.fill(solids)
        elif content != self._shown:
            self._shown = content
            placed = (_placed(piece_mesh(name), each) for name, each in pieces.items())
            self.fill(np.concatenate([Mesh().vertices(), *placed, *map(_lying, fallen)]))


def _placed(mesh: np.ndarray, pieces: np.ndarray) -> np.ndarray:
    # Built with the pieces along the last axis, where NumPy is quickest.
    vertices, painted = np.empty((*mesh.shape, len(pieces)), np.float32), mesh[:, 6] == PAINT
    turned = mesh[:, :3] @ pieces["turn"].T.reshape(3, -1)
    vertices[:, :3] = turned.reshape(len(mesh), 3, -1) + pieces["place"].T
    vertices[:, 3:] = mesh[:, 3:, None]
    vertices[:, GROUND_LEVEL] = pieces["place"][:, 2]
    vertices[painted, 3:6] = pieces["colour"].T
    return vertices.transpose(2, 0, 1).reshape(-1, mesh.shape[1])


def _lying(fallen: Fallen) -> np.ndarray:
    mesh, foot = obstacle_mesh(fallen.thing), fallen.thing.footprint.centre
    vertices = mesh.vertices[mesh.corners]
    vertices[:, :3] = (vertices[:, :3] - (foot.real, foot.imag, 0)) @ fallen.turn.T + fallen.place
    vertices[vertices[:, 6] == RAIL, 6] = PLAIN  # it no longer bends with the rest
    vertices[:, GROUND_LEVEL] = fallen.place[2] - 0.4
    return vertices
