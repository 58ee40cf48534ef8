"""Takes the noise out of a track.

It trades closeness to the points against jerk, so steady braking stays exact up to the ends. Wahba's
generalised maximum likelihood sets the trade, which leaves a clean track as it is.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage, sparse
from scipy.linalg import solveh_banded

from game.importing.tracks.pacing import Logged, agreeing, paced, rounded_off

_MOST_A_SECOND = 30
_STIFFNESSES = 10.0 ** np.arange(-4, 9.5, 0.5)
_FEWEST = 8  # points from which noise can be told
_FEWEST_REPEATS = 3  # two points may share a place by rounding, or on either side of a turn
_STANDING, _SHORTEST_STAND = 0.25, 0.6  # m/s; s
_PACED_NOISE = 0.2  # m that are left once the logged speeds are used
_CRAWL = 1.5  # m/s
_HARDEST, _MOST_STRAYS = 10.0, 200  # m/s²


class Motion(NamedTuple):
    times: np.ndarray
    places: np.ndarray
    velocities: np.ndarray
    ways: np.ndarray  # that it faces


def smoothed(
    times: np.ndarray, places: np.ndarray, headings: np.ndarray | None, logged: Logged | None = None
) -> tuple[Motion, float, bool]:
    """And the noise that was taken out, in m, and whether the logged speeds could be used."""
    kept = np.unique(
        np.r_[
            np.unique((times * _MOST_A_SECOND + 0.01).astype(int), return_index=True)[1][:-1],
            0,
            len(times) - 1,
        ]
    )
    times, raw = times[kept], places[kept]
    places = _smoothed_between_stands(times, raw) if len(times) >= _FEWEST else raw
    noise = float(np.sqrt(np.mean(np.abs(raw - places) ** 2)))
    speeds = None
    if logged:
        errors = np.maximum(logged.errors[kept], max(noise, 1e-3))
        speeds = agreeing(times, places, logged.speeds[kept], errors, logged.unit_is_known)
        places = places if speeds is None else paced(times, places, speeds, errors)
    velocities = _velocities(times, places)
    if speeds is not None:
        velocities += np.exp(1j * np.angle(velocities)) * rounded_off(times, speeds)
    doubt = noise if speeds is None else min(noise, _PACED_NOISE)
    standing = np.abs(velocities) < _STANDING + min(doubt, 1.0) / 2
    # Where it stands, it stays, and faces as it last did.
    since = np.maximum.accumulate(np.where(standing & np.r_[False, standing[:-1]], 0, np.arange(len(times))))
    if (creeps := np.abs(places - places[since]) > 0.05 + 2 * doubt).any():
        standing &= ~np.isin(since, since[creeps])
    places, velocities = np.where(standing, places[since], places), np.where(standing, 0, velocities)
    given = None if headings is None else np.exp(1j * np.radians(headings[kept]))
    ways, stand = _steadied(_ways(velocities, given), places, doubt), nearest_stand(standing)
    # As near to a stand as the noise reaches, it only rolls straight.
    ahead = (places - places[stand]) / ways[stand]
    near = np.abs(ahead) < min(15 * doubt, 1 + 3 * doubt)
    places = np.where(near, places[stand] + ahead.real * ways[stand], places)
    return Motion(times, places, velocities, np.where(near, ways[stand], ways)), noise, speeds is not None


def _velocities(times: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Central differences would spread a blow to the point before it, which therefore looks back."""
    central = np.gradient(places, times, edge_order=2 if len(times) > 2 else 1)
    if len(times) < 5:
        return central
    steps = np.diff(times)
    chords = np.diff(places) / steps
    bends = np.diff(chords) / (steps[1:] + steps[:-1])
    behind = chords[1:-2] + bends[:-2] * steps[1:-2]
    sudden = np.maximum(np.abs(bends[2:]) - np.abs(bends[:-2]) - _HARDEST, 0)
    central[2:-2] += (behind - central[2:-2]) * sudden / (np.abs(bends[2:]) + np.abs(bends[:-2]) + 1e-9)
    return central


def nearest_stand(standing: np.ndarray) -> np.ndarray:
    """For each point, the index of the standing one nearest in time, or its own if there is none."""
    own, stands = np.arange(len(standing)), np.flatnonzero(standing)
    return stands[np.interp(own, stands, np.arange(len(stands))).round().astype(int)] if len(stands) else own


def runs_of(places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first point at each place, and how many in a row are there."""
    starts = np.flatnonzero(np.diff(places, prepend=np.nan) != 0)
    return starts, np.diff(np.r_[starts, len(places)])


def strays(times: np.ndarray, places: np.ndarray) -> np.ndarray:
    """The points that leap off the track and back, as a bad satellite fix or a slip of the mouse does."""
    kept = np.arange(len(times))
    while len(kept) >= max(_FEWEST, 0.8 * len(times)) and len(times) - len(kept) < _MOST_STRAYS:
        t, at = times[kept], places[kept]
        before, after = t[1:-1] - t[:-2], t[2:] - t[1:-1]
        off = np.abs(at[1:-1] - (at[:-2] * after + at[2:] * before) / (before + after))
        pace = np.quantile(np.abs(np.diff(at)) / np.diff(t), 0.7)
        # What the hardest turn, or a dead stop, would do.
        possible = np.maximum(_HARDEST * before * after / 2, pace * np.minimum(before, after))
        if (excess := off - possible - 8 * np.median(off)).max() <= 0.05:
            break
        # The neighbours of a stray look half as bad, and a running median tells them apart.
        usual = ndimage.median_filter(at.real, 5) + 1j * ndimage.median_filter(at.imag, 5)
        worst = int(np.where(excess > 0.05, excess + np.abs(at - usual)[1:-1], 0).argmax())
        if worst == 0 and off[1] < off[0] / 4:
            worst = -1
        elif worst == len(off) - 1 and off[-2] < off[-1] / 4:
            worst += 1
        kept = np.delete(kept, worst + 1)
    return ~np.isin(np.arange(len(times)), kept)


def _smoothed_between_stands(times: np.ndarray, raw: np.ndarray) -> np.ndarray:
    """A dead stop is not smooth, and a fit through one would ring."""
    places, moving = raw.copy(), np.ones(len(raw), bool)
    for stand in _stands(times, raw):
        places[stand], moving[stand] = raw[stand].mean(), False
    for stand in exact_stands(times, raw):
        if moving[stand].all():
            moving[stand] = False
    for (part,) in ndimage.find_objects(ndimage.label(moving)[0]):
        first, last = max(part.start - 1, 0), min(part.stop, len(raw) - 1)
        own, at = places[first : last + 1], times[first : last + 1]
        if len(own) >= _FEWEST:
            fitted = _smoothest(at, own - own[0]) + own[0]
            misses = (own - fitted)[[0, -1]] * ~moving[[first, last]]
            travelled = np.r_[0, np.cumsum(np.abs(np.diff(fitted)) + 1e-9)]
            places[part] = (fitted + np.interp(travelled, travelled[[0, -1]], misses))[
                part.start - first : part.stop - first
            ]
    return places


def exact_stands(times: np.ndarray, raw: np.ndarray) -> list[slice]:
    """Noise does not give the very same place again and again, so a few points are enough to tell these."""
    starts, counts = runs_of(raw)
    stands = (counts >= _FEWEST_REPEATS) & (times[starts + counts - 1] - times[starts] >= _SHORTEST_STAND)
    return [slice(start, start + count) for start, count in zip(starts[stands], counts[stands])]


def _stands(times: np.ndarray, raw: np.ndarray) -> Iterator[slice]:
    """Stretches in which the points only scatter about one place."""
    scatter = np.median(np.abs(np.diff(raw, 3))) / np.sqrt(20 * np.log(2))  # the noise, by its jerk
    interval = np.median(np.diff(times))
    # The noisier the points, the more of them it takes to tell a stand from a crawl.
    telling = (8 * scatter / interval / _CRAWL) ** (2 / 3)
    width = 2 * max(3, round(_SHORTEST_STAND / 2 / interval), round(telling / 2))
    if len(raw) < width:
        return
    windows = np.lib.stride_tricks.sliding_window_view(raw, width)
    drift = np.abs(windows[:, : width // 2].mean(axis=1) - windows[:, width // 2 :].mean(axis=1))
    still = (windows.std(axis=1) <= 1.5 * scatter + 0.002) & (drift <= 4 * scatter / np.sqrt(width) + 0.002)
    standing = np.convolve(still, np.ones(width)) > 0.5
    done = 0
    for (part,) in ndimage.find_objects(ndimage.label(standing)[0]):
        if part.start >= done and (spread := raw[part].std()) <= 1.5 * scatter + 0.002:
            # It lasts while the points stay about that place, less the ends that are on their way.
            off, middle = np.abs(raw[done:] - raw[part].mean()), (part.start + part.stop) // 2 - done
            away = np.r_[-1, np.flatnonzero(off > 4 * max(spread, scatter) + 1e-9), len(off)]
            before, after = away[np.searchsorted(away, middle) - 1 :][:2]
            if len(near := before + 1 + np.flatnonzero(off[before + 1 : after] <= 2.5 * spread + 1e-9)):
                first, end = near[0] * (before >= 0), near[-1] + 1 if after < len(off) else after
                hidden = int(spread / _CRAWL / interval)  # points in which the noise hides slow rolling
                if (start := first + hidden * (before >= 0)) < (stop := end - hidden * (after < len(off))):
                    yield slice(done + start, done + stop)
                done += end


def _smoothest(times: np.ndarray, places: np.ndarray) -> np.ndarray:
    count, steps = len(times), times / np.median(np.diff(times))
    jerk = sparse.identity(count, format="csr")
    for order in (1, 2, 3):
        jerk = sparse.diags(order / np.maximum(steps[order:] - steps[:-order], 0.2)) @ (jerk[1:] - jerk[:-1])
    penalty, columns = jerk.T @ jerk, np.c_[places.real, places.imag]
    bands = np.array([np.r_[penalty.diagonal(at), np.zeros(at)] for at in range(4)])
    ripples = (2 - 2 * np.cos(np.pi * np.arange(2, count - 1) / count)) ** 3

    def fit(stiffness: float) -> tuple[float, np.ndarray]:
        found = solveh_banded(stiffness * bands + [[1], [0], [0], [0]], columns, lower=True) @ [1, 1j]
        misfit = np.sum(np.abs(found - places) ** 2) + stiffness * np.sum(np.abs(jerk @ found) ** 2)
        return float(misfit * np.exp(np.log1p(1 / (stiffness * ripples)).mean())), found

    return min(map(fit, _STIFFNESSES), key=lambda each: each[0])[1]


def _steadied(ways: np.ndarray, places: np.ndarray, noise: float) -> np.ndarray:
    """Averaged over enough of the track that its noise can't turn a slow vehicle."""
    strides, reach = np.abs(np.diff(places, prepend=places[0])) + 1e-9, min(15 * noise, 1.0) + 1e-3
    along, summed = np.cumsum(strides), np.cumsum(ways * strides)
    chords = np.interp(along + reach, along, summed) - np.interp(along - reach, along, summed)
    return np.exp(1j * np.angle(chords)) if noise > 0.005 else ways


def _ways(velocities: np.ndarray, given: np.ndarray | None) -> np.ndarray:
    """Along the travel, or against it where the heading says so or the track doubles back."""
    moving = np.flatnonzero(velocities)
    if not len(moving):
        return np.full(len(velocities), 1 + 0j if given is None else np.nan_to_num(given[0], nan=1))
    ways = velocities[moving] / np.abs(velocities[moving])
    if given is None:
        signs = np.cumprod(np.r_[1, np.where((ways[1:] / ways[:-1]).real < -0.5, -1, 1)])
        signs *= 1 if (signs * np.abs(velocities[moving])).sum() > 0 else -1
    else:
        signs = np.where((ways * given[moving].conj()).real < 0, -1, 1)
    return (ways * signs)[np.maximum(np.searchsorted(moving, np.arange(len(velocities)), "right") - 1, 0)]
