"""Things that give their own light and always face the camera: sparks, lit lamps and gizmos."""

import moderngl
import numpy as np

from game.components.canvas import Sphere
from game.render.programs import layout, load_program, refill

_VERTEX = {"head": 3, "tail": 3, "colour": 4, "shape": 2, "corner": 2}
_CORNERS = np.array([(1, 1), (-1, 1), (-1, -1), (1, 1), (-1, -1), (1, -1)], np.float32)
_SPARK_RADIUS = 0.022
_EMBER, _WHITE_HOT = np.array([1.0, 0.3, 0.03]), np.array([1.0, 0.92, 0.45])


class Glows:
    def __init__(self, gl: moderngl.Context) -> None:
        self.program = load_program(gl, "glow")
        self._buffer = gl.buffer(reserve=4)
        self._array = gl.vertex_array(self.program, [layout(self.program, self._buffer, _VERTEX)])

    def draw_streaks(self, streaks: np.ndarray) -> None:
        rows, heat = np.zeros((len(streaks), 12), np.float32), streaks["heat"][:, None]
        rows[:, 0:3], rows[:, 3:6] = streaks["head"], streaks["tail"]
        rows[:, 6:9], rows[:, 9:10] = _EMBER + heat * (_WHITE_HOT - _EMBER), np.minimum(3 * heat, 1)
        rows[:, 10] = _SPARK_RADIUS
        self._draw(rows)

    def draw_spheres(self, spheres: list[Sphere], shaded: bool) -> None:
        rows = [(*each.centre, *each.centre, *each.colour, 1, each.radius, shaded) for each in spheres]
        self._draw(np.array(rows, np.float32).reshape(-1, 12))

    def _draw(self, rows: np.ndarray) -> None:
        # Whole vertices, since software OpenGL draws small instances one at a time.
        vertices = np.empty((len(rows), 6, 14), np.float32)
        vertices[..., :12], vertices[..., 12:] = rows[:, None], _CORNERS
        if len(rows):
            refill(self._buffer, vertices)
            self._array.render(vertices=6 * len(rows))
