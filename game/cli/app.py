"""The Typer application, with the words of its help in the user's language."""

from collections.abc import Callable
from typing import Any

import typer
import typer.core

from game.words import tr, tr_later

# Typer asks gettext for these, but not in Crashlab's catalogue.
_TYPERS_WORDS = (
    tr_later("Arguments"),
    tr_later("Options"),
    tr_later("Commands"),
    tr_later("required"),
    tr_later("default: {default}"),
    tr_later("Aborted!"),
    tr_later("Missing command."),
    tr_later("No such command {name!r}."),
)
vars(typer.core)["_"] = tr


class _OwnWords:
    """Replaces the two texts of the help that don't go through gettext."""

    def format_usage(self: Any, context: Any, formatter: Any) -> None:
        pieces = " ".join(self.collect_usage_pieces(context))
        formatter.write_usage(context.command_path, pieces, prefix=tr("Usage: "))

    def get_help_option(self, context: Any) -> Any:
        if option := super().get_help_option(context):  # type: ignore[misc]
            option.help = tr("Show this message and exit.")
        return option


class _Group(_OwnWords, typer.core.TyperGroup):
    pass


class _Command(_OwnWords, typer.core.TyperCommand):
    pass


app = typer.Typer(
    cls=_Group,
    help=tr(
        "Crashlab, an accident re-creator. With no command, or with only a SCENARIO, it opens the window."
    ),
    epilog=tr("Every command also takes --language, as in --language es."),
    options_metavar=tr("[OPTIONS]"),
    subcommand_metavar=tr("COMMAND [ARGS]..."),
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def command(name: str, description: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return app.command(name, cls=_Command, help=description, options_metavar=tr("[OPTIONS]"))
