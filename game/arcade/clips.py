"""A stretch of a drive as an ordinary scenario, in which everybody has keys."""

import math

import numpy as np

from game.arcade.roadway import PLAYER
from game.scenario.edits.parts import changed
from game.scenario.lesson import Lesson
from game.scenario.scenario import Scenario
from game.scenario.vehicles.vehicle import Keyframe, Vehicle
from game.simulation.recording import Recording
from game.words import tr

_BEFORE, _AFTER = 5.0, 4.0  # s round an incident
_KEY_EVERY, _JUST_BEFORE = 0.5, 0.02  # s
_NEAR = 90.0  # m
_STANDING = 0.05  # m


def keys_from(run: Recording, vehicle: int, start: float, end: float) -> tuple[Keyframe, ...]:
    """Counted from `start`. They stop just short of any impact, and so carry on into it."""
    first = max(start, float(run.entities.appears_at[vehicle]))
    last = max(min(end, run.duration, float(run.hit_at[vehicle]) - _JUST_BEFORE), first)
    times = np.linspace(first, last, math.ceil((last - first) / _KEY_EVERY) + 1)
    poses = [run.pose(vehicle, each) for each in times.tolist()]
    if abs(poses[-1].position - poses[0].position) < _STANDING:
        poses = poses[:1]
    return tuple(
        Keyframe(
            t=round(time - start, 3),
            x=round(pose.position.real, 3),
            y=round(pose.position.imag, 3),
            heading=round(math.degrees(math.remainder(pose.heading, math.tau)), 2),
            speed=round((pose.velocity / pose.direction).real, 3),
        )
        for time, pose in zip(times.tolist(), poses)
    )


def clip_round(run: Recording, time: float) -> Scenario:
    scenario, start = run.scenario, max(time - _BEFORE, 0.0)
    poses, here = run.poses(time), run.pose(PLAYER, time).position
    near = (np.abs(poses.position - here) < _NEAR) & run.present_at(time)[: len(poses)]
    end = min(time + _AFTER, run.duration)  # past the recording, everybody would only run straight on
    vehicles = []
    for at in np.flatnonzero(near & (run.hit_at > start)).tolist():
        own, keys = scenario.vehicles[at], keys_from(run, at, start, end)
        looks = {"id": own.id, "model": own.model, "colour": own.colour, "spec": own.spec}
        vehicles.append(Vehicle.model_validate(looks | {"keyframes": keys, "appears": keys[0].t > 0}))
    controls = []
    for control in scenario.controls:
        light = control.phases
        offset = round((light.offset + start) % (light.green + light.amber + light.red), 3)
        controls.append(changed(control, phases=changed(light, offset=offset)))
    return changed(
        scenario,
        title=tr("{title}: my drive").format(title=scenario.title),
        duration=max(math.floor(10 * (end - start)) / 10, 1.0),
        vehicles=tuple(vehicles),
        controls=tuple(controls),
        obstacles=tuple(each for each in scenario.obstacles if abs(each.footprint.centre - here) < 2 * _NEAR),
        lesson=Lesson(driver=vehicles[0].id),
    )
