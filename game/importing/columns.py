"""Recognises what a table's columns hold, and in which units."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.formats.tables.measures import QUANTITY_NAMES, kind_of, size_of
from game.formats.tables.table import Table
from game.importing.choices import Choices, Question
from game.importing.dates import clock_times
from game.importing.roles import QUANTITIES, ROLE_WORDS, ROLES, UNITS, unit_name
from game.scenario.fields import LONGEST_DURATION
from game.scenario.hints import either
from game.words import tr

CISS_CODES = {"speed": 1010, "throttle": 1030, "brake": 1040, "steering": 1080}
_LATEST_DATE = 1e10  # s from 1970
_OTHER_SPEEDS = "engine|wheel|limit|motor|wind|posted|cruise|control|yaw|angular|accuracy|vertical|trip"
_ON_THE_GLOBE = r"(gps |gnss |location |position )?({})( deg| degrees| n s| e w| ns| ew)?"
_PLACES = (
    r".*\b(latitude|longitude|easting|northing|coordinates|latlon|latlng|wkt)\b.*"
    r"|(?!.*\b(acc\w*|g|delta|vel\w*|speed|force)\b).*\b(lat|lon|lng)\b.*"
)
_PLACE_CELL = re.compile(r"\d\.\d{4,}°? ?[NSEW]$|\d\.\d{4,}[,; ]+-?\d+\.\d{4}|\d° ?\d")
_NO_PLACES = ("acceleration", "speed")
_DATES = r"(utc |gps |local )?(date|datum)( utc| local)?"
_LIKELIEST = {"brake": r".*\b(service|switch)\b.*", "throttle": r".*\b(accelerator|pedal)\b.*"}
_HEADINGS = {
    "time": r"t|.*\b(time|times|timestamp|datetime|sec|secs|seconds|elapsed)\b.*",
    "speed": rf"v|(?!.*\b({_OTHER_SPEEDS})\b).*\b(speed|velocity)\b.*",
    "brake": r"(?!.*\b(parking|park|torque|warning|anti|antilock|abs)\b).*\b(brake|brakes|braking)\b.*",
    "throttle": r".*\b(throttle|accelerator|gas)\b.*",
    "steering": r"(?!.*\b(rate|speed|torque)\b).*\b(steer|steering)\b.*",
    "x": r"(pos\w* )?x( pos\w*| coord\w*)?|east|easting",
    "y": r"(pos\w* )?y( pos\w*| coord\w*)?|north|northing",
    "latitude": _ON_THE_GLOBE.format("lat|latitude"),
    "longitude": _ON_THE_GLOBE.format("lon|lng|long|longitude"),
    "heading": r"heading",
    "accuracy": r"(gps |location )?(horizontal |h )?(accuracy|dilution of precision)|hdop|h ?acc",
    "name": r"(vehicle|car|object|track|recording|event)? ?(id|name|no|number)?",
}


@dataclass
class Columns:
    table: Table
    choices: Choices

    def matching(self, pattern: str) -> list[int]:
        return [at for at, name in enumerate(self._words) if name and re.fullmatch(pattern, name)]

    @cached_property
    def _words(self) -> list[str]:
        """Each heading as plain words, also if it is written as speed_kmh or horizontalAccuracy."""
        names = (re.sub(r"(?<=[a-z])(?=[A-Z][a-z]{2})", " ", each.name) for each in self.table.headings)
        return [re.sub(r"[\W_]+", " ", each.casefold()).strip() for each in names]

    def all_for(self, role: str) -> list[int]:
        if role in self.choices.columns:
            return [at for at in [self.choices.columns[role]] if at is not None]
        named, headings = self.matching(_HEADINGS[role]), self.table.headings
        if role == "name":
            return [at for at in named if at not in self._row_counters]
        if role == "throttle":  # a pedal's voltage says nothing without its calibration
            named = [at for at in named if headings[at].unit.casefold() not in ("v", "volts")]
        if role in _LIKELIEST:
            named.sort(key=lambda at: at not in self.matching(_LIKELIEST[role]))
        by_unit = (
            at
            for at, each in enumerate(headings)
            if role in ("time", "speed") and role in (kind_of(each.unit), kind_of(each.name))
        )
        others = self.matching(rf".*\b({_OTHER_SPEEDS})\b.*")
        return named or [at for at in by_unit if at not in others]

    @cached_property
    def _row_counters(self) -> list[int]:
        """Columns such as "No" that number the rows, and name no vehicle."""
        count, columns = len(self.table.rows), self.matching(_HEADINGS["name"])
        return [at for at in columns if count > 2 and len(set(self.table.cells(at))) == count]

    def at(self, role: str) -> int | None:
        """None where several might be a recording's speed, unless they are one speed in several units."""
        found, names = self.all_for(role), [each.name.casefold() for each in self.table.headings]
        if role == "speed" and self.kind == "track":
            return found[0] if found and len(self.all_for("x")) < 2 else None
        if role == "speed" and len({names[at] for at in found if not kind_of(names[at])}) > 1:
            return None
        if role in ("brake", "throttle", "steering") and (speed := self.at("speed")) is not None:
            words = set(names[speed].split())  # "Blue brake" goes with "Blue speed"
            found = sorted(found, key=lambda at: -len(words & set(names[at].split())))
        return next(iter(found), None)

    @cached_property
    def is_ciss(self) -> bool:
        return all(self.matching(each) for each in ("ptime", "pcode", "pvalue"))

    @property
    def hold_a_motion(self) -> bool:
        if self.is_ciss:  # the same layout also holds what was recorded after the impact
            return CISS_CODES["speed"] in self.table.numbers(self.matching("pcode")[0], {".": np.nan})
        return bool(self.all_for("time")) and (self.kind == "track" or bool(self.all_for("speed")))

    @property
    def kind(self) -> str:
        placed = self.at("x") is not None or self.at("latitude") is not None or self.seems_on_the_globe
        return self.choices.kind or ("track" if placed and not self.is_ciss else "recorder")

    @cached_property
    def seems_on_the_globe(self) -> bool:
        """Whether it has places, even if they can't be read. Such a table is no recorder's."""
        if self.choices.columns.get("latitude", 0) is None:  # the user has said to do without them
            return False
        headings = self.table.headings
        named = [at for at in self.matching(_PLACES) if kind_of(headings[at].unit) not in _NO_PLACES]
        cells = (cell for _, row in self.table.rows[:20] for cell in row)
        return bool(named) or any(map(_PLACE_CELL.search, cells))

    def _clock_times(self, column: int) -> np.ndarray | None:
        words = set(self._words[column].split())  # "Local date" goes with "Local time"
        dates = max(
            (at for at in self.matching(_DATES) if at != column),
            key=lambda at: len(words & set(self._words[at].split())),
            default=None,
        )
        is_bare = "time" not in self.choices.units and not kind_of(self.table.headings[column].unit)
        return clock_times(self.table, column, dates, is_bare)

    def needed(self, role: str) -> int:
        if (column := self.at(role)) is None:
            names = ", ".join(each.name[:20] for each in self.table.headings[:12])
            if self.table.sheet:
                cause = tr('which column of the sheet "{sheet}" is the {role}? It has {names}.')
            else:
                cause = tr("which column is the {role}? It has {names}.")
            cause = cause.format(sheet=self.table.sheet, role=tr(ROLE_WORDS[role].noun), names=names)
            raise Question(cause, role, source=self.table.source)
        return column

    def unit(self, role: str) -> str:
        """Empty for a speed that names none. Anything else is then taken in seconds, metres or degrees."""
        column, quantity = self.at(role), QUANTITIES[role]
        own = ""
        if column is not None:
            name, own = self.table.headings[column]
            if not own and role == "speed" and size_of(name, role):
                own = name
        if column is not None and size_of(self.table.second_units.get(column, ""), quantity) == 1 / 3.6:
            own = self.table.second_units[column]  # recorders count in km/h, and reports round it to mph
        if role == "time" and not own and self.kind == "track":
            own = self._counted_in
        if role == "y" and not own:
            return self.unit("x")
        return self.choices.units.get(quantity) or own or ("" if role == "speed" else UNITS[quantity][0])

    @cached_property
    def _counted_in(self) -> str:
        """A logger's bare time is in the largest unit that gives a real date, and rows within one scene."""
        column = self.at("time")
        cells = [] if column is None else self.table.cells(column)[:200]
        counts = np.unique([float(each) for each in cells if re.fullmatch(r"\d{1,19}(\.\d+)?", each)])
        if len(counts) > 1:
            for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)):
                if counts[0] * size < _LATEST_DATE and np.median(np.diff(counts)) * size < LONGEST_DURATION:
                    return unit
        return ""

    def usual_name(self, role: str) -> str:
        """Its unit as `UNITS` spells it, if it is one of those."""
        quantity = QUANTITIES[role]
        size = size_of(self.unit(role), quantity)
        return next((each for each in UNITS[quantity] if size_of(each, quantity) == size), "")

    def values(self, role: str, column: int | None = None) -> np.ndarray:
        """In SI units and degrees, with NaN in the gaps."""
        column, unit, quantity = (
            self.needed(role) if column is None else column,
            self.unit(role),
            QUANTITIES[role],
        )
        if role == "time" and (times := self._clock_times(column)) is not None:
            return times
        own = self.table.headings[column].unit if quantity not in self.choices.units else ""
        if (second := size_of(self.table.second_units.get(column, ""), quantity)) == size_of(
            unit, quantity
        ) and second:
            first = size_of(self.table.headings[column].unit, quantity) or second
            values = self.table.numbers(column, second=True) * second
            return np.where(np.isnan(values), self.table.numbers(column) * first, values)
        if not (size := size_of(own or unit, quantity)):
            if unit:
                cause = tr(
                    'column "{name}" is in "{unit}", which is no unit of {quantity}. Is it in {units}?'
                )
            else:
                cause = tr('column "{name}" names no unit. Is it in {units}?')
            cause = cause.format(
                name=self.table.headings[column].name[:40],
                unit=(own or unit)[:20],
                quantity=tr(QUANTITY_NAMES[quantity]),
                units=either([unit_name(each) for each in UNITS[quantity]]),
            )
            raise Question(cause, f"{quantity} unit", source=self.table.source)
        return self.table.numbers(column, largest=1e15 / min(size, 1)) * size

    def names(self, default: str, columns: list[int]) -> list[str]:
        """For each row. A name holds until the next."""
        names, name = [], default
        for cells in zip(*map(self.table.cells, columns)):
            name = "/".join(filter(None, cells)).removeprefix("'")[:80] or name
            names.append(name)
        return names or [default] * len(self.table.rows)

    def groups(self, default: str) -> dict[str, np.ndarray]:
        """The rows of each vehicle or recording."""
        rows: dict[str, list[int]] = {}
        for row, name in enumerate(self.names(default, self.all_for("name"))):
            rows.setdefault(name, []).append(row)
        return {name: np.array(each) for name, each in rows.items()}

    def described(self) -> str:
        found = ((role, at) for role in ROLES[self.kind] if (at := self.at(role)) is not None)
        columns = ", ".join(self._described(role, at) for role, at in found)
        if sheet := self.table.sheet:
            return tr('Columns of the sheet "{sheet}": {columns}.').format(sheet=sheet, columns=columns)
        return tr("Columns: {columns}.").format(columns=columns)

    def _described(self, role: str, column: int) -> str:
        unit = self.unit(role) if role in QUANTITIES else ""
        if not unit:
            words = tr("{role} is “{heading}”")
        elif self._is_bare(role):
            words = tr("{role} is “{heading}” in {unit} (assumed)")
        else:
            words = tr("{role} is “{heading}” in {unit}")
        heading = self.table.headings[column].name[:40]
        return words.format(role=tr(ROLE_WORDS[role].noun), heading=heading, unit=unit_name(unit))

    def _is_bare(self, role: str) -> bool:
        at = self.at("x" if role == "y" else role)
        named = at is None or self.table.headings[at].unit or QUANTITIES[role] in self.choices.units
        return not (named or role == "speed")
