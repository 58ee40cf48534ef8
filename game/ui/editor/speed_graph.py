"""Each vehicle's speed against the timeline."""

import math

import numpy as np
from imgui_bundle import imgui

from game.ui.editor.overlay import shown_vehicles
from game.ui.editor.time_axis import TimeAxis
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import theme
from game.ui.toolkit.sketch import marker
from game.ui.toolkit.widgets import fill, hotspot

HEIGHT = 62.0
_POINTS = 400


def speed_graph(workspace: Workspace, axis: TimeAxis) -> None:
    gui, run, units, painter = (
        workspace.gui,
        workspace.outcome.recording,
        workspace.units,
        imgui.get_window_draw_list(),
    )
    _, rect = hotspot(gui, "speed graph", complex(imgui.get_content_region_avail().x, HEIGHT))
    if imgui.is_item_active():
        workspace.playback.seek(axis.time_at(gui.mouse.real))
    fill(rect, theme.NIGHT, rounding=7)
    vehicles = shown_vehicles(workspace)
    steps = np.minimum(np.linspace(axis.start, axis.end, _POINTS) / run.dt, run.last_step).astype(int)
    values = run.tracks[steps[:, None], np.array(vehicles, int)].speed * units.per_metre_per_second
    top = 10 * math.ceil(values.max(initial=1) / 10 - 0.01)
    floor, scale = rect.high.imag - 5, (HEIGHT - 10) / max(top, 10)
    for level, words in ((0, "0"), (max(top, 10), f"{max(top, 10)} {units.speed_unit}")):
        y = floor - level * scale
        painter.add_line((rect.low.real, y), (rect.high.real, y), theme.packed(theme.RAISED))
        gui.write(painter, complex(rect.low.real - 6, y), words, theme.MUTED, 13, anchor=1 + 0.5j)
    across, time = axis.left + (steps * run.dt - axis.start) * axis.per_second, workspace.playback.time
    for column, index in enumerate(vehicles):
        paint, chosen = run.scenario.vehicles[index].paint(index), index == workspace.selected_vehicle
        points = np.stack([across, floor - values[:, column] * scale], axis=-1).tolist()
        painter.add_polyline(points, theme.packed(paint), thickness=2.6 if chosen else 1.6, flags=0)
        if chosen and axis.start <= time <= axis.end:
            speed = run.pose(index, time).speed
            place = complex(axis.x_of(time), floor - speed * units.per_metre_per_second * scale)
            marker(painter, place, paint, 4)
            leftwards = place.real > rect.high.real - 80
            label = complex(place.real + (-8 if leftwards else 8), rect.centre.imag)
            gui.write(
                painter, label, units.speed(speed), size=theme.SMALL, bold=True, anchor=leftwards + 0.5j
            )
