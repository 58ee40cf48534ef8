"""Buttons, switches, text and the panels that slide in to hold them.

The first text that a widget takes is its id, for ImGui and `gui.rects`. It is the same in every language.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from imgui_bundle import imgui

from game.colours import Rgb
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import Gui, Rect, as_place, vec
from game.ui.toolkit.theme import packed
from game.words import tr

Choice = TypeVar("Choice")

_BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=(?:km/h|mph|m|ft|s|ms|kg|lb|kJ|g)\b)")
BUTTON_HEIGHT, _LABEL_WIDTH = 36.0, 84.0
_FLAGS = imgui.WindowFlags_
FIXED = _FLAGS.no_title_bar | _FLAGS.no_resize | _FLAGS.no_move | _FLAGS.no_saved_settings | _FLAGS.no_nav


def panel(
    gui: Gui,
    name: str,
    place: complex,
    anchor: complex,
    away: complex,
    shown: bool = True,
    size: complex = 0j,
    tallest: float = 1e4,
) -> Iterator[None]:
    """Use as `for _ in panel(...)`: the body runs once, or not at all while the panel is out of sight.

    `away` is how far it slides to leave the window. A side of `size` that is 0 fits the contents.
    """
    hidden = gui.ease(f"panel:{name}", 0.0 if shown else 1.0, start=1.0)
    if hidden == 1:
        return
    imgui.set_next_window_pos(vec(place + hidden * away), imgui.Cond_.always, vec(anchor))
    imgui.set_next_window_size(vec(size))
    imgui.set_next_window_size_constraints((0, 0), (1e4, tallest))
    if imgui.begin(name, None, FIXED | _FLAGS.always_auto_resize | _FLAGS.no_focus_on_appearing)[0]:
        low = as_place(imgui.get_window_pos())
        gui.rects[name] = Rect(low, low + as_place(imgui.get_window_size()))
        yield
    imgui.end()


def hotspot(gui: Gui, name: str, size: complex, tip: str = "") -> tuple[bool, Rect]:
    """An invisible button for a widget to paint over. Returns whether it was clicked, and where it is."""
    low = as_place(imgui.get_cursor_screen_pos())
    clicked = imgui.invisible_button(name, (max(size.real, 1), max(size.imag, 1)))
    gui.rects[name] = Rect(low, low + size)
    if tip and imgui.is_item_hovered(imgui.HoveredFlags_.delay_short) and imgui.begin_tooltip():
        text(gui, tip, size=theme.SMALL)
        imgui.end_tooltip()
    return clicked, gui.rects[name]


def fill(rect: Rect, colour: Rgb, opacity: float = 1.0, rounding: float = theme.ROUNDING) -> None:
    imgui.get_window_draw_list().add_rect_filled(
        vec(rect.low), vec(rect.high), packed(colour, opacity), rounding
    )


def button(
    gui: Gui,
    name: str,
    label: str,
    tip: str = "",
    colour: Rgb | None = None,
    width: float = 0.0,
    height: float = BUTTON_HEIGHT,
    enabled: bool = True,
) -> bool:
    """A button with a `colour` is the one that is on, or the one to press next."""
    size = theme.BODY if height > 30 else theme.SMALL
    width = width or (height if len(label) == 1 else gui.measure(label, size, True).real + 0.7 * height)
    clicked, rect = hotspot(gui, name, complex(width, height), tip)
    hovered = enabled and imgui.is_item_hovered()
    fill(rect, colour or (theme.HOVER if hovered else theme.RAISED), rounding=height / 4)
    if colour and hovered:
        fill(rect, theme.TEXT, 0.25, height / 4)
    ink = theme.NIGHT if colour else theme.TEXT if enabled else theme.HOVER
    gui.write(imgui.get_window_draw_list(), rect.centre, label, ink, size, True, 0.5 + 0.5j, width=width - 4)
    gui.clicked |= clicked and enabled
    return clicked and enabled


def choice(
    gui: Gui,
    name: str,
    options: Mapping[Choice, str],
    chosen: Choice,
    tip: str = "",
    width: float = 0.0,
    columns: int = 0,
) -> Choice:
    """Buttons of which one is on, in rows that are `width` long or as long as there is room for."""
    columns = columns or len(options)
    each = ((width or imgui.get_content_region_avail().x) - 3 * (columns - 1)) / columns
    result, top = chosen, imgui.get_cursor_pos_y()
    for place, (value, label) in enumerate(options.items()):
        if place % columns:
            imgui.same_line(0, 3)
            imgui.set_cursor_pos_y(top)
        top = imgui.get_cursor_pos_y()
        if button(gui, f"{name}:{value}", label, tip, theme.ACCENT if value == chosen else None, each, 28):
            result = value
    return result


def label_of(gui: Gui, words: str, width: float) -> None:
    """Beside a field."""
    low, height = as_place(imgui.get_cursor_screen_pos()), imgui.get_frame_height()
    gui.write(imgui.get_window_draw_list(), low + 0.5j * height, words, theme.MUTED, anchor=0.5j, width=width)
    imgui.dummy((1, height))


def drop_down(
    gui: Gui, label: str, options: Mapping[Choice, str], chosen: Choice, width: float = -1
) -> Choice:
    """For one of many things that have names. `label` is its id, from `tr_later`, and is translated here."""
    left = imgui.get_cursor_pos_x() + _LABEL_WIDTH
    imgui.align_text_to_frame_padding()
    label_of(gui, tr(label), _LABEL_WIDTH - 4)
    imgui.same_line(left)
    imgui.set_next_item_width(width)
    low, size = (
        as_place(imgui.get_cursor_screen_pos()),
        complex(imgui.calc_item_width(), imgui.get_frame_height()),
    )
    gui.rects[f"list:{label}"], painter = Rect(low, low + size), imgui.get_window_draw_list()
    imgui.push_style_var(imgui.StyleVar_.popup_border_size, 2)
    is_open = imgui.begin_combo(f"##{label}", "", imgui.ComboFlags_.height_large)
    imgui.pop_style_var()
    shown = gui.shortened(options.get(chosen, ""), size.real - 40)
    gui.write(painter, low + 8 + 0.5j * size.imag, shown, anchor=0.5j)
    if is_open:
        values, clipper = list(options), imgui.ListClipper()
        clipper.begin(len(values))
        while clipper.step():
            for at in range(clipper.display_start, clipper.display_end):
                clicked, rect = hotspot(
                    gui, f"list:{label}:{at}", complex(imgui.get_content_region_avail().x, 22)
                )
                if imgui.is_item_hovered() or values[at] == chosen:
                    fill(rect, theme.HOVER, rounding=5)
                words = gui.shortened(options[values[at]], rect.size.real - 8)
                gui.write(imgui.get_window_draw_list(), rect.low + 4 + 11j, words, anchor=0.5j)
                if clicked:
                    chosen = values[at]
                    imgui.close_current_popup()
        if imgui.is_key_pressed(imgui.Key.escape):
            imgui.close_current_popup()
        imgui.end_combo()
    return chosen


def stepper(gui: Gui, name: str, labels: Sequence[str], chosen: int, width: float) -> int:
    """For one of any number of things."""
    back = button(gui, f"{name}:previous", icons.STEP_BACK, height=28)
    imgui.same_line(0, 0)
    _, rect = hotspot(gui, name, complex(width - 56, 28))
    label = gui.shortened(labels[chosen], width - 62, 11, True)
    gui.write(
        imgui.get_window_draw_list(), rect.centre, label, bold=True, anchor=0.5 + 0.5j, width=width - 62
    )
    imgui.same_line(0, 0)
    return (chosen + button(gui, f"{name}:next", icons.STEP_ON, height=28) - back) % len(labels)


def switch(gui: Gui, name: str, label: str, on: bool, tip: str = "") -> bool:
    clicked, rect = hotspot(gui, name, complex(imgui.get_content_region_avail().x, 28), tip)
    painter, middle = imgui.get_window_draw_list(), rect.centre.imag
    gui.write(painter, complex(rect.low.real, middle), label, anchor=0.5j, width=rect.size.real - 44)
    track = Rect(complex(rect.high.real - 40, middle - 11), complex(rect.high.real, middle + 11))
    fill(track, theme.ACCENT if on else theme.HOVER, rounding=11)
    knob = track.low + complex(11 + 18 * gui.ease(name, float(on)), 11)
    painter.add_circle_filled(vec(knob), 8, packed(theme.NIGHT if on else theme.MUTED))
    gui.clicked |= clicked
    return on != clicked


def text(
    gui: Gui,
    words: str,
    colour: Rgb = theme.TEXT,
    size: float = theme.BODY,
    bold: bool = False,
    wrap: bool = False,
) -> None:
    """Never read as a format string, so it is safe for the user's own words."""
    imgui.push_font(gui.fonts[bold], size)
    imgui.push_style_color(imgui.Col_.text, packed(colour))
    imgui.push_text_wrap_pos(0.0 if wrap else -1.0)
    shown = gui.fonts.legible(words)
    imgui.text_unformatted(_BEFORE_A_UNIT.sub("\N{NO-BREAK SPACE}", shown) if wrap else shown)
    imgui.pop_text_wrap_pos()
    imgui.pop_style_color()
    imgui.pop_font()


def dialog(gui: Gui, name: str, title: str, width: float = 520.0) -> Iterator[None]:
    """Use as `for _ in dialog(...)` in every frame that it should be open. It blocks the rest."""
    if not imgui.is_popup_open(name):
        imgui.open_popup(name)
    imgui.set_next_window_pos(vec(gui.size / 2), imgui.Cond_.always, (0.5, 0.5))
    imgui.set_next_window_size((width, 0))
    imgui.push_style_var(imgui.StyleVar_.window_padding, (22, 20))
    is_open = imgui.begin_popup_modal(name, None, FIXED | _FLAGS.always_auto_resize)[0]
    imgui.pop_style_var()
    if is_open:
        text(gui, title, size=theme.HEADING, bold=True, wrap=True)
        imgui.spacing()
        yield
        imgui.end_popup()


def plate(gui: Gui, foot: complex, words: str, colour: Rgb, size: float, width: float) -> Rect:
    """Words on a dark ground, wrapped to `width` and centred above `foot`."""
    imgui.push_font(gui.fonts[True], size)
    box = as_place(imgui.calc_text_size(gui.fonts.legible(words), wrap_width=width - 28))
    imgui.pop_font()
    painter, rect = (
        imgui.get_background_draw_list(),
        Rect(foot - box.real / 2 - 14 - 1j * (box.imag + 12), foot + box.real / 2 + 14),
    )
    painter.add_rect_filled(vec(rect.low), vec(rect.high), theme.packed(theme.NIGHT, 0.86), 9)
    gui.write(painter, rect.low + 14 + 6j, words, colour, size, True, wrap=width - 28)
    return rect


def slider(gui: Gui, name: str, label: str, shown: str, value: float, ends: tuple[float, float]) -> float:
    """As wide as there is room for. Its left end may be the larger."""
    _, rect = hotspot(gui, f"slider:{name}", complex(imgui.get_content_region_avail().x, 46))
    painter, start, length = imgui.get_window_draw_list(), rect.low + 9 + 34j, rect.size.real - 18
    low, span = ends[0], ends[1] - ends[0]
    if imgui.is_item_active():
        value = low + span * min(max((gui.mouse - start).real / length, 0.0), 1.0)
    knob = start + length * (value - low) / span
    room = rect.size.real - gui.measure(shown, bold=True).real - 8
    gui.write(painter, rect.low + 2j, label, theme.MUTED, width=room)
    gui.write(painter, rect.low + rect.size.real + 2j, shown, bold=True, anchor=1)
    fill(Rect(start - 4j, start + length + 4j), theme.HOVER, rounding=4)
    fill(Rect(start - 4j, knob + 4j), theme.ACCENT, rounding=4)
    painter.add_circle_filled(vec(knob), 9, packed(theme.TEXT))
    return value


def row(gui: Gui, left: str, right: str, colour: Rgb = theme.TEXT, bold: bool = False) -> Rect:
    """A line of a table, with `right` against the right edge."""
    low, width = as_place(imgui.get_cursor_screen_pos()), imgui.get_content_region_avail().x
    imgui.dummy((width, 19))
    painter, room = imgui.get_window_draw_list(), width - gui.measure(right, bold=True).real - 10
    gui.write(painter, low, left, colour, bold=bold, width=room)
    gui.write(painter, low + width, right, colour, bold=True, anchor=1)
    return Rect(low, low + width + 19j)


def stars(gui: Gui, painter: imgui.ImDrawList, place: complex, count: int, size: float) -> None:
    """Three, from `place` on the left at their middle."""
    for at in range(3):
        colour = theme.ACCENT if at < count else theme.HOVER
        gui.write(painter, place + 1.15 * size * at, icons.STAR, colour, size, anchor=0.5j)
