"""Commands for the shaker and its drive files."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from game.cli.app import command
from game.cli.common import AsJson, Overwrite, Units, UnitSystem, offering_overwrite, with_progress
from game.errors import CrashlabError
from game.words import tr


@command("signal", tr("Describe the channels of a drive file, in its own units."))
def signal(file: Annotated[Path, typer.Argument(metavar=tr("FILE"))], as_json: AsJson = False) -> None:
    from game.formats.tables.signal_file import read_signals

    channels = [each.figures() for each in read_signals(file)]
    if as_json:
        print(json.dumps({"channels": channels}, indent=2))
        return
    for number, each in enumerate(channels, 1):
        line = tr(
            "{name}: {samples:,} samples, {dt:g} s apart, from {min:g} to {max:g}, mean {mean:g} {unit}"
        )
        print(f"{number}.", line.format(**each).rstrip())


@command("shake", tr("Run the n-post shaker, and write its tables and report."))
def shake(
    rig: Annotated[
        str, typer.Argument(metavar=tr("RIG"), help=tr("A rig file, or a model to put on a rough road."))
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar=tr("FOLDER"))],
    units: Units = UnitSystem.metric,
    overwrite: Overwrite = False,
) -> None:
    from game.shaker.rig_file import locate_rig

    loaded, folder = locate_rig(rig)

    from game.formats.wording.units import UNITS
    from game.render.display import Display
    from game.shaker.drive import Drive
    from game.shaker.response import Response
    from game.shaker.result_files import check_result_files
    from game.shaker.results import remarks
    from game.shaker.run import shaken
    from game.share.shaker_report import save_results

    with _naming(rig):
        drive = Drive(loaded, folder)
    with offering_overwrite():
        check_result_files(drive, output, rig, overwrite=overwrite)
    with _naming(rig):
        run = with_progress(tr("Shaking"), shaken(loaded, folder))
    with closing(Display((64, 64), hidden=True)) as display:
        with_progress(tr("Writing"), save_results(display.gl, run, output, UNITS[units]))
    modes = ", ".join(f"{each.name} {each.frequency:.2f} Hz" for each in Response(loaded).modes())
    print(
        *remarks(run, UNITS[units]),
        tr("Modes: {modes}.").format(modes=modes) if modes else tr("Modes: none."),
        tr("See {file}").format(file=output / "report.html"),
        sep="\n",
    )


@contextmanager
def _naming(rig: str) -> Iterator[None]:
    try:
        yield
    except CrashlabError as error:
        if error.source:  # a drive file that the rig names
            raise CrashlabError(str(error), source=rig) from None
        raise error.found_in(rig) from None
