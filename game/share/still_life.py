"""The ground, the roads and the scenery round a run, as plain meshes of places and colours."""

import numpy as np

from game.render.meshes.land_meshes import LandMeshes
from game.render.meshes.mesh import Shared, joined, shared
from game.render.meshes.paved_forms import paved_mesh
from game.render.meshes.post import control_mesh
from game.render.meshes.road import COLUMNS, HEIGHT, NOTHING
from game.render.meshes.scenery import obstacle_mesh, standing_heights, stood_on
from game.render.meshes.structures import side_walls
from game.render.meshes.terrain import Tile
from game.render.meshes.track import track_meshes
from game.scenario.footprint import Span
from game.scenario.ground.landforms import Plot
from game.scenario.roads.control_site import sites_of
from game.simulation.land import land_of
from game.simulation.recording import Recording

_MARGIN, _TILE, _MOST_TILES = 70.0, 32.0, 24  # m; m; each way
# m. Other programs can't paint the road's layers in order, so they lie one over another.
_GROUND, _LAYERS = -0.06, (-0.03, -0.015, 0.0, 0.02)


def _placed(vertices: np.ndarray, lift: float) -> np.ndarray:
    return np.c_[vertices[:, :2], vertices[:, HEIGHT] + lift, vertices[:, 2:5]].astype(np.float32)


def still_life(run: Recording) -> dict[str, Shared]:
    scenario, land, meshes = run.scenario, land_of(run.scenario), LandMeshes()
    sites = [(str(control.kind), site) for control, site in sites_of(scenario)]
    meshes.show(scenario, land.bare, sites)
    places = np.r_[run.tracks.position[::24].ravel(), [0j] * (not scenario.vehicles)]
    low = complex(places.real.min(), places.imag.min()) - _MARGIN * (1 + 1j)
    size = complex(places.real.max(), places.imag.max()) + _MARGIN * (1 + 1j) - low
    side = _TILE * 2.0 ** max(np.ceil(np.log2(max(size.real, size.imag) / _MOST_TILES / _TILE)), 0)
    east, north = (
        np.arange(start // side, (start + way) / side) * side
        for start, way in ((low.real, size.real), (low.imag, size.imag))
    )
    ground = joined(meshes.tiles([Tile(complex(x, y), side) for x in east for y in north]), COLUMNS)

    def is_near(place: np.ndarray, reach: np.ndarray | float) -> np.ndarray:
        away = place - low - size / 2
        return (np.abs(away.real) < size.real / 2 + reach) & (np.abs(away.imag) < size.imag / 2 + reach)

    pavings = meshes.pavings(
        [meshes.paved[at] for at in np.flatnonzero(is_near(meshes.places, meshes.reaches))]
    )
    roads = [_placed(each.layers[at], lift) for each in pavings for at, lift in enumerate(_LAYERS)]
    centres = np.array([each.footprint.centre for each in scenario.obstacles], complex)
    heights, kept = (
        standing_heights(land, scenario.obstacles, centres),
        np.flatnonzero(is_near(centres, _MARGIN)),
    )
    things = [
        *(obstacle_mesh(scenario.obstacles[at]) for at in kept),
        *(control_mesh(*each) for each in sites),
    ]
    feet = np.r_[heights[kept], land.heights([site.post for _, site in sites])]
    follows = np.r_[[isinstance(scenario.obstacles[at], Span) for at in kept], [False] * len(sites)].astype(
        bool
    )
    scenery = joined(
        [
            *([stood_on(land, things, feet, follows)] if things else []),
            *(each.structures for each in pavings),
            *side_walls(land),
            *(each.mesh for each in track_meshes(scenario.roads, land, scenario.traffic)),
            *(
                paved_mesh(land, each)
                for each in scenario.landforms
                if each.is_paved and isinstance(each, Plot)
            ),
        ]
    )
    return {
        "ground": Shared(_placed(ground.vertices, _GROUND if scenario.roads else 0.0), ground.corners),
        "roads": shared(np.concatenate([_placed(NOTHING, 0), *roads])),
        "scenery": scenery,
    }
