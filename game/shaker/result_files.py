"""The files that a shaker run writes, and whether it may."""

import os
from pathlib import Path

import numpy as np

from game.errors import CrashlabError
from game.formats.storage.outputs import Kind, check_is_no_input, check_is_replaceable
from game.formats.storage.saving import check_writable, replacing
from game.shaker.drive import Drive
from game.shaker.signals import Curve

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
        raise CrashlabError(f"{to_make[-1]}: can't be made a folder, since it is a file")
    if to_make:
        check_writable(to_make[-1])


def write_displacement(path: Path, curve: Curve) -> None:
    with replacing(path) as file:
        # The needless quotes tell it from a user's own table with the same two headings.
        file.write(b'time (s),"displacement (m)"\n')
        np.savetxt(file, np.column_stack([curve.times, curve.values]) + 0.0, "%.10g,%.7g")
