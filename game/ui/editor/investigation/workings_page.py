"""The sums by hand, with their distances and angles drawn over the scene."""

from game.analysis.reconstruction.by_hand.working import Working
from game.analysis.reconstruction.by_hand.workings import workings
from game.analysis.reconstruction.site_survey import Survey
from game.formats.wording.units import Units
from game.ui.editor.investigation.page import Page
from game.ui.editor.investigation.solve_page import SolvePage
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import theme
from game.ui.toolkit.sketch import Sketch
from game.ui.toolkit.widgets import text
from game.words import tr


class WorkingsPage(Page):
    def __init__(self, workspace: Workspace, solving: SolvePage) -> None:
        super().__init__(workspace)
        self._solving = solving
        self._basis: tuple[Survey | None, Units] | None = None
        self._found: list[Working] = []

    @property
    def found(self) -> list[Working]:
        survey, units = self._solving.survey, self.workspace.units
        if self._basis != (survey, units):
            self._basis, self._found = (survey, units), workings(survey, units) if survey else []
        return self._found

    def draw(self) -> None:
        gui, units, solution = self.gui, self.workspace.units, self._solving.solution
        if solution and solution.verdict != "no_fit":
            for name, estimate in solution.impact_speeds.items():
                if estimate.high:
                    text(
                        gui,
                        tr("The solver has {name} at {speed}.").format(
                            name=name, speed=units.speed(estimate.best)
                        ),
                        theme.SAFE,
                        wrap=True,
                    )
        for working in self.found:
            text(gui, working.title, theme.ACCENT, bold=True, wrap=True)
            text(gui, "\n".join(working.steps), size=15, wrap=True)
        if not self.found:
            text(
                gui,
                tr("The workings need a crash, and evidence: rest positions, a skid mark or a crush depth."),
                theme.MUTED,
                wrap=True,
            )

    def draw_scene(self, sketch: Sketch) -> None:
        distances = [each for working in self.found for each in working.distances]
        arrivals = [each for working in self.found for each in working.bearings if each.arrives]
        for each in arrivals:
            _ruled(sketch, each.tail, each.place)
        for start, end, _ in distances:
            _ruled(sketch, start, end)
        for each in arrivals:
            sketch.tag(each.tail, each.words, theme.ACCENT, -22)
        for start, end, words in distances:
            sketch.tag((start + end) / 2, words, theme.ACCENT, -50)


def _ruled(sketch: Sketch, start: complex, end: complex) -> None:
    sketch.line((start, end), theme.NIGHT, 5, 0.6)
    sketch.line((start, end), theme.ACCENT)
    for each in (start, end):
        sketch.dot(each, theme.ACCENT, 3)
