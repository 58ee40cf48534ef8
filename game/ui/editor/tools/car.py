"""Drops cars into lanes."""

from game.scenario.edits.keys import with_new_vehicle
from game.scenario.edits.parts import Ref
from game.scenario.edits.snapping import snap_to_lane
from game.scenario.scenario import Scenario
from game.ui import icons
from game.ui.editor.grips import Grip, body_grip
from game.ui.editor.names import MODEL_NAMES
from game.ui.editor.picking import vehicle_under
from game.ui.editor.tools.tool import Tool
from game.ui.widgets import choice


class CarTool(Tool):
    title, icon, key, group = "Car", icons.CAR, "A", "vehicles"
    model = "sedan"

    def hint(self) -> str:
        if len(self.workspace.scenario.vehicles) < 2:
            return "Click a lane to drop a car. It faces the way that the traffic goes."
        return f"Now give them somewhere to go ({icons.ROUTE}), or make them meet ({icons.CRASH})."

    def grip_at(self, point: complex) -> Grip | None:
        vehicle = vehicle_under(self.workspace, point)
        return super().grip_at(point) or (
            None if vehicle is None else body_grip(self.workspace, Ref("vehicles", vehicle), point)
        )

    def propose(self, scenario: Scenario, point: complex) -> Scenario:
        lane = snap_to_lane(scenario, point) if self.workspace.snapping else None
        return with_new_vehicle(scenario, self.model, *(lane or (point, 1 + 0j)))

    def options(self) -> None:
        self.model = choice(self.gui, "new model", MODEL_NAMES, self.model, columns=2)
