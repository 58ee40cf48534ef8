"""A lab's table as a spreadsheet can plot it: plain numbers, with their units in the headings."""

import re
from collections.abc import Sequence

from game.classroom.labs.lab import Row
from game.words import decimal_mark, tr

_QUANTITY = re.compile(r"(?:× |μ = )?(-?\d(?:[\d.,\N{NO-BREAK SPACE}]*\d)?) ?(\D*)")


def _number(written: str) -> float:
    point = decimal_mark()
    return float(re.sub(rf"[^-\d{point}]", "", written).replace(point, "."))


def spreadsheet(headings: Sequence[str], rows: Sequence[Row]) -> list[tuple[str | float, ...]]:
    columns: list[list[str | float]] = []
    for heading, *cells in zip(headings, *(each.texts for each in rows)):
        found = [match for each in cells if (match := _QUANTITY.fullmatch(each))]
        if len(found) == len(cells) and len(units := {each[2] for each in found}) == 1:
            unit = units.pop()
            columns.append(
                [f"{heading} ({unit})" if unit else heading, *(_number(each[1]) for each in found)]
            )
        else:
            columns.append([heading, *cells])
    return list(zip(*columns, [tr("Remarks"), *("" if each.agrees else each.why for each in rows)]))
