"""The photo or sketch that the user traces over."""

import moderngl
import numpy as np

from game.render.passes.programs import UNITS, Vertices, load_program, set_uniforms
from game.scenario.picture import Picture, decoded


class Underlay:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl, self._quad = gl, Vertices(gl, {"place": 2, "uv": 2})
        self._picture: Picture | None = None

    def show(self, picture: Picture | None) -> None:
        if picture and picture is not self._picture:
            if self._picture is None or picture.data != self._picture.data:
                image = decoded(picture.data)
                self._texture = self._gl.texture(image.size, 4, image.convert("RGBA").tobytes())
                self._texture.build_mipmaps()
                self._texture.repeat_x = self._texture.repeat_y = False
            corners = np.array(list(zip(picture.footprint.outline()[:4], (1, 0, 1j, 1 + 1j))), np.complex64)
            self._quad.fill(corners[[0, 1, 2, 0, 2, 3]])
        self._picture = picture

    def draw(self) -> None:
        if self._picture:
            program = load_program(self._gl, "underlay")
            set_uniforms(program, opacity=self._picture.opacity)
            self._texture.use(UNITS["photo"])
            self._quad.draw(program)
