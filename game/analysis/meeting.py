"""Times two vehicles so that they meet with the chosen parts of their bodies."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.analysis.meeting_paths import delayed, paced, starting_after, with_paths
from game.errors import CrashlabError
from game.scenario.coupling import leader_of
from game.scenario.edits.keys import keys_of
from game.scenario.edits.parts import changed, made
from game.scenario.scenario import Scenario
from game.scenario.vehicles.vehicle import Vehicle
from game.simulation.land import land_of
from game.simulation.record.collisions import Collision
from game.simulation.record.poses import footprint_at
from game.simulation.recording import Recording
from game.simulation.simulation import simulate
from game.words import tr

LEAD_IN = 2.0  # s of driving before the impact, at least
LONGEST_APPROACH = 8.0  # s of it, for one that has been given no path
_BEYOND = 40.0  # m past its last key in which a car may still be met
_SAMPLES = 500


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
    """Each keeps its path and its speed, except in bends; only their timing is solved."""
    if not any(wish.speed for wish in wishes):
        raise CrashlabError(tr("Give at least one of the two cars a speed."))
    stage, own = _bare(scenario), [scenario.vehicles[wish.vehicle] for wish in wishes]
    # A car that has only been dropped may already be past the place where the paths cross.
    for from_behind in (False, True):
        vehicles = [
            changed(each, keyframes=paced(scenario, each, wish.speed, from_behind), start=None)
            for each, wish in zip(own, wishes)
        ]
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
    delays, touch = timing
    longest = 2 * LEAD_IN if from_behind else LONGEST_APPROACH
    approaches = [
        touch - delay if len(keys_of(each)) > 1 else min(touch - delay, longest)
        for each, wish, delay in zip(own, wishes, delays)
        if wish.speed
    ]
    impact = max(*approaches, LEAD_IN)
    paths = {
        wish.vehicle: starting_after(scenario, each, each.keyframes, delay - touch + impact)
        for each, wish, delay in zip(vehicles, wishes, delays)
    }
    return with_paths(scenario, paths, impact)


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


def offset_of(vehicle: Vehicle, point: complex) -> complex:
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
        tracks.append(run.tracks[steps, 0].to_world(offset_of(vehicle, wish.struck)))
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
        changed(each, keyframes=delayed(each.keyframes, delay)) for each, delay in zip(vehicles, delays)
    )
    try:
        run = simulate(changed(stage, vehicles=timed, duration=duration))
    except CrashlabError:  # they overlap from the start
        return math.inf, 0.0
    first = run.collisions[0] if run.collisions else None
    if first is None or first.start < LEAD_IN or set(first.pair) - set(run.entities.vehicles):
        return math.inf, 0.0
    if {leader_of(run.scenario, at) for at in first.pair} != {0, 1}:
        return math.inf, 0.0
    missed = 0.0
    for at, (each, wish) in enumerate(zip(vehicles, wishes)):
        point = footprint_at(each, run.pose(at, first.start)).share_of(first.point)
        touched = on_outline(point) if at in first.pair else point  # or else it is on its trailer
        missed += abs(offset_of(each, touched) - offset_of(each, wish.struck)) ** 2
    return missed, first.start
