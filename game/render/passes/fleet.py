"""The scenario's vehicles and people on screen. Those of one shape are drawn in one call."""

from collections import defaultdict

import moderngl
import numpy as np

from game.components.canvas import Canvas
from game.components.stance import leaning, stance_at
from game.render.cameras.camera import Camera, Opening
from game.render.meshes.coarse import coarse
from game.render.meshes.cut_open import cut_open
from game.render.meshes.vehicle import vehicle_mesh
from game.render.meshes.wheels import covers_of
from game.render.passes.people import People
from game.render.passes.programs import UNITS, load_program
from game.render.passes.solids import INSTANCE, Solid
from game.scenario.vehicles.loaded import Figures
from game.scenario.vehicles.vehicle import Vehicle
from game.simulation.land import Ground
from game.simulation.record.columns import picked
from game.simulation.record.poses import Poses
from game.simulation.recording import Recording

_ROLLED, _DENT_ROW = range(2)  # in an instance's state
_COVER = 2.5  # m
_CROWD = 24  # vehicles in view, from which all but the nearest few may be coarse
_NEAREST = 4
Shape = tuple[str, Figures, int | None]  # the last is the side that is cut open


def _in_the_way(run: Recording, movers: Poses, camera: Camera, vehicle: int) -> np.ndarray:
    """Which of them stand between the camera and a vehicle."""
    entities, own = run.entities, slice(len(run.entities.movers))
    line = np.linspace(movers.position[vehicle], complex(camera.eye.x, camera.eye.y), 16)[:, None]
    local = (line - movers.position) / movers.direction - entities.box_offset[own]
    crossed = (np.abs(local.real) < entities.half_length[own]) & (
        np.abs(local.imag) < entities.half_width[own]
    )
    crossed[:, vehicle] = False
    return crossed.any(axis=0)


class Fleet:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl, self.people = gl, People(gl)
        self._vehicles: tuple[Vehicle, ...] | None = None
        self._shapes: dict[Shape, Solid] = {}
        self._coarse: dict[Shape, Solid] = {}  # made once there is a crowd
        self._is_far = np.zeros(0, bool)
        self._opening: Opening | None = None
        self._dents: np.ndarray | None = None
        self._dent_rows = gl.texture((1, 1), 1, bytes(4), dtype="f4")

    def draw(self, fragment: str, defines: tuple[str, ...]) -> None:
        self._dent_rows.use(UNITS["dents"])
        for shape, solid in (*self._shapes.items(), *self._coarse.items()):
            if not solid.instances:
                continue
            # A new run starts with the dents' shader, so that it is not compiled at the moment of impact.
            is_dented = self._is_new or (self._instances["state"][self._members[shape], _DENT_ROW] >= 0).any()
            dented = ("DENTED",) if is_dented else ()
            solid.covers.use(UNITS["covers"])
            solid.draw(load_program(self._gl, "vehicle", fragment, (*defines, "VEHICLE", *dented)))
        self.people.draw_with(fragment, defines)

    def _show(self, recording: Recording, opening: Opening | None) -> None:
        vehicles, movers = recording.scenario.vehicles, len(recording.entities.movers)
        self._is_new = vehicles is not self._vehicles or opening != self._opening
        if not self._is_new:
            return
        self._vehicles, self._opening, self._dents = vehicles, opening, None
        self._members: dict[Shape, list[int]] = defaultdict(list)
        self._instances = np.zeros(movers, INSTANCE)
        self._instances["state"][:, _DENT_ROW] = -1
        for index, vehicle in enumerate(vehicles):
            self._instances["paint"][index, :3] = vehicle.paint(index)
            if not vehicle.kind.on_foot:
                side = opening.side if opening and opening.vehicle == index else None
                self._members[vehicle.model, vehicle.figures, side].append(index)
        for (_, figures, _), members in self._members.items():
            design, offset, cg_height = figures.design, figures.box_offset, figures.whole.centre[2]
            (x, _, z), (half_length, _, half_height) = recording.entities.cabins[members[0]]
            waist = cg_height + z - half_height
            self._instances["cabin"][members] = x, half_length, waist, waist + 2 * half_height
            self._instances["chassis"][members] = (
                figures.pivot,
                design.ackermann,
                figures.wheels[0].offset.real,
            )
            self._instances["outline"][members] = (
                offset.real,
                offset.imag,
                design.length / 2,
                design.width / 2,
            )
            self._instances["ride"][members] = *figures.sag, cg_height
        self._reaches = (recording.entities.reach + 1.5 * recording.entities.height)[:movers]  # with a shadow
        self._shapes = {shape: self._shapes.get(shape) or self._solid(*shape) for shape in self._members}
        self._coarse = {shape: solid for shape, solid in self._coarse.items() if shape in self._members}

    def _solid(self, model: str, figures: Figures, side: int | None, is_coarse: bool = False) -> Solid:
        mesh = vehicle_mesh(model, figures) if side is None else cut_open(model, figures, side)
        return Solid(self._gl, coarse(mesh) if is_coarse else mesh, covers_of(figures.design))

    def _dent(self, canvas: Canvas) -> None:
        if canvas.dents is self._dents:
            return
        rows = self._instances["state"][:, _DENT_ROW]
        self._dents, rows[:] = canvas.dents, -1
        blocks = canvas.dents, canvas.roofs, canvas.burst, canvas.shed
        if not (parts := [each for each in blocks if each is not None]):
            return
        cells = np.hstack(parts, dtype=np.float32)
        if len(damaged := np.flatnonzero(cells.any(axis=1))):
            rows[damaged] = (np.arange(len(damaged)) + 0.5) / len(damaged)
            size = cells.shape[1], len(damaged)
            self._dent_rows = self._gl.texture(size, 1, cells[damaged].tobytes(), dtype="f4")

    def pose(
        self,
        recording: Recording,
        time: float,
        canvas: Canvas,
        camera: Camera,
        size: tuple[int, int],
        unless_at: np.ndarray | None = None,
        thins_crowds: bool = False,
    ) -> None:
        self._show(recording, camera.opening)
        self._dent(canvas)
        frames, entities = recording.mover_poses(time), recording.entities
        movers = slice(len(entities.movers))
        stance = stance_at(recording, time)
        in_view = camera.sees(frames.position, size, self._reaches, frames.z)
        in_view &= recording.present_at(time)[movers]
        if camera.opening:
            in_view &= ~_in_the_way(recording, frames, camera, camera.opening.vehicle)
        if unless_at is not None:
            in_view &= ~np.isin(np.round(frames.position, 1), np.round(unless_at, 1))
        instances, speed = self._instances, frames.speed
        instances["pose"] = np.stack([frames.x, frames.y, frames.heading, frames.curvature], axis=-1)
        leans = leaning(recording, movers, time)
        instances["attitude"] = np.stack([frames.z, frames.pitch, frames.roll, leans], axis=-1)
        instances["ground"] = np.stack([stance.slope.real, stance.slope.imag, stance.height], axis=-1)
        instances["travel"] = frames.travel
        instances["paint"][:, 3] = (frames.brake > 0) | (
            (speed == 0) & recording.is_running[entities.owner[movers]]
        )
        instances["state"][:, _ROLLED], instances["signal"] = frames.rolled, 0
        if canvas.indicators is not None:
            instances["signal"][: len(canvas.indicators), :2] = canvas.indicators
        if camera.inside is not None:
            instances["signal"][camera.inside, 2] = 1
        self.people.pose(recording, time, frames, instances, canvas.fades_people, camera.inside, in_view)
        self._is_far = np.zeros(len(in_view), bool)
        if thins_crowds and in_view.sum() >= _CROWD:
            away = np.where(in_view, abs(frames.position - camera.target), np.inf)
            self._is_far[np.argsort(away)[_NEAREST:]] = True
        self._place(in_view)

    @property
    def is_thinned(self) -> bool:
        return bool(self._is_far.any())

    def keep_those_covered(self, land: Ground) -> None:
        """Until the next pose, only those with a bridge or a hill over them are drawn."""
        poses, ground = self._instances["pose"], self._instances["ground"][:, 2]
        ends = (
            poses[:, 0]
            + 1j * poses[:, 1]
            + np.outer([-1, 0, 1], self._instances["outline"][:, 2] * np.exp(1j * poses[:, 2]))
        )
        self._place(self._shown & (land.heights(ends, np.inf).max(axis=0) > ground + _COVER))

    def _place(self, shown: np.ndarray) -> None:
        self._shown, instances = shown, self._instances
        self.people.show(shown)
        for shape in self._shapes:
            members = [each for each in self._members[shape] if shown[each]]
            far = [each for each in members if self._is_far[each]]
            if far and shape not in self._coarse:
                self._coarse[shape] = self._solid(*shape, is_coarse=True)
            near = [each for each in members if not self._is_far[each]]
            for solid, own in ((self._shapes[shape], near), (self._coarse.get(shape), far)):
                if solid and (own or solid.instances):
                    solid.place(picked(instances, np.array(own, int)))
