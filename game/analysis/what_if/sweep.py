"""Runs a scenario over ranges of its inputs. Only tallies and a sample are kept, so memory stays flat."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import qmc

from game.analysis.background import Report
from game.analysis.reconstruction.fit import pose_at_impact
from game.analysis.what_if.counting import Counting
from game.analysis.what_if.inputs import Inputs, Range, shown_as
from game.errors import CrashlabError
from game.formats.wording.units import Units
from game.scenario.scenario import Scenario
from game.simulation.batch import Batch
from game.simulation.results.rollover import rolls_at
from game.simulation.settling import settled
from game.words import tr

MOST_RANGES = 12
SAMPLE = 1500  # the first runs, which are spread evenly over the ranges
BIN = 0.5  # m/s
_BINS, _MOST_RESTS = 400, 4
_MOST_AT_ONCE, _LAP = 256, 0.1  # runs for each thread; s between reports, at which it can be cancelled


class Trial(NamedTuple):
    """Speeds are the highest in the first collision that counts, and 0 if it has none."""

    crashes: bool
    impact_speed: float
    delta_v: float | None  # None if it only meets the ground
    rests: tuple[tuple[int, complex], ...]  # of the first few vehicles that were hit
    another_crash: bool = False  # there is none that counts, but one that doesn't
    rolls_over: bool = False


@dataclass
class Sweep:
    ranges: Sequence[Range]
    runs: int = 0
    crashes: int = 0
    rollovers: int = 0  # among the crashes
    impossible: int = 0  # runs that could not start
    other_crashes: int = 0  # runs with only collisions that don't count
    counts: dict[str, np.ndarray] = field(
        default_factory=lambda: {name: np.zeros(_BINS, int) for name in ("impact_speed", "delta_v")}
    )
    sample: list[tuple[list[float], Trial]] = field(default_factory=list)

    @property
    def started(self) -> int:
        return self.runs - self.impossible

    @property
    def crash_share(self) -> float:
        return self.crashes / max(self.started, 1)

    def add(self, values: list[float], trial: Trial | None) -> None:
        self.runs += 1
        if trial is None:
            self.impossible += 1
            return
        if len(self.sample) < SAMPLE:
            self.sample.append((values, trial))
        self.other_crashes += trial.another_crash
        if trial.crashes:
            self.crashes += 1
            self.rollovers += trial.rolls_over
            for name, counts in self.counts.items():
                if (speed := getattr(trial, name)) is not None:
                    counts[min(int(speed / BIN), _BINS - 1)] += 1

    def left_out_line(self) -> str:
        if not self.impossible:
            return ""
        return tr("{count:,} could not start, and are left out.").format(count=self.impossible)

    def rollovers_line(self) -> str:
        if not self.rollovers:
            return ""
        return tr("In {count:,} of the crashes, a vehicle rolls over.").format(count=self.rollovers)

    def other_crashes_line(self) -> str:
        if not self.other_crashes:
            return ""
        return tr("In {count:,} more, that crash is avoided but another follows.").format(
            count=self.other_crashes
        )

    @property
    def hardness(self) -> str:
        """The figure that says how hard they crash. Those that only meet the ground have no delta-V."""
        return "delta_v" if self.counts["delta_v"].sum() == self.crashes else "impact_speed"

    def histogram(self, name: str, most_bars: int = _BINS) -> tuple[np.ndarray, np.ndarray]:
        """Edges in m/s, and the number of crashes between each two."""
        counts = np.trim_zeros(self.counts[name], "b")
        merged = max(-(-len(counts) // most_bars), 1)
        counts = np.pad(counts, (0, -len(counts) % merged)).reshape(-1, merged).sum(axis=1)
        return np.arange(len(counts) + 1) * BIN * merged, counts

    def map_of(
        self, sample: list[tuple[list[float], Trial]], units: Units
    ) -> tuple[tuple[str, str], np.ndarray]:
        """Two axes, and where each run lies on them: the first two inputs, or the only one and how hard."""
        has_delta_v = all(trial.delta_v is not None for _, trial in sample)
        shown = [shown_as(each, units) for each in self.ranges[:2]] + [
            (
                tr("delta-V") if has_delta_v else tr("impact speed"),
                units.speed_unit,
                units.per_metre_per_second,
            )
        ]
        rows = [
            [*values[:2], trial.delta_v if has_delta_v else trial.impact_speed][:2]
            for values, trial in sample
        ]
        points = np.array(rows) * [each[2] for each in shown[:2]]
        across, up = (f"{label}, {unit}" if unit else label for label, unit, _ in shown[:2])
        return (across, up), points

    def as_json(self) -> dict[str, Any]:
        histograms = {name: self.histogram(name) for name in self.counts}
        return {
            "runs": self.runs,
            "crash_share": self.crash_share,
            "crashes": self.crashes,
            "rollovers": self.rollovers,
            "other_crashes": self.other_crashes,
            "impossible": self.impossible,
            "varied": {each.name: [each.low, each.high] for each in self.ranges},
            "histograms": {
                name: {"edges": edges.tolist(), "counts": counts.tolist()}
                for name, (edges, counts) in histograms.items()
            },
        }


def sweep_line(sweep: Sweep) -> str:
    share = tr("{share:.1%} of {runs:,} runs crash.").format(share=sweep.crash_share, runs=sweep.started)
    return " ".join(filter(None, (share, sweep.rollovers_line(), sweep.left_out_line())))


def sweep(
    scenario: Scenario,
    tally: Sweep,
    runs: int,
    seed: int = 0,
    threads: int | None = None,
    report: Report = lambda _: None,
) -> Sweep:
    """Fills `tally`, which another thread may look at meanwhile."""
    inputs, (names, lows, highs) = Inputs(scenario), zip(*tally.ranges)
    if len(set(names)) < len(names) or len(names) > MOST_RANGES:
        raise CrashlabError(
            tr("Vary each input only once, and at most {most} of them.").format(most=MOST_RANGES)
        )
    for each in tally.ranges:
        inputs.check(each)
    counting = inputs.counting(names)

    def attempt(values: list[float]) -> Trial | None:
        try:
            return _trial(inputs.with_values(dict(zip(names, values))), counting)
        except CrashlabError:
            return None

    spread = qmc.Halton(len(names), seed=seed)
    with Batch(threads) as batch:
        at_once = 2
        while tally.runs < runs:
            shares, began = spread.random(min(at_once * batch.threads, runs - tally.runs)), time.monotonic()
            rows = (lows + shares * np.subtract(highs, lows)).tolist()
            for values, trial in zip(rows, batch.each(attempt, rows)):
                tally.add(values, trial)
            report(tally.runs / runs)
            if time.monotonic() - began < _LAP:
                at_once = min(2 * at_once, _MOST_AT_ONCE)
    if tally.impossible == tally.runs:
        cause = tr("none of those runs can start, since vehicles overlap in all of them")
        raise CrashlabError(cause, source=scenario.source)
    return tally


def _trial(scenario: Scenario, counting: Counting) -> Trial:
    run = settled(scenario)
    rows, rolling = counting.counted(run), counting.rolling(run)
    if not rows and not rolling:
        return Trial(False, 0.0, 0.0, (), bool(counting.others(run)))
    collisions = [run.collisions[row] for row in rows]
    hit = sorted({at for each in collisions for at in each.pair if at in run.entities.vehicles} | {*rolling})
    places = run.tracks[-1].position.tolist()
    rests = tuple((at, places[at]) for at in hit[:_MOST_RESTS])
    rolls = any(rolls_at(run, at) < math.inf for at in hit)
    impact = next((each for each in collisions if run.entities.ground not in each.pair), None)
    if impact is None:
        speed = max(pose_at_impact(run, at).speed for at in hit)
        return Trial(True, speed, None, rests, rolls_over=rolls)
    speed = max(abs(each.velocity_before) for each in impact.parties)
    return Trial(True, speed, max(each.delta_v for each in impact.parties), rests, rolls_over=rolls)
