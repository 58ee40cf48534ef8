"""When a driver saw, acted and stopped, and how far they went meanwhile."""

import math
from typing import NamedTuple

import numpy as np

from game.simulation.record.run_data import RunData

_STOPPED = 0.02  # m/s


class Reaction(NamedTuple):
    """Times are infinite for what never happens."""

    hazard: int  # an entity, or NOBODY
    visible: float
    noticed: float  # later than `visible` if their eyes were off the road
    acts: float
    brakes: float  # later than `acts` for a person who steers first
    stops: float  # without being hit
    slides: float
    impact: float
    goes_on: float

    @property
    def thinking(self) -> tuple[float, float]:
        return self.noticed, min(self.acts, self.impact)

    @property
    def braking(self) -> tuple[float, float]:
        return self.brakes, min(self.stops, self.impact, self.goes_on)


def reaction_of(run: RunData, vehicle: int) -> Reaction | None:
    driver, impact = run.raw.movers[vehicle]["driver"], float(run.hit_at[vehicle])
    if not driver["present"]:
        return None
    seen, until = driver, None
    if driver["visible_at"] == math.inf and driver["reacted"]["count"]:  # they have gone on from their last
        seen, until = driver["reacted"], round(driver["reacted"]["went_on_at"] / run.dt)
    acts, stops = float(seen["acts_at"]), math.inf
    brakes = acts
    if acts < math.inf:
        after = run.tracks[round(acts / run.dt) : until, vehicle]
        still = np.flatnonzero(after.speed < _STOPPED)
        stops = acts + still[0] * run.dt if len(still) else math.inf
        if driver["by_hand"]:
            pedal = np.flatnonzero(after.brake > 0)
            brakes = acts + max(pedal[0] - 1, 0) * run.dt if len(pedal) else math.inf
    failures = (each.t for each in run.scenario.vehicles[vehicle].events if each.kind == "brake_failure")
    times = (
        float(seen["visible_at"]),
        float(seen["noticed_at"]),
        acts,
        brakes if brakes < min([impact, *failures]) else math.inf,
    )
    return Reaction(
        int(seen["hazard"]),
        *times,
        stops if stops < impact else math.inf,
        float(driver["slides_at"]),
        impact,
        math.inf if until is None else until * run.dt,
    )


def loses_control_at(run: RunData, vehicle: int) -> float:
    """When it slides, tips or digs in off its keys, with a driver or without. Infinite if it never does."""
    return float(run.raw.movers[vehicle]["driver"]["slides_at"])


def distance_over(run: RunData, vehicle: int, span: tuple[float, float]) -> float | None:
    return run.travelled(vehicle, *span) if span[0] < math.inf else None


def horns(run: RunData) -> list[tuple[float, complex]]:
    """When and where a driver reacts to someone who is crossing their path, or coming at them."""
    sounded, entities = [], run.entities
    for own in np.flatnonzero(entities.has_driver & entities.has_lights).tolist():
        reaction = reaction_of(run, own)
        time, other = (reaction.acts, reaction.hazard) if reaction else (math.inf, own)
        if time < run.duration and other in entities.vehicles:
            pose = run.pose(own, time)
            if math.cos(pose.heading - run.pose(other, time).heading) < 0.8:
                sounded.append((time, pose.position))
    return sounded


def driven_until(run: RunData) -> np.ndarray:
    """For each vehicle, when a crash ends its driving: at the touch, or when one who drives on gives up."""
    drivers = run.raw.movers["driver"][: len(run.hit_at)]
    gave_up = np.where(drivers["has_given_up"], drivers["gave_up_at"], math.inf)
    return np.where(drivers["drives_on"], np.maximum(gave_up, run.hit_at), run.hit_at)
