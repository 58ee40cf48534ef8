"""Records what was found at the scene."""

import cmath
import math
from collections.abc import Iterator
from typing import Any

from imgui_bundle import imgui

from game.scenario.edits.evidence import evidence_of, item_of, with_evidence, with_item
from game.scenario.edits.history import Step
from game.scenario.edits.parts import changed, made, pair, xy
from game.scenario.evidence import Crush, RestPose, Skid, Spot
from game.scenario.scenario import Scenario
from game.ui.editor.grip import AnyGrip, Grip
from game.ui.editor.steps import field_step
from game.ui.editor.tools.tool import Tool
from game.ui.toolkit import fields, icons, theme
from game.ui.toolkit.sketch import Sketch
from game.ui.toolkit.widgets import button, choice, stepper, switch
from game.words import tr, tr_later

_KINDS = {
    "rest": tr_later("Rest position"),
    "skids": tr_later("Skid mark"),
    "impact_point": tr_later("Point of impact"),
    "crush": tr_later("Crush depth"),
    "rider": tr_later("Rider's landing"),
}
_HINTS = {
    "rest": tr_later("Click where it came to rest. Then drag it, or drag its grip to turn it."),
    "skids": tr_later("Click each end of a mark that its tyres left."),
    "impact_point": tr_later("Click where they first touched."),
    "crush": tr_later("Give the depth of its deepest dent in the side panel."),
    "rider": tr_later("Click where the rider came to lie."),
}


class EvidenceTool(Tool):
    id = "evidence"
    title = tr_later("Evidence")
    icon = icons.EVIDENCE
    key = "E"
    uses_grips = False
    _vehicle, _kind, _skid = 0, "rest", 0
    _start: complex | None = None

    def begin(self) -> None:
        self._vehicle = self.workspace.selected_vehicle or self._vehicle
        super().begin()

    def hint(self) -> str:
        return tr(_HINTS[self._kind]) if self.workspace.scenario.vehicles else tr("Place the vehicles first.")

    def cancel(self) -> bool:
        started, self._start = self._start is not None, None
        return started

    def _item(self, scenario: Scenario) -> Any:
        return (
            item_of(scenario, self._vehicle, self._kind, self._skid)
            if self._vehicle < len(scenario.vehicles)
            else None
        )

    def _with(self, scenario: Scenario, item: Any) -> Scenario:
        return with_item(scenario, self._vehicle, self._kind, self._skid, item)

    def click(self, point: complex) -> bool:
        workspace, old = self.workspace, self._item(self.workspace.scenario)
        if self._vehicle >= len(workspace.scenario.vehicles) or self._kind == "crush":
            return False
        if self._kind == "skids" and (self._start is None or abs(point - self._start) < 0.2):
            self._start = point
            return False

        def placed(scenario: Scenario) -> Scenario:
            if self._start is not None:
                self._skid = len(evidence_of(scenario, self._vehicle).skids)
                return self._with(scenario, made(Skid, start=pair(self._start), end=pair(point)))
            if old or self._kind != "rest":
                return self._with(scenario, changed(old, **xy(point)) if old else made(Spot, **xy(point)))
            heading = round(
                math.remainder(
                    math.degrees(workspace.outcome.recording.tracks.heading[-1, self._vehicle]), 360
                )
            )
            has_heading = not scenario.vehicles[self._vehicle].figures.design.single_track
            return self._with(scenario, made(RestPose, heading=heading if has_heading else None, **xy(point)))

        done, self._start = workspace.do(Step("add evidence", tr("add evidence")), placed), None
        return done

    def _grips(self) -> Iterator[Grip]:
        item, reach = self._item(self.workspace.scenario), self.workspace.reach

        def grip(step: Step, place: complex, edit: Any, glyph: str = "") -> Grip:
            return Grip(
                step,
                place,
                lambda old, to: self._with(old, changed(self._item(old), **edit(to))),
                glyph=glyph,
            )

        if isinstance(item, Skid):
            yield grip(
                Step("move evidence", tr("move evidence")),
                complex(*item.start),
                lambda to: {"start": pair(to)},
            )
            yield grip(
                Step("move its end", tr("move its end")), complex(*item.end), lambda to: {"end": pair(to)}
            )
        elif isinstance(item, RestPose | Spot):
            yield grip(Step("move evidence", tr("move evidence")), item.position, xy)
        if isinstance(item, RestPose) and item.heading is not None:
            place = item.position + cmath.rect(2.4 + 2 * reach, math.radians(item.heading))
            yield grip(
                Step("turn evidence", tr("turn evidence")),
                place,
                lambda to: {"heading": round(math.degrees(cmath.phase(to - item.position)))},
                icons.REPLAY,
            )

    def grip_at(self, point: complex) -> AnyGrip | None:
        near = (each for each in self._grips() if abs(each.place - point) < self.workspace.reach)
        return next(near, None) if self._start is None else None

    def options(self) -> None:
        gui, workspace, vehicles = self.gui, self.workspace, self.workspace.scenario.vehicles
        if not vehicles:
            return
        width = imgui.get_content_region_avail().x
        self._vehicle = stepper(
            gui, "evidence of", [each.id for each in vehicles], min(self._vehicle, len(vehicles) - 1), width
        )
        kinds = {
            name: tr(label)
            for name, label in _KINDS.items()
            if name != "rider" or vehicles[self._vehicle].kind.rider_share
        }
        self._kind = choice(gui, "evidence", kinds, self._kind if self._kind in kinds else "rest", columns=2)
        if self._kind != "skids":
            self._start = None
        elif count := len(evidence_of(workspace.scenario, self._vehicle).skids):
            self._skid = stepper(
                gui,
                "skid",
                [tr("Mark {number} of {count}").format(number=at + 1, count=count) for at in range(count)],
                min(self._skid, count - 1),
                width,
            )
        item = self._item(workspace.scenario)
        if (
            item is None
            and self._kind == "crush"
            and button(gui, "add crush", f"{icons.ADD}  {tr('It was measured')}", height=28)
        ):
            workspace.do(
                Step("add evidence", tr("add evidence")), lambda old: self._with(old, made(Crush, depth=0.3))
            )
        if item is None:
            return
        if edits := self._fields(item):
            workspace.change(
                field_step(*edits), lambda old: self._with(old, changed(self._item(old), **edits))
            )
        if self._kind == "rest" and not vehicles[self._vehicle].figures.design.single_track:
            self._rollover_switch()
        if button(gui, "delete evidence", f"{icons.DELETE}  {tr('Remove it')}", height=28):
            workspace.do(Step("remove evidence", tr("remove evidence")), lambda old: self._with(old, None))

    def _rollover_switch(self) -> None:
        """Until it is used, it shows what happens in the scene."""
        workspace = self.workspace
        rolled = evidence_of(workspace.scenario, self._vehicle).rolled_over
        if rolled is None:
            rolled = bool(workspace.outcome.recording.entities.rolled_over_at[self._vehicle] < math.inf)
        if switch(self.gui, "rolled over", tr("It rolled over"), rolled) != rolled:
            workspace.do(
                Step("add evidence", tr("add evidence")),
                lambda old: with_evidence(old, self._vehicle, rolled_over=not rolled),
            )

    def _fields(self, item: Any) -> dict[str, Any]:
        gui, units, edits = self.gui, self.workspace.units, {}
        if isinstance(item, Crush):
            edits["depth"] = fields.length(gui, units, tr_later("Depth"), item.depth, 0, 5)
        if isinstance(item, RestPose | Spot):
            edits |= {
                name: fields.length(gui, units, label, getattr(item, name), -20_000, 20_000)
                for name, label in (("x", tr_later("East")), ("y", tr_later("North")))
            }
        edits["tolerance"] = fields.length(gui, units, tr_later("Give or take"), item.tolerance, 0.01, 19)
        if isinstance(item, RestPose):
            if switch(gui, "heading known", tr("Its heading is known"), item.heading is not None) != (
                item.heading is not None
            ):
                return {"heading": 0.0 if item.heading is None else None}
            if item.heading is not None:
                edits["heading"] = fields.number(
                    gui, tr_later("Heading"), item.heading, "°", 0.5, (-360, 360)
                )
                edits["heading_tolerance"] = fields.number(
                    gui, tr_later("To within"), item.heading_tolerance, "°", 0.5, (0.1, 180)
                )
        return {name: value for name, value in edits.items() if value is not None}

    def draw(self, sketch: Sketch, point: complex | None) -> None:
        for grip in self._grips():
            sketch.dot(grip.place, theme.ACCENT, 8 if grip.glyph else 5, glyph=grip.glyph)
        if self._start is not None and point is not None:
            sketch.line([self._start, point], theme.ACCENT, 3)
