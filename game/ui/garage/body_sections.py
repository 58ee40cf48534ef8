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

_INERTIAS = {"roll_inertia": "Roll inertia", "pitch_inertia": "Pitch inertia", "yaw_inertia": "Yaw inertia"}
_FACES = ("front", "side", "rear")


def size(form: Form) -> None:
    design, spec = form.design, form.vehicle.spec
    form.length("Length", design.length, setter("spec", "length"))
    form.length("Width", design.width + 2 * MIRROR_REACH * spec.mirrors_in_width, setter("spec", "width"))
    form.switch("Width includes the mirrors", spec.mirrors_in_width, setter("spec", "mirrors_in_width"))
    form.length("Height", design.height, setter("spec", "height"))
    form.length("Ground clearance", design.ground_clearance, setter("spec", "ground_clearance"))
    form.note("Centre of gravity, when empty")
    form.length("Above the road", design.cg_height, setter("spec", "cg_height"))
    form.length("Left of the middle", design.cg_offset, setter("spec", "cg_offset"))


def mass(form: Form) -> None:
    form.mass("Empty mass", form.design.mass, setter("spec", "mass"))
    typed = any(getattr(form.vehicle.spec, name) for name in _INERTIAS)

    def set_typed(vehicle: Vehicle, on: bool) -> Vehicle:
        values = (round(value, 1) if on else None for value in vehicle.figures.design.inertia)
        return with_section(vehicle, "spec", **dict(zip(_INERTIAS, values)))

    form.choice("inertia", {False: "Estimated", True: "Typed in"}, typed, set_typed)
    for (name, label), value in zip(_INERTIAS.items(), form.design.inertia):
        form.number(label, value, "kg m²", max(1.0, value / 300), setter("spec", name))
    form.note("How a load changes the inertia")
    rules = {"parallel_axis": "Parallel axes (exact)", "scaled": "Scaled by mass"}
    form.choice("inertia rule", rules, form.vehicle.load.inertia_rule, setter("load", "inertia_rule"))


def entry_setter(section: str, name: str, index: int, field: str, place: int | None = None) -> Setter:
    """Sets a field of one piece of cargo or one downforce point, or one `place` of a field that is a list."""

    def set_value(vehicle: Vehicle, value: Any) -> Vehicle:
        entry = getattr(getattr(vehicle, section), name)[index]
        if place is not None:
            value = tuple(value if at == place else old for at, old in enumerate(getattr(entry, field)))
        return with_entry(vehicle, section, name, index, changed(entry, **{field: value}))

    return set_value


def pick_entry(form: Form, section: str, name: str, noun: str, new: Any) -> int | None:
    """Buttons that add, choose and remove entries of a list. Returns the chosen one, if there is any."""
    count = len(getattr(getattr(form.vehicle, section), name))
    if form.action(f"Add {noun}", lambda vehicle: with_entry(vehicle, section, name, count, new)):
        form.entry, count = count, count + 1
    if not count:
        return None
    form.entry = choice(
        form.gui, noun, {at: str(at + 1) for at in range(count)}, min(form.entry, count - 1), columns=8
    )
    form.action(f"Remove this {noun}", lambda vehicle: with_entry(vehicle, section, name, form.entry))
    count = len(getattr(getattr(form.vehicle, section), name))
    form.entry = max(0, min(form.entry, count - 1))
    return form.entry if count else None


def cargo(form: Form) -> None:
    index = pick_entry(
        form, "load", "cargo", "cargo", made(Cargo, mass=round(form.design.mass / 30), size=(0.6, 0.6, 0.4))
    )
    if index is None:
        return
    piece, set_field = form.vehicle.load.cargo[index], partial(entry_setter, "load", "cargo", index)
    form.note("Drag the arrows in the preview to place it.")
    form.mass("Mass", piece.mass, set_field("mass"))
    for label, name, value in zip(("Ahead", "Left", "Up"), "xyz", cargo_place(form.vehicle, index)):
        form.length(label, value, set_field(name))
    for place, label in enumerate(("Its length", "Its width", "Its height")):
        form.length(label, piece.size[place], set_field("size", place))
    for place, label in enumerate(("Yaw", "Pitch", "Roll")):
        form.number(label, piece.rotation[place], "°", 1, set_field("rotation", place))


def cargo_place(vehicle: Vehicle, index: int) -> list[float]:
    return load_parts(vehicle.figures.design, vehicle.load)[index - len(vehicle.load.cargo)].centre.tolist()


def stiffness(form: Form) -> None:
    def set_law(face: int, name: str, vehicle: Vehicle, value: float) -> Vehicle:
        law = changed(vehicle.figures.design.stiffness[face], **{name: value})
        return with_section(vehicle, "spec", stiffness=changed(vehicle.spec.stiffness, **{_FACES[face]: law}))

    form.note("Each metre of bodywork bears A, plus B for each metre that it is crushed.")
    for face, law in enumerate(form.design.stiffness):
        form.number(f"{_FACES[face].title()} A", law.a, "kN/m", 1, partial(set_law, face, "a"), 1e-3)
        form.number(f"{_FACES[face].title()} B", law.b, "kN/m²", 2, partial(set_law, face, "b"), 1e-3)


def driver(form: Form) -> None:
    vehicle = form.vehicle
    if vehicle.start:
        form.note("From the start")
        form.number("Throttle", vehicle.start.throttle, "%", 1, setter("start", "throttle"), 100)
        form.number("Brake", vehicle.start.brake, "%", 1, setter("start", "brake"), 100)
        form.number("Steering", vehicle.start.steer, "°", 0.2, setter("start", "steer"))
    form.note("After an impact")
    form.number("Brakes", vehicle.after_impact.brake, "%", 1, setter("after_impact", "brake"), 100)
    form.number("Steers left", vehicle.after_impact.steer, "°", 0.2, setter("after_impact", "steer"))
