"""Predicted against measured: `python -m benchmarks.validation FOLDER [OUT.png]` prints a table and draws it.

Each JSON file in the folder holds a `scenario`, and what was `measured` for each vehicle. The barrier test's
pulse is read from `camry-barrier-pulse.csv`, and the small overlaps from `small-overlap.csv`. Only the wheel
drag for rest positions is fitted.
"""

import json
import math
import sys
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benchmarks.scenes import CAMRY, CAMRY_SPEED, barrier_test
from benchmarks.small_overlaps import small_overlaps
from benchmarks.staged_crash import REST_ANGLE, REST_DISTANCE, Crash, fitted_drags
from benchmarks.timing import verdict
from game.simulation.record.poses import Pose, footprint_at
from game.simulation.results.accounts import pulse

DELTA_V, YAW_RATE = 0.08, 0.35  # the targets, as a share and in rad/s
_CAMRY = {"peak crush, m": 0.746, "its time, ms": 74, "pulse, ms": 92, "restitution": 0.165}
_PREDICTED, _MEASURED = "#d8342c", "#222222"


def impacts(crashes: list[Crash], changes: Axes, spins: Axes) -> None:
    print("test        vehicle   delta-V, m/s (measured)   yaw rate, rad/s (measured)")
    rows = []
    for crash in crashes:
        predicted = crash.run().summary()["vehicles"]
        for name, measured in crash.measured.items():
            rows.append(
                [each[key] for key in ("delta_v", "yaw_rate_after") for each in (predicted[name], measured)]
            )
            print("{:12}{:8}{:14.2f} ({:5.2f}){:20.2f} ({:5.2f})".format(crash.name, name, *rows[-1]))
    change, real_change, spin, real_spin = np.transpose(rows)
    misses, spin_misses = np.abs(change / real_change - 1), np.abs(spin - real_spin)
    print(
        f"delta-V:  mean {misses.mean():.1%}, worst {misses.max():.1%}; "
        f"target {DELTA_V:.0%}, {verdict(misses.mean() <= DELTA_V)}"
    )
    print(
        f"yaw rate: mean {spin_misses.mean():.2f} rad/s, worst {spin_misses.max():.2f}; "
        f"target {YAW_RATE}, {verdict(spin_misses.mean() <= YAW_RATE)}"
    )
    for axes, title, real, ours in (
        (changes, "Delta-V, m/s", real_change, change),
        (spins, "Yaw rate, rad/s", real_spin, spin),
    ):
        axes.axline((real[0], real[0]), slope=1, color=_MEASURED, linewidth=1)
        axes.plot(real, ours, "o", color=_PREDICTED)
        axes.set(title=title, xlabel="measured", ylabel="predicted")


def rests(crashes: list[Crash], maps: list[Axes]) -> None:
    print("\ntest        vehicle   fitted drag, front and rear   rest position is off by")
    misses = []
    for crash, axes in zip(crashes, maps):
        drags = fitted_drags(crash)
        run = crash.run(drags)
        for index, (distance, angle) in crash.rest_misses(run).items():
            vehicle, (front, rear) = run.scenario.vehicles[index], drags.reshape(-1, 2)[index]
            print(
                f"{crash.name:12}{vehicle.id:8}{front:18.2f}{rear:10.2f}"
                f"{distance:15.1f} m{angle:6.0f} degrees"
            )
            misses.append((distance, angle))
            rest, track = crash.measured[vehicle.id]["rest"], run.tracks[:, index].position
            real = Pose(complex(rest["x"], rest["y"]), math.radians(rest["heading"]))
            axes.plot(track.real, track.imag, ":", color=_PREDICTED)
            for pose, colour in ((real, _MEASURED), (run.pose(index, run.duration), _PREDICTED)):
                outline = footprint_at(vehicle, pose).outline()
                axes.plot(outline.real, outline.imag, color=colour)
                axes.plot(outline.real[[0, 3]], outline.imag[[0, 3]], color=colour, linewidth=4)
        axes.set(title=f"{crash.name}: rest, m (measured in black)")
        axes.set_aspect(1, "datalim")
    distance, angle = np.mean(misses, axis=0)
    print(
        f"rest: mean {distance:.1f} m and {angle:.0f} degrees; target {REST_DISTANCE} m and {REST_ANGLE}, "
        f"{verdict(distance <= REST_DISTANCE and angle <= REST_ANGLE)}"
    )


def barrier(measured: Path, axes: Axes) -> None:
    print("\nCamry into a barrier, with the sedan's stiffness")
    run, figures = barrier_test(CAMRY_SPEED, spec=CAMRY)
    for (name, real), ours in zip(_CAMRY.items(), figures):
        near = abs(ours - real) <= (0.05 if name == "restitution" else 0.15 * real)
        print(f"{name:15}{ours:7.3g} ({real:5.3g}){ours / real - 1:+7.0%}  {verdict(near)}")
    table = np.genfromtxt(measured, delimiter=",", names=True)
    times, sizes = pulse(run, run.collisions[0], 0)
    axes.plot(1000 * table["t_s"], -table["acceleration_g"], color=_MEASURED, label="measured")
    axes.plot(1000 * times, sizes, color=_PREDICTED, label="predicted")
    axes.set(title="Barrier pulse", xlabel="ms", ylabel="g")
    axes.legend()


def report(folder: Path, picture: Path) -> None:
    files = {path.stem: json.loads(path.read_bytes()) for path in sorted(folder.glob("*.json"))}
    crashes = [Crash(name, each["scenario"], each["measured"]) for name, each in files.items()]
    if not crashes:
        sys.exit(f"{folder}: holds no crash tests")
    at_rest = [each for each in crashes if any("rest" in car for car in each.measured.values())]
    rows = 1 + math.ceil(len(at_rest) / 3)
    figure = Figure(figsize=(13, 4 * rows), layout="constrained")
    axes = [figure.add_subplot(rows, 3, place + 1) for place in range(3 + len(at_rest))]
    impacts(crashes, *axes[:2])
    if at_rest:
        rests(at_rest, axes[3:])
    if (recorded := folder / "camry-barrier-pulse.csv").exists():
        barrier(recorded, axes[2])
    if (table := folder / "small-overlap.csv").exists():
        small_overlaps(table)
    figure.savefig(picture)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    report(Path(sys.argv[1]), Path(sys.argv[2] if len(sys.argv) == 3 else "validation.png"))
