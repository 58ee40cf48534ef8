"""What all shaders know about the frame, laid out as in frame.glsl."""

from typing import Any

import moderngl
import numpy as np

from game.components.canvas import MOST_BENDS
from game.render.atmosphere import MOST_BEAMS

_PAIRS = {
    "eye": "time",
    "to_sun": "wet",
    "sunlight": "snow",
    "skylight": "lamps",
    "bounce": "pixel_size",
    "haze_colour": "haze_start",
    "zenith": "haze_rate",
    "fog": "gloom",
}
_LAYOUT = np.dtype(
    [
        *((name, "V64") for name in ("view_projection", "from_sun", "to_shadow")),
        ("beams", "f4", (MOST_BEAMS, 4)),
        ("bends", "f4", (MOST_BENDS, 4)),
        *(field for vector, number in _PAIRS.items() for field in ((vector, "f4", 3), (number, "f4"))),
        ("lens", "f4", 2),
        ("shadow_texel", "f4"),
        ("contour_step", "f4"),
        ("beam_heights", "f4", MOST_BEAMS),
    ]
)


class FrameData:
    def __init__(self, gl: moderngl.Context) -> None:
        self._buffer = gl.buffer(reserve=_LAYOUT.itemsize)

    def send(self, beams: list, bends: list, **values: Any) -> None:
        data = np.zeros(1, _LAYOUT)
        for name, value in values.items():
            data[name] = value
        data["beam_heights"][0, : len(beams)] = [each[4] for each in beams]
        for name, rows in (("beams", [each[:4] for each in beams]), ("bends", bends)):
            data[name][0, : len(rows)] = np.reshape(rows, (-1, 4))
        self._buffer.orphan()
        self._buffer.write(data.tobytes())
        self._buffer.bind_to_uniform_block(0)
