"""Dates in a column of their own, times without colons, and dates that can be read in two ways."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime

import numpy as np

from game.formats.cells import stamp_in
from game.formats.table import Table

_TIME_OF_DAY = re.compile(r"\d\d?:\d\d:\d\d([.,:]\d+)? ?([ap]m|z|utc|[-+]\d\d:?\d\d)?", re.IGNORECASE)
_PACKED = re.compile(r"([01]\d|2[0-3])([0-5]\d)([0-5]\d(?:\.\d+)?)")


def clock_times(table: Table, column: int, dates: int | None, may_be_packed: bool) -> np.ndarray | None:
    """In seconds, from 1970 if there are dates. None unless the column holds times of day."""
    cells = table.cells(column)
    if may_be_packed:
        cells = _unpacked(cells, dates is not None) or cells
    if not _TIME_OF_DAY.fullmatch(next((each for each in cells if each[:1].isdigit()), "")):
        return None
    if dates is not None:
        days = _days(table, dates)
        cells = [f"{day} {_with_point(each)}" if ":" in each else each for day, each in zip(days, cells)]
    rows = [(line, [each.strip()]) for (line, _), each in zip(table.rows, cells)]
    return replace(table, headings=[table.headings[column]], rows=rows).numbers(0)


def _with_point(clock: str) -> str:
    return re.sub(r"^(\d+:\d+:\d+):", r"\1.", clock)


def _unpacked(cells: list[str], is_dated: bool) -> list[str] | None:
    """101559 as 10:15:59, if it has six digits and a date, or if the count skips from 59 to 00."""
    clocks, counts, seconds, digits = [], [], [], 6
    for cell in cells:
        if not cell:
            clocks.append("")
            continue
        whole, point, fraction = cell.replace(",", ".").partition(".")
        if not (found := _PACKED.fullmatch(whole.zfill(6) + point + fraction)):
            return None
        clocks.append(":".join(found.groups()))
        counts.append(float(found[0]))
        seconds.append(3600 * int(found[1]) + 60 * int(found[2]) + float(found[3]))
        digits = len(whole) if len(counts) == 1 else digits  # a spreadsheet drops the leading zeros
    skips = np.abs(np.diff(counts) - np.diff(seconds)) > 1
    if 2 * skips.sum() >= len(skips):  # a count of milliseconds
        return None
    if skips.any():
        return clocks if is_dated or digits >= 5 else None
    return clocks if is_dated and digits == 6 else None


def _days(table: Table, column: int) -> list[str]:
    """For each row, in the order of day and month that keeps the rows together. One holds until the next."""
    cells = table.cells(column)
    written = [each for each in dict.fromkeys(cells) if each]
    readings, unread = [], ""
    for day_first in (False, True):
        days = {}
        try:
            for cell in written:
                days[cell] = _day(cell, day_first)
        except (ValueError, OverflowError):
            unread = cell
        else:
            readings.append(days)
    if not readings:
        raise table.problem(cells.index(unread), column, f'"{unread[:30]}" is not a date')
    if not written:
        return cells
    days = min(readings, key=lambda each: max(each.values()) - min(each.values()))
    held, day = [], days[written[0]]
    for cell in cells:
        day = days.get(cell, day)
        held.append(day.isoformat())
    return held


def _day(cell: str, day_first: bool) -> date:
    if re.fullmatch(r"\d{6}", cell):
        return datetime.strptime(cell, "%d%m%y" if day_first else "%y%m%d").date()
    if re.fullmatch(r"\d{8}", cell):
        return datetime.strptime(cell, "%d%m%Y" if day_first else "%Y%m%d").date()
    if re.fullmatch(r"[\d,]+(\.\d+)?", cell):
        raise ValueError(cell)
    return stamp_in(cell, day_first).date()


def other_readings(seconds: float) -> list[float]:
    """That time, had its day been written where its month is, as in 03/05, or its year, as in 240305."""
    readings = []
    with suppress(ValueError, OverflowError, OSError):
        at = datetime.fromtimestamp(seconds, UTC)
        for year, month, day in ((at.year, at.day, at.month), (2000 + at.day, at.month, at.year % 100)):
            with suppress(ValueError):
                readings.append(at.replace(year, month, day).timestamp())
    return readings
