"""Drag, downforce and wind, with a plot of both forces against speed."""

from functools import partial

import numpy as np
from imgui_bundle import imgui

from game.analysis.manoeuvres import air_forces
from game.scenario.edits.history import Step
from game.scenario.edits.parts import changed, made
from game.scenario.vehicles.vehicle import DownforcePoint
from game.ui.garage.body_sections import PLACE_LABELS, entry_setter, pick_entry
from game.ui.garage.form import Form, setter
from game.ui.toolkit import fields, theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.widgets import fill, hotspot
from game.words import tr, tr_later

_TOP_SPEED = 70.0  # m/s, at the plot's right edge


def aerodynamics(form: Form) -> None:
    gui, workspace, units, aero = form.gui, form.workspace, form.workspace.units, form.vehicle.aero
    _plot(form)
    form.switch(tr_later("Drag"), aero.drag, setter("aero", "drag"))
    frontal = form.design.frontal_cd if aero.frontal_cd is None else aero.frontal_cd
    form.number(tr_later("Front Cd (0 to 1)"), frontal, "", 0.003, setter("aero", "frontal_cd"))
    form.number(tr_later("Side Cd (0 to 2)"), aero.side_cd, "", 0.005, setter("aero", "side_cd"))
    form.number(tr_later("Damage (0 to 5)"), aero.damage_drag, "", 0.01, setter("aero", "damage_drag"))
    wind = {
        "speed": fields.speed(gui, units, tr_later("Wind"), workspace.scenario.wind.speed),
        "heading": fields.number(
            gui, tr_later("Blowing towards"), workspace.scenario.wind.heading, "°", 1, (-360, 360)
        ),
    }
    if edited := {name: value for name, value in wind.items() if value is not None}:
        workspace.change(
            Step("change wind", tr("change wind")),
            lambda scenario: changed(scenario, wind=changed(scenario.wind, **edited)),
        )
    form.switch(tr_later("Downforce"), aero.downforce, setter("aero", "downforce"))
    full_at = setter("aero", "max_downforce_speed")
    form.number(
        tr_later("Full downforce at"),
        aero.max_downforce_speed,
        units.speed_unit,
        1,
        full_at,
        units.per_metre_per_second,
    )
    new = made(DownforcePoint, x=round(form.design.axles[-1].x, 2), max_force=1000)
    actions = tr_later("Add downforce point"), tr_later("Remove this downforce point")
    if (index := pick_entry(form, "aero", "downforce_points", new, *actions)) is not None:
        point = form.vehicle.aero.downforce_points[index]
        set_field = partial(entry_setter, "aero", "downforce_points", index)
        form.number(tr_later("Full force"), point.max_force, "N", 10, set_field("max_force"))
        for label, name in zip(PLACE_LABELS, "xyz"):
            form.length(label, getattr(point, name), set_field(name))


def _plot(form: Form) -> None:
    gui, painter = form.gui, imgui.get_window_draw_list()
    _, rect = hotspot(gui, "aero plot", complex(imgui.get_content_region_avail().x, 120))
    fill(rect, theme.NIGHT, rounding=7)
    shares = np.linspace(0, 1, 50)
    drag, downforce = air_forces(form.vehicle, _TOP_SPEED * shares)
    curves = (
        (tr("drag {force:.0f} N"), theme.ACCENT, drag),
        (tr("downforce {force:.0f} N"), theme.DANGER, downforce),
    )
    top = max(100.0, drag[-1], downforce[-1])
    origin, span = complex(rect.low.real + 10, rect.high.imag - 22), rect.size - 20 - 32j
    at = len(shares) - 1
    if imgui.is_item_hovered():
        at = round(at * min(max((gui.mouse - origin).real / span.real, 0), 1))
    for row, (label, colour, forces) in enumerate(curves):
        points = origin + shares * span.real - 1j * span.imag * forces / top
        painter.add_polyline(
            [vec(point) for point in points.tolist()], theme.packed(colour), thickness=2, flags=0
        )
        painter.add_circle_filled(vec(points[at]), 4, theme.packed(colour))
        gui.write(
            painter,
            rect.low + 10 + 1j * (8 + 18 * row),
            label.format(force=forces[at]),
            colour,
            theme.SMALL,
            True,
        )
    gui.write(painter, origin + 4j, "0", theme.MUTED, 13)
    speed = form.workspace.units.speed(_TOP_SPEED * shares[at])
    gui.write(
        painter, origin + span.real + 4j, tr("at {speed}").format(speed=speed), theme.MUTED, 13, anchor=1 + 0j
    )
