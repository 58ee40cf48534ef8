"""Mends a clock that ticks more slowly than its rows were written."""

import numpy as np

_COARSEST = 1.01  # s between ticks
_ROWS_A_TICK = 1.4  # on average. Fewer are stray repeats


def spread_out(times: np.ndarray) -> np.ndarray:
    """Rows that share a stamp, as ten in each whole second do, get the times between the stamps."""
    steps = np.diff(times)
    starts = np.flatnonzero(steps) + 1
    if len(starts) < 2 or (steps < 0).any():
        return times
    stamps, counts = times[starts], np.diff(starts)
    if counts.mean() < _ROWS_A_TICK or np.median(np.diff(stamps)) > _COARSEST:
        return times
    rows = np.arange(len(times))
    period, offset = np.polyfit(starts, stamps - stamps[0], 1)
    if np.abs(offset + period * starts - (stamps - stamps[0])).max() < 0.6 * period:  # one steady rate
        return stamps[0] + offset + period * rows
    periods = np.diff(stamps) / counts
    usual = np.median(periods)
    periods = np.r_[np.where(periods > 2 * usual, usual, periods), usual]  # a gap is no slow rate
    tick = np.searchsorted(starts, rows, "right") - 1
    # The first stamp's rows are the end of its second, so they are counted back from the next.
    own = np.maximum(tick, 0)
    return stamps[own] + (rows - starts[own]) * np.where(tick < 0, usual, periods[own])
