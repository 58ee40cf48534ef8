"""Hazard perception: the car drives itself, and the player presses when a hazard starts to develop."""

import math
from collections.abc import Generator

import pygame
from imgui_bundle import imgui

from game.arcade.hazards import HAZARDS
from game.arcade.outing import Outing
from game.arcade.perception import BEST, Spotted, presses_allowed, spotted
from game.arcade.players import STYLES, Player
from game.arcade.results import Result
from game.arcade.route import Route, another
from game.ui.app.class_table import class_table, name_field
from game.ui.app.navigation import Navigation
from game.ui.app.shell import Screen
from game.ui.arcade.controls import confirms
from game.ui.arcade.ride import Ride
from game.ui.arcade.score_card import COLUMN, WIDTH
from game.ui.toolkit import icons, theme
from game.ui.toolkit.widgets import button, panel, plate, row, text
from game.words import tr

_AHEAD = 0.5  # s that the driver keeps ahead of the picture
_SEEN_AGAIN = (2.0, 3.5)  # s before and after a hazard shows
_FLAG_SHOWS = 0.5  # s


class PerceptionScreen(Screen):
    def __init__(self, navigator: Navigation, route: Route) -> None:
        self._navigator, self._gui, self._route = navigator, navigator.shell.gui, route
        self.ride = Ride(navigator, Outing(route))
        self._driving: Generator[float, None, None] = Player(self.ride.outing, STYLES["careful"]).drive()
        self.presses: list[float] = []
        self.found: list[Spotted] | None = None
        self._again: Spotted | None = None
        self._name = navigator.shell.settings.player
        self._gui.gamepad.listen()

    def leave(self) -> None:
        self.ride.playback.stop()

    def frame(self) -> None:
        gui, playback, outing = self._gui, self.ride.playback, self.ride.outing
        while not outing.is_over and outing.step * outing.dt < playback.time + _AHEAD:
            next(self._driving)
        self.ride.stage.catch_up()
        playback.advance(gui.elapsed)
        self.ride.show()
        if gui.pressed(imgui.Key.escape):
            self._navigator.home()
        elif self.found is None:
            self._watch()
        elif self._again:
            self._see_again(self._again)
        else:
            self._card(self.found)

    def _watch(self) -> None:
        gui, playback, allowed = self._gui, self.ride.playback, presses_allowed(self.ride.outing)
        clicked = imgui.is_mouse_clicked(0) and not imgui.get_io().want_capture_mouse
        pressed = clicked or gui.pressed(imgui.Key.space) or pygame.CONTROLLER_BUTTON_A in gui.gamepad.presses
        if playback.at_end:
            self.found = spotted(self.ride.outing, self.presses)
            points = sum(each.points for each in self.found)
            with self._navigator.shell.reporting():
                result = Result(game="perception", name=self._name, points=points, route=self._route)
                self._navigator.results.add(result)
        elif not playback.playing:
            playback.playing = self._briefing(allowed) or pressed
        elif pressed:
            self.presses.append(playback.time)
            gui.clicked = True
        self.ride.way(tr("Presses left: {count}").format(count=max(allowed - len(self.presses), 0)))
        if len(self.presses) > allowed:
            plate(
                gui, complex(gui.size.real / 2, 190), tr("Too many presses: no points"), theme.DANGER, 24, 600
            )
        elif self.presses and playback.time < self.presses[-1] + _FLAG_SHOWS:
            plate(gui, complex(gui.size.real / 2, 190), icons.FLAG, theme.ACCENT, 40, 600)

    def _briefing(self, allowed: int) -> bool:
        gui, starts = self._gui, False
        for _ in panel(gui, "briefing", complex(gui.size.real / 2, 150), 0.5 + 0j, -500j, True, 460):
            text(gui, tr("Spot the hazard"), size=theme.HEADING, bold=True)
            words = tr(
                "The car drives itself. Press Space, or click, as soon as something will make it brake."
            )
            text(gui, words, wrap=True)
            words = tr("The sooner you press, the more you score. More than {count} presses score nothing.")
            text(gui, words.format(count=allowed), theme.MUTED, wrap=True)
            starts = button(gui, "start", f"{icons.PLAY}  {tr('Start (Space)')}", colour=theme.ACCENT)
        return starts

    def _see_again(self, hazard: Spotted) -> None:
        gui, playback = self._gui, self.ride.playback
        since, lines = playback.time - hazard.shows_at, []
        if since > 0:
            lines.append((f"{icons.EYE}  {tr(HAZARDS[hazard.scene.hazard].title)}", theme.SKY))
        if since > hazard.delay:
            lines.append((f"{icons.FLAG}  {tr('You pressed')}", theme.ACCENT))
        for at, (words, colour) in enumerate(lines):
            plate(gui, complex(gui.size.real / 2, 170 + 44 * at), words, colour, 24, 600)
        if since > _SEEN_AGAIN[1] or playback.at_end:
            self._again, playback.playing = None, False

    def _card(self, found: list[Spotted]) -> None:
        gui, navigator = self._gui, self._navigator
        for _ in panel(gui, "score", gui.size / 2, 0.5 + 0.5j, 700j, True, WIDTH):
            imgui.begin_child("points", (COLUMN, 0), imgui.ChildFlags_.auto_resize_y)
            text(gui, f"{sum(each.points for each in found)} / {BEST * len(found)}", theme.ACCENT, 64, True)
            for at, hazard in enumerate(found):
                self._hazard(at, hazard)
            imgui.end_child()
            imgui.same_line(0, 32)
            imgui.begin_child("others", (COLUMN, 0), imgui.ChildFlags_.auto_resize_y)
            text(gui, self._route.title, theme.MUTED, wrap=True)
            class_table(gui, navigator.results, "perception", self._route, self._name, 6)
            name_field(gui, self.ride.settings, tr("Next turn"))
            imgui.end_child()
            imgui.spacing()
            if button(
                gui, "another", f"{icons.DICE}  {tr('Another route')}", colour=theme.ACCENT
            ) or confirms(gui):
                self.ride.settings.route = another(self._route)
                navigator.spot_hazards(self.ride.settings.route)
            imgui.same_line()
            if button(gui, "again", f"{icons.REPLAY}  {tr('The same route')}"):
                navigator.spot_hazards(self._route)
            imgui.same_line()
            if button(gui, "back", f"{icons.BACK}  {tr('Back')}"):
                navigator.home()

    def _hazard(self, at: int, hazard: Spotted) -> None:
        gui, playback = self._gui, self.ride.playback
        if button(gui, f"see:{at}", icons.PLAY, tr("See it again"), height=22):
            self._again, playback.playing = hazard, True
            playback.seek(hazard.shows_at - _SEEN_AGAIN[0])
        imgui.same_line()
        points = str(hazard.points)
        if not hazard.points:
            points = tr("missed") if hazard.delay == math.inf else tr("too many presses")
        row(
            gui, tr(HAZARDS[hazard.scene.hazard].title), points, theme.TEXT if hazard.points else theme.DANGER
        )
