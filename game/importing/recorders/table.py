"""Reads event data recorder tables: NHTSA's CISS layout, and a plain one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.constants import GRAVITY
from game.errors import CrashlabError
from game.importing.choices import check_how_many, listed, picked
from game.importing.columns import CISS_CODES, Columns
from game.importing.recorders.events import Event, by_vehicle
from game.importing.tracks.stamps import spread_out
from game.words import tr

_FIRST_CODE_FOR_NO_VALUE, _NO_VALUE_IN_2017 = 9990, -99.981
_WORDS = dict.fromkeys(
    ("on", "yes", "y", "true", "applied", "x", "engaged", "active", "closed", "pressed", "full"), 1.0
) | dict.fromkeys(
    ("off", "no", "n", "false", "released", "not applied", "inactive", "open", "not pressed"), 0.0
)
_FASTEST, _LONGEST, _HARDEST = 120.0, 300.0, 1.3 * GRAVITY  # m/s; s; m/s²

Series = tuple[np.ndarray, np.ndarray]  # rising times, with the impact at 0, and values


@dataclass
class Record:
    """Speed is in m/s, throttle and brake from 0 to 1, and the steering wheel in degrees."""

    name: str
    series: dict[str, Series]
    siblings: list[str]  # the names of all of its vehicle's events

    @property
    def length(self) -> float:
        return -float(self.series["speed"][0][0])

    def at(self, role: str, times: np.ndarray) -> np.ndarray | None:
        return np.interp(times, *self.series[role]) if role in self.series else None


def read_records(columns: Columns, events: dict[str, Event]) -> tuple[list[Record], list[str]]:
    """One of each vehicle, and what was noticed on the way."""
    source, choices = columns.table.source, columns.choices
    wanted = {name: events[name] for name in picked(source, list(events), choices, "recording")}
    vehicles = by_vehicle(source, wanted, choices)
    check_how_many(source, [names[0] for names in vehicles], choices, "recording")
    records, notes = [], [_described(columns)]
    for names in vehicles:
        siblings = [name for name, each in events.items() if each.vehicle == events[names[0]].vehicle]
        for name in names:
            series = _series(columns, events[name].rows, notes)
            if len(series.get("speed", [()])[0]) < 2:
                notes.append(tr("{name} is left out: it has fewer than two speeds.").format(name=name))
                continue
            records.append(Record(name, series, siblings))
            if len(siblings) > 1:
                labels = listed([events[each].label for each in siblings])
                note = tr(
                    "{name} is event {event} of a vehicle that recorded {count}: "
                    "{events}. You can choose another event."
                )
                notes.append(
                    note.format(name=name, event=events[name].label, count=len(siblings), events=labels)
                )
            notes += _oddities(records[-1])
            break
    if not records:
        cause = tr("{names} has fewer than two speeds before the impact")
        raise CrashlabError(cause.format(names=listed(list(wanted)[:3])), source=source)
    return records, list(dict.fromkeys(notes))


def _described(columns: Columns) -> str:
    if not columns.is_ciss:
        return columns.described()
    if sheet := columns.table.sheet:
        return tr('The sheet "{sheet}" has the NHTSA CISS layout, in km/h.').format(sheet=sheet)
    return tr("The NHTSA CISS layout, in km/h.")


def _series(columns: Columns, rows: np.ndarray, notes: list[str]) -> dict[str, Series]:
    own = Columns(columns.table.part(rows), columns.choices)
    series = _ciss(own) if columns.is_ciss else _plain(own, notes)
    if (series["speed"][0] > 1e-6).any():
        notes.append(tr("Rows after the impact are left out: from there the physics takes over."))
    series = {role: _before_the_impact(*each) for role, each in series.items()}
    return {role: each for role, each in series.items() if len(each[0])}


def _oddities(record: Record) -> Iterator[str]:
    times, speeds = record.series["speed"]
    # Recorders round their speeds, so a small step in a short time is no sign.
    if (excess := np.abs(np.diff(speeds)) - _HARDEST * np.diff(times) - 0.6).max() > 0:
        at = int(excess.argmax())
        pull = abs(np.diff(speeds)[at] / np.diff(times)[at]) / GRAVITY
        yield tr(
            "{name} changes speed at {pull:.1f} g from {start:g} to {end:g} s, "
            "which no tyre can. Is it a slip in typing, or a locked wheel?"
        ).format(name=record.name, pull=pull, start=times[at], end=times[at + 1])
    if times[-1] < -0.01:
        note = tr("{name} has no speed after {time:g} s. It goes on as it was, braking or steady.")
        yield note.format(name=record.name, time=times[-1])


def _before_the_impact(times: np.ndarray, values: np.ndarray) -> Series:
    known = np.isfinite(times) & np.isfinite(values) & (times <= 1e-6)
    times, first = np.unique(times[known], return_index=True)
    return times, values[known][first]


def _ciss(columns: Columns) -> dict[str, Series]:
    table, at = columns.table, {name: columns.matching(name)[0] for name in ("ptime", "pcode", "pvalue")}
    times, codes, values = (table.numbers(at[name], _WORDS | {".": np.nan}) for name in at)
    for each in (times, values):
        each[(np.abs(each) >= _FIRST_CODE_FOR_NO_VALUE) | (np.abs(each - _NO_VALUE_IN_2017) < 1e-4)] = np.nan
    values[(codes == CISS_CODES["brake"]) & (values != 0) & (values != 1)] = np.nan
    scales = {"speed": 1 / 3.6, "throttle": 0.01}
    _check(
        columns,
        at["ptime"],
        times,
        at["pvalue"],
        np.where(codes == CISS_CODES["speed"], values / 3.6, np.nan),
    )
    return {
        role: (times[codes == code], values[codes == code] * scales.get(role, 1))
        for role, code in CISS_CODES.items()
    }


def _plain(columns: Columns, notes: list[str]) -> dict[str, Series]:
    table, clock = columns.table, columns.needed("time")
    times, speeds = columns.values("time"), columns.values("speed")
    rows = np.flatnonzero(np.isfinite(times))
    known = times[rows] = spread_out(times[rows])
    repeats = np.diff(known, prepend=np.nan) == 0
    repeats &= ~(np.abs(np.diff(speeds[rows], prepend=np.nan)) > 0)  # a row that only comes twice
    rows, known = rows[~repeats], known[~repeats]
    falling = len(rows) > 1 and np.median(np.diff(known)) < 0
    table.check_rising(clock, rows, known, falling)
    if len(rows) and known.min() >= 0:
        if falling or re.search(r"before|prior|pre|to (impact|crash)", table.headings[clock].name.lower()):
            times = -times
        else:
            times = times - known[-1]
            notes.append(tr("Time counts up from zero or more, so the last row is taken as the impact."))
    _check(columns, clock, times, columns.needed("speed"), speeds)
    series = {"speed": (times, speeds)}
    if (at := columns.at("brake")) is not None:
        series["brake"] = times, np.sign(np.abs(table.numbers(at, _WORDS)))
    if (at := columns.at("throttle")) is not None:
        pressed = table.numbers(at, _WORDS | {"middle": 0.5})
        in_percent = "%" in "".join(table.headings[at]) or "percent" in "".join(table.headings[at]).casefold()
        series["throttle"] = times, pressed / (100 if in_percent or (pressed > 1).any() else 1)
    if columns.at("steering") is not None:
        series["steering"] = times, columns.values("steering")
    return series


def _check(columns: Columns, clock: int, times: np.ndarray, column: int, speeds: np.ndarray) -> None:
    for at, wrong, cause in (
        (clock, times < -_LONGEST, tr("is more than {limit:g} s before the impact").format(limit=_LONGEST)),
        (column, speeds < 0, tr("a speed can't be negative. Leave the cell empty if there is none")),
        (
            column,
            speeds > _FASTEST,
            tr("is more than {limit:g} km/h. Leave the cell empty if there is no speed").format(
                limit=3.6 * _FASTEST
            ),
        ),
    ):
        if wrong.any():
            raise columns.table.problem(int(wrong.argmax()), at, cause)
