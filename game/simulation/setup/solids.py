"""What stands on the ground: the scenario's obstacles, and the walls of bridges and tunnels."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from game.physics.ground.land import HEADROOM
from game.scenario.obstacle import Obstacle, Wall
from game.scenario.roads.structures import PARAPET_HEIGHT
from game.scenario.scenario import Scenario
from game.simulation.land import Ground, land_of

_STRAIGHT_ENOUGH = 0.03  # m
_SHORTEST_WALL = 0.1  # m


class Solids(NamedTuple):
    all: tuple[Obstacle, ...]  # the scenario's come first
    feet: dict[int, tuple[float, float]]  # the heights of both ends, for those that the roads bring


def solids_of(scenario: Scenario) -> Solids:
    ground = land_of(scenario)
    return (
        _with_walls(scenario.obstacles, ground) if ground.grading.storeys else Solids(scenario.obstacles, {})
    )


@lru_cache(maxsize=8)
def _with_walls(obstacles: tuple[Obstacle, ...], ground: Ground) -> Solids:
    walls = _walls_of(ground)
    feet = {number: each for number, (_, each) in enumerate(walls, len(obstacles))}
    return Solids((*obstacles, *(wall for wall, _ in walls)), feet)


@lru_cache(maxsize=8)
def _walls_of(ground: Ground) -> list[tuple[Wall, tuple[float, float]]]:
    walls = []
    for edges, height in ((ground.parapets, PARAPET_HEIGHT), (ground.tunnel_walls, HEADROOM)):
        for edge in edges:
            stations = np.r_[0, np.cumsum(np.abs(np.diff(edge.points)))]
            bends = _bends(edge.points.real, edge.points.imag) | _bends(stations, edge.heights)
            for a, b in pairwise(sorted(bends)):
                start, end = complex(edge.points[a]), complex(edge.points[b])
                if abs(end - start) >= _SHORTEST_WALL:
                    ends = {"start": (start.real, start.imag), "end": (end.real, end.imag)}
                    wall = Wall.model_construct(kind="wall", height=height, **ends)  # type: ignore[arg-type]
                    walls.append((wall, (float(edge.heights[a]), float(edge.heights[b]))))
    return walls


def _bends(x: np.ndarray, y: np.ndarray) -> set[int]:
    """The places in a line that its shape needs."""
    numbered = shapely.linestrings(x, y, np.arange(len(x)))
    kept = shapely.get_coordinates(shapely.simplify(numbered, _STRAIGHT_ENOUGH), include_z=True)
    return {0, len(x) - 1, *kept[:, 2].astype(int).tolist()}
