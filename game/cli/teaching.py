"""Commands for teachers: worksheets, handouts, marks, slides and other programs' formats."""

import json
import re
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from game.catalogues import own_folder, start_language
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
from game.cli.sharing import Output
from game.errors import CrashlabError
from game.formats.storage.outputs import Kind
from game.scenario.hints import nearest
from game.words import tr

_EXPORTS = {".glb": Kind.GLTF, ".xosc": Kind.ASAM, ".pptx": Kind.SLIDES}


@command("export", tr("Save a scenario as glTF or OpenSCENARIO, or a lesson as PowerPoint."))
def export(
    scenario: ScenarioName, output: Output, units: Units = UnitSystem.metric, overwrite: Overwrite = False
) -> None:
    check_output(output, scenario, *_EXPORTS)
    check_is_new(output, overwrite, _EXPORTS[suffix := output.suffix.lower()])
    if suffix == ".pptx":
        _export_slides(scenario, output, units)
        return
    from game.scenario.file.loading import load
    from game.simulation.simulation import simulate

    if suffix == ".glb":
        from game.share.gltf import save_gltf

        with_progress(tr("Writing"), save_gltf(simulate(load(scenario)), output))
    else:
        from game.share.open_scenario import roads_beside, save_open_scenario

        check_is_new(roads_beside(output), overwrite, Kind.ASAM)
        with_progress(tr("Writing"), save_open_scenario(simulate(load(scenario)), output))


def _export_slides(lesson: str, output: Path, units: str) -> None:
    from game.classroom.plan import lesson_file, load_plan
    from game.formats.wording.units import UNITS
    from game.render.display import Display
    from game.share.slides import looks_for, save_slides

    plan = load_plan(lesson_file(lesson))
    with closing(Display((64, 64), hidden=True)) as display:
        with_progress(
            tr("Filming"), save_slides(display.gl, plan, looks_for(display, UNITS[units]), False, output)
        )


@command("worksheets", tr("Save a numbered worksheet for each student, and a key beside them."))
def worksheets(
    lab: Annotated[str, typer.Argument(metavar=tr("LAB"), help="stopping, collision, crumple, tipping")],
    output: Output,
    count: Annotated[int, typer.Option(metavar="N", help=tr("How many students."))] = 30,
    seed: Annotated[int, typer.Option(metavar="N", help=tr("Another number gives other figures."))] = 1,
    units: Units = UnitSystem.metric,
    overwrite: Overwrite = False,
) -> None:
    from game.classroom.labs import LABS
    from game.formats.wording.units import UNITS
    from game.share.worksheets import MOST_SHEETS, key_beside, save_worksheets

    if lab.lower() not in LABS:
        raise CrashlabError(
            tr('there is no "{name}"; {hint}').format(name=lab, hint=nearest(lab, list(LABS)))
        )
    if not 1 <= count <= MOST_SHEETS:
        cause = tr("must be from {least} to {most}").format(least=1, most=MOST_SHEETS)
        raise CrashlabError(cause, source=f"--count {count}")
    check_output(output, lab, ".html", ".htm")
    for each in (output, key_beside(output)):
        check_is_new(each, overwrite, Kind.WORKSHEETS)
    with_progress(tr("Writing"), save_worksheets(LABS[lab.lower()], count, UNITS[units], seed, output))


@command("handout", tr("Save a case for students, without its solver, its workings or its truth."))
def hand_out(scenario: ScenarioName, output: Output, overwrite: Overwrite = False) -> None:
    from game.classroom.cases import handout
    from game.formats.storage.scenario_file import save_scenario
    from game.scenario.file.loading import load
    from game.scenario.file.translation import in_language

    loaded = in_language(load(scenario), names_too=True)
    check_output(output, loaded.source, ".json")
    check_is_new(output, overwrite)
    save_scenario(handout(loaded), output)


@command("mark", tr("Mark the drives and answers that students have handed in."))
def mark(
    folder: Annotated[Path, typer.Argument(metavar=tr("FOLDER"))],
    as_json: AsJson = False,
    csv: Annotated[Path | None, typer.Option(metavar=tr("OUT"), help=tr("Save the table too."))] = None,
    units: Units = UnitSystem.metric,
    overwrite: Overwrite = False,
) -> None:
    check_output(csv, str(folder))
    check_is_new(csv, overwrite, Kind.MARKS)

    from game.classroom.marking import marks_in, marks_text, write_marks
    from game.formats.wording.units import UNITS

    marks = with_progress(tr("Marking"), marks_in(folder, UNITS[units]))
    if csv:
        write_marks(marks, csv)
    print(json.dumps([each.as_json() for each in marks], indent=2) if as_json else marks_text(marks))


@command("translate", tr("Start a translation of your own, and say where its file is."))
def translate(code: Annotated[str, typer.Argument(metavar=tr("LANGUAGE"))]) -> None:
    if not re.fullmatch(r"[a-z]{2,3}(_[a-z]{2,4})?", name := code.lower().replace("-", "_")):
        raise CrashlabError(tr("must be a language's code, as in it or pt_br"), source=code)
    try:
        print(start_language(name))
    except OSError as error:
        raise CrashlabError(str(error.strerror), source=own_folder()) from None
