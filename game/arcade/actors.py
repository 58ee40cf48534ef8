"""A road user who waits for a cue, and then goes their way at their own pace."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from game.arcade.roadway import Roadway
from game.scenario.paths.curves import poses_between

WAITING = 300.0  # s at which the keys of one who has had no cue begin, which is after any drive
_LONGEST_LEG, _SHORTEST_TIME = 40.0, 0.2  # m and s between keys
_FINE = 0.02  # s


class Pace:
    """Speeds at times, which change evenly in between."""

    def __init__(self, speed: float = 0.0) -> None:
        self.times, self.speeds = [0.0], [speed]

    @property
    def time(self) -> float:
        return self.times[-1]

    def _then(self, lasting: float, speed: float) -> Self:
        if lasting > 0.01:
            self.times.append(self.time + lasting)
            self.speeds.append(speed)
        return self

    def keep(self, distance: float) -> Self:
        return self._then(distance / self.speeds[-1], self.speeds[-1])

    def change_to(self, speed: float, rate: float) -> Self:
        return self._then(abs(speed - self.speeds[-1]) / rate, speed)

    def go(self, distance: float, speed: float, gaining: float = 2.0, slowing: float = 2.5) -> Self:
        """To a stop that far on, at no more than `speed`."""
        first = self.speeds[-1]
        top = min(speed, ((2 * distance + first**2 / gaining) / (1 / gaining + 1 / slowing)) ** 0.5)
        changing = (top**2 - first**2) / (2 * gaining) + top**2 / (2 * slowing)
        return self.change_to(top, gaining).keep(distance - changing).change_to(0.0, slowing)

    def wait_until(self, time: float) -> Self:
        return self._then(max(time - self.time, 0.5), 0.0)

    def _finely(self) -> tuple[np.ndarray, np.ndarray]:
        times = np.union1d(np.arange(0, self.time, _FINE), self.times)
        speeds = np.interp(times, self.times, self.speeds)
        return times, np.r_[0, np.cumsum(np.diff(times) * (speeds[1:] + speeds[:-1]) / 2)]

    def time_at(self, distances: Any) -> Any:
        times, gone = self._finely()
        return np.interp(distances, gone, times)

    def distance_at(self, times: Any) -> Any:
        return np.interp(times, *self._finely())


class Cue(NamedTuple):
    """It is given once the player is `lead` seconds from the station."""

    station: float
    lead: float = 0.0


class Actor(NamedTuple):
    """Places are by the road. With no pace it is parked, and with no cue it sets off at once."""

    model: str
    way: Sequence[tuple[complex, complex]]  # places and directions; it carries straight on from the last
    pace: Pace | None = None
    cue: Cue | None = None
    drives: bool = False  # in traffic, reacting to others
    leaves: bool = False

    def keys(self, roadway: Roadway) -> list[dict[str, float]]:
        pace, (last, onward) = self.pace or Pace(), self.way[-1]
        length = float(pace.distance_at(pace.time))
        legs = [poses_between(*one, *other) for one, other in pairwise(self.way)]
        poses = np.concatenate([*legs, [(last, onward), (last + (length + 1) * onward, onward)]])
        along = np.r_[0, np.cumsum(np.abs(np.diff(poses[:, 0])))]
        marks = np.r_[along[np.cumsum([len(each) for each in legs], dtype=int)], 0:length:_LONGEST_LEG]
        times = list(pace.times)
        for time in pace.time_at(marks).tolist():
            if min(abs(time - each) for each in times) > _SHORTEST_TIME:
                times.append(time)
        times.sort()
        spots, ways = (np.interp(pace.distance_at(times), along, each) for each in poses.T)
        places, headings = roadway.to_world(spots), np.angle(roadway.turned(spots.real, ways), deg=True)
        # Beside a bend, a lane is longer or shorter than the centre line.
        speeds = np.interp(times, pace.times, pace.speeds) * (1 - roadway.curvature(spots.real) * spots.imag)
        columns = np.add(times, WAITING if self.cue else 0.0), places.real, places.imag, headings, speeds
        return [
            dict(zip(("t", "x", "y", "heading", "speed"), row)) for row in np.round(columns, 3).T.tolist()
        ]

    @property
    def appears(self) -> bool:
        """One who is already moving at their cue can't be seen to wait for it."""
        return bool(self.cue and self.pace and self.pace.speeds[0])
