"""What a screen may ask for. The navigator knows every screen, so no screen imports it."""

from pathlib import Path
from typing import Protocol

from game.arcade.outing import Handicap
from game.arcade.results import Results
from game.arcade.route import Route
from game.formats.storage.document import Document
from game.scenario.scenario import Scenario
from game.ui.app.scene_view import SceneView
from game.ui.app.shell import Screen, Shell


class Navigation(Protocol):
    shell: Shell
    scene: SceneView
    results: Results

    def home(self) -> None: ...

    def play(self, scenario: Scenario, defensive: bool = False) -> None: ...

    def play_level(self, name: str) -> None: ...

    def watch(self, scenario: Scenario, editor: Screen) -> None: ...

    def edit(self, scenario: Scenario | None = None) -> None: ...

    def edit_document(self, document: Document) -> None: ...

    def drive(self, route: Route, handicap: Handicap = "none") -> None: ...

    def spot_hazards(self, route: Route) -> None: ...

    def puzzle(self, name: str) -> None: ...

    def open_garage(self) -> None: ...

    def garage_for(self, scenario: Scenario) -> None: ...

    def open(self, path: Path) -> None: ...
