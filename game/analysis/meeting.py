"""Times two vehicles so that they meet with the chosen parts of their bodies."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.errors import CrashlabError
from game.scenario.edits.driving import facing, keys_along
from game.scenario.edits.keys import at_steady_speed, keyframe, keys_of, lasting, with_keys
from game.scenario.edits.parts import changed, made
from game.scenario.roads.lanes import lane_under
from game.scenario.roads.network import Network, network_of
from game.scenario.scenario import Scenario
from game.scenario.vehicles.vehicle import Keyframe, Vehicle
from game.simulation.land import land_of
from game.simulation.record.collisions import Collision
from game.simulation.record.poses import footprint_at
from game.simulation.recording import Recording
from game.simulation.simulation import simulate
from game.words import tr

LEAD_IN = 2.0  # s of driving before the impact, at least
_ONWARD = 90.0  # m that a car with one key drives along its lane
_BEYOND = 40.0  # m past its last key in which a car may still be met
_SAMPLES = 500
_SETTLING = 5.0  # s after the impact


class Wish(NamedTuple):
    vehicle: int
    speed: float
    struck: complex  # on its outline, where the front left corner is 1 + 1j


def clock_point(hour: float) -> complex:
    """12 is the middle of the front, and 3 the middle of the right side."""
    return on_outline(cmath.rect(1, -hour * math.tau / 12))


def clock_hour(point: complex) -> int:
    return round(-cmath.phase(point) * 12 / math.tau) % 12 or 12


def on_outline(point: complex) -> complex:
    return point / max(abs(point.real), abs(point.imag)) if point else 1 + 0j


def struck_points(run: Recording, collision: Collision) -> list[complex]:
    """Where each of a collision's two vehicles was first touched."""
    bodies = (footprint_at(run.scenario.vehicles[at], run.pose(at, collision.start)) for at in collision.pair)
    return [on_outline(each.share_of(collision.point)) for each in bodies]


def make_them_meet(scenario: Scenario, wishes: Sequence[Wish]) -> Scenario:
    """Each keeps its path and drives it at a steady speed; only their timing is solved."""
    if not any(wish.speed for wish in wishes):
        raise CrashlabError(tr("Give at least one of the two cars a speed."))
    network, stage = network_of(scenario), _bare(scenario)
    # A car that has only been dropped may already be past the place where the paths cross.
    for behind in (0.0, _ONWARD):
        vehicles = [_steady(scenario.vehicles[wish.vehicle], wish.speed, network, behind) for wish in wishes]
        if timing := _solve(stage, vehicles, wishes):
            break
    else:
        first, second = (vehicle.id for vehicle in vehicles)
        cause = tr(
            "{first} and {second} never touch at these speeds. Make their paths cross, or share a lane."
        )
        if not land_of(stage).is_flat and _solve(made(Scenario, vehicles=()), vehicles, wishes):
            cause = tr(
                "{first} and {second} would meet on level ground. "
                "Here one passes over the other, or crashes on the way."
            )
        raise CrashlabError(cause.format(first=first, second=second))
    delays, impact = timing
    early = min(*(delay for delay, wish in zip(delays, wishes) if wish.speed), impact - LEAD_IN)
    for vehicle, wish, delay in zip(vehicles, wishes, delays):
        scenario = with_keys(scenario, wish.vehicle, _with_lead_in(vehicle.keyframes, delay - early, network))
    return lasting(scenario, impact - early + _SETTLING)


def _bare(scenario: Scenario) -> Scenario:
    """Its ground with nothing on it. Where that is level, any ground will do."""
    if land_of(scenario).is_flat:
        return made(Scenario, vehicles=())
    ground = {name: getattr(scenario, name) for name in ("terrain", "landforms", "roads", "traffic")}
    return made(Scenario, vehicles=(), **ground)


def _solve(
    stage: Scenario, vehicles: list[Vehicle], wishes: Sequence[Wish]
) -> tuple[tuple[float, float], float] | None:
    """How long to delay each vehicle, and when they then touch."""
    arrivals = _closest_approach(vehicles, wishes)
    meet = max(*arrivals, LEAD_IN) + 1.5
    first, second = (meet - arrival for arrival in arrivals)
    # The two points' tracks cross there, but another part of the bodies may touch first. So try it.
    best, width = 0.0, 1.4
    for _ in range(3):
        tries = sorted((best + np.linspace(-width, width, 29)).tolist(), key=abs)
        outcomes = {
            extra: _trial(stage, vehicles, wishes, (first, second + extra), meet + 4) for extra in tries
        }
        best, width = min(outcomes, key=lambda extra: round(outcomes[extra][0], 3)), width / 10
        if outcomes[best][0] == math.inf:
            return None
    return (first, second + best), outcomes[best][1]


def _steady(vehicle: Vehicle, speed: float, network: Network, behind: float) -> Vehicle:
    keys = at_steady_speed(keys_of(vehicle), speed)
    if len(keys) == 1 and speed:
        start = _driving_on(keys[0], -behind, network)[0] if behind else keys[0]
        keys = _driving_on(start, _ONWARD + behind / 2, network)
    return changed(vehicle, keyframes=_delayed(keys, -keys[0].t), start=None)


def _driving_on(key: Keyframe, distance: float, network: Network) -> list[Keyframe]:
    """Keys from t = 0 for the stretch after a key, or before it if negative: along its lane, or straight."""
    speed, way = key.speed or 0.0, facing(key)
    lane = lane_under(network, key.position, way)
    if lane and speed > 0 and abs(lane.pose[1] - way) < 0.1 and abs(lane.pose[0] - key.position) < 0.1:
        return keys_along(lane.poses(distance)[:: 1 if distance > 0 else -1], 0, speed)
    ends = sorted((0.0, distance / abs(speed)))
    return [keyframe(time - ends[0], key.position + way * speed * time, way, speed) for time in ends]


def _delayed(keys: Sequence[Keyframe], delay: float) -> tuple[Keyframe, ...]:
    return tuple(changed(key, t=max(0.0, round(key.t + delay, 3))) for key in keys)


def _with_lead_in(keys: Sequence[Keyframe], delay: float, network: Network) -> Sequence[Keyframe]:
    """A car that must arrive later starts farther back."""
    speed = abs(keys[0].speed or 0)
    if speed * delay < 0.5:
        return _delayed(keys, delay) if speed else keys
    lead = _driving_on(keys[0], -speed * delay, network)
    # A curved lane is not quite as long as its centre line, so keep the arrival exact.
    return [
        *(changed(key, t=round(key.t * delay / lead[-1].t, 3)) for key in lead[:-1]),
        *_delayed(keys, delay),
    ]


def _offset(vehicle: Vehicle, point: complex) -> complex:
    figures = vehicle.figures
    return (
        figures.box_offset
        + complex(point.real * figures.design.length, point.imag * figures.design.width) / 2
    )


def _closest_approach(vehicles: list[Vehicle], wishes: Sequence[Wish]) -> list[float]:
    """When each vehicle's chosen point is where the two points' tracks come closest."""
    tracks, clocks = [], []
    for vehicle, wish in zip(vehicles, wishes):
        duration = min(vehicle.keyframes[-1].t + _BEYOND / max(wish.speed, 2), 300)
        run = simulate(made(Scenario, vehicles=(vehicle,), duration=duration))
        steps = np.linspace(0, run.last_step, _SAMPLES).astype(int)
        tracks.append(run.tracks[steps, 0].to_world(_offset(vehicle, wish.struck)))
        clocks.append(steps * run.dt if wish.speed else np.zeros(_SAMPLES))
    apart = np.abs(tracks[0][:, None] - tracks[1])
    # In a shared lane they can meet anywhere, so prefer the place that needs the least change of timing.
    waiting = np.abs(clocks[0][:, None] - clocks[1]) if all(wish.speed for wish in wishes) else 0.0
    close = apart < apart.min() + 1
    first, second = np.unravel_index(np.where(close, apart + 2 * waiting, np.inf).argmin(), apart.shape)
    return [float(clocks[0][first]), float(clocks[1][second])]


def _trial(
    stage: Scenario,
    vehicles: list[Vehicle],
    wishes: Sequence[Wish],
    delays: tuple[float, float],
    duration: float,
) -> tuple[float, float]:
    """How badly the first touch misses the chosen points (m2), and when it comes."""
    timed = tuple(
        changed(each, keyframes=_delayed(each.keyframes, delay)) for each, delay in zip(vehicles, delays)
    )
    try:
        run = simulate(changed(stage, vehicles=timed, duration=duration))
    except CrashlabError:  # they overlap from the start
        return math.inf, 0.0
    if (
        not run.collisions
        or run.collisions[0].start < LEAD_IN
        or set(run.collisions[0].pair) - set(run.entities.vehicles)
    ):
        return math.inf, 0.0
    touched = struck_points(run, run.collisions[0])
    misses = (
        _offset(each, point) - _offset(each, wish.struck)
        for each, point, wish in zip(vehicles, touched, wishes)
    )
    return sum(abs(miss) ** 2 for miss in misses), run.collisions[0].start
