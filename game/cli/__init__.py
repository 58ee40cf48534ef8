"""The command line."""

import io
import os
import sys

from game.cli import importing, investigating, scenarios, shaking, sharing  # noqa: F401  (each adds its commands)
from game.cli.app import app
from game.errors import CrashlabError


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe or a file its local code page, which lacks most symbols and scripts.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    commands = {command.name for command in app.registered_commands}
    if not arguments or (len(arguments) == 1 and arguments[0] not in commands and arguments[0][:1] != "-"):
        arguments.insert(0, "play")
    try:
        app(arguments, prog_name="crashlab")
    except CrashlabError as error:
        sys.exit(str(error))
