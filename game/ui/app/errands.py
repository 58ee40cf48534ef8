"""Asks for a file, and then does the work on it behind a progress bar."""

from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

from game.ui.app.file_dialog import FileDialog
from game.ui.app.job import Job
from game.ui.app.shell import Shell
from game.ui.toolkit import icons, theme
from game.ui.toolkit.widgets import text
from game.words import tr

Work = Generator[float, None, Any]


class Errands:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._files: FileDialog | None = None
        self._job: Job | None = None
        self.saved: Path | None = None
        self.also_saved: Path | None = None

    def save(self, title: str, name: str, write: Callable[[Path], Work | None]) -> None:
        def work(path: Path) -> Work:
            yield 0.0
            yield from write(path) or ()

        def chosen(path: Path) -> None:
            self.saved = self.also_saved = None
            self.start(
                tr("Saving {file}").format(file=path.name),
                work(path),
                lambda _: setattr(self, "saved", path),
            )

        self._files = FileDialog(self._shell.settings, title, (Path(name).suffix,), chosen, name)

    def open(self, title: str, suffix: str, then: Callable[[Path], None]) -> None:
        def chosen(path: Path) -> None:
            with self._shell.reporting():
                then(path)

        self._files = FileDialog(self._shell.settings, title, (suffix,), chosen)

    def pick_folder(self, title: str, then: Callable[[Path], None]) -> None:
        self._files = FileDialog(self._shell.settings, title, (".json",), then, wants_folder=True)

    def start(self, title: str, work: Work, then: Callable[[Any], None]) -> None:
        self._job = Job(title, work, then)

    def say_what_was_saved(self) -> None:
        for path in filter(None, (self.saved, self.also_saved)):
            words = tr("Saved as {file}").format(file=path)
            text(self._shell.gui, f"{icons.CHECK}  {words}", theme.SAFE, theme.SMALL, wrap=True)

    def dialogs(self) -> bool:
        """Returns whether one is open."""
        if self._shell.problem:
            return True
        if files := self._files:
            if not files.draw(self._shell.gui) and self._files is files:
                self._files = None
        elif self._job and self._job.is_running:
            self._job.dialog(self._shell)
        else:
            return False
        return True
