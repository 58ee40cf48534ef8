"""Tells a driver who stops short of a crash from one who only misses it by timing."""

import cmath

import numpy as np
import shapely
from shapely.affinity import translate

from game.analysis.gaps import outline_at, outlines
from game.simulation.recording import Recording

_MOVING = 0.3  # m/s
_SAME_WAY = 0.9  # cosine
_EITHER_SIDE = 1.0  # s of the other's way, before and after the crash
_GRAZE = 0.1  # m; at its limit, one that stops short is on the very edge of that way
_STRIDE = 8  # steps


def is_only_timing(crash: Recording, miss: Recording, vehicle: int) -> bool:
    """Whether in `miss` the vehicle still drives into the way of the one that it meets in `crash`."""
    blows = crash.blows_on(vehicle)
    if not blows or not crash.entities.moves[blows[0][1]]:
        return False
    (own, other), time = blows[0], float(crash.hit_at[vehicle])
    velocity = crash.mover_tracks.one(int(time / crash.dt), other).velocity
    if abs(velocity) < _MOVING or (velocity / cmath.rect(abs(velocity), own.heading)).real > _SAME_WAY:
        return False
    if miss.hit_at[vehicle] == np.inf and miss.moved_at[vehicle] > miss.duration - miss.dt:
        return True
    there, shift = outline_at(crash, other, time), velocity * _EITHER_SIDE
    ends = [translate(there, sign * shift.real, sign * shift.imag) for sign in (-1, 1)]
    way = shapely.GeometryCollection(ends).convex_hull.buffer(-_GRAZE)
    last = int(min(miss.hit_at[vehicle], miss.moved_at[vehicle]) / miss.dt)
    return bool(shapely.intersects(way, outlines(miss, vehicle, np.arange(last, -1, -_STRIDE))).any())
