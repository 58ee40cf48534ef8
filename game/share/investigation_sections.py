"""The report's part about an investigation."""

from collections.abc import Collection
from typing import Any

from game.analysis.background import Report, finished
from game.analysis.reconstruction.fit import misses, score
from game.analysis.reconstruction.solution import Solution
from game.analysis.reconstruction.solution_text import miss_cells, solution_lines, solution_verdict
from game.analysis.reconstruction.solver import Solver
from game.analysis.what_if.avoidance import POOR_FIT, avoidance, could_avoid
from game.analysis.what_if.inputs import shown_as
from game.analysis.what_if.sweep import Sweep, sweep_line
from game.errors import CrashlabError
from game.formats.wording.units import Units
from game.share.charts import sweep_charts
from game.share.pages import Table
from game.simulation.recording import Recording

_MOST_VEHICLES = 30  # with more, the many runs would hold a report up for minutes


def evidence_rows(run: Recording, units: Units) -> Table:
    rows = []
    for vehicle, found in ((each, each.evidence) for each in run.scenario.vehicles if each.evidence):
        places = {"came to rest at": found.rest, "rider lay at": found.rider}
        facts = [
            f"{words} ({units.length(each.x)}, {units.length(each.y)})"
            for words, each in places.items()
            if each
        ]
        facts += (
            [f"facing {found.rest.heading:.0f}°"] if found.rest and found.rest.heading is not None else []
        )
        facts += [f"crushed {units.length(found.crush.depth, 2)}"] if found.crush else []
        facts += [f"a skid of {units.length(each.footprint.length)}" for each in found.skids]
        rows.append((vehicle.id, "; ".join(facts)))
    if spot := run.scenario.impact_point:
        rows.append(("", f"the point of impact, at ({units.length(spot.x)}, {units.length(spot.y)})"))
    return Table(("Who", "What was found"), rows)


def findings(
    run: Recording, units: Units, chosen: Collection[str], solution: Solution | None, report: Report
) -> dict[str, Any]:
    found = misses(run)
    values: dict[str, Any] = {
        "fit": f"{score(found):.0%}",
        "misses": Table(
            ("Evidence", "This run is off by", "Allowed"), [miss_cells(each, units) for each in found]
        ),
        "solution": [],
        "verdict": "",
        "workings": [],
        "avoidance": [],
    }
    if len(run.hit_at) > _MOST_VEHICLES:
        return values
    try:
        if run.scenario.has_evidence:
            solution = solution or Solver(run.scenario, chosen).solve(report)
            values |= {
                "solution": solution_lines(solution, units),
                "verdict": solution_verdict(solution),
                "workings": solution.workings(units),
            }
    except CrashlabError as error:
        values["verdict"] = str(error).removeprefix(f"{run.scenario.source}: ")
    if run.scenario.has_evidence and not (
        solution and solution.verdict == "fits" and score(found) >= POOR_FIT
    ):
        return values  # the run is only a trial, so how to avoid its crash says nothing of the real one
    values["avoidance"] = [
        " ".join(finished(avoidance(run, at), lambda _: report(1.0)).sentences(units))
        for at in could_avoid(run)
    ]
    return values


def swept(tally: Sweep | None, units: Units) -> dict[str, Any] | None:
    if not (tally and tally.sample):
        return None
    shown = ((each, *shown_as(each, units)) for each in tally.ranges)
    ranges = [
        f"{label} from {each.low * factor:.3g} to {each.high * factor:.3g} {unit}".strip()
        for each, label, unit, factor in shown
    ]
    return {
        "words": f"With {' and '.join(ranges)}, {sweep_line(tally)} {tally.other_crashes_line()}".strip(),
        "charts": sweep_charts(tally, units),
    }
