"""Shown while the physics loads, which on the very first start means compiling it."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Thread

from imgui_bundle import imgui

from game.ui.app.shell import Screen, Shell
from game.ui.toolkit import theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.logo import draw_logo
from game.words import tr

_USUAL_COMPILE_TIME = 25.0  # s
_NOTICEABLE = 1.5  # s


def _load_physics() -> None:
    from game.physics.core.cache import has_compiled
    from game.ui.start import warming_up

    warming_up.what_a_crash_needs()
    if has_compiled():
        Thread(target=warming_up.the_rest, daemon=True).start()


class LoadingScreen(Screen):
    def __init__(self, shell: Shell, then: Callable[[], None]) -> None:
        self._shell, self._then = shell, then
        self._loading = ThreadPoolExecutor(1).submit(_load_physics)
        self._waited = 0.0

    def frame(self) -> None:
        gui, painter = self._shell.gui, imgui.get_background_draw_list()
        self._waited += gui.elapsed
        painter.add_rect_filled((0, 0), vec(gui.size), theme.packed(theme.NIGHT))
        middle = gui.size / 2
        draw_logo(gui, painter, middle - 60j, 64, centred=True)
        low = middle - 160 + 10j
        for share, colour in (
            (1, theme.RAISED),
            (1 - math.exp(-2 * self._waited / _USUAL_COMPILE_TIME), theme.ACCENT),
        ):
            painter.add_rect_filled(vec(low), vec(low + 320 * share + 8j), theme.packed(colour), 4)
        if self._waited > _NOTICEABLE:
            note = tr("Compiling the physics for this computer. This happens only once.")
            gui.write(painter, middle + 40j, note, theme.MUTED, anchor=0.5)
        if self._loading.done():
            self._loading.result()
            self._then()
