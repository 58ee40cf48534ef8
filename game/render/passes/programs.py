"""Loads shaders, and joins buffers to them."""

import re
from typing import Any

import moderngl
import numpy as np

from game.assets import SHADERS

UNITS = {"shadow_map": 0, "photo": 1, "covers": 2, "dents": 3, "sprites": 4, "picture": 5}  # for each texture


def shader_source(name: str, defines: tuple[str, ...] = ()) -> str:
    text = (SHADERS / name).read_text(encoding="utf-8")
    text = re.sub(r'#include "(.+)"', lambda found: shader_source(found[1]), text)
    return text.replace(" core\n", " core\n" + "".join(f"#define {each}\n" for each in defines), 1)


def load_program(
    gl: moderngl.Context, vertex: str, fragment: str = "", defines: tuple[str, ...] = ()
) -> moderngl.Program:
    """Compiled once for each set of defines. Software OpenGL would run both sides of a branch instead."""
    gl.extra = known = gl.extra or {}
    if (key := (vertex, fragment, defines)) not in known:
        one, other = (
            shader_source(each, defines) for each in (f"{vertex}.vert", f"{fragment or vertex}.frag")
        )
        known[key] = gl.program(one, other)
        set_uniforms(known[key], **UNITS)
    return known[key]


def set_uniforms(program: moderngl.Program, **values: Any) -> None:
    """Skips those that the program doesn't use, since drivers drop them."""
    for name, value in values.items():
        if isinstance(uniform := program.get(name, None), moderngl.Uniform):
            uniform.value = value


class Vertices:
    """A buffer of named runs of floats, which any program can draw, once or for each of many instances."""

    def __init__(
        self, gl: moderngl.Context, sizes: dict[str, int], per_instance: dict[str, int] | None = None
    ) -> None:
        self._gl, self.count, self.instances = gl, 0, 1
        self._parts = [
            (gl.buffer(reserve=4), each, kind) for each, kind in ((sizes, "v"), (per_instance, "i")) if each
        ]
        self._corners: moderngl.Buffer | None = None
        self._arrays: dict[moderngl.Program, moderngl.VertexArray] = {}

    def fill(self, vertices: np.ndarray, corners: np.ndarray | None = None) -> None:
        """`corners` picks each triangle's vertices, by 32-bit index. Give it always or never."""
        self.count = len(vertices if corners is None else corners)
        _refill(self._parts[0][0], vertices)
        if corners is not None:
            self._corners = self._corners or self._gl.buffer(reserve=4)
            _refill(self._corners, corners)

    def place(self, instances: np.ndarray) -> None:
        self.instances = len(instances)
        _refill(self._parts[1][0], instances)

    def draw(self, program: moderngl.Program, count: int | None = None, first: int = 0) -> None:
        count = self.count - first if count is None else count
        if count and self.instances:
            if program not in self._arrays:
                self._arrays[program] = self._gl.vertex_array(
                    program, [_layout(program, *each) for each in self._parts], self._corners
                )
            self._arrays[program].render(moderngl.TRIANGLES, count, first, self.instances)


class GrowingVertices(Vertices):
    """Holds the start of an array that is filled bit by bit, and sends each part once."""

    _source: np.ndarray | None = None

    def keep_up_with(self, vertices: np.ndarray) -> None:
        buffer, source = self._parts[0][0], vertices if vertices.base is None else vertices.base
        if source is not self._source:
            self._source, self.count = source, 0
            buffer.orphan(max(source.nbytes, 4))
        if len(vertices) > self.count:
            buffer.write(vertices[self.count :].view(np.uint8), self.count * vertices.itemsize)
            self.count = len(vertices)


def _layout(program: moderngl.Program, buffer: moderngl.Buffer, sizes: dict[str, int], each: str) -> tuple:
    """The runs that the driver dropped are padding."""
    used = [name for name in sizes if program.get(name, None) is not None]
    formats = " ".join(f"{size}f" if name in used else f"{size}x4" for name, size in sizes.items())
    return (buffer, f"{formats}/{each}", *used)


def _refill(buffer: moderngl.Buffer, data: np.ndarray) -> None:
    """Replaces the contents, and leaves the old ones to any draw that still reads them."""
    buffer.orphan(max(data.nbytes, 4))
    if data.nbytes:
        buffer.write(np.ascontiguousarray(data).view(np.uint8))


def start_blending(gl: moderngl.Context, also: int = moderngl.NOTHING, premultiplied: bool = True) -> None:
    """Transparency that leaves the picture itself opaque."""
    gl.enable_only(moderngl.BLEND | also)
    source = moderngl.ONE if premultiplied else moderngl.SRC_ALPHA
    factors: Any = (source, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ONE, moderngl.ONE)
    gl.blend_func = factors
