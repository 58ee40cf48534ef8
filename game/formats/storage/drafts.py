"""Copies of unsaved work, from which it is recovered after a kill or a power cut."""

import json
import uuid
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from game.assets import user_folder
from game.errors import CrashlabError
from game.formats.storage.saving import replacing
from game.formats.storage.scenario_file import scenario_data
from game.scenario.file.loading import parse
from game.scenario.scenario import Scenario
from game.words import tr


class Draft:
    """Its owner holds its lock, which the system frees when that program dies."""

    def __init__(self, file: Path | None = None) -> None:
        self.file = file or user_folder() / "unsaved" / f"{uuid.uuid4().hex}.json"
        self._lock = FileLock(self.file.with_suffix(".lock"), blocking=False)

    def claim(self) -> bool:
        with suppress(OSError):
            if not self._lock.is_locked:
                self.file.parent.mkdir(parents=True, exist_ok=True)
                self._lock.acquire()
        return self._lock.is_locked

    def write(self, scenario: Scenario, path: Path | None) -> None:
        """`path` is the user's own file, if the scenario has one."""
        if not self.claim():
            raise CrashlabError(tr("can't be written"), source=self.file.parent)
        with replacing(self.file) as file:
            file.write(json.dumps({"path": path and str(path), "scenario": scenario_data(scenario)}).encode())

    def read(self) -> tuple[Scenario, Path | None]:
        try:
            content = json.loads(self.file.read_bytes())
            return parse(content["scenario"], str(self.file)), content["path"] and Path(content["path"])
        except (OSError, ValueError, KeyError, TypeError):
            raise CrashlabError(tr("is damaged, and can't be recovered"), source=self.file) from None

    def release(self) -> None:
        self._lock.release()

    def discard(self) -> None:
        with suppress(OSError):
            self.file.unlink(missing_ok=True)
            self.release()
            self.file.with_suffix(".lock").unlink(missing_ok=True)


def abandoned_draft() -> Draft | None:
    """The newest draft that no running Crashlab owns. It is now the caller's."""
    with suppress(OSError):
        files = sorted((user_folder() / "unsaved").glob("*.json"), key=lambda file: -file.stat().st_mtime)
        return next((draft for draft in map(Draft, files) if draft.claim()), None)
    return None
