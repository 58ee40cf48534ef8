"""A level scene, put on a hillside."""

import numpy as np

from game.scenario.edits.parts import changed, made
from game.scenario.ground.terrain import Terrain
from game.scenario.scenario import Scenario
from game.simulation.land import land_of
from game.simulation.record.poses import Pose

STEEPEST = 0.2  # rise over run
_CELL, _CELLS = 250, 4  # m; to each side
_MOST_ROADS = 12  # each gradient grades them all again


def can_be_tilted(scenario: Scenario) -> bool:
    """One with a `start` would roll away, and so miss its part in the scene."""
    is_keyed = all(each.keyframes for each in scenario.vehicles)
    return is_keyed and len(scenario.roads) <= _MOST_ROADS and land_of(scenario).is_flat


def tilted(scenario: Scenario, pose: Pose, gradient: float) -> Scenario:
    """The ground rises by `gradient` the way that the pose faces, and keeps its height there."""
    steps = _CELL * np.arange(-_CELLS, _CELLS + 1)
    slope = gradient * pose.direction
    heights = (slope.real * steps + slope.imag * steps[:, None]).round(2)
    corner = pose.position + int(steps[0]) * (1 + 1j)
    origin = round(corner.real), round(corner.imag)
    return changed(scenario, terrain=made(Terrain, origin=origin, cell=_CELL, heights=heights.tolist()))
