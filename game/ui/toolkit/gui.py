"""One frame of the interface. Places are complex, right and down, in units that scale with the window."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import moderngl
import pygame
from imgui_bundle import imgui, implot

from game.colours import Rgb
from game.ui.toolkit import theme
from game.ui.toolkit.fonts import Fonts
from game.ui.toolkit.gamepad import Gamepad
from game.ui.toolkit.imgui_renderer import ImguiRenderer, fingerprint

_DESIGN_SIZE, _LEAST_SIZE = (1280, 720), (1100, 640)
_LONGEST_LINE = 120  # letters
_SMALLEST = 10.0
_EASING = 13.0  # per second
_REST_AFTER, _REDRAW_EVERY = 1.5, 0.5  # s without a change; s between frames from then on


class Rect(NamedTuple):
    low: complex
    high: complex

    @property
    def centre(self) -> complex:
        return (self.low + self.high) / 2

    @property
    def size(self) -> complex:
        return self.high - self.low


@dataclass
class Typing:
    """The number field that is being typed in, or whose last entry was refused."""

    field: int
    text: str
    waiting: str = ""  # typed before the field had the keyboard
    frames: int = 0
    problem: str = ""
    is_finished: bool = False  # without Enter, by a shortcut that needs the value


def vec(place: complex) -> tuple[float, float]:
    return place.real, place.imag


def as_place(vector: imgui.ImVec2) -> complex:
    return complex(vector.x, vector.y)


class Gui:
    def __init__(self, gl: moderngl.Context) -> None:
        self._context = imgui.create_context()
        self._plots = implot.create_context()
        io = imgui.get_io()
        io.set_ini_filename("")
        system = imgui.get_platform_io()  # only on Windows does ImGui reach the clipboard by itself
        system.platform_get_clipboard_text_fn = lambda _: pygame.scrap.get_text().replace("\t", " ")
        system.platform_set_clipboard_text_fn = lambda _, text: pygame.scrap.put_text(text)
        theme.apply_theme()
        self.fonts = Fonts()
        # Kept here, since ImGui loses a shortcut whose Ctrl is let go within the same frame.
        self.presses: set[tuple[imgui.Key, int]] = set()
        self.typed = ""  # in this frame
        self.clicked = False  # a button, in this frame
        self.typing: Typing | None = None
        self.gamepad = Gamepad()
        self.renderer = ImguiRenderer(gl)
        self.rects: dict[str, Rect] = {}  # where each named widget was last drawn
        self.scale, self.size, self.elapsed = 1.0, complex(*_DESIGN_SIZE), 0.0
        self.backdrop: Callable[[], None] | None = None  # puts a finished picture behind this frame
        self.unchanged_for = 0.0  # s; whatever changes the window behind the interface sets it to 0
        self._fingerprint, self._undrawn_for = 0, 0.0
        self.cut_short: set[str] = set()  # words that have not fitted, for whoever checks a translation
        self.plot_limits: dict[str, implot.Rect] = {}  # as each graph was last drawn
        self._eased: dict[str, float] = {}

    def fit(self, window: tuple[int, int], density: float, preference: float = 1.0) -> None:
        """A larger window gets larger type and more room, but never less room than the panels need."""
        natural = min(side / design for side, design in zip(window, _DESIGN_SIZE)) ** 0.75
        self.scale = min(natural * preference, *(side / least for side, least in zip(window, _LEAST_SIZE)))
        self.size = complex(*window) / self.scale
        io = imgui.get_io()
        io.display_size = imgui.ImVec2(*vec(self.size))
        io.display_framebuffer_scale = imgui.ImVec2(self.scale * density, self.scale * density)

    def begin(self, elapsed: float) -> None:
        self.elapsed = imgui.get_io().delta_time = max(elapsed, 1e-4)
        self.rects, self.clicked, self.backdrop = {}, False, None
        self.fonts.update()
        imgui.new_frame()
        self.fonts.mend_sizes()

    def end(self, pixels: tuple[int, int]) -> bool:
        """Whether it drew. A window at rest seldom does, which spares a laptop's battery."""
        self.presses, self.gamepad.presses, self.typed = set(), set(), ""
        imgui.render()
        last, self._fingerprint = self._fingerprint, fingerprint(imgui.get_draw_data())
        self.unchanged_for = self.unchanged_for + self.elapsed if last == self._fingerprint else 0.0
        self._undrawn_for += self.elapsed
        if self.unchanged_for > _REST_AFTER and self._undrawn_for < _REDRAW_EVERY:
            return False
        self._undrawn_for = 0.0
        if self.backdrop:
            self.backdrop()
        self.renderer.draw(imgui.get_draw_data(), pixels)
        return True

    def close(self) -> None:
        implot.destroy_context(self._plots)
        imgui.destroy_context(self._context)

    @property
    def mouse(self) -> complex:
        return as_place(imgui.get_mouse_pos())

    @property
    def dialog_is_open(self) -> bool:
        return imgui.is_popup_open("", imgui.PopupFlags_.any_popup)

    def pressed(self, key: imgui.Key, modifiers: int = 0, repeat: bool = False, typing: bool = False) -> bool:
        """A shortcut. None fires under a dialog, or while the user types unless it is for `typing`."""
        io = imgui.get_io()
        held = (
            repeat
            and imgui.is_key_pressed(key)
            and not imgui.is_key_pressed(key, False)
            and io.key_mods == modifiers
        )
        if not (held or (key, modifiers) in self.presses) or (io.want_text_input and not typing):
            return False
        return not self.dialog_is_open

    def ease(self, name: str, goal: float, start: float | None = None) -> float:
        """A value that glides to `goal` over the next frames."""
        value = self._eased.get(name, goal if start is None else start)
        value += (goal - value) * min(1.0, _EASING * self.elapsed)
        self._eased[name] = goal if abs(goal - value) < 0.003 else value
        return self._eased[name]

    def restart_animations(self) -> None:
        self._eased.clear()

    def measure(self, text: str, size: float = theme.BODY, bold: bool = False, wrap: float = -1.0) -> complex:
        imgui.push_font(self.fonts[bold], size)
        box = as_place(imgui.calc_text_size(self.fonts.legible(text), wrap_width=wrap))
        imgui.pop_font()
        return box

    def write(
        self,
        painter: imgui.ImDrawList,
        place: complex,
        text: str,
        colour: Rgb = theme.TEXT,
        size: float = theme.BODY,
        bold: bool = False,
        anchor: complex = 0j,
        wrap: float = 0.0,
        width: float = 0.0,
    ) -> None:
        """Text outside the flow of widgets. `anchor` is the share of its box that lies at `place`.

        One line that is longer than `width` is set in smaller type.
        """
        if width and (length := self.measure(text, size, bold).real) > width:
            size = max(math.floor(size * width / length), _SMALLEST)
            if (short := self.shortened(text, width + 3, size, bold)).endswith("…"):
                self.cut_short.add(text)
                text = short
        if anchor:
            box = self.measure(text, size, bold)
            place -= complex(box.real * anchor.real, box.imag * anchor.imag)
        painter.add_text(
            self.fonts[bold],
            size,
            vec(place),
            theme.packed(colour),
            self.fonts.legible(text),
            wrap_width=wrap,
        )

    def write_within(
        self,
        painter: imgui.ImDrawList,
        corner: complex,
        room: complex,
        text: str,
        colour: Rgb,
        size: float = theme.BODY,
    ) -> None:
        """Wrapped, and in smaller type if it would not fit."""
        while (height := self.measure(text, size, wrap=room.real).imag) > room.imag and size > _SMALLEST:
            size -= 1
        if height > room.imag:
            self.cut_short.add(text)
        self.write(painter, corner, text, colour, size, wrap=room.real)

    def shortened(
        self, text: str, width: float, size: float = theme.BODY, bold: bool = False, keep_end: bool = False
    ) -> str:
        text = " ".join(text.split())
        text = text[-_LONGEST_LINE:] if keep_end else text[:_LONGEST_LINE]
        if self.measure(text, size, bold).real <= width:
            return text
        while text and self.measure(text + "…", size, bold).real > width:
            text = text[1:] if keep_end else text[:-1]
        return "…" + text if keep_end else text + "…"
