"""Whose turn it is, and the class's best on one route."""

from game.arcade.results import Game, Results
from game.arcade.route import Route
from game.ui.app.settings import Settings
from game.ui.toolkit import theme
from game.ui.toolkit.fields import words
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.widgets import row, text
from game.words import tr


def name_field(gui: Gui, settings: Settings, label: str) -> None:
    if (typed := words(gui, "player", label, settings.player, tr("Your name"))) is not None:
        settings.player = typed.strip()[:80]
        settings.save()


def class_table(gui: Gui, results: Results, game: Game, route: Route, player: str, rows: int) -> None:
    """The player's own line shows however far down it is."""
    table = results.table(game, route)
    if not table:
        text(gui, tr("Nobody has done this route yet."), theme.MUTED, wrap=True)
    for rank, result in enumerate(table, 1):
        is_own = result.name.casefold() == player.casefold()
        if rank <= rows or is_own:
            points = tr("crashed") if result.crashed else str(result.points)
            row(
                gui,
                f"{rank}.  {result.name or tr('No name')}",
                points,
                theme.ACCENT if is_own else theme.TEXT,
            )
