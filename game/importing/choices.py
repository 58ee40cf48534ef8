"""What the user may tell an import, what it may ask, and what it gives back."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np

from game.errors import CrashlabError
from game.formats.wording.units import UNITS, Units
from game.scenario.scenario import Origin, Scenario
from game.words import tr

MOST_AT_ONCE = 200  # recordings or tracks

Motion = Literal["recording", "track"]


@dataclass(frozen=True)
class Choices:
    """Whatever is left out is recognised from the file, or asked for."""

    sheet: str | None = None  # of a workbook
    kind: str | None = None  # of a table: "recorder" or "track"
    columns: dict[str, int | None] = field(default_factory=dict)  # by role
    units: dict[str, str] = field(default_factory=dict)  # by kind of quantity
    only: tuple[str, ...] = ()  # recordings or tracks, by name
    event: str | None = None  # of a vehicle that recorded several
    vehicle: str | None = None  # of the scene, which takes the motion
    model: str = "sedan"  # of new vehicles
    steers_left: bool = True  # whether a positive steering angle does
    tolerance: float = 0.1  # m
    start: float | None = None  # s into a track
    end: float | None = None
    centre: Origin | None = None
    radius: float = 300.0
    traffic: str | None = None
    shown: Units = UNITS["metric"]  # in the notes


class Question(CrashlabError):
    """The file leaves something open. `about` names the choice that settles it."""

    def __init__(
        self, cause: str, about: str, *, source: str | Path = "", centre: Origin | None = None
    ) -> None:
        super().__init__(cause, source=source)
        self.about, self.centre = about, centre


@dataclass
class Imported:
    scenario: Scenario
    notes: list[str]
    lines: dict[str, np.ndarray]  # for the preview: places, or time + i speed
    faint: list[np.ndarray] = field(default_factory=list)  # buildings, or the raw tracks


def listed(names: list[str]) -> str:
    return ", ".join([*names[:12], "…"] if len(names) > 12 else names)


def picked(source: str, names: list[str], choices: Choices, motion: Motion) -> list[str]:
    """Case 1001 picks 1001/1/1 and 1001/2/1."""
    found: list[str] = [] if choices.only else names
    for wanted in (each.strip().casefold() for each in choices.only):
        matching = [name for name in names if f"{name.casefold()}/".startswith(f"{wanted}/")]
        if not matching:
            if motion == "track":
                cause = tr('has no track "{name}". It has {names}.')
            else:
                cause = tr('has no recording "{name}". It has {names}.')
            raise Question(cause.format(name=wanted[:40], names=listed(names)), "only", source=source)
        found += matching
    return list(dict.fromkeys(found))


def check_how_many(source: str, found: list[str], choices: Choices, motion: Motion) -> None:
    count = len(found)
    if count <= (1 if choices.vehicle else MOST_AT_ONCE):
        return
    if motion == "track" and choices.only:
        cause = tr("has {count:,} tracks that fit: {names}. Which one?")
    elif motion == "track":
        cause = tr("has {count:,} tracks: {names}. Which one?")
    elif choices.only:
        cause = tr("has {count:,} recordings that fit: {names}. Which one?")
    else:
        cause = tr("has {count:,} recordings: {names}. Which one?")
    raise Question(cause.format(count=count, names=listed(found)), "only", source=source)


def takers_of(scenario: Scenario, names: list[str], choices: Choices) -> list[int | None]:
    """For each motion, the vehicle of the scene that was chosen, or else the one that it is named after.

    No vehicle takes two, and the name that is spelt as its own has the first claim.
    """
    if choices.vehicle:
        return [scenario.index_of(choices.vehicle) for _ in names]
    takers: dict[str, int] = {}
    exact = {each.id for each in scenario.vehicles}
    for name in sorted(names, key=lambda each: each not in exact):
        if (index := scenario.named(name)) is not None and index not in takers.values():
            takers[name] = index
    return [takers.get(name) for name in names]
