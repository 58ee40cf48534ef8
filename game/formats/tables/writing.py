"""Writes CSV."""

import csv
import io
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from game.formats.storage.saving import replacing

_ROWS_AT_ONCE = 10_000


def as_cell(text: str) -> str:
    """Quoted as CSV needs, and never taken for a formula by a spreadsheet."""
    cell = io.StringIO()
    csv.writer(cell).writerow(["'" + text if text.lstrip()[:1] in ("=", "+", "-", "@") else text])
    return cell.getvalue().removesuffix("\r\n")


def write_columns(path: Path, columns: Mapping[str, np.ndarray]) -> None:
    table, row = np.column_stack(list(columns.values())) + 0.0, "%.10g" + ",%.7g" * (len(columns) - 1) + "\n"
    with replacing(path) as file:
        file.write((",".join(map(as_cell, columns)) + "\n").encode(errors="replace"))
        for first in range(0, len(table), _ROWS_AT_ONCE):
            part = table[first : first + _ROWS_AT_ONCE]
            file.write((row * len(part) % tuple(part.ravel().tolist())).encode())


def write_texts(path: Path, rows: Iterable[Iterable[str | float]]) -> None:
    """With the sign by which Excel knows that it is UTF-8."""
    lines = (
        ",".join((each and as_cell(each)) if isinstance(each, str) else f"{each:.10g}" for each in row) + "\n"
        for row in rows
    )
    with replacing(path) as file:
        file.write("".join(lines).encode("utf-8-sig", "replace"))
