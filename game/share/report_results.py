"""The report's part about what came of a run: its impacts, and notes on them."""

from itertools import chain
from typing import Any

from game.formats.wording.names import name_in
from game.formats.wording.people_text import stories
from game.formats.wording.risk_text import RISK_LABELS, risk_cells, source_notes
from game.formats.wording.summary_text import (
    IMPACT_LABELS,
    driver_notes,
    energy_notes,
    event_notes,
    impact_cells,
)
from game.formats.wording.units import Units
from game.share.pages import MOST_ROWS, Table
from game.teaching.script import Script
from game.teaching.verdict import has_crash
from game.words import local_numbers, tr, translated

_MOST_IMPACTS = MOST_ROWS // 2  # each has a row for either party


def result_sections(script: Script) -> dict[str, Any]:
    """By their names in the template."""
    summary, units = script.summary, script.units
    reasons = chain.from_iterable(script.no_estimate_notes[:_MOST_IMPACTS])
    notes = driver_notes(summary, units) + event_notes(summary, units) + energy_notes(summary)
    has_company = len(summary["vehicles"]) > 1
    return {
        "impacts": _impacts(summary, units),
        "has_crash": has_crash(summary),
        "had_a_close_call": has_company and not script.spared and bool(script.margin),
        "more_impacts": max(len(summary["collisions"]) - _MOST_IMPACTS, 0),
        "risk_sources": source_notes(
            own for each in summary["collisions"] for own in each["vehicles"].values()
        ),
        "no_estimate_notes": list(dict.fromkeys(reasons)),
        "stories": stories(summary, units)[:MOST_ROWS],
        "notes": notes[-MOST_ROWS:],
    }


def _impacts(summary: dict[str, Any], units: Units) -> Table:
    rows = [
        (
            local_numbers(f"{collision['t']:.2f} s"),
            name_in(summary, name),
            name_in(summary, collision["between"][1 - at]),
            *impact_cells(figures, units).values(),
            *risk_cells(figures).values(),
        )
        for collision in summary["collisions"][:_MOST_IMPACTS]
        for at, (name, figures) in enumerate(collision["vehicles"].items())
    ]
    labels = translated(IMPACT_LABELS | RISK_LABELS).values()
    return Table((tr("Time"), tr("Who"), tr("With"), *labels), rows)
