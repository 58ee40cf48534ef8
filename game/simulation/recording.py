"""A finished run: every frame and event. Everything that shows or measures a crash reads this."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from game.scenario.footprint import Footprint
from game.scenario.scenario import Scenario
from game.scenario.vehicle import Vehicle
from game.simulation.summary import summarise

RIDER = "'s rider"  # after the id of their machine


@dataclass(frozen=True, eq=False)
class Recording:
    scenario: Scenario
    dt: float
    ridden: list[int]  # the vehicle of each rider. Movers are the vehicles, then their riders
    mover_frames: np.ndarray  # of physics.state.Frame, by step and mover
    collisions: np.ndarray  # of physics.state.Collision
    touches: np.ndarray  # of physics.state.Touch, in order of step
    bodies: np.ndarray  # of physics.state.Body: each mover as the run left it
    obstacles: np.ndarray  # of the same, for those that anybody came near
    obstacle_numbers: list[int]  # the scenario's obstacle that each of those is part of

    @cached_property
    def frames(self) -> np.ndarray:
        """By step and vehicle."""
        return self.mover_frames[:, : len(self.scenario.vehicles)]

    @cached_property
    def hit_at(self) -> np.ndarray:
        """For each vehicle; infinite if it never is."""
        return self.bodies["hit_at"][: len(self.scenario.vehicles)]

    @cached_property
    def moved_at(self) -> np.ndarray:
        """The last time that each vehicle moved; negative if it never does."""
        return self.bodies["moved_at"][: len(self.scenario.vehicles)]

    @cached_property
    def fell_at(self) -> np.ndarray:
        """When each mover went down; infinite if it never does."""
        return self.bodies["throw"]["fell_at"]

    @cached_property
    def hits_a_person(self) -> np.ndarray:
        """For each collision. A cyclist counts, having next to no metal round them."""
        cyclists = [index for index in self.ridden if self.scenario.vehicles[index].kind.own_pace]
        people = np.r_[np.flatnonzero(self.bodies["is_person"]), cyclists]
        parties = (self.collisions[party]["body"][:, None] == people for party in ("first", "second"))
        return np.logical_or(*parties).any(axis=1)

    @property
    def settled_at(self) -> float:
        """When all that were hit have stopped, or the end of the run."""
        crashed = self.bodies["moved_at"][self.bodies["hit_at"] <= self.duration]
        return min(float(crashed.max()), self.duration) if len(crashed) else self.duration

    @property
    def last_step(self) -> int:
        return len(self.frames) - 1

    @property
    def duration(self) -> float:
        return self.last_step * self.dt

    @property
    def times(self) -> np.ndarray:
        return np.arange(len(self.frames)) * self.dt

    def at(self, time: float) -> np.ndarray:
        """Every vehicle's frame at `time`, interpolated between the steps on either side."""
        return self.movers_at(time)[: len(self.scenario.vehicles)]

    def movers_at(self, time: float) -> np.ndarray:
        """A rider's frame means nothing until they have been thrown."""
        steps = min(max(time / self.dt, 0.0), self.last_step)
        before = min(int(steps), self.last_step - 1)
        low, high = (self.mover_frames[step].view(np.float32) for step in (before, before + 1))
        return (low + np.float32(steps - before) * (high - low)).view(self.frames.dtype)

    def present_at(self, times: Any) -> np.ndarray:
        """Whether each mover is in the scene, by time and mover. One that is not still has frames."""
        times = np.asarray(times)[..., None]
        return (self.bodies["appears_at"] <= times) & (times <= self.bodies["leaves_at"])

    def places_at(self, times: np.ndarray) -> np.ndarray:
        """By time and vehicle."""
        steps = np.clip(times / self.dt, 0, self.last_step)
        before = np.minimum(steps.astype(int), self.last_step - 1)
        low, high = positions(self.frames[[before, before + 1], :])
        return low + (steps - before)[:, None] * (high - low)

    def travelled(self, vehicle: int, start: float, end: float) -> float:
        """m along its path between two times."""
        steps = slice(round(start / self.dt), round(min(end, self.duration) / self.dt) + 1)
        return float(np.abs(np.diff(positions(self.frames[steps, vehicle]))).sum())

    def blows_on(self, mover: int) -> list[tuple[np.void, int]]:
        """For each of its collisions, in order: its own party, and the other body."""
        first, second = self.collisions["first"], self.collisions["second"]
        rows = np.flatnonzero((first["body"] == mover) | (second["body"] == mover))
        pairs = ((first[at], second[at])[:: 1 if first[at]["body"] == mover else -1] for at in rows)
        return [(own, int(other["body"])) for own, other in pairs]

    def name_of(self, body: int) -> str:
        """A vehicle's id, its rider, or an obstacle's kind."""
        vehicles = self.scenario.vehicles
        if body >= len(self.bodies):
            return self.scenario.obstacles[self.obstacle_numbers[body - len(self.bodies)]].kind
        return vehicles[body].id if body < len(vehicles) else vehicles[self.owner_of(body)].id + RIDER

    def owner_of(self, mover: int) -> int:
        """The vehicle that a mover is, or rides."""
        rider = mover - len(self.scenario.vehicles)
        return mover if rider < 0 else self.ridden[rider]

    def thrown_from(self, vehicle: int) -> int:
        """Its rider if they fall off, or else the vehicle itself."""
        rider = int(self.bodies[vehicle]["rider"])
        return rider if rider and self.fell_at[rider] < math.inf else vehicle

    def summary(self) -> dict[str, Any]:
        """The collisions and each vehicle's figures, as `crashlab run --json` prints them."""
        return summarise(self)


def pairs_in(collisions: np.ndarray) -> np.ndarray:
    """The two bodies of each."""
    return np.column_stack([collisions[party]["body"] for party in ("first", "second")])


def positions(frames: Any) -> np.ndarray:
    return frames["x"] + 1j * frames["y"]


def speeds(frames: np.ndarray) -> np.ndarray:
    return np.hypot(frames["vx"], frames["vy"])


def to_world(frames: np.ndarray, offset: Any) -> np.ndarray:
    """Where a point that is fixed in the vehicle's frame lies."""
    return positions(frames) + offset * np.exp(1j * frames["heading"])


def footprint_at(vehicle: Vehicle, frame: Any) -> Footprint:
    figures = vehicle.figures
    centre = complex(to_world(frame, figures.box_offset))
    return Footprint(centre, math.degrees(frame["heading"]), figures.design.length, figures.design.width)
