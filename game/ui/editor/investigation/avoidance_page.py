"""Whether each driver could have avoided the crash."""

from game.analysis.background import Report
from game.analysis.what_if.avoidance import avoidances, late_crash_note
from game.analysis.what_if.avoidance_answer import Avoidance
from game.simulation.recording import Recording
from game.ui.editor.investigation.page import Page
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import theme
from game.ui.toolkit.widgets import text
from game.words import tr


class AvoidancePage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.found: list[Avoidance] = []
        self._run: Recording | None = None
        self._note = ""

    def draw(self) -> None:
        run = self.workspace.outcome.recording
        if run is not self._run:
            self._run, self.found, self._note = run, [], ""
            self.start(self._work, self.found.extend)
        if self.job and self.is_busy:
            self.job.bar(self.gui)
        elif not self.found:
            text(self.gui, tr("There is no crash here for a driver to avoid."), theme.MUTED, wrap=True)
        if self._note:
            text(self.gui, self._note, theme.MUTED, wrap=True)
        for each in self.found:
            text(self.gui, each.id, theme.ACCENT, bold=True, wrap=True)
            text(self.gui, " ".join(each.sentences(self.workspace.units)), wrap=True)

    def _work(self, report: Report) -> list[Avoidance]:
        run = self._run
        assert run is not None
        self._note = late_crash_note(run)
        return avoidances(run, report)
