"""How well speeds are found: `python -m benchmarks.solving [FOLDER]`, with the real tests in the folder."""

import json
import math
import sys
from pathlib import Path

import numpy as np

import game
from benchmarks.scenes import car, scene
from benchmarks.staged_crash import Crash, fitted_drags
from benchmarks.timing import verdict
from game.analysis.gaps import gap_at
from game.analysis.reconstruction.solution import Estimate
from game.analysis.reconstruction.solver import Solver
from game.scenario.scenario import Scenario

_MODELS = ("city_car", "hatchback", "sedan", "suv", "pickup", "van")
_NOISE = (0.2, 0.2, 3.0)  # m, m and degrees


def random_case(seed: int) -> tuple[Scenario, list[float]]:
    """Two cars about to touch, with noisy rest poses and no speeds; and the true speeds."""
    random = np.random.default_rng(seed)
    while True:
        speeds, angle, late = (
            random.uniform(6, 22, 2).tolist(),
            random.uniform(25, 180),
            random.uniform(-1.5, 1.5),
        )
        models = random.choice(_MODELS, 2).tolist()
        place = -(speeds[1] + late) * np.exp(1j * math.radians(angle))
        pair = (
            car("a", -speeds[0], 0, 0, speeds[0], model=models[0]),
            car("b", place.real, place.imag + random.uniform(-1, 1), angle, speeds[1], model=models[1]),
        )
        if gap_at(game.simulate(scene(*pair, duration=0.01), contact=False), 0, 1, 0) < 0.5:
            continue
        run = game.simulate(scene(*pair, duration=10))
        if run.collisions:
            break
    vehicles, before = [], run.poses(run.collisions[0].start - 0.01)
    for index, vehicle in enumerate(pair):
        frame, last = before[index], run.tracks[-1, index]
        x, y, heading = (
            np.array([last.x, last.y, math.degrees(last.heading)]) + random.normal(0, _NOISE)
        ).tolist()
        start = {"x": float(frame.x), "y": float(frame.y), "heading": math.degrees(frame.heading)}
        vehicles.append(
            vehicle | {"start": start, "evidence": {"rest": {"x": x, "y": y, "heading": heading}}}
        )
    return scene(*vehicles), speeds


def made_up(count: int = 100) -> None:
    errors, held, widths = [], [], []
    for seed in range(count):
        scenario, truths = random_case(seed)
        found = list(Solver(scenario).solve().impact_speeds.values())
        errors += [abs(each.best / truth - 1) for each, truth in zip(found, truths)]
        widths += [(each.high - each.low) / truth for each, truth in zip(found, truths)]
        held.append(all(each.low <= truth <= each.high for each, truth in zip(found, truths)))
    print(f"{count} made-up crashes")
    print(f"speed error: median {np.median(errors):.1%}; target 3%, {verdict(np.median(errors) < 0.03)}")
    print(f"both ranges hold the truth in {sum(held)}; target 85%, {verdict(np.mean(held) >= 0.85)}")
    print(f"a range is {np.median(widths):.0%} of the speed wide, at the median")


def real(folder: Path) -> None:
    print("test        vehicle  true, m/s   drag unknown          drag given")
    held, errors = [], []
    for path in sorted(folder.glob("*.json")):
        content = json.loads(path.read_bytes())
        crash = Crash(path.stem, content["scenario"], content["measured"])
        if not any("rest" in each for each in crash.measured.values()):
            continue
        unknown, given = (_solved(crash, drags) for drags in (None, fitted_drags(crash)))
        for vehicle, blind, told in zip(crash.scenario["vehicles"], unknown, given):
            truth = vehicle["start"]["speed"]
            held.append(blind.low <= truth <= blind.high)
            errors += [abs(told.best / truth - 1)] if truth else []
            print(
                f"{crash.name:12}{vehicle['id']:8}{truth:6.1f}"
                + "".join("{:11.1f} ({:4.1f}-{:4.1f})".format(*each) for each in (blind, told))
            )
    print(f"drag unknown: {sum(held)} of {len(held)} ranges hold the truth, {verdict(all(held))}")
    print(
        f"drag given: moving cars are off by {np.mean(errors):.1%}; "
        f"target 10%, {verdict(np.mean(errors) <= 0.1)}"
    )


def _solved(crash: Crash, drags: np.ndarray | None) -> list[Estimate]:
    vehicles = []
    for vehicle in crash.with_drags(drags)["vehicles"]:
        rest = crash.measured[vehicle["id"]].get("rest")
        vehicles.append(
            vehicle
            | {"start": vehicle["start"] | {"speed": 0}}
            | ({"evidence": {"rest": rest}} if rest else {})
        )
    return list(Solver(game.parse(crash.scenario | {"vehicles": vehicles})).solve().impact_speeds.values())


if __name__ == "__main__":
    made_up()
    if len(sys.argv) > 1:
        real(Path(sys.argv[1]))
