"""Sequential Monte Carlo: a crowd of candidates, moved until each is as common as it is likely."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from scipy.optimize import brentq

Result = TypeVar("Result")

HOPELESS = 1e4  # the cost of a candidate that is impossible
_SIZE, _MOVES, _ROUNDS = 240, 3, 9
_LAST_ROUNDS = 2  # which have the evidence's whole weight, bearable or not
_SHORTEST_STRIDE, _JITTER = 0.12, 0.002


class Crowd(NamedTuple, Generic[Result]):
    places: np.ndarray  # by candidate and unknown, from 0 to 1
    results: list[Result]
    progress: float


def crowds(
    tried: Callable[[np.ndarray], Sequence[Result]],
    cost: Callable[[Result], float],
    unknowns: int,
    random: np.random.Generator,
) -> Iterator[Crowd[Result]]:
    """The crowd after each move. It starts even over the unit cube, and ends with a density of exp(-cost).

    Each round gives the cost more weight, draws the crowd again by that, and moves it by Metropolis's rule.
    """
    places, weight = random.random((3 * _SIZE, unknowns)), 0.0
    results = list(tried(places))
    costs = np.array([cost(each) for each in results])
    for number in range(_ROUNDS):
        step = 1 - weight
        if number < _ROUNDS - _LAST_ROUNDS:
            step = _bearable_step(costs, step)
        weight += step
        kept = _drawn_again(costs, step, random)
        places, costs, results = places[kept], costs[kept], [results[at] for at in kept]
        for _ in range(_MOVES):
            proposed = _proposed(places, random)
            inside = np.flatnonzero(((proposed > 0) & (proposed < 1)).all(axis=1))
            for at, result, luck in zip(
                inside, tried(proposed[inside]), random.exponential(size=len(inside))
            ):
                if (new := cost(result)) < HOPELESS and weight * (new - costs[at]) < luck:
                    places[at], costs[at], results[at] = proposed[at], new, result
            yield Crowd(places.copy(), list(results), (number + 1) / _ROUNDS)


def _bearable_step(costs: np.ndarray, most: float) -> float:
    """The most weight that leaves a third of the crowd in play."""
    usable = costs[costs < HOPELESS] - costs.min()

    def spare(step: float) -> float:
        odds = np.exp(-step * usable)
        return float(odds.sum() ** 2 / (odds**2).sum() - min(_SIZE, len(usable)) / 3)

    return most if not len(usable) or spare(most) >= 0 else float(brentq(spare, 0, most))


def _drawn_again(costs: np.ndarray, step: float, random: np.random.Generator) -> np.ndarray:
    """Which candidates go on, some of them many times: systematic resampling."""
    odds = np.exp(-step * (costs - costs.min())) * (costs < HOPELESS) + 1e-300
    rungs = (np.arange(_SIZE) + random.random()) / _SIZE
    return np.searchsorted(np.cumsum(odds) / odds.sum(), rungs).clip(max=len(odds) - 1)


def _proposed(places: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Steps along the differences between candidates, which follow the crowd's own shape."""
    one, other = places[random.integers(_SIZE, size=(2, _SIZE))]
    stride = np.exp(random.uniform(math.log(_SHORTEST_STRIDE), 0, (_SIZE, 1)))
    return places + stride * (one - other) + random.normal(0, _JITTER, places.shape)
