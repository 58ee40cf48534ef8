"""The command line."""

import gc
import io
import os
import sys

from game.catalogues import known_as, language_files
from game.cli.patience import terminal_watcher
from game.errors import CrashlabError
from game.system_language import system_language
from game.waiting import WATCHER, setting
from game.words import PSEUDO, tr, use_language

_OPTION = "--language"
_BETWEEN_COLLECTIONS = (
    20_000  # new objects; at Python's 700, a tenth of the imports' time is spent on garbage
)


def _take_language(arguments: list[str]) -> None:
    """Before the commands are imported, since their help is translated then. Any command may have it."""
    asked = os.environ.get("CRASHLAB_LANGUAGE")
    for at, argument in enumerate(arguments):
        if argument == _OPTION or argument.startswith(f"{_OPTION}="):
            count = 2 if argument == _OPTION else 1
            asked = "".join(arguments[at : at + count]).removeprefix(_OPTION).removeprefix("=")
            del arguments[at : at + count]
            if asked != PSEUDO and known_as(asked) is None:
                cause = tr("must be one of {names}").format(names=", ".join(["en", *language_files()]))
                raise CrashlabError(cause, source=f"{_OPTION} {asked}")
            os.environ["CRASHLAB_LANGUAGE"] = asked  # so that the window's own setting gives way
            break
    try:
        use_language((known_as(asked) or asked) if asked else system_language())
    except ValueError as error:
        raise CrashlabError(str(error)) from None


def main() -> None:
    gc.set_threshold(_BETWEEN_COLLECTIONS)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe or a file its local code page, which lacks most symbols and scripts.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    try:
        _take_language(arguments)
        from game.cli.commands import app

        commands = {command.name for command in app.registered_commands}
        if not arguments or (
            len(arguments) == 1 and arguments[0] not in commands and arguments[0][:1] != "-"
        ):
            arguments.insert(0, "play")
        with setting(WATCHER, terminal_watcher()):
            app(arguments, prog_name="crashlab")
    except CrashlabError as error:
        sys.exit(str(error))
