"""Everybody on foot or on two wheels, as a dummy on the joints of their doll."""

import moderngl
import numpy as np

from game.components.canvas import RING, SPRITE, sprites
from game.render.cameras.camera import Camera
from game.render.meshes.deer import look_of
from game.render.meshes.dummy import dummies
from game.render.meshes.mesh import GROUND_LEVEL, SOLID_VERTEX, Shared, joined
from game.render.passes.programs import Vertices, load_program
from game.simulation.record.poses import Poses
from game.simulation.recording import Recording

OPACITY, GLOW, LIT = 7, 8, 10  # columns of a vertex
FINDABLE = 0.5  # how much they glow at night, for the class; from a seat they are as hard to see as they are
_RING, _RING_COLOUR = 1.35, (1.0, 0.84, 0.2)  # m
_SMALLEST_RING, _LARGEST_RING = 0.032, 0.12  # radii, as shares of the picture's height
_FADES_AFTER, _FADES_FOR = 1.2, 0.8  # s from their fall


def opacity_after(down_for: np.ndarray, fades: bool) -> np.ndarray:
    return np.clip(1 - (down_for - _FADES_AFTER) / _FADES_FOR, 0, 1) if fades else np.ones(len(down_for))


class People(Vertices):
    def __init__(self, gl: moderngl.Context) -> None:
        super().__init__(gl, SOLID_VERTEX)
        self._movers = np.zeros(0, int)

    def pose(
        self,
        run: Recording,
        time: float,
        movers: Poses,
        instances: np.ndarray,
        fades: bool,
        inside: int | None,
        in_view: np.ndarray,
    ) -> None:
        """`instances` has each mover's paint and the ground under it. The camera may be `inside` one."""
        dolls, self._movers = run.dolls, np.zeros(0, int)
        if not (in_view[dolls.entity] | in_view[dolls.carrier]).any():
            return
        down_for = time - run.entities.fell_at[dolls.entity]
        opacity = opacity_after(down_for, fades)
        drawn = np.flatnonzero((opacity > 0) & ((dolls.carrier != inside) | (down_for >= 0)))
        self._movers = np.where(down_for >= 0, dolls.entity, dolls.carrier)[drawn]
        self._joints, self._radii = dolls.joints(time, movers)[drawn], dolls.radii[drawn]
        self._paints, self._opacity = instances["paint"][dolls.carrier[drawn], :3], opacity[drawn]
        carriers = [run.scenario.vehicles[at] for at in dolls.carrier[drawn]]
        self._helmets = np.array([each.wears_helmet for each in carriers], bool)
        self._animals = np.array([each.kind.is_animal for each in carriers], bool)
        self._grounds, self._glow = instances["ground"][self._movers, 2], FINDABLE * (inside is None)

    def show(self, movers: np.ndarray) -> None:
        """`movers` says which are in the picture."""
        self.count = 0
        shown = self._is_shown = movers[self._movers]
        if shown.any():
            kinds = set(self._animals[shown].tolist())
            self.fill(*joined([self._mesh(shown & (self._animals == each), each) for each in kinds]))

    def _mesh(self, own: np.ndarray, is_animal: bool) -> Shared:
        look = look_of(is_animal)
        vertices = dummies(self._joints[own], self._radii[own], self._paints[own], self._helmets[own], look)
        vertices[..., OPACITY], vertices[..., GLOW] = self._opacity[own, None], self._glow
        vertices[..., GROUND_LEVEL] = self._grounds[own, None]
        starts = np.arange(len(vertices), dtype=np.uint32)[:, None] * np.uint32(vertices.shape[1])
        return Shared(vertices.reshape(-1, vertices.shape[-1]), (look.mesh.corners + starts).ravel())

    def rings(self, camera: Camera) -> np.ndarray:
        """A sprite round each one who is too small in the picture to be found."""
        if not len(self._movers):
            return np.zeros(0, SPRITE)
        middles = self._joints.mean(axis=1)
        picture = np.linalg.norm(middles - camera.eye, axis=1) * camera.metres_per_pixel(1) / camera.distance
        rings = sprites(middles, np.maximum(_RING, _SMALLEST_RING * picture), (*_RING_COLOUR, 1), RING)
        rings["colour"][:, 3] = self._opacity * np.clip(3 - 3 * _RING / picture / _LARGEST_RING, 0, 1)
        return rings[self._is_shown]

    def draw_with(self, fragment: str, defines: tuple[str, ...]) -> None:
        if self.count:
            self.draw(load_program(self._gl, "dummy", fragment, (*defines, "DUMMY")))
