"""Sends a car along the lanes to a destination."""

from imgui_bundle import imgui

from game.scenario.edits.driving import limit_at_start, with_route
from game.scenario.edits.history import Step
from game.scenario.edits.keys import keys_of, with_keys
from game.scenario.edits.parts import Ref
from game.scenario.scenario import Scenario
from game.ui.editor.overlay import draw_highlight
from game.ui.editor.picking import vehicle_under
from game.ui.editor.tools.tool import Tool
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import fields, icons, theme
from game.ui.toolkit.sketch import Sketch
from game.ui.toolkit.widgets import text
from game.words import tr, tr_later


class RouteTool(Tool):
    id = "route"
    title = tr_later("Drive to")
    icon = icons.ROUTE
    key = "D"
    uses_grips = False
    _last: tuple[Scenario, int, complex, bool] | None = None  # what the last route was made from

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._typed: dict[float | None, float] = {}  # kept apart for drivers, cyclists and walkers

    def begin(self) -> None:
        self._last = None
        if self.workspace.selected_vehicle is None:
            self.workspace.select(None)

    def hint(self) -> str:
        if self.workspace.selected_vehicle is None:
            return tr("Click the car that should drive.")
        if self._last:
            return tr("Type its speed and press Enter. Shift-click adds a further destination.")
        return tr("Click where it should go. It follows the lanes and slows for bends.")

    def _speed(self, vehicle: int) -> float:
        scenario = self.workspace.scenario
        return self._typed.get(scenario.vehicles[vehicle].kind.own_pace) or limit_at_start(scenario, vehicle)

    def propose(self, scenario: Scenario, point: complex) -> Scenario | None:
        vehicle, onward = self.workspace.selected_vehicle, imgui.get_io().key_shift
        # Once a route is set it stays on show, and is not replaced by wherever the pointer passes.
        if vehicle is None or vehicle_under(self.workspace, point) is not None or (self._last and not onward):
            return None
        return with_route(scenario, vehicle, point, self._speed(vehicle), onward)

    def click(self, point: complex) -> bool:
        workspace, before, onward = self.workspace, self.workspace.scenario, imgui.get_io().key_shift
        picked, vehicle = vehicle_under(workspace, point), workspace.selected_vehicle
        if picked is not None or vehicle is None:
            self._last = None
            workspace.select(None if picked is None else Ref("vehicles", picked))
            return False
        routed = workspace.do(
            Step("drive to", tr("drive to")),
            lambda scenario: with_route(scenario, vehicle, point, self._speed(vehicle), onward),
        )
        if routed:
            self._last = (before, vehicle, point, onward)
        return routed

    def cancel(self) -> bool:
        self._last = None
        return False

    def options(self) -> None:
        workspace, vehicle = self.workspace, self.workspace.selected_vehicle
        if vehicle is None:
            text(self.gui, tr("Pick a car first."), theme.MUTED)
        elif speed := fields.speed(
            self.gui, workspace.units, tr_later("Drive at"), self._speed(vehicle), low=0.5, eager=True
        ):
            self._typed[workspace.scenario.vehicles[vehicle].kind.own_pace] = speed
            if self._last and self._last[1] == vehicle:
                before, _, goal, onward = self._last

                def drive_again(scenario: Scenario) -> Scenario:
                    restored = with_keys(scenario, vehicle, keys_of(before.vehicles[vehicle]))
                    return with_route(restored, vehicle, goal, speed, onward)

                workspace.change(Step("change speed", tr("change speed")), drive_again)

    def draw(self, sketch: Sketch, point: complex | None) -> None:
        vehicle = None if point is None else vehicle_under(self.workspace, point)
        if vehicle is not None:
            draw_highlight(self.workspace, sketch, Ref("vehicles", vehicle), theme.TEXT)
