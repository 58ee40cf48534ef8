"""The cells of a spreadsheet, as the text that it shows."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time, timedelta
from itertools import islice
from pathlib import Path
from typing import Any

from game.errors import CrashlabError, Invalid
from game.formats.storage.reading import read_bytes
from game.words import tr

Row = tuple[int, list[str]]  # its line, and its cells
_FIRST_ROWS = 200  # in which a sheet must have numbers


class Workbook:
    def __init__(self, path: Path, largest: int) -> None:
        import openpyxl

        self.path, content = path, io.BytesIO(read_bytes(path, largest))
        with self._reading():
            if sum(each.file_size for each in zipfile.ZipFile(content).infolist()) > largest:
                raise Invalid(
                    tr("unpacked, it is larger than the limit of {size} MB").format(size=largest // 2**20)
                )
            self._book = openpyxl.load_workbook(content, read_only=True, data_only=True)
            self.sheets: list[str] = [each.title for each in self._book.worksheets]
            self._saved_on = self._book.active and self._book.active.title

    def sheets_with_numbers(self) -> list[str]:
        """The one that it was saved on comes first. There is at least one."""
        found = []
        for sheet in sorted(self.sheets, key=lambda each: each != self._saved_on):
            rows = self.rows(sheet, _FIRST_ROWS)
            if sum(any(each.lstrip("-")[:1].isdigit() for each in cells) for _, cells in rows) > 1:
                found.append(sheet)
        if not found:
            raise CrashlabError(tr("has no sheet with rows of numbers"), source=self.path)
        return found

    def rows(self, sheet: str, most: int) -> list[Row]:
        with self._reading():
            page = self._book[sheet]
            page.reset_dimensions()
            return list(enumerate(([_text(each) for each in row] for row in islice(page.rows, most)), 1))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings(action="ignore"):
                yield
        except Exception as error:  # a damaged workbook fails in many ways, deep in the library
            cause = tr("can't be read as a workbook: {reason}").format(reason=error)
            raise CrashlabError(cause, source=self.path) from None


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int | float) and cell.number_format.endswith("%"):
        return f"{100 * value:.12g}"
    if isinstance(value, timedelta):
        return str(value.total_seconds())
    return value.isoformat() if isinstance(value, datetime | time) else "" if value is None else str(value)
