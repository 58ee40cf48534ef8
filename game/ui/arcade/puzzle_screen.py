"""Fix the crash: set the dials, try it, and earn stars for the smallest change that works."""

from imgui_bundle import imgui

from game.arcade.puzzles import PUZZLES, Puzzle
from game.arcade.results import Result
from game.components.playback import Playback
from game.components.stage import Stage
from game.render.cameras.views import Viewpoint
from game.render.renderer import Shot
from game.ui.app.job import Job
from game.ui.app.navigation import Navigation
from game.ui.app.shell import Screen
from game.ui.toolkit import icons, theme
from game.ui.toolkit.theme import MARGIN
from game.ui.toolkit.widgets import button, hotspot, panel, row, slider, stars, text
from game.words import tr, tr_count, tr_later

_WIDTH, _THINKING = 360.0, 0.004  # units; s of each frame
_LABELS = {
    "speed": tr_later("Speed"),
    "gap": tr_later("Gap"),
    "phone": tr_later("Eyes on the phone"),
    "headlights": tr_later("Reach of the headlights"),
}
_SKIDS = tr_later("Nothing is hit, but it skids off its path. Change a little more.")
_VERDICTS = (
    tr_later("It still goes wrong. Change a little more."),
    tr_later("Fixed, but far less would have done."),
    tr_later("Fixed. Can you find the very limit?"),
    tr_later("Fixed, with next to nothing to spare. On a real road, leave more."),
)


class PuzzleScreen(Screen):
    def __init__(self, navigator: Navigation, name: str) -> None:
        self._navigator, self._gui, self._settings = navigator, navigator.shell.gui, navigator.shell.settings
        self.puzzle = Puzzle(name, self._settings.keeps_left)
        self.values = {name: dial.start for name, dial in self.puzzle.dials.items()}
        self.playback = Playback(Stage(self.puzzle.scenario, self._settings.switched_off))
        self.playback.playing = True
        self.stars: int | None = None  # of the try that is on show
        self._least: dict[str, float] = {}
        self._search = Job("", self.puzzle.least(), self._least.update, _THINKING)

    def leave(self) -> None:
        self.playback.stop()

    def frame(self) -> None:
        gui, playback, stage = self._gui, self.playback, self.playback.stage
        if self._search.is_running:
            self._search.step()
        playback.advance(gui.elapsed)
        free = (gui.size.real - _WIDTH - MARGIN) / gui.size.imag
        camera = Viewpoint().camera(stage.recording, playback.time, free)
        camera = camera.within(-(_WIDTH + MARGIN) / 2 / gui.size.imag + 0j, 1.0)
        canvas, moment = stage.draw(playback.time, playback.rate, ear=camera.ear)
        self._navigator.scene.show(Shot(stage.recording, canvas, moment, camera))
        for _ in panel(gui, "puzzle", complex(gui.size.real - MARGIN, MARGIN), 1 + 0j, 400, True, _WIDTH):
            self._dials()
            self._verdict()
        if gui.pressed(imgui.Key.escape):
            self._navigator.home()

    def _shown(self, name: str, value: float) -> str:
        units = self._settings.units
        if name == "speed":
            return units.speed(value, 1)
        return units.length(value, 0) if name == "headlights" else tr("{time:.2f} s").format(time=value)

    def _dials(self) -> None:
        gui, puzzle = self._gui, self.puzzle
        text(gui, puzzle.scenario.title, size=theme.HEADING, bold=True, wrap=True)
        text(gui, puzzle.scenario.description, theme.MUTED, wrap=True)
        text(
            gui,
            tr("Stop the crash, by changing how {name} drives as little as you can.").format(
                name=puzzle.driver
            ),
            wrap=True,
        )
        for name, dial in puzzle.dials.items():
            value, ends = self.values[name], (min(dial[:2]), max(dial[:2]))
            moved = slider(gui, name, tr(_LABELS[name]), self._shown(name, value), value, ends)
            self.values[name] = dial.snapped(moved)
            if self.values[name] != value:
                self.stars = None
        cost = round(puzzle.cost(self.values))
        row(
            gui,
            tr("Your change costs"),
            tr_count("{count:,} point", "{count:,} points", cost).format(count=cost),
        )
        width = imgui.get_content_region_avail().x
        if button(gui, "try", f"{icons.PLAY}  {tr('Try it')}", colour=theme.ACCENT, width=width):
            with self._navigator.shell.reporting():
                self._try()

    def _try(self) -> None:
        while self._search.is_running:
            self._search.step()
        puzzle, results, player = self.puzzle, self._navigator.results, self._settings.player
        self.playback.restage(Stage(puzzle.staged(self.values), self._settings.switched_off))
        self.playback.seek(0.0)
        self.playback.playing, self.stars = True, puzzle.stars(self.values, self._least)
        if self.stars > results.stars(puzzle.name, player):
            results.add(Result(game="puzzle", name=player, points=self.stars, puzzle=puzzle.name))

    def _verdict(self) -> None:
        gui, run = self._gui, self.playback.stage.recording
        outcome_at = min(
            *(each.start + 0.5 for each in run.collisions), run.duration - 0.1, self.puzzle.settled_by(run)
        )
        verdict = _SKIDS if self.stars == 0 and not run.collisions else _VERDICTS[self.stars or 0]
        if self.stars is not None and self.playback.time >= outcome_at:
            _, rect = hotspot(gui, "stars", complex(140, 44))
            stars(gui, imgui.get_window_draw_list(), rect.low + 22j, self.stars, 38)
            text(
                gui,
                tr(verdict),
                theme.SAFE if self.stars else theme.DANGER,
                bold=True,
                wrap=True,
            )
        if button(gui, "back", f"{icons.BACK}  {tr('Back')}", height=30):
            self._navigator.home()
        imgui.same_line()
        if button(gui, "next puzzle", f"{icons.STEP_ON}  {tr('Next puzzle')}", height=30):
            self._navigator.puzzle(PUZZLES[(PUZZLES.index(self.puzzle.name) + 1) % len(PUZZLES)])
