"""A finished run: every frame and event. Everything that shows or measures a crash reads this."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from game.scenario.footprint import Footprint
from game.scenario.scenario import Scenario
from game.scenario.vehicle import Vehicle
from game.simulation.summary import summarise


@dataclass(frozen=True, eq=False)
class Recording:
    scenario: Scenario
    dt: float
    frames: np.ndarray  # of physics.state.Frame, by step and vehicle
    collisions: np.ndarray  # of physics.state.Collision
    touches: np.ndarray  # of physics.state.Touch, in order of step
    hit_at: np.ndarray  # for each vehicle; infinite if it never is
    moved_at: np.ndarray  # the last time that each vehicle moved; negative if it never does
    lifted_at: np.ndarray  # when a wheel first left the road; infinite if none does
    rolled_over_at: np.ndarray  # when a real vehicle would have gone over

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
        steps = min(max(time / self.dt, 0.0), self.last_step)
        before = min(int(steps), self.last_step - 1)
        low, high = (self.frames[step].view(np.float32) for step in (before, before + 1))
        return (low + np.float32(steps - before) * (high - low)).view(self.frames.dtype)

    def summary(self) -> dict[str, Any]:
        """The collisions and each vehicle's figures, as `crashlab run --json` prints them."""
        return summarise(self)


def positions(frames: np.ndarray) -> np.ndarray:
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
