"""Turns keyframes into a smooth motion: the shape of the path, timed so that speed never jumps."""

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.scenario.paths.curves import Cubic
from game.scenario.paths.shape import Leg, shape_legs
from game.scenario.vehicles.vehicle import Keyframe

_MONOTONIC = 3.0  # a cubic never turns back while its end speeds are at most this many times its mean


class Piece(NamedTuple):
    """Part of a leg. `progress` is a cubic in the time since `start`, and says how far along the curve."""

    start: float
    end: float
    progress: tuple[float, float, float, float]
    curve: Cubic
    chord: complex
    heading: float
    follows: float
    spin: float
    brake: int = -1  # 1 or 0 where a key says whether the pedal is down


def build_path(keys: Sequence[Keyframe]) -> list[Piece]:
    """Pieces that cover all time. Before the first key and after the last, the car rolls straight on."""
    return list(_path_through(tuple(keys)))


@lru_cache(maxsize=256)
def _path_through(keys: tuple[Keyframe, ...]) -> list[Piece]:
    """Kept, since an edit or a sweep changes the keys of only one vehicle."""
    heading, legs = shape_legs(keys)
    speeds = key_speeds(keys, legs)
    reversing = legs[0].leaves_reversing if legs else (keys[0].speed or 0) < 0
    just_before = math.nextafter(keys[0].t, -math.inf)
    pieces = [_straight_on(keys[0], just_before, heading, -speeds[0] if reversing else speeds[0])]
    for leg, (a, b), ends in zip(legs, pairwise(keys), pairwise(speeds)):
        timed = _timed(leg, a.t, b.t, *ends)
        pieces += timed if a.brake is None else (piece._replace(brake=a.brake) for piece in timed)
        heading, reversing = leg.last_heading, leg.arrives_reversing
    pieces.append(_straight_on(keys[-1], math.inf, heading, -speeds[-1] if reversing else speeds[-1]))
    return pieces


def key_speeds(keys: Sequence[Keyframe], legs: Sequence[Leg]) -> list[float]:
    """The speed at each key. It is zero beside a wait and at a change of gear, whatever the key says."""
    means = [leg.curve.length() / (b.t - a.t) for leg, (a, b) in zip(legs, pairwise(keys))]
    fixed = [None if key.speed is None else abs(key.speed) for key in keys]
    for index, leg in enumerate(legs):
        if not leg.chord:
            fixed[index] = fixed[index + 1] = 0.0
        elif index and legs[index - 1].arrives_reversing != leg.leaves_reversing:
            fixed[index] = 0.0
    speeds = list(fixed)
    # Inner keys first, so that the two ends can follow from them.
    for index in [*range(1, len(keys) - 1), 0, len(keys) - 1]:
        if speeds[index] is None:
            known = fixed if 0 < index < len(keys) - 1 else speeds
            sides = [(index - 1, index - 1), (index, index + 1)]
            wishes = [_steady_change(means[leg], known[far]) for leg, far in sides if 0 <= leg < len(legs)]
            speeds[index] = _compromise(wishes)
    return [speed or 0.0 for speed in speeds]


def _steady_change(mean: float, far_speed: float | None) -> float:
    """The speed at one end of a leg that lets the car cover it at a constant acceleration."""
    return mean if far_speed is None else max(0.0, 2 * mean - far_speed)


def _compromise(wishes: list[float]) -> float:
    """The harmonic mean, which leans to the slower side and so avoids overshoot."""
    return len(wishes) / sum(1 / wish for wish in wishes) if wishes and min(wishes) > 0 else 0.0


def _straight_on(key: Keyframe, until: float, heading: float, speed: float) -> Piece:
    velocity = cmath.rect(speed, heading)
    return Piece(key.t, until, (0, 1, 0, 0), Cubic(key.position, velocity), velocity, heading, 0.0, 0.0)


def place_at(pieces: Sequence[Piece], times: np.ndarray) -> np.ndarray:
    """Where the path is at each time."""
    at = np.searchsorted([piece.end for piece in pieces], times)
    starts, progress, curves = (
        np.array([getattr(piece, name) for piece in pieces])[at].T for name in ("start", "progress", "curve")
    )
    return Cubic(*curves).point(Cubic(*progress).point(times - starts))


def _timed(leg: Leg, start: float, end: float, first_speed: float, last_speed: float) -> Iterator[Piece]:
    shape = (leg.curve, leg.chord, leg.heading, leg.follows, leg.spin)
    time = end - start
    if not leg.chord:
        eased = (0, 0, 3 / time**2, -2 / time**3) if leg.curve.c1 else (0, 1 / time, 0, 0)
        yield Piece(start, end, eased, *shape)
        return
    first, last = first_speed / abs(leg.curve.tangent(0)), last_speed / abs(leg.curve.tangent(1))
    if max(first, last) * time <= _MONOTONIC:
        square, cube = (3 / time - 2 * first - last) / time, (first + last - 2 / time) / time**2
        yield Piece(start, end, (0, first, square, cube), *shape)
        return
    # Too fast for so short a leg: brake to a stop, wait, and pull away just as hard.
    change = (first**2 + last**2) / 2
    stop, go, waiting_at = start + first / change, end - last / change, first**2 / (2 * change)
    yield Piece(start, stop, (0, first, -change / 2, 0), *shape)
    yield Piece(stop, go, (waiting_at, 0, 0, 0), *shape)
    yield Piece(go, end, (waiting_at, 0, change / 2, 0), *shape)
