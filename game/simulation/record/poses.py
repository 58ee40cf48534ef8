"""Where things are and how they move, in SI units and radians. Plane vectors are complex."""

import math
from typing import Any, NamedTuple

import numpy as np

from game.scenario.footprint import Footprint
from game.scenario.vehicles.vehicle import Vehicle
from game.simulation.record.columns import Column, Table


class Pose(NamedTuple):
    """Of one entity at one time."""

    position: complex  # of its centre of gravity
    heading: float  # keeps counting past a full turn
    velocity: complex = 0j
    yaw_rate: float = 0.0

    @property
    def direction(self) -> complex:
        return complex(math.cos(self.heading), math.sin(self.heading))

    @property
    def speed(self) -> float:
        return abs(self.velocity)

    def to_world(self, offset: Any) -> Any:
        """Where a point that is fixed in its own frame lies."""
        return self.position + offset * self.direction


class Poses(Table):
    """Of many movers, or at many times. It is indexed as an array is."""

    x = Column("x")
    y = Column("y")
    heading = Column("heading")
    yaw_rate = Column("yaw_rate")
    heave = Column("heave")
    pitch = Column("pitch")  # nose down
    roll = Column("roll")  # left side up
    rolled = Column("rolled")  # m that the wheels have turned through
    brake = Column("brake")
    curvature = Column("curvature")  # that the steering is set for
    surface = Column("surface")  # a place in `scenario.surface.GROUNDS`
    slip = Column("slip")  # m/s at which the tyres slide, with one more axis for the four corners

    @property
    def position(self) -> np.ndarray:
        return self.x + 1j * self.y

    @property
    def direction(self) -> np.ndarray:
        return np.exp(1j * self.heading)

    @property
    def velocity(self) -> np.ndarray:
        return self._rows["vx"] + 1j * self._rows["vy"]

    @property
    def speed(self) -> np.ndarray:
        return np.hypot(self._rows["vx"], self._rows["vy"])

    def to_world(self, offset: Any) -> np.ndarray:
        """Where a point that is fixed in each one's own frame lies."""
        return self.position + offset * self.direction

    def one(self, *index: int) -> Pose:
        row = self._rows[index]  # a solve asks thousands of times, and arrays of one are slow
        position, velocity = complex(row["x"], row["y"]), complex(row["vx"], row["vy"])
        return Pose(position, float(row["heading"]), velocity, float(row["yaw_rate"]))


def footprint_at(vehicle: Vehicle, pose: Pose) -> Footprint:
    design = vehicle.figures.design
    centre = pose.to_world(vehicle.figures.box_offset)
    return Footprint(centre, math.degrees(pose.heading), design.length, design.width)
