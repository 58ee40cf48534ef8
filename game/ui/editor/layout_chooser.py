"""The one-click starting layouts, offered while there is no road."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
from imgui_bundle import imgui

from game.scenario.edits.history import Step
from game.scenario.edits.layouts import LAYOUTS
from game.scenario.edits.parts import changed, made
from game.scenario.roads.centre_line import centre_line
from game.scenario.scenario import Scenario
from game.ui.app.settings import Settings
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.theme import MARGIN, packed
from game.ui.toolkit.widgets import fill, hotspot, panel, text
from game.words import tr, tr_later

_TILE = 96 + 96j
_WORDS = {  # each one's title, and its undo step
    "straight": (tr_later("Straight road"), tr_later("add straight road")),
    "crossroads": (tr_later("Crossroads"), tr_later("add crossroads")),
    "t_junction": (tr_later("T-junction"), tr_later("add t-junction")),
    "bend": (tr_later("Bend"), tr_later("add bend")),
    "roundabout": (tr_later("Roundabout"), tr_later("add roundabout")),
    "motorway": (tr_later("Motorway"), tr_later("add motorway")),
}


def layout_chooser(workspace: Workspace, shown: bool, above: float) -> None:
    gui = workspace.gui
    for _ in panel(
        gui, "layouts", complex(gui.size.real / 2, gui.size.imag - above - MARGIN), 0.5 + 1j, 420j, shown
    ):
        text(gui, tr("Start from a layout"), size=18, bold=True)
        for place, (name, layout) in enumerate(LAYOUTS.items()):
            title, step_label = _WORDS[name]
            if place:
                imgui.same_line()
            clicked, rect = hotspot(gui, f"layout:{name}", _TILE)
            fill(rect, theme.HOVER if imgui.is_item_hovered() else theme.RAISED)
            painter, middle = imgui.get_window_draw_list(), rect.centre - 10j
            painter.push_clip_rect(vec(middle - 36 - 29j), vec(middle + 36 + 29j), True)
            for points, width in _diagram(name):
                painter.add_polyline(
                    [vec(middle + point) for point in points], packed(theme.MUTED), thickness=width, flags=0
                )
            painter.pop_clip_rect()
            gui.write(
                painter,
                complex(middle.real, rect.high.imag - 14),
                tr(title),
                size=theme.SMALL,
                anchor=0.5 + 0.5j,
                width=_TILE.real - 4,
            )
            if clicked and shown:
                workspace.do(Step(f"add {name}", tr(step_label)), partial(_laid, layout, workspace.settings))


def _laid(layout: Callable[[Scenario], Scenario], settings: Settings, scenario: Scenario) -> Scenario:
    """With round limits in the user's units, and on their side of the road."""
    if settings.keeps_left and not scenario.vehicles:
        scenario = changed(scenario, traffic="left")
    laid = layout(scenario)
    return changed(
        laid,
        roads=tuple(
            changed(each, speed_limit=settings.units.posted(each.speed_limit)) for each in laid.roads
        ),
    )


@cache
def _diagram(name: str) -> list[tuple[list[complex], float]]:
    lines = map(centre_line, LAYOUTS[name](made(Scenario, vehicles=())).roads)
    return [(np.conjugate(line.points).tolist(), 2 * line.half_width) for line in lines]
