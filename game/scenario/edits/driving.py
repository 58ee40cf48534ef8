"""Sends a vehicle to a destination: finds the way, picks the speeds, and keeps only the keys it needs."""

import cmath
import math

import numpy as np

from game.errors import CrashlabError
from game.scenario.edits.keys import keyframe, keys_of, resolved, with_keys
from game.scenario.paths.curves import join, poses_between, unit
from game.scenario.roads.lanes import REACH, lane_at, lane_under
from game.scenario.roads.network import Network, network_of
from game.scenario.roads.road import TOWN_SPEED
from game.scenario.roads.routing import find_route
from game.scenario.scenario import Scenario
from game.scenario.vehicles.vehicle import Keyframe
from game.words import tr

CORNERING, BRAKING, ACCELERATING = 4.0, 3.0, 2.0  # m/s2, as an ordinary driver would on a dry road
_LONGEST_DETOUR = 200  # m; a lap of a roundabout, but not of a block
_PLACE_TOLERANCE, _SPEED_TOLERANCE = 0.1, 0.35  # m and m/s


def facing(key: Keyframe) -> complex:
    return cmath.rect(1, math.radians(key.heading or 0))


def limit_at_start(scenario: Scenario, vehicle: int) -> float:
    if pace := scenario.vehicles[vehicle].kind.own_pace:
        return pace
    spot = network_of(scenario).nearest(keys_of(scenario.vehicles[vehicle])[0].position, 1.0)
    return spot.line.road.speed_limit if spot else TOWN_SPEED


def with_route(
    scenario: Scenario, vehicle: int, goal: complex, speed: float, onward: bool = False
) -> Scenario:
    """Drives from the vehicle's first key, or `onward` from its last, and slows down for bends."""
    keys = resolved(keys_of(scenario.vehicles[vehicle]))
    kept, start = (keys[:-1], keys[-1]) if onward else ([], keys[0])
    if abs(goal - start.position) < 2:
        raise CrashlabError(tr("The destination is too close to the car."))
    if scenario.vehicles[vehicle].kind.on_foot:
        way = unit(goal - start.position)
        poses = poses_between(start.position, way, goal, way)
    else:
        poses = _way(network_of(scenario), start, goal, scenario.traffic)
    return with_keys(scenario, vehicle, [*kept, *keys_along(poses, start.t, speed, slowing=True)])


def _way(network: Network, start: Keyframe, goal: complex, traffic: str) -> np.ndarray:
    lane, spot = lane_under(network, start.position, facing(start)), network.nearest(goal, REACH)
    if lane is None or spot is None:
        # Off the road: an arc if the goal is ahead, and otherwise a straight line.
        chord = unit(goal - start.position)
        leaving = facing(start) if (chord / facing(start)).real > 0.5 else chord
        return poses_between(start.position, leaving, goal, chord**2 / leaving)
    spot = spot._replace(station=network.clear_of_junctions(spot))
    clicked = lane_at(spot, traffic)
    # A click on the oncoming side means that road, not a drive round the block.
    goals = [
        clicked,
        *(
            clicked._replace(forward=not clicked.forward, offset=offset)
            for offset in spot.line.lane_offsets(not clicked.forward, traffic)[-1:]
        ),
    ]
    routes = [route for each in goals if (route := find_route(network, lane, each, traffic)) is not None]
    if not routes:
        raise CrashlabError(
            tr("No lane leads there from this car. Pick a place ahead of it, or turn the car round.")
        )
    return routes[0] if len(routes[0]) < len(routes[-1]) + _LONGEST_DETOUR else routes[-1]


def keys_along(poses: np.ndarray, time: float, speed: float, slowing: bool = False) -> list[Keyframe]:
    """Few keys that drive through rows of position and direction, starting at `time`."""
    poses = poses[np.r_[True, np.abs(np.diff(poses[:, 0])) > 0.05]]
    places, ways = poses.T
    gaps = np.abs(np.diff(places))
    travelled = np.r_[0, np.cumsum(gaps)]
    squares = np.full(len(poses), float(speed) ** 2)
    if slowing and len(poses) > 1:
        curvature = np.abs(np.angle(ways[1:] / ways[:-1])) / gaps + 1e-9
        squares = np.minimum(squares, CORNERING / np.maximum(np.r_[curvature, 0], np.r_[0, curvature]))
        # v2 changes by at most 2 a s: forwards for pulling away, backwards for braking.
        gain, loss = 2 * ACCELERATING * travelled, 2 * BRAKING * travelled
        squares = np.minimum.accumulate(squares - gain) + gain
        squares = np.minimum.accumulate((squares + loss)[::-1])[::-1] - loss
    speeds = np.sqrt(squares)
    times = time + np.r_[0, np.cumsum(2 * gaps / (speeds[1:] + speeds[:-1]))]

    kept, spans = {0, len(poses) - 1}, [(0, len(poses) - 1)]
    while spans:
        first, last = spans.pop()
        part = slice(first, last + 1)
        error = _error(places[part], ways[part], travelled[part], times[part], speeds[part])
        if last - first > 1 and error.max() > 1:
            worst = first + 1 + int(error[1:-1].argmax())
            kept.add(worst)
            spans += [(first, worst), (worst, last)]
    return [keyframe(times[at], places[at], ways[at], speeds[at]) for at in sorted(kept)]


def _error(
    places: np.ndarray, ways: np.ndarray, travelled: np.ndarray, times: np.ndarray, speeds: np.ndarray
) -> np.ndarray:
    """Above 1 somewhere if a key at each end is not enough, and highest where the next key should go."""
    chord = places[-1] - places[0]
    if abs(chord) < 0.01:
        return np.abs(places - places[0]) / _PLACE_TOLERANCE
    angles = cmath.phase(ways[0] / chord), cmath.phase(ways[-1] / chord)
    curve = join(places[0], places[-1], *angles).point(
        (travelled - travelled[0]) / (travelled[-1] - travelled[0])
    )
    off_line = np.abs(((places - places[0]) / unit(chord)).imag)
    off_speed = np.abs(speeds - np.interp(times, times[[0, -1]], speeds[[0, -1]])) / _SPEED_TOLERANCE
    if off_speed.max() > 1:
        return off_speed
    # A key goes where the path bulges most, which is where a bend begins or ends.
    fits = np.abs(((curve - places) / ways).imag).max() < _PLACE_TOLERANCE and max(map(abs, angles)) < 1
    return off_speed if fits else 2 + off_line
