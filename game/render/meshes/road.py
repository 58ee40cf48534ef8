"""Roads in plan, in layers that are painted one over another. They never flicker, having no depth."""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.colours import rgb
from game.render.meshes.road_paint import (
    Cuts,
    bare_stretch,
    control_paint,
    cut_between,
    distances_along,
    lane_paint,
)
from game.scenario.fields import WORLD_EDGE
from game.scenario.roads.centre_line import PAVEMENT_WIDTH, VERGE_WIDTH, CentreLine
from game.scenario.roads.control_site import DROPPED_KERB, Site
from game.scenario.roads.junction import Junction
from game.scenario.roads.network import Network, Stretch
from game.scenario.roads.road import CONTROLS, Road
from game.scenario.roads.surface import Patch
from game.scenario.roads.tracks import OVER_RAILS
from game.triangles import quads, ribbon

GROUND_VERTEX = {"place": 2, "surface": 4, "relief": 4}
# The columns of its relief. Until a road is draped, its slope's hold the way to where its height is read.
HEIGHT, SLOPE, ROOFED = 6, slice(7, 9), 9
COLUMNS = sum(GROUND_VERTEX.values())

# A colour, and one of the textures in ground.vert.
PLAIN, _TARMAC, _TURF, _STONE, _LOOSE, _POWDER, _GLOSSY = range(7)
GRASS, ASPHALT = (*rgb("#7db052"), _TURF), (*rgb("#575a62"), _TARMAC)
PAVEMENT, KERB, VERGE = (*rgb("#c2bbac"), _STONE), (*rgb("#e6e2d8"), PLAIN), (*rgb("#ada27c"), _LOOSE)
GUTTER, EDGING = (*rgb("#7b7a7a"), PLAIN), (*rgb("#679a47"), _TURF)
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
_KERB_WIDTH, _KERB_FACE, EDGING_WIDTH = 0.3, 0.06, 0.45
_INSIDE = 0.15  # m within its edge at which a road's height is read, clear of the drop from a bridge
# For the corners of a ribbon's quad: which of its two edges each is on, and at which of its two points.
_QUAD_EDGES, _QUAD_POINTS = np.divmod(ribbon(np.array([0, 1]), np.array([2, 3])), 2)

Layers = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]  # beside the road, kerbs, the road, paint
NOTHING = np.zeros((0, COLUMNS), np.float32)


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
    """Each vertex's place and surface, for a plan."""
    return [each[:, :HEIGHT] for each in flat_layers(network, sites, traffic, patches)]


def painted_controls(sites: list[tuple[str, Site]]) -> dict[CentreLine, list[tuple[str, Site]]]:
    painted = defaultdict(list)
    for kind, site in sites:
        if kind == OVER_RAILS or not CONTROLS[kind].is_sign:
            painted[site.line].append((kind, site))
    return painted


def flat_layers(
    network: Network, sites: list[tuple[str, Site]], traffic: str, patches: tuple[Patch, ...]
) -> list[np.ndarray]:
    painted = painted_controls(sites)
    levels = defaultdict(list)
    for junction in network.junctions:
        levels[junction.level].append(junction_layers(junction))
    for line, each in network.stretches.items():
        levels[line.road.level].append(stretch_layers(line, each, tuple(painted[line]), traffic))
    layers = [NOTHING if network.lines else _grid()]
    for level in sorted({0, *levels}):
        layers += [part[layer] for layer in range(3) for part in levels[level]]
        layers += [
            *map(_patch, patches if level >= 0 else ()),
            *(part[3] for part in levels[level]),
        ]
    return layers


@lru_cache(maxsize=4096)
def _patch(patch: Patch) -> np.ndarray:
    rim = patch.footprint.outline(patch.rounding)
    return coloured(ribbon(rim, np.full(len(rim), patch.position)), SURFACES[patch.kind])


def coloured(corners: np.ndarray, look: tuple) -> np.ndarray:
    vertices = np.zeros((len(corners), COLUMNS), np.float32)
    vertices[:, 0], vertices[:, 1], vertices[:, 2:HEIGHT] = corners.real, corners.imag, look
    return vertices


@cache
def _grid() -> np.ndarray:
    """Lines every 10 m, which give an empty plane a scale."""
    at = np.arange(-300, 301, 10.0)
    lines = quads(at - 0.06 - 300j, at + 0.06 - 300j, at + 0.06 + 300j, at - 0.06 + 300j)
    return coloured(np.concatenate([lines, lines * 1j]), GRID_PAINT)


class _Band(NamedTuple):
    """A strip beside a road. Each pair is for its inner and its outer edge."""

    offsets: tuple[float, float]
    look: tuple
    heights: tuple[float, float] = (0, 0)


@lru_cache(maxsize=256)
def _bands(pavements: bool, kerb: float, is_bridge: bool) -> tuple[np.ndarray, int]:
    """By band, a quad's corner and column, for a kerb that faces east; and how many lie under the kerb."""
    top = kerb, kerb
    if is_bridge:  # a parapet and its shadow
        beside, kerbs = [_Band((-0.05, 2.2), SHADE), _Band((-0.05, 1.0), KERB)], []
    elif pavements:
        edging = _Band((PAVEMENT_WIDTH - 0.05, PAVEMENT_WIDTH + EDGING_WIDTH), EDGING, (kerb, 0))
        beside = [edging, _Band((_KERB_FACE, PAVEMENT_WIDTH), PAVEMENT, top)]
        kerbs = [
            _Band((-0.02, _KERB_FACE + 0.01), GUTTER, (0, kerb)),
            _Band((_KERB_FACE, _KERB_WIDTH), KERB, top),
        ]
    else:
        beside, kerbs = [_Band((-0.05, VERGE_WIDTH), VERGE)], []
    edges = np.zeros((len(beside) + len(kerbs), 2, COLUMNS))
    for both, band in zip(edges, beside + kerbs):
        both[:, 0], both[:, 2:HEIGHT], both[:, HEIGHT] = band
    width = PAVEMENT_WIDTH if pavements else VERGE_WIDTH
    edges[..., SLOPE.start] = np.minimum(width - _INSIDE - edges[..., 0], 0)
    return edges[:, _QUAD_EDGES], len(beside)


def _roadside(
    kerb: np.ndarray, outwards: np.ndarray, road: Road, level: int, shares: np.ndarray | None = None
) -> Layers:
    """`shares` are those of its height that the kerb has at each point."""
    bands, under = _bands(road.pavements, road.kerb, level > 0)
    # A junction's kerb stays at a point while its spine moves on.
    moves = (kerb[1:] != kerb[:-1]) | (outwards[1:] != outwards[:-1])
    point = np.flatnonzero(moves)[:, None] + _QUAD_POINTS
    bands, ways = bands[:, None], outwards[point]
    vertices = bands.astype(np.float32).repeat(len(point), axis=1)
    vertices[..., :2].view(np.complex64)[..., 0] = kerb[point] + bands[..., 0] * ways
    vertices[..., SLOPE].view(np.complex64)[..., 0] = bands[..., SLOPE.start] * ways
    if shares is not None:
        vertices[..., HEIGHT] *= shares[point]
    return vertices[:under].reshape(-1, COLUMNS), vertices[under:].reshape(-1, COLUMNS), NOTHING, NOTHING


def beside_width(road: Road) -> float:
    return PAVEMENT_WIDTH if road.pavements else VERGE_WIDTH


def joined_layers(parts: list[Layers]) -> Layers:
    beside, kerbs, road, paint = (np.concatenate([NOTHING, *(part[at] for part in parts)]) for at in range(4))
    return beside, kerbs, road, paint


@lru_cache(maxsize=8192)
def stretch_layers(
    line: CentreLine,
    stretches: tuple[Stretch, ...],
    controls: tuple[tuple[str, Site], ...],
    traffic: str,
    cuts: Cuts | None = None,
) -> Layers:
    """A road between its junctions. With cuts it is for draping."""
    painted = [each for each in controls if each[0] != OVER_RAILS]
    bare, level = tuple(bare_stretch(*each) for each in painted), line.road.level if cuts is None else 0
    parts = [(NOTHING, NOTHING, NOTHING, coloured(control_paint(*each), WHITE_PAINT)) for each in painted]
    laps = (-line.length, 0, line.length) if line.road.closed else (0,)
    crossings = [
        site.station + lap for lap in laps for kind, site in controls if kind in ("crossing", OVER_RAILS)
    ]
    tapers = [each + DROPPED_KERB * share for each in crossings for share in (-1, -0.5, 0.5, 1)]
    for start, end in stretches:
        # A little extra at each end, so that no crack opens against a junction.
        points, directions = cut_between(line, start - 0.03, end + 0.03, (*(cuts or ()), *tapers))
        shares = None
        if crossings:
            away = np.abs((start - 0.03 + distances_along(points))[:, None] - crossings).min(axis=1)
            shares = np.clip(2 * away / DROPPED_KERB - 1, 0, 1)
        left = 1j * directions
        edges = [points + side * left * line.half_width for side in (1, -1)]
        paint = coloured(lane_paint(line, start, end, bare, traffic, cuts or ()), WHITE_PAINT)
        parts.append((NOTHING, NOTHING, coloured(ribbon(*edges), SURFACES[line.road.surface]), paint))
        parts += [
            _roadside(edge, side * left, line.road, level, shares) for edge, side in zip(edges, (1, -1))
        ]
    return joined_layers(parts)


def corner_roads(junction: Junction) -> list[Road]:
    """For each corner, the road whose pavement or verge runs round it."""
    roads = [arm.line.road for arm in junction.arms]
    return [max(pair, key=lambda road: (road.pavements, road.kerb)) for pair in pairwise([*roads, roads[0]])]


@lru_cache(maxsize=16384)
def junction_layers(junction: Junction, is_draped: bool = False) -> Layers:
    look = SURFACES[junction.main_road.surface]
    origins = np.array([arm.at(0)[0] for arm in (*junction.arms, junction.arms[0])])
    middle = coloured(ribbon(origins, np.full(len(origins), origins.mean())), look)
    parts: list[Layers] = [(NOTHING, NOTHING, middle, NOTHING)]
    # Draped, the two sides of an arm are cut at different places, and may part along its middle.
    for line, low, high in junction.covers if is_draped else ():
        ends = (low, high) if line.road.closed else (max(low, 0), min(high, line.length))
        points, directions = line.between(*ends)
        seam = coloured(ribbon(points + 0.5j * directions, points - 0.5j * directions), look)
        parts.append((NOTHING, NOTHING, seam, NOTHING))
    for corner, road in zip(junction.corners, corner_roads(junction)):
        parts.append((NOTHING, NOTHING, coloured(ribbon(corner.spine, corner.kerb), look), NOTHING))
        parts.append(_roadside(corner.kerb, corner.outwards, road, 0 if is_draped else junction.level))
    return joined_layers(parts)
