"""Pulls a pointed-at place onto something tidy."""

import cmath
import math
from collections.abc import Collection
from typing import NamedTuple

from game.scenario.roads.lanes import REACH, lane_at
from game.scenario.roads.network import build_network, network_of
from game.scenario.roads.road import Road
from game.scenario.scenario import Scenario

ANGLE_STEP = math.radians(15)
ALL_SNAPS = frozenset({"roads", "angles", "grid"})


class Snap(NamedTuple):
    place: complex
    to: str = ""  # "end", "road", "angle", "grid", or nothing


def snap_point(
    roads: tuple[Road, ...],
    point: complex,
    reach: float,
    anchor: complex | None = None,
    snaps: Collection[str] = ALL_SNAPS,
    ignore: Road | None = None,
) -> Snap:
    """Road ends come first, then centre lines, angles from `anchor`, and the grid. `reach` is in metres."""
    grid, found = (1.0 if reach < 2.5 else 5.0), Snap(point)
    if "grid" in snaps:
        found = Snap(complex(round(point.real / grid), round(point.imag / grid)) * grid, "grid")
    if "angles" in snaps and anchor is not None and abs(point - anchor) > reach:
        way = cmath.rect(1, round(cmath.phase(point - anchor) / ANGLE_STEP) * ANGLE_STEP)
        along = (point - anchor) / way
        if abs(along.imag) < min(0.7 * reach, 0.07 * along.real):
            found = Snap(
                anchor + way * (round(along.real / grid) * grid if "grid" in snaps else along.real), "angle"
            )
    if "roads" in snaps:
        spots = [spot for spot in build_network(roads).near(point, reach) if spot.line.road != ignore]
        ends = [
            spot.line.road.points[end].position
            for spot in spots
            for end in (0, -1)
            if not spot.line.road.closed
        ]
        end = min(ends, key=lambda each: abs(each - point), default=None)
        if end is not None and abs(end - point) < max(reach, 2.5):
            return Snap(end, "end")
        for spot in sorted(spots, key=lambda each: each.distance)[:1]:
            if spot.distance < max(reach, spot.line.half_width):
                return Snap(spot.line.at(spot.line.project(found.place)[0])[0], "road")
    return found


def snap_to_lane(
    scenario: Scenario, point: complex, going: complex | None = None
) -> tuple[complex, complex] | None:
    """The middle of the lane there, and its direction. None off the road.

    A car that is already `going` some way keeps to that, even in an oncoming lane, and is free in junctions.
    """
    network = network_of(scenario)
    spot = network.nearest(point, REACH)
    if spot is None or (going and abs(network.clear_of_junctions(spot) - spot.station) > 1e-6):
        return None
    place, way = lane_at(spot, scenario.traffic).pose
    return place, -way if going and (going / way).real < -0.5 * abs(going) else way
