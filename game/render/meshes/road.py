"""The ground, in layers that are painted one over another. With no depth of their own, they never flicker."""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from game.colours import rgb
from game.render.meshes.road_paint import bare_stretch, control_paint, lane_paint
from game.scenario.fields import WORLD_EDGE
from game.scenario.roads.centre_line import PAVEMENT_WIDTH, VERGE_WIDTH, CentreLine
from game.scenario.roads.control_site import Site
from game.scenario.roads.junction import Junction
from game.scenario.roads.network import Network, Stretch
from game.scenario.roads.road import CONTROLS
from game.scenario.roads.surface import Patch
from game.triangles import quads, ribbon

GROUND_VERTEX = {"place": 2, "surface": 4}

# A colour, and one of the textures in ground.vert.
PLAIN, _TARMAC, _TURF, _STONE, _LOOSE, _POWDER, _GLOSSY = range(7)
GRASS, ASPHALT = (*rgb("#7db052"), _TURF), (*rgb("#575a62"), _TARMAC)
PAVEMENT, KERB, VERGE = (*rgb("#c2bbac"), _STONE), (*rgb("#e6e2d8"), PLAIN), (*rgb("#ada27c"), _LOOSE)
GUTTER, EDGING = (*rgb("#3f4148"), _TARMAC), (*rgb("#679a47"), _TURF)
SHADE = (*rgb("#2f3a36"), PLAIN)
WHITE_PAINT, GRID_PAINT = (*rgb("#f4f2e8"), PLAIN), (*rgb("#676b73"), _TARMAC)
SURFACES = {
    "asphalt": ASPHALT,
    "wet": (*rgb("#3d434f"), _GLOSSY),
    "water": (*rgb("#40648c"), _GLOSSY),
    "gravel": (*rgb("#a8987c"), _LOOSE),
    "soil": (*rgb("#7d6244"), _LOOSE),
    "sand": (*rgb("#dcc794"), _LOOSE),
    "snow": (*rgb("#d9dfe8"), _POWDER),
    "ice": (*rgb("#93b9d1"), _GLOSSY),
}
_KERB_WIDTH, _KERB_FACE, _EDGING_WIDTH = 0.3, 0.08, 0.45

Layers = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]  # beside the road, kerbs, the road, paint
_NOTHING = np.zeros((0, 6), np.float32)


@lru_cache(maxsize=2)
def field_mesh(has_roads: bool) -> np.ndarray:
    """Grass round the roads, or one paved plane if there are none."""
    edge = 4 * WORLD_EDGE * np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j, 1 + 1j])
    # Rings that grow outwards, since one huge triangle would lose its precision near the camera.
    rings = [edge / 4**ring for ring in range(6)] + [0 * edge]
    field = np.concatenate([ribbon(outer, inner) for outer, inner in pairwise(rings)])
    if has_roads:
        return coloured(field, GRASS)
    return coloured(field, ASPHALT)


def road_layers(
    network: Network, sites: list[tuple[str, Site]], traffic: str, patches: tuple[Patch, ...] = ()
) -> list[np.ndarray]:
    painted = [(kind, site) for kind, site in sites if not CONTROLS[kind].is_sign]
    bare = defaultdict(list)
    for kind, site in painted:
        bare[site.line].append(bare_stretch(kind, site))
    levels, marks = defaultdict(list), defaultdict(list)
    for junction in network.junctions:
        levels[junction.level].append(_junction(junction))
    for line, each in network.stretches.items():
        levels[line.road.level].append(_road(line, each, tuple(bare[line]), traffic))
    for kind, site in painted:
        marks[site.line.road.level].append(coloured(control_paint(kind, site), WHITE_PAINT))
    layers = [_NOTHING if network.lines else _grid()]
    for level in sorted({0, *levels}):
        layers += [part[layer] for layer in range(3) for part in levels[level]]
        layers += [
            *map(_patch, patches if level >= 0 else ()),
            *(part[3] for part in levels[level]),
            *marks[level],
        ]
    return layers


@lru_cache(maxsize=4096)
def _patch(patch: Patch) -> np.ndarray:
    rim = patch.footprint.outline(patch.rounding)
    return coloured(ribbon(rim, np.full(len(rim), patch.position)), SURFACES[patch.kind])


def coloured(corners: np.ndarray, look: tuple) -> np.ndarray:
    vertices = np.empty((len(corners), 6), np.float32)
    vertices[:, 0], vertices[:, 1], vertices[:, 2:] = corners.real, corners.imag, look
    return vertices


@cache
def _grid() -> np.ndarray:
    """Lines every 10 m, which give an empty plane a scale."""
    at = np.arange(-300, 301, 10.0)
    lines = quads(at - 0.06 - 300j, at + 0.06 - 300j, at + 0.06 + 300j, at - 0.06 + 300j)
    return coloured(np.concatenate([lines, lines * 1j]), GRID_PAINT)


def _roadside(
    kerb: np.ndarray, outwards: np.ndarray, pavements: bool, level: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    def band(start: float, width: float, look: tuple) -> np.ndarray:
        return coloured(ribbon(kerb + (start - 0.05) * outwards, kerb + (start + width) * outwards), look)

    if level > 0:  # a parapet and its shadow
        return np.concatenate([band(0, 2.2, SHADE), band(0, 1.0, KERB)]), _NOTHING
    if not pavements:
        return band(0, VERGE_WIDTH, VERGE), _NOTHING
    beside = band(PAVEMENT_WIDTH, _EDGING_WIDTH, EDGING), band(0, PAVEMENT_WIDTH, PAVEMENT)
    return np.concatenate(beside), np.concatenate([band(0, _KERB_WIDTH, KERB), band(0, _KERB_FACE, GUTTER)])


def _joined(parts: list[Layers]) -> Layers:
    beside, kerbs, road, paint = (
        np.concatenate([_NOTHING, *(part[at] for part in parts)]) for at in range(4)
    )
    return beside, kerbs, road, paint


@lru_cache(maxsize=8192)
def _road(
    line: CentreLine, stretches: tuple[Stretch, ...], bare: tuple[Stretch, ...], traffic: str
) -> Layers:
    parts: list[Layers] = []
    for start, end in stretches:
        # A little extra at each end, so that no crack opens against a junction.
        points, directions = line.between(start - 0.03, end + 0.03)
        left = 1j * directions
        edges = [points + side * left * line.half_width for side in (1, -1)]
        paint = coloured(lane_paint(line, start, end, bare, traffic), WHITE_PAINT)
        parts.append(
            (
                *_roadside(edges[0], left, line.road.pavements, line.road.level),
                coloured(ribbon(*edges), SURFACES[line.road.surface]),
                paint,
            )
        )
        parts.append((*_roadside(edges[1], -left, line.road.pavements, line.road.level), _NOTHING, _NOTHING))
    return _joined(parts)


@lru_cache(maxsize=16384)
def _junction(junction: Junction) -> Layers:
    look = SURFACES[junction.main_road.surface]
    origins = np.array([arm.at(0)[0] for arm in (*junction.arms, junction.arms[0])])
    middle = coloured(ribbon(origins, np.full(len(origins), origins.mean())), look)
    parts: list[Layers] = [(_NOTHING, _NOTHING, middle, _NOTHING)]
    for corner in junction.corners:
        road = coloured(ribbon(corner.spine, corner.kerb), look)
        parts.append(
            (*_roadside(corner.kerb, corner.outwards, corner.pavements, junction.level), road, _NOTHING)
        )
    return _joined(parts)
