"""What a driver has in front of them: a speedometer with its indicators, the limit, and a phone."""

import cmath
import math

from imgui_bundle import imgui

from game.colours import Rgb, rgb
from game.formats.wording.units import Units
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import Gui, Rect, vec
from game.ui.toolkit.theme import packed

_RADIUS, _FULL_SCALE = 58.0, 45.0  # units; m/s
_ZERO, _SWEEP = math.radians(140), math.radians(260)
_PHONE = 270 + 400j
_SIGN_RED, _BUBBLE = rgb("#d8342c"), rgb("#2f7df6")


def speedometer(
    gui: Gui, middle: complex, speed: float, units: Units, left: bool, right: bool, limit: float = math.inf
) -> None:
    painter, shown = imgui.get_background_draw_list(), round(speed * units.per_metre_per_second)
    ink = theme.DANGER if shown > limit * units.per_metre_per_second + 1.01 else theme.TEXT
    painter.add_circle_filled(vec(middle), _RADIUS, packed(theme.NIGHT, 0.92))
    for until, colour in (
        (_FULL_SCALE, theme.RAISED),
        (speed, theme.DANGER if ink == theme.DANGER else theme.SKY),
    ):
        painter.path_arc_to(vec(middle), _RADIUS - 9, _ZERO, _angle(until))
        painter.path_stroke(packed(colour), thickness=7, flags=0)
    gui.write(painter, middle - 3j, str(shown), ink, 38, True, 0.5 + 0.5j)
    gui.write(painter, middle + 27j, units.speed_unit, theme.MUTED, theme.SMALL, anchor=0.5 + 0.5j)
    for side, icon, is_lit in ((-1, icons.LEFT, left), (1, icons.RIGHT, right)):
        colour = theme.SAFE if is_lit else theme.RAISED
        gui.write(painter, middle + side * (_RADIUS + 20) + 30j, icon, colour, 28, anchor=0.5 + 0.5j)
    if limit < math.inf:
        way = cmath.rect(1, _angle(limit))
        painter.add_line(
            vec(middle + (_RADIUS - 17) * way), vec(middle + _RADIUS * way), packed(theme.TEXT), 3
        )
        sign = middle + _RADIUS + 34 - 24j
        painter.add_circle_filled(vec(sign), 25, packed(_SIGN_RED))
        painter.add_circle_filled(vec(sign), 19, packed(theme.TEXT))
        figure = str(round(limit * units.per_metre_per_second))
        gui.write(painter, sign, figure, theme.NIGHT, 20, True, 0.5 + 0.5j)


def _angle(speed: float) -> float:
    return _ZERO + _SWEEP * min(speed / _FULL_SCALE, 1.0)


def draw_phone(gui: Gui, pane: Rect, raised: float, message: str, reply: str, typed: float) -> Rect:
    """`raised` and `typed` are shares. Returns the room that is left for its keys."""
    painter = imgui.get_background_draw_list()
    rise = raised * (pane.size.imag + _PHONE.imag) / 2
    low = complex(pane.centre.real - _PHONE.real / 2, pane.high.imag - rise)
    painter.add_rect_filled(vec(low - 9 - 9j), vec(low + _PHONE + 9 + 9j), packed((0.02, 0.02, 0.03)), 30)
    painter.add_rect_filled(vec(low), vec(low + _PHONE), packed(theme.TEXT), 22)

    def bubble(top: float, words: str, ground: Rgb, ink: Rgb, is_own: bool) -> None:
        width = min(gui.measure(words, 18).real, _PHONE.real - 52) + 24
        corner = low + complex(_PHONE.real - 14 - width if is_own else 14, top)
        painter.add_rect_filled(vec(corner), vec(corner + width + 42j), packed(ground), 16)
        gui.write(painter, corner + 12 + 21j, words, ink, 18, anchor=0.5j, width=_PHONE.real - 52)

    bubble(36, message, (0.85, 0.87, 0.9), theme.NIGHT, False)
    bubble(96, reply[: round(typed * len(reply))] + "|", _BUBBLE, theme.TEXT, True)
    return Rect(low + 14 + 190j, low + _PHONE - 14 - 14j)
