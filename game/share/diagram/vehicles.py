"""Where a diagram shows the vehicles: as they ran, or as they were found."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from game.analysis.reconstruction.restaging import ground_under, is_parked
from game.analysis.reconstruction.site_survey import Arrival
from game.colours import code_of
from game.formats.wording.rollover_text import ending_remark
from game.scenario.footprint import Footprint
from game.scenario.roads.network import GRADE_SEPARATION
from game.scenario.scenario import Scenario
from game.scenario.vehicles.vehicle import Vehicle
from game.share.diagram.ground import skid_marks
from game.share.diagram.sheet import Sheet
from game.simulation.land import land_of
from game.simulation.record.poses import footprint_at
from game.simulation.recording import Recording
from game.simulation.results.rollover import crash_begins, crashed_at, rollover_of, rolls_at
from game.words import local_numbers, tr

_LETTER = 7  # px
_APPROACH, _MARGIN = 2.5, 9.0  # s before the impact; m
_CLOSE_APPROACH, _CLOSE_MARGIN = 0.6, 4.0  # the same, where there are distances to measure
_MOST_VEHICLES, _MOST_POSITIONS = 12, 60


class Drawing(NamedTuple):
    """The part of a diagram that shows the vehicles."""

    sheet: Sheet
    note: str
    vehicles: list[dict[str, Any]]
    skids: str
    impacts: list[complex]
    remarks: list[tuple[complex, str]]
    site: tuple[complex, float] | None  # where it happens, and the height of the ground there


def as_run(run: Recording, every: float, until: float, is_measured: bool, places: np.ndarray) -> Drawing:
    approach, margin = (_CLOSE_APPROACH, _CLOSE_MARGIN) if is_measured else (_APPROACH, _MARGIN)
    first, last = 0.0, min(run.settled_at + 0.01, run.duration)
    shown = np.argsort(run.hit_at, kind="stable")
    story = shown[run.moved_at[shown] >= 0]
    if run.collisions:
        first = max(crash_begins(run) - approach, 0)
        story = shown[run.hit_at[shown] <= run.duration]
    steps = slice(round(first / run.dt), round(last / run.dt) + 1, 8)
    sheet = Sheet(np.r_[places, run.tracks[steps, story[:_MOST_VEHICLES]].position.ravel()], margin)
    end = min(last, until)
    times = [
        each
        for each in np.arange(math.ceil(first / every), end / every)[:_MOST_POSITIONS] * every
        if each < end - 0.02
    ]
    near = [
        at
        for at in shown.tolist()
        if any(sheet.shows(each) for each in run.tracks[steps, at][::8].position.tolist())
    ]
    site = None
    if len(story):
        time = min(crashed_at(run, story[0]), end)
        site = run.pose(story[0], time).position, ground_under(run, story[0], time)
    return Drawing(
        sheet,
        tr("Positions every {every:g} s, up to {end:.2f} s.").format(every=every, end=end),
        [_vehicle(run, sheet, at, times, end) for at in near[: 4 * _MOST_VEHICLES]],
        skid_marks(run, sheet, end),
        [each.point for each in run.collisions[:_MOST_VEHICLES] if each.start <= end],
        list(_rollovers(run, near[:_MOST_VEHICLES], end)),
        site,
    )


def _rollovers(run: Recording, vehicles: list[int], end: float) -> Iterator[tuple[complex, str]]:
    for index in vehicles:
        if rolls_at(run, index) <= end and (rollover := rollover_of(run, index)):
            name = run.entities.name[index]
            yield (
                run.pose(index, rollover.tripped_at).position,
                tr("{name} starts to tip here").format(name=name),
            )
            if run.moved_at[index] < end:
                yield run.pose(index, end).position, ending_remark(name, rollover.lies_on)


def as_found(run: Recording, arrivals: list[Arrival], places: np.ndarray) -> Drawing:
    """Only the evidence, those who are parked, and how each arrives."""
    scenario, starts = run.scenario, run.tracks[0].position
    standing = {at for at, each in enumerate(scenario.vehicles) if is_parked(each)}
    note = tr("Each is shown as it was at the impact.")
    if not arrivals:
        traced = [at for at, each in enumerate(scenario.vehicles) if each.evidence]
        note = tr("Each is shown where it starts.")
        places = np.r_[places, starts[traced]]
        standing.update(traced)
    sheet = Sheet(places, _CLOSE_MARGIN)
    near = [at for at in sorted(standing - {each.number for each in arrivals}) if sheet.shows(starts[at])]
    vehicles = [_vehicle(run, sheet, at, [], 0) for at in near[: 4 * _MOST_VEHICLES]]
    vehicles += [_arriving(scenario, sheet, each) for each in arrivals]
    impacts = [scenario.impact_point.position] if scenario.impact_point else []
    site = (arrivals[0].place, arrivals[0].height) if arrivals else None
    return Drawing(sheet, note, vehicles, "", impacts, list(_finds(scenario)), site)


def _finds(scenario: Scenario) -> Iterator[tuple[complex, str]]:
    for vehicle in scenario.vehicles:
        if vehicle.evidence and vehicle.evidence.rest:
            yield vehicle.evidence.rest.position, tr("{name} was found here").format(name=vehicle.id)
        if vehicle.evidence and vehicle.evidence.rider:
            yield vehicle.evidence.rider.position, tr("the rider of {name} lay here").format(name=vehicle.id)


def _vehicle(run: Recording, sheet: Sheet, index: int, times: list[float], end: float) -> dict[str, Any]:
    vehicle, poses, latest = run.scenario.vehicles[index], [], complex(math.inf)
    hit = [float(run.hit_at[index])] if run.hit_at[index] < end else []
    for time in sorted({end, *hit, *times}, reverse=True):
        body = footprint_at(vehicle, run.pose(index, time))
        if time in (end, *hit) or abs(body.centre - latest) > max(0.6 * body.length, 34 / sheet.scale):
            latest = body.centre
            is_covered = _is_covered(run.scenario, body, ground_under(run, index, time))
            poses.append(
                _pose(sheet, body, time in (end, *hit), is_covered) | {"time": local_numbers(f"{time:.3g}")}
            )
    rider, thrown = run.thrown_from(index), None
    if rider != index and run.entities.fell_at[rider] <= end:
        thrown = sheet.at(run.pose(rider, end).position)
    return {
        "id": vehicle.id,
        "ink": code_of(vehicle.paint(index)),
        "poses": poses[::-1],
        "opacity": 0.9,
        "rider": thrown,
        "name": _name_place(sheet, vehicle, footprint_at(vehicle, run.pose(index, end))),
    }


def _arriving(scenario: Scenario, sheet: Sheet, arrival: Arrival) -> dict[str, Any]:
    vehicle = arrival.vehicle
    return {
        "id": vehicle.id,
        "ink": code_of(vehicle.paint(arrival.number)),
        "poses": [_pose(sheet, arrival.body, True, _is_covered(scenario, arrival.body, arrival.height))],
        "opacity": 0.4,  # the evidence and its distances lie over it
        "rider": None,
        "name": _name_place(sheet, vehicle, arrival.body),
    }


def _is_covered(scenario: Scenario, body: Footprint, ground: float) -> bool:
    return land_of(scenario).height(body.centre, math.inf) > ground + GRADE_SEPARATION


def _pose(sheet: Sheet, body: Footprint, bold: bool, is_covered: bool) -> dict[str, Any]:
    body = body._replace(length=max(body.length, 0.6), width=max(body.width, 0.6))
    outline = body.outline(min(body.width, body.length) / 5)
    return {
        "outline": sheet.at(outline),
        "path": sheet.path(outline) + "Z",
        "nose": sheet.path([body.at(0.55 + 0.7j), body.at(0.9), body.at(0.55 - 0.7j)]),
        "at": sheet.at(body.at(1j) + 1j * body.direction * 11 / sheet.scale),
        "bold": bold,
        "is_covered": is_covered,
    }


def _name_place(sheet: Sheet, vehicle: Vehicle, body: Footprint) -> complex:
    """On the body if it has room for the name, and else just below it."""
    length = body.length * sheet.scale
    if length > 3 * _LETTER * len(vehicle.id):
        return sheet.at(body.at(-0.55))  # clear of its centre, where distances are measured from
    if length > _LETTER * len(vehicle.id):
        return sheet.at(body.centre)
    return sheet.at(body.centre) + 1j * (length / 2 + 9)
