"""The start screen's page of games, with the route and the class's table beside them."""

from imgui_bundle import imgui

from game.arcade.outing import HANDICAPS
from game.arcade.puzzles import PUZZLES
from game.arcade.results import Game
from game.scenario.file.library import bundled
from game.ui.app.cards import card
from game.ui.app.class_table import class_table, name_field
from game.ui.app.navigation import Navigation
from game.ui.app.route_fields import route_fields
from game.ui.toolkit import icons, theme
from game.ui.toolkit.widgets import button, choice, fill, hotspot, stars, text
from game.words import tr

_SIDE, _GAP = 340.0, 12.0


class Games:
    def __init__(self, navigator: Navigation) -> None:
        self._navigator, self._gui, self._settings = navigator, navigator.shell.gui, navigator.shell.settings
        self._table: Game = "drive"

    def draw(self, corner: complex, size: complex) -> None:
        width = size.real - _SIDE - _GAP
        self._drives(corner, width)
        for _ in card(
            self._gui, "puzzles", corner + 1j * (190 + _GAP), complex(width, size.imag - 190 - _GAP)
        ):
            self._puzzles()
        for _ in card(self._gui, "turns", corner + width + _GAP, complex(_SIDE, size.imag)):
            self._route()
            self._turns()

    def _drives(self, corner: complex, width: float) -> None:
        gui, navigator, route = self._gui, self._navigator, self._settings.chosen_route
        size = complex((width - 2 * _GAP) / 3, 190)
        about = tr("Traffic and surprises, from the seat. The safest drive wins.")
        for inner in card(gui, "drive", corner, size, icons.DRIVE, tr("Drive"), about):
            if button(gui, "game:drive", f"{icons.PLAY}  {tr('Drive')}", colour=theme.ACCENT, width=inner):
                navigator.drive(route)
        about = tr("As in the driving test: press as soon as danger starts.")
        for inner in card(
            gui, "spot", corner + size.real + _GAP, size, icons.EYE, tr("Spot the hazard"), about
        ):
            if button(gui, "game:perception", f"{icons.PLAY}  {tr('Start')}", colour=theme.SKY, width=inner):
                navigator.spot_hazards(route)
        about = tr("The same drive, while you text, or with a tired or drunk driver's delay.")
        for inner in card(
            gui, "feel", corner + 2 * (size.real + _GAP), size, icons.PHONE, tr("Feel it"), about
        ):
            for handicap in list(HANDICAPS)[1:]:
                if button(gui, f"game:{handicap}", tr(HANDICAPS[handicap]), width=(inner - 8) / 3):
                    navigator.drive(route, handicap)
                imgui.same_line(0, 4)

    def _puzzles(self) -> None:
        gui, painter = self._gui, imgui.get_window_draw_list()
        text(gui, f"{icons.PUZZLE}  {tr('Fix the crash')}", size=theme.HEADING, bold=True)
        text(gui, tr("Prevent each one with the smallest change."), theme.MUTED, wrap=True)
        width = (imgui.get_content_region_avail().x - 2 * theme.GAP) / 3
        for at, name in enumerate(PUZZLES):
            if at % 3:
                imgui.same_line()
            clicked, rect = hotspot(gui, f"puzzle:{name}", complex(width, 54))
            fill(rect, theme.HOVER if imgui.is_item_hovered() else theme.RAISED)
            gui.write(
                painter, rect.low + 12 + 8j, tr(bundled(name).scenario.title), bold=True, width=width - 20
            )
            stars(
                gui,
                painter,
                rect.low + 12 + 39j,
                self._navigator.results.stars(name, self._settings.player),
                16,
            )
            if clicked:
                self._navigator.puzzle(name)

    def _route(self) -> None:
        gui, settings, route = self._gui, self._settings, self._settings.route
        name_field(gui, settings, tr("Whose turn"))
        route = route_fields(gui, route)
        if route != settings.route:
            settings.route = route
            settings.save()

    def _turns(self) -> None:
        gui, results, settings = self._gui, self._navigator.results, self._settings
        imgui.separator()
        games: dict[Game, str] = {"drive": tr("Drive"), "perception": tr("Spot the hazard")}
        self._table = choice(gui, "table", games, self._table)
        class_table(gui, results, self._table, settings.chosen_route, settings.player, 200)
        label, width = (
            f"{icons.DELETE}  {tr('Wipe all names and scores')}",
            imgui.get_content_region_avail().x,
        )
        if results.wiped and button(
            gui, "undo wipe", f"{icons.UNDO}  {tr('All wiped. Bring them back')}", width=width, height=28
        ):
            with self._navigator.shell.reporting():
                results.undo_wipe()
        if (results.all or settings.player) and button(gui, "wipe", label, width=width, height=28):
            with self._navigator.shell.reporting():
                results.wipe()
            settings.player = ""
            settings.save()
