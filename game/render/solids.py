"""Draws a mesh once for each of its instances, in the shadow pass and in the lit one."""

import moderngl
import numpy as np

from game.components.canvas import DENT, DENTS_PER_VEHICLE
from game.render.mesh import SOLID_VERTEX
from game.render.programs import layout, refill

INSTANCE = np.dtype(
    [("pose", "f4", 4), ("paint", "f4", 4), ("rolled", "f4"), ("dents", DENT, DENTS_PER_VEHICLE)]
)
_INSTANCE_LAYOUT = {"pose": 4, "paint": 4, "rolled": 1} | {
    f"{name}_{slot}": size
    for slot in range(DENTS_PER_VEHICLE)
    for name, size in (("dent", 4), ("dent_size", 2))
}


class Solid:
    def __init__(self, gl: moderngl.Context, programs: list[moderngl.Program], vertices: np.ndarray) -> None:
        self._vertices, self._instances = gl.buffer(reserve=4), gl.buffer(reserve=INSTANCE.itemsize)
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
        self.reshape(vertices)
        self.place(np.zeros(1, INSTANCE))

    def reshape(self, vertices: np.ndarray) -> None:
        refill(self._vertices, vertices)
        self._vertex_count = len(vertices)

    def place(self, instances: np.ndarray) -> None:
        refill(self._instances, instances)
        self._instance_count = len(instances)

    def draw(self, program: moderngl.Program) -> None:
        if self._vertex_count and self._instance_count:
            self._arrays[program].render(vertices=self._vertex_count, instances=self._instance_count)
