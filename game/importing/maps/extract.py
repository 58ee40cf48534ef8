"""Adds an OpenStreetMap extract to a scene."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from game.analysis.background import Report
from game.errors import CrashlabError
from game.importing.choices import Choices, Imported, Question
from game.importing.globe import origin_at, projection
from game.importing.maps.buildings import buildings_of
from game.importing.maps.countries import country_at, side_of_the_road
from game.importing.maps.furniture import barriers_of, humps_of
from game.importing.maps.heights import with_heights
from game.importing.maps.marks import controls_of
from game.importing.maps.osm_file import Extract, read_extract, too_large
from game.importing.maps.osm_tags import is_roundabout
from game.importing.maps.streets import roads_of, streets_of
from game.scenario.edits.parts import changed
from game.scenario.fields import WORLD_EDGE
from game.scenario.ground.relief import relief_of
from game.scenario.obstacle import Obstacle, outline_of
from game.scenario.roads.centre_line import centre_line
from game.scenario.roads.road import Control, Road
from game.scenario.scenario import Origin, Scenario
from game.words import tr, tr_count

CREDIT = "© OpenStreetMap contributors, openstreetmap.org/copyright"
SMALLEST_RADIUS, LARGEST_RADIUS = 20.0, 5000.0
_ODD_STREET = 0.2  # of a map's roads; less that is tagged with a side is an exception, like Savoy Court


def with_map(scenario: Scenario, path: Path, choices: Choices, report: Report) -> Imported:
    centre, radius = choices.centre, choices.radius if choices.centre else None
    if not SMALLEST_RADIUS <= choices.radius <= LARGEST_RADIUS:
        cause = tr("The radius must be from {low:g} to {high:,g} m.")
        raise Question(cause.format(low=SMALLEST_RADIUS, high=LARGEST_RADIUS), "radius")
    extract = read_extract(path, centre, choices.radius, report)
    on_roads = np.array(
        [extract.places[node] for way in extract.roads for node in way.nodes if node in extract.places]
    )
    if not len(on_roads):
        raise _no_roads(path, centre)
    middle = centre or origin_at(complex(np.median(on_roads.real), np.median(on_roads.imag)))
    if not centre and np.abs(projection(middle)(on_roads)).max() > LARGEST_RADIUS:
        raise too_large(path, extract, None)
    origin = scenario.origin or middle
    project = projection(origin)
    shift = complex(project(np.array([complex(middle.longitude, middle.latitude)]))[0])
    if abs(shift) > WORLD_EDGE - LARGEST_RADIUS:
        cause = tr("lies {distance:,.0f} km from this scene. Start a new one for it.")
        raise CrashlabError(cause.format(distance=abs(shift) / 1000), source=path)
    places = dict(zip(extract.places, project(np.array(list(extract.places.values()))).tolist()))
    country = _country(on_roads, centre)
    traffic = choices.traffic or (scenario.traffic if scenario.roads else _traffic(extract, places, country))

    circle = (shift, radius) if radius else None
    streets = [
        (each, road)
        for each in streets_of(extract.roads, places, country)
        for road in roads_of(each, places, circle)
    ]
    roads = [road for _, road in streets]
    if not roads:
        raise _no_roads(path, centre)
    is_built = [each.style.is_built for each, _ in streets]
    roads = with_heights(roads, is_built, relief_of(scenario.terrain, scenario.landforms))
    streets = [(each, road) for (each, _), road in zip(streets, roads)]
    report(0.8)
    controls = controls_of(streets, extract, places, traffic)
    buildings = buildings_of(extract, places, roads, circle)
    humps, barriers = humps_of(streets, extract, places), barriers_of(extract, places, roads, circle)
    obstacles = [*buildings, *barriers]
    parts: dict[str, list] = {
        "roads": roads,
        "controls": controls,
        "obstacles": obstacles,
        "landforms": humps,
    }
    try:
        joined = {
            group: tuple(dict.fromkeys([*getattr(scenario, group), *new])) for group, new in parts.items()
        }
        scenario = changed(scenario, **joined, origin=origin, credit=CREDIT, traffic=traffic)
    except CrashlabError:
        raise too_large(path, extract, centre) from None
    return Imported(
        scenario,
        [
            _contents(roads, controls, len(buildings)),
            *_relief(roads, len(humps), barriers),
            _assumptions(traffic),
        ],
        {str(at): centre_line(road).points for at, road in enumerate(roads)},
        list(map(outline_of, obstacles)),
    )


def _contents(roads: list[Road], controls: list[Control], buildings: int) -> str:
    kinds = Counter(each.kind for each in controls)
    lights, crossings = kinds["light"], kinds["crossing"]
    return tr("{roads}, {length:.2f} km in all, {lights}, {crossings} and {buildings}.").format(
        roads=tr_count("{count:,} road", "{count:,} roads", len(roads)).format(count=len(roads)),
        length=sum(centre_line(road).length for road in roads) / 1000,
        lights=tr_count("{count:,} traffic light", "{count:,} traffic lights", lights).format(count=lights),
        crossings=tr_count("{count:,} crossing", "{count:,} crossings", crossings).format(count=crossings),
        buildings=tr_count("{count:,} building", "{count:,} buildings", buildings).format(count=buildings),
    )


def _relief(roads: list[Road], humps: int, barriers: list[Obstacle]) -> Iterator[str]:
    bridges, tunnels = sum(road.level > 0 for road in roads), sum(road.level < 0 for road in roads)
    if bridges or tunnels:
        yield tr("{bridges} and {tunnels}. The map has no heights, so theirs are usual ones.").format(
            bridges=tr_count("{count:,} bridge", "{count:,} bridges", bridges).format(count=bridges),
            tunnels=tr_count("{count:,} tunnel", "{count:,} tunnels", tunnels).format(count=tunnels),
        )
    if humps or barriers:
        yield tr("{humps} and {length:,.0f} m of crash barrier.").format(
            humps=tr_count("{count:,} speed hump", "{count:,} speed humps", humps).format(count=humps),
            length=sum(each.footprint.length for each in barriers),
        )


def _assumptions(traffic: str) -> str:
    side = tr("Traffic keeps to the left.") if traffic == "left" else tr("Traffic keeps to the right.")
    return " ".join(
        [side, tr("The lights' timings, and any lanes or limits that the map lacks, are usual ones.")]
    )


def _no_roads(path: Path, centre: Origin | None) -> CrashlabError:
    if centre:
        cause = tr("has no road that near to {latitude:g}, {longitude:g}. Latitude comes first.")
        return Question(
            cause.format(latitude=centre.latitude, longitude=centre.longitude), "centre", source=path
        )
    return CrashlabError(tr("has no roads for cars, or lacks their nodes"), source=path)


def _country(on_roads: np.ndarray, centre: Origin | None) -> str:
    """That of most of the roads, since the middle of a map may lie in a river or over a border."""
    if centre:
        return country_at(complex(centre.longitude, centre.latitude))
    some = on_roads[:: len(on_roads) // 500 + 1].tolist()
    return Counter(map(country_at, some)).most_common(1)[0][0]


def _traffic(extract: Extract, places: dict[int, complex], country: str) -> str:
    """By its roads' tags, or else by the way that its roundabouts turn, or else by its country."""
    turning = 0.0
    lengths: defaultdict[str, float] = defaultdict(float)  # by tagged side
    for way in extract.roads:
        spans = np.diff([places[node] for node in way.nodes if node in places])
        lengths[way.tags.get("driving_side", "").strip().lower()] += np.abs(spans).sum()
        if is_roundabout(way.tags) and way.tags.get("oneway") != "-1":
            turning += np.angle(spans[1:] * spans[:-1].conj()).sum()
    tagged = max(("left", "right"), key=lambda side: lengths[side])
    if lengths[tagged] > _ODD_STREET * sum(lengths.values()):
        return tagged
    if abs(turning) < 3:
        return side_of_the_road(country)
    return "right" if turning > 0 else "left"
