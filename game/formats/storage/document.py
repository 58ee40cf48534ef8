"""The scenario being edited: its history, its file, and the draft that guards what is not yet saved."""

from pathlib import Path

from game.formats.storage.drafts import Draft
from game.formats.storage.scenario_file import save_scenario
from game.scenario.edits.history import History, Step
from game.scenario.edits.parts import changed, made
from game.scenario.edits.roads import with_traffic
from game.scenario.file.loading import is_bundled
from game.scenario.scenario import Scenario
from game.words import tr

_NEW_DURATION = 10
_NO_PART_OF_THE_SCENE = ("title", "description", "lesson", "labels", "measures", "duration")


def _written_at(path: Path | None) -> int:
    try:
        return path.stat().st_mtime_ns if path else 0
    except OSError:
        return 0


class _LevelHistory(History[Scenario]):
    """The level's twin stays for as long as it is the same scene, on either side of the road."""

    def __init__(self, level: Scenario) -> None:
        super().__init__(level)
        self._scenes = [_scene_of(with_traffic(level, side)) for side in ("right", "left")]

    def preview(self, step: Step, scenario: Scenario) -> None:
        if scenario.defensive and _scene_of(scenario) not in self._scenes:
            scenario = changed(scenario, defensive=None)
        super().preview(step, scenario)


def _scene_of(scenario: Scenario) -> dict[str, object]:
    return {name: value for name, value in scenario if name not in _NO_PART_OF_THE_SCENE}


class Document:
    def __init__(self, scenario: Scenario, path: Path | None, draft: Draft | None = None) -> None:
        self.history, self.path = History(scenario), path
        self._saved: Scenario | None = None if draft else scenario
        self._given_up: Scenario | None = None
        self._draft, self._drafted = draft or Draft(), scenario
        self._written_at = _written_at(path)
        if draft and self._written_at > _written_at(draft.file):
            self._written_at = 0

    @classmethod
    def of(cls, scenario: Scenario | None) -> "Document":
        """A bundled level is edited as a copy, with no file."""
        if scenario is None:
            return cls(made(Scenario, vehicles=(), duration=_NEW_DURATION), None)
        path = Path(scenario.source)
        if is_bundled(path):
            document = cls(changed(scenario), None)
            document.history = _LevelHistory(document.history.scenario)
            return document
        return cls(changed(scenario), path if path.is_file() else None)

    @classmethod
    def recovered(cls, draft: Draft) -> "Document":
        scenario, path = draft.read()
        return cls(changed(scenario), path, draft)

    @property
    def name(self) -> str:
        return self.history.scenario.title or (self.path.stem if self.path else tr("Untitled"))

    @property
    def unsaved(self) -> bool:
        return self.history.scenario is not self._saved

    @property
    def is_at_risk(self) -> bool:
        """Whether it has changes that the user has neither saved nor given up."""
        return self.unsaved and self.history.scenario is not self._given_up

    @property
    def was_changed_elsewhere(self) -> bool:
        """Whether its file now holds work that saving would destroy, as from another Crashlab."""
        return _written_at(self.path) not in (self._written_at, 0)

    def save(self, path: Path) -> None:
        self.history.commit()
        save_scenario(self.history.committed, path)
        self.path, self._saved = path, self.history.committed
        self._written_at = _written_at(path)
        self.close()

    def keep_draft(self, unfinished: bool = False) -> None:
        """It writes only when a step has been made or undone, or with `unfinished`, begun."""
        scenario = self.history.scenario if unfinished else self.history.committed
        if scenario is not self._drafted:
            self._drafted = scenario
            if scenario is self._saved:
                self._draft.discard()
            else:
                self._draft.write(scenario, self.path)

    def close(self) -> None:
        """The work is saved, or the user has chosen to lose it."""
        self._drafted = self._given_up = self.history.committed
        self._draft.discard()
