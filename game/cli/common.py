"""What the commands share. Each imports what it needs when it runs, so that the others start quickly."""

import signal
import sys
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from game.errors import CrashlabError
from game.formats.storage.outputs import Kind, WouldReplace, check_is_no_input, check_is_replaceable
from game.formats.storage.saving import check_writable
from game.scenario.hints import either
from game.waiting import WATCHER, setting
from game.words import tr

Result = TypeVar("Result")

ScenarioName = Annotated[
    str, typer.Argument(metavar=tr("SCENARIO"), help=tr("A file, or a name from `list`."))
]
AsJson = Annotated[bool, typer.Option("--json", help=tr("Print JSON, in SI units."))]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", help=tr("Replace a file of that name, whoever made it."))
]


class UnitSystem(StrEnum):
    metric = "metric"
    us = "us"
    uk = "uk"


Units = Annotated[UnitSystem, typer.Option(case_sensitive=False)]


def check_output(output: Path | None, source: str, *suffixes: str) -> None:
    """Every command that writes calls this and `check_is_new` before its slow work."""
    if output:
        check_is_no_input(output, [source])
        if suffixes and output.suffix.lower() not in suffixes:
            cause = tr("its name must end in {suffixes}").format(suffixes=either(suffixes))
            raise CrashlabError(cause, source=output)
        check_writable(output)


def check_is_new(output: Path | None, overwrite: bool, kind: Kind | None = None) -> None:
    """An earlier output of that `kind` counts as new. A scenario has none."""
    if output and not overwrite:
        with offering_overwrite():
            check_is_replaceable(output, kind)


@contextmanager
def offering_overwrite() -> Iterator[None]:
    try:
        yield
    except WouldReplace as error:
        advice = tr("To replace it, give {option}.").format(option="--overwrite")
        raise CrashlabError(f"{error.cause} {advice}", source=error.source) from None


def with_progress(label: str, work: Generator[float, None, Result]) -> Result:
    """Shows a bar on a terminal. Ctrl+C, or a request to terminate, cancels the work cleanly."""
    from rich.console import Console
    from rich.progress import Progress

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        closing(work),
        setting(WATCHER, (watcher := WATCHER.get()) and watcher._replace(simulating=lambda _: None)),
        Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar,
    ):
        task = bar.add_task(label, total=1)
        try:
            while True:
                bar.update(task, completed=next(work))
        except StopIteration as done:
            return done.value
        except KeyboardInterrupt:
            raise CrashlabError(tr("Cancelled. Nothing was written.")) from None
