"""One sum as it is shown: its steps, and what it measures on the diagram."""

import cmath
import math
from typing import NamedTuple

from game.analysis.reconstruction.site_survey import Arrival
from game.formats.wording.units import Units
from game.words import local_numbers, tr

_APPROACH = 7.0  # m of a path that are drawn before the impact


class Distance(NamedTuple):
    start: complex
    end: complex
    words: str


class Bearing(NamedTuple):
    """Degrees anticlockwise from east, of a path that arrives at a place or leaves it."""

    place: complex
    degrees: float
    arrives: bool
    words: str

    @property
    def tail(self) -> complex:
        """Where its angle is marked."""
        if self.arrives:
            return self.place - cmath.rect(_APPROACH, math.radians(self.degrees))
        return self.place


class Working(NamedTuple):
    title: str
    steps: list[str]  # the formula, and then its numbers
    speeds: tuple[float, ...] = ()  # its answers
    distances: tuple[Distance, ...] = ()  # that it uses, to be drawn
    bearings: tuple[Bearing, ...] = ()
    givens: tuple[str, ...] = ()  # that it uses, and that can't be measured on the diagram


def speed_text(speed: float, units: Units) -> str:
    return local_numbers(f"{speed:.1f} m/s ({units.speed(speed)})")


def length_text(metres: float, units: Units, decimals: int = 1) -> str:
    """In metres for the sum, and as the diagram has it."""
    if units.per_metre == 1:
        return units.length(metres, decimals)
    return local_numbers(f"{metres:.{decimals}f} m ({units.length(metres, decimals)})")


def distance_of(
    arrival: Arrival, symbol: str, start: complex, end: complex, units: Units, decimals: int = 1
) -> Distance:
    return Distance(
        start, end, f"{arrival.vehicle.id}: {symbol} = {units.length(abs(end - start), decimals)}"
    )


def whole_degrees(degrees: float) -> int:
    """From -179 to 180."""
    return 180 - (180 - round(degrees)) % 360


def arrival_bearing(arrival: Arrival) -> Bearing:
    words = tr("{name} arrives at {degrees}°").format(
        name=arrival.vehicle.id, degrees=whole_degrees(arrival.course)
    )
    return Bearing(arrival.place, arrival.course, True, words)


def not_used(title: str, other: str) -> Working:
    return Working(
        title,
        [
            tr("It does not apply: the way to where it lay shows a later impact, with {other}.").format(
                other=other
            )
        ],
    )
