"""Predicted against measured, for a folder of staged crashes: `python -m benchmarks.validation FOLDER`.

Each JSON file there holds a `scenario`, and what was `measured` for each vehicle. Nothing is fitted.
"""

import json
import statistics
import sys
from pathlib import Path

import game


def report(folder: Path) -> None:
    misses, spins = [], []
    print("test        vehicle   delta-V, m/s (measured)   yaw rate, rad/s (measured)")
    for path in sorted(folder.glob("*.json")):
        test = json.loads(path.read_bytes())
        predicted = game.simulate(game.parse(test["scenario"], str(path))).summary()["vehicles"]
        for name, measured in test["measured"].items():
            change, spin = predicted[name]["delta_v"], predicted[name]["yaw_rate_after"]
            misses.append(abs(change / measured["delta_v"] - 1))
            spins.append(abs(spin - measured["yaw_rate_after"]))
            print(
                f"{path.stem:12}{name:8}{change:14.2f} ({measured['delta_v']:5.2f})"
                f"{spin:20.2f} ({measured['yaw_rate_after']:5.2f})"
            )
    if not misses:
        sys.exit(f"{folder}: holds no crash tests")
    print(f"mean error: delta-V {statistics.mean(misses):.1%}, yaw rate {statistics.mean(spins):.2f} rad/s")
    print(f"worst:      delta-V {max(misses):.1%}, yaw rate {max(spins):.2f} rad/s")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    report(Path(sys.argv[1]))
