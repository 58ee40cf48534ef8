"""The fields that choose a route."""

from typing import Any

from imgui_bundle import imgui

from game.arcade.route import CONDITIONS, MOST_SEED, PLACES, Route, another
from game.ui.toolkit import fields, icons
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.widgets import button, choice
from game.words import tr, tr_later, translated


def route_fields(gui: Gui, route: Route) -> Route:
    places = {name: tr(each.title) for name, each in PLACES.items()}
    chosen: dict[str, Any] = {
        "place": choice(gui, "place", places, route.place),
        "conditions": choice(gui, "conditions", translated(CONDITIONS), route.conditions),
        "short": choice(gui, "short", {True: tr("Short, 1 min"), False: tr("Long, 2 min")}, route.short),
    }
    seed = fields.number(gui, tr_later("Route number"), route.seed, "", 1, (0, MOST_SEED))
    route = route.model_copy(update=chosen | {"seed": route.seed if seed is None else round(seed)})
    tip, width = tr("The same number gives everybody the same drive"), imgui.get_content_region_avail().x
    is_rolled = button(gui, "another", f"{icons.DICE}  {tr('Another route')}", tip, width=width, height=28)
    return another(route) if is_rolled else route
