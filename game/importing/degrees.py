"""Latitudes and longitudes as loggers write them: signed or with a letter, in decimals or in minutes."""

import re
from dataclasses import replace

import numpy as np

from game.formats.tables.table import Table
from game.words import tr

_LETTERS = {"latitude": ("N", "S"), "longitude": ("E", "W")}
_PART = r"(\d+(?:[.,]\d+)?)"
_IN_MINUTES = re.compile(rf"(-?)(\d+)[°O ] ?{_PART}(?:['\u2032 ] ?(?:{_PART} ?[\"'\u2032]*)?)?")


def degrees_in(table: Table, column: int, role: str) -> np.ndarray:
    """North and east are positive. The letter may be in the cell, in the next one, or in the heading."""
    letters, cells = _LETTERS[role], table.cells(column)
    usual = table.headings[column].unit.upper().strip("° ")
    rows, is_negative = [], []
    for (line, _), cell, beside in zip(table.rows, cells, table.cells(column + 1)):
        letter = beside.upper() if beside.upper() in letters else usual
        if found := re.fullmatch(r"([NSEW]?) ?(-?\d.*?) ?([NSEW]?)", cell.upper()):
            own = found[1] + found[3]
            if not own or own in letters:
                cell, letter = _in_decimals(found[2]), own or letter
        rows.append((line, [cell]))
        is_negative.append(letter == letters[1])
    values = replace(table, headings=[table.headings[column]], rows=rows).numbers(0)
    if (wrong := np.abs(values) > (90 if role == "latitude" else 180)).any():
        cause = tr("is no latitude in degrees") if role == "latitude" else tr("is no longitude in degrees")
        raise table.problem(int(wrong.argmax()), column, cause)
    return np.where(is_negative, -np.abs(values), values)


def _in_decimals(angle: str) -> str:
    if found := _IN_MINUTES.fullmatch(angle):
        degrees, minutes, seconds = (float((each or "0").replace(",", ".")) for each in found.groups()[1:])
        if minutes < 60 and seconds <= 60:
            return f"{found[1]}{degrees + minutes / 60 + seconds / 3600}"
    return angle.removesuffix("°")
