"""Damages scenarios at random, under a cap on memory: `python -m benchmarks.fuzz COUNT SEED`.

Each must be refused with a message that names it, or else run to finite figures, and either way quickly.
"""

import base64
import io
import json
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image

import game
from benchmarks.scenes import car, rough_ground
from game.formats.storage.scenario_file import scenario_data
from game.scenario.file.loading import bundled_names, case_names

_CAP, SLOW = 3 * 2**30, 10.0  # bytes; s of the processor's time
_NUMBERS = (0, -0.0, 1, -1, 1e-300, 1e-3, 0.3, 3, 30, 90, 200, -200, 600, 19_999, 1e5, 1e18, 1e308, 10**400)
_OTHERS: tuple = (
    float("nan"),
    float("inf"),
    None,
    True,
    "",
    "../x",
    "\0",
    "\ud800",
    "a" * 9999,
    [],
    {},
    [[]] * 99,
)


def _picture(side: int, shade: int = 0) -> str:
    Image.new("L", (side, side), shade).save(file := io.BytesIO(), "PNG", compress_level=1)
    return base64.b64encode(file.getvalue()).decode()


def monsters() -> Iterator[str]:
    """Files that are small, and would be huge once read."""
    dice = random.Random(0)
    yield "[" * 500_000
    yield '{"vehicles": [' + "{}," * 10_000_000 + "{}]}"
    yield '{"vehicles": [' + "{}," * 400_000 + "{}]}"
    yield json.dumps(dict.fromkeys(range(500_000), 0))
    yield json.dumps({"vehicles": [], "picture": {"x": 0, "y": 0, "width": 9, "data": _picture(9000)}})
    covered = [car(str(at), spec={"axles": [{"cover": _picture(3000, at)}, {}]}) for at in range(10)]
    yield json.dumps({"vehicles": covered})
    yield json.dumps({"vehicles": [car(str(at)) for at in range(5000)]})
    yield json.dumps({"vehicles": [], "obstacles": [{"kind": "rail", "from": [0, 0], "to": [9e3, 0]}] * 9999})
    yield json.dumps(
        {"vehicles": [], "terrain": {"origin": [0, 0], "cell": 1, "heights": [[0] * 3000] * 3000}}
    )
    for count, reach in ((3000, 300), (400, 19_000)):
        points = (
            {"x": dice.uniform(-reach, reach), "y": dice.uniform(-reach, reach)} for _ in range(2 * count)
        )
        yield json.dumps({"vehicles": [], "roads": [{"points": pair} for pair in zip(points, points)]})


def _slots(value: Any) -> Iterator[tuple[Any, Any]]:
    for key in (
        list(value) if isinstance(value, dict) else range(len(value) if isinstance(value, list) else 0)
    ):
        yield value, key
        yield from _slots(value[key])


def damaged(data: dict, dice: random.Random, mostly: Any = None) -> dict:
    for holder, key in dice.sample([*_slots(data), *[*_slots(mostly)] * 3], dice.randint(1, 2)):
        is_number = isinstance(holder[key], int | float | None)
        holder[key] = dice.choice(_NUMBERS if is_number and dice.random() < 0.85 else _OTHERS)
    return data


def mutants(count: int, seed: int) -> Iterator[str]:
    dice, levels = random.Random(seed), [game.load(name) for name in bundled_names() + case_names()]
    levels += [game.parse(rough_ground())] * (len(levels) // 3)
    for _ in range(count):
        level = dice.choice(levels)
        data = scenario_data(level)
        at = dice.randrange(len(level.vehicles))
        data["vehicles"][at] = level.vehicles[at].model_dump(mode="json")  # with every key that it could have
        yield json.dumps(damaged(data, dice, data["vehicles"]))


def outcome(text: str, path: Path) -> str:
    path.write_text(text)
    begun = time.process_time()
    try:
        json.dumps(game.simulate(game.load(path)).summary(), allow_nan=False)
        result = "ran"
    except game.CrashlabError as error:
        result = "refused" if error.source == str(path) else f"unnamed: {error}"
    except Exception as error:
        result = f"failed: {error!r:.200}"
    return "slow" if time.process_time() - begun > SLOW else result


if __name__ == "__main__":
    game.simulate(game.load("red-light"))
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_CAP, _CAP))
    with tempfile.TemporaryDirectory() as folder:
        for texts in (monsters(), mutants(*map(int, sys.argv[1:]))):
            print(json.dumps(Counter(outcome(text, Path(folder, "scene.json")) for text in texts)))
