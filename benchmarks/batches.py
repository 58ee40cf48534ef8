"""Sweeps and the solver against bare pymunk, which has two bodies and no tyres, for 5 s at 240 Hz."""

import tracemalloc

from benchmarks.pymunk_peer import run_bare
from benchmarks.scenes import junction_crashes
from benchmarks.solving import random_case
from benchmarks.timing import median_ms, show
from game.analysis.reconstruction.solver import Solver
from game.analysis.what_if.inputs import Range
from game.analysis.what_if.sweep import Sweep, sweep


def swept(seed: int, runs: int = 2000) -> Sweep:
    scenario = junction_crashes(1, seed)
    starts = ((each.id, each.start.speed) for each in scenario.vehicles if each.start)
    return sweep(
        scenario, Sweep([Range(f"{name}.speed", 0.9 * speed, 1.1 * speed) for name, speed in starts]), runs
    )


def report() -> None:
    bare = median_ms(run_bare, [junction_crashes(1, seed) for seed in range(60)])
    each = median_ms(swept, range(1, 6)) / 2000
    show("a run in a sweep, on all cores", each, "ms")
    show("  against bare pymunk", bare / each, "x", 4)
    solving = median_ms(lambda case: Solver(case).solve(), [random_case(seed)[0] for seed in range(200, 207)])
    show("a two-car solve", solving, "ms")
    show("  in runs of bare pymunk", solving / bare, "runs", most=3000)
    peaks = []
    for runs in (10_000, 100_000):
        tracemalloc.start()
        swept(1, runs)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    show("memory of 100,000 runs, over that of 10,000", peaks[1] / peaks[0], "x")
