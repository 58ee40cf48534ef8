"""Draws a vehicle's mesh once for each of its instances, in the shadow pass and in the lit one."""

from collections.abc import Sequence

import moderngl
import numpy as np

from game.components.canvas import DENT, DENTS_PER_VEHICLE
from game.render.mesh import SOLID_VERTEX
from game.render.programs import layout, refill
from game.scenario.picture import COVER_SIZE, decoded

COVER_UNIT = 2
INSTANCE = np.dtype(
    [
        ("pose", "f4", 4),
        ("ride", "f4", 4),
        ("chassis", "f4", 4),
        ("paint", "f4", 4),
        ("rolled", "f4"),
        ("dents", DENT, DENTS_PER_VEHICLE),
    ]
)
_INSTANCE_LAYOUT = {"pose": 4, "ride": 4, "chassis": 4, "paint": 4, "rolled": 1} | {
    f"{name}_{slot}": size
    for slot in range(DENTS_PER_VEHICLE)
    for name, size in (("dent", 4), ("dent_size", 2))
}


class Solid:
    def __init__(
        self,
        gl: moderngl.Context,
        programs: list[moderngl.Program],
        vertices: np.ndarray,
        covers: Sequence[str],
    ) -> None:
        self._covers = _stacked(gl, covers)
        self._vertices, self._instances = gl.buffer(vertices), gl.buffer(reserve=INSTANCE.itemsize)
        self._arrays = {
            program: gl.vertex_array(
                program,
                [
                    layout(program, self._vertices, SOLID_VERTEX),
                    layout(program, self._instances, _INSTANCE_LAYOUT, "i"),
                ],
            )
            for program in programs
        }
        self._vertex_count, self._instance_count = len(vertices), 0

    def place(self, instances: np.ndarray) -> None:
        refill(self._instances, instances)
        self._instance_count = len(instances)

    def draw(self, program: moderngl.Program) -> None:
        if self._instance_count:
            self._covers.use(COVER_UNIT)
            self._arrays[program].render(vertices=self._vertex_count, instances=self._instance_count)


def _stacked(gl: moderngl.Context, covers: Sequence[str]) -> moderngl.Texture:
    """The wheel covers' pictures, one under another."""
    if not covers:
        return gl.texture((1, 1), 4, bytes(4))
    from PIL import ImageOps

    squares = (ImageOps.fit(decoded(cover).convert("RGBA"), (COVER_SIZE, COVER_SIZE)) for cover in covers)
    return gl.texture((COVER_SIZE, COVER_SIZE * len(covers)), 4, b"".join(each.tobytes() for each in squares))
