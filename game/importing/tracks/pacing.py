"""Uses a logger's own speeds, which are far steadier than the distances between its fixes."""

from typing import NamedTuple

import numpy as np
from scipy.integrate import cumulative_trapezoid
from scipy.linalg import solveh_banded

_UNITS = np.array([1.0, 1 / 3.6, 0.44704])  # that a speed with no unit may be in
_SPEED_ERROR = 0.15  # m/s, for a second
_SCALE_ERROR = 0.03  # of a speedometer
_ASKEW = 0.2  # of the distance, beyond which the speeds are not those of this track


class Logged(NamedTuple):
    speeds: np.ndarray  # with NaN in the gaps
    errors: np.ndarray  # m, that each place is off by at least
    unit_is_known: bool  # and so the speeds are in m/s


def agreeing(
    times: np.ndarray, places: np.ndarray, logged: np.ndarray, errors: np.ndarray, unit_is_known: bool
) -> np.ndarray | None:
    """The logged speeds in m/s, scaled to the track as far as that can tell. None if they don't fit it."""
    known = np.isfinite(logged[1:] + logged[:-1])
    if not known.any():
        return None
    tracked = np.abs(np.diff(places))[known].sum()
    covered = (np.diff(times) * (logged[1:] + logged[:-1]) / 2)[known].sum()
    unit = 1.0 if unit_is_known else _UNITS[np.abs(covered * _UNITS - tracked).argmin()]
    covered, error = covered * unit, float(np.median(errors))
    # Noise only ever lengthens a track.
    if (
        not -_ASKEW * covered - 3 * error
        <= tracked - covered
        <= _ASKEW * covered + error * known.sum() ** 0.5
    ):
        return None
    excess = (tracked - covered) * covered / (covered**2 + 2 * (error / _SCALE_ERROR) ** 2)
    return logged * unit * (1 + excess)


def paced(times: np.ndarray, places: np.ndarray, speeds: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """By least squares: near the places, with each stride as long as the speeds say."""
    steps, closeness = np.diff(times), np.gradient(times).clip(None, 1) / errors**2
    strides = steps * (speeds[1:] + speeds[:-1]) / 2
    # Across a gap, the speeds at its ends say less and less.
    firmness = np.isfinite(strides) / (_SPEED_ERROR**2 * steps * np.maximum(steps, 1) ** 3)
    bands = np.array([closeness + np.r_[firmness, 0] + np.r_[0, firmness], np.r_[-firmness, 0]])
    found = places
    for _ in range(3):  # each round steadies the directions of the strides
        pulls = firmness * np.nan_to_num(strides) * np.exp(1j * np.angle(np.diff(found)))
        found = solveh_banded(bands, closeness * places + np.r_[0, pulls] - np.r_[pulls, 0], lower=True)
    return found


def rounded_off(times: np.ndarray, speeds: np.ndarray) -> np.ndarray:
    """What differences between places lose of each speed, as at the start of braking."""
    known = np.isfinite(speeds)
    filled = np.interp(times, times[known], speeds[known])
    covered = cumulative_trapezoid(filled, times, initial=0)
    return filled - np.gradient(covered, times, edge_order=2 if len(times) > 2 else 1)
