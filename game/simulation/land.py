"""The ground of a scenario, for Python. It asks the same compiled function as the wheels do."""

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.physics.core.records import record_type
from game.physics.ground.entries import Sample, clear_share, survey
from game.physics.ground.land import (
    DITCH,
    DROPPED_KERB,
    EMBANKMENT,
    HILL,
    HUMP,
    ISLAND,
    RAMP,
    SHOULDER,
    TUNNEL,
    Land,
)
from game.scenario.footprint import Span
from game.scenario.ground.landforms import Landform
from game.scenario.ground.relief import Relief, relief_of
from game.scenario.ground.terrain import Terrain
from game.scenario.obstacle import Building, Obstacle
from game.scenario.roads.alignment import BANK
from game.scenario.roads.centre_line import PAVEMENT_WIDTH, CentreLine
from game.scenario.roads.control_site import control_site
from game.scenario.roads.grading import IN_TUNNEL, ON_DECK, Grading, grade
from game.scenario.roads.network import Network, Stretch, build_network
from game.scenario.roads.road import Control, Road
from game.scenario.roads.structures import Edge, at_a_drop, edges_of, stretches_on
from game.scenario.roads.surface import Patch
from game.scenario.roads.tracks import flush_sites
from game.scenario.scenario import Scenario
from game.simulation.setup.ground import build_land, half_sizes, land_parts, with_footings
from game.simulation.setup.pieces import FEATURE

_SAMPLE = record_type(Sample)
_IS_STEP = np.isin(range(TUNNEL + 1), (HUMP, RAMP, ISLAND, DROPPED_KERB))  # by the kind of feature
_RIDES_AT = 0.5  # m above the ground, from which a path looks for its next point
_PAST_THE_EDGE = 0.3  # m
_AT_ITS_SIDE, _ALONG = 0.3, 0.9  # m beyond a road's pavement or verge; a cosine
_STRIDE = 2.0  # m
_LONGEST_RAY = 20_000.0  # m


class Uneven(NamedTuple):
    """A box that holds uneven ground, and the size of a mesh's cells that shows its shape."""

    low: complex
    high: complex
    cell: float


class Ground:
    """Points are complex. `near` is the asker's height, which picks a deck or a tunnel.

    With None it is the natural ground and the roads that lie on it; with `math.inf`, the topmost surface.
    """

    def __init__(
        self, land: Land, relief: Relief, network: Network, grading: Grading, parts: list[bytes]
    ) -> None:
        self.land, self.relief, self.network, self.grading = land, relief, network, grading
        self.parts = parts
        self.is_flat = bool(np.asarray(land.site)["is_flat"][0])
        """Whether nothing but kerbs leaves z = 0."""

    def spots(self, points: ArrayLike, near: ArrayLike | None = None) -> np.ndarray:
        """Records of `height`, `slope`, `plane_for` and `area`, which is a place in GROUNDS."""
        return self._survey(np.asarray(points), near, -1.0)

    def heights(self, points: ArrayLike, near: ArrayLike | None = None) -> np.ndarray:
        return self.spots(points, near)["height"].copy()

    def slopes(self, points: ArrayLike, near: ArrayLike | None = None) -> np.ndarray:
        return self.spots(points, near)["slope"].copy()

    def height(self, point: complex, near: float | None = None) -> float:
        return float(self.spots(point, near)["height"])

    def frictions(self, points: ArrayLike, near: ArrayLike | None = None) -> np.ndarray:
        return np.asarray(self.land.site)["footings"]["friction"][0, self.spots(points, near)["area"]]

    @cached_property
    def bare(self) -> "Ground":
        """The same with no kerbs and no paved landforms, since a mesh can't sample a step."""
        features = np.asarray(self.land.features).view(np.uint8).copy().view(FEATURE)
        features["piece"]["kerb"] = 0
        features["height"][_IS_STEP[features["kind"]]] = 0
        land = self.land._replace(features=features)
        return Ground(land, self.relief, self.network, self.grading, self.parts)

    def changes_from(self, earlier: "Ground") -> tuple[np.ndarray, np.ndarray]:
        """The lows and highs of boxes, outside which the two are the same when bare, on the same terrain."""
        ours, theirs = set(self.parts), set(earlier.parts)
        added, removed = (
            set(np.frombuffer(b"".join(each), f"V{FEATURE.itemsize}").tolist())
            for each in (ours - theirs, theirs - ours)
        )
        features = np.frombuffer(b"".join(added ^ removed), FEATURE)
        shows = ~_IS_STEP[features["kind"]]
        centres, sizes = features["centre"][shows], half_sizes(features)[shows]
        return centres - sizes, centres + sizes

    def standing_height(self, point: complex, direction: complex) -> float:
        """Of the surface that a vehicle put there stands on. Of several, it is the road that runs its way."""
        spots = self.network.near(point, PAVEMENT_WIDTH) if self.grading.storeys else []
        spots = [spot for spot in spots if spot.distance <= spot.line.half_width + spot.line.side_width]
        if not spots:
            return self.height(point)

        def fit(line: CentreLine, station: float) -> tuple[float, int]:
            return round(abs((direction / line.at(station)[1]).real) / (abs(direction) or 1), 2), -abs(
                line.road.level
            )

        line, station, offset, _ = max(spots, key=lambda spot: fit(spot.line, spot.station))
        return self.height(point, self._riding(line, station, offset))

    def storey_of(self, obstacle: Obstacle) -> CentreLine | None:
        """The bridge or tunnel that it stands on. All else stands on the natural ground, over or under those.

        A rail or a wall must run along it, and a post stand at its side. A road on the ground comes first.
        """
        if not self.grading.storeys or isinstance(obstacle, Building) or obstacle.crown:
            return None
        box, is_span = obstacle.footprint, isinstance(obstacle, Span)
        beside = [
            spot
            for spot in self.network.near(box.centre, _AT_ITS_SIDE + PAVEMENT_WIDTH)
            if spot.distance <= spot.line.half_width + spot.line.side_width + _AT_ITS_SIDE
            and (abs((box.direction / spot.line.at(spot.station)[1]).real) > _ALONG or not is_span)
        ]
        if not is_span and any(spot.line not in self.grading.storeys for spot in beside):
            return None
        spot = min(beside, key=lambda spot: abs(spot.line.road.level), default=None)
        return spot.line if spot and spot.line in self.grading.storeys else None

    def heights_under(self, obstacle: Obstacle, points: ArrayLike) -> np.ndarray:
        if (line := self.storey_of(obstacle)) is None:
            return self.heights(points)
        places = np.asarray(points, complex)
        stations, offsets, _ = np.transpose([line.project(each) for each in places.ravel().tolist()])
        offsets = offsets.clip(-line.half_width - line.side_width, line.half_width + line.side_width)
        heights = self.road_heights(line, stations) + offsets * self.road_banks(line, stations)
        return heights.reshape(places.shape)

    def _riding(self, line: CentreLine, station: float, offset: float) -> float:
        return float(self.road_heights(line, station) + offset * self.road_banks(line, station)) + _RIDES_AT

    def heights_along(self, points: ArrayLike) -> np.ndarray:
        """For a path, which stays on the deck or in the tunnel that it starts on or drives on to."""
        path = np.asarray(points, complex)
        if not self.grading.storeys or not len(path):
            return self.heights(path)
        onward = path[np.abs(path - path[0]) > 1e-6]
        start = self.standing_height(complex(path[0]), complex(onward[0] - path[0]) if len(onward) else 0j)
        counts = np.r_[0, np.cumsum(np.ceil(np.abs(np.diff(path)) / _STRIDE).clip(1))].astype(int)
        walked = np.interp(np.arange(counts[-1] + 1), counts, path)
        return self._survey(walked, start + _RIDES_AT, _RIDES_AT)["height"][counts]

    def clear_share(self, eye: complex, eye_z: float, target: complex, target_z: float) -> float:
        """The share of a line before the ground blocks it, or 1."""
        return clear_share(self.land, complex(eye), float(eye_z), complex(target), float(target_z))

    def hit(self, origin: ArrayLike, direction: ArrayLike) -> tuple[float, float, float] | None:
        """The x, y and z at which a ray first meets the ground."""
        start, way = np.array(origin, float), np.array(direction, float)
        if not 0 < np.linalg.norm(way) < math.inf:
            return None
        way *= _LONGEST_RAY / np.linalg.norm(way)
        if self.is_flat:
            share = -start[2] / way[2] if way[2] < 0 <= start[2] else 1.0
        else:
            end = start + way
            share = self.clear_share(complex(*start[:2]), start[2], complex(*end[:2]), end[2])
        x, y, z = (start + share * way).tolist()
        return (x, y, z) if share < 1 else None

    def road_heights(self, line: CentreLine, stations: ArrayLike) -> np.ndarray:
        """Of the centre line. As `near`, they pick that road's own surface."""
        stations = np.asarray(stations, float)
        if line.road.rails:
            return self.bare.heights(line.poses(stations)[0])
        return self.grading.profiles[line].heights(stations.ravel(), self.relief).reshape(stations.shape)

    def road_banks(self, line: CentreLine, stations: ArrayLike) -> np.ndarray:
        """Rise over run, to the left. A road that lies on the terrain has the terrain's slope as well."""
        if line.road.rails:
            return np.zeros(np.shape(stations))
        return self.grading.profiles[line].values(np.asarray(stations, float))[BANK]

    def decks(self, line: CentreLine) -> list[Stretch]:
        return stretches_on(self.grading, line, ON_DECK)

    def tunnels(self, line: CentreLine) -> list[Stretch]:
        return stretches_on(self.grading, line, IN_TUNNEL)

    @cached_property
    def parapets(self) -> list[Edge]:
        """The edges of the decks, except where another road runs on from them."""
        return self._edges(ON_DECK, _PAST_THE_EDGE)

    @cached_property
    def tunnel_walls(self) -> list[Edge]:
        return self._edges(IN_TUNNEL, SHOULDER + _PAST_THE_EDGE)

    def _edges(self, storey: int, outside: float) -> list[Edge]:
        edges = edges_of(self.network, self.grading, self.relief, storey)
        return [part for edge in edges for part in at_a_drop(edge, outside, self.heights)]

    @cached_property
    def uneven(self) -> list[Uneven]:
        """The terrain, the unpaved landforms and the side slopes of roads. They may overlap."""
        features = np.asarray(self.land.features)
        is_form = np.isin(features["kind"], (HILL, DITCH, EMBANKMENT))
        shaped = is_form | (features["piece"]["earthworks"] > 0)
        narrowest = np.minimum(features["half_length"], features["half_width"])
        cells = np.where(is_form, narrowest / np.where(features["kind"] == HILL, 10, 4), 1.0)[shaped]
        centres, sizes = features["centre"][shaped], half_sizes(features)[shaped]
        boxes = list(map(Uneven, (centres - sizes).tolist(), (centres + sizes).tolist(), cells.tolist()))
        terrain = self.relief.terrain
        return [Uneven(*terrain.bounds, terrain.cell), *boxes] if terrain else boxes

    def _survey(self, points: np.ndarray, near: ArrayLike | None, above: float) -> np.ndarray:
        askers = np.empty(points.shape)
        askers[...] = math.nan if near is None else near
        samples = np.empty(points.size, _SAMPLE)
        survey(self.land, np.array(points, complex, order="C").ravel(), askers.ravel(), above, samples)
        return samples.reshape(points.shape)


def land_of(scenario: Scenario) -> Ground:
    """The same object for as long as the scenario's ground is the same."""
    crossings = tuple(each for each in scenario.controls if each.kind == "crossing")
    parts = scenario.terrain, scenario.landforms, scenario.roads, scenario.patches, crossings
    return _ground(parts, scenario.friction, scenario.weather)


_Parts = tuple[Terrain | None, tuple[Landform, ...], tuple[Road, ...], tuple[Patch, ...], tuple[Control, ...]]


@lru_cache(maxsize=8)
def _ground(parts: _Parts, friction: float, weather: str) -> Ground:
    land, relief, network, grading, features = _shape(parts)
    return Ground(with_footings(land, friction, weather), relief, network, grading, features)


@lru_cache(maxsize=8)
def _shape(parts: _Parts) -> tuple[Land, Relief, Network, Grading, list[bytes]]:
    terrain, landforms, roads, patches, crossings = parts
    relief = relief_of(terrain, landforms)
    network = build_network(roads, relief)
    grading = grade(network, relief)
    sites = filter(None, (control_site(each, network, "right") for each in crossings))  # the same either way
    features = land_parts(
        relief, landforms, network, grading, patches, [*sites, *flush_sites(roads, network)]
    )
    is_shaped = bool(landforms) or not all(each.is_plain for each in grading.profiles.values())
    return build_land(features, relief, bool(network.lines), is_shaped), relief, network, grading, features
