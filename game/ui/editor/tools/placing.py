"""Tools that put one thing down with one click."""

import cmath
import math

from game.errors import CrashlabError
from game.scenario.edits.layouts import with_lights, with_roundabout
from game.scenario.edits.parts import added, made, xy
from game.scenario.notes import Label
from game.scenario.obstacle import Building, Pole, Tree
from game.scenario.prop import PROPS, Prop
from game.scenario.roads.junction import Junction
from game.scenario.roads.lanes import lane_at
from game.scenario.roads.network import build_network
from game.scenario.roads.road import Control
from game.scenario.roads.surface import Patch
from game.scenario.scenario import Scenario
from game.ui.editor.grips import Grip, body_grip
from game.ui.editor.names import CONTROLS, PATCHES, SCENERY
from game.ui.editor.picking import pick
from game.ui.editor.tools.tool import Tool
from game.ui.toolkit import fields, icons
from game.ui.toolkit.widgets import choice
from game.words import tr_later


def _junction_near(scenario: Scenario, point: complex, reach: float) -> tuple[Junction, complex] | None:
    centres = ((junction, junction.arms[0].at(0)[0]) for junction in build_network(scenario.roads).junctions)
    return next((found for found in centres if abs(found[1] - point) < reach), None)


def _road_heading(scenario: Scenario, point: complex, reach: float) -> float:
    """Things line up with the road beside them."""
    spot = build_network(scenario.roads).nearest(point, reach)
    return round(math.degrees(cmath.phase(spot.line.at(spot.station)[1])), 1) if spot else 0.0


class RoundaboutTool(Tool):
    id = "roundabout"
    title = tr_later("Roundabout")
    icon = icons.ROUNDABOUT
    key = "O"
    group = "roads"
    step_label = tr_later("roundabout")
    instruction = "Click a junction, or anywhere, to put a roundabout there."
    radius = 14.0

    def propose(self, scenario: Scenario, point: complex) -> Scenario:
        junction = _junction_near(scenario, point, 8) if self.workspace.snapping else None
        return with_roundabout(
            scenario, junction[1] if junction else self.workspace.snap(point).place, self.radius
        )

    def options(self) -> None:
        self.radius = (
            fields.length(self.gui, self.workspace.units, "Radius", self.radius, 9, 60) or self.radius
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
            return "Click a lane for one light, or the middle of a junction for a timed set."
        return "Click the lane whose traffic it is for."

    def propose(self, scenario: Scenario, point: complex) -> Scenario:
        if self.kind == "light" and (junction := _junction_near(scenario, point, 6)):
            return with_lights(scenario, junction[0])
        network = build_network(scenario.roads)
        spot = network.nearest(point, 4)
        if spot is None:
            raise CrashlabError("Point at a road: lights, lines and signs belong to a lane.")
        lane = lane_at(spot._replace(station=network.clear_of_junctions(spot, 0.5)), scenario.traffic)
        if lane.line.road.is_single_track:
            lane = lane._replace(offset=lane.line.control_offset(lane.forward, scenario.traffic))
        return added(scenario, "controls", made(Control, kind=self.kind, **xy(lane.pose[0])))

    def options(self) -> None:
        self.kind = choice(self.gui, "new control", CONTROLS, self.kind, columns=2)


class PatchTool(Tool):
    id = "patch"
    title = tr_later("Ice, water and gravel")
    icon = icons.PATCH
    key = "I"
    group = "patches"
    step_label = tr_later("ice, water and gravel")
    instruction = "Click to lay a patch, then drag its grips to turn and resize it."
    kind = "ice"

    def propose(self, scenario: Scenario, point: complex) -> Scenario:
        patch = made(Patch, kind=self.kind, heading=_road_heading(scenario, point, 2), **xy(point))
        return added(scenario, "patches", patch)

    def options(self) -> None:
        self.kind = choice(self.gui, "new patch", PATCHES, self.kind)


class SceneryTool(Tool):
    id = "scenery"
    title = tr_later("Scenery")
    icon = icons.SCENERY
    key = "B"
    group = "obstacles"
    step_label = tr_later("scenery")
    kind = "building"

    def hint(self) -> str:
        return "Click to put one down. " + (
            "Cars send it flying." if self.kind in PROPS else "Cars can crash into it."
        )

    def propose(self, scenario: Scenario, point: complex) -> Scenario:
        if self.kind in PROPS:
            prop = made(Prop, kind=self.kind, heading=_road_heading(scenario, point, 8), **xy(point))
            return added(scenario, "props", prop)
        place = self.workspace.snap(point, roads=False).place
        if self.kind == "tree":
            return added(scenario, "obstacles", made(Tree, kind="tree", **xy(place)))
        if self.kind == "pole":
            spot = build_network(scenario.roads).nearest(place, 12)
            over_road = math.degrees(cmath.phase(spot.line.at(spot.station)[0] - place)) if spot else 0.0
            return added(
                scenario, "obstacles", made(Pole, kind="pole", heading=round(over_road, 1), **xy(place))
            )
        heading = _road_heading(scenario, point, 25)
        return added(scenario, "obstacles", made(Building, kind="building", heading=heading, **xy(place)))

    def options(self) -> None:
        self.kind = choice(self.gui, "new scenery", SCENERY, self.kind, columns=3)
        self.group = "props" if self.kind in PROPS else "obstacles"


class LabelTool(Tool):
    id = "label"
    title = tr_later("Label")
    icon = icons.LABEL
    key = "T"
    group = "labels"
    step_label = tr_later("label")
    instruction = "Click where the label goes, then type."

    def propose(self, scenario: Scenario, point: complex) -> Scenario:
        return added(scenario, "labels", made(Label, text="Label", **xy(point)))

    def grip_at(self, point: complex) -> Grip | None:
        ref = pick(self.workspace, point)
        return body_grip(self.workspace, ref, point) if ref and ref.group == self.group else None

    def click(self, point: complex) -> bool:
        self.workspace.wants_typing = super().click(point)
        return self.workspace.wants_typing
