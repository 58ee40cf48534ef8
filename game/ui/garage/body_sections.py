"""The sections for size, mass and cargo, crush stiffness, and the driver's controls."""

from functools import partial
from typing import Any

from game.scenario.edits.builds import with_entry, with_section
from game.scenario.edits.parts import changed, made
from game.scenario.vehicles.design import MIRROR_REACH
from game.scenario.vehicles.loaded import load_parts
from game.scenario.vehicles.spec import Cargo
from game.scenario.vehicles.vehicle import Vehicle
from game.ui.garage.form import Form, Setter, setter
from game.ui.toolkit.widgets import choice
from game.words import tr, tr_later

_INERTIAS = {
    "roll_inertia": tr_later("Roll inertia"),
    "pitch_inertia": tr_later("Pitch inertia"),
    "yaw_inertia": tr_later("Yaw inertia"),
}
_FACES = {
    "front": (tr_later("Front A"), tr_later("Front B")),
    "side": (tr_later("Side A"), tr_later("Side B")),
    "rear": (tr_later("Rear A"), tr_later("Rear B")),
}
PLACE_LABELS = (tr_later("Ahead"), tr_later("Left"), tr_later("Up"))
ANGLE_LABELS = (tr_later("Yaw"), tr_later("Pitch"), tr_later("Roll"))


def size(form: Form) -> None:
    design, spec = form.design, form.vehicle.spec
    form.length(tr_later("Length"), design.length, setter("spec", "length"))
    form.length(
        tr_later("Width"), design.width + 2 * MIRROR_REACH * spec.mirrors_in_width, setter("spec", "width")
    )
    form.switch(
        tr_later("Width includes the mirrors"), spec.mirrors_in_width, setter("spec", "mirrors_in_width")
    )
    form.length(tr_later("Height"), design.height, setter("spec", "height"))
    form.length(tr_later("Ground clearance"), design.ground_clearance, setter("spec", "ground_clearance"))
    form.note(tr("Centre of gravity, when empty"))
    form.length(tr_later("Above the road"), design.cg_height, setter("spec", "cg_height"))
    form.length(tr_later("Left of the middle"), design.cg_offset, setter("spec", "cg_offset"))


def mass(form: Form) -> None:
    form.mass(tr_later("Empty mass"), form.design.mass, setter("spec", "mass"))
    typed = any(getattr(form.vehicle.spec, name) for name in _INERTIAS)

    def set_typed(vehicle: Vehicle, on: bool) -> Vehicle:
        values = (round(value, 1) if on else None for value in vehicle.figures.design.inertia)
        return with_section(vehicle, "spec", **dict(zip(_INERTIAS, values)))

    form.choice(tr_later("inertia"), {False: tr("Estimated"), True: tr("Typed in")}, typed, set_typed)
    for (name, label), value in zip(_INERTIAS.items(), form.design.inertia):
        form.number(label, value, "kg m²", max(1.0, value / 300), setter("spec", name))
    form.note(tr("How a load changes the inertia"))
    rules = {"parallel_axis": tr("Parallel axes (exact)"), "scaled": tr("Scaled by mass")}
    form.choice(
        tr_later("inertia rule"), rules, form.vehicle.load.inertia_rule, setter("load", "inertia_rule")
    )


def entry_setter(section: str, name: str, index: int, field: str, place: int | None = None) -> Setter:
    """Sets a field of one piece of cargo or one downforce point, or one `place` of a field that is a list."""

    def set_value(vehicle: Vehicle, value: Any) -> Vehicle:
        entry = getattr(getattr(vehicle, section), name)[index]
        if place is not None:
            value = tuple(value if at == place else old for at, old in enumerate(getattr(entry, field)))
        return with_entry(vehicle, section, name, index, changed(entry, **{field: value}))

    return set_value


def pick_entry(form: Form, section: str, name: str, new: Any, add: str, remove: str) -> int | None:
    """Buttons that add, choose and remove entries of a list. Returns the chosen one, if there is any."""
    count = len(getattr(getattr(form.vehicle, section), name))
    if form.action(add, lambda vehicle: with_entry(vehicle, section, name, count, new)):
        form.entry, count = count, count + 1
    if not count:
        return None
    form.entry = choice(
        form.gui, name, {at: str(at + 1) for at in range(count)}, min(form.entry, count - 1), columns=8
    )
    form.action(remove, lambda vehicle: with_entry(vehicle, section, name, form.entry))
    count = len(getattr(getattr(form.vehicle, section), name))
    form.entry = max(0, min(form.entry, count - 1))
    return form.entry if count else None


def cargo(form: Form) -> None:
    new = made(Cargo, mass=round(form.design.mass / 30), size=(0.6, 0.6, 0.4))
    index = pick_entry(form, "load", "cargo", new, tr_later("Add cargo"), tr_later("Remove this cargo"))
    if index is None:
        return
    piece, set_field = form.vehicle.load.cargo[index], partial(entry_setter, "load", "cargo", index)
    form.note(tr("Drag the arrows in the preview to place it."))
    form.mass(tr_later("Mass"), piece.mass, set_field("mass"))
    for label, name, value in zip(PLACE_LABELS, "xyz", cargo_place(form.vehicle, index)):
        form.length(label, value, set_field(name))
    for place, label in enumerate((tr_later("Its length"), tr_later("Its width"), tr_later("Its height"))):
        form.length(label, piece.size[place], set_field("size", place))
    for place, label in enumerate(ANGLE_LABELS):
        form.number(label, piece.rotation[place], "°", 1, set_field("rotation", place))


def cargo_place(vehicle: Vehicle, index: int) -> list[float]:
    return load_parts(vehicle.figures.design, vehicle.load)[index - len(vehicle.load.cargo)].centre.tolist()


def stiffness(form: Form) -> None:
    def set_law(face: str, name: str, vehicle: Vehicle, value: float) -> Vehicle:
        law = changed(vehicle.figures.design.stiffness[list(_FACES).index(face)], **{name: value})
        return with_section(vehicle, "spec", stiffness=changed(vehicle.spec.stiffness, **{face: law}))

    form.note(tr("Each metre of bodywork bears A, plus B for each metre that it is crushed."))
    for (face, (label_a, label_b)), law in zip(_FACES.items(), form.design.stiffness):
        form.number(label_a, law.a, "kN/m", 1, partial(set_law, face, "a"), 1e-3)
        form.number(label_b, law.b, "kN/m²", 2, partial(set_law, face, "b"), 1e-3)


def driver(form: Form) -> None:
    vehicle = form.vehicle
    if vehicle.start:
        form.note(tr("From the start"))
        form.number(tr_later("Throttle"), vehicle.start.throttle, "%", 1, setter("start", "throttle"), 100)
        form.number(tr_later("Brake"), vehicle.start.brake, "%", 1, setter("start", "brake"), 100)
        form.number(tr_later("Steering"), vehicle.start.steer, "°", 0.2, setter("start", "steer"))
    form.note(tr("After an impact"))
    form.number(tr_later("Brakes"), vehicle.after_impact.brake, "%", 1, setter("after_impact", "brake"), 100)
    form.number(
        tr_later("Steers left"), vehicle.after_impact.steer, "°", 0.2, setter("after_impact", "steer")
    )
