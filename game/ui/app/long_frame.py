"""Shows a bar while a heavy scene holds a frame up. The interface is in mid-frame, so it draws by itself."""

import time

import pygame
from PIL import Image, ImageDraw

from game.errors import CrashlabError
from game.render.display import Display
from game.render.passes.target import Picture
from game.ui.toolkit import theme
from game.waiting import MAY_CANCEL
from game.words import tr

_PATIENCE, _EVERY = 0.7, 0.15  # s


class LongFrame:
    def __init__(self, display: Display) -> None:
        self._display, self._due = display, time.perf_counter() + _PATIENCE

    def simulating(self, share: float) -> None:
        if time.perf_counter() < self._due:
            return
        if any(each.key == pygame.K_ESCAPE for each in pygame.event.get(pygame.KEYDOWN)) and MAY_CANCEL.get():
            raise CrashlabError(tr("The simulation was cancelled."))
        self._draw(share)
        self._due = time.perf_counter() + _EVERY

    def _draw(self, share: float) -> None:
        from game.share.titles import plate_of

        display, (width, height) = self._display, self._display.pixel_size
        night, raised, accent = (
            tuple(round(255 * part) for part in each) for each in (theme.NIGHT, theme.RAISED, theme.ACCENT)
        )
        image = Image.new("RGB", (width, height), night)
        for done, colour in ((1.0, raised), (share, accent)):
            box = 0.35 * width, 0.5 * height, (0.35 + 0.3 * done) * width, 0.512 * height
            ImageDraw.Draw(image).rounded_rectangle(box, height / 180, colour)
        words = plate_of(
            tr("Simulating. Esc cancels.") if MAY_CANCEL.get() else tr("Simulating"), max(height // 36, 9)
        )
        image.paste(words, ((width - words.width) // 2, round(0.54 * height)), words)
        picture = Picture(display.gl, image.size)
        picture.texture.write(image.tobytes("raw", "RGBX", 0, -1))
        picture.copy_to(display.gl.screen)
        display.window.flip()
