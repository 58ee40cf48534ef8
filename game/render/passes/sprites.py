"""Things that always face the camera: sparks, smoke, rain, lit lamps and gizmos."""

import moderngl
import numpy as np

from game.components.canvas import SPRITE
from game.render.passes.programs import UNITS, Vertices, load_program

_ROW = 256  # sprites, of three texels each


class Sprites:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl, self._quads = gl, Vertices(gl, {})
        self._texture = gl.texture((3 * _ROW, 1), 4, dtype="f4")

    def draw(self, under: list[np.ndarray], over: list[np.ndarray]) -> None:
        """Those `over` show through everything."""
        hidden, count = sum(map(len, under)), sum(map(len, under + over))
        if not count:
            return
        rows, gl = -(-count // _ROW), self._gl
        if rows > self._texture.height:
            self._texture = gl.texture((3 * _ROW, 2 * rows), 4, dtype="f4")
        self._texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
        padding = bytes((rows * _ROW - count) * SPRITE.itemsize)
        self._texture.write(
            b"".join([*(each.tobytes() for each in under + over), padding]), (0, 0, 3 * _ROW, rows)
        )
        self._texture.use(UNITS["sprites"])
        self._quads.draw(load_program(gl, "sprite"), 6 * hidden)
        gl.disable(moderngl.DEPTH_TEST)
        self._quads.draw(load_program(gl, "sprite"), 6 * (count - hidden), 6 * hidden)
