"""How far the brakes had come on in a run, which records only the pedal."""

import math

import numpy as np

from game.constants import GRAVITY
from game.scenario.roads.surface import GROUNDS, grip
from game.simulation.recording import Recording
from game.simulation.results.reactions import reaction_of


def brake_reached(run: Recording, index: int, time: float) -> float:
    """The share of its grip that its brakes use in the last frame up to that time."""
    vehicle = run.scenario.vehicles[index]
    track = run.tracks[: int(max(time, 0.0) / run.dt) + 1, index]
    if not vehicle.kind.brake_rise:
        return float(track.brake[-1])
    figures = vehicle.figures
    grips = np.array([grip(each, run.scenario.friction) for each in GROUNDS])[track.surface.astype(int)]
    to_lock = np.maximum(grips * figures.tyre_grip * figures.mass * GRAVITY, 1e-9)
    wanted = np.minimum(track.brake, figures.design.brake_force / to_lock).tolist()
    reached = vehicle.start.brake_reached if vehicle.start else wanted[0]
    step, off_keys = run.dt / vehicle.kind.brake_rise, _leaves_keys_at(run, index)
    for frame, (asked, speed) in enumerate(zip(wanted[1:], track.speed[1:].tolist()), 1):
        if frame * run.dt <= off_keys or speed == 0:
            reached = asked
        else:
            reached = min(max(asked, reached - step), reached + step)
    return reached


def _leaves_keys_at(run: Recording, index: int) -> float:
    if run.scenario.vehicles[index].start:
        return 0.0
    reaction = reaction_of(run, index)
    by_driver = min(reaction.acts, reaction.slides) if reaction else math.inf
    return min(by_driver, float(run.hit_at[index]))
