"""What stays still in a scene: the ground, the roads and the scenery. It is rebuilt only when they change."""

from functools import lru_cache

import moderngl
import numpy as np

from game.components.canvas import GLOW, sprites
from game.render.cameras.camera import Camera
from game.render.meshes.mesh import FLUSH, SOLID_VERTEX, Shared, joined
from game.render.meshes.paved_forms import paved_mesh
from game.render.meshes.post import control_mesh, lit_lamp
from game.render.meshes.scenery import obstacle_mesh, standing_heights, stood_on, street_lamp
from game.render.meshes.structures import side_walls
from game.render.meshes.track import track_meshes
from game.render.passes.flat_floor import FlatFloor
from game.render.passes.programs import Vertices
from game.render.passes.underlay import Underlay
from game.render.passes.uneven_floor import UnevenFloor
from game.scenario.footprint import Span
from game.scenario.ground.landforms import Plot
from game.scenario.obstacle import Obstacle
from game.scenario.roads.control_site import Site, sites_of
from game.scenario.roads.network import network_of
from game.scenario.roads.tracks import OVER_RAILS, flush_sites
from game.scenario.scenario import Scenario
from game.simulation.land import Ground, land_of

_SHADOW_LENGTH = 2.0  # times a thing's height
_COVER = 2.0  # m
_LAMPLIGHT = (1.0, 0.85, 0.55, 0.9)
_MOST_DETAILED = 120  # things in view that are drawn with their windows


@lru_cache(maxsize=2)
def _extents(obstacles: tuple[Obstacle, ...]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each one's place, and how far it and its shadow reach; and the street lamps, with whose each is."""
    prints = [(each.footprint, each.height) for each in obstacles]
    reaches = [max(each.length, each.width) + _SHADOW_LENGTH * height for each, height in prints]
    lamps = np.array(
        [(*place, at) for at, each in enumerate(obstacles) if (place := street_lamp(each))]
    ).reshape(-1, 4)
    return np.array([each.centre for each, _ in prints], complex), np.array(reaches), lamps


class Backdrop:
    def __init__(self, gl: moderngl.Context) -> None:
        self._flat, self._uneven = FlatFloor(gl), UnevenFloor(gl)
        self.floor: FlatFloor | UnevenFloor = self._flat
        self.scenery, self.underlay = Vertices(gl, SOLID_VERTEX), Underlay(gl)
        self.covered = Vertices(gl, SOLID_VERTEX)  # what stands in a tunnel, or under a bridge
        self.shadow_casters = 0  # corners, which come first
        self._loaded: np.ndarray | None = None
        self._ground: tuple = ()
        self._obstacles: tuple[Obstacle, ...] = ()
        self._remains: dict[int, tuple[Obstacle, ...]] = {}
        self._structures: list[Shared] = []
        self._detailed_round, self._detail_lasts = 0j, np.inf

    def show(self, scenario: Scenario) -> None:
        land = land_of(scenario)
        ground = (land, scenario.controls, scenario.traffic)
        self.underlay.show(scenario.picture)
        if (ground, scenario.obstacles) == (self._ground, self._obstacles):
            return
        if ground != self._ground:
            self._ground, self._land, sites = ground, land, sites_of(scenario)
            self._posts = [(str(control.kind), site) for control, site in sites]
            self._post_heights = _post_heights(land, [site for _, site in sites])
            self._lights = [
                (control.phases, site, height)
                for (control, site), height in zip(sites, self._post_heights)
                if control.kind == "light"
            ]
            self._paved_forms = [
                paved_mesh(land, each)
                for each in scenario.landforms
                if each.is_paved and isinstance(each, Plot)
            ]
            self._walls = side_walls(land)
            self._track = track_meshes(scenario.roads, land, scenario.traffic)
            self.floor = self._flat if _is_level(scenario, land) else self._uneven
            flush = [(OVER_RAILS, site) for site in flush_sites(scenario.roads, network_of(scenario))]
            self.floor.show(scenario, land, self._posts + flush)
        self._obstacles, self._loaded = scenario.obstacles, None
        places, reaches, lamps = _extents(scenario.obstacles)
        track, heights = self._track, standing_heights(land, scenario.obstacles, places)
        self._places = np.r_[places, [site.post for _, site in self._posts], [each.centre for each in track]]
        self._reaches = np.r_[reaches, [8.0] * len(self._posts), [each.reach for each in track]]
        self._heights = np.r_[heights, self._post_heights, [each.height for each in track]]
        self._is_covered = np.zeros(len(self._places), bool)
        if land.grading.storeys and len(places):
            self._is_covered[: len(places)] = land.heights(places, np.inf) > heights + _COVER
        lit = lamps[:, :3] + np.outer(self._heights[lamps[:, 3].astype(int)], (0, 0, 1))
        self._street_lamps, self._lamp_posts = sprites(lit, 1.1, _LAMPLIGHT, GLOW), lamps[:, 3]

    def break_to(self, remains: dict[int, tuple[Obstacle, ...]]) -> None:
        """Of the obstacles with these numbers, only these stretches are left."""
        if remains != self._remains:
            self._remains, self._loaded = remains, None

    def look(self, camera: Camera, size: tuple[int, int]) -> None:
        """Loads the scenery that is in view, with some more round it so that this is seldom needed."""
        self.floor.look(camera, size)
        needed, loaded = camera.sees(self._places, size, self._reaches, self._heights), self._loaded
        if (
            loaded is None
            or (needed & ~loaded).any()
            or loaded.sum() > 2 * needed.sum() + 12
            or abs(camera.target - self._detailed_round) > self._detail_lasts
            or self.floor.structures is not self._structures
        ):
            self._loaded = camera.sees(self._places, size, self._reaches + camera.slack, self._heights)
            self._structures = self.floor.structures
            self.covered.fill(*self._standing(np.flatnonzero(self._loaded & self._is_covered), camera))
            standing = len(self._places) - len(self._track)
            vertices, corners = joined(
                [
                    self._standing(np.flatnonzero(self._loaded[:standing]), camera),
                    *(self._track[each].mesh for each in np.flatnonzero(self._loaded[standing:])),
                    *self._structures,
                    *self._walls,
                    *self._paved_forms,
                ]
            )
            casts = vertices[corners, -1] != FLUSH
            self.scenery.fill(vertices, np.concatenate([corners[casts], corners[~casts]]))
            self.shadow_casters = int(casts.sum())

    def _standing(self, shown: np.ndarray, camera: Camera) -> Shared:
        away = np.abs(self._places[shown] - camera.target)
        detail = np.sort(away)[_MOST_DETAILED] if len(away) > _MOST_DETAILED else np.inf
        self._detailed_round, self._detail_lasts = camera.target, max(detail / 3, 5)
        meshes = list(map(self._mesh, shown.tolist(), (away < detail).tolist()))
        if self._land.is_flat or not meshes:
            return joined(meshes)
        follows = [each < len(self._obstacles) and isinstance(self._obstacles[each], Span) for each in shown]
        return stood_on(self._land, meshes, self._heights[shown], np.array(follows, bool))

    def _mesh(self, index: int, detailed: bool) -> Shared:
        if index >= len(self._obstacles):
            return control_mesh(*self._posts[index - len(self._obstacles)])
        if index in self._remains:
            return joined([obstacle_mesh(each, detailed) for each in self._remains[index]])
        return obstacle_mesh(self._obstacles[index], detailed)

    def lit_lamps(self, time: float, dark: bool, camera: Camera) -> list[np.ndarray]:
        lit = np.array(
            [np.concatenate(lit_lamp(site, phases.aspect(time))) for phases, site, _ in self._lights]
        ).reshape(-1, 6)
        lit[:, 2] += [height for _, _, height in self._lights]
        if not self._land.is_flat:
            lit = lit[[self._shows_over_the_ground(camera, *each[:3]) for each in lit.tolist()]]
        lights = sprites(lit[:, :3], 0.75 if dark else 0.5, np.c_[lit[:, 3:], np.ones(len(lit))], GLOW)
        return (
            [lights, self._street_lamps[~np.isin(self._lamp_posts, list(self._remains))]]
            if dark
            else [lights]
        )

    def _shows_over_the_ground(self, camera: Camera, x: float, y: float, z: float) -> bool:
        eye = camera.eye
        return self._land.clear_share(complex(eye.x, eye.y), eye.z, complex(x, y), z) == 1


def _is_level(scenario: Scenario, land: Ground) -> bool:
    """Apart from what is drawn as solids on it."""
    is_shaped = scenario.terrain or not all(each.is_paved for each in scenario.landforms)
    return land.is_flat or (not is_shaped and all(each.is_plain for each in land.grading.profiles.values()))


def _post_heights(land: Ground, sites: list[Site]) -> list[float]:
    if land.is_flat:
        return [0.0] * len(sites)
    near = [
        float(land.road_heights(line, station)) + 1 if line in land.grading.storeys else np.nan
        for line, station, *_ in sites
    ]
    return land.heights([site.line.place(site.station, site.kerb) for site in sites], near).tolist()
