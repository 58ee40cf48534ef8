"""The panel of an investigation: solve, check by hand, sweep, and ask whether it was avoidable."""

from collections.abc import Generator
from pathlib import Path

from imgui_bundle import imgui

from game.analysis.background import Report, finished
from game.analysis.what_if.avoidance import avoidance, could_avoid, late_crash_note
from game.analysis.what_if.avoidance_answer import Avoidance
from game.share.film import Film
from game.simulation.recording import Recording
from game.ui.editor.investigation.page import Page
from game.ui.editor.investigation.solve_page import SolvePage
from game.ui.editor.investigation.sweep_page import SweepPage
from game.ui.editor.investigation.workings_page import WorkingsPage
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import icons, theme
from game.ui.toolkit.file_dialog import FileDialog, file_name
from game.ui.toolkit.job import Job
from game.ui.toolkit.sketch import Sketch
from game.ui.toolkit.widgets import button, choice, text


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
            text(self.gui, "There is no crash here for a driver to avoid.", theme.MUTED, wrap=True)
        if self._note:
            text(self.gui, self._note, theme.MUTED, wrap=True)
        for each in self.found:
            text(self.gui, each.id, theme.ACCENT, bold=True, wrap=True)
            text(self.gui, " ".join(each.sentences(self.workspace.units)), wrap=True)

    def _work(self, report: Report) -> list[Avoidance]:
        run = self._run
        assert run is not None
        self._note = late_crash_note(run)
        return [finished(avoidance(run, at), report) for at in could_avoid(run)]


class Investigation:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._gui = workspace, workspace.gui
        self.solving, self.sweeping = SolvePage(workspace), SweepPage(workspace)
        self.pages = {
            "Solve": self.solving,
            "By hand": WorkingsPage(workspace, self.solving),
            "Sweep": self.sweeping,
            "Avoidable?": AvoidancePage(workspace),
        }
        self._page, self._export = "Solve", list[Job]()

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
            workspace.evidence_only = not button(gui, "begin case", "Try a first guess", colour=theme.ACCENT)
            return
        self._page = choice(gui, "investigate", {name: name for name in self.pages}, self._page)
        for page in self.pages.values():
            if page.job and page.is_busy:
                page.job.advance(workspace.shell)
        self.pages[self._page].draw()
        imgui.separator()
        if button(gui, "findings", f"{icons.FILE}  Save a report of the findings", height=28):
            name = file_name(workspace.document.name, ".html")
            workspace.files = FileDialog(workspace.settings, "Save the report", (".html",), self._save, name)

    def dialogs(self) -> None:
        for job in (each for each in self._export if each.is_running):
            job.dialog(self._workspace.shell)

    def draw_scene(self, sketch: Sketch) -> None:
        self.pages[self._page].draw_scene(sketch)

    def _save(self, path: Path) -> None:
        self._export = [
            Job(f"Saving {path.name}", self._report(path), lambda _: self._workspace.say(f"Saved {path}"))
        ]

    def _report(self, path: Path) -> Generator[float, None, None]:
        yield 0.0
        from game.share.report import save_report  # it loads a graphing library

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
