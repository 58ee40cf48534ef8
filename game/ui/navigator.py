"""Opens screens, so that no screen needs to know another."""

from pathlib import Path

from game.errors import CrashlabError
from game.scenario.files import load
from game.scenario.library import levels
from game.scenario.scenario import Scenario
from game.ui.play_screen import PlayScreen
from game.ui.scene_view import SceneView
from game.ui.shell import Shell
from game.ui.start_screen import StartScreen


class Navigator:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.scene = SceneView(shell.display, shell.gui)
        self.levels = levels()
        self._start = StartScreen(self)

    def home(self) -> None:
        self.shell.go(self._start)

    def play(self, scenario: Scenario, defensive: bool = False) -> None:
        """Plays a scenario, or its twin. If it can't be played, says why and stays put."""
        name = next((level.name for level in self.levels if level.scenario == scenario), None)
        for _, crash in self.levels:
            if name and crash.defensive == name:
                scenario, defensive = crash, True
        try:
            self.shell.go(PlayScreen(self, scenario, defensive))
        except CrashlabError as error:
            self.shell.problem = str(error)

    def open(self, path: Path) -> None:
        try:
            self.play(load(path))
        except CrashlabError as error:
            self.shell.problem = str(error)
