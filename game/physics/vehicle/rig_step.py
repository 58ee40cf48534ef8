"""The shaker's step. Masses are 1 in its coordinates, and every spring, damper and tyre is a link."""

from typing import Any, NamedTuple

import numpy as np

from game.physics.core.compiler import entry_point, inlined
from game.physics.core.records import Rows
from game.physics.core.vectors import clamp
from game.physics.vehicle.springs import spring_force, stop_force

_FULL_DAMPING = 0.001  # m that a tyre is pressed in before its damper acts in full

Grid = Any  # a two-dimensional array


class Link:
    preload: float
    stiffness: float
    damping: float
    low: float  # the stretches, on either side of zero, between which it is clear of its stops
    high: float
    stop_stiffness: float
    stop_damping: float
    only_pushes: bool


class Work(NamedTuple):
    """By coordinate, but for `link_forces`."""

    place: np.ndarray
    speed: np.ndarray
    trial_place: Rows[float]  # of one Runge-Kutta stage
    trial_speed: Rows[float]
    acceleration: Rows[float]  # in that trial
    place_change: Rows[float]  # summed over the stages
    speed_change: Rows[float]
    link_forces: Rows[float]


class Shaking(NamedTuple):
    """Inputs are by half step; outputs by printed step."""

    links: Rows[Link]
    levers: Grid  # each link's stretch for a unit of each coordinate
    stretches: Grid  # that the posts add
    stretch_rates: Grid
    pushes: Grid
    work: Work
    places: Grid
    accelerations: Grid
    forces: Grid


@inlined
def link_force(link: Link, stretch: float, rate: float) -> float:
    if link.only_pushes:
        elastic = spring_force(link.preload, link.stiffness, 0.0, stretch, 0.0)
        pressed = clamp(elastic / (link.stiffness * _FULL_DAMPING), 0.0, 1.0)
        return max(spring_force(link.preload, link.stiffness, pressed * link.damping, stretch, rate), 0.0)
    stop = stop_force(link.stop_stiffness, link.stop_damping, link.low, link.high, stretch, rate)
    if stop * stretch > 0:  # a stop can't hold on to a wheel that leaves it
        stop = 0.0
    return spring_force(link.preload, link.stiffness, link.damping, stretch, rate) + stop


@inlined
def _accelerate(rig: Shaking, half_step: int, size: int) -> None:
    work, levers = rig.work, rig.levers
    for axis in range(size):
        work.acceleration[axis] = rig.pushes[half_step, axis]
    for link in range(len(rig.links)):
        stretch, rate = rig.stretches[half_step, link], rig.stretch_rates[half_step, link]
        for axis in range(size):
            stretch += levers[link, axis] * work.trial_place[axis]
            rate += levers[link, axis] * work.trial_speed[axis]
        force = work.link_forces[link] = link_force(rig.links[link], stretch, rate)
        for axis in range(size):
            work.acceleration[axis] += levers[link, axis] * force


@entry_point
def shake(rig: Shaking, step: float, substeps: int) -> None:
    """Fourth-order Runge-Kutta. It prints the state that it finds, and then after every `substeps` steps."""
    work, size, steps = rig.work, rig.levers.shape[1], (len(rig.places) - 1) * substeps
    for number in range(steps + 1):
        for axis in range(size):
            work.trial_place[axis], work.trial_speed[axis] = work.place[axis], work.speed[axis]
            work.place_change[axis] = work.speed_change[axis] = 0.0
        for stage in range(4 if number < steps else 1):
            _accelerate(rig, 2 * number + (stage + 1) // 2, size)
            if stage == 0 and number % substeps == 0:
                row = number // substeps
                for axis in range(size):
                    rig.places[row, axis], rig.accelerations[row, axis] = (
                        work.place[axis],
                        work.acceleration[axis],
                    )
                for link in range(len(rig.links)):
                    rig.forces[row, link] = work.link_forces[link]
            weight, ahead = step / (3 if 0 < stage < 3 else 6), step / (1 if stage == 2 else 2)
            for axis in range(size):
                work.place_change[axis] += weight * work.trial_speed[axis]
                work.speed_change[axis] += weight * work.acceleration[axis]
                work.trial_place[axis] = work.place[axis] + ahead * work.trial_speed[axis]
                work.trial_speed[axis] = work.speed[axis] + ahead * work.acceleration[axis]
        if number < steps:
            for axis in range(size):
                work.place[axis] += work.place_change[axis]
                work.speed[axis] += work.speed_change[axis]
