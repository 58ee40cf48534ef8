"""Opens screens, so that no screen needs to know another."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game import importing
from game.arcade.drive_file import SavedDrive
from game.arcade.outing import Handicap, Outing
from game.arcade.results import Results
from game.arcade.route import Route
from game.classroom.labs import LABS
from game.classroom.plan import Plan, load_plan
from game.components import sound
from game.errors import CrashlabError
from game.formats.storage.document import Document
from game.formats.storage.part_file import kind_of, parse_part
from game.scenario.edits.parts import Ref
from game.scenario.file.library import bundled, crash_of, levels
from game.scenario.file.loading import is_bundled, locate, parse, read_json
from game.scenario.file.translation import as_shown
from game.scenario.picture import PICTURE_SUFFIXES
from game.scenario.scenario import Scenario
from game.ui.app.scene_view import SceneView
from game.ui.app.shell import Screen, Shell
from game.ui.arcade.drive_screen import DriveScreen
from game.ui.arcade.perception_screen import PerceptionScreen
from game.ui.arcade.puzzle_screen import PuzzleScreen
from game.ui.classroom.lab_screen import LabScreen
from game.ui.classroom.lesson_screen import LessonScreen
from game.ui.classroom.plan_screen import PlanScreen
from game.ui.editor.screen import EditorScreen
from game.ui.garage.screen import GarageScreen
from game.ui.play.screen import PlayScreen
from game.ui.start.screen import StartScreen
from game.words import tr


class Navigator:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.scene = SceneView(shell.display, shell.gui, shell.settings)
        self.results = Results()
        self._lesson: LessonScreen | None = None
        self._waiting: Screen | None = None
        self._start = StartScreen(self)

    def click(self) -> None:
        if sound.Sound.id not in self.shell.settings.switched_off:
            sound.click()

    @contextmanager
    def detour(self) -> Iterator[None]:
        """Going back from a screen that is opened meanwhile returns to this one."""
        screen = self.shell.screen
        yield
        if self.shell.screen is not screen:
            self._waiting = screen

    def home(self) -> None:
        """To the lesson, while one is being taught."""
        waiting, self._waiting = self._waiting, None
        if waiting:
            self.shell.go(waiting)
            return
        if self._lesson:
            self.shell.go(self._lesson)
            self._lesson.resume()
            return
        self.shell.go(self._start)
        self._start.own_work.refresh()

    def play(self, scenario: Scenario, defensive: bool = False) -> None:
        """Plays a scenario, or its twin. If it can't be played, says why and stays put."""
        if scenario.case:
            self.edit(scenario)
            return
        if crash := None if scenario.defensive else crash_of(scenario, levels()):
            scenario, defensive = crash, True
        with self.shell.reporting():
            self.shell.go(PlayScreen(self, as_shown(scenario, self.shell.settings.keeps_left), defensive))

    def play_level(self, name: str) -> None:
        self.play(bundled(name).scenario)

    def watch(self, scenario: Scenario, editor: Screen) -> None:
        with self.shell.reporting():
            self.shell.go(PlayScreen(self, scenario, False, editor))

    def edit(self, scenario: Scenario | None = None) -> None:
        """With no scenario, it starts on an empty field."""
        self.edit_document(Document.of(scenario and as_shown(scenario, self.shell.settings.keeps_left)))

    def edit_document(self, document: Document) -> None:
        if document.path:
            self.shell.settings.remember(document.path)
        self.shell.go(EditorScreen(self, document))

    def drive(self, route: Route, handicap: Handicap = "none") -> None:
        self.shell.go(DriveScreen(self, Outing(route, handicap)))

    def spot_hazards(self, route: Route) -> None:
        self.shell.go(PerceptionScreen(self, route))

    def puzzle(self, name: str) -> None:
        self.shell.go(PuzzleScreen(self, name))

    def present(self, scenario: Scenario) -> None:
        self.play(scenario)
        if isinstance(self.shell.screen, PlayScreen):
            self.shell.screen.present(in_a_lesson=True)

    def lab(self, name: str) -> None:
        self.shell.go(LabScreen(self, LABS[name]))

    def plan(self, plan: Plan, path: Path | None = None) -> None:
        self.shell.go(PlanScreen(self, plan, path))

    def teach(self, plan: Plan, back_to: Screen | None = None, first: int = 0) -> None:
        def end() -> None:
            self._lesson, self.shell.guard = None, None
            self.shell.display.fill_screen(False)
            self.shell.go(back_to or self._start)

        def may_quit() -> bool:
            end()
            return self.shell.screen.may_quit()

        self._lesson = LessonScreen(self, plan, end, first)
        self.shell.guard = may_quit if back_to else None
        self.shell.display.fill_screen(True)
        self.shell.go(self._lesson)

    def open_garage(self) -> None:
        """For the selected vehicle of the editor that is showing, or its first."""
        editor = self.shell.screen
        if not isinstance(editor, EditorScreen):  # it was left in the same frame
            return
        workspace = editor.workspace
        workspace.wants_garage = False
        workspace.history.commit()
        if workspace.scenario.vehicles:
            workspace.select(Ref("vehicles", workspace.selected_vehicle or 0))
            self.shell.go(GarageScreen(self.scene, editor))

    def garage_for(self, scenario: Scenario) -> None:
        self.edit(scenario)
        self.open_garage()

    def open(self, path: Path) -> None:
        """A scenario opens in the editor, and a picture, a map or a table starts a new one."""
        with self.shell.reporting():
            if path.name.lower().endswith(PICTURE_SUFFIXES + importing.SUFFIXES):
                self.edit()
                self.shell.screen.drop(path)
            elif kind_of(data := read_json(path := locate(path))) == "drive":
                saved = parse_part(SavedDrive, data, path)
                self.shell.go(DriveScreen(self, saved.outing(), saved.name))
            elif kind_of(data) == "lesson":
                self.plan(load_plan(path), None if is_bundled(path) else path)
            elif kind_of(data) == "answer":
                raise CrashlabError(tr("is a student's answer. To see it, mark its folder."), source=path)
            else:
                self.edit(parse(data, str(path)))
