"""One frame as a PNG."""

from collections.abc import Generator, Sequence
from pathlib import Path

import moderngl
from PIL.PngImagePlugin import PngInfo

from game.formats.storage.outputs import MAKER
from game.formats.storage.saving import replacing
from game.render.cameras.camera import Camera
from game.share.film import Film, Studio, steady


def save_still(
    gl: moderngl.Context, film: Film, path: Path, time: float, cameras: Sequence[Camera] = ()
) -> Generator[float, None, None]:
    with replacing(path) as file:
        yield 0.0
        image = Studio(gl, steady(film)).still(time, cameras)
        yield 0.6
        notes = PngInfo()
        notes.add_text("Software", MAKER)
        image.save(file, "png", compress_level=3, pnginfo=notes)
