"""What a component keeps of a recording that grows. However it grew, the rows come out the same."""

from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np

Columns = TypeVar("Columns", bound=tuple)


class Growing(Generic[Columns]):
    """A NamedTuple of arrays with a row for each thing. Adding rows costs only as much as they are many."""

    def __init__(self, rows: Columns) -> None:
        self._room = [np.asfortranarray(each) for each in rows]  # NumPy is quicker along the rows
        self._kind: Any = type(rows)
        self.rows: Columns = self._kind(*self._room)

    def __len__(self) -> int:
        return len(self.rows[0])

    def add(self, more: Columns) -> None:
        start, end = len(self), len(self) + len(more[0])
        if end > len(self._room[0]):
            length = max(end, 2 * start)
            self._room = [np.empty((length, *each.shape[1:]), each.dtype, order="F") for each in more]
            for room, column in zip(self._room, self.rows):
                room[:start] = column
        for room, column in zip(self._room, more):
            room[start:end] = column
        self.rows = self._kind(*(each[:end] for each in self._room))


def grown(table: Growing[Columns] | None, more: Columns) -> Growing[Columns]:
    if table is None:
        return Growing(more)
    table.add(more)
    return table


class Dice:
    """Chance for particles. Each kind of throw has its own stream, and is dealt a particle at a time."""

    def __init__(self, seed: int, plenty: float = np.inf) -> None:
        """Past `plenty` particles they come ever more thinly, so that a pile-up can still be drawn."""
        self._seed, self._plenty, self._expected = seed, plenty, 0.0

    @cached_property
    def _streams(self) -> list[np.random.Generator]:
        """Made only if they are needed, since each edit of a scenario makes new dice."""
        return np.random.default_rng(self._seed).spawn(3)

    def sources(self, expected: np.ndarray) -> np.ndarray:
        """For each new particle, the place in `expected` that gave it."""
        so_far = np.cumsum(np.r_[self._expected, expected])
        self._expected = float(so_far[-1])
        share = np.minimum(self._plenty / np.maximum(so_far[1:], 1), 1)
        return np.repeat(np.arange(len(expected)), self._streams[0].poisson(expected * share))

    def uniform(self, count: int, *ranges: tuple[float, float]) -> np.ndarray:
        """By range and particle. Call it once for each batch."""
        low, high = np.transpose(ranges)
        return self._streams[1].uniform(low, high, (count, len(ranges))).T

    def normal(self, count: int, *spreads: float) -> np.ndarray:
        """By spread and particle. Call it once for each batch."""
        return self._streams[2].normal(0, spreads, (count, len(spreads))).T
