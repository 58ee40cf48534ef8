"""The sections for axles, steering, tyres and suspension. Each edits the chosen axles together."""

import math
from collections.abc import Collection
from pathlib import Path

from imgui_bundle import imgui

from game.analysis.manoeuvres import FULL_LOCK, bounce_frequency, turning_circle
from game.scenario.edits.builds import with_another_axle, with_axle_fields, with_side_fields, without_axle
from game.scenario.picture import COVER_SIZE, PICTURE_SUFFIXES, picture_data
from game.scenario.vehicles.loaded import Wheel
from game.scenario.vehicles.tyre import COMMON_TYRES
from game.scenario.vehicles.vehicle import Vehicle
from game.ui.app.file_dialog import FileDialog
from game.ui.garage.form import Form, Setter, setter
from game.ui.toolkit import fields, theme
from game.ui.toolkit.widgets import button, choice
from game.words import local_numbers, tr, tr_later, translated

_TYRE_MODELS = {"constant": tr_later("Constant"), "linear": tr_later("Linear"), "tmeasy": tr_later("TMeasy")}
_PRESETS = {
    "soft": tr_later("Soft"),
    "normal": tr_later("Normal"),
    "stiff": tr_later("Stiff"),
    "user": tr_later("Typed in"),
}


def _pick_axles(form: Form) -> int:
    """Returns the first chosen axle, whose figures are the ones shown."""
    count = len(form.design.axles)
    form.axles = {index for index in form.axles if index < count} or {0}
    width = max((imgui.get_content_region_avail().x + 3) / (count + 1) - 3, 20)
    for index in range(count):
        label = tr("Axle {number}").format(number=index + 1) if count < 5 else f" {index + 1}"
        colour = theme.ACCENT if index in form.axles else None
        if button(
            form.gui, f"axle:{index}", label, tr("Ctrl-click to edit several at once"), colour, width, 28
        ):
            several = imgui.get_io().key_ctrl or imgui.get_io().key_shift
            form.axles = (form.axles ^ {index} if several else None) or {index}
        imgui.same_line(0, 3)
    if button(
        form.gui,
        "axle:all",
        tr("All"),
        colour=theme.ACCENT if len(form.axles) == count else None,
        width=width,
        height=28,
    ):
        form.axles = set(range(count))
    return min(form.axles)


def _pick_wheel(form: Form) -> Wheel:
    axle = _pick_axles(form)
    form.side = choice(
        form.gui, "side", {"both": tr("Both sides"), "left": tr("Left"), "right": tr("Right")}, form.side
    )
    wheels = [wheel for wheel in form.vehicle.figures.wheels if wheel.axle == axle]
    return wheels[-1 if form.side == "right" else 0]


def _axle_setter(form: Form, name: str) -> Setter:
    return lambda vehicle, value: with_axle_fields(vehicle, form.axles, **{name: value})


def _side_setter(form: Form, name: str) -> Setter:
    return lambda vehicle, value: with_side_fields(vehicle, form.axles, form.side, **{name: value})


def axles(form: Form) -> None:
    form.length(tr_later("Front overhang"), form.design.overhang, setter("spec", "overhang"))
    form.length(
        tr_later("CG to front axle"), form.design.cg_to_front_axle, setter("spec", "cg_to_front_axle")
    )
    index = _pick_axles(form)
    axle = form.design.axles[index]
    if len(form.axles) == 1 and index:
        form.length(tr_later("Wheelbase"), axle.wheelbase, _axle_setter(form, "wheelbase"))
    form.length(tr_later("Track"), axle.track, _axle_setter(form, "track"))
    form.switch(tr_later("Steers"), axle.steers, _axle_setter(form, "steers"))
    form.switch(tr_later("Driven"), axle.driven, _axle_setter(form, "driven"))
    form.action(tr_later("Add an axle"), with_another_axle)
    form.action(tr_later("Remove this axle"), lambda vehicle: without_axle(vehicle, index))
    form.number(
        tr_later("Steering limit"), form.design.max_steering, "°", 0.2, setter("spec", "max_steering")
    )
    form.number(tr_later("Ackermann"), form.design.ackermann, "%", 1, setter("spec", "ackermann"), 100)
    figures = form.vehicle.figures
    angles = [
        local_numbers(f"{math.degrees(each):.1f}°") for each in figures.wheel_angles(FULL_LOCK) if each
    ][:2]
    if len(angles) == 2:
        note = tr("At full lock the wheels turn {angle} and {other_angle}, in a circle {width} across.")
    else:
        note = tr("At full lock the wheels turn {angle}, in a circle {width} across.")
    if angles:
        width = form.workspace.units.length(turning_circle(figures))
        form.note(note.format(angle=angles[0], other_angle=angles[-1], width=width))


def set_cover(form: Form, chosen: Collection[int], path: Path) -> None:
    with form.workspace.shell.reporting():
        data = picture_data(path, 2 * COVER_SIZE)
        form.apply(tr_later("wheel cover"), lambda vehicle: with_axle_fields(vehicle, chosen, cover=data))


def tyres(form: Form) -> None:
    gui, workspace, wheel = form.gui, form.workspace, _pick_wheel(form)
    axle = form.design.axles[wheel.axle]
    form.choice(
        tr_later("tyre model"),
        translated(_TYRE_MODELS),
        wheel.settings.tyre_model,
        _side_setter(form, "tyre_model"),
    )
    form.choice(
        tr_later("tyre"),
        {size: size for size in COMMON_TYRES},
        axle.tyre,
        _axle_setter(form, "tyre"),
        columns=3,
    )
    form.settle(
        tr_later("Size"),
        fields.words(gui, "Size", tr("Or type a size"), axle.tyre),
        _axle_setter(form, "tyre"),
    )
    form.number(tr_later("Tread"), wheel.settings.tread, "mm", 0.05, _side_setter(form, "tread"), 1000)
    pressure = wheel.settings.pressure or wheel.tyre.usual_pressure
    form.number(tr_later("Pressure"), pressure, "kPa", 1, _side_setter(form, "pressure"), 1e-3)
    tip = tr("Or drop a picture on a wheel")
    if button(
        gui, "cover", tr("Choose a wheel cover"), tip, width=imgui.get_content_region_avail().x, height=28
    ):
        workspace.files = FileDialog(
            workspace.settings,
            tr("Choose a wheel cover"),
            PICTURE_SUFFIXES,
            lambda path: set_cover(form, form.axles, path),
        )
    if axle.cover:
        form.action(
            tr_later("Remove the cover"), lambda vehicle: with_axle_fields(vehicle, form.axles, cover=None)
        )
    form.switch(tr_later("Anti-lock brakes (ABS)"), form.design.abs, setter("spec", "abs"))
    if not form.design.single_track:
        form.switch(tr_later("Stability control (ESC)"), form.vehicle.spec.esc, setter("spec", "esc"))
        form.switch(tr_later("Emergency braking (AEB)"), form.vehicle.spec.aeb, setter("spec", "aeb"))


def suspension(form: Form) -> None:
    wheel = _pick_wheel(form)
    typed = wheel.settings.spring is not None or wheel.settings.damper is not None

    def set_preset(vehicle: Vehicle, preset: str) -> Vehicle:
        if preset == "user":
            return with_side_fields(
                vehicle, form.axles, form.side, spring=round(wheel.spring), damper=round(wheel.damper)
            )
        return with_side_fields(vehicle, form.axles, form.side, suspension=preset, spring=None, damper=None)

    form.choice(
        tr_later("suspension"),
        translated(_PRESETS),
        "user" if typed else wheel.settings.suspension,
        set_preset,
    )
    form.number(
        tr_later("Spring"),
        wheel.spring,
        "kN/m",
        max(0.1, wheel.spring / 4e5),
        _side_setter(form, "spring"),
        1e-3,
    )
    form.number(tr_later("Damper"), wheel.damper, "N s/m", 10, _side_setter(form, "damper"))
    form.length(tr_later("Jounce stop"), wheel.settings.jounce, _side_setter(form, "jounce"))
    form.length(tr_later("Rebound stop"), wheel.settings.rebound, _side_setter(form, "rebound"))
    note = tr("This wheel carries {load:.2f} kN, and the body bounces at {frequency:.2f} Hz.")
    form.note(note.format(load=wheel.load / 1000, frequency=bounce_frequency(form.vehicle.figures)))
