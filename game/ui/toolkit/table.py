"""A table of words that scrolls under its headings."""

from collections.abc import Sequence

from imgui_bundle import imgui

from game.colours import Rgb
from game.ui.toolkit import theme
from game.ui.toolkit.gui import Gui, Rect, as_place
from game.ui.toolkit.widgets import fill

_ROW, _HEADING, _SCROLL_BAR, _WIDEST = 22.0, 34.0, 12.0, 420.0


def table(
    gui: Gui,
    name: str,
    headings: Sequence[str],
    rows: Sequence[Sequence[str]],
    height: float,
    to_the_end: bool = False,
    colours: Sequence[Rgb] = (),
) -> None:
    """The columns share the width by how much their cells and their headings' longest words need."""
    low, width = as_place(imgui.get_cursor_screen_pos()), imgui.get_content_region_avail().x
    needs = [
        min(gui.measure(max([*heading.split(), *cells], key=len), theme.SMALL, True).real, _WIDEST) + 12
        for heading, *cells in zip(headings, *rows)
    ]
    widths = [each * (width - _SCROLL_BAR) / sum(needs) for each in needs]
    lefts = [4 + sum(widths[:at]) for at in range(len(widths))]
    for heading, left, room in zip(headings, lefts, widths):
        gui.write(
            imgui.get_window_draw_list(), low + left, heading, theme.MUTED, theme.SMALL - 1, wrap=room - 4
        )
    imgui.dummy((width, _HEADING - theme.GAP))
    imgui.begin_child(name, (width, height - _HEADING))
    top, painter = as_place(imgui.get_cursor_screen_pos()), imgui.get_window_draw_list()
    first = int(imgui.get_scroll_y() / _ROW)
    for at in range(first, min(first + int(height / _ROW) + 1, len(rows))):
        corner, colour = top + 1j * at * _ROW, colours[at] if colours else theme.TEXT
        if at % 2 == 0:
            fill(Rect(corner, corner + width - _SCROLL_BAR + 1j * _ROW), theme.RAISED, rounding=4)
        for cell, left, room in zip(rows[at], lefts, widths):
            gui.write(
                painter, corner + left + 0.5j * _ROW, cell, colour, theme.SMALL, anchor=0.5j, width=room - 4
            )
    imgui.dummy((1, max(len(rows) * _ROW, 1)))
    if to_the_end:
        imgui.set_scroll_here_y(1.0)
    imgui.end_child()
