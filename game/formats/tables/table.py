"""The one reader of tables, as people and spreadsheets really save them."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, zip_longest
from pathlib import Path
from unicodedata import normalize

import numpy as np

from game.decoding import decoded
from game.errors import CrashlabError
from game.formats.storage.reading import read_bytes
from game.formats.tables.cells import bracketed_in, is_number, number_in, unit_in
from game.formats.tables.measures import Named, kind_of, split_unit, two_units
from game.formats.tables.workbook import Row, Workbook
from game.words import tr

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
LARGEST_TABLE, MOST_ROWS, MOST_COLUMNS = 128 * 2**20, 2_000_000, 256
_HOUR, _DAY = 3600, 86_400
_HEAD = 60  # rows in which the heading must be
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+")
_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+([eE][-+]?\d+)?")
_TIMES = re.compile(r"\s*t\b|.*\b(times?|seconds|parameter)\b", re.IGNORECASE)
_COMMENT = re.compile(r"\s*#(?!DIV/0|N/A|VALUE|REF|NUM|NAME|NULL|##+$)")  # and no spreadsheet's error


@dataclass
class Table:
    source: str
    headings: list[Named]
    rows: list[Row]
    separator: str
    sheet: str = ""  # its name, in a workbook that has several
    second_units: dict[int, str] = field(default_factory=dict)  # of the columns with cells such as 45 [72]
    restarts: list[int] = field(default_factory=list)  # the rows above which the heading comes again

    def cells(self, column: int) -> list[str]:
        return [cells[column].strip() if column < len(cells) else "" for _, cells in self.rows]

    def part(self, rows: np.ndarray) -> "Table":
        return replace(self, rows=[self.rows[at] for at in rows.tolist()])

    def problem(self, row: int, column: int, cause: str) -> CrashlabError:
        heading = self.headings[column].name[:40]
        return CrashlabError(cause, source=self.source, line=self.rows[row][0], column=f'"{heading}"')

    def numbers(
        self, column: int, words: dict[str, float] | None = None, largest: float = 1e15, second: bool = False
    ) -> np.ndarray:
        """NaN where a cell is blank. `words` are those that stand for numbers.

        With `second`, they are the numbers in brackets.
        """
        cells = list(map(bracketed_in, self.cells(column))) if second else self.cells(column)
        try:
            values = np.array(cells, float)
        except ValueError:
            values = self._one_by_one(column, self._ungrouped(column, cells), words or {})
        if (huge := np.abs(values) > largest).any():
            raise self.problem(int(huge.argmax()), column, tr("is too large a number"))
        return values

    def _ungrouped(self, column: int, cells: list[str]) -> list[str]:
        """Whether 1,200 is a thousand or a fraction, the table's other numbers may tell."""
        commas = [each for each in cells if "," in each]
        if not commas or not all(map(_GROUPED.fullmatch, commas)):
            return cells
        if any("." in each for each in cells):
            return [each.replace(",", "") for each in cells]
        others = (each.strip() for _, row in self.rows for each in row)
        if self.separator == ";" or any(
            _DECIMAL_COMMA.fullmatch(each) and not _GROUPED.fullmatch(each) for each in others
        ):
            return cells
        raise self.problem(
            cells.index(commas[0]),
            column,
            tr('is "{cell}" a thousand or a fraction? Write it without the comma').format(cell=commas[0]),
        )

    def _one_by_one(self, column: int, cells: list[str], words: dict[str, float]) -> np.ndarray:
        def read(day_first: bool) -> np.ndarray:
            values = np.empty(len(cells))
            for row, cell in enumerate(cells):
                try:
                    values[row] = number_in(cell, words, day_first)
                except (ValueError, OverflowError):
                    cause = tr('"{cell}" is not a number').format(cell=cell[:30])
                    raise self.problem(row, column, cause) from None
            return values

        values = read(False)
        if not (clock := next((each for each in cells if ":" in each), "")):
            return values
        known = np.isfinite(values)
        if not known.any():
            return values
        if np.ptp(values[known]) > _DAY:  # 03/04 is read the way that keeps the rows together
            values = min(values, read(True), key=lambda each: np.ptp(each[known]))
        lap = _DAY if clock.count(":") > 1 else _HOUR  # after which a clock starts again
        steps = np.diff(values[known], prepend=values[known][0])
        values[known] += lap * np.cumsum((steps < -0.95 * lap) & (steps > -lap))
        return values

    def check_rising(
        self, column: int, rows: np.ndarray, times: np.ndarray, counts_down: bool = False
    ) -> None:
        if (backwards := np.diff(-times if counts_down else times) <= 0).any():
            at = int(backwards.argmax()) + 1
            before, now = (self.cells(column)[rows[each]][:30] for each in (at - 1, at))
            if times[at] != times[at - 1]:
                cause = tr("time runs backwards, from {before} to {now}")
            elif before == now and now.count(":") == 1:
                cause = tr("time stands still, from {before} to {now}. Save it with its seconds")
            else:
                cause = tr("time stands still, from {before} to {now}")
            raise self.problem(int(rows[at]), column, cause.format(before=before, now=now))


def read_table(path: Path) -> Table:
    """Of a workbook, the sheet that it was saved on, or else the first with numbers."""
    if path.suffix.lower() == ".xlsx":
        book = Workbook(path, LARGEST_TABLE)
        return read_sheet(book, book.sheets_with_numbers()[0])
    return _table_of(path, *_text_rows(path))


def read_sheet(book: Workbook, sheet: str) -> Table:
    table = _table_of(book.path, "\t", book.rows(sheet, MOST_ROWS + 1))
    return replace(table, sheet=sheet) if len(book.sheets) > 1 else table


def _table_of(path: Path, separator: str, rows: Iterable[Row]) -> Table:
    filled = list(islice((row for row in rows if "".join(row[1]).strip("- \t")), MOST_ROWS + 1))
    if len(filled) > MOST_ROWS:
        raise CrashlabError(
            tr("has more than the limit of {most:,} rows").format(most=MOST_ROWS), source=path
        )
    filled = _upright(filled)
    first = next((at for at, (_, cells) in enumerate(filled[:_HEAD]) if _is_data(cells)), None)
    if first is None:
        cause = tr("has no rows of numbers, in two columns or more") if filled else tr("is empty")
        raise CrashlabError(cause, source=path)
    while first > 1 and _is_spoilt_data(filled[first - 1][1], filled[first - 2][1]):
        first -= 1
    above = [cells for _, cells in filled[:first]]
    units = above.pop() if len(above) > 1 and _is_units(above[-1]) else []
    names = above[-1] if above and sum(bool(each.strip()) for each in above[-1]) > 1 else []
    width = max(len(names), *(len(cells) for _, cells in filled[first : first + _HEAD]))
    if width > MOST_COLUMNS:
        raise CrashlabError(
            tr("has more than the limit of {most} columns").format(most=MOST_COLUMNS), source=path
        )
    rows_of_data, restarts = _data_in(filled[first:], names)
    headings, second_units = [], {}
    for column in range(width):
        title = names[column].strip(" #") if column < len(names) else ""
        below = units[column] if column < len(units) else ""
        name, unit = split_unit(title)
        if both := two_units(below) or two_units(title):
            below = both[1]
            if any(column < len(cells) and bracketed_in(cells[column].strip()) for _, cells in rows_of_data):
                second_units[column] = both[2]
        headings.append(Named(name or f"column {column + 1}", below.strip(" ()[]-") or unit))
    if names and (long := next((row for row in rows_of_data if "".join(row[1][len(names) :]).strip()), None)):
        cause = tr("has more cells than the heading. Are decimal commas mixed with commas between cells?")
        raise CrashlabError(cause, source=path, line=long[0])
    for column in range(width):
        headings[column] = _with_unit_of_cells(headings[column], rows_of_data, column)
    return Table(str(path), headings, rows_of_data, separator, "", second_units, restarts)


def _data_in(rows: list[Row], names: list[str]) -> tuple[list[Row], list[int]]:
    """And where the heading comes again, as on a new page or when a logger restarts."""
    data: list[Row] = []
    restarts: list[int] = []
    for row in rows:
        if row[1] == names:
            while data and not _is_data(data[-1][1]):  # its title
                data.pop()
            restarts.append(len(data))
        elif not _COMMENT.match(row[1][0]) and not (restarts[-1:] == [len(data)] and _is_units(row[1])):
            data.append(row)
    while data and _is_footnote(data[-1][1]):
        data.pop()
    return data, restarts


def _upright(rows: list[Row]) -> list[Row]:
    """Some crash reports run their times along the first row."""
    for at, (line, cells) in enumerate(rows[:_HEAD] if len(rows) <= MOST_COLUMNS else ()):
        if _is_data(cells):
            in_seconds = all(kind_of(unit_in(each)) == "time" for each in cells[1:] if each.strip())
            if (in_seconds or _TIMES.match(cells[0])) and _is_data(cells[1:]):
                across = [[cells[0].strip() or "Time", *cells[1:]], *(row[1] for row in rows[at + 1 :])]
                return [(line, list(each)) for each in zip_longest(*across, fillvalue="")]
            break
    return rows


def _with_unit_of_cells(heading: Named, rows: list[Row], column: int) -> Named:
    """Takes the unit out of cells such as "45 mph", if all that name one agree."""
    if not any(column < len(cells) and unit_in(cells[column]) for _, cells in rows[:_HEAD]):
        return heading
    named = [(cells, unit) for _, cells in rows if column < len(cells) and (unit := unit_in(cells[column]))]
    if len({unit.lower() for unit in (heading.unit, *(unit for _, unit in named)) if unit}) > 1:
        return heading
    for cells, unit in named:
        cells[column] = cells[column].strip().removesuffix(unit)
    return heading._replace(unit=named[0][1])


def _is_data(cells: list[str]) -> bool:
    filled = [each.strip() for each in cells if each.strip()]
    numbers = list(map(is_number, filled))
    return sum(numbers) > 1 or (len(filled) > 1 and numbers[0])


def _is_spoilt_data(cells: list[str], above: list[str]) -> bool:
    """A first row with a gap or a slip in it is no heading, if there is one above it."""
    filled, filled_above = ([each.strip() for each in row if each.strip()] for row in (cells, above))
    return any(map(is_number, filled)) and len(filled_above) >= max(len(filled), 2)


def _is_footnote(cells: list[str]) -> bool:
    text = cells[0].strip()
    return not "".join(cells[1:]).strip() and not is_number(text)


def _is_units(cells: list[str]) -> bool:
    filled = [each for each in cells if each.strip(" -")]
    units = [each for each in filled if kind_of(each) or ((both := two_units(each)) and not both[0])]
    return bool(filled) and "t" not in filled and 2 * len(units) >= len(filled)


def _text_rows(path: Path) -> tuple[str, Iterable[Row]]:
    lines = normalize("NFKC", decoded(read_bytes(path, LARGEST_TABLE))).splitlines()
    # The rows of numbers tell. A title may hold any punctuation.
    sample = [line for line in lines[: 4 * _HEAD] if re.search(r"\d", line)][-_HEAD:]
    counted = {each: sum(each in line for line in sample) for each in "\t;|,"}
    separator = next((each for each, count in counted.items() if 2 * count > len(sample)), " ")

    def rows() -> Iterator[Row]:
        reader = csv.reader(
            (line.strip() for line in lines) if separator == " " else lines,
            delimiter=separator,
            skipinitialspace=True,
        )
        try:
            yield from ((reader.line_num, cells) for cells in reader)
        except csv.Error as error:
            cause = tr("is not a table: {reason}").format(reason=error)
            raise CrashlabError(cause, source=path, line=reader.line_num) from None

    return separator, rows()
