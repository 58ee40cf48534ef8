"""A scale diagram in SVG: the place, the skid marks, and where everyone was at even intervals."""

import math
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

import numpy as np
import shapely
from markupsafe import Markup

from game.analysis.reconstruction.by_hand.working import Bearing, arrival_bearing
from game.analysis.reconstruction.by_hand.workings import workings
from game.analysis.reconstruction.fit import is_close, misses
from game.analysis.reconstruction.long_section import EYE
from game.analysis.reconstruction.restaging import Restaging
from game.analysis.reconstruction.site_survey import Arrival, Survey
from game.errors import CrashlabError
from game.formats.storage.saving import replacing
from game.formats.wording.units import Units
from game.scenario.obstacle import outline_of
from game.scenario.scenario import Scenario
from game.share.diagram.dimensions import dimensions
from game.share.diagram.ground import evidence_outlines, ground_layers
from game.share.diagram.sheet import HEADING, HEIGHT, ROUND, WIDTH, shape_of
from game.share.diagram.slopes import contour_labels, contours_of, gradient_arrow
from game.share.diagram.structures import structure_marks, under_decks
from game.share.diagram.symbols import has_symbol, key_to, marks_of
from game.share.diagram.vehicles import Drawing, as_found, as_run
from game.share.pages import page
from game.simulation.land import Ground, land_of
from game.simulation.recording import Recording
from game.words import local_numbers, tr

_KEY_WIDTH, _KEY_ROW, _KEY_MARGIN = 232, 26, 26  # px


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
        drawing = as_found(run, arrivals, _to_show(scenario, arrivals, bearings))
    else:
        drawing = as_run(run, every, until, bool(arrivals), _to_show(scenario, arrivals, bearings))
    sheet, vehicles, notes = drawing.sheet, drawing.vehicles, [drawing.note]
    bar = float(ROUND[ROUND * sheet.scale / units.per_metre < WIDTH / 4][-1])
    if scenario.has_evidence:
        notes.append(tr("Dashes are the evidence."))
    if bearings:
        notes.append(tr("Angles are anticlockwise from east."))
    if any(pose["is_covered"] for each in vehicles for pose in each["poses"]):
        notes.append(tr("A dotted outline is under a bridge or in a tunnel."))
    taken, land = _taken(scenario, drawing), land_of(scenario)
    contours = contours_of(scenario, sheet, under_decks(land, sheet), units)
    slope = _slope_at_site(land, drawing)
    marks = [*contours.marks, *marks_of(scenario, sheet), *structure_marks(land, sheet)]
    key = key_to([*(each.kind for each in marks), *(["gradient"] if slope else [])], contours.interval, units)
    key_box = _key_box(len(key), taken)
    room = shapely.box(4, HEADING, WIDTH - 4, HEIGHT - 50) - key_box
    measured = dimensions(distances, bearings, drawing.remarks, sheet.at, taken, room)
    gradient = (
        gradient_arrow(slope, sheet.at(drawing.site[0]), taken, room) if drawing.site and slope else None
    )
    return page(
        "diagram.svg",
        width=WIDTH,
        height=HEIGHT,
        title=scenario.title or tr("Untitled"),
        note=" ".join(notes),
        credit=scenario.credit,
        ground="#f3f6ee" if scenario.roads else "#f4f4f5",
        layers=ground_layers(run, sheet),
        obstacles=[
            {
                "path": sheet.path(outline_of(each)),
                "at": sheet.at(each.footprint.centre),
                "crown": each.crown * each.height * sheet.scale,
            }
            for each in scenario.obstacles
            if sheet.shows(each.footprint.centre, each.footprint.length + each.footprint.width + each.height)
            and not has_symbol(each)
        ],
        marks=marks,
        heights=contour_labels(contours, taken, room, units),
        gradient=gradient,
        key={"rows": key, "bounds": key_box.bounds, "step": _KEY_ROW},
        evidence=[sheet.path(each) for each in evidence_outlines(scenario)],
        skids=drawing.skids,
        vehicles=vehicles,
        impacts=[sheet.at(each) for each in drawing.impacts],
        dimensions=measured,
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
            "label": local_numbers(f"{bar:g} {units.length_unit}"),
        },
    )


def _taken(scenario: Scenario, drawing: Drawing) -> list[shapely.Geometry]:
    """What labels must keep clear of."""
    poses = [pose for each in drawing.vehicles for pose in each["poses"]]
    outlines = [*map(drawing.sheet.at, evidence_outlines(scenario)), *(pose["outline"] for pose in poses)]
    times = (
        shapely.Point(pose["at"].real, pose["at"].imag).buffer(12, 1) for pose in poses if not pose["bold"]
    )
    return [*(shape_of(each).convex_hull for each in outlines), *times]


def _slope_at_site(land: Ground, drawing: Drawing) -> complex:
    """To the tenth of a per cent that is shown."""
    if drawing.site is None:
        return 0j
    place, height = drawing.site
    slope = complex(land.slopes(np.array([place]), np.array([height + EYE]))[0])
    return slope if round(abs(slope), 3) else 0j


def _key_box(rows: int, taken: list[shapely.Geometry]) -> shapely.Polygon:
    """In the corner where it hides least."""
    if not rows:
        return shapely.Polygon()
    height, right = rows * _KEY_ROW + 8, WIDTH - _KEY_WIDTH - 8
    corners = (
        (right, HEIGHT - _KEY_MARGIN - height),
        (8, HEADING + 8),
        (right, HEADING + 20),
        (8, HEIGHT - 54 - height),
    )
    boxes = (shapely.box(x, y, x + _KEY_WIDTH, y + height) for x, y in corners)
    return min(boxes, key=lambda box: sum(map(box.intersects, taken)))


def _to_show(scenario: Scenario, arrivals: list[Arrival], bearings: list[Bearing]) -> np.ndarray:
    outlines = (each.body.outline() for each in arrivals)
    return np.concatenate(
        [*evidence_outlines(scenario), *outlines, np.array([each.tail for each in bearings], complex)]
    )


def survey_of(scenario: Scenario) -> Survey | None:
    with suppress(CrashlabError):
        if scenario.has_evidence:
            return Survey(Restaging(scenario))
    return None
