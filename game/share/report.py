"""One self-contained page about a run, or a worksheet that holds the answers back."""

import io
import math
from collections.abc import Collection, Generator
from dataclasses import replace
from pathlib import Path

import moderngl

from game.analysis.background import in_background
from game.analysis.reconstruction.solution import Solution
from game.analysis.what_if.counting import shown_whole
from game.analysis.what_if.sweep import Sweep
from game.formats.storage.saving import replacing
from game.formats.wording.units import Units
from game.render.cameras.views import Viewpoint
from game.scenario.file.library import crash_of, levels
from game.share.basis import Basis, report_basis, worksheet_basis
from game.share.charts import data_address, line_chart
from game.share.diagram.scale_diagram import diagram, survey_of
from game.share.film import Film, Studio
from game.share.investigation_sections import evidence_rows, findings, swept
from game.share.pages import page
from game.share.report_inputs import givens, input_sections
from game.share.report_results import result_sections
from game.simulation.recording import Recording
from game.simulation.results.rollover import crash_begins
from game.teaching.graphs import QUANTITIES, motion_lines
from game.teaching.script import Script
from game.words import local_numbers, tr

Pictures = list[tuple[str, str]]  # the caption and the address of each

_FRAME_SIZE = (720, 405)
_BEFORE = 0.5  # s before the impact at which a worksheet stops
_KNOWN_IN_A_CASE = {"mass", "sight", "grip", "reaction_time", "blind_time"}
_KNOWN_BEFOREHAND = _KNOWN_IN_A_CASE | {"speed", "gap"}


def save_report(
    gl: moderngl.Context,
    film: Film,
    path: Path,
    worksheet: bool = False,
    chosen: Collection[str] = (),
    tally: Sweep | None = None,
    solution: Solution | None = None,
) -> Generator[float, None, None]:
    with replacing(path) as file:
        yield 0.0
        if worksheet:
            basis = worksheet_basis(film.scenario)
        else:
            basis = yield from in_background(
                lambda report: report_basis(
                    film.scenario, chosen, solution, lambda share: report(0.4 * share)
                )
            )
        steady = Viewpoint(steady=True)
        studio = Studio(
            gl,
            replace(
                film,
                scenario=shown_whole(basis.scenario),
                beside=None,
                viewpoint=steady,
                size=_FRAME_SIZE,
                titles=(),
            ),
        )
        run, units = studio.run, film.units
        shows_run = basis.speeds != "unknown"
        moments = _key_moments(run, worksheet)
        frames = (yield from _key_frames(studio, moments)) if shows_run else []
        graphs = (yield from _graphs(run, units)) if shows_run and not worksheet else []
        script, found = Script(run, units, crash_of(film.scenario, levels())), None
        if not worksheet:
            found = yield from in_background(
                lambda report: findings(
                    run, units, chosen, basis.solution, lambda share: report(0.8 + 0.15 * share)
                ),
                begun=0.8,
            )
        until = moments[-1][1] if worksheet else math.inf
        survey = basis.solution.survey if basis.solution else survey_of(run.scenario)
        content = page(
            "report.html",
            worksheet=worksheet,
            speeds=basis.speeds,
            title=run.scenario.title or tr("Untitled"),
            description=run.scenario.description,
            script=script,
            questions=_questions(script, basis, worksheet),
            diagram=diagram(run, units, until=until if shows_run else 0, survey=survey),
            frames=frames,
            graphs=graphs,
            case=run.scenario.case,
            truths=_truths(run, units),
            evidence=evidence_rows(run, units),
            givens=givens(survey, units) if worksheet and survey else None,
            findings=found,
            sweep=swept(tally, units),
            **input_sections(run, basis, units),
            **result_sections(script),
        )
        file.write(content.encode())


def _key_frames(studio: Studio, moments: list[tuple[str, float]]) -> Generator[float, None, Pictures]:
    frames = []
    for label, time in moments:
        jpeg = io.BytesIO()
        studio.still(time).save(jpeg, "jpeg", quality=84)
        frames.append((local_numbers(f"{label}, {time:.2f} s"), data_address("jpeg", jpeg.getvalue())))
        yield 0.4 + 0.04 * len(frames)
    return frames


def _graphs(run: Recording, units: Units) -> Generator[float, None, Pictures]:
    graphs = []
    for quantity, title in QUANTITIES.items():
        unit, lines = motion_lines(run, quantity, units)
        if lines:
            graphs.append((tr(title), line_chart((tr("time, s"), unit), lines)))
        yield 0.6 + 0.04 * len(graphs)
    return graphs


def _questions(script: Script, basis: Basis, worksheet: bool) -> list[tuple[str, str]]:
    """A question may quote a figure that the reader is still to find."""
    if basis.speeds == "unknown":
        return script.questions_giving(_KNOWN_IN_A_CASE)
    return script.questions_giving(_KNOWN_BEFOREHAND) if worksheet else script.questions


def _truths(run: Recording, units: Units) -> list[tuple[str, str]]:
    case = run.scenario.case
    return [(name, units.speed(speed)) for name, speed in case.speeds.items()] if case else []


def _key_moments(run: Recording, worksheet: bool) -> list[tuple[str, float]]:
    impact = crash_begins(run)
    if worksheet:
        last = max((run.duration / 2 if impact == math.inf else impact) - _BEFORE, 0)
        return [(tr("On the way"), max(last - 1.5, 0)), (tr("The last that you are shown"), last)]
    if impact == math.inf:
        return [
            (label, run.duration * share)
            for label, share in ((tr("Start"), 0), (tr("Early"), 0.3), (tr("Later"), 0.6), (tr("End"), 1))
        ]
    labels, after = (tr("First touch"), tr("Just after")), min(impact + 0.2, run.duration)
    if not run.collisions or impact < run.collisions[0].start:
        labels, after = (tr("It starts to tip"), tr("Going over")), min(impact + 0.5, run.duration)
    return [
        (tr("On the way"), max(impact - 1.5, 0)),
        (labels[0], impact),
        (labels[1], after),
        (tr("At the end"), min(run.settled_at + 1.4, run.duration)),
    ]
