"""Fills the bodies that never move. Of a town's thousands, a run holds only those that it comes near."""

import cmath
import math
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely

from game.scenario.footprint import Footprint, Span
from game.scenario.materials import RIGID
from game.scenario.obstacle import Building, Obstacle, obstacle_tree, outline_of
from game.scenario.scenario import Scenario
from game.simulation.setup.boxes import box_body

_JOINT, _SHARPEST_JOINT = 0.3, math.cos(math.radians(45))  # m between two ends; the bend there
_FEW = 40  # so few that choosing among them costs more than it saves
_ARMS_LENGTH = 25.0  # m; more than the longest vehicle reaches
_GAINED = 10.0  # m/s that a driver allows for when looking ahead


def within_reach(
    scenario: Scenario, tracks: list[np.ndarray], speed: float, horizon: float, spare: float
) -> set[int]:
    """The obstacles that could matter to movers on these tracks, whose drivers look `horizon` s ahead."""
    if len(scenario.obstacles) <= _FEW:
        return set(range(len(scenario.obstacles)))
    lines = np.array(
        [
            shapely.linestrings(*(np.tile(part, 1 + (len(part) < 2)) for part in (each.real, each.imag)))
            for each in tracks
        ],
        object,
    )
    reach = _ARMS_LENGTH + spare
    if horizon or len(lines) > _FEW:
        # Whatever stands between two of them may block the view.
        lines = np.array([shapely.convex_hull(shapely.GeometryCollection(list(lines)))])
        reach += (speed + _GAINED) * horizon
    return set(obstacle_tree(scenario.obstacles).query(lines, "dwithin", reach)[1].tolist())


def obstacle_rows(obstacles: tuple[Obstacle, ...], chosen: set[int]) -> list[tuple[int, bytes]]:
    """Each body, with the number of the obstacle that it is part of."""
    joined = _joined_ends(obstacles)
    return [
        (index, row)
        for index in sorted(chosen)
        for row in _rows(obstacles[index], (index, 0) in joined, (index, 1) in joined)
    ]


@lru_cache(maxsize=8)
def _joined_ends(obstacles: tuple[Obstacle, ...]) -> set[tuple[int, int]]:
    """The ends (0 front, 1 rear) at which one wall or rail runs on into another."""
    ends = [
        ((index, end), point, each.footprint.direction * (-1) ** end)
        for index, each in enumerate(obstacles)
        if isinstance(each, Span)
        for end, point in enumerate((each.end, each.start))
    ]
    if len(ends) < 4:
        return set()
    names, places, outward = zip(*ends)
    points, ways = np.asarray(shapely.points(places)), np.array(outward)
    # Of ends that are all but the same, one stands for the rest.
    some = np.unique(np.c_[places, 0.5 * ways.real, 0.5 * ways.imag].round(1), axis=0, return_index=True)[1]
    one, other = shapely.STRtree(points[some]).query(points, "dwithin", _JOINT)
    return {names[index] for index in one[(ways[one] / ways[some[other]]).real < -_SHARPEST_JOINT]}


@lru_cache(maxsize=4096)
def _rows(obstacle: Obstacle, *joined: bool) -> list[bytes]:
    if not (isinstance(obstacle, Building) and obstacle.outline):
        return [_row(obstacle, obstacle.footprint, *joined)]
    sides = [(a, b - a) for a, b in pairwise(outline_of(obstacle).tolist()) if a != b]
    runs_on = [
        math.cos(cmath.phase(side / sides[at - 1][1])) > _SHARPEST_JOINT for at, (_, side) in enumerate(sides)
    ]
    return [
        _row(
            obstacle, Footprint(start + side / 2, math.degrees(cmath.phase(side)), abs(side), 0), front, rear
        )
        for (start, side), rear, front in zip(sides, runs_on, runs_on[1:] + runs_on[:1])
    ]


def _row(obstacle: Obstacle, footprint: Footprint, *joined: bool) -> bytes:
    material = obstacle.material
    body = box_body(footprint.length, max(footprint.width, 1e-3), obstacle.height, 0j, material)
    body["rigid"]["position"], body["rigid"]["heading"] = footprint.centre, math.radians(footprint.heading)
    shape = body["shape"]
    shape["contact_high"], shape["joined"] = math.inf, joined
    shape["material"]["stiffness"] = [RIGID, material.flank] * 2
    return body.tobytes()
