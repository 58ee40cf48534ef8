"""Chooses a second run to show on the same clock: the twin, any level or file, or a twin made on the spot."""

from functools import cached_property
from pathlib import Path

from imgui_bundle import imgui

from game.analysis.what_if.defensive import defensive_version
from game.formats.storage.scenario_file import save_scenario
from game.scenario.file.library import levels
from game.scenario.file.loading import load
from game.scenario.scenario import Scenario
from game.ui.app.file_dialog import FileDialog, file_name
from game.ui.play.tool import INNER, Tool
from game.ui.play.viewing import Comparing, Viewing
from game.ui.toolkit import icons, theme
from game.ui.toolkit.widgets import button, choice, text
from game.words import tr, tr_later, translated

_WAYS: dict[Comparing, str] = {"split": tr_later("Side by side"), "ghost": tr_later("As a ghost")}


class ComparePanel(Tool):
    id = "compare"
    title = tr_later("Compare")
    icon = icons.COMPARE
    key = "B"
    tip = tr_later("Both at once: beside its twin, or any other scene")

    def __init__(self, viewing: Viewing) -> None:
        super().__init__(viewing)
        self.made: Scenario | None = None
        self.saved_as: Path | None = None
        self._listing = False

    def open(self) -> None:
        if self.viewing.crash.defensive and not self.viewing.other:
            self._with_twin()

    def _with_twin(self) -> None:
        viewing = self.viewing
        with viewing.shell.reporting():
            self._begin(viewing.crash if viewing.defensive else viewing.twin)

    def _with_file(self, path: Path | str) -> None:
        with self.viewing.shell.reporting():
            self._begin(load(path))

    def _begin(self, other: Scenario | None) -> None:
        viewing, self._listing = self.viewing, False
        viewing.compare(other, "ghost" if viewing.comparing == "ghost" else "split")
        viewing.play_from(0.0)

    def _save(self, path: Path) -> None:
        with self.viewing.shell.reporting():
            if self.made:
                save_scenario(self.made, path)
                self.viewing.settings.remember(path)
                self.saved_as = path

    @cached_property
    def _level_labels(self) -> dict[str, str]:
        """Each crash, and then its twin."""
        labels = {}
        for name, scenario in sorted(levels(), key=lambda level: level.scenario.title):
            if scenario.defensive:
                labels[name] = self.gui.shortened(scenario.title, INNER / 2 - 10, theme.SMALL, True)
                title = self.gui.shortened(scenario.title, INNER / 2 - 44, theme.SMALL, True)
                labels[scenario.defensive] = tr("{title}, safe").format(title=title)
        return labels

    def _button(self, name: str, icon: str, label: str) -> bool:
        return button(self.gui, f"compare:{name}", f"{icon}  {label}", width=INNER, height=30)

    def draw(self) -> None:
        gui, viewing = self.gui, self.viewing
        if viewing.other:
            viewing.comparing = choice(gui, "comparing", translated(_WAYS), viewing.comparing, width=INNER)
            if self._button("stop", icons.CLOSE, tr("Stop comparing")):
                viewing.compare(None)
        text(gui, tr("Compare it with"), theme.MUTED, theme.SMALL)
        if viewing.crash.defensive and self._button("twin", icons.SHIELD, tr("Its twin")):
            self._with_twin()
        if self._button("file", icons.OPEN, tr("A file")):
            viewing.files = FileDialog(viewing.settings, tr("Compare with"), (".json",), self._with_file)
        self._listing ^= self._button(
            "levels", icons.UNFOLDED if self._listing else icons.FOLDED, tr("A ready-made scene")
        )
        if self._listing and (picked := choice(gui, "level", self._level_labels, "", width=INNER, columns=2)):
            self._with_file(picked)
        imgui.separator()
        if self._button("make", icons.ADD, tr("Make a defensive version")):
            with viewing.shell.reporting():
                self.made, self.saved_as = defensive_version(viewing.take.run), None
                self._begin(self.made)
        if self.made:
            text(gui, self.made.description, theme.SAFE, bold=True, wrap=True)
            if self.saved_as:
                text(
                    gui,
                    tr("Saved as {file}.").format(file=self.saved_as.name),
                    theme.MUTED,
                    theme.SMALL,
                    wrap=True,
                )
            elif self._button("save", icons.SAVE, tr("Save that version")):
                name = tr("{scene} defensive").format(scene=file_name(viewing.crash.title, "")) + ".json"
                if (source := Path(viewing.crash.source).absolute()) in viewing.settings.recent:
                    viewing.settings.last_folder = source.parent  # a twin must lie beside its crash
                viewing.files = FileDialog(
                    viewing.settings, tr("Save the defensive version"), (".json",), self._save, name
                )
