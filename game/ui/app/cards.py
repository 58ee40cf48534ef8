"""A box on a screen that has no scene behind it."""

from collections.abc import Iterator

from imgui_bundle import imgui

from game.ui.toolkit import theme
from game.ui.toolkit.gui import Gui, Rect, as_place, vec
from game.ui.toolkit.widgets import BUTTON_HEIGHT, fill


def card(
    gui: Gui, name: str, corner: complex, size: complex, icon: str = "", title: str = "", about: str = ""
) -> Iterator[float]:
    """Use as `for width in card(...)`. One with a title leaves the cursor at a row of buttons at its foot."""
    fill(Rect(corner, corner + size), theme.PANEL, rounding=14)
    imgui.set_cursor_screen_pos(vec(corner))
    if imgui.begin_child(name, vec(size), imgui.ChildFlags_.always_use_window_padding):
        width = imgui.get_content_region_avail().x
        if title:
            heading, place = f"{icon}  {title}".strip(), corner + theme.PADDING * (1 + 1j)
            gui.write(
                imgui.get_window_draw_list(),
                place,
                heading,
                size=theme.HEADING if icon else 17,
                bold=True,
                width=width,
            )
            imgui.dummy((width, 24 if icon else 18))
            room = size - 2 * theme.PADDING * (1 + 1j) - 1j * (BUTTON_HEIGHT + (30 if icon else 24))
            gui.write_within(
                imgui.get_window_draw_list(),
                as_place(imgui.get_cursor_screen_pos()),
                room,
                about,
                theme.MUTED,
            )
            imgui.set_cursor_pos_y(size.imag - theme.PADDING - BUTTON_HEIGHT)
        yield width
    imgui.end_child()
