"""No answer may change with what has no bearing on it: `python -m benchmarks.invariance COUNT FIRST_SEED`.

Each random scene is made longer, mirrored, given a far-away car, and has a key shifted by a millimetre.
"""

import json
import math
import sys
from collections.abc import Iterator
from typing import Any

import game
from benchmarks.hand_made import CHANGES, KINDS, Data, hand_made
from game.analysis.background import finished
from game.analysis.what_if.avoidance import avoidance, could_avoid
from game.analysis.what_if.decisions import WhatIf
from game.analysis.what_if.defensive import defensive_version
from game.analysis.what_if.inputs import Range
from game.analysis.what_if.sweep import Sweep, sweep
from game.simulation.recording import Recording

_SHARE, _AMOUNT = 0.02, 0.03  # by which two figures may differ: a driver looks only 60 times a second
_SWEPT_RUNS = 8
_FIGURES = ("impact_speed", "delta_v")


def answers(scene: Data) -> dict[str, Any]:
    run = game.simulate(game.parse(scene))
    speeds = Sweep([Range("red.speed", 4, 30)])
    sweep(run.scenario, speeds, _SWEPT_RUNS, threads=1)
    what_if = WhatIf(run, 0)
    try:
        defensive = defensive_version(run).description
    except game.CrashlabError as error:
        defensive = str(error)
    return {
        "avoid": [finished(avoidance(run, at)).as_json() for at in could_avoid(run)],
        "sweep": [[trial.crashes, trial.impact_speed] for _, trial in speeds.sample],
        "what if": {
            name: [*knob, what_if.crashes({name: knob.low}), what_if.crashes({name: knob.high})]
            for name, knob in what_if.knobs.items()
        },
        "gap": finished(what_if.scan("gap", {})).limit,
        "defensive": defensive,
    }


def first_crash(run: Recording, until: float) -> list[Any]:
    """Of the summary. A run keeps its duration, so only what is over by `until` can be compared."""
    return [
        [each["t"], each["between"], [own[name] for own in each["vehicles"].values() for name in _FIGURES]]
        for each in run.summary()["collisions"][:1]
        if each["t"] + 0.5 < until
    ]


def differences(one: Any, other: Any, place: str = "") -> Iterator[str]:
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        for name in one:
            yield from differences(one[name], other[name], f"{place}.{name}")
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        for index, pair in enumerate(zip(one, other)):
            yield from differences(*pair, f"{place}[{index}]")
    elif isinstance(one, float) and isinstance(other, float):
        if not math.isclose(one, other, rel_tol=_SHARE, abs_tol=_AMOUNT):
            yield f"{place}: {one:.4g} became {other:.4g}"
    elif one != other:
        yield f"{place}: {one} became {other}"


def faults(seed: int) -> list[str]:
    scene = hand_made(seed)

    def of(each: Data) -> dict[str, Any]:
        return answers(each) | {"run": first_crash(game.simulate(game.parse(each)), scene["duration"])}

    expected = of(scene)
    return [each for change in CHANGES for each in differences(expected, of(change(scene)), change.__name__)]


def main(count: int = 60, first: int = 0) -> int:
    failed = 0
    for seed in range(first, first + count):
        if found := faults(seed):
            failed += 1
            print(
                f"seed {seed}, {KINDS[seed % len(KINDS)]}",
                *found,
                json.dumps(hand_made(seed)),
                sep="\n  ",
                flush=True,
            )
    print(f"an answer changed in {failed} of {count} scenes")
    return min(failed, 1)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
