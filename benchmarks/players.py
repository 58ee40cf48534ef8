"""Ranks the scripted players. `python -m benchmarks.players [SEEDS [FIRST]]` takes every route in turn."""

import sys
from collections import Counter

import numpy as np

from game.arcade.outing import Outing
from game.arcade.players import STYLES, Player
from game.arcade.route import CONDITIONS, PLACES, Route
from game.arcade.score import Score, score_of


def route_for(seed: int, **more: object) -> Route:
    place, conditions = list(PLACES)[seed % 3], list(CONDITIONS)[seed // 3 % 3]
    return Route.model_validate({"place": place, "conditions": conditions, "seed": seed} | more)


def driven(route: Route, style: str) -> Outing:
    outing = Outing(route)
    for _ in Player(outing, STYLES[style]).drive():
        pass
    return outing


def report(seeds: range) -> None:
    scores: dict[str, list[Score]] = {}
    for style in STYLES:
        own = scores[style] = [score_of(driven(route_for(each), style).recording()) for each in seeds]
        totals = np.array([each.total for each in own])
        wins = np.sum(totals >= [each.total for each in scores["careful"]])
        crashes = [seed for seed, each in zip(seeds, own) if each.crashed]
        costs = sum((Counter(each.costs) for each in own), Counter[str]())
        print(
            f"{style:11} mean {totals.mean():4.0f}, from {totals.min()} to {totals.max()};",
            f"finishes {sum(each.done == 1 and not each.crashed for each in own)},",
            f"crashes {len(crashes)} {crashes[:4]}, matches the careful one {wins};",
            {name: round(total / len(own)) for name, total in costs.items()},
            flush=True,
        )


if __name__ == "__main__":
    count, first = [*map(int, sys.argv[1:]), *(100, 0)[len(sys.argv) - 1 :]]
    report(range(first, first + count))
