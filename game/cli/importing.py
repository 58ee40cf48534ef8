"""The command that brings in a map, a recorder table or a track."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.app import command
from game.cli.common import Overwrite, check_is_new, check_output, with_progress
from game.errors import CrashlabError
from game.words import tr, tr_later

if TYPE_CHECKING:
    from game.importing.choices import Question
    from game.importing.source import Source

_ANSWERS = {  # by what a question is about
    "only": tr_later("Give --only NAME."),
    "event": tr_later("Give --event NUMBER."),
    "sheet": tr_later("Give --sheet NAME."),
    "stretch": tr_later("Give --start and --end, in seconds."),
    "centre": tr_later("Give --centre LAT,LON and --radius M."),
    "radius": tr_later("Give --radius M."),
    "speed unit": tr_later("Give --speed-unit."),
    "length unit": tr_later("Give --length-unit."),
    "time unit": tr_later("Give --time-unit."),
    "angle unit": tr_later("Give the unit in its heading."),
}


class Side(StrEnum):
    left = "left"
    right = "right"


def _option(metavar: str, words: str, *names: str) -> object:
    return typer.Option(*names, metavar=metavar, help=words, case_sensitive=False)


@command("import", tr("Make a scenario from a map, a recorder table or a track."))
def bring_in(
    file: Annotated[Path, typer.Argument(metavar=tr("FILE"))],
    output: Annotated[Path, typer.Option("--output", "-o", metavar=tr("OUT.json"))],
    into: Annotated[
        str | None, _option(tr("SCENARIO"), tr("Add to this scene, and not to an empty one."))
    ] = None,
    vehicle: Annotated[
        str | None, _option("ID", tr("The vehicle of that scene that takes the motion."))
    ] = None,
    model: Annotated[str, _option(tr("NAME"), tr("Of new vehicles."))] = "sedan",
    only: Annotated[
        list[str] | None, _option(tr("NAME"), tr("A recording or a track; may be repeated."))
    ] = None,
    event: Annotated[
        str | None, _option(tr("NUMBER"), tr("Of a vehicle that recorded several; the first by default."))
    ] = None,
    sheet: Annotated[
        str | None, _option(tr("NAME"), tr("Of a workbook; by default the one with a motion."))
    ] = None,
    column: Annotated[
        list[str] | None, _option(tr("ROLE=NAME"), tr("Such as speed=V1, or brake= for none."))
    ] = None,
    speed_unit: Annotated[str, _option(tr("UNIT"), tr("Such as km/h or mph."))] = "",
    length_unit: Annotated[str, _option(tr("UNIT"), tr("Such as m or ft."))] = "",
    time_unit: Annotated[str, _option(tr("UNIT"), tr("Such as s, ms or ns."))] = "",
    steering: Annotated[
        Side, _option(tr("SIDE"), tr("The way that a positive steering angle turns."))
    ] = Side.left,
    tolerance: Annotated[float, _option("M", tr("How far the keys may stray from a track."))] = 0.1,
    start: Annotated[float | None, _option("S", tr("From this far into a track."))] = None,
    end: Annotated[float | None, _option("S", tr("Up to this far into it."))] = None,
    centre: Annotated[
        str | None, _option(tr("LAT,LON"), tr("Of the part of a map."), "--centre", "--center")
    ] = None,
    radius: Annotated[float | None, _option("M", tr("Round the centre; 300 by default."))] = None,
    traffic: Annotated[
        Side | None, _option(tr("SIDE"), tr("The side that a map's traffic keeps to."))
    ] = None,
    overwrite: Overwrite = False,
) -> None:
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
    if vehicle and not into:
        raise CrashlabError(tr("--vehicle needs --into SCENARIO"))
    if radius is not None and not centre:
        raise CrashlabError(tr("--radius needs --centre LAT,LON"))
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
            tr("Importing"), in_background(lambda report: source.bring_into(scene, choices, report))
        )
    except Question as question:
        raise _with_answer(question) from None
    save_scenario(imported.scenario, output)
    print(*imported.notes, tr("Saved as {file}").format(file=output), sep="\n")


def _with_answer(question: "Question") -> CrashlabError:
    """It adds the option that settles the question."""
    if question.about in _ANSWERS:
        answer = tr(_ANSWERS[question.about])
    else:
        answer = tr("Give --column {role}=NAME.").format(role=question.about)
    return CrashlabError(
        f"{question.cause} {answer}", source=question.source, line=question.line, column=question.column
    )


def _kind_with(roles: set[str]) -> str | None:
    """The kind of table that alone has those columns. A speed is a recorder's, by itself."""
    from game.importing.roles import ROLES

    if roles - set(ROLES["recorder"]):
        return "track"
    return "recorder" if roles - {"time", "name"} else None


def _column(source: "Source", sheet: str | None, wish: str) -> tuple[str, int | None]:
    """A column is named by its heading or its number."""
    from game.importing.roles import ROLES
    from game.scenario.hints import nearest

    role, _, name = (each.strip().casefold() for each in wish.partition("="))
    roles = list(dict.fromkeys(role for each in ROLES.values() for role in each))
    if not source.is_table:
        raise CrashlabError(tr("is only for tables"), source=f"--column {wish}")
    if role not in roles:
        raise CrashlabError(nearest(role, roles), source=f"--column {wish}")
    names = [each.name.casefold() for each in source.read_table(sheet).headings]
    known = {str(at + 1): at for at in range(len(names))} | {each: names.index(each) for each in names}
    if name and name not in known:
        cause = tr('has no column "{name}"; {hint}').format(name=name, hint=nearest(name, names))
        raise CrashlabError(cause, source=source.path)
    return role, known.get(name)
