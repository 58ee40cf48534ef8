"""The panel of an investigation: solve, check by hand, sweep, and ask whether it was avoidable."""

from collections.abc import Generator
from pathlib import Path

from imgui_bundle import imgui

from game.classroom.cases import handout
from game.formats.storage.scenario_file import save_scenario
from game.share.film import Film
from game.ui.app.file_dialog import FileDialog, file_name
from game.ui.app.job import Job
from game.ui.editor.investigation.answer_page import AnswerPage
from game.ui.editor.investigation.avoidance_page import AvoidancePage
from game.ui.editor.investigation.solve_page import SolvePage
from game.ui.editor.investigation.sweep_page import SweepPage
from game.ui.editor.investigation.workings_page import WorkingsPage
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import icons, theme
from game.ui.toolkit.sketch import Sketch
from game.ui.toolkit.widgets import button, choice, text
from game.words import tr, tr_later, translated

_TITLES = {
    "solve": tr_later("Solve"),
    "by_hand": tr_later("By hand"),
    "sweep": tr_later("Sweep"),
    "avoid": tr_later("Avoidable?"),
}


class Investigation:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._gui = workspace, workspace.gui
        self.solving, self.sweeping = SolvePage(workspace), SweepPage(workspace)
        self.pages = {
            "solve": self.solving,
            "by_hand": WorkingsPage(workspace, self.solving),
            "sweep": self.sweeping,
            "avoid": AvoidancePage(workspace),
        }
        self._page, self._answer = "solve", AnswerPage(workspace)
        self._export: list[Job] = []

    def stop(self) -> None:
        for page in self.pages.values():
            page.stop()
        for job in self._export:
            job.cancel()

    def draw(self) -> None:
        gui, workspace, case = self._gui, self._workspace, self._workspace.scenario.case
        if case:
            text(gui, case.question, size=18 if workspace.evidence_only else theme.SMALL, wrap=True)
        if workspace.evidence_only:
            workspace.evidence_only = not button(
                gui, "begin case", tr("Try a first guess"), colour=theme.ACCENT
            )
            return
        if case and case.homework:
            self._answer.draw()
            return
        self._page = choice(gui, "investigate", translated(_TITLES), self._page)
        for page in self.pages.values():
            if page.job and page.is_busy:
                page.job.advance(workspace.shell)
        self.pages[self._page].draw()
        imgui.separator()
        if button(gui, "findings", f"{icons.FILE}  {tr('Save a report of the findings')}", height=28):
            name = file_name(workspace.document.name, ".html")
            workspace.files = FileDialog(
                workspace.settings, tr("Save the report"), (".html",), self._save, name
            )
        if workspace.scenario.has_evidence and button(
            gui, "handout", f"{icons.HOMEWORK}  {tr('Hand out the case')}", height=28
        ):
            name = file_name(tr("{scene} homework").format(scene=workspace.document.name), ".json")
            workspace.files = FileDialog(
                workspace.settings, tr("Hand out the case"), (".json",), self._hand_out, name
            )

    def _hand_out(self, path: Path) -> None:
        with self._workspace.shell.reporting():
            save_scenario(handout(self._workspace.scenario), path)
            self._workspace.say(tr("Saved {path}").format(path=path))

    def dialogs(self) -> None:
        for job in (each for each in self._export if each.is_running):
            job.dialog(self._workspace.shell)

    def draw_scene(self, sketch: Sketch) -> None:
        self.pages[self._page].draw_scene(sketch)

    def _save(self, path: Path) -> None:
        self._export = [
            Job(
                tr("Saving {file}").format(file=path.name),
                self._report(path),
                lambda _: self._workspace.say(tr("Saved {path}").format(path=path)),
            )
        ]

    def _report(self, path: Path) -> Generator[float, None, None]:
        yield 0.0
        from game.share.report import save_report  # slow to import

        workspace, tally = self._workspace, None if self.sweeping.is_busy else self.sweeping.tally
        film = Film(workspace.scenario, units=workspace.units)
        yield from save_report(
            workspace.shell.display.gl,
            film,
            path,
            chosen=self.solving.chosen,
            solution=self.solving.solution,
            tally=tally,
        )
