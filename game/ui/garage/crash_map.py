"""The scenario's outcome in small, which follows every change made in the garage."""

import numpy as np
from imgui_bundle import imgui

from game.simulation.record.poses import footprint_at
from game.ui.editor.overlay import shown_vehicles
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.symbols import impact_mark
from game.ui.toolkit.theme import packed
from game.ui.toolkit.widgets import fill, hotspot, text
from game.words import tr

_LEAST_REACH = 14.0  # m from the impact to the map's top edge


def crash_map(workspace: Workspace) -> None:
    gui, run, units, painter = (
        workspace.gui,
        workspace.outcome.recording,
        workspace.units,
        imgui.get_window_draw_list(),
    )
    _, rect = hotspot(gui, "crash map", complex(imgui.get_content_region_avail().x, 150))
    fill(rect, theme.NIGHT, rounding=7)
    impact = run.collisions[0].point
    hit = run.hit_at <= run.duration
    # In steps, so that the cars move on the map and not the map round the cars.
    farthest = float(np.abs(run.tracks[-1].position[hit] - impact).max()) + 3
    reach = _LEAST_REACH * 2 ** max(0, int(np.ceil(np.log2(farthest / _LEAST_REACH))))

    def shown(places: np.ndarray) -> list:
        return [
            vec(point)
            for point in (rect.centre + np.conjugate(places - impact) * rect.size.imag / 2 / reach).tolist()
        ]

    painter.push_clip_rect(vec(rect.low), vec(rect.high), True)
    for index in shown_vehicles(workspace):
        vehicle = run.scenario.vehicles[index]
        painter.add_polyline(
            shown(run.tracks[::12, index].position),
            packed(vehicle.paint(index), 0.6),
            thickness=1.5,
            flags=0,
        )
        painter.add_convex_poly_filled(
            shown(footprint_at(vehicle, run.pose(index, run.duration)).outline()[:0:-1]),
            packed(vehicle.paint(index)),
        )
    impact_mark(painter, rect.centre, 6)
    painter.pop_clip_rect()
    index = workspace.selected_vehicle or 0
    figures = workspace.outcome.summary["vehicles"][run.scenario.vehicles[index].id]
    if figures["delta_v"] is not None:
        slide = abs(run.pose(index, run.duration).position - run.pose(index, run.hit_at[index]).position)
        text(
            gui,
            tr("Crush {depth}, ends up {distance} away").format(
                depth=units.length(figures["max_crush"], 2), distance=units.length(slide)
            ),
            size=theme.SMALL,
        )
