"""A track's points, and those of them that a receiver got wrong."""

from dataclasses import dataclass, fields, replace

import numpy as np

from game.importing.globe import origin_at, projection
from game.importing.tracks.pacing import Logged
from game.importing.tracks.smoothing import runs_of, strays
from game.importing.tracks.stamps import spread_out
from game.words import tr_count

_POOR = 3.0  # times the track's usual inaccuracy
_USUAL_ERROR = 3.0  # m, of a satellite fix
_STEADIER = 10  # times as steady as the places, if a speed was measured by itself
_ROUNDING = 0.02  # m/s, so that clean places stand by themselves
_GOOD = 5.0  # m of accuracy that are never poor
_LEAP = 2.0  # m/s by which a thaw outruns what follows it
_HARDEST = 10.0  # m/s²
_MOVING = 1.0  # m/s


@dataclass
class Track:
    times: np.ndarray
    places: np.ndarray
    on_the_globe: bool = False
    headings: np.ndarray | None = None  # in degrees
    speeds: np.ndarray | None = None  # as logged, with NaN in the gaps
    accuracies: np.ndarray | None = None  # m, likewise
    speed_unit_is_known: bool = True  # and so the speeds are in m/s

    def part(self, kept: np.ndarray) -> "Track":
        own = {each.name: getattr(self, each.name) for each in fields(self)}
        return replace(self, **{name: at[kept] for name, at in own.items() if isinstance(at, np.ndarray)})

    def logged(self) -> Logged | None:
        if self.speeds is None or not np.isfinite(self.speeds).any():
            return None
        if not self.on_the_globe and not self._has_speeds_of_its_own(self.speeds):
            return None
        errors = np.full(len(self.times), _USUAL_ERROR if self.on_the_globe else 0.0)
        if self.accuracies is not None:
            errors = np.where(self.accuracies > 0, self.accuracies, errors)
        return Logged(self.speeds, errors, self.speed_unit_is_known)

    def _has_speeds_of_its_own(self, speeds: np.ndarray) -> bool:
        """Those that a video tool works out from the places are as noisy as the places are."""
        strides = np.abs(np.diff(self.places)) / np.diff(self.times)
        jitters = np.abs(np.diff(speeds[np.isfinite(speeds)], 2))
        if len(jitters) < 2:
            return False
        return bool(_STEADIER * (np.median(jitters) + _ROUNDING) < np.median(np.abs(np.diff(strides, 2))))

    def in_metres(self) -> np.ndarray:
        if not self.on_the_globe:
            return self.places
        return projection(origin_at(self.places[len(self.places) // 2]))(self.places)


def one_at_a_time(track: Track) -> Track:
    """Without repeated fixes, and with times of their own for points that share a stamp."""
    repeats = (np.diff(track.times, prepend=np.nan) == 0) & (np.diff(track.places, prepend=np.nan) == 0)
    fresh = track.part(~repeats)
    if (spread_out(fresh.times) != fresh.times).any():  # then the repeats are rows in their turn, at a stand
        track = replace(track, times=spread_out(track.times))
    else:
        track = fresh
    # Of two places at one time, nothing says which is right.
    shared = np.diff(track.times) == 0
    doubtful = np.r_[shared, False] | np.r_[False, shared]
    return track.part(~doubtful) if 2 * doubtful.sum() < len(doubtful) else track


def usable(name: str, track: Track, notes: list[str]) -> Track:
    """Without the fixes that are missing, poor by their own account, or frozen."""
    if track.on_the_globe and np.count_nonzero(track.places) > 1:
        missing = track.places == 0  # how many receivers say "no fix"
        if count := int(missing.sum()):
            note = tr_count(
                "{name}: left out {count:,} point with no fix.",
                "{name}: left out {count:,} points with no fix.",
                count,
            )
            notes.append(note.format(name=name, count=count))
        track = track.part(~missing)
    if track.accuracies is not None and np.isfinite(track.accuracies).any():
        poor = track.accuracies > max(_POOR * np.nanmedian(track.accuracies), _GOOD)
        if count := int(poor.sum()):
            note = tr_count(
                "{name}: left out {count:,} point of poor accuracy.",
                "{name}: left out {count:,} points of poor accuracy.",
                count,
            )
            notes.append(note.format(name=name, count=count))
        track = track.part(~poor)
    if early := _before_the_lock(track):
        note = tr_count(
            "{name}: left out {count:,} point from before the receiver had found its place.",
            "{name}: left out {count:,} points from before the receiver had found its place.",
            early,
        )
        notes.append(note.format(name=name, count=early))
        track = track.part(np.arange(len(track.times)) >= early)
    track = track.part(~_held(track.places))
    frozen = _frozen(track)
    if count := int(frozen.sum()):
        note = tr_count(
            "{name}: left out {count:,} point where the fix had frozen.",
            "{name}: left out {count:,} points where the fix had frozen.",
            count,
        )
        notes.append(note.format(name=name, count=count))
    return track.part(~frozen)


def without_strays(name: str, track: Track, notes: list[str]) -> Track:
    wrong = strays(track.times, track.in_metres())
    if count := int(wrong.sum()):
        note = tr_count(
            "{name}: left out {count:,} stray point, the first at {time:.1f} s.",
            "{name}: left out {count:,} stray points, the first at {time:.1f} s.",
            count,
        )
        notes.append(note.format(name=name, count=count, time=track.times[wrong][0]))
    return track.part(~wrong)


def _before_the_lock(track: Track) -> int:
    """How many first fixes have no speed, if they leap about. A phone guesses those from masts."""
    if track.speeds is None or not track.on_the_globe or not np.isfinite(track.speeds).any():
        return 0
    first = int(np.isfinite(track.speeds).argmax())
    times, places = track.times[: first + 1], track.in_metres()[: first + 1]
    reach = (track.speeds[first] + _HARDEST * (times[-1] - times[:-1])) * np.diff(times) + 2 * _USUAL_ERROR
    return first if (np.abs(np.diff(places)) > reach).any() else 0


def _held(places: np.ndarray) -> np.ndarray:
    """The rows that a logger wrote between two fixes. A stand keeps a row for each fix."""
    starts, counts = runs_of(places)
    if len(starts) < 4 or (usual := round(float(np.median(counts[1:-1])))) < 2:
        return np.zeros(len(places), bool)
    since, length = np.arange(len(places)) - np.repeat(starts, counts), np.repeat(counts, counts)
    held = (since > 0) & ((since % usual != 0) | (length - since <= usual / 2))
    held[: counts[0]] |= counts[0] < usual  # that fix is older than the log
    return held


def _frozen(track: Track) -> np.ndarray:
    """A vehicle pulls away from a true stand. A frozen fix leaps to where the vehicle has got to."""
    times, places, frozen = track.times, track.in_metres(), np.zeros(len(track.times), bool)
    starts, counts = runs_of(track.places)
    ends, strides = starts + counts - 1, np.abs(np.diff(places[starts]))
    through, leaving = strides / np.diff(times[starts]), strides / (times[starts[1:]] - times[ends[:-1]])
    for run in np.flatnonzero(counts > 1):
        repeats = slice(starts[run] + 1, ends[run] + 1)
        if run < len(strides) and len(strides) > 1:
            beside = through[run + 1] if run + 1 < len(strides) else through[run - 1]
            frozen[repeats] = leaving[run] - beside > max(abs(through[run] - beside), _LEAP)
        if track.speeds is not None and track.on_the_globe:
            frozen[repeats] |= track.speeds[repeats] > _MOVING
    return frozen
