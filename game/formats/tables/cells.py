"""A table's cell, as people and spreadsheets write numbers and times."""

import math
import re
import warnings
from datetime import datetime

from dateutil.parser import parse as parse_date

from game.formats.tables.measures import kind_of

_NUMBER = re.compile(r"[-+]?(\d[\d.,:]*|[.,]\d+)(e[-+]?\d+)?|\d[-/.\d]{5,9}[t ]\d+:[\d:.,+z -]+([ap]m)?")
_THOUSANDS = re.compile(r"(?<=\d)[ '](?=\d{3}\b)")
_BRACKETED = re.compile(r" ?[\[(]([^\[(]*)[\])]$")  # as in 45 [72], 0 (TRG) or On (brake activated)
_DATE = re.compile(r"\d[-/.]\d+[-/.]\d|[a-z]{3}|[ap]m$")
_EPOCH = datetime(1970, 1, 1)
_BLANK = re.compile(
    r"|-+|\u2014|\?|n/?a|n\.a\.|nan|none|null|sna|unknown|no (data|value)|(data |signal |value )?"
    r"(invalid|unavailable|unsupported|not (available|reported|recorded|supported|equipped|valid))( data)?"
)


def _plain(cell: str) -> str:
    plain = _THOUSANDS.sub("", _BRACKETED.sub("", cell) or cell)
    return plain.casefold().replace("\u2212", "-").replace("\u2013", "-")


def bracketed_in(cell: str) -> str:
    """The 72 of "45 [72]", or nothing."""
    found = _BRACKETED.search(cell)
    return found[1].strip() if found else ""


def is_blank(cell: str) -> bool:
    return bool(_BLANK.fullmatch(_plain(cell)))


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(_plain(cell)) or unit_in(cell))


def unit_in(cell: str) -> str:
    found = re.fullmatch(r"[-+\u2212]?[\d.,]+ ?([^\d\s.,]{1,7})", cell.strip())
    return found[1] if found and kind_of(found[1]) else ""


def number_in(cell: str, words: dict[str, float], day_first: bool = False) -> float:
    """NaN if it is blank. Raises ValueError or OverflowError if it is no number."""
    if (plain := _plain(cell)) in words or _BLANK.fullmatch(plain):
        return words.get(plain, math.nan)
    if ":" in plain:
        return _seconds(plain.replace(",", "."), day_first)
    if "," in plain and "." in plain:  # the earlier one groups thousands
        plain = plain.replace(min(",", ".", key=plain.index), "")
    return float(plain.replace(",", ".").removesuffix("%"))


def stamp_in(cell: str, day_first: bool) -> datetime:
    """What it leaves out comes from the start of 1970, and never from today."""
    if re.match(r"\d{4}", cell):
        day_first = False
    elif re.match(r"\d\d?\.\d\d?\.", cell):  # nobody writes the month first with points
        day_first = True
    with warnings.catch_warnings(action="ignore"):
        return parse_date(re.sub(r"(?<=\d)\. ", " ", cell).upper(), default=_EPOCH, dayfirst=day_first)


def _seconds(clock: str, day_first: bool) -> float:
    """From a date and time, or from hours, minutes and seconds."""
    if _DATE.search(clock):
        clock = re.sub(r"(gmt|utc)(?=[-+]\d)", "", clock)  # the parser takes GMT+2 to be behind Greenwich
        stamp = stamp_in(clock, day_first)
        return stamp.timestamp() if stamp.tzinfo else (stamp - _EPOCH).total_seconds()
    if clock.count(":") == 3:  # the last part is milliseconds
        clock = ".".join(clock.rsplit(":", 1))
    parts = [float(each) for each in reversed(clock.removeprefix("-").split(":"))]
    return (-1 if clock[0] == "-" else 1) * sum(each * 60**power for power, each in enumerate(parts))
