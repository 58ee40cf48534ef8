"""A driver's three mirrors. All are cut from one view to the rear, which leaves the real blind spots."""

import moderngl

from game.render.passes.programs import UNITS, Vertices, load_program, set_uniforms, start_blending
from game.render.passes.target import Picture

_SIZE = (0.92, 0.23)  # of the rear view, in heights of the picture
# For a driver on the left: the middle, as shares of the picture; the size, in its heights; and the part seen.
_MIRRORS = (
    ((0.63, 0.895), (0.42, 0.115), (0.24, 0.24, 0.52, 0.57)),
    ((0.095, 0.29), (0.27, 0.155), (0.04, 0.04, 0.4, 0.92)),
    ((0.905, 0.29), (0.27, 0.155), (0.56, 0.04, 0.4, 0.92)),
)


class Mirrors:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl, self._cover = gl, Vertices(gl, {})
        self._picture: Picture | None = None

    def picture(self, size: tuple[int, int]) -> Picture:
        """To draw the rear view into, for a pane of that size."""
        wanted = round(_SIZE[0] * size[1]) + 1, round(_SIZE[1] * size[1]) + 1
        if self._picture is None or self._picture.size != wanted:
            self._picture = Picture(self._gl, wanted)
        return self._picture

    def draw(self, size: tuple[int, int], keeps_left: bool) -> None:
        program, unit = load_program(self._gl, "mirror"), min(size[1], 0.5625 * size[0])
        self.picture(size).texture.use(UNITS["picture"])
        start_blending(self._gl)
        for number, ((x, y), (width, height), part) in enumerate(_MIRRORS):
            x, shares = (
                1 - x if keeps_left and not number else x,
                (width * unit / size[0], height * unit / size[1]),
            )
            rect = x - shares[0] / 2, y - shares[1] / 2, *shares
            set_uniforms(program, rect=rect, part=part, pixels=(width * unit, height * unit))
            self._cover.draw(program, 6)
