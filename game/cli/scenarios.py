"""Commands that open, run and describe scenarios."""

import json
import os
import sys
from pathlib import Path
from typing import Annotated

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
)
from game.formats.storage.outputs import Kind
from game.words import tr


@command("play", tr("Open the window. This is the default command."))
def play(scenario: Annotated[str | None, typer.Argument(metavar=tr("[SCENARIO]"))] = None) -> None:
    from game.formats.storage.part_file import kind_of
    from game.loop import run_window
    from game.scenario.file.loading import load, read_json

    is_own = scenario is not None and os.path.isfile(scenario) and kind_of(read_json(Path(scenario)))
    run_window(None if scenario is None else Path(scenario) if is_own else load(scenario))


@command("edit", tr("Open the editor, on a scenario or on an empty field."))
def edit(scenario: Annotated[str | None, typer.Argument(metavar=tr("[SCENARIO]"))] = None) -> None:
    from game.loop import run_window
    from game.scenario.file.loading import load

    run_window(load(scenario) if scenario is not None else None, editing=True)


@command("list", tr("List the bundled scenarios."))
def list_levels(as_json: AsJson = False) -> None:
    from game.scenario.file.library import levels

    rows = [
        {"name": name, "title": each.title if as_json else tr(each.title), "defensive": each.defensive}
        for name, each in levels()
    ]
    print(
        json.dumps(rows, indent=2)
        if as_json
        else "\n".join(f"{row['name']:32}  {row['title']}" for row in rows)
    )


@command("run", tr("Simulate a scenario and print what happened."))
def run(
    scenario: ScenarioName,
    as_json: AsJson = False,
    csv: Annotated[
        Path | None, typer.Option(metavar=tr("OUT"), help=tr("Write every step of every vehicle."))
    ] = None,
    units: Units = UnitSystem.metric,
    overwrite: Overwrite = False,
) -> None:
    from game.scenario.file.loading import load

    loaded = load(scenario)
    check_output(csv, loaded.source)
    check_is_new(csv, overwrite, Kind.TRACE)

    from game.formats.tables.trace import write_trace
    from game.formats.wording.summary_text import summary_text
    from game.formats.wording.units import UNITS
    from game.scenario.file.translation import in_language
    from game.simulation.simulation import simulate
    from game.teaching.script import Script

    recording = simulate(loaded)
    if csv:
        write_trace(recording, csv)
    script = Script(recording, UNITS[units])
    for warning in script.warnings():
        print(f"{loaded.source}: lesson: {warning}", file=sys.stderr)
    if loaded.case:
        warning = tr(
            "this is a case, so its speeds are only a first guess; "
            "`crashlab solve` finds them from the evidence"
        )
        print(f"{loaded.source}: {warning}", file=sys.stderr)
    summary = script.summary
    print(
        json.dumps(summary, indent=2)
        if as_json
        else summary_text(in_language(loaded).title, summary, UNITS[units])
    )


@command("vehicle", tr("Print the mass, centre and inertia of loaded vehicles, in the first one's axes."))
def vehicle(
    scenario: ScenarioName,
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help=tr("One vehicle, or several to add up."))],
    as_json: AsJson = False,
    part: Annotated[list[str] | None, typer.Option(help=tr("Count only this part; may be repeated."))] = None,
    marker: Annotated[
        str | None, typer.Option(metavar=tr("X,Y,Z[,YAW,PITCH,ROLL]"), help=tr("Take moments about it."))
    ] = None,
    at: Annotated[float, typer.Option(metavar="T", help=tr("When to take several vehicles' places."))] = 0.0,
) -> None:
    from game.analysis.mass_report import mass_report, parts_named, read_marker
    from game.formats.wording.mass_text import mass_lines
    from game.scenario.file.loading import load

    report = mass_report(
        parts_named(load(scenario), ids, part or [], at), read_marker(marker) if marker else None
    )
    print(json.dumps(report, indent=2) if as_json else "\n".join(mass_lines(report)))


@command("schema", tr("Print the JSON Schema of scenario files."))
def schema() -> None:
    from game.formats.storage.scenario_file import schema_text

    print(schema_text(), end="")
