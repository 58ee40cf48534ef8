"""Small drawings that several panels share. Each has its own shape, so colour is not the only signal."""

import math
from collections.abc import Callable

from imgui_bundle import imgui

from game.colours import Rgb
from game.simulation.results.reactions import Reaction
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import Gui, Rect, vec
from game.ui.toolkit.theme import packed
from game.ui.toolkit.widgets import fill
from game.words import tr, tr_later

_EVENTS = {
    "visible": (icons.EYE, tr_later("hazard visible"), theme.TEXT),
    "noticed": (icons.NOTICE, tr_later("looks up"), theme.ACCENT),
    "acts": (icons.BRAKE, tr_later("reacts"), theme.DANGER),
    "slides": (icons.PATCH, tr_later("slides"), theme.SKY),
}


def impact_mark(painter: imgui.ImDrawList, centre: complex, radius: float) -> None:
    """A burst: its shape, not only its colour, says what it is."""
    for point in range(16):
        painter.path_line_to(vec(centre + radius * (0.55 if point % 2 else 1) * 1j ** (point / 4)))
    painter.path_fill_concave(packed(theme.DANGER))


def plan_view(centre: complex, paint: Rgb, size: float, on_foot: bool, single_track: bool) -> None:
    """A road user from above, facing up and `size` long each way."""
    half = size * (0.55 + 0.22j if on_foot else 0.14 + 1j if single_track else 0.48 + 1j)
    fill(Rect(centre - half, centre + half), paint, rounding=size / 4)
    if single_track:
        imgui.get_window_draw_list().add_circle_filled(
            vec(centre - 0.1j * size), 0.25 * size, packed(theme.TEXT)
        )
    else:
        fill(Rect(centre - size * (0.37 + 0.55j), centre + size * (0.37 - 0.2j)), theme.NIGHT, 0.8, 2)


def arrow(
    painter: imgui.ImDrawList, tail: complex, tip: complex, colour: Rgb, thickness: float = 4.0
) -> None:
    if abs(tip - tail) < 2:
        return
    way, head = (tip - tail) / abs(tip - tail), min(3.5 * thickness, abs(tip - tail))
    for ink, rim in ((theme.NIGHT, 1.5), (colour, 0.0)):
        painter.add_line(vec(tail), vec(tip - head * way), packed(ink), thickness + 2 * rim)
        corners = (
            2 * rim,
            complex(-head - rim, head / 2 + 2 * rim),
            complex(-head - rim, -head / 2 - 2 * rim),
        )
        first, second, third = (vec(tip + way * each) for each in corners)
        painter.add_triangle_filled(first, second, third, packed(ink))


def reaction_marks(
    gui: Gui,
    reaction: Reaction,
    place_of: Callable[[float], complex],
    span: tuple[float, float],
    name: str = "",
) -> None:
    """On a timeline that shows `span`: thinking as dashes, braking as a bar, and a badge for each event."""
    painter = imgui.get_window_draw_list()
    for (start, end), colour, dash in (
        (reaction.thinking, theme.TEXT, 7),
        (reaction.braking, theme.DANGER, 0),
    ):
        if max(start, span[0]) < min(end, span[1]):
            left, right = place_of(max(start, span[0])), place_of(min(end, span[1]))
            fill(Rect(left - 4j, right + 4j), colour, rounding=0)
            if dash:
                for gap in range(dash, int(right.real - left.real) - 2, dash):
                    fill(Rect(left + gap - 4j, left + gap + 3 + 4j), theme.NIGHT, rounding=0)
    written_to = -math.inf
    for time, event in sorted((getattr(reaction, event), event) for event in _EVENTS):
        if span[0] <= time <= span[1] and (event != "noticed" or time > reaction.visible):
            (glyph, label, colour), place = _EVENTS[event], place_of(time)
            painter.add_circle_filled(vec(place), 11, packed(theme.PANEL))
            painter.add_circle_filled(vec(place), 9, packed(colour))
            gui.write(painter, place, glyph, theme.NIGHT, 12, anchor=0.5 + 0.5j)
            gui.rects[f"mark:{event}"] = Rect(place - 9 - 9j, place + 9 + 9j)
            if name:
                label = tr(label)
                if written_to == -math.inf:
                    label = tr("{name}: {event}").format(name=name, event=label)
                width = gui.measure(label, 12).real
                left_edge = max(place.real - width / 2, written_to + 8)
                gui.write(painter, complex(left_edge, place.imag + 12), label, colour, 12)
                written_to = left_edge + width
