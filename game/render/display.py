"""Opens the window and its OpenGL context, on a screen or off it."""

import os
import sys
from contextlib import suppress
from functools import partial

import moderngl
import pygame

from game.errors import CrashlabError
from game.render import sdl
from game.words import tr, tr_later

_USUAL_WINDOW, _SMALLEST_WINDOW = (1280, 720), (960, 600)
_TITLE_BAR, _BORDER = 40, 8  # points, at most; a window's own can't be measured before it opens
_NO_OPENGL = tr_later("""Crashlab needs OpenGL 3.3, and could not start it ({reason}).
  Windows and macOS: update the graphics driver or the system. A remote desktop or a virtual machine needs
    3-D acceleration turned on.
  Debian and Ubuntu: sudo apt install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri
`crashlab run` gives the numbers without any graphics.""")
_NO_SCREEN = tr_later("""There is no display to open a window on.
Start Crashlab from a desktop, or use `crashlab run` or `crashlab snapshot`, which need none.""")


def placed_in(area: pygame.Rect) -> pygame.Rect:
    """The usual window, made smaller if it wouldn't fit there with its frame."""
    room = pygame.Rect(
        area.left + _BORDER,
        area.top + _TITLE_BAR,
        area.width - 2 * _BORDER,
        area.height - _TITLE_BAR - _BORDER,
    )
    usual = pygame.Rect((0, 0), _USUAL_WINDOW)
    usual.center = room.center
    return usual.clip(room)


def _opened(size: tuple[int, int] | None, hidden: bool) -> pygame.Window:
    new = partial(pygame.Window, "Crashlab", opengl=True, resizable=True, hidden=hidden, allow_high_dpi=True)
    if size:
        return new(size)
    place = placed_in(sdl.usable_area())
    window = new(place.size, place.topleft)
    window.minimum_size = min(_SMALLEST_WINDOW[0], place.width), min(_SMALLEST_WINDOW[1], place.height)
    if place.size != _USUAL_WINDOW:  # a small screen has nothing to spare
        window.maximize()
    return window


class Display:
    def __init__(self, size: tuple[int, int] | None = None, hidden: bool = False) -> None:
        """With no `size`, in points, the window gets one that fits the screen."""
        os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # Windows then counts in points, as macOS does
        if hidden and sys.platform == "linux":
            os.environ["SDL_VIDEODRIVER"] = "offscreen"
        try:
            pygame.display.init()
            if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
                raise CrashlabError(tr(_NO_SCREEN))
            for attribute, value in (
                (pygame.GL_CONTEXT_MAJOR_VERSION, 3),
                (pygame.GL_CONTEXT_MINOR_VERSION, 3),
                (pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE),
                (pygame.GL_CONTEXT_FLAGS, pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG),
                (pygame.GL_DEPTH_SIZE, 24),
            ):
                pygame.display.gl_set_attribute(attribute, value)
            self.window = _opened(size, hidden)
            moderngl.init_context()
            self.gl = moderngl.get_context()
            if self.gl.version_code < 330:
                raise RuntimeError(f"this driver offers only {self.gl.info['GL_VERSION']}")
        except (pygame.error, RuntimeError, OSError, moderngl.Error) as error:
            raise CrashlabError(tr(_NO_OPENGL).format(reason=error)) from None
        self.gl.gc_mode = "context_gc"

    @property
    def pixel_size(self) -> tuple[int, int]:
        return sdl.drawable_size(self.window)

    @property
    def density(self) -> float:
        """Pixels to a point. It changes as the window moves to another screen."""
        return self.pixel_size[0] / self.window.size[0]

    @property
    def is_software(self) -> bool:
        return any(
            name in self.gl.info["GL_RENDERER"]
            for name in ("llvmpipe", "softpipe", "Software", "Basic Render")
        )

    def fill_screen(self, full: bool) -> None:
        with suppress(pygame.error):  # a desktop may refuse, and a window is still usable
            if full:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()

    def close(self) -> None:
        self.window.destroy()
        pygame.quit()
