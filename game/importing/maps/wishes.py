"""Numbers that break a set of linear wishes as cheaply as can be: a linear programme."""

import math
from collections.abc import Iterable

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array, eye_array, hstack

Terms = list[tuple[int, float]]  # a weighted sum: each is the number of an unknown, and its weight


def scaled(terms: Terms, factor: float) -> Terms:
    return [(unknown, weight * factor) for unknown, weight in terms]


class Wishes:
    def __init__(self, unknowns: int) -> None:
        self._unknowns = unknowns
        self._entries: list[tuple[int, int, float]] = []
        self._rows: list[tuple[float, float, float]] = []

    def new_unknown(self) -> int:
        self._unknowns += 1
        return self._unknowns - 1

    def add(
        self, terms: Iterable[tuple[int, float]], cost: float, low: float = -math.inf, high: float = math.inf
    ) -> None:
        """Each unit by which the sum lies outside its range has this cost."""
        self._entries += ((len(self._rows), unknown, weight) for unknown, weight in terms)
        self._rows.append((cost, low, high))

    def best(self) -> np.ndarray:
        rows, columns, weights = zip(*self._entries)
        costs, lows, highs = np.transpose(self._rows)
        sums = coo_array((weights, (rows, columns)), (len(costs), self._unknowns))
        slack = eye_array(len(costs))
        found = milp(
            np.r_[np.zeros(self._unknowns), costs, costs],
            constraints=LinearConstraint(hstack([sums, slack, -slack]), lows, highs),
            bounds=Bounds(np.r_[np.full(self._unknowns, -np.inf), np.zeros(2 * len(costs))]),
        )
        return found.x[: self._unknowns]
