"""Dates in a column of their own, times without colons, and dates that can be read in two ways."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime

import numpy as np

from game.formats.tables.cells import is_blank, stamp_in
from game.formats.tables.table import Table
from game.importing.choices import Question
from game.words import tr

_TIME_OF_DAY = re.compile(r"\d\d?:\d\d:\d\d([.,:]\d+)? ?([ap]m|z|utc|[-+]\d\d:?\d\d)?", re.IGNORECASE)
_MIDNIGHT = 240_000
_WITH_THOUSANDS_POINT = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")
_SLOWEST_CLOCK = 30  # s between rows. Decimal seconds at 20 Hz step by 50, and would pass for a clock


def clock_times(table: Table, column: int, dates: int | None, may_be_packed: bool) -> np.ndarray | None:
    """In seconds, from 1970 if there are dates. None unless the column holds times of day."""
    cells = table.cells(column)
    if may_be_packed and cells and not any(":" in each for each in cells):
        counts = table.numbers(column, largest=np.inf)
        unpacked = _unpacked(counts, cells, dates is not None)
        cells = unpacked or _unpacked_with_points(table, column, counts, dates is not None) or cells
    if not _TIME_OF_DAY.fullmatch(next((each for each in cells if each[:1].isdigit()), "")):
        return None
    if dates is not None:
        days = _days(table, dates)
        cells = [f"{day} {_with_point(each)}" if ":" in each else each for day, each in zip(days, cells)]
    rows = [(line, [each.strip()]) for (line, _), each in zip(table.rows, cells)]
    return replace(table, headings=[table.headings[column]], rows=rows).numbers(0)


def _with_point(clock: str) -> str:
    return re.sub(r"^(\d+:\d+:\d+):", r"\1.", clock)


def _unpacked(counts: np.ndarray, cells: list[str], is_dated: bool) -> list[str] | None:
    """101559 as 10:15:59, if it has six digits and a date, or if the count skips from 59 to 00."""
    known = np.isfinite(counts)
    known[-1] &= counts[-1] < _MIDNIGHT  # a row of totals
    if not _fit_a_clock(counts[known]):
        return None
    skips = np.diff((counts // 100)[known]) != 0
    if 2 * skips.sum() >= len(skips):  # a count of milliseconds
        return None
    # A spreadsheet drops the leading zeros.
    digits = len(re.split(r"[.,]", cells[known.argmax()].replace(" ", ""))[0])
    if not ((is_dated and digits == 6) or (skips.any() and (is_dated or digits >= 5))):
        return None
    clocks = zip(counts // 10_000, counts // 100 % 100, counts % 100, known)
    return [f"{h:02.0f}:{m:02.0f}:{s:09.6f}" if is_known else "" for h, m, s, is_known in clocks]


def _fit_a_clock(counts: np.ndarray) -> bool:
    return bool(
        ((counts >= 0) & (counts < _MIDNIGHT) & (counts // 100 % 100 < 60) & (counts % 100 < 60)).all()
    )


def _unpacked_with_points(table: Table, column: int, numbers: np.ndarray, is_dated: bool) -> list[str] | None:
    """101.559 as 10:15:59. Decimal seconds this close together would soon reach 101.560, which is no time."""
    cells = table.cells(column)
    grouped = np.array([bool(_WITH_THOUSANDS_POINT.fullmatch(each)) for each in cells])
    counts = np.where(grouped, np.round(1000 * numbers), numbers)
    known = counts[np.isfinite(counts)]
    if grouped.sum() < 2 or (known % 1).any() or not _fit_a_clock(known):
        return None
    if np.median(np.abs(np.diff(known))) > _SLOWEST_CLOCK:
        return None
    clocks = _unpacked(counts, [each.replace(".", "") for each in cells], is_dated)
    if clocks is None and known[0] >= 10_000:
        cause = tr(
            'is "{cell}" a time of day with a thousands point, or a count of seconds? '
            "Save a time of day with colons, or say what unit it is in."
        )
        raise Question(cause.format(cell=cells[grouped.argmax()]), "time unit", source=table.source)
    return clocks


def _days(table: Table, column: int) -> list[str]:
    """For each row, in the order of day and month that keeps the rows together. One holds until the next."""
    cells = table.cells(column)
    written = [each for each in dict.fromkeys(cells) if not is_blank(each)]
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
        raise table.problem(
            cells.index(unread), column, tr('"{cell}" is not a date').format(cell=unread[:30])
        )
    if not written:
        return [""] * len(cells)
    days = min(readings, key=lambda each: max(each.values()) - min(each.values()))
    held, day = [], days[written[0]]
    for cell in cells:
        day = days.get(cell, day)
        held.append(day.isoformat())
    return held


def _day(cell: str, day_first: bool) -> date:
    cell = re.sub(r"^(\d{3}) ?(\d{3,5})(\.0+)?$", r"\1\2", cell)  # saved as a number
    if re.fullmatch(r"\d{3}\.\d{3}|\d\d\.\d{3}\.\d{3}", cell):  # with thousands points
        cell = cell.replace(".", "")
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
