"""What is drawn into, and how finely."""

from functools import cached_property
from typing import NamedTuple

import moderngl
from PIL import Image

from game.render.passes.programs import UNITS, Vertices, load_program, set_uniforms


class Quality(NamedTuple):
    shadow_size: int
    smoothed: bool = False  # edges are softened afterwards
    samples: int = 0  # for each pixel. With any, shadows are softer too
    scale: float = 1.0  # of the size that is drawn. A smaller picture is stretched, and has no shadows


LOW, STANDARD, HIGH = Quality(768), Quality(1280, smoothed=True), Quality(2048, samples=4)
HURRIED = Quality(16, scale=0.5)  # low quality at the wheel, where a late frame is worse than a coarse one
QUALITIES = {"low": LOW, "standard": STANDARD, "high": HIGH}


class Picture:
    """A texture to draw into, with the buffers that each quality needs."""

    def __init__(self, gl: moderngl.Context, size: tuple[int, int]) -> None:
        self._gl, self.size = gl, size
        self.texture = gl.texture(size, 4)
        self.framebuffer = gl.framebuffer(self.texture, gl.depth_renderbuffer(size))
        # Drivers refuse a whole copy if both ends have depth buffers, and of different kinds.
        self._colours = gl.framebuffer(self.texture)

    @cached_property
    def _sampled(self) -> moderngl.Framebuffer:
        gl, samples = self._gl, min(HIGH.samples, self._gl.max_samples)
        return gl.framebuffer(
            gl.renderbuffer(self.size, samples=samples), gl.depth_renderbuffer(self.size, samples=samples)
        )

    @cached_property
    def _rough(self) -> "Picture":
        rough = Picture(self._gl, self.size)
        rough.texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
        rough.texture.repeat_x = rough.texture.repeat_y = False
        return rough

    @cached_property
    def _small(self) -> "Picture":
        return Picture(self._gl, (round(self.size[0] * HURRIED.scale), round(self.size[1] * HURRIED.scale)))

    def size_at(self, quality: Quality) -> tuple[int, int]:
        return self._small.size if quality.scale < 1 else self.size

    @cached_property
    def _cover(self) -> Vertices:
        return Vertices(self._gl, {})

    def drop_buffers(self) -> None:
        """For a picture that is finished."""
        self.__dict__.pop("_sampled", None)

    def target(self, quality: Quality, final: moderngl.Framebuffer) -> moderngl.Framebuffer:
        """Where to draw what will end up in `final`."""
        if quality.scale < 1:
            return self._small.framebuffer
        return self._sampled if quality.samples else self._rough.framebuffer if quality.smoothed else final

    def finish(self, quality: Quality, final: moderngl.Framebuffer) -> None:
        gl = self._gl
        if quality.samples:
            self._copy(self._sampled, self._colours)
            if final is not self.framebuffer:
                self.copy_to(final)
        elif quality.smoothed or quality.scale < 1:
            final.viewport = final.scissor = (0, 0, *self.size)
            final.use()
            gl.enable_only(moderngl.NOTHING)
            (self._rough if quality.smoothed else self._small).texture.use(UNITS["picture"])
            program = load_program(gl, "screen", "smooth" if quality.smoothed else "stretch")
            set_uniforms(program, pixels=self.size)
            self._cover.draw(program, 3)

    def image(self) -> Image.Image:
        return Image.frombytes("RGB", self.size, self.framebuffer.read(components=4), "raw", "RGBX", 0, -1)

    def copy_to(self, framebuffer: moderngl.Framebuffer) -> None:
        self._copy(self._colours, framebuffer)

    def _copy(self, source: moderngl.Framebuffer, to: moderngl.Framebuffer) -> None:
        to.viewport = to.scissor = (0, 0, *self.size)
        to.use()
        self._gl.copy_framebuffer(to, source)
