"""Saving and opening, and the question that comes before any unsaved work is left."""

from collections.abc import Callable
from pathlib import Path

from game.ui.app.file_dialog import FileDialog, file_name
from game.ui.app.saving import ask_to_save
from game.ui.editor.workspace import Workspace
from game.words import tr

Action = Callable[[], None]


class Filing:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._document = workspace, workspace.document
        self._leaving: Action | None = None

    def save(self, ask: bool = False, then: Action | None = None) -> None:
        workspace, document = self._workspace, self._document

        def write(path: Path) -> None:
            with workspace.shell.reporting():
                document.save(path)
                workspace.settings.remember(path)
                workspace.say(tr("Saved as {name}").format(name=path.name))
                if then:
                    then()

        if document.path and document.was_changed_elsewhere:
            workspace.settings.last_folder, name = document.path.parent, f"{document.path.stem} 2.json"
            title = tr("Its file was changed elsewhere. Save yours as")
            workspace.files = FileDialog(workspace.settings, title, (".json",), write, name)
        elif document.path and not ask:
            write(document.path)
        else:
            name = document.path.name if document.path else file_name(document.name, ".json")
            workspace.files = FileDialog(workspace.settings, tr("Save the scenario"), (".json",), write, name)

    def leave(self, then: Action) -> None:
        """Calls `then` once nothing would be lost by it."""
        self._workspace.history.commit()
        if self._document.unsaved:
            self._leaving, self._workspace.files = then, None
        else:
            then()

    @property
    def is_idle(self) -> bool:
        return not (self._leaving or self._workspace.files or self._workspace.shell.problem)

    def dialogs(self) -> None:
        workspace, gui, then = self._workspace, self._workspace.gui, self._leaving
        if request := workspace.shell.save_request:
            workspace.shell.save_request = None
            self.save(request.under_new_name)
        if workspace.shell.problem:
            return
        if workspace.files and not workspace.files.draw(gui):
            workspace.files = None
        if then is None:
            return
        answer = ask_to_save(gui, self._document.name)
        self._leaving = None if answer else then
        if answer == "save":
            self.save(then=then)
        elif answer == "discard":
            self._document.close()
            then()
