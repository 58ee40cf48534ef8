"""The grips of a selected road: its points, their heights, and a + between each two."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from game.scenario.edits import roads
from game.scenario.edits.heights import point_on
from game.scenario.edits.history import Step
from game.scenario.edits.parts import Ref, changed, xy
from game.scenario.roads.centre_line import centre_line
from game.scenario.roads.road import RoadPoint
from game.scenario.scenario import Scenario
from game.ui.editor import elevation
from game.ui.editor.grip import AnyGrip, Grip, HeightGrip
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import icons
from game.words import tr

_FROM_ABOVE = 0.05  # m for each interface unit that a height grip is dragged
_ROOMY = 5  # reaches between two points that leave room for more grips


def road_grips(workspace: Workspace, ref: Ref) -> Iterator[AnyGrip]:
    scenario, road = workspace.scenario, workspace.selected_part
    line, points = centre_line(road), road.points
    heights = elevation.point_heights(scenario, road).tolist()
    stations = line.point_stations
    roomy = np.diff(stations) > _ROOMY * workspace.reach
    for at, point in enumerate(points):
        yield _point_grip(workspace, ref, at, point, heights[at], is_new=False)
        if at == workspace.selected_point or roomy[max(at - 1, 0) : at + 1].any():
            yield _height_grip(workspace, ref, at, heights[at])
    middles = ((stations[:-1] + stations[1:]) / 2)[roomy]
    for station, height in zip(middles.tolist(), elevation.road_heights(scenario, road, middles).tolist()):
        yield _point_grip(workspace, ref, *point_on(road, station, height), height, is_new=True)


def _point_grip(
    workspace: Workspace, ref: Ref, at: int, point: RoadPoint, height: float, is_new: bool
) -> Grip:
    road = workspace.selected_part
    anchor = road.points[at - 1 if at else 1].position
    step = Step("add point", tr("add point")) if is_new else Step("move point", tr("move point"))

    def drag(scenario: Scenario, to: complex) -> Scenario:
        moved = changed(point, **xy(workspace.snap(to, anchor, road).place))
        return roads.with_points(scenario, ref.number, at, 0 if is_new else 1, moved)

    def take() -> None:
        if is_new:
            workspace.change(step, lambda scenario: drag(scenario, point.position))
        workspace.select(ref, at)
        workspace.reconcile()

    return Grip(step, point.position, drag, take, icons.ADD if is_new else "", at, height)


def _height_grip(workspace: Workspace, ref: Ref, at: int, height: float) -> HeightGrip:
    place = workspace.selected_part.points[at].position
    per_unit = workspace.rise_per_unit(place, height, _FROM_ABOVE)

    def drag(scenario: Scenario, rise: float) -> Scenario:
        return elevation.with_point_dragged(workspace, scenario, ref.number, at, height + rise, per_unit)

    take = partial(workspace.select, ref, at)
    label = workspace.units.length(height) if at == workspace.selected_point else ""
    return HeightGrip(elevation.height_step(), place, height, drag, per_unit, take, at, label)
