"""The command that brings in a map, a recorder table or a track."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.common import Overwrite, app, check_is_new, check_output, with_progress
from game.errors import CrashlabError

if TYPE_CHECKING:
    from game.importing.source import Source

_ANSWERS = {
    "only": "--only NAME",
    "event": "--event NUMBER",
    "sheet": "--sheet NAME",
    "stretch": "--start and --end, in seconds",
    "centre": "--centre LAT,LON and --radius M",
    "radius": "--radius M",
    "speed unit": "--speed-unit",
    "length unit": "--length-unit",
    "time unit": "--time-unit",
    "angle unit": "the unit in its heading",
}


class Side(StrEnum):
    left = "left"
    right = "right"


def _option(metavar: str, words: str, *names: str) -> object:
    return typer.Option(*names, metavar=metavar, help=words, case_sensitive=False)


@app.command("import")
def bring_in(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT.json")],
    into: Annotated[str | None, _option("SCENARIO", "Add to this scene, and not to an empty one.")] = None,
    vehicle: Annotated[str | None, _option("ID", "The vehicle of that scene that takes the motion.")] = None,
    model: Annotated[str, _option("NAME", "Of new vehicles.")] = "sedan",
    only: Annotated[list[str] | None, _option("NAME", "A recording or a track; may be repeated.")] = None,
    event: Annotated[
        str | None, _option("NUMBER", "Of a vehicle that recorded several; the first by default.")
    ] = None,
    sheet: Annotated[str | None, _option("NAME", "Of a workbook; by default the one with a motion.")] = None,
    column: Annotated[list[str] | None, _option("ROLE=NAME", "Such as speed=V1, or brake= for none.")] = None,
    speed_unit: Annotated[str, _option("UNIT", "Such as km/h or mph.")] = "",
    length_unit: Annotated[str, _option("UNIT", "Such as m or ft.")] = "",
    time_unit: Annotated[str, _option("UNIT", "Such as s, ms or ns.")] = "",
    steering: Annotated[Side, _option("SIDE", "The way that a positive steering angle turns.")] = Side.left,
    tolerance: Annotated[float, _option("M", "How far the keys may stray from a track.")] = 0.1,
    start: Annotated[float | None, _option("S", "From this far into a track.")] = None,
    end: Annotated[float | None, _option("S", "Up to this far into it.")] = None,
    centre: Annotated[str | None, _option("LAT,LON", "Of the part of a map.", "--centre", "--center")] = None,
    radius: Annotated[float | None, _option("M", "Round the centre; 300 by default.")] = None,
    traffic: Annotated[Side | None, _option("SIDE", "The side that a map's traffic keeps to.")] = None,
    overwrite: Overwrite = False,
) -> None:
    """Make a scenario from a map, a recorder table or a track."""
    from game.analysis.background import in_background
    from game.formats.storage.scenario_file import save_scenario
    from game.importing.choices import Choices, Question
    from game.importing.globe import read_origin
    from game.importing.source import Source
    from game.scenario.edits.parts import made
    from game.scenario.file.loading import load
    from game.scenario.scenario import Scenario

    check_output(output, str(file), ".json")
    check_is_new(output, overwrite)
    if (vehicle and not into) or (radius is not None and not centre):
        raise CrashlabError(
            "--vehicle needs --into SCENARIO" if vehicle else "--radius needs --centre LAT,LON"
        )
    source = Source(file)
    scene = load(into) if into else made(Scenario, vehicles=(), title=file.name.partition(".")[0][:200])
    if vehicle:
        scene.index_of(vehicle)
    columns = dict(_column(source, sheet, each) for each in column or ())
    named = {role for role, at in columns.items() if at is not None}
    choices = Choices(
        sheet=sheet,
        kind=_kind_with(named),
        columns=columns,
        units={
            kind: unit
            for kind, unit in (("speed", speed_unit), ("length", length_unit), ("time", time_unit))
            if unit
        },
        only=tuple(only or ()),
        event=event,
        vehicle=vehicle,
        model=model,
        steers_left=steering == Side.left,
        tolerance=tolerance,
        start=start,
        end=end,
        centre=read_origin(centre) if centre else None,
        radius=Choices.radius if radius is None else radius,
        traffic=traffic and traffic.value,
    )
    try:
        imported = with_progress(
            "Importing", in_background(lambda report: source.bring_into(scene, choices, report))
        )
    except Question as question:
        answer = _ANSWERS.get(question.about, f"--column {question.about}=NAME")
        raise CrashlabError(f"{question} Give {answer}.") from None
    save_scenario(imported.scenario, output)
    print(*imported.notes, f"Saved as {output}", sep="\n")


def _kind_with(roles: set[str]) -> str | None:
    """The kind of table that alone has those columns. A speed is a recorder's, by itself."""
    from game.importing.columns import ROLES

    if roles - set(ROLES["recorder"]):
        return "track"
    return "recorder" if roles - {"time", "name"} else None


def _column(source: "Source", sheet: str | None, wish: str) -> tuple[str, int | None]:
    """A column is named by its heading or its number."""
    from game.importing.columns import ROLES
    from game.scenario.hints import nearest

    role, _, name = (each.strip().casefold() for each in wish.partition("="))
    roles = list(dict.fromkeys(role for each in ROLES.values() for role in each))
    if role not in roles or not source.is_table:
        raise CrashlabError(
            f"--column {wish}: {nearest(role, roles) if source.is_table else 'is only for tables'}"
        )
    names = [each.name.casefold() for each in source.read_table(sheet).headings]
    known = {str(at + 1): at for at in range(len(names))} | {each: names.index(each) for each in names}
    if name and name not in known:
        raise CrashlabError(f'{source.path}: has no column "{name}"; {nearest(name, names)}')
    return role, known.get(name)
