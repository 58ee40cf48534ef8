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
    z: float = 0.0
    pitch: float = 0.0
    roll: float = 0.0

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
    z = Column("z")  # of its centre of gravity
    vz = Column("vz")
    heave = Column("heave")  # above where it would stand, square to the ground
    pitch = Column("pitch")  # nose down, from the level
    roll = Column("roll")  # left side up; it keeps counting past a full turn
    wx = Column("wx")  # the rates about its own axes
    wy = Column("wy")
    wz = Column("wz")
    travel = Column("travel")  # m that the wheels have moved up, with one more axis for the four corners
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

    @property
    def spin(self) -> np.ndarray:
        """With one more axis, for its own x, y and z."""
        return np.stack([self.wx, self.wy, self.wz], axis=-1)

    @property
    def axes(self) -> np.ndarray:
        """With two more axes: the matrices whose columns are its forward, left and up."""
        (ch, cp, cr), (sh, sp, sr) = (f([self.heading, self.pitch, self.roll]) for f in (np.cos, np.sin))
        rows = [
            [ch * cp, ch * sp * sr - sh * cr, ch * sp * cr + sh * sr],
            [sh * cp, sh * sp * sr + ch * cr, sh * sp * cr - ch * sr],
            [-sp, cp * sr, cp * cr],
        ]
        return np.moveaxis(np.array(rows), (0, 1), (-2, -1))

    def to_world(self, offset: Any) -> np.ndarray:
        """Where a point that is fixed in each one's own frame lies."""
        return self.position + offset * self.direction

    def one(self, *index: int) -> Pose:
        row = self._rows[index]  # a solve asks thousands of times, and arrays of one are slow
        position, velocity = complex(row["x"], row["y"]), complex(row["vx"], row["vy"])
        heading, yaw_rate, z, pitch, roll = (
            float(row[name]) for name in ("heading", "yaw_rate", "z", "pitch", "roll")
        )
        return Pose(position, heading, velocity, yaw_rate, z, pitch, roll)


def footprint_at(vehicle: Vehicle, pose: Pose) -> Footprint:
    design = vehicle.figures.design
    centre = pose.to_world(vehicle.figures.box_offset)
    return Footprint(centre, math.degrees(pose.heading), design.length, design.width)
