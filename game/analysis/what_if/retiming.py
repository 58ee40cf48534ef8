"""A vehicle's own path, driven at another pace. `plan` is the scenario's run without contact."""

import math
from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from game.scenario.edits.events import retimed_events
from game.scenario.edits.keys import keyframe, resolved
from game.scenario.edits.parts import changed, xy
from game.scenario.edits.starts import at_speed, rounded, speed_of
from game.scenario.fields import LONGEST_DURATION
from game.scenario.scenario import Scenario
from game.scenario.vehicles.vehicle import Keyframe, Vehicle
from game.simulation.recording import Recording
from game.simulation.results.reactions import reaction_of
from game.simulation.settling import longest_run
from game.simulation.simulation import simulate

_SLOWED = 0.9  # of its first speed
_STEADY = 0.05  # m/s between two keys


def plan_of(scenario: Scenario, until: float | None = None) -> Recording:
    """By default it covers every key, whatever the scenario's duration."""
    last_key = max((each.keyframes[-1].t for each in scenario.vehicles if each.keyframes), default=0.0)
    duration = until or min(last_key + 1, longest_run(scenario))
    return simulate(scenario.model_copy(update={"duration": duration}), contact=False)


def retimed(
    scenario: Scenario, plan: Recording, index: int, pace: float, delay: float, pivot: float
) -> Scenario:
    return with_retimed(scenario, {index: at_pace(scenario.vehicles[index], plan, index, pace, delay, pivot)})


def with_retimed(scenario: Scenario, new: Mapping[int, Vehicle]) -> Scenario:
    """It lasts as long as before, wherever their keys now end."""
    vehicles = tuple(new.get(at, each) for at, each in enumerate(scenario.vehicles))
    is_keyed = any(each.keyframes for each in new.values())
    return changed(scenario, vehicles=vehicles, duration=scenario.end_time if is_keyed else scenario.duration)


def at_pace(
    vehicle: Vehicle, plan: Recording, index: int, pace: float, delay: float, pivot: float
) -> Vehicle:
    """The same path, `pace` times as fast about the time `pivot`, and `delay` s later."""
    skipped = pivot - (pivot + delay) * pace  # the old time that is now t = 0
    events = retimed_events(vehicle, lambda time: (time - skipped) / pace)
    if start := vehicle.start:
        moved = changed(start, **xy(start.position + start.motion * skipped))
        return changed(vehicle, start=rounded(at_speed(moved, speed_of(start) * pace)), **events)
    keys = resolved(vehicle.keyframes)
    if skipped > keys[0].t:
        keys = [
            _key_at(plan, index, skipped),
            *(key for key in keys if key.t > skipped + 0.05),
        ]
    if (keys[-1].t - skipped) / pace > LONGEST_DURATION:  # at a crawl, no run lasts that long
        end = skipped + (LONGEST_DURATION - 1) * pace
        keys = [*(key for key in keys if key.t < end - 0.05), _key_at(plan, index, end)]
    timed = (
        changed(key, t=max(round((key.t - skipped) / pace, 3), 0.0), speed=round((key.speed or 0) * pace, 3))
        for key in keys
    )
    return changed(vehicle, keyframes=tuple(timed), **events)


def _key_at(plan: Recording, index: int, time: float) -> Keyframe:
    """Past the plan's end, it has rolled straight on."""
    pose = plan.pose(index, time)
    place = pose.position + pose.velocity * max(time - plan.duration, 0.0)
    return keyframe(min(time, LONGEST_DURATION), place, pose.direction, (pose.velocity / pose.direction).real)


def braking_stretched(vehicle: Vehicle, plan: Recording, index: int, stretch: float) -> Vehicle:
    """Its keys' first braking ends at the same place, but is `stretch` times as long in distance and time.

    With the square of a pace, it then brakes as hard as before once it is `at_pace`.
    """
    keys = resolved(vehicle.keyframes) if len(vehicle.keyframes) > 1 else []
    paces = [abs(key.speed or 0) for key in keys]
    if not any(later < pace - _STEADY for pace, later in pairwise(paces)):
        return vehicle
    frames, reaction = plan.tracks[:, index], reaction_of(plan, index)
    slowed = plan.times[frames.speed < _SLOWED * frames[0].speed]
    if not len(slowed) or (reaction and reaction.acts <= slowed[0]):
        return vehicle
    first = last = max(sum(key.t < slowed[0] for key in keys) - 1, 0)
    while first > 0 and paces[first - 1] > paces[first] + _STEADY:
        first -= 1
    while last + 1 < len(keys) and paces[last + 1] < paces[last] - _STEADY:
        last += 1
    if first == last or keys[last].t > plan.duration:
        return vehicle
    track = frames.position.astype(complex)
    stations = np.r_[0, np.cumsum(np.abs(np.diff(track)) + 1e-9)]
    start, end = np.interp([keys[first].t, keys[last].t], plan.times, stations).tolist()
    stretch = min(stretch, end / (end - start))  # it can't brake before the scene begins
    begins = max(keys[first].t + (1 - stretch) * (end - start) / paces[first], 0.0)

    def moved(key: Keyframe) -> Keyframe:
        station = end - stretch * (end - np.interp(key.t, plan.times, stations))
        return changed(
            key,
            t=round(begins + stretch * (key.t - keys[first].t), 3),
            heading=round(math.degrees(np.interp(station, stations, frames.heading)), 2),
            **xy(complex(np.interp(station, stations, track))),
        )

    before = [changed(key, brake=None) for key in keys[: first + 1] if key.t < begins - 0.05]
    braking = [moved(key) for key in keys[first : last + 1]]
    after = [changed(key, t=round(key.t + braking[-1].t - keys[last].t, 3)) for key in keys[last + 1 :]]
    return changed(vehicle, keyframes=(*before, *braking, *after))
