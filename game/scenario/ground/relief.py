"""The terrain with its hills, which is what roads are laid on."""

from typing import NamedTuple

import numpy as np

from game.scenario.ground.landforms import Hill, Landform
from game.scenario.ground.terrain import Terrain


class Relief(NamedTuple):
    terrain: Terrain | None = None
    hills: tuple[Hill, ...] = ()

    def heights(self, points: np.ndarray) -> np.ndarray:
        """As the physics has them. Roads need these before there is any land to ask."""
        heights = np.zeros(points.shape) if self.terrain is None else _bilinear(self.terrain, points)
        for hill in self.hills:
            local = (points - hill.position) / hill.footprint.direction
            inside = 1 - (2 * local.real / hill.length) ** 2 - (2 * local.imag / hill.width) ** 2
            heights += hill.height * np.maximum(inside, 0) ** 2
        return heights


LEVEL_GROUND = Relief()


def relief_of(terrain: Terrain | None, landforms: tuple[Landform, ...]) -> Relief:
    return Relief(terrain, tuple(each for each in landforms if isinstance(each, Hill)))


def _bilinear(terrain: Terrain, points: np.ndarray) -> np.ndarray:
    grid, place = terrain.grid, (points - complex(*terrain.origin)) / terrain.cell
    top, right = grid.shape[0] - 1, grid.shape[1] - 1
    x, y = np.clip(place.real, 0, right), np.clip(place.imag, 0, top)
    west, south = x.astype(int), y.astype(int)
    east, north = np.minimum(west + 1, right), np.minimum(south + 1, top)
    low, high = (grid[row, west] + (x - west) * (grid[row, east] - grid[row, west]) for row in (south, north))
    return low + (y - south) * (high - low)
