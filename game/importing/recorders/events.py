"""Tells a table's recordings apart, and takes one event of each vehicle."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.importing.choices import Choices, Question, listed
from game.importing.columns import Columns
from game.words import tr


class Event(NamedTuple):
    """One recording. A vehicle's recorder may hold several."""

    vehicle: str
    label: str
    rows: np.ndarray

    def answers_to(self, wish: str) -> bool:
        """A label such as 2/3, the third event of the second download, also answers to 3."""
        return f"/{self.label.casefold()}".endswith(f"/{wish.strip().casefold()}")


def events_in(columns: Columns) -> dict[str, Event]:
    """By name. In the CISS layout they are in the order of their numbers."""
    if not columns.is_ciss:
        return _plain_events(columns)
    vehicles, labels = _joined(columns, "caseid", "vehno"), _joined(columns, "edrsummno", "edreventno")
    rows: dict[tuple[str, str], list[int]] = {}
    for row, key in enumerate(zip(vehicles, labels)):
        rows.setdefault(key, []).append(row)
    keys = sorted(rows, key=lambda key: [(len(each), each) for each in "/".join(key).split("/")])
    one_download = len({label.rpartition("/")[0] for _, label in keys}) == 1
    return {
        "/".join(filter(None, (vehicle, label)))[:80] or "car": Event(
            vehicle, label.rpartition("/")[2] if one_download else label, np.array(rows[vehicle, label])
        )
        for vehicle, label in keys
    }


def _joined(columns: Columns, *names: str) -> list[str]:
    cells = [columns.table.cells(at) for name in names for at in columns.matching(name)[:1]]
    return ["/".join(each) for each in zip(*cells)] or [""] * len(columns.table.rows)


def _plain_events(columns: Columns) -> dict[str, Event]:
    stem = Path(columns.table.source).name.partition(".")[0][:80] or "car"
    naming, numbering = columns.all_for("name"), columns.matching(r"event ?(id|name|no|number)?")
    vehicles = columns.names(stem, [at for at in naming if at not in numbering])
    labels = columns.names("", [at for at in naming if at in numbering])
    events = {}
    for name, rows in columns.groups(stem).items():
        parts = _stacked(columns, rows)
        for number, part in enumerate(parts, 1):
            if len(parts) > 1:
                events[f"{name[:74]}/{number}"] = Event(vehicles[rows[0]], str(number), part)
            else:
                events[name] = Event(vehicles[rows[0]], labels[rows[0]], part)
    return events


def _stacked(columns: Columns, rows: np.ndarray) -> list[np.ndarray]:
    """A report prints each event under a heading of its own, and its time starts again there."""
    headed = np.flatnonzero(np.isin(rows[1:], columns.table.restarts)) + 1
    if not len(headed):
        return [rows]
    steps = np.diff(columns.table.part(rows).numbers(columns.needed("time")))
    usual = np.sign(np.nansum(np.sign(steps)))
    return np.split(rows, headed[steps[headed - 1] * usual < 0])


def by_vehicle(source: str, events: dict[str, Event], choices: Choices) -> list[list[str]]:
    """The names of each vehicle's events: the one that was chosen, or all if it has no such one."""
    vehicles: dict[str, list[str]] = {}
    for name, event in events.items():
        vehicles.setdefault(event.vehicle, []).append(name)
    if (wish := choices.event) is None:
        return list(vehicles.values())
    chosen = {name for name, event in events.items() if event.answers_to(wish)}
    if not chosen:
        labels = list(dict.fromkeys(each.label or "1" for each in events.values()))
        if wish.strip() not in labels:
            cause = tr('has no event "{name}". It has {names}.').format(name=wish[:40], names=listed(labels))
            raise Question(cause, "event", source=source)
    return [[name for name in names if name in chosen] or names for names in vehicles.values()]
