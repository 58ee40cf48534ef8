"""Mass properties of any chosen parts and vehicles, about their centre or about a marker."""

from collections.abc import Iterable

from imgui_bundle import imgui

from game.analysis.mass_report import Marker, mass_report, parts_seen_from
from game.scenario.vehicles.mass import MassPart
from game.ui.garage.basics import LOADS
from game.ui.garage.body_sections import ANGLE_LABELS, PLACE_LABELS
from game.ui.garage.form import Form
from game.ui.toolkit import fields, theme
from game.ui.toolkit.widgets import hotspot, switch
from game.words import local_numbers, tr, translated

_MOST_OTHERS = 12


def counted_parts(form: Form) -> list[MassPart]:
    workspace, main = form.workspace, form.workspace.selected_vehicle or 0
    poses = workspace.outcome.recording.poses(workspace.playback.time)
    parts = [part for part in form.vehicle.figures.parts if part.name not in form.left_out]
    for index, other in enumerate(workspace.scenario.vehicles):
        if other.id in form.also_counted and index != main:
            parts += parts_seen_from(form.vehicle, poses.one(main), other, poses.one(index))
    return parts


def mass_properties(form: Form) -> None:
    gui, workspace = form.gui, form.workspace
    labels = {"vehicle": tr("Vehicle")} | translated(LOADS)
    for number, _ in enumerate(form.vehicle.load.cargo, 1):
        labels[f"cargo_{number}"] = tr("Cargo {number}").format(number=number)
    for part in form.vehicle.figures.parts:
        counted = part.name not in form.left_out
        if switch(gui, f"count:{part.name}", labels[part.name], counted) != counted:
            form.left_out ^= {part.name}
    for other in [each for each in workspace.scenario.vehicles if each is not form.vehicle][:_MOST_OTHERS]:
        counted = other.id in form.also_counted
        label = tr("Also {name}").format(name=gui.shortened(other.id, 140))
        if (
            switch(
                gui, f"count vehicle:{other.id}", label, counted, tr("Where it is at the editor's playhead")
            )
            != counted
        ):
            form.also_counted ^= {other.id}
    if switch(gui, "marker", tr("About a marker"), form.marker is not None) != (form.marker is not None):
        form.marker = None if form.marker else Marker()
    if parts := counted_parts(form):
        report = mass_report(parts, form.marker)
        _row(form, tr("Mass, kg"), [report["mass"]], 1)
        _row(form, tr("Centre, m"), report["centre"], 3)
        for label, values in zip((tr("Inertia, kg m²"), "", ""), report["inertia"]):
            _row(form, label, values, 0)
        _row(form, tr("Principal"), report["principal_moments"], 0)
        for label, values in zip((tr("their axes: x"), "y", "z"), zip(*report["principal_axes"])):
            _row(form, label, values, 3)
    else:
        form.note(tr("Choose at least one part."))
    if form.marker:
        for name, label in zip(Marker._fields, PLACE_LABELS + ANGLE_LABELS):
            unit, step, most = ("m", 0.01, 1000) if len(name) == 1 else ("°", 1, 360)
            if (
                value := fields.number(gui, label, getattr(form.marker, name), unit, step, (-most, most))
            ) is not None:
                form.marker = form.marker._replace(**{name: value})


def _row(form: Form, label: str, values: Iterable[float], decimals: int) -> None:
    gui, painter = form.gui, imgui.get_window_draw_list()
    top = imgui.get_cursor_pos_y()
    _, rect = hotspot(gui, f"figures:{top}", complex(imgui.get_content_region_avail().x, 13))
    gui.write(painter, rect.low + 88, label, theme.MUTED, theme.SMALL, anchor=1 + 0j)
    for column, value in enumerate(values, 1):
        place = rect.low + 90 + column * (rect.size.real - 92) / 3
        gui.write(
            painter,
            place,
            local_numbers(f"{round(value, decimals) + 0.0:.{decimals}f}"),
            size=theme.SMALL,
            anchor=1 + 0j,
        )
