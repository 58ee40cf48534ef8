"""The few keys whose path keeps to a track."""

from itertools import pairwise

import numpy as np

from game.importing.tracks.smoothing import Motion, exact_stands, nearest_stand
from game.scenario.edits.keys import keyframe
from game.scenario.paths.timing import build_path, place_at
from game.scenario.vehicles.vehicle import MOST_KEYFRAMES, Keyframe

_SPEED_PER_METRE = 2.0  # m/s of error that count as much as a metre


def thinned(motion: Motion, tolerance: float) -> tuple[list[Keyframe], float]:
    """And the farthest that the path is from the track at any of its times."""
    times, places, velocities, ways = motion
    speeds = np.abs(velocities) * np.where((velocities / ways).real < 0, -1, 1)
    own_speeds = np.abs(np.diff(places)) / np.diff(times)
    # A stop begins and ends on time, even where creeping through it would be within the tolerance.
    stops = [at for each in exact_stands(times, places) for at in (int(each.start), int(each.stop) - 1)]
    keys = [0, len(times) - 1, *stops[: MOST_KEYFRAMES // 2]]
    # A key a hair away from a stand moves onto it, since so short a leg would make the car wriggle.
    stand = nearest_stand(speeds == 0)
    apart = np.abs(places - places[stand])
    stand = np.where((apart > 0) & (apart < tolerance), stand, np.arange(len(times)))
    # A key's time is in whole ms. Its place follows, or a short leg's speed would be off.
    key_times = times.round(3)
    key_places = places + velocities * (key_times - times)
    key_places[stops] = places[stops]
    made: dict[int, Keyframe] = {}
    while True:
        made |= {at: keyframe(key_times[at], key_places[at], ways[at], speeds[at]) for at in keys}
        kept = sorted(made)
        path = place_at(build_path([made[at] for at in kept]), times)
        off = np.abs(path - places)
        off_speed = np.abs(np.abs(np.diff(path)) / np.diff(times) - own_speeds)
        error = np.maximum(off, np.r_[off_speed, 0] / _SPEED_PER_METRE)
        keys = [
            split
            for first, last in pairwise(kept)
            if last - first > 1 and error[first:last].max() > tolerance
            if (split := _where_to_split(first, last, off, motion, stand, tolerance)) not in made
        ]
        if not keys or len(kept) + len(keys) > MOST_KEYFRAMES:
            return [made[at] for at in kept], float(off.max())


def _where_to_split(
    first: int, last: int, off: np.ndarray, motion: Motion, stand: np.ndarray, tolerance: float
) -> int:
    """Where the velocity is least like a steady change, as at the start of braking, or else farthest off."""
    times, velocities, inner, ends = motion.times, motion.velocities, slice(first + 1, last), [first, last]
    unsteady = np.abs(velocities[inner] - np.interp(times[inner], times[ends], velocities[ends]))
    is_new = (stand[inner] > first) & (stand[inner] < last)
    split = int(stand[inner][((unsteady + 0.1 * off[inner]) * is_new).argmax()])
    if not first < split < last and off[inner].max() > tolerance:
        return first + 1 + int(off[inner].argmax())  # a short leg beside a stand is the lesser evil
    return split
