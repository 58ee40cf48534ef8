"""Real drive files against their figures: `python -m benchmarks.signals FOLDER`, with its expected.json.

It exits with an error if a figure differs.
"""

import json
import math
import sys
from pathlib import Path
from typing import Any

from game.formats.tables.signal_file import read_signals


def _agrees(found: Any, expected: Any) -> bool:
    if isinstance(expected, str):
        return bool(found == expected)
    return math.isclose(found, expected, rel_tol=1e-5, abs_tol=1e-12)


def faults_of(path: Path, expected: list[dict[str, Any]]) -> list[str]:
    found = [each.figures() for each in read_signals(path)]
    print(f"{path.name:30} channels: {len(found)}")
    if [set(each) for each in found] != [set(each) for each in expected]:
        return [f"{path.name}: has other channels or figures than expected"]
    return [
        f"{path.name}: channel {number}: {key} is {own[key]}, not {value}"
        for number, (own, wanted) in enumerate(zip(found, expected), 1)
        for key, value in wanted.items()
        if not _agrees(own[key], value)
    ]


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    files = json.loads((folder / "expected.json").read_bytes())
    faults = [fault for name, channels in files.items() for fault in faults_of(folder / name, channels)]
    sys.exit("\n".join(faults) or None)
