"""The end of a drive: its score, the class's table or the player's sober result, and what to do next."""

from pathlib import Path

from imgui_bundle import imgui

from game.arcade.clips import keys_from
from game.arcade.drive_file import SavedDrive
from game.arcade.outing import DELAYS, HANDICAPS
from game.arcade.results import Result
from game.arcade.roadway import PLAYER
from game.arcade.route import Route, another
from game.arcade.score import COSTS, MOST, REWARDS, Score
from game.formats.storage.part_file import save_part
from game.ui.app.class_table import class_table, name_field
from game.ui.app.file_dialog import FileDialog, file_name
from game.ui.arcade.controls import confirms
from game.ui.arcade.ride import Ride
from game.ui.toolkit import icons, theme
from game.ui.toolkit.widgets import button, hotspot, panel, row, stars, text
from game.words import tr

WIDTH, COLUMN = 800.0, 372.0


class ScoreCard:
    def __init__(self, ride: Ride, score: Score, near_misses: int, replays: str | None) -> None:
        """`replays` names whose saved drive it was. That doesn't go into the table."""
        self._ride, self._gui, self._score, self._replays = ride, ride.gui, score, replays
        self._route: Route = ride.outing.course.route
        self._files: FileDialog | None = None
        self._saved_as = ""
        self.result = Result(
            game="drive",
            name=ride.settings.player if replays is None else replays,
            points=score.total,
            route=self._route,
            handicap=ride.outing.handicap,
            done=round(score.done, 3),
            crashed=score.crashed,
            near_misses=near_misses,
            track=keys_from(ride.run, PLAYER, 0.0, score.time) if score.total else (),
        )
        if replays is None:
            with ride.navigator.shell.reporting():
                ride.navigator.results.add(self.result)

    def frame(self) -> None:
        gui = self._gui
        for _ in panel(gui, "score", complex(gui.size.real / 2, 40), 0.5 + 0j, -700j, True, WIDTH):
            imgui.begin_child("points", (COLUMN, 0), imgui.ChildFlags_.auto_resize_y)
            self._points()
            imgui.end_child()
            imgui.same_line(0, 32)
            imgui.begin_child("others", (COLUMN, 0), imgui.ChildFlags_.auto_resize_y)
            self._others()
            imgui.end_child()
            imgui.spacing()
            self._buttons()
        if self._files and not self._ride.navigator.shell.problem and not self._files.draw(gui):
            self._files = None

    def _points(self) -> None:
        gui, score = self._gui, self._score
        ending = tr("You got there") if score.done == 1 else tr("Out of time")
        text(gui, tr("You crashed") if score.crashed else ending, size=theme.HEADING, bold=True)
        _, rect = hotspot(gui, "total", complex(COLUMN, 64))
        painter, colour = imgui.get_window_draw_list(), theme.DANGER if score.crashed else theme.ACCENT
        counted = round(score.total * gui.ease("count up", 1.0, 0.0))
        gui.write(painter, rect.low + 32j, str(counted), colour, 64, True, 0.5j)
        stars(gui, painter, rect.high - 140 - 32j, score.stars, 40)
        for name, points in score.rewards.items():
            row(gui, tr(REWARDS[name]), f"{points} / {MOST[name]}")
        for name, points in score.costs.items():
            row(gui, tr(COSTS[name]), f"-{points}", theme.DANGER)
        if (owed := sum(score.costs.values()) - sum(score.rewards.values())) > 0:
            row(gui, tr("A score stops at 0"), f"+{owed}", theme.MUTED)
        if score.crashed and score.earned:
            row(gui, tr("A crash takes it all"), f"-{score.earned}", theme.DANGER, True)

    def _others(self) -> None:
        gui, results, own = self._gui, self._ride.navigator.results, self.result
        text(gui, self._route.title, theme.MUTED, wrap=True)
        if own.handicap == "none":
            class_table(gui, results, "drive", self._route, own.name, 6)
        else:
            name = own.name.casefold()
            sober = [each for each in results.of("drive", self._route) if each.name.casefold() == name]
            self._beside(sober[-1] if sober else None)
        if self._replays is None:
            imgui.spacing()
            name_field(gui, self._ride.settings, tr("Next turn"))

    def _beside(self, sober: Result | None) -> None:
        gui, own = self._gui, self.result
        for result in filter(None, (sober, own)):
            colour = theme.ACCENT if result is own else theme.SAFE
            row(gui, tr(HANDICAPS[result.handicap]), str(result.points), colour, True)
            words = tr("Crashed {share:.0%} of the way there") if result.crashed else tr("No crash")
            row(gui, words.format(share=result.done), "", theme.MUTED)
            row(gui, tr("Near misses"), str(result.near_misses), theme.MUTED)
        if own.handicap in DELAYS:
            delay = DELAYS[own.handicap]
            words = tr("Every control was {time:.1f} s late. At the limit, that is {distance} further.")
            distance = self._ride.settings.units.length(delay * self._route.limit, 0)
            text(gui, words.format(time=delay, distance=distance), wrap=True)
        if sober is None:
            text(gui, tr("Drive this route sober too, to see the two side by side."), theme.SKY, wrap=True)

    def _buttons(self) -> None:
        gui, navigator, handicap = self._gui, self._ride.navigator, self.result.handicap
        if button(gui, "again", f"{icons.REPLAY}  {tr('Again (Enter)')}", colour=theme.ACCENT) or confirms(
            gui
        ):
            navigator.drive(self._route, handicap)
        imgui.same_line()
        if handicap != "none":
            if button(gui, "sober", f"{icons.SHIELD}  {tr('Drive it sober')}"):
                navigator.drive(self._route)
        elif button(gui, "another", f"{icons.DICE}  {tr('Another route')}"):
            self._ride.settings.route = another(self._route)
            navigator.drive(self._ride.settings.route)
        imgui.same_line()
        tip = tr("To replay it, or to hand it in")
        if button(gui, "save drive", f"{icons.SAVE}  {tr('Save this drive')}", tip):
            name = file_name(f"{self.result.name} {self._route.title}", ".json")
            self._files = FileDialog(self._ride.settings, tr("Save this drive"), (".json",), self._save, name)
        imgui.same_line()
        if button(gui, "back", f"{icons.BACK}  {tr('Back')}"):
            navigator.home()
        if self._saved_as:
            text(gui, tr("Saved as {name}.").format(name=self._saved_as), theme.MUTED, theme.SMALL, wrap=True)

    def _save(self, path: Path) -> None:
        with self._ride.navigator.shell.reporting():
            save_part(SavedDrive.of(self._ride.outing, self.result.name), path)
            self._saved_as = path.name
