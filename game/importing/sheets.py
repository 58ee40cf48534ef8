"""Picks the sheet of a workbook that an import reads."""

from contextlib import suppress
from pathlib import Path

from game.errors import CrashlabError
from game.formats.tables.table import LARGEST_TABLE, Table, read_sheet
from game.formats.tables.workbook import Workbook
from game.importing.choices import Choices, Question, listed
from game.importing.columns import Columns
from game.words import tr


class Sheets:
    def __init__(self, path: Path) -> None:
        self._book = Workbook(path, LARGEST_TABLE)
        self._tables: dict[str | None, Table] = {}
        self.names = self._book.sheets

    def table(self, wish: str | None) -> Table:
        if wish not in self._tables:
            self._tables[wish] = (
                self._likeliest() if wish is None else read_sheet(self._book, self._named(wish))
            )
        return self._tables[wish]

    def _named(self, wish: str) -> str:
        """By its name or its number."""
        known = {str(at): each for at, each in enumerate(self.names, 1)}
        known |= {each.strip().casefold(): each for each in self.names}
        if (name := known.get(wish.strip().casefold())) is None:
            cause = tr('has no sheet "{name}". It has {names}.').format(
                name=wish[:40], names=listed(self.names)
            )
            raise Question(cause, "sheet", source=self._book.path)
        return name

    def _likeliest(self) -> Table:
        """The first that holds a motion, starting with the one that the workbook was saved on."""
        names = self._book.sheets_with_numbers()
        for name in names:
            with suppress(CrashlabError):
                table = read_sheet(self._book, name)
                if Columns(table, Choices()).hold_a_motion:
                    return table
        return read_sheet(self._book, names[0])
