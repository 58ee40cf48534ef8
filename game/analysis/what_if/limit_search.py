"""Finds where, along one input, a crash turns into no crash."""

from collections.abc import Callable, Generator
from typing import NamedTuple

import numpy as np

_SAMPLES, _HALVINGS = 24, 8

Crashes = Callable[[float], bool | None]  # None where the scenario can't be run


class Scan(NamedTuple):
    values: np.ndarray
    crashes: list[bool | None]  # or slides off its path. None where the scenario can't be run
    limit: float | None = None  # where crash turns to no crash
    safe_below: bool = False
    far_limit: float | None = None  # where, further from `limit`, the crash comes back
    only_timing: bool = False  # at the limit it doesn't stop short, but the other has passed by


def scanned(
    crashes: Crashes, low: float, high: float, present: float, safe_below: bool | None, whole: bool = True
) -> Generator[None, None, Scan]:
    """It yields after each run. `safe_below` is the careful way to go, or None if either is as good.

    A miss on the other side, as by going faster, is luck and no lesson. So is one between two crashes,
    even at the `present` value. Unless it is `whole`, it leaves out values that can't move the limit.
    """
    spread = np.linspace(low, high, _SAMPLES)
    tried = np.sort([*spread[~np.isclose(spread, present)], present])
    found: list[bool | None] = []
    for value in tried.tolist():
        found.append(crashes(value))
        yield
        starts_safe = next((each is False for each in found if each is not None), False)
        if found[-1] and safe_below and not whole and (starts_safe or value >= present):
            tried = np.r_[tried[: len(found)], [present] * (value < present)]
            found += [crashes(present)] if value < present else []
            break
    known = [(value, crash) for value, crash in zip(tried.tolist(), found) if crash is not None]
    ways = [safe_below] if safe_below is not None else [True, False]
    bands = [
        band
        for way in ways
        if (band := _safe_band(known if way else known[::-1], present, either_way=safe_below is None))
    ]
    if not bands:
        return Scan(tried, found)
    edge, far_edge = min(bands, key=lambda band: abs(sum(band[0]) / 2 - present))
    limit = yield from _narrowed(crashes, *edge)
    far_limit = (yield from _narrowed(crashes, *far_edge)) if far_edge else None
    return Scan(tried, found, limit, edge[0] < edge[1], far_limit)


Edge = tuple[float, float]  # a safe value, and its neighbour that crashes


def _safe_band(
    known: list[tuple[float, bool]], present: float, either_way: bool
) -> tuple[Edge, Edge | None] | None:
    """`known` begins at the careful end. The band's edge, and its other if it doesn't reach that end."""
    values, crashes = [value for value, _ in known], [crash for _, crash in known]
    if present not in values:
        return None
    now = values.index(present)
    edges = [at for at in range(len(known) - 1) if crashes[at + 1] and not crashes[at]]
    if not crashes[now] and (either_way or crashes[0]):
        chosen = [at for at in edges if at >= now][:1]
    elif crashes[0]:
        chosen = [at for at in edges if at < now][-1:]
    else:
        chosen = edges[:1]
    if not chosen:
        return None
    last = chosen[0]
    beyond = [at for at in range(last) if crashes[at]]
    far_edge = (values[beyond[-1] + 1], values[beyond[-1]]) if beyond else None
    return (values[last], values[last + 1]), far_edge


def _narrowed(crashes: Crashes, safe: float, unsafe: float) -> Generator[None, None, float]:
    for _ in range(_HALVINGS):
        middle = (safe + unsafe) / 2
        if crashes(middle) is False:
            safe = middle
        else:
            unsafe = middle
        yield
    return safe
