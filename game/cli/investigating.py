"""Commands that work back from evidence, or ask about many runs."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.app import command
from game.cli.common import (
    AsJson,
    Overwrite,
    ScenarioName,
    Units,
    UnitSystem,
    check_is_new,
    check_output,
    with_progress,
)
from game.errors import CrashlabError
from game.words import tr

if TYPE_CHECKING:
    from game.analysis.what_if.sweep import Sweep
    from game.scenario.scenario import Scenario

Choice = StrEnum("Choice", ["angles", "contact", "friction", "braking"])
Unknowns = Annotated[
    list[Choice] | None,
    typer.Option("--unknown", case_sensitive=False, help=tr("Besides the speeds; may be repeated.")),
]
Vary = Annotated[
    list[str] | None,
    typer.Option(
        metavar=tr("NAME=LOW:HIGH"), help=tr("As in red.speed=10:20, in SI units; may be repeated.")
    ),
]
Runs = Annotated[int, typer.Option(min=1, max=10_000_000)]
Seed = Annotated[int, typer.Option(min=0)]
Threads = Annotated[int | None, typer.Option(min=1, max=64, help=tr("All cores by default."))]


@command("solve", tr("Find the impact speeds that fit the file's evidence."))
def solve(
    scenario: ScenarioName,
    as_json: AsJson = False,
    unknown: Unknowns = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar=tr("OUT.json"), help=tr("Save the best fit."))
    ] = None,
    seed: Seed = 0,
    threads: Threads = None,
    units: Units = UnitSystem.metric,
    overwrite: Overwrite = False,
) -> None:
    from game.scenario.file.loading import load

    loaded = load(scenario)
    loaded.check_is_no_homework()
    check_output(output, loaded.source, ".json")
    check_is_new(output, overwrite)

    from game.analysis.background import in_background
    from game.analysis.reconstruction.solution_text import miss_sentence, solution_lines, solution_verdict
    from game.analysis.reconstruction.solver import Solver
    from game.formats.storage.scenario_file import save_scenario
    from game.formats.wording.units import UNITS

    solver = Solver(loaded, unknown or (), seed)
    solution = with_progress(tr("Solving"), in_background(lambda report: solver.solve(report, threads)))
    if output:
        save_scenario(solution.scenario, output)
    if as_json:
        print(json.dumps(solution.as_json(), indent=2))
        return
    print(*solution_lines(solution, UNITS[units]), solution_verdict(solution), sep="\n")
    for miss in (each for each in solution.misses if not each.fits):
        print(miss_sentence(miss, UNITS[units]))
    for working in solution.workings(UNITS[units]):
        print(f"\n{working.title}", *working.steps, sep="\n  ")


@command("sweep", tr("Run a scenario many times, with inputs spread evenly over ranges."))
def sweep(
    scenario: ScenarioName,
    vary: Vary = None,
    runs: Runs = 1000,
    as_json: AsJson = False,
    seed: Seed = 0,
    threads: Threads = None,
    units: Units = UnitSystem.metric,
) -> None:
    from game.scenario.file.loading import load

    loaded = load(scenario)
    if not vary:
        raise CrashlabError(tr("Say what to vary, as in --vary red.speed=10:20"))

    from game.analysis.what_if.sweep import sweep_line
    from game.formats.wording.units import UNITS

    tally, shown = swept(loaded, vary, runs, seed, threads), UNITS[units]
    print(json.dumps(tally.as_json(), indent=2) if as_json else sweep_line(tally))
    if tally.other_crashes and not as_json:
        print(tally.other_crashes_line())
    if tally.crashes and not as_json:
        edges, counts = tally.histogram(tally.hardness, 12)
        print()
        if tally.hardness == "delta_v":
            print(tr("The higher delta-V of the first collision, up to"))
        else:
            print(tr("The speed at which the crash begins, up to"))
        for edge, count in zip(edges[1:].tolist(), counts.tolist()):
            print(f"{shown.speed(edge):>12} {count:8,} {'#' * round(40 * count / counts.max())}")


def swept(
    scenario: "Scenario", vary: list[str], runs: int, seed: int = 0, threads: int | None = None
) -> "Sweep":
    from game.analysis.background import in_background
    from game.analysis.what_if import sweep as sweeps
    from game.analysis.what_if.inputs import read_range

    tally = sweeps.Sweep([read_range(each) for each in vary])
    return with_progress(
        tr("Sweeping"),
        in_background(lambda report: sweeps.sweep(scenario, tally, runs, seed, threads, report)),
    )


@command(
    "avoid", tr("Find the highest speed, and the latest reaction, at which each driver avoids the crash.")
)
def avoid(scenario: ScenarioName, as_json: AsJson = False, units: Units = UnitSystem.metric) -> None:
    from game.scenario.file.loading import load

    loaded = load(scenario)

    from game.analysis.background import in_background
    from game.analysis.what_if.avoidance import NOTHING_TO_AVOID, avoidances, late_crash_note
    from game.formats.wording.units import UNITS
    from game.simulation.simulation import simulate

    run = simulate(loaded)
    if note := late_crash_note(run):
        print(note, file=sys.stderr)
    found = with_progress(tr("Trying"), in_background(lambda report: avoidances(run, report)))
    if as_json:
        print(json.dumps([each.as_json() for each in found], indent=2))
    else:
        print("\n".join(" ".join(each.sentences(UNITS[units])) for each in found) or tr(NOTHING_TO_AVOID))
