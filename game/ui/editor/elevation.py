"""A road's heights and gradients, as the editor shows and changes them."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from game.scenario.edits.heights import with_point_height
from game.scenario.edits.history import Step
from game.scenario.roads.centre_line import centre_line
from game.scenario.roads.road import Road
from game.scenario.scenario import Scenario
from game.simulation.land import Ground, land_of
from game.ui.editor.workspace import Workspace
from game.words import tr

_ON_THE_MIDDLE = 0.5  # m
_SAMPLES = 60  # to a stretch
_PULL = 3.0  # interface units within which a height snaps


def road_heights(scenario: Scenario, road: Road, stations: np.ndarray) -> np.ndarray:
    return _heights(land_of(scenario), road, stations)


def _heights(land: Ground, road: Road, stations: np.ndarray) -> np.ndarray:
    line = centre_line(road)
    return land.road_heights(line, stations % line.length if road.closed else stations)


def point_heights(scenario: Scenario, road: Road) -> np.ndarray:
    return _point_heights(land_of(scenario), road)


@lru_cache(maxsize=4)
def _point_heights(land: Ground, road: Road) -> np.ndarray:
    """Kept, as the gradients are, since the grips and the long profile all ask in every frame."""
    found = _heights(land, road, centre_line(road).point_stations)
    return np.array([own if point.z is None else point.z for point, own in zip(road.points, found)])


def joining_height(scenario: Scenario, place: complex) -> float | None:
    """For a new road's point: the height of the raised or sunken road whose middle it is on."""
    land = land_of(scenario)
    spot = land.network.nearest(place, 0.0)
    if spot is None or spot.distance > _ON_THE_MIDDLE or spot.line.road.level:
        return None
    height = float(land.road_heights(spot.line, spot.station))
    return round(height, 3) if abs(height - land.relief.heights(np.array([place]))[0]) > 0.01 else None


def gradients_beside(scenario: Scenario, road: Road, at: int) -> list[tuple[float, float]]:
    """For the stretches before and after a point: the station of the middle, and the steepest gradient."""
    return _gradients_beside(land_of(scenario), road, at)


@lru_cache(maxsize=4)
def _gradients_beside(land: Ground, road: Road, at: int) -> list[tuple[float, float]]:
    line = centre_line(road)
    stretches = list(pairwise(line.point_stations.tolist()))
    if at == 0 and road.closed:
        beside = [(stretches[-1][0] - line.length, stretches[0][0]), stretches[0]]
    else:
        beside = stretches[max(at - 1, 0) : at + 1]
    found = []
    for start, end in beside:
        stations, step = np.linspace(start, end, _SAMPLES, retstep=True)
        gradients = np.diff(_heights(land, road, stations)) / step
        found.append(((start + end) / 2, float(max(gradients, key=abs))))
    return found


def gradient_text(gradient: float) -> str:
    return tr("steepest {gradient:.1%}").format(gradient=abs(gradient))


def height_step() -> Step:
    return Step("raise point", tr("change height"))


def with_point_dragged(
    workspace: Workspace, scenario: Scenario, index: int, at: int, z: float, per_unit: float
) -> Scenario:
    """It snaps onto the ground, then level with a neighbour, and then to tenths of a metre."""
    if not workspace.snapping:
        return with_point_height(scenario, index, at, round(z, 2))
    road = scenario.roads[index]
    ground = float(land_of(scenario).relief.heights(np.array([road.points[at].position]))[0])
    if abs(z - ground) < _PULL * per_unit and not road.level:
        return with_point_height(scenario, index, at, None)
    heights = point_heights(scenario, road).tolist()
    beside = heights[max(at - 1, 0) : at] + heights[at + 1 : at + 2]
    level = next((each for each in beside if abs(each - z) < _PULL * per_unit), round(z, 1))
    return with_point_height(scenario, index, at, level)
