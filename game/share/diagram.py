"""A scale diagram in SVG: the place, the skid marks, and where everyone was at even intervals."""

import math
from collections.abc import Generator, Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import shapely
from markupsafe import Markup

from game.analysis.reconstruction.by_hand.working import Bearing, arrival_bearing
from game.analysis.reconstruction.by_hand.workings import workings
from game.analysis.reconstruction.fit import is_close, misses
from game.analysis.reconstruction.restaging import Restaging, is_parked
from game.analysis.reconstruction.site_survey import Arrival, Survey
from game.colours import code_of
from game.components.skid_marks import SkidMarks
from game.errors import CrashlabError
from game.formats.storage.saving import replacing
from game.formats.wording.units import Units
from game.render.meshes.road import (
    ASPHALT,
    EDGING,
    GRID_PAINT,
    GUTTER,
    KERB,
    PAVEMENT,
    SHADE,
    VERGE,
    WHITE_PAINT,
    road_layers,
)
from game.scenario.footprint import Footprint
from game.scenario.obstacle import outline_of
from game.scenario.roads.control_site import sites_of
from game.scenario.roads.network import build_network
from game.scenario.scenario import Scenario
from game.scenario.vehicles.vehicle import Vehicle
from game.share.dimensions import dimensions
from game.share.pages import page
from game.simulation.record.poses import Pose, footprint_at
from game.simulation.recording import Recording

WIDTH, HEIGHT = 1000, 640
_LETTER = 7  # px
_HEADING = 58  # px, which the title covers
_APPROACH, _MARGIN = 2.5, 9.0  # s before the impact; m
_CLOSE_APPROACH, _CLOSE_MARGIN = 0.6, 4.0  # the same, where there are distances to measure
_MOST_VEHICLES, _MOST_POSITIONS = 12, 60
_ROUND = np.outer(10.0 ** np.arange(-1, 6), (1, 2, 5)).ravel()
# Pale, to print well. What has no entry keeps its colour.
_INKS = {
    ASPHALT: "#d5d7db",
    PAVEMENT: "#eeece6",
    KERB: "#9a9da3",
    SHADE: "#6d7178",
    VERGE: "#e9e5d3",
    WHITE_PAINT: "#ffffff",
    GRID_PAINT: "#dddddd",
}


class Sheet:
    """Turns places on the ground into places on the page."""

    def __init__(self, places: np.ndarray, margin: float) -> None:
        if not len(places):
            places = np.zeros(1, complex)
        self.centre = (
            complex(places.real.min() + places.real.max(), places.imag.min() + places.imag.max()) / 2
        )
        self.scale = float(
            min(
                WIDTH / (np.ptp(places.real) + 2 * margin),
                (HEIGHT - _HEADING) / (np.ptp(places.imag) + 2 * margin),
            )
        )

    def at(self, places: Any) -> Any:
        return np.round(np.conj(places - self.centre) * self.scale + complex(WIDTH, HEIGHT) / 2, 1)

    def shows(self, place: complex, reach: float = 0.0) -> bool:
        off = (place - self.centre) * self.scale
        return (
            abs(off.real) < WIDTH / 2 + reach * self.scale and abs(off.imag) < HEIGHT / 2 + reach * self.scale
        )

    def path(self, places: Any) -> str:
        return "M" + " ".join(f"{each.real:g},{each.imag:g}" for each in self.at(np.asarray(places)).tolist())

    def merged(self, corners: np.ndarray) -> str:
        """The outline of many triangles, as far as it is on the page."""
        points = np.conj(corners - self.centre) * self.scale + complex(WIDTH, HEIGHT) / 2
        triangles = np.asarray(
            shapely.polygons(np.stack([points.real, points.imag], axis=-1).reshape(-1, 3, 2))
        )
        shown = shapely.clip_by_rect(triangles[shapely.area(triangles) > 1e-6], -5, -5, WIDTH + 5, HEIGHT + 5)
        whole = shapely.simplify(
            shapely.union_all(shapely.make_valid(shown[~shapely.is_empty(shown)])).buffer(0.05, 1), 0.1
        )
        rings = shapely.get_rings(shapely.get_parts(whole))
        return "".join(
            "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in shapely.get_coordinates(ring)) + "Z"
            for ring in rings
        )


class Drawing(NamedTuple):
    """The part of a diagram that shows the vehicles."""

    sheet: Sheet
    note: str
    vehicles: list[dict[str, Any]]
    skids: str
    impacts: list[complex]
    remarks: list[tuple[complex, str]]


def save_diagram(run: Recording, path: Path, units: Units, every: float) -> Generator[float, None, None]:
    with replacing(path) as file:
        yield 0.0
        file.write(diagram(run, units, every).encode())


def diagram(
    run: Recording, units: Units, every: float = 0.5, until: float = math.inf, survey: Survey | None = None
) -> Markup:
    """With `until`, nothing later is given away. A solved run needs the `survey` of the drawn scene."""
    scenario, survey = run.scenario, survey or survey_of(run.scenario)
    found, arrivals = (workings(survey, units), survey.arrivals) if survey else ([], [])
    distances = [each for working in found for each in working.distances]
    bearings = [each for working in found for each in working.bearings]
    # Such a run's speeds are only a guess, and its positions would pass them off as facts.
    if scenario.has_evidence and (until < math.inf or (scenario.case and not is_close(misses(run)))):
        bearings += [arrival_bearing(each) for each in arrivals if not each.is_parked]
        bearings = list(dict.fromkeys(bearings))
        drawing = _as_found(run, arrivals, _to_show(scenario, arrivals, bearings))
    else:
        drawing = _as_run(run, every, until, bool(arrivals), _to_show(scenario, arrivals, bearings))
    sheet, vehicles, notes = drawing.sheet, drawing.vehicles, [drawing.note]
    bar = float(_ROUND[_ROUND * sheet.scale / units.per_metre < WIDTH / 4][-1])
    if scenario.has_evidence:
        notes.append("Dashes are the evidence.")
    if bearings:
        notes.append("Angles are anticlockwise from east.")
    taken = [
        *map(sheet.at, _evidence(scenario)),
        *(pose["outline"] for each in vehicles for pose in each["poses"]),
    ]
    room = shapely.box(4, _HEADING, WIDTH - 4, HEIGHT - 50)
    return page(
        "diagram.svg",
        width=WIDTH,
        height=HEIGHT,
        title=scenario.title or "Untitled",
        note=" ".join(notes),
        credit=scenario.credit,
        ground="#f3f6ee" if scenario.roads else "#f4f4f5",
        layers=_ground(run, sheet),
        obstacles=[
            {
                "kind": each.kind,
                "path": sheet.path(outline_of(each)),
                "at": sheet.at(each.footprint.centre),
                "crown": 0.3 * each.height * sheet.scale,
            }
            for each in scenario.obstacles
            if sheet.shows(each.footprint.centre, each.footprint.length + each.footprint.width + each.height)
        ],
        evidence=[sheet.path(each) for each in _evidence(scenario)],
        skids=drawing.skids,
        vehicles=vehicles,
        impacts=[sheet.at(each) for each in drawing.impacts],
        dimensions=dimensions(distances, bearings, drawing.remarks, sheet.at, taken, room),
        labels=[(sheet.at(each.position), each.text) for each in scenario.labels],
        measures=[
            (
                sheet.path([complex(*each.start), complex(*each.end)]),
                sheet.at(each.footprint.centre),
                units.length(each.footprint.length),
            )
            for each in scenario.measures
        ],
        bar={
            "length": round(bar * sheet.scale / units.per_metre, 2),
            "label": f"{bar:g} {units.length_unit}",
        },
    )


def _to_show(scenario: Scenario, arrivals: list[Arrival], bearings: list[Bearing]) -> np.ndarray:
    outlines = (each.body.outline() for each in arrivals)
    return np.concatenate(
        [*_evidence(scenario), *outlines, np.array([each.tail for each in bearings], complex)]
    )


def _as_run(run: Recording, every: float, until: float, is_measured: bool, places: np.ndarray) -> Drawing:
    approach, margin = (_CLOSE_APPROACH, _CLOSE_MARGIN) if is_measured else (_APPROACH, _MARGIN)
    first, last = 0.0, min(run.settled_at + 0.01, run.duration)
    shown = np.argsort(run.hit_at, kind="stable")
    story = shown[run.moved_at[shown] >= 0]
    if run.collisions:
        first = max(run.collisions[0].start - approach, 0)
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
    return Drawing(
        sheet,
        f"Positions every {every:g} s, up to {end:.2f} s.",
        [_vehicle(run, sheet, at, times, end) for at in near[: 4 * _MOST_VEHICLES]],
        _skids(run, sheet, end),
        [each.point for each in run.collisions[:_MOST_VEHICLES] if each.start <= end],
        [],
    )


def _as_found(run: Recording, arrivals: list[Arrival], places: np.ndarray) -> Drawing:
    """Only the evidence, those who are parked, and how each arrives."""
    scenario, starts = run.scenario, run.tracks[0].position
    standing = {at for at, each in enumerate(scenario.vehicles) if is_parked(each)}
    note = "Each is shown as it was at the impact."
    if not arrivals:
        traced = [at for at, each in enumerate(scenario.vehicles) if each.evidence]
        note, places = "Each is shown where it starts.", np.r_[places, starts[traced]]
        standing.update(traced)
    sheet = Sheet(places, _CLOSE_MARGIN)
    near = [at for at in sorted(standing - {each.number for each in arrivals}) if sheet.shows(starts[at])]
    vehicles = [_vehicle(run, sheet, at, [], 0) for at in near[: 4 * _MOST_VEHICLES]]
    vehicles += [_arriving(sheet, each) for each in arrivals]
    impacts = [scenario.impact_point.position] if scenario.impact_point else []
    return Drawing(sheet, note, vehicles, "", impacts, list(_finds(scenario)))


def survey_of(scenario: Scenario) -> Survey | None:
    with suppress(CrashlabError):
        if scenario.has_evidence:
            return Survey(Restaging(scenario))
    return None


def _finds(scenario: Scenario) -> Iterator[tuple[complex, str]]:
    for vehicle in scenario.vehicles:
        if vehicle.evidence and vehicle.evidence.rest:
            yield vehicle.evidence.rest.position, f"{vehicle.id} was found here"
        if vehicle.evidence and vehicle.evidence.rider:
            yield vehicle.evidence.rider.position, f"the rider of {vehicle.id} lay here"


def _ground(run: Recording, sheet: Sheet) -> list[tuple[str, str]]:
    scenario = run.scenario
    kinds = [(str(control.kind), site) for control, site in sites_of(scenario)]
    vertices = np.concatenate(
        road_layers(build_network(scenario.roads), kinds, scenario.traffic, scenario.patches)
    )
    inks = {
        np.array(look, np.float32).tobytes(): ink for look, ink in (_INKS | {GUTTER: "", EDGING: ""}).items()
    }
    triangles = ((inks.get(each[0, 2:].tobytes()), each) for each in vertices.reshape(-1, 3, 6))
    drawn = ((ink or code_of(each[0, 2:5]), each) for ink, each in triangles if ink != "")
    return [
        (ink, sheet.merged(np.concatenate([each[:, :2] for _, each in group]) @ np.array([1, 1j])))
        for ink, group in groupby(drawn, key=lambda each: each[0])
    ]


def _evidence(scenario: Scenario) -> Iterator[np.ndarray]:
    circle = np.exp(1j * np.linspace(0, math.tau, 17))
    for vehicle, found in ((each, each.evidence) for each in scenario.vehicles if each.evidence):
        yield from (np.array([complex(*each.start), complex(*each.end)]) for each in found.skids)
        yield from (each.position + each.tolerance * circle for each in (found.rest, found.rider) if each)
        if found.rest and found.rest.heading is not None:
            yield footprint_at(vehicle, Pose(found.rest.position, math.radians(found.rest.heading))).outline()


def _skids(run: Recording, sheet: Sheet, until: float) -> str:
    marks = SkidMarks()
    marks.initialize(run)
    quads = marks.marks.reshape(-1, 6)
    return sheet.merged(
        quads["place"][(quads["opacity"].max(axis=1) > 0.2) & (quads["time"].max(axis=1) <= until)].ravel()
    )


def _vehicle(run: Recording, sheet: Sheet, index: int, times: list[float], end: float) -> dict[str, Any]:
    vehicle, poses, latest = run.scenario.vehicles[index], [], complex(math.inf)
    hit = [float(run.hit_at[index])] * bool(run.hit_at[index] < end)
    for time in sorted({end, *hit, *times}, reverse=True):
        body = footprint_at(vehicle, run.pose(index, time))
        if time in (end, *hit) or abs(body.centre - latest) > max(0.6 * body.length, 34 / sheet.scale):
            latest = body.centre
            poses.append(_pose(sheet, body, time in (end, *hit)) | {"time": f"{time:.3g}"})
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


def _arriving(sheet: Sheet, arrival: Arrival) -> dict[str, Any]:
    vehicle = arrival.vehicle
    return {
        "id": vehicle.id,
        "ink": code_of(vehicle.paint(arrival.number)),
        "poses": [_pose(sheet, arrival.body, True)],
        "opacity": 0.4,  # the evidence and its distances lie over it
        "rider": None,
        "name": _name_place(sheet, vehicle, arrival.body),
    }


def _pose(sheet: Sheet, body: Footprint, bold: bool) -> dict[str, Any]:
    body = body._replace(length=max(body.length, 0.6), width=max(body.width, 0.6))
    outline = body.outline(min(body.width, body.length) / 5)
    return {
        "outline": sheet.at(outline),
        "path": sheet.path(outline) + "Z",
        "nose": sheet.path([body.at(0.55 + 0.7j), body.at(0.9), body.at(0.55 - 0.7j)]),
        "at": sheet.at(body.at(1j) + 1j * body.direction * 11 / sheet.scale),
        "bold": bold,
    }


def _name_place(sheet: Sheet, vehicle: Vehicle, body: Footprint) -> complex:
    """On the body if it has room for the name, and else just below it."""
    length = body.length * sheet.scale
    if length > 3 * _LETTER * len(vehicle.id):
        return sheet.at(body.at(-0.55))  # clear of its centre, where distances are measured from
    if length > _LETTER * len(vehicle.id):
        return sheet.at(body.centre)
    return sheet.at(body.centre) + 1j * (length / 2 + 9)
