"""Labelled fields for numbers and text. Each returns the new value when the user changes it, or None.

A number's `label` is also its id, so it comes in English, from `tr_later`, and is translated here.
"""

from imgui_bundle import imgui

from game.errors import Invalid
from game.formats.wording.units import Units, read_quantity
from game.ui.toolkit import theme
from game.ui.toolkit.gui import Gui, Rect, Typing, as_place
from game.ui.toolkit.widgets import label_of, text
from game.words import local_numbers, tr

Limits = tuple[float, float]

_LABEL_SHARE = 0.47  # of the row
_FOCUS_FRAMES = 4  # that a field may take to get the keyboard


def _label(gui: Gui, label: str) -> None:
    if label:
        left = imgui.get_cursor_pos_x() + _LABEL_SHARE * imgui.get_content_region_avail().x
        imgui.align_text_to_frame_padding()
        label_of(gui, label, left - imgui.get_cursor_pos_x() - 4)
        imgui.same_line(left)
    imgui.set_next_item_width(-1)


def _register(gui: Gui, name: str) -> None:
    gui.rects[f"field:{name}"] = Rect(
        as_place(imgui.get_item_rect_min()), as_place(imgui.get_item_rect_max())
    )


def number(
    gui: Gui,
    label: str,
    value: float,
    unit: str,
    step: float,
    limits: Limits | None,
    per_si: float = 1.0,
    eager: bool = False,
    shown: str | None = None,
) -> float | None:
    """Drag it sideways, or click it and type. An `eager` one also takes digits that are typed anywhere.

    `value` and `limits` are SI, and `per_si` converts for show. With no limits, the caller judges the value.
    `shown` is drawn in place of the label, for one that has placeholders.
    """
    _label(gui, tr(label) if shown is None else shown)
    field, decimals = imgui.get_id(label), 3 if step < 0.002 else 2 if step < 0.05 else 1 if step < 1 else 0
    typing, result = gui.typing if gui.typing and gui.typing.field == field else None, None
    if typing and not typing.problem:
        result = _typed_number(gui, typing, label, unit, limits, per_si)
    else:
        low, high = (limit * per_si for limit in limits or (0, 0))
        shape = f"%.{decimals}f {unit.replace('%', '%%')}"
        written = f"{value * per_si:.{decimals}f}"
        if local_numbers(written) != written:  # ImGui writes only points. What follows "##" still rounds it
            shape = f"{local_numbers(written)} {unit.replace('%', '%%')}##%.{decimals}f"
        edited, dragged = imgui.drag_float(
            f"##{label}", value * per_si, step, low, high, shape, imgui.SliderFlags_.no_input
        )
        clicked = imgui.is_item_deactivated() and imgui.get_io().mouse_drag_max_distance_sqr[0] < 9
        caught = eager and gui.typed[:1].isdigit() and not imgui.get_io().want_text_input
        if clicked or caught:
            gui.typing = Typing(field, f"{value * per_si:.{decimals}f}", gui.typed if caught else "")
        elif edited:
            result = min(max(dragged / per_si, limits[0]), limits[1]) if limits else dragged / per_si
            gui.typing = None
    _register(gui, label)
    if typing and typing.problem:
        text(gui, typing.problem, theme.DANGER, theme.SMALL, wrap=True)
    return None if result is None else round(result, 3)


def _typed_number(
    gui: Gui, typing: Typing, label: str, unit: str, limits: Limits | None, per_si: float
) -> float | None:
    if typing.frames == 0:
        imgui.set_keyboard_focus_here()
    _, typing.text = imgui.input_text(f"##typing {label}", typing.text, imgui.InputTextFlags_.auto_select_all)
    if typing.waiting and (imgui.Key.enter, 0) in gui.presses:  # all typed before the field was ready
        typing.text = typing.waiting + gui.typed
    elif typing.is_finished:
        imgui.internal.clear_active_id()
    elif imgui.is_item_active():
        imgui.get_io().add_input_characters_utf8(typing.waiting)
        typing.waiting, typing.frames = "", _FOCUS_FRAMES
        return None
    elif typing.frames < _FOCUS_FRAMES:
        typing.waiting += gui.typed
        typing.frames += 1
        return None
    elif not imgui.is_item_deactivated_after_edit() or imgui.is_key_pressed(imgui.Key.escape):
        gui.typing = None
        return None
    gui.typing = None
    try:
        value = read_quantity(typing.text, unit) / per_si
        if limits and not limits[0] - 1e-6 <= value <= limits[1] + 1e-6:
            low, high = f"{limits[0] * per_si:.5g}", f"{limits[1] * per_si:.5g} {unit}".strip()
            raise Invalid(tr("It must be from {low} to {high}.").format(low=low, high=high))
    except Invalid as error:
        gui.typing = typing
        typing.problem = error.cause
        return None
    return value


def length(
    gui: Gui,
    units: Units,
    label: str,
    value: float,
    low: float,
    high: float,
    eager: bool = False,
    shown: str | None = None,
) -> float | None:
    step = 0.005 if high <= 2 else 0.04 if high < 20 or low < 0 or 0 < low <= 0.05 else 0.1
    return number(gui, label, value, units.length_unit, step, (low, high), units.per_metre, eager, shown)


def speed(
    gui: Gui,
    units: Units,
    label: str,
    value: float,
    low: float = 0.0,
    eager: bool = False,
    shown: str | None = None,
) -> float | None:
    return number(
        gui, label, value, units.speed_unit, 0.3, (low, 70.0), units.per_metre_per_second, eager, shown
    )


def words(gui: Gui, name: str, label: str, value: str, hint: str = "", focus: bool = False) -> str | None:
    _label(gui, label)
    if focus:
        imgui.set_keyboard_focus_here()
    flags = imgui.InputTextFlags_.auto_select_all
    edited, typed = imgui.input_text_with_hint(f"##{name}", hint, gui.fonts.legible(value), flags)
    _register(gui, name)
    return typed if edited else None


def paragraph(gui: Gui, name: str, value: str) -> str | None:
    flags = imgui.InputTextFlags_.word_wrap | imgui.InputTextFlags_.ctrl_enter_for_new_line
    edited, typed = imgui.input_text_multiline(f"##{name}", gui.fonts.legible(value), (-1, 62), flags)
    _register(gui, name)
    return typed if edited else None
