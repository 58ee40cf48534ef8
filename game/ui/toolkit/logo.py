"""The name, beside the quartered target that crash-test cars carry."""

import math

from imgui_bundle import imgui

from game.ui.toolkit import theme
from game.ui.toolkit.gui import Gui, vec


def draw_logo(
    gui: Gui, painter: imgui.ImDrawList, place: complex, size: float, centred: bool = False
) -> None:
    """`place` is the middle of its left edge, or its centre."""
    radius = 0.4 * size
    if centred:
        place -= (2.6 * radius + gui.measure("Crashlab", size, True).real) / 2
    painter.add_circle_filled(vec(place + radius), radius, theme.packed(theme.ACCENT))
    dark_quarters(painter, place + radius, 0.86 * radius)
    gui.write(painter, place + 2.6 * radius, "Crashlab", size=size, bold=True, anchor=0.5j)


def dark_quarters(painter: imgui.ImDrawList, centre: complex, radius: float) -> None:
    for start in (0, math.pi):
        painter.path_line_to(vec(centre))
        painter.path_arc_to(vec(centre), radius, start, start + math.pi / 2)
        painter.path_fill_convex(theme.packed(theme.NIGHT))
