"""What stays still in a scene: the ground, the roads and the scenery. It is rebuilt only when they change."""

from functools import lru_cache

import moderngl
import numpy as np

from game.components.canvas import GLOW, sprites
from game.render.cameras.camera import Camera
from game.render.meshes.mesh import FLUSH, SOLID_VERTEX, Shared, joined
from game.render.meshes.post import control_mesh, lit_lamp
from game.render.meshes.road import GROUND_VERTEX, field_mesh, road_layers
from game.render.meshes.scenery import obstacle_mesh, street_lamp
from game.render.passes.programs import Vertices
from game.render.passes.underlay import Underlay
from game.scenario.obstacle import Obstacle
from game.scenario.roads.control_site import sites_of
from game.scenario.roads.network import build_network
from game.scenario.scenario import Scenario

_SHADOW_LENGTH = 2.0  # times a thing's height
_LAMPLIGHT = (1.0, 0.85, 0.55, 0.9)
_FEW_TRIANGLES, _CELL = 12_000, 25.0  # m
_MOST_DETAILED = 120  # things in view that are drawn with their windows


@lru_cache(maxsize=2)
def _extents(obstacles: tuple[Obstacle, ...]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each one's place, and how far it and its shadow reach; and the street lamps."""
    prints = [(each.footprint, each.height) for each in obstacles]
    reaches = [max(each.length, each.width) + _SHADOW_LENGTH * height for each, height in prints]
    lamps = np.array([place for each in obstacles if (place := street_lamp(each))]).reshape(-1, 3)
    return np.array([each.centre for each, _ in prints], complex), np.array(reaches), lamps


class Backdrop:
    def __init__(self, gl: moderngl.Context) -> None:
        self.field, self.roads = Vertices(gl, GROUND_VERTEX), Vertices(gl, GROUND_VERTEX)
        self.scenery, self.underlay = Vertices(gl, SOLID_VERTEX), Underlay(gl)
        self.shadow_casters = 0  # corners, which come first
        self._loaded: np.ndarray | None = None
        self._ground: tuple = ()
        self._paved_round: np.ndarray | None = None  # which cells of road are loaded
        self._obstacles: tuple[Obstacle, ...] = ()
        self._detailed_round, self._detail_lasts = 0j, np.inf

    def show(self, scenario: Scenario) -> None:
        ground = (scenario.roads, scenario.controls, scenario.patches, scenario.traffic)
        self.underlay.show(scenario.picture)
        if (ground, scenario.obstacles) == (self._ground, self._obstacles):
            return
        if ground != self._ground:
            self._ground, sites = ground, sites_of(scenario)
            self._lights = [(control.phases, site) for control, site in sites if control.kind == "light"]
            self._posts = [(str(control.kind), site) for control, site in sites]
            layers = road_layers(
                build_network(scenario.roads), self._posts, scenario.traffic, scenario.patches
            )
            self.field.fill(field_mesh(bool(scenario.roads)))
            self._triangles, self._paved_round = np.concatenate(layers).reshape(-1, 3, 6), None
        self._obstacles, self._loaded = scenario.obstacles, None
        places, reaches, lamps = _extents(scenario.obstacles)
        self._places = np.r_[places, [site.post for _, site in self._posts]]
        self._reaches = np.r_[reaches, [8.0] * len(self._posts)]
        self._street_lamps = sprites(lamps, 1.1, _LAMPLIGHT, GLOW)

    def look(self, camera: Camera, size: tuple[int, int]) -> None:
        """Loads the scenery that is in view, with some more round it so that this is seldom needed."""
        self._load_roads(camera, size)
        needed, loaded = camera.sees(self._places, size, self._reaches), self._loaded
        if (
            loaded is None
            or (needed & ~loaded).any()
            or loaded.sum() > 2 * needed.sum() + 12
            or abs(camera.target - self._detailed_round) > self._detail_lasts
        ):
            self._loaded = camera.sees(self._places, size, self._reaches + 0.12 * camera.distance)
            shown = np.flatnonzero(self._loaded)
            away = np.abs(self._places[shown] - camera.target)
            detail = np.sort(away)[_MOST_DETAILED] if len(away) > _MOST_DETAILED else np.inf
            self._detailed_round, self._detail_lasts = camera.target, max(detail / 3, 5)
            meshes = map(self._mesh, shown.tolist(), (away < detail).tolist())
            vertices, corners = joined(list(meshes))
            casts = vertices[corners, -1] != FLUSH
            self.scenery.fill(vertices, np.concatenate([corners[casts], corners[~casts]]))
            self.shadow_casters = int(casts.sum())

    def _load_roads(self, camera: Camera, size: tuple[int, int]) -> None:
        """Of a town, those in view. In software, even a triangle that is out of sight takes time."""
        triangles, last = self._triangles, self._paved_round
        if len(triangles) < _FEW_TRIANGLES:
            if last is None:
                self.roads.fill(triangles.reshape(-1, 6))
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
        needed = camera.sees(self._cells, size, self._cell_reach)
        if last is None or (needed & ~last).any() or last.sum() > 2 * needed.sum() + 12:
            self._paved_round = camera.sees(self._cells, size, self._cell_reach + 0.05 * camera.distance)
            self.roads.fill(triangles[self._paved_round[self._cell_of]].reshape(-1, 6))

    def _mesh(self, index: int, detailed: bool) -> Shared:
        if index >= len(self._obstacles):
            return control_mesh(*self._posts[index - len(self._obstacles)])
        return obstacle_mesh(self._obstacles[index], detailed)

    def lit_lamps(self, time: float, dark: bool) -> list[np.ndarray]:
        lit = np.array(
            [np.concatenate(lit_lamp(site, phases.aspect(time))) for phases, site in self._lights]
        ).reshape(-1, 6)
        lights = sprites(lit[:, :3], 0.75 if dark else 0.5, np.c_[lit[:, 3:], np.ones(len(lit))], GLOW)
        return [lights, self._street_lamps] if dark else [lights]
