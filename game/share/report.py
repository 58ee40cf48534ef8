"""One self-contained page about a run, or a worksheet that holds the answers back."""

import io
import math
from collections.abc import Collection, Generator
from dataclasses import replace
from pathlib import Path

import moderngl

from game.analysis.background import in_background
from game.analysis.reconstruction.by_hand.workings import workings
from game.analysis.reconstruction.site_survey import Survey
from game.analysis.reconstruction.solution import Solution
from game.analysis.reconstruction.solution_text import speed_range
from game.analysis.what_if.counting import shown_whole
from game.analysis.what_if.danger import cruising_speed
from game.analysis.what_if.sweep import Sweep
from game.constants import GRAVITY
from game.formats.storage.saving import replacing
from game.formats.wording.summary_text import (
    driver_notes,
    energy_notes,
    impact_cells,
    stability_notes,
    throw_notes,
)
from game.formats.wording.units import Units, chance
from game.render.cameras.views import Viewpoint
from game.scenario.roads.surface import grip
from game.scenario.vehicles.vehicle import Vehicle
from game.share.basis import Basis, report_basis, worksheet_basis
from game.share.charts import data_address, line_chart
from game.share.diagram.scale_diagram import diagram, survey_of
from game.share.film import Film, Studio
from game.share.investigation_sections import evidence_rows, findings, swept
from game.share.pages import page
from game.simulation.recording import Recording
from game.teaching.graphs import QUANTITIES, motion_lines
from game.teaching.script import Script

_FRAME_SIZE = (720, 405)
_MOST_ROWS, _MOST_BLANK_ROWS = 40, 8
_BEFORE = 0.5  # s before the impact at which a worksheet stops
_KNOWN_IN_A_CASE = {"mass", "sight", "grip", "reaction_time", "blind_time"}
_KNOWN_BEFOREHAND = _KNOWN_IN_A_CASE | {"speed", "gap"}
_SPEED_HEADINGS = {
    "given": "Speed",
    "fitted": "Impact speed, estimated",
    "assumed": "Speed, assumed",
    "unknown": "Speed",
}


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
        run, units, frames, graphs = studio.run, film.units, [], []
        shows_run, moments = basis.speeds != "unknown", _key_moments(run, worksheet)
        for label, time in moments if shows_run else ():
            jpeg = io.BytesIO()
            studio.still(time).save(jpeg, "jpeg", quality=84)
            frames.append((f"{label}, {time:.2f} s", data_address("jpeg", jpeg.getvalue())))
            yield 0.4 + 0.04 * len(frames)
        for quantity, title in QUANTITIES.items() if shows_run and not worksheet else ():
            unit, lines = motion_lines(run, quantity, units)
            graphs += [(title, line_chart(("time, s", unit), lines))] if lines else []
            yield 0.6 + 0.04 * len(graphs)
        script, found = Script(run, units), None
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
            title=run.scenario.title or "Untitled",
            description=run.scenario.description,
            script=script,
            questions=_questions(script, basis, worksheet),
            diagram=diagram(run, units, until=until if shows_run else 0, survey=survey),
            frames=frames,
            graphs=graphs,
            case=run.scenario.case,
            truths=_truths(run, units),
            evidence=evidence_rows(run, units),
            stiffnesses=_stiffnesses(run),
            givens=_givens(survey, units) if worksheet and survey else [],
            findings=found,
            sweep=swept(tally, units),
            to_fill_in=_to_fill_in(run),
            conditions=_conditions(run, units),
            inputs=_inputs(run, basis, units),
            **_results(script.summary, units),
        )
        file.write(content.encode())


def _questions(script: Script, basis: Basis, worksheet: bool) -> list[tuple[str, str]]:
    """A question may quote a figure that the reader is still to find."""
    if basis.speeds == "unknown":
        return script.questions_giving(_KNOWN_IN_A_CASE)
    return script.questions_giving(_KNOWN_BEFOREHAND) if worksheet else script.questions


def _truths(run: Recording, units: Units) -> list[tuple[str, str]]:
    case = run.scenario.case
    return [(name, units.speed(speed)) for name, speed in case.speeds.items()] if case else []


def _stiffnesses(run: Recording) -> list[dict[str, str]]:
    """What a sum from the depth of a dent needs."""
    return [
        {"Who": vehicle.id}
        | {
            face: f"A = {law.a / 1000:,.0f} kN/m, B = {law.b / 1000:,.0f} kN/m\u00b2"
            for face, law in zip(("Front", "Side", "Rear"), vehicle.figures.design.stiffness)
        }
        for vehicle in run.scenario.vehicles[:_MOST_ROWS]
        if vehicle.evidence and vehicle.evidence.crush
    ]


def _givens(survey: Survey, units: Units) -> list[dict[str, str]]:
    return [
        {"Sum": each.title, "Take": "; ".join(each.givens)} for each in workings(survey, units) if each.givens
    ]


def _to_fill_in(run: Recording) -> list[str]:
    """Chosen by how they are drawn, so that the list doesn't tell who is hit."""
    return [each.id for each in sorted(run.scenario.vehicles, key=_is_parked)[:_MOST_BLANK_ROWS]]


def _is_parked(vehicle: Vehicle) -> bool:
    keys = vehicle.keyframes
    return len({key.position for key in keys}) == 1 and not any(key.speed for key in keys)


def _key_moments(run: Recording, worksheet: bool) -> list[tuple[str, float]]:
    impact = run.collisions[0].start if run.collisions else None
    if worksheet:
        last = max((run.duration / 2 if impact is None else impact) - _BEFORE, 0)
        return [("On the way", max(last - 1.5, 0)), ("The last that you are shown", last)]
    if impact is None:
        return [
            (label, run.duration * share)
            for label, share in (("Start", 0), ("Early", 0.3), ("Later", 0.6), ("End", 1))
        ]
    after = min(impact + 0.2, run.duration)
    return [
        ("On the way", max(impact - 1.5, 0)),
        ("First touch", impact),
        ("Just after", after),
        ("At the end", min(run.settled_at + 1.4, run.duration)),
    ]


def _conditions(run: Recording, units: Units) -> str:
    scenario = run.scenario
    parts = [
        f"{scenario.light.capitalize()}, {'fog' if scenario.visibility else scenario.weather}.",
        f"Grip on asphalt {grip('asphalt', scenario.friction, scenario.weather):.2f}.",
        f"Visibility {units.length(scenario.sight, 0)}." if scenario.sight < 1e4 else "",
        f"Wind {units.speed(scenario.wind.speed)}." if scenario.wind.speed else "",
    ]
    return " ".join(filter(None, parts))


def _inputs(run: Recording, basis: Basis, units: Units) -> list[dict[str, str]]:
    rows = []
    for index, vehicle in enumerate(run.scenario.vehicles[:_MOST_ROWS]):
        design, driver = vehicle.figures.design, vehicle.driver
        reacts = driver and (
            "driven by hand"
            if driver.inputs
            else f"reacts in {driver.reaction_time:g} s, brakes at {driver.braking / GRAVITY:.2f} g"
        )
        if reacts and driver and driver.looks_away:
            reacts = "looks away from {:g} to {:g} s, ".format(*driver.looks_away) + reacts
        rows.append(
            {
                "Who": vehicle.id,
                "What": vehicle.kind.title,
                "Mass": units.mass(vehicle.figures.mass),
                "Size": f"{units.length(design.length)} \u00d7 {units.length(design.width)}",
                _SPEED_HEADINGS[basis.speeds]: _speed(run, index, basis, units),
                "Driver": reacts or "-",
            }
        )
    return rows


def _speed(run: Recording, index: int, basis: Basis, units: Units) -> str:
    vehicle = run.scenario.vehicles[index]
    if _is_parked(vehicle):
        return "parked"
    if basis.speeds in ("given", "assumed"):
        return units.speed(cruising_speed(run, index))
    if basis.speeds == "fitted" and basis.solution and vehicle.id in basis.solution.impact_speeds:
        return speed_range(basis.solution.impact_speeds[vehicle.id], units)
    return "unknown"


def _results(summary: dict, units: Units) -> dict:
    impacts = [
        {"Time": f"{collision['t']:.2f} s", "Who": name, "With": collision["between"][1 - at]}
        | impact_cells(figures, units)
        | {"Risk of death*": chance(figures["risk"]["death"]) if figures["risk"] else "no estimate"}
        for collision in summary["collisions"][: _MOST_ROWS // 2]
        for at, (name, figures) in enumerate(collision["vehicles"].items())
    ]
    notes = driver_notes(summary, units) + throw_notes(summary, units) + stability_notes(summary)
    notes += energy_notes(summary)
    left_out = (
        max(len(summary["collisions"]) - _MOST_ROWS // 2, 0),
        max(len(summary["vehicles"]) - _MOST_ROWS, 0),
    )
    return {
        "impacts": impacts,
        "notes": notes[-_MOST_ROWS:],
        "more_impacts": left_out[0],
        "more_vehicles": left_out[1],
    }
