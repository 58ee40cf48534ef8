"""What SDL knows about the screen and pygame doesn't pass on."""

import ctypes
import sys
from pathlib import Path

import pygame

# Windows looks for a function only in the library that is named, and not in those that it uses.
if sys.platform == "win32":
    _SDL = ctypes.CDLL(str(Path(pygame.__file__).with_name("SDL2.dll")))
else:
    _SDL = ctypes.CDLL(pygame.base.__file__)
_SDL.SDL_GetWindowFromID.restype = ctypes.c_void_p


def drawable_size(window: pygame.Window) -> tuple[int, int]:
    """In pixels. The window's size and the mouse are in points, which a scaled screen makes larger."""
    width, height = ctypes.c_int(), ctypes.c_int()
    handle = ctypes.c_void_p(_SDL.SDL_GetWindowFromID(window.id))
    _SDL.SDL_GL_GetDrawableSize(handle, ctypes.byref(width), ctypes.byref(height))
    return max(width.value, 1), max(height.value, 1)  # a minimised window may have none


def usable_area() -> pygame.Rect:
    """The main screen without its task bar, dock or menu bar, in points."""
    bounds = (ctypes.c_int * 4)()
    if _SDL.SDL_GetDisplayUsableBounds(0, bounds) != 0:
        raise pygame.error(pygame.get_error())
    return pygame.Rect(*bounds)
