"""The photo or sketch that the user traces over."""

import moderngl
import numpy as np

from game.render.meshes.road import GROUND_VERTEX, coloured
from game.render.passes.programs import UNITS, Vertices, load_program, set_uniforms
from game.scenario.picture import Picture, decoded


class Underlay:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl, self._quad = gl, Vertices(gl, GROUND_VERTEX)
        self._picture: Picture | None = None

    def show(self, picture: Picture | None) -> None:
        if picture and picture is not self._picture:
            if self._picture is None or picture.data != self._picture.data:
                image = decoded(picture.data)
                self._texture = self._gl.texture(image.size, 4, image.convert("RGBA").tobytes())
                self._texture.build_mipmaps()
                self._texture.repeat_x = self._texture.repeat_y = False
            self._quad.fill(coloured(picture.footprint.outline()[[0, 1, 2, 0, 2, 3]], (0, 0, 0, 0)))
        self._picture = picture

    def draw(self, layer: float, terrain: Vertices | None = None) -> None:
        """On the terrain, or else on flat ground."""
        if self._picture:
            program = load_program(self._gl, "underlay", "", ("UNEVEN",) if terrain else ())
            corners = self._picture.footprint.outline()[:3]
            places = np.c_[corners.real, corners.imag, np.ones(3)]
            across, down = (tuple(np.linalg.solve(places, each)) for each in ((1, 0, 0), (0, 0, 1)))
            set_uniforms(program, opacity=self._picture.opacity, layer=layer, across=across, down=down)
            self._texture.use(UNITS["photo"])
            (terrain or self._quad).draw(program)
