"""The scenario's vehicles on screen. Those of one shape are drawn in one call."""

from collections import defaultdict

import moderngl
import numpy as np

from game.render.solids import INSTANCE, Solid
from game.render.vehicle_mesh import covers_of, vehicle_mesh
from game.scenario.figures import Figures
from game.scenario.vehicle import Vehicle
from game.simulation.recording import speeds


class Fleet:
    def __init__(self, gl: moderngl.Context, programs: list[moderngl.Program]) -> None:
        self._gl, self._programs = gl, programs
        self._vehicles: tuple[Vehicle, ...] | None = None
        self._shapes: dict[tuple[str, Figures], Solid] = {}

    def draw(self, program: moderngl.Program) -> None:
        for solid in self._shapes.values():
            solid.draw(program)

    def show(self, vehicles: tuple[Vehicle, ...]) -> None:
        if vehicles is self._vehicles:
            return
        self._vehicles = vehicles
        self._members: dict[tuple[str, Figures], list[int]] = defaultdict(list)
        self._instances, self._sag = np.zeros(len(vehicles), INSTANCE), np.zeros((len(vehicles), 3))
        for index, vehicle in enumerate(vehicles):
            self._members[vehicle.model, vehicle.figures].append(index)
            self._instances["paint"][index, :3] = vehicle.paint(index)
        for (_, figures), members in self._members.items():
            design, travel = figures.design, min(wheel.settings.rebound for wheel in figures.wheels)
            self._instances["chassis"][members] = (
                figures.pivot,
                design.ackermann,
                travel,
                design.single_track,
            )
            self._instances["ride"][members, 3], self._sag[members] = figures.whole.centre[2], figures.sag
        self._shapes = {shape: self._shapes.get(shape) or self._solid(*shape) for shape in self._members}

    def _solid(self, model: str, figures: Figures) -> Solid:
        return Solid(self._gl, self._programs, vehicle_mesh(model, figures), covers_of(figures.design))

    def pose(self, frames: np.ndarray, dents: np.ndarray | None, in_view: np.ndarray) -> None:
        instances = self._instances
        instances["pose"] = np.stack([frames[name] for name in ("x", "y", "heading", "curvature")], axis=-1)
        instances["ride"][:, :3] = self._sag + np.stack(
            [frames[name] for name in ("heave", "pitch", "roll")], axis=-1
        )
        instances["paint"][:, 3] = (frames["brake"] > 0) | (speeds(frames) == 0)
        instances["rolled"] = frames["rolled"]
        instances["dents"] = 0 if dents is None else dents
        for shape, solid in self._shapes.items():
            members = self._members[shape]
            solid.place(instances[members][in_view[members]])
