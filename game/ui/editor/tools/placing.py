"""Tools that put one thing down with one click."""

from game.scenario.edits.layouts import with_roundabout
from game.scenario.edits.parts import added, made, xy
from game.scenario.edits.placing import junction_near, with_control, with_patch, with_scenery
from game.scenario.notes import Label
from game.scenario.prop import PROPS
from game.scenario.scenario import Scenario
from game.ui.editor.grip import AnyGrip
from game.ui.editor.grips import body_grip
from game.ui.editor.names import CONTROLS, PATCHES, SCENERY
from game.ui.editor.picking import pick
from game.ui.editor.tools.tool import Tool
from game.ui.toolkit import fields, icons
from game.ui.toolkit.widgets import choice
from game.words import tr, tr_later, translated


class RoundaboutTool(Tool):
    id = "roundabout"
    title = tr_later("Roundabout")
    icon = icons.ROUNDABOUT
    key = "O"
    group = "roads"
    step_label = tr_later("roundabout")
    instruction = tr_later("Click a junction, or anywhere, to put a roundabout there.")
    radius = 14.0

    def propose(self, scenario: Scenario, point: complex) -> Scenario:
        junction = junction_near(scenario, point, 8) if self.workspace.snapping else None
        return with_roundabout(
            scenario, junction[1] if junction else self.workspace.snap(point).place, self.radius
        )

    def options(self) -> None:
        self.radius = (
            fields.length(self.gui, self.workspace.units, tr_later("Radius"), self.radius, 9, 60)
            or self.radius
        )


class ControlTool(Tool):
    id = "control"
    title = tr_later("Lights, lines and signs")
    icon = icons.LIGHT
    key = "L"
    group = "controls"
    step_label = tr_later("lights, lines and signs")
    kind = "light"

    def hint(self) -> str:
        if self.kind == "light":
            return tr("Click a lane for one light, or the middle of a junction for a timed set.")
        return tr("Click the lane whose traffic it is for.")

    def propose(self, scenario: Scenario, point: complex) -> Scenario:
        return with_control(scenario, self.kind, point)

    def options(self) -> None:
        self.kind = choice(self.gui, "new control", translated(CONTROLS), self.kind, columns=2)


class PatchTool(Tool):
    id = "patch"
    title = tr_later("Ice, water and gravel")
    icon = icons.PATCH
    key = "I"
    group = "patches"
    step_label = tr_later("ice, water and gravel")
    instruction = tr_later("Click to lay a patch, then drag its grips to turn and resize it.")
    kind = "ice"

    def propose(self, scenario: Scenario, point: complex) -> Scenario:
        return with_patch(scenario, self.kind, point)

    def options(self) -> None:
        self.kind = choice(self.gui, "new patch", translated(PATCHES), self.kind, columns=3)


class SceneryTool(Tool):
    id = "scenery"
    title = tr_later("Scenery")
    icon = icons.SCENERY
    key = "B"
    group = "obstacles"
    step_label = tr_later("scenery")
    kind = "building"

    def hint(self) -> str:
        if self.kind in PROPS:
            return tr("Click to put one down. Cars send it flying.")
        return tr("Click to put one down. Cars can crash into it.")

    def propose(self, scenario: Scenario, point: complex) -> Scenario:
        return with_scenery(scenario, self.kind, point, self.workspace.snap(point, roads=False).place)

    def options(self) -> None:
        self.kind = choice(self.gui, "new scenery", translated(SCENERY), self.kind, columns=3)
        self.group = "props" if self.kind in PROPS else "obstacles"


class LabelTool(Tool):
    id = "label"
    title = tr_later("Label")
    icon = icons.LABEL
    key = "T"
    group = "labels"
    step_label = tr_later("label")
    instruction = tr_later("Click where the label goes, then type.")

    def propose(self, scenario: Scenario, point: complex) -> Scenario:
        return added(scenario, "labels", made(Label, text=tr("Label"), **xy(point)))

    def grip_at(self, point: complex) -> AnyGrip | None:
        ref = pick(self.workspace, point)
        return body_grip(self.workspace, ref, point) if ref and ref.group == self.group else None

    def click(self, point: complex) -> bool:
        self.workspace.wants_typing = super().click(point)
        return self.workspace.wants_typing
