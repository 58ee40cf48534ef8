"""Refuses a file that is small enough to read, but would take hours or gigabytes to use."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from game.errors import Invalid
from game.scenario.ground.terrain import MOST_HEIGHTS
from game.scenario.obstacle import Obstacle, Rail
from game.scenario.roads.road import Road
from game.scenario.scenario import Scenario
from game.words import tr

LARGEST_FILE, MOST_KEYS = 32 * 2**20, 200
MOST_VALUES = 1_000_000 + MOST_HEIGHTS
MOST_ROAD_KILOMETRES, MOST_CROSSINGS = 2000, 20_000
MOST_RAIL_KILOMETRES = 100
_MOST_NEAR, _AT_ONCE = 5_000_000, 100  # pairs of stretches; stretches


def check_content(content: bytes) -> None:
    """Raises Invalid. Values are counted by their punctuation, before any is built."""
    if len(content) > LARGEST_FILE:
        raise Invalid(tr("is larger than the limit of {size:,} MB").format(size=LARGEST_FILE // 2**20))
    if sum(map(content.count, b",[{")) > MOST_VALUES:
        raise Invalid(tr("has more than the limit of {most:,} values").format(most=MOST_VALUES))


def check_scene(scenario: Scenario) -> None:
    """Raises Invalid."""
    _check_roads(scenario.roads)
    _check_rails(scenario.obstacles)


def _check_rails(obstacles: Sequence[Obstacle]) -> None:
    """A rail is drawn metre by metre, so that it can bend."""
    length = sum(each.footprint.length for each in obstacles if isinstance(each, Rail))
    if length > 1000 * MOST_RAIL_KILOMETRES:
        cause = tr("the rails together are longer than the limit of {most} km")
        raise Invalid(cause.format(most=MOST_RAIL_KILOMETRES), "obstacles")


def _check_roads(roads: Sequence[Road]) -> None:
    ends = np.array([((a.x, a.y), (b.x, b.y)) for road in roads for a, b in pairwise(road.points)])
    if np.abs(np.diff(ends.reshape(-1, 2, 2) @ [1, 1j])).sum() > 1000 * MOST_ROAD_KILOMETRES:
        cause = tr("together they are longer than the limit of {most:,} km")
        raise Invalid(cause.format(most=MOST_ROAD_KILOMETRES), "roads")
    if len(ends) ** 2 < MOST_CROSSINGS:
        return
    import shapely

    stretches, near, crossings = np.asarray(shapely.linestrings(ends)), 0, 0
    tree = shapely.STRtree(stretches)
    for first in range(0, len(ends), _AT_ONCE):
        some = stretches[first : first + _AT_ONCE]
        near += tree.query(some).shape[1]
        crossings += tree.query(some, "crosses").shape[1] if near <= _MOST_NEAR else 0
        if near > _MOST_NEAR or crossings > 2 * MOST_CROSSINGS:
            cause = tr("they cross or overlap more than the limit of {most:,} times")
            raise Invalid(cause.format(most=MOST_CROSSINGS), "roads")
