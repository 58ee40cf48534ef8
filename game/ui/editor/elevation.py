"""A road's heights and gradients, as the editor shows and changes them."""

import numpy as np

from game.scenario.edits.heights import with_point_height
from game.scenario.edits.history import Step
from game.scenario.roads.centre_line import centre_line
from game.scenario.roads.road import Road
from game.scenario.scenario import Scenario
from game.simulation.land import land_of
from game.ui.editor.workspace import Workspace
from game.words import tr

_ON_THE_MIDDLE = 0.5  # m
_PULL = 3.0  # interface units within which a height snaps


def road_heights(scenario: Scenario, road: Road, stations: np.ndarray) -> np.ndarray:
    return land_of(scenario).road_heights(centre_line(road), stations)


def point_heights(scenario: Scenario, road: Road) -> np.ndarray:
    found = road_heights(scenario, road, centre_line(road).point_stations)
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
    """For the stretches before and after a point: the station of the middle, and the mean rise over run."""
    line, heights = centre_line(road), point_heights(scenario, road)
    stations = line.point_stations[: len(road.points)]
    if road.closed:
        stations = np.r_[stations[-1] - line.length, stations, stations[0] + line.length]
        heights, at = np.r_[heights[-1], heights, heights[0]], at + 1
    return [
        ((stations[a] + stations[a + 1]) / 2, (heights[a + 1] - heights[a]) / (stations[a + 1] - stations[a]))
        for a in (at - 1, at)
        if 0 <= a < len(stations) - 1 and stations[a + 1] > stations[a]
    ]


def gradient_text(gradient: float) -> str:
    return f"{abs(gradient):.1%}"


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
