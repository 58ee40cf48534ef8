"""Draws a road or a track, a click for each point."""

import cmath
import math

from game.scenario.edits.parts import Ref, added, made, with_fields
from game.scenario.edits.roads import road_point, with_points
from game.scenario.edits.snapping import Snap
from game.scenario.roads.road import TOWN_SPEED, Road
from game.scenario.scenario import Scenario
from game.ui.editor.elevation import joining_height
from game.ui.editor.names import WAYS
from game.ui.editor.tools.tool import LineTool
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import icons, theme
from game.ui.toolkit.sketch import Sketch
from game.ui.toolkit.widgets import choice, switch
from game.words import tr, tr_later, translated

_SNAPS = {
    "roads": tr_later("Snap to roads and ends"),
    "angles": tr_later("Snap to angles"),
    "grid": tr_later("Snap to the grid"),
}


class RoadTool(LineTool):
    id = "road"
    title = tr_later("Road")
    icon = icons.ROAD
    key = "R"
    group = "roads"
    step_label = tr_later("road")
    uses_grips = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._curved = False
        self._way = "road"
        self._growing: tuple[int, int] | None = None  # a road, and which end: 0 or -1

    def hint(self) -> str:
        if self._anchor is None:
            return tr("Click where the road starts, or click the end of a road to carry it on.")
        return tr("Click to add a point. To finish, click it again, right-click or press Esc.")

    @property
    def _road(self) -> Road | None:
        roads = self.workspace.scenario.roads
        return roads[self._growing[0]] if self._growing and self._growing[0] < len(roads) else None

    @property
    def _anchor(self) -> complex | None:
        return self._road.points[self._growing[1]].position if self._road and self._growing else self._start

    @property
    def _rails(self) -> str | None:
        return None if self._way == "road" else self._way

    def _snapped(self, point: complex) -> Snap:
        return self.workspace.snap(point, self._anchor)

    def propose(self, scenario: Scenario, point: complex) -> Scenario | None:
        place, road, anchor = self._snapped(point).place, self._road, self._anchor
        if anchor is None or abs(place - anchor) < max(1.0, self.workspace.reach):
            return None
        rails = road.rails if road else self._rails
        new = road_point(place, self._curved, None if rails else joining_height(scenario, place))
        if road is None or self._growing is None:
            first = road_point(anchor, z=None if rails else joining_height(scenario, anchor))
            return added(
                scenario,
                "roads",
                made(
                    Road,
                    points=(first, new),
                    rails=rails,
                    speed_limit=self.workspace.units.posted(TOWN_SPEED),
                ),
            )
        index, end = self._growing
        if len(road.points) > 2 and place == road.points[-1 - end].position:
            return with_fields(scenario, Ref("roads", index), closed=True)
        return with_points(scenario, index, len(road.points) if end else 0, 0, new)

    def click(self, point: complex) -> bool:
        workspace, snap = self.workspace, self._snapped(point)
        if self._anchor is None:
            roads = enumerate(workspace.scenario.roads)
            ends = [
                (at, end)
                for at, road in roads
                for end in (0, -1)
                if road.points[end].position == snap.place and not road.closed and road.rails == self._rails
            ]
            self._growing, self._start = (ends[0], None) if len(ends) == 1 else (None, snap.place)
            return False
        growing = self._growing if self._road else None
        drew = super().click(point)
        self._growing, self._start = growing or (len(workspace.scenario.roads) - 1, -1), None
        if drew:
            workspace.select(Ref("roads", self._growing[0]))
        if not drew or snap.to == "end":
            self.cancel()
        return drew

    def options(self) -> None:
        tip = tr("A railway gets a level crossing wherever it meets a road. A tram shares the street.")
        if (way := choice(self.gui, "new way", translated(WAYS), self._way, tip)) != self._way:
            self._way = way
            self.cancel()
        self._curved = choice(self.gui, "shape", {False: tr("Straight"), True: tr("Curve")}, self._curved)
        settings = self.workspace.settings
        for snap, label in _SNAPS.items():
            on = snap in settings.snaps
            if switch(self.gui, f"snap:{snap}", tr(label), on, tr("Hold Alt to turn all snapping off")) != on:
                settings.snaps ^= {snap}
                settings.save()

    def draw(self, sketch: Sketch, point: complex | None) -> None:
        anchor = self._anchor
        if anchor is not None:
            sketch.dot(anchor, theme.TEXT, 6)
        if point is not None:
            place, to = self._snapped(point)
            sketch.dot(place, theme.SAFE if to in ("end", "road") else theme.ACCENT, 9 if to == "end" else 6)
            if anchor is not None and abs(place - anchor) >= 1:
                bearing = round(math.degrees(cmath.phase(place - anchor))) % 360
                sketch.tag(place, f"{self.workspace.units.length(abs(place - anchor))}   {bearing}°", lift=26)
