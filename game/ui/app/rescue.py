"""What is done when the window meets an error that nobody foresaw."""

import platform
import tempfile
import traceback
import uuid
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from game.assets import user_folder
from game.errors import CrashlabError
from game.formats.storage.scenario_file import save_scenario
from game.ui.app.shell import Shell
from game.words import tr


def rescue(shell: Shell, error: Exception) -> str:
    """Saves the work and a log, and returns the words that say where they are."""
    document = shell.document
    said = tr("Crashlab had to stop, through a fault of its own: {fault}").format(fault=f"{error!r:.200}")
    log = "".join(
        [f"{platform.platform()}, Python {platform.python_version()}\n", *traceback.format_exception(error)]
    )
    for parent in (user_folder() / "faults", Path(tempfile.gettempdir())):
        with suppress(OSError, CrashlabError):
            folder = parent / f"crashlab-{datetime.now():%Y-%m-%d}-{uuid.uuid4().hex[:8]}"
            folder.mkdir(0o700, parents=True)
            work = tr("No work was unsaved.")
            if document and document.is_at_risk:
                save_scenario(document.history.scenario, folder / "work.json")
                work = tr("Your work is saved as {file}").format(file=folder / "work.json")
            (folder / "log.txt").write_text(log, encoding="utf-8", errors="replace")
            return "\n".join([said, work, tr("The log is {file}").format(file=folder / "log.txt")])
    return "\n".join(
        [said, tr("Nothing could be saved. The next start offers the last copy that was kept."), log]
    )
