"""Bridges and tunnels: what is built under a road, or over it."""

import cmath
import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.components.canvas import in_space
from game.physics.ground.land import DECK_DEPTH, HEADROOM
from game.render.meshes.draping import Course, places_of
from game.render.meshes.mesh import LINING, Mesh, Shared, in_the_open, surface
from game.render.meshes.road import beside_width, corner_roads
from game.scenario.footprint import Footprint
from game.scenario.roads.centre_line import CentreLine
from game.scenario.roads.grading import IN_TUNNEL, ON_DECK, ON_GROUND
from game.scenario.roads.junction import Junction
from game.scenario.roads.structures import PARAPET_HEIGHT
from game.simulation.land import Ground
from game.simulation.piers import PIER_THICKNESS, PIER_WIDTH, SHORTEST_PIER, pier_stations

_MOUTH = 3.0  # m into a tunnel within which the hill rises clear of it
# A tunnel's wall: m out from the pavement, and up.
_VAULTING = (
    (0, -0.2),
    (0, 0.9),
    (0, HEADROOM - 1.6),
    (-0.5, HEADROOM - 0.7),
    (-0.75, HEADROOM - 0.55),
    (-1.6, HEADROOM),
)
_STRIDE, _WING = 3.0, 2.5  # m
_CONCRETE, _COPING, _SOFFIT = surface("#c9c5bb"), surface("#e6e2d8"), surface("#a9a69e")
# A tunnel is lit by its own lamps, whatever the time of day.
_DADO, _TILES, _VAULT, _LAMP = (
    surface(each, LINING) for each in ("#5c5346", "#b3a17e", "#463f37", "#fff0c2")
)


class Side(NamedTuple):
    """Half of a road, in rows from its middle to the back of its pavement or verge."""

    middle: np.ndarray  # in space
    edge: np.ndarray
    outwards: np.ndarray

    def beside(self, out: float, up: float) -> np.ndarray:
        return self.edge + in_space(out * self.outwards, up)

    def above(self, up: float) -> np.ndarray:
        return self.middle + (0, 0, up)


def road_structures(land: Ground, line: CentreLine) -> Shared:
    mesh, reach = Mesh(), line.half_width + line.side_width
    for spans, build in ((land.decks(line), _deck), (land.tunnels(line), _roof)):
        for start, end in spans:
            stations = np.linspace(start, end, math.ceil((end - start) / _STRIDE) + 1)
            (points, directions), near = line.poses(stations), land.road_heights(line, stations)
            for outwards in (1j * directions, -1j * directions):
                build(mesh, _side(land, points, points + reach * outwards, outwards, near))
    for span in land.decks(line):
        for station in pier_stations(land, line, *span):
            _pier(mesh, land, line, station)
    for station, way in _portals(land, line):
        _portal(mesh, land, line, station, way)
    return in_the_open(mesh.vertices())


def junction_structures(land: Ground, junction: Junction, course: Course) -> Shared:
    mesh = Mesh()
    storey = land.grading.junction_storeys.get(junction, ON_GROUND)
    if build := {ON_DECK: _deck, IN_TUNNEL: _roof}.get(storey):
        for corner, road in zip(junction.corners, corner_roads(junction)):
            edge = corner.kerb + beside_width(road) * corner.outwards
            build(mesh, _side(land, corner.spine, edge, corner.outwards, course.near(corner.spine)))
    return in_the_open(mesh.vertices())


def mouths_of(land: Ground, line: CentreLine) -> list[Footprint]:
    """Where the face of a hill is left open."""
    width = 2 * (line.half_width + line.side_width) + 0.2
    middles = (line.at(station - way * _MOUTH / 2) for station, way in _portals(land, line))
    return [
        Footprint(point, math.degrees(cmath.phase(direction)), _MOUTH, width) for point, direction in middles
    ]


def _portals(land: Ground, line: CentreLine) -> Iterator[tuple[float, int]]:
    """The station and the way out, for each end of a tunnel that doesn't run on into another."""
    for start, end in land.tunnels(line):
        for station, way in ((start, -1), (end, 1)):
            if land.height(line.at(station + way)[0]) < land.road_heights(line, station) + 1:
                yield station, way


def _side(land: Ground, middle: np.ndarray, edge: np.ndarray, outwards: np.ndarray, near: np.ndarray) -> Side:
    heights = land.heights(middle, near + 1), land.heights(edge - 0.15 * outwards, near + 1)
    return Side(in_space(middle, heights[0]), in_space(edge, heights[1]), outwards)


def _deck(mesh: Mesh, side: Side) -> None:
    rows = (
        side.beside(0, -0.1),
        side.beside(0.3, -0.3),
        side.beside(-0.9, -DECK_DEPTH),
        side.above(-DECK_DEPTH),
    )
    mesh.grid(rows, _SOFFIT)


def _roof(mesh: Mesh, side: Side) -> None:
    mesh.grid([side.beside(0, HEADROOM), side.above(HEADROOM)], _VAULT)


def side_walls(land: Ground) -> list[Shared]:
    """The parapets and tunnel walls that vehicles meet."""
    kinds = (land.parapets, _parapet), (land.tunnel_walls, _tunnel_wall)
    return [_along(build, in_space(*edge).tobytes()) for edges, build in kinds for edge in edges]


@lru_cache(maxsize=2048)
def _along(build: Callable[[Mesh, Side], None], line: bytes) -> Shared:
    mesh, points = Mesh(), np.frombuffer(line).reshape(-1, 3)
    along = np.r_[0, np.cumsum(np.abs(np.diff(places_of(points))))]
    marks = np.linspace(0, along[-1], math.ceil(along[-1] / _STRIDE) + 1)
    edge = np.stack([np.interp(marks, along, each) for each in points.T], axis=-1)
    build(mesh, Side(edge, edge, -1j * np.exp(1j * np.angle(np.gradient(places_of(edge))))))
    return in_the_open(mesh.vertices())


def _parapet(mesh: Mesh, side: Side) -> None:
    outline = (0, -0.1), (0.08, PARAPET_HEIGHT), (0.47, PARAPET_HEIGHT), (0.47, -0.35), (0, -0.35)
    rows = np.array([side.beside(*each) for each in outline])
    mesh.grid(rows, [[_CONCRETE], [_COPING], [_CONCRETE], [_SOFFIT]])
    for end in (0, -1):
        mesh.grid([rows[[4, 1], end], rows[[3, 2], end]], _CONCRETE)


def _tunnel_wall(mesh: Mesh, side: Side) -> None:
    looks = np.tile(np.array([_DADO, _TILES, _VAULT, _VAULT, _VAULT])[:, None], (1, len(side.edge) - 1, 1))
    looks[3, ::2] = _LAMP
    looks[1:3, 1::2, :3] *= 0.88  # between the lamps
    mesh.grid([side.beside(*each) for each in _VAULTING], looks)


def _wall(
    mesh: Mesh,
    line: CentreLine,
    station: float,
    offsets: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
    depth: float,
) -> None:
    """Across a road, with its foot and its top at each offset."""
    point, direction = line.at(station)
    front, back = (point + direction * (1j * offsets + side * depth / 2) for side in (1, -1))
    rows = np.array(
        [
            in_space(front, low),
            in_space(front, high),
            in_space(back, high),
            in_space(back, low),
            in_space(front, low),
        ]
    )
    mesh.grid(rows, [[_CONCRETE], [_COPING], [_CONCRETE], [_SOFFIT]])
    for end in (0, -1):
        mesh.grid([rows[:2, end], rows[[3, 2], end]], _CONCRETE)


def _across(
    land: Ground, line: CentreLine, station: float, offsets: np.ndarray, on_road: bool = False
) -> np.ndarray:
    """The heights of the road, or of the natural ground."""
    point, direction = line.at(station)
    near = np.full(len(offsets), land.road_heights(line, station) + 1) if on_road else None
    return land.heights(point + 1j * direction * offsets, near)


def _pier(mesh: Mesh, land: Ground, line: CentreLine, station: float) -> None:
    offsets = np.array([-1, -PIER_WIDTH, PIER_WIDTH, 1]) * line.half_width
    top, foot = (
        _across(land, line, station, offsets, True) - DECK_DEPTH + 0.1,
        _across(land, line, station, offsets) - 0.5,
    )
    if (top - foot).min() > SHORTEST_PIER:
        _wall(mesh, line, station, offsets, top - (0.4, 0.9, 0.9, 0.4), top, 1.1)
        _wall(mesh, line, station, offsets[1:3], foot[1:3], top[1:3] - 0.5, PIER_THICKNESS)


def _portal(mesh: Mesh, land: Ground, line: CentreLine, station: float, way: int) -> None:
    """A block that holds back the hill, with the tunnel's outline cut from it."""
    reach = line.half_width + line.side_width
    outline = [(reach + out + 0.05, up + 0.05) for out, up in _VAULTING[::-1]]
    half = np.array([(0, HEADROOM + 0.05), *outline, (reach + _WING, -0.2)])
    offsets, opening = np.concatenate([half[:0:-1] * (-1, 1), half]).T
    floor = _across(land, line, station, np.clip(offsets, 0.2 - reach, reach - 0.2), True)
    top = np.maximum(_across(land, line, station - way * _MOUTH, offsets).max() + 0.3, floor + HEADROOM + 1)
    _wall(mesh, line, station - way * _MOUTH / 2, offsets, floor + opening, top, _MOUTH + 0.4)
