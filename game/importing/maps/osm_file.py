"""Reads the roads, controls, barriers and buildings of an OpenStreetMap extract."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import ParseError

import osmium
from osmium.filter import IdFilter, KeyFilter
from osmium.osm import NODE, RELATION, WAY

from game.analysis.background import Report
from game.errors import CrashlabError
from game.formats.storage.reading import check_size
from game.importing.choices import Question
from game.importing.globe import origin_at
from game.importing.maps.osm_opening import opened
from game.importing.maps.osm_tags import (
    Tags,
    calming_of,
    control_of,
    is_crash_barrier,
    is_road,
    stands_on_the_ground,
)
from game.scenario.scenario import Origin
from game.words import tr

LARGEST_PACKED, LARGEST_XML = 256 * 2**20, 1024 * 2**20
MOST_WAYS, MOST_BUILDINGS, MOST_NODES = 5000, 10_000, 500_000
_METRES_PER_DEGREE = 110_500  # or more
_LARGEST_BUILDING = 400  # m
_DAMAGE = (
    RuntimeError,
    ValueError,
    IndexError,
    OSError,
    EOFError,
    zlib.error,
    ParseError,
    osmium.InvalidLocationError,
)


class Way(NamedTuple):
    tags: Tags
    nodes: list[int]


@dataclass
class Extract:
    places: dict[int, complex] = field(default_factory=dict)  # by node; one that was cut off has none
    roads: list[Way] = field(default_factory=list)
    buildings: list[tuple[Tags, list[Way]]] = field(default_factory=list)  # each with its outer ways
    controls: dict[int, Tags] = field(default_factory=dict)
    calming: dict[int, Tags] = field(default_factory=dict)
    barriers: list[Way] = field(default_factory=list)


def read_extract(path: Path, centre: Origin | None, radius: float, report: Report) -> Extract:
    """With a `centre`, only what may lie within `radius` m of it."""
    check_size(path, LARGEST_XML if path.suffix.lower() == ".osm" else LARGEST_PACKED)
    try:
        with opened(path) as file:
            return _Reader(path, file, centre, radius, report).read()
    except _DAMAGE as error:
        cause = tr("can't be read as an OpenStreetMap extract: {reason}")
        raise CrashlabError(cause.format(reason=error), source=path) from None


class _Reader:
    def __init__(self, path: Path, file: Any, centre: Origin | None, radius: float, report: Report) -> None:
        self._path, self._centre, self._radius, self._report = path, centre, radius, report
        self._file = file
        self._extract = Extract()

    def _each(self, kinds: Any, *filters: Any) -> Iterator[Any]:
        processor = osmium.FileProcessor(self._file, kinds)
        for each in filters:
            processor.with_filter(each)
        return iter(processor)

    def read(self) -> Extract:
        extract = self._extract
        # Nodes get a pass of their own, as Overpass lists them after the ways.
        locations = osmium.NodeLocationsForWays(osmium.index.create_map("flex_mem"))
        locations.ignore_errors()
        for node in self._each(NODE, locations, KeyFilter("highway", "traffic_calming")):
            if control_of(tags := dict(node.tags)):
                extract.controls[node.id] = tags
            if calming_of(tags):
                extract.calming[node.id] = tags
        self._report(0.3)
        for way in self._ways(locations, KeyFilter("highway", "building", "barrier")):
            tags = dict(way.tags)
            if is_road(tags.get("highway"), tags.get("area")):
                extract.roads.append(self._kept(way, tags))
            elif stands_on_the_ground(tags):
                extract.buildings.append((tags, [self._kept(way, tags)]))
            elif is_crash_barrier(tags):
                extract.barriers.append(self._kept(way, tags))
        self._report(0.6)
        self._add_buildings_of_several_ways(locations)
        # An editor numbers the nodes that it has not yet uploaded below zero, which the store can't hold.
        new = any(
            node < 0
            for way in chain(extract.roads, extract.barriers, *(ways for _, ways in extract.buildings))
            for node in way.nodes
        )
        for node in self._each(NODE) if new else ():
            if node.id < 0 and node.location.valid():
                extract.places[node.id] = complex(node.lon, node.lat)
        return extract

    def _add_buildings_of_several_ways(self, locations: Any) -> None:
        outlines = [
            (
                dict(each.tags),
                [part.ref for part in each.members if part.type == "w" and part.role != "inner"],
            )
            for each in self._each(RELATION, KeyFilter("building"))
        ]
        if wanted := [number for _, numbers in outlines for number in numbers if number > 0]:
            ways = {way.id: self._kept(way, {}) for way in self._ways(locations, IdFilter(wanted))}
            self._extract.buildings += [
                (tags, [ways[number] for number in numbers])
                for tags, numbers in outlines
                if stands_on_the_ground(tags) and numbers and ways.keys() >= set(numbers)
            ]

    def _ways(self, locations: Any, wanted: Any) -> Iterator[Any]:
        for count, way in enumerate(self._each(WAY, wanted, locations)):
            if count % 4096 == 0:
                self._report(0.45)
            if not way.deleted and len(way.nodes) > 1 and self._may_be_near(way):
                yield way

    def _may_be_near(self, way: Any) -> bool:
        if not (centre := self._centre):
            return True
        is_building = "building" in way.tags
        known = [each for each in ([way.nodes[0]] if is_building else way.nodes) if each.location.valid()]
        north = (self._radius + _LARGEST_BUILDING * is_building / 4) / _METRES_PER_DEGREE
        east = north / max(math.cos(math.radians(centre.latitude)), 0.01)
        xs, ys = (
            [each.lon - centre.longitude for each in known],
            [each.lat - centre.latitude for each in known],
        )
        return bool(known) and min(xs) < east and max(xs) > -east and min(ys) < north and max(ys) > -north

    def _kept(self, way: Any, tags: Tags) -> Way:
        extract, nodes = self._extract, []
        for node in way.nodes:
            nodes.append(node.ref)
            if (location := node.location).valid():
                extract.places[node.ref] = complex(location.lon, location.lat)
        if (
            len(extract.roads) >= MOST_WAYS
            or len(extract.buildings) >= MOST_BUILDINGS
            or len(extract.places) > MOST_NODES
        ):
            raise too_large(self._path, extract, self._centre)
        return Way(tags, nodes)


def too_large(path: Path, extract: Extract, centre: Origin | None) -> Question:
    if centre:
        cause = tr("there is too much within that radius for one scene. Make it smaller.")
        return Question(cause, "radius", source=path)
    some = list(extract.places.values()) or [0j]
    middle = origin_at(
        complex(*(sorted(part)[len(some) // 2] for part in zip(*((at.real, at.imag) for at in some))))
    )
    cause = tr(
        "is too large for one scene. It needs a centre and a radius, "
        "such as {latitude:.4f}, {longitude:.4f} and 300 m."
    ).format(latitude=middle.latitude, longitude=middle.longitude)
    return Question(cause, "centre", source=path, centre=middle)
