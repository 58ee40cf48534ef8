"""Drag, downforce and wind, with a plot of both forces against speed."""

from functools import partial

import numpy as np
from imgui_bundle import imgui

from game.scenario.edits.history import Step
from game.scenario.edits.parts import changed, made
from game.scenario.vehicles.vehicle import DownforcePoint
from game.simulation.setup.bodies import drag_factors
from game.ui.garage.body_sections import entry_setter, pick_entry
from game.ui.garage.form import Form, setter
from game.ui.toolkit import fields, theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.widgets import fill, hotspot

_TOP_SPEED = 70.0  # m/s, at the plot's right edge


def aerodynamics(form: Form) -> None:
    gui, workspace, units, aero = form.gui, form.workspace, form.workspace.units, form.vehicle.aero
    _plot(form)
    form.switch("Drag", aero.drag, setter("aero", "drag"))
    frontal = form.design.frontal_cd if aero.frontal_cd is None else aero.frontal_cd
    form.number("Front Cd (0 to 1)", frontal, "", 0.003, setter("aero", "frontal_cd"))
    form.number("Side Cd (0 to 2)", aero.side_cd, "", 0.005, setter("aero", "side_cd"))
    form.number("Damage (0 to 5)", aero.damage_drag, "", 0.01, setter("aero", "damage_drag"))
    wind = {
        "speed": fields.speed(gui, units, "Wind", workspace.scenario.wind.speed),
        "heading": fields.number(
            gui, "Blowing towards", workspace.scenario.wind.heading, "°", 1, (-360, 360)
        ),
    }
    if edited := {name: value for name, value in wind.items() if value is not None}:
        workspace.change(
            Step("change wind", "change wind"),
            lambda scenario: changed(scenario, wind=changed(scenario.wind, **edited)),
        )
    form.switch("Downforce", aero.downforce, setter("aero", "downforce"))
    full_at = setter("aero", "max_downforce_speed")
    form.number(
        "Full downforce at",
        aero.max_downforce_speed,
        units.speed_unit,
        1,
        full_at,
        units.per_metre_per_second,
    )
    new = made(DownforcePoint, x=round(form.design.axles[-1].x, 2), max_force=1000)
    if (index := pick_entry(form, "aero", "downforce_points", "downforce point", new)) is not None:
        point = form.vehicle.aero.downforce_points[index]
        set_field = partial(entry_setter, "aero", "downforce_points", index)
        form.number("Full force", point.max_force, "N", 10, set_field("max_force"))
        for label, name in zip(("Ahead", "Left", "Up"), "xyz"):
            form.length(label, getattr(point, name), set_field(name))


def _plot(form: Form) -> None:
    gui, aero, painter = form.gui, form.vehicle.aero, imgui.get_window_draw_list()
    _, rect = hotspot(gui, "aero plot", complex(imgui.get_content_region_avail().x, 120))
    fill(rect, theme.NIGHT, rounding=7)
    shares = np.linspace(0, 1, 50)
    full = sum(point.max_force for point in aero.downforce_points) * aero.downforce
    curves = {
        "drag": (theme.ACCENT, drag_factors(form.vehicle.figures, aero)[0] * (_TOP_SPEED * shares) ** 2),
        "downforce": (
            theme.DANGER,
            full * np.minimum(_TOP_SPEED * shares / aero.max_downforce_speed, 1) ** 2,
        ),
    }
    top = max(100.0, *(forces[-1] for _, forces in curves.values()))
    origin, span = complex(rect.low.real + 10, rect.high.imag - 22), rect.size - 20 - 32j
    at = len(shares) - 1
    if imgui.is_item_hovered():
        at = round(at * min(max((gui.mouse - origin).real / span.real, 0), 1))
    for row, (name, (colour, forces)) in enumerate(curves.items()):
        points = origin + shares * span.real - 1j * span.imag * forces / top
        painter.add_polyline(
            [vec(point) for point in points.tolist()], theme.packed(colour), thickness=2, flags=0
        )
        painter.add_circle_filled(vec(points[at]), 4, theme.packed(colour))
        gui.write(
            painter,
            rect.low + 10 + 1j * (8 + 18 * row),
            f"{name} {forces[at]:.0f} N",
            colour,
            theme.SMALL,
            True,
        )
    gui.write(painter, origin + 4j, "0", theme.MUTED, 13)
    speed = form.workspace.units.speed(_TOP_SPEED * shares[at])
    gui.write(painter, origin + span.real + 4j, f"at {speed}", theme.MUTED, 13, anchor=1 + 0j)
