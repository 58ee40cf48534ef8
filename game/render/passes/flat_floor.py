"""Flat ground. It has no depth of its own: its layers are painted in order, behind everything else."""

import moderngl
import numpy as np

from game.render.cameras.camera import Camera
from game.render.meshes.mesh import Shared
from game.render.meshes.road import COLUMNS, GROUND_VERTEX, field_mesh, flat_layers
from game.render.passes.programs import Vertices, load_program, set_uniforms, start_blending
from game.render.passes.underlay import Underlay
from game.scenario.roads.control_site import Site
from game.scenario.scenario import Scenario
from game.simulation.land import Ground

_FIELD, _PHOTO, _ROADS = 0.9999, 0.9998, 0.9997  # depths, in front of the sky
_FEW_TRIANGLES, _CELL = 12_000, 25.0  # m


class FlatFloor:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl, self._field, self._roads = gl, Vertices(gl, GROUND_VERTEX), Vertices(gl, GROUND_VERTEX)
        self._paved_round: np.ndarray | None = None  # which cells of road are loaded
        self.structures: list[Shared] = []

    def show(self, scenario: Scenario, land: Ground, sites: list[tuple[str, Site]]) -> None:
        layers = flat_layers(land.network, sites, scenario.traffic, scenario.patches)
        self._field.fill(field_mesh(bool(scenario.roads)))
        self._triangles, self._paved_round = np.concatenate(layers).reshape(-1, 3, COLUMNS), None

    def look(self, camera: Camera, size: tuple[int, int]) -> None:
        """Of a town, those in view. In software, even a triangle that is out of sight takes time."""
        triangles, last = self._triangles, self._paved_round
        if len(triangles) < _FEW_TRIANGLES:
            if last is None:
                self._roads.fill(triangles.reshape(-1, COLUMNS))
                self._paved_round = np.zeros(0, bool)
            return
        if last is None:
            corners = triangles[..., 0] + 1j * triangles[..., 1]
            cells = np.round(corners[:, 0].real / _CELL).astype(int) * 4096 + np.round(
                corners[:, 0].imag / _CELL
            ).astype(int)
            _, first, self._cell_of = np.unique(cells, return_index=True, return_inverse=True)
            self._cells, self._cell_reach = corners[first, 0], np.zeros(len(first))
            np.maximum.at(
                self._cell_reach,
                self._cell_of,
                np.abs(corners - self._cells[self._cell_of, None]).max(axis=1),
            )
        needed = camera.sees(self._cells, size, self._cell_reach, 0.0)
        if last is None or (needed & ~last).any() or last.sum() > 2 * needed.sum() + 12:
            self._paved_round = camera.sees(self._cells, size, self._cell_reach + camera.slack / 2, 0.0)
            self._roads.fill(triangles[self._paved_round[self._cell_of]].reshape(-1, COLUMNS))

    def draw(self, defines: tuple[str, ...], paint: Vertices, underlay: Underlay) -> None:
        """Roads first, so that the field is shaded only where it shows."""
        gl, program = self._gl, load_program(self._gl, "ground", "", defines)
        set_uniforms(program, layer=_ROADS)
        gl.depth_func = "1"
        self._roads.draw(program)
        paint.draw(program)
        set_uniforms(program, layer=_FIELD)
        gl.depth_func = "<"
        self._field.draw(program)
        start_blending(gl, moderngl.DEPTH_TEST)
        underlay.draw(_PHOTO)

    def draw_behind(self, defines: tuple[str, ...], target: moderngl.Framebuffer) -> None:
        """What is there already. The roads write no depth, so their layers are still painted in order."""
        program = load_program(self._gl, "ground", "", defines)
        set_uniforms(program, layer=_FIELD)
        self._field.draw(program)
        set_uniforms(program, layer=_ROADS)
        target.depth_mask = False
        self._roads.draw(program)
        target.depth_mask = True
