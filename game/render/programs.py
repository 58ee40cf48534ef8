"""Loads shaders, and joins buffers to them."""

import re
from typing import Any

import moderngl
import numpy as np

from game.assets import SHADERS


def shader_source(name: str) -> str:
    text = (SHADERS / name).read_text(encoding="utf-8")
    return re.sub(r'#include "(.+)"', lambda found: shader_source(found[1]), text)


def load_program(gl: moderngl.Context, vertex: str, fragment: str | None = None) -> moderngl.Program:
    return gl.program(shader_source(f"{vertex}.vert"), shader_source(f"{fragment or vertex}.frag"))


def set_uniforms(program: moderngl.Program, **values: Any) -> None:
    """Skips those that the program doesn't use, since drivers drop them."""
    for name, value in values.items():
        uniform = program.get(name, None)
        if isinstance(uniform, moderngl.Uniform):
            if hasattr(value, "to_bytes") and not isinstance(value, int):
                uniform.write(value.to_bytes())
            else:
                uniform.value = value


def layout(
    program: moderngl.Program, buffer: moderngl.Buffer, sizes: dict[str, int], each: str = "v"
) -> tuple:
    """A buffer of named runs of floats, for a vertex array. Those that the driver dropped are padding."""
    used = [name for name in sizes if program.get(name, None) is not None]
    formats = " ".join(f"{size}f" if name in used else f"{size}x4" for name, size in sizes.items())
    return (buffer, f"{formats}/{each}", *used)


def start_blending(gl: moderngl.Context, also: int = moderngl.NOTHING) -> None:
    """Ordinary transparency, which leaves the picture itself opaque."""
    gl.enable_only(moderngl.BLEND | also)
    factors: Any = (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ONE, moderngl.ONE)
    gl.blend_func = factors


def refill(buffer: moderngl.Buffer, data: np.ndarray) -> None:
    """Replaces the contents, and leaves the old ones to any draw that still reads them."""
    buffer.orphan(max(data.nbytes, 4))
    if data.nbytes:
        buffer.write(np.ascontiguousarray(data).view(np.uint8))
