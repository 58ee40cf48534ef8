"""The files that a shaker run writes, and whether it may."""

import os
from pathlib import Path

import numpy as np

from game.errors import CrashlabError
from game.formats.storage.outputs import Kind, check_is_no_input, check_is_replaceable
from game.formats.storage.saving import check_writable, replacing
from game.formats.tables.writing import write_columns
from game.shaker.drive import Drive
from game.shaker.pages import Page
from game.shaker.response import FREQUENCIES
from game.shaker.run import Run, printed_every
from game.shaker.signals import Curve
from game.words import tr

_TABLES = (
    "body",
    "steering_wheel",
    "wheel_restraint_forces",
    "actuator_displacements",
    "actuator_forces",
    "frequency_response",
)


def check_result_files(drive: Drive, folder: Path, *inputs: str, overwrite: bool = False) -> None:
    """`inputs` are those besides the drive files."""
    kinds = {folder / f"{name}.csv": Kind.SHAKER_TABLE for name in _TABLES}
    kinds[folder / "report.html"] = Kind.SHAKER_REPORT
    kinds |= dict.fromkeys(drive.converted, Kind.DISPLACEMENT)
    for path in kinds:
        check_is_no_input(path, [*drive.files, *inputs])
    for path, kind in kinds.items():
        if not overwrite:
            check_is_replaceable(path, kind)
        if os.path.isdir(path.parent):
            check_writable(path)
    to_make = [each for each in (folder, *folder.parents) if not os.path.isdir(each)]
    if to_make and os.path.exists(to_make[-1]):
        raise CrashlabError(tr("can't be made a folder, since it is a file"), source=to_make[-1])
    if to_make:
        check_writable(to_make[-1])


def write_tables(folder: Path, run: Run, pages: list[Page], response: dict[str, np.ndarray]) -> None:
    """Their names and headings are the same in every language."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        cause = tr("can't be made a folder: {reason}").format(reason=getattr(error, "strerror", error))
        raise CrashlabError(cause, source=folder) from None
    printed = slice(None, None, printed_every(run.machine.rig))
    tables: dict[str, dict[str, np.ndarray]] = {}
    for page in (each for each in pages if each.table):
        table = tables.setdefault(page.table, {"time (s)": run.times[printed]})
        table |= {page.heading(column): values[printed] for column, values in page.columns.items()}
    tables["frequency_response"] = {"frequency (Hz)": FREQUENCIES} | response
    for name, columns in tables.items():
        write_columns(folder / f"{name}.csv", columns)
    for path, curve in run.drive.converted.items():
        _write_displacement(path, curve)


def _write_displacement(path: Path, curve: Curve) -> None:
    with replacing(path) as file:
        # The needless quotes tell it from a user's own table with the same two headings.
        file.write(b'time (s),"displacement (m)"\n')
        np.savetxt(file, np.column_stack([curve.times, curve.values]) + 0.0, "%.10g,%.7g")
