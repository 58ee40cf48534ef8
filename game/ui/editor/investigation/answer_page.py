"""In place of the solver, for a case that is homework: the student's own answer, to be handed in."""

from pathlib import Path

from imgui_bundle import imgui

from game.classroom.cases import Answer, fingerprint
from game.formats.storage.part_file import save_part
from game.scenario.edits.parts import made
from game.ui.app.class_table import name_field
from game.ui.app.file_dialog import FileDialog, file_name
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import fields, icons, theme
from game.ui.toolkit.widgets import button, text
from game.words import tr


class AnswerPage:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._case = workspace, workspace.scenario
        self._speeds: dict[int, float] = {}

    def draw(self) -> None:
        workspace, gui, scenario = self._workspace, self._workspace.gui, self._case
        words = tr(
            "Measure the evidence, or change the speeds in the scene until it fits. Then give your answer."
        )
        text(gui, words, theme.MUTED, wrap=True)
        for name in scenario.case.speeds if scenario.case else ():
            if (at := scenario.named(name)) is not None:
                label = tr("{name} at impact").format(name=name)
                typed = fields.speed(
                    gui, workspace.units, f"answer {at}", self._speeds.get(at, 0.0), shown=label
                )
                self._speeds[at] = self._speeds.get(at, 0.0) if typed is None else typed
        name_field(gui, workspace.settings, tr("Name"))
        width, has_name = imgui.get_content_region_avail().x, bool(workspace.settings.player)
        if button(
            gui,
            "hand in",
            f"{icons.SAVE}  {tr('Save my answer')}",
            "",
            theme.ACCENT if has_name else None,
            width,
            enabled=has_name,
        ):
            name = file_name(f"{workspace.settings.player} {scenario.title}", ".json")
            workspace.files = FileDialog(
                workspace.settings, tr("Save my answer"), (".json",), self._save, name
            )

    def _save(self, path: Path) -> None:
        workspace, speeds = (
            self._workspace,
            tuple(map(self._speeds.get, range(max(self._speeds, default=-1) + 1))),
        )
        with workspace.shell.reporting():
            answer = made(
                Answer,
                name=workspace.settings.player,
                title=self._case.title,
                case=fingerprint(self._case),
                speeds=speeds,
            )
            save_part(answer, path)
            workspace.say(tr("Saved as {name}").format(name=path.name))
