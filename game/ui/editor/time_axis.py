"""The stretch of time that the timeline shows, and the ruler that scrubs and zooms it."""

import math

from imgui_bundle import imgui

from game.components.playback import Playback
from game.simulation.results.rollover import crash_moments
from game.ui.toolkit import theme
from game.ui.toolkit.gui import Gui, Rect, vec
from game.ui.toolkit.symbols import impact_mark
from game.ui.toolkit.widgets import BUTTON_HEIGHT, fill, hotspot
from game.words import local_numbers

_INSET = 12.0  # so that a key at either end shows whole
_SNAP = 6.0
_TICKS = (0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 60, 120)


class TimeAxis:
    def __init__(self) -> None:
        self.start, self.span = 0.0, math.inf
        self.left, self.per_second, self.end = 0.0, 1.0, 1.0

    def x_of(self, time: float) -> float:
        return self.left + (time - self.start) * self.per_second

    def time_at(self, x: float) -> float:
        return self.start + (x - self.left) / self.per_second

    def ruler(self, gui: Gui, playback: Playback, key_times: list[float]) -> Rect:
        recording, painter = playback.stage.recording, imgui.get_window_draw_list()
        size = complex(imgui.get_content_region_avail().x, BUTTON_HEIGHT)
        _, rect = hotspot(gui, "ruler", size)
        if imgui.is_item_hovered():
            self._zoom(gui, recording.duration)
        shown = min(self.span, recording.duration)
        self.start = min(max(self.start, 0.0), recording.duration - shown)
        self.left, self.end = rect.low.real + _INSET, self.start + shown
        self.per_second = (size.real - 2 * _INSET) / shown
        impacts = [each.time for each in crash_moments(recording)[:50]]
        if imgui.is_item_active():
            time = self.time_at(gui.mouse.real)
            near = (each for each in key_times + impacts if abs(each - time) * self.per_second < _SNAP)
            playback.playing = False
            playback.seek(next(near, round(time * 20) / 20 if self.per_second < 300 else time))

        fill(rect, theme.RAISED, rounding=7)
        tick = next((each for each in _TICKS if each * self.per_second > 52), _TICKS[-1])
        for count in range(math.ceil(self.start / tick), math.floor(self.end / tick + 1e-6) + 1):
            foot = complex(self.x_of(count * tick), rect.high.imag)
            painter.add_line(vec(foot), vec(foot - 7j), theme.packed(theme.MUTED))
            gui.write(
                painter, foot - 10j, local_numbers(f"{count * tick:g}"), theme.MUTED, 13, anchor=0.5 + 1j
            )
        for impact in (each for each in impacts if self.start <= each <= self.end):
            impact_mark(painter, complex(self.x_of(impact), rect.centre.imag), 10)
        return rect

    def _zoom(self, gui: Gui, duration: float) -> None:
        io, held = imgui.get_io(), self.time_at(gui.mouse.real)
        self.start -= 30 * io.mouse_wheel_h / self.per_second
        if io.mouse_wheel:
            old = min(self.span, duration)
            span = max(old * 0.8**io.mouse_wheel, 0.5)
            self.start, self.span = (
                held - (held - self.start) * span / old,
                span if span < duration else math.inf,
            )
