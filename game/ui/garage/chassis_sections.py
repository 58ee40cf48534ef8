"""The sections for axles, steering, tyres and suspension. Each edits the chosen axles together."""

import math
from collections.abc import Collection
from pathlib import Path

from imgui_bundle import imgui

from game.scenario.edits.builds import with_another_axle, with_axle_fields, with_side_fields, without_axle
from game.scenario.picture import COVER_SIZE, PICTURE_SUFFIXES, picture_data
from game.scenario.vehicles.loaded import Wheel
from game.scenario.vehicles.tyre import COMMON_TYRES
from game.scenario.vehicles.vehicle import Vehicle
from game.ui.garage.form import Form, Setter, setter
from game.ui.toolkit import fields, theme
from game.ui.toolkit.file_dialog import FileDialog
from game.ui.toolkit.widgets import button, choice

_TYRE_MODELS = {"constant": "Constant", "linear": "Linear", "tmeasy": "TMeasy"}
_PRESETS = {"soft": "Soft", "normal": "Normal", "stiff": "Stiff", "user": "Typed in"}


def _pick_axles(form: Form) -> int:
    """Returns the first chosen axle, whose figures are the ones shown."""
    count = len(form.design.axles)
    form.axles = {index for index in form.axles if index < count} or {0}
    width = max((imgui.get_content_region_avail().x + 3) / (count + 1) - 3, 20)
    for index in range(count):
        label, colour = (
            f"Axle {index + 1}" if count < 5 else f" {index + 1}",
            theme.ACCENT if index in form.axles else None,
        )
        if button(form.gui, f"axle:{index}", label, "Ctrl-click to edit several at once", colour, width, 28):
            several = imgui.get_io().key_ctrl or imgui.get_io().key_shift
            form.axles = (form.axles ^ {index} if several else None) or {index}
        imgui.same_line(0, 3)
    if button(
        form.gui,
        "axle:all",
        "All",
        colour=theme.ACCENT if len(form.axles) == count else None,
        width=width,
        height=28,
    ):
        form.axles = set(range(count))
    return min(form.axles)


def _pick_wheel(form: Form) -> Wheel:
    axle = _pick_axles(form)
    form.side = choice(form.gui, "side", {"both": "Both sides", "left": "Left", "right": "Right"}, form.side)
    wheels = [wheel for wheel in form.vehicle.figures.wheels if wheel.axle == axle]
    return wheels[-1 if form.side == "right" else 0]


def _axle_setter(form: Form, name: str) -> Setter:
    return lambda vehicle, value: with_axle_fields(vehicle, form.axles, **{name: value})


def _side_setter(form: Form, name: str) -> Setter:
    return lambda vehicle, value: with_side_fields(vehicle, form.axles, form.side, **{name: value})


def axles(form: Form) -> None:
    form.length("Front overhang", form.design.overhang, setter("spec", "overhang"))
    form.length("CG to front axle", form.design.cg_to_front_axle, setter("spec", "cg_to_front_axle"))
    index = _pick_axles(form)
    axle = form.design.axles[index]
    if len(form.axles) == 1 and index:
        form.length("Wheelbase", axle.wheelbase, _axle_setter(form, "wheelbase"))
    form.length("Track", axle.track, _axle_setter(form, "track"))
    form.switch("Steers", axle.steers, _axle_setter(form, "steers"))
    form.switch("Driven", axle.driven, _axle_setter(form, "driven"))
    form.action("Add an axle", with_another_axle)
    form.action("Remove this axle", lambda vehicle: without_axle(vehicle, index))
    form.number("Steering limit", form.design.max_steering, "°", 0.2, setter("spec", "max_steering"))
    form.number("Ackermann", form.design.ackermann, "%", 1, setter("spec", "ackermann"), 100)
    figures = form.vehicle.figures
    angles = " and ".join(
        f"{math.degrees(angle):.1f}°" for angle in [each for each in figures.wheel_angles(90) if each][:2]
    )
    centre = complex(figures.pivot, 1 / figures.curvature(90))
    circle = 2 * max(abs(wheel.offset - centre) for wheel in figures.wheels)
    form.note(
        f"At full lock the wheels turn {angles}, in a circle {form.workspace.units.length(circle)} across."
    )


def set_cover(form: Form, chosen: Collection[int], path: Path) -> None:
    with form.workspace.shell.reporting():
        data = picture_data(path, 2 * COVER_SIZE)
        form.apply("wheel cover", lambda vehicle: with_axle_fields(vehicle, chosen, cover=data))


def tyres(form: Form) -> None:
    gui, workspace, wheel = form.gui, form.workspace, _pick_wheel(form)
    axle = form.design.axles[wheel.axle]
    form.choice("tyre model", _TYRE_MODELS, wheel.settings.tyre_model, _side_setter(form, "tyre_model"))
    form.choice(
        "tyre", {size: size for size in COMMON_TYRES}, axle.tyre, _axle_setter(form, "tyre"), columns=3
    )
    form.settle("Size", fields.words(gui, "Size", "Or type a size", axle.tyre), _axle_setter(form, "tyre"))
    tip = "Or drop a picture on a wheel"
    if button(gui, "cover", "Choose a wheel cover", tip, width=imgui.get_content_region_avail().x, height=28):
        workspace.files = FileDialog(
            workspace.settings,
            "Choose a wheel cover",
            PICTURE_SUFFIXES,
            lambda path: set_cover(form, form.axles, path),
        )
    if axle.cover:
        form.action("Remove the cover", lambda vehicle: with_axle_fields(vehicle, form.axles, cover=None))
    form.switch("Anti-lock brakes (ABS)", form.design.abs, setter("spec", "abs"))


def suspension(form: Form) -> None:
    wheel = _pick_wheel(form)
    typed = wheel.settings.spring is not None or wheel.settings.damper is not None

    def set_preset(vehicle: Vehicle, preset: str) -> Vehicle:
        if preset == "user":
            return with_side_fields(
                vehicle, form.axles, form.side, spring=round(wheel.spring), damper=round(wheel.damper)
            )
        return with_side_fields(vehicle, form.axles, form.side, suspension=preset, spring=None, damper=None)

    form.choice("suspension", _PRESETS, "user" if typed else wheel.settings.suspension, set_preset)
    form.number(
        "Spring", wheel.spring, "kN/m", max(0.1, wheel.spring / 4e5), _side_setter(form, "spring"), 1e-3
    )
    form.number("Damper", wheel.damper, "N s/m", 10, _side_setter(form, "damper"))
    form.length("Jounce stop", wheel.settings.jounce, _side_setter(form, "jounce"))
    form.length("Rebound stop", wheel.settings.rebound, _side_setter(form, "rebound"))
    figures = form.vehicle.figures
    bounce = math.sqrt(sum(each.ride_rate for each in figures.wheels) / figures.mass) / math.tau
    form.note(f"This wheel carries {wheel.load / 1000:.2f} kN, and the body bounces at {bounce:.2f} Hz.")
