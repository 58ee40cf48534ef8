"""Tools that take two clicks, one for each end."""

from game.scenario.edits.parts import added, made, pair
from game.scenario.edits.placing import barrier
from game.scenario.footprint import Span
from game.scenario.notes import Measure
from game.scenario.scenario import Scenario
from game.ui.editor.names import BARRIERS
from game.ui.editor.tools.tool import Tool
from game.ui.toolkit import icons, theme
from game.ui.toolkit.sketch import Sketch
from game.ui.toolkit.widgets import choice
from game.words import tr, tr_later, translated


class SpanTool(Tool):
    uses_grips = False
    _start: complex | None = None

    def span(self, start: complex, end: complex) -> Span:
        raise NotImplementedError

    def place(self, point: complex) -> complex:
        return point

    def hint(self) -> str:
        return tr(self.instruction) if self._start is None else tr("Click the other end. Esc cancels.")

    def propose(self, scenario: Scenario, point: complex) -> Scenario | None:
        if self._start is None or abs(self.place(point) - self._start) < 0.2:
            return None
        return added(scenario, self.group, self.span(self._start, self.place(point)))

    def click(self, point: complex) -> bool:
        finished = super().click(point)
        self._start = self.place(point) if self._start is None else None
        return finished

    def cancel(self) -> bool:
        started, self._start = self._start is not None, None
        return started

    def draw(self, sketch: Sketch, point: complex | None) -> None:
        for place in (self._start, None if point is None else self.place(point)):
            if place is not None:
                sketch.dot(place, theme.ACCENT, 5)


class WallTool(SpanTool):
    id = "wall"
    title = tr_later("Walls and rails")
    icon = icons.WALL
    key = "W"
    group = "obstacles"
    step_label = tr_later("walls and rails")
    instruction = tr_later("Click where it starts. Pieces that are laid end to end act as one.")
    kind = "wall"

    def place(self, point: complex) -> complex:
        spans = (each for each in self.workspace.scenario.obstacles if isinstance(each, Span))
        ends = (complex(*end) for each in spans for end in (each.start, each.end))
        joint = next((end for end in ends if abs(end - point) < self.workspace.reach), None)
        if joint is not None and self.workspace.snapping:
            return joint
        return self.workspace.snap(point, self._start, roads=False).place

    def options(self) -> None:
        self.kind = choice(self.gui, "new barrier", translated(BARRIERS), self.kind)

    def span(self, start: complex, end: complex) -> Span:
        return barrier(self.kind, start, end)


class MeasureTool(SpanTool):
    id = "measure"
    title = tr_later("Tape measure")
    icon = icons.MEASURE
    key = "U"
    group = "measures"
    step_label = tr_later("tape measure")
    instruction = tr_later("Click where to measure from.")

    def span(self, start: complex, end: complex) -> Span:
        return made(Measure, start=pair(start), end=pair(end))
