"""Tilts the whole ground. A slope points uphill, and its length is rise over run."""

import math

import numpy as np

from game.errors import CrashlabError
from game.scenario.edits.parts import changed, made
from game.scenario.fields import WORLD_EDGE
from game.scenario.ground.terrain import Terrain
from game.scenario.roads.road import Road
from game.scenario.scenario import Scenario
from game.words import tr

_RUN_OUT = 500  # m of slope beyond the last thing in the scene


def tilt_of(scenario: Scenario) -> complex | None:
    """None for a terrain from elsewhere, which a tilt would destroy."""
    terrain = scenario.terrain
    if terrain is None:
        return 0j
    if (len(terrain.heights), len(terrain.heights[0])) != (2, 2):
        return None
    (south_west, south_east), (north_west, north_east) = terrain.heights
    if abs(north_east - north_west - south_east + south_west) > 0.005:
        return None
    return complex(south_east - south_west, north_west - south_west) / terrain.cell


def with_tilt(scenario: Scenario, slope: complex) -> Scenario:
    """It pivots about the terrain's middle. Road points keep their heights above the ground."""
    before = tilt_of(scenario)
    if before is None:
        raise CrashlabError(tr("This scene has a terrain of its own, which is kept as it is."))
    old = scenario.terrain or _level_terrain(scenario)
    low, high = old.bounds
    middle, level = (low + high) / 2, round(float(old.grid.mean()), 2)

    def rise(slope: complex, place: complex) -> float:
        inside = complex(np.clip(place.real, low.real, high.real), np.clip(place.imag, low.imag, high.imag))
        return ((inside - middle) * slope.conjugate()).real

    def carried(road: Road) -> Road:
        if all(point.z is None for point in road.points):
            return road
        points = (
            point
            if point.z is None
            else changed(point, z=round(point.z + rise(slope - before, point.position), 3))
            for point in road.points
        )
        return changed(road, points=tuple(points))

    heights = tuple(
        tuple(round(level + rise(slope, complex(x, y)), 3) + 0.0 for x in (low.real, high.real))
        for y in (low.imag, high.imag)
    )
    terrain = changed(old, heights=heights) if slope or level else None
    return changed(scenario, terrain=terrain, roads=tuple(map(carried, scenario.roads)))


def _level_terrain(scenario: Scenario) -> Terrain:
    """One cell that holds the roads and the vehicles."""
    parts = [point for road in scenario.roads for point in road.points]
    keys = [key for each in scenario.vehicles for key in ([each.start] if each.start else each.keyframes)]
    places = np.array([each.position for each in (*parts, *keys)] or [0j])
    across = max(np.ptp(places.real), np.ptp(places.imag))
    half = 100 * math.ceil((across / 2 + _RUN_OUT) / 100)
    cell = min(2 * half, 10_000)
    middles = (round((axis.min() + axis.max()) / 2, -2) for axis in (places.real, places.imag))
    origin = tuple(max(float(each) - cell / 2, -WORLD_EDGE) for each in middles)
    return made(Terrain, origin=origin, cell=cell, heights=((0, 0), (0, 0)))
