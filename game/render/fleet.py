"""The scenario's vehicles on screen. Those of one shape are drawn in one call."""

from collections import defaultdict

import moderngl
import numpy as np

from game.render.car_mesh import car_mesh
from game.render.solids import INSTANCE, Solid
from game.scenario.spec import Spec
from game.scenario.vehicle import Vehicle
from game.simulation.recording import speeds

_MOST_STEERING = 0.6  # rad


class Fleet:
    def __init__(self, gl: moderngl.Context, programs: list[moderngl.Program]) -> None:
        self._gl, self._programs = gl, programs
        self._vehicles: tuple[Vehicle, ...] | None = None
        self._shapes: dict[tuple[str, Spec], Solid] = {}

    @property
    def solids(self) -> list[Solid]:
        return list(self._shapes.values())

    def show(self, vehicles: tuple[Vehicle, ...]) -> None:
        if vehicles is self._vehicles:
            return
        self._vehicles = vehicles
        self._members: dict[tuple[str, Spec], list[int]] = defaultdict(list)
        for index, vehicle in enumerate(vehicles):
            self._members[vehicle.model, vehicle.figures].append(index)
        self._shapes = {
            shape: self._shapes.get(shape) or Solid(self._gl, self._programs, car_mesh(*shape))
            for shape in self._members
        }
        self._instances = np.zeros(len(vehicles), INSTANCE)
        for index, vehicle in enumerate(vehicles):
            self._instances["paint"][index, :3] = vehicle.paint(index)
        self._wheelbases = np.array([vehicle.figures.wheelbase for vehicle in vehicles])

    def pose(
        self, frames: np.ndarray, driven: np.ndarray, dents: np.ndarray | None, in_view: np.ndarray
    ) -> None:
        """`driven` marks those that still follow their path, whose front wheels turn with it."""
        instances = self._instances
        forward = frames["vx"] * np.cos(frames["heading"]) + frames["vy"] * np.sin(frames["heading"])
        steering = np.arctan(self._wheelbases * frames["yaw_rate"] * forward / (forward**2 + 0.01))
        steering = np.clip(steering, -_MOST_STEERING, _MOST_STEERING) * driven
        instances["pose"] = np.stack([frames["x"], frames["y"], frames["heading"], steering], axis=-1)
        instances["paint"][:, 3] = (frames["brake"] > 0) | (speeds(frames) == 0)
        instances["rolled"] = frames["rolled"]
        instances["dents"] = 0 if dents is None else dents
        for shape, solid in self._shapes.items():
            members = self._members[shape]
            solid.place(instances[members][in_view[members]])
