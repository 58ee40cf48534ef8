"""Labelled fields for numbers and text. Each returns the new value when the user changes it, or None."""

from imgui_bundle import imgui

from game.formats.units import Units
from game.ui import theme
from game.ui.gui import Gui, Rect, as_place
from game.ui.widgets import text

_LABEL_WIDTH = 118.0


def _label(gui: Gui, label: str) -> None:
    if label:
        left = imgui.get_cursor_pos_x()
        imgui.align_text_to_frame_padding()
        text(gui, label, theme.MUTED)
        imgui.same_line(left + _LABEL_WIDTH)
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
    limits: tuple[float, float],
    per_si: float = 1.0,
    focus: bool = False,
) -> float | None:
    """Drag it sideways, or click it and type. `value` and `limits` are SI, and `per_si` converts for show."""
    _label(gui, label)
    if focus:
        imgui.set_keyboard_focus_here()
    decimals = 2 if step < 0.05 else 1 if step < 1 else 0
    low, high = (limit * per_si for limit in limits)
    flags = imgui.SliderFlags_.always_clamp
    edited, shown = imgui.drag_float(
        f"##{label}", value * per_si, step, low, high, f"%.{decimals}f {unit}", flags
    )
    _register(gui, label)
    gui.typing_number |= imgui.is_item_active()
    if imgui.is_item_hovered(imgui.HoveredFlags_.delay_normal) and not imgui.is_item_active():
        imgui.set_tooltip("Drag sideways, or click and type")
    return round(min(max(shown / per_si, limits[0]), limits[1]), 3) if edited else None


def length(
    gui: Gui, units: Units, label: str, value: float, low: float, high: float, focus: bool = False
) -> float | None:
    return number(
        gui,
        label,
        value,
        units.length_unit,
        0.04 if high < 20 or low < 0 else 0.1,
        (low, high),
        units.per_metre,
        focus,
    )


def speed(
    gui: Gui, units: Units, label: str, value: float, low: float = 0.0, high: float = 70.0
) -> float | None:
    return number(gui, label, value, units.speed_unit, 0.3, (low, high), units.per_metre_per_second)


def words(gui: Gui, name: str, label: str, value: str, hint: str = "", focus: bool = False) -> str | None:
    _label(gui, label)
    if focus:
        imgui.set_keyboard_focus_here()
    flags = imgui.InputTextFlags_.auto_select_all
    edited, typed = imgui.input_text_with_hint(f"##{name}", hint, gui.fonts.legible(value), flags)
    _register(gui, name)
    return typed if edited else None
