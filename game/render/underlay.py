"""The photo or sketch that the user traces over."""

import moderngl
import numpy as np

from game.render.programs import layout, load_program, set_uniforms, start_blending
from game.scenario.picture import Picture, decoded

_UNIT = 1  # the shadow map has texture unit 0


class Underlay:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl, self.program = gl, load_program(gl, "underlay")
        self._buffer = gl.buffer(reserve=64)
        self._array = gl.vertex_array(
            self.program, [layout(self.program, self._buffer, {"place": 2, "uv": 2})]
        )
        self._picture: Picture | None = None

    def show(self, picture: Picture | None) -> None:
        if picture and picture is not self._picture:
            if self._picture is None or picture.data != self._picture.data:
                image = decoded(picture.data)
                self._texture = self._gl.texture(image.size, 4, image.convert("RGBA").tobytes())
                self._texture.build_mipmaps()
                self._texture.repeat_x = self._texture.repeat_y = False
            corners = zip(picture.footprint.outline()[:4], (1, 0, 1j, 1 + 1j))
            self._buffer.write(np.array(list(corners), np.complex64).tobytes())
            set_uniforms(self.program, photo=_UNIT, opacity=picture.opacity)
        self._picture = picture

    def draw(self) -> None:
        if self._picture:
            self._texture.use(_UNIT)
            start_blending(self._gl)
            self._array.render(moderngl.TRIANGLE_FAN)
            self._gl.enable_only(moderngl.NOTHING)
