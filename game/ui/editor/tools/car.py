"""Drops vehicles into lanes, and people beside them."""

from game.formats.storage.own_models import own_models
from game.scenario.edits.keys import with_new_vehicle
from game.scenario.edits.parts import Ref, with_fields
from game.scenario.edits.snapping import snap_to_lane
from game.scenario.paths.curves import unit
from game.scenario.roads.network import build_network
from game.scenario.scenario import Scenario
from game.scenario.vehicles.models import MODELS
from game.ui.editor.grips import Grip, body_grip
from game.ui.editor.names import MODEL_NAMES
from game.ui.editor.picking import vehicle_under
from game.ui.editor.tools.tool import Tool
from game.ui.toolkit import icons
from game.ui.toolkit.widgets import choice
from game.words import tr_later


class CarTool(Tool):
    id = "car"
    title = tr_later("Car")
    icon = icons.CAR
    key = "A"
    group = "vehicles"
    step_label = tr_later("car")
    model = "sedan"

    def begin(self) -> None:
        super().begin()
        self._own = {f"own {each.name}": each for each in own_models()}
        self.model = self.model if self.model in MODEL_NAMES | self._own else "sedan"

    def hint(self) -> str:
        if self.model in MODELS and MODELS[self.model].on_foot:
            return f"Click where they stand, then send them walking ({icons.ROUTE})."
        if len(self.workspace.scenario.vehicles) < 2:
            return "Click a lane to drop a car. It faces the way that the traffic goes."
        return f"Now give them somewhere to go ({icons.ROUTE}), or make them meet ({icons.CRASH})."

    def grip_at(self, point: complex) -> Grip | None:
        vehicle = vehicle_under(self.workspace, point)
        return super().grip_at(point) or (
            None if vehicle is None else body_grip(self.workspace, Ref("vehicles", vehicle), point)
        )

    def propose(self, scenario: Scenario, point: complex) -> Scenario:
        own = self._own.get(self.model)
        model = own.model if own else self.model
        if MODELS[model].on_foot:
            spot = build_network(scenario.roads).nearest(point, 8)
            pose = (point, unit(spot.line.at(spot.station)[0] - point)) if spot else None
        else:
            pose = snap_to_lane(scenario, point) if self.workspace.snapping else None
        scenario = with_new_vehicle(scenario, model, *(pose or (point, 1 + 0j)))
        return (
            with_fields(scenario, Ref("vehicles", len(scenario.vehicles) - 1), **own.fields)
            if own
            else scenario
        )

    def options(self) -> None:
        names = MODEL_NAMES | {
            key: self.gui.shortened(each.name, 110, 14, True) for key, each in self._own.items()
        }
        self.model = choice(self.gui, "new model", names, self.model, columns=2)
