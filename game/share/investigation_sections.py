"""The report's sections on the evidence, the solution, avoidance and a sweep."""

from collections.abc import Collection, Iterator
from functools import reduce
from typing import Any

from game.analysis.background import Report
from game.analysis.reconstruction.fit import misses, score
from game.analysis.reconstruction.solution import Solution
from game.analysis.reconstruction.solution_text import miss_cells, solution_lines, solution_verdict
from game.analysis.reconstruction.solver import Solver
from game.analysis.what_if.avoidance import POOR_FIT, avoidances
from game.analysis.what_if.inputs import Range, shown_as
from game.analysis.what_if.sweep import Sweep
from game.errors import CrashlabError
from game.formats.wording.units import Units
from game.scenario.evidence import Evidence
from game.share.charts import sweep_charts
from game.share.pages import Table
from game.simulation.recording import Recording
from game.words import tr

_MOST_VEHICLES = 30  # with more, the many runs would hold a report up for minutes


def evidence_rows(run: Recording, units: Units) -> Table:
    rows = [
        (each.id, "; ".join(_facts(each.evidence, units))) for each in run.scenario.vehicles if each.evidence
    ]
    if spot := run.scenario.impact_point:
        rows.append(
            ("", tr("the point of impact, at {place}").format(place=place_text(spot.position, units)))
        )
    return Table((tr("Who"), tr("What was found")), rows)


def _facts(found: Evidence, units: Units) -> Iterator[str]:
    if found.rest:
        yield tr("came to rest at {place}").format(place=place_text(found.rest.position, units))
    if found.rider:
        yield tr("rider lay at {place}").format(place=place_text(found.rider.position, units))
    if found.rest and found.rest.heading is not None:
        yield tr("facing {heading:.0f}°").format(heading=found.rest.heading)
    if found.rolled_over is not None:
        yield tr("rolled over") if found.rolled_over else tr("stayed on its wheels")
    if found.crush:
        yield tr("crushed {depth}").format(depth=units.length(found.crush.depth, 2))
    for skid in found.skids:
        yield tr("a skid of {length}").format(length=units.length(skid.footprint.length))


def place_text(position: complex, units: Units) -> str:
    return f"({units.length(position.real)}, {units.length(position.imag)})"


def findings(
    run: Recording, units: Units, chosen: Collection[str], solution: Solution | None, report: Report
) -> dict[str, Any]:
    found = misses(run)
    values: dict[str, Any] = {
        "fit": f"{score(found):.0%}",
        "misses": Table(
            (tr("Evidence"), tr("This run is off by"), tr("Allowed")),
            [miss_cells(each, units) for each in found],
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
        values["verdict"] = error.cause
    if run.scenario.has_evidence and not (
        solution and solution.verdict == "fits" and score(found) >= POOR_FIT
    ):
        return values  # the run is only a trial, so how to avoid its crash says nothing of the real one
    values["avoidance"] = [" ".join(each.sentences(units)) for each in avoidances(run, lambda _: report(1.0))]
    return values


def swept(tally: Sweep | None, units: Units) -> dict[str, Any] | None:
    if not (tally and tally.sample):
        return None
    ranges = reduce(
        lambda one, other: tr("{one} and {other}").format(one=one, other=other),
        (_range_text(each, units) for each in tally.ranges),
    )
    share = tr("With {ranges}, {share:.1%} of {runs:,} runs crash.").format(
        ranges=ranges, share=tally.crash_share, runs=tally.started
    )
    sentences = share, tally.rollovers_line(), tally.left_out_line(), tally.other_crashes_line()
    return {"words": " ".join(filter(None, sentences)), "charts": sweep_charts(tally, units)}


def _range_text(wanted: Range, units: Units) -> str:
    label, unit, factor = shown_as(wanted, units)
    words = tr("{input} from {low:.3g} to {high:.3g} {unit}")
    return words.format(input=label, low=wanted.low * factor, high=wanted.high * factor, unit=unit).strip()
