"""Turns roads and patches into the areas of grip that the physics reads."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.physics.core.records import record_type
from game.physics.core.world import Area, Slab
from game.scenario.roads.centre_line import PAVEMENT_WIDTH, VERGE_WIDTH, CentreLine
from game.scenario.roads.junction import Junction
from game.scenario.roads.network import build_network
from game.scenario.roads.road import Road
from game.scenario.roads.surface import GROUNDS, SOFTNESS, Patch, grip, under

_AREA, _SLAB = record_type(Area), record_type(Slab)


class Ground(NamedTuple):
    footing: tuple[float, float, int]  # outside every area
    areas: np.ndarray
    slabs: np.ndarray


class Shape(NamedTuple):
    low: complex
    high: complex
    slabs: bytes


@lru_cache(maxsize=8)
def build_ground(
    roads: tuple[Road, ...], patches: tuple[Patch, ...], friction: float, weather: str
) -> Ground:
    def footing(surface: str) -> tuple[float, float, int]:
        on_top = under(weather, surface)
        softness = max(SOFTNESS.get(each, 1.0) for each in (surface, on_top))
        return grip(surface, friction, weather), softness, GROUNDS.index(on_top)

    network = build_network(roads)
    shapes: list[tuple[Shape, str]] = [(_road(line), line.road.surface) for line in network.lines]
    shapes += [(_junction(junction), junction.main_road.surface) for junction in network.junctions]
    shapes += [(_patch(patch), patch.kind) for patch in patches]
    areas, first = [], 0
    for shape, surface in shapes:
        end = first + len(shape.slabs) // _SLAB.itemsize
        areas.append((shape.low, shape.high, first, end, footing(surface)))
        first = end
    slabs = np.frombuffer(bytearray().join(shape.slabs for shape, _ in shapes), _SLAB)
    return Ground(footing("grass" if roads else "asphalt"), np.array(areas, _AREA), slabs)


def _shape(starts: np.ndarray, ends: np.ndarray, half_width: float, rounding: np.ndarray | float) -> Shape:
    slabs = np.zeros(len(starts), _SLAB)
    slabs["centre"], slabs["direction"] = (starts + ends) / 2, np.exp(1j * np.angle(ends - starts))
    slabs["half_length"], slabs["half_width"], slabs["rounding"] = (
        np.abs(ends - starts) / 2,
        half_width,
        rounding,
    )
    points, margin = np.concatenate([starts, ends]), (half_width + np.max(rounding)) * (1 + 1j)
    low, high = complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())
    return Shape(low - margin, high + margin, slabs.tobytes())


@lru_cache(maxsize=8192)
def _road(line: CentreLine) -> Shape:
    """With its pavements or verges. The rounding closes the gaps on the outside of a bend."""
    beside = PAVEMENT_WIDTH if line.road.pavements else VERGE_WIDTH
    return _shape(line.points[:-1], line.points[1:], line.half_width + beside - VERGE_WIDTH, VERGE_WIDTH)


@lru_cache(maxsize=16384)
def _junction(junction: Junction) -> Shape:
    """Spokes from the middle to the kerb, thick enough to overlap."""
    corners = junction.corners
    widths = [np.full(len(each.kerb), PAVEMENT_WIDTH if each.pavements else VERGE_WIDTH) for each in corners]
    spines, kerbs = (
        np.concatenate([each.spine for each in corners]),
        np.concatenate([each.kerb for each in corners]),
    )
    return _shape(spines, kerbs, 0.0, np.concatenate(widths))


@lru_cache(maxsize=4096)
def _patch(patch: Patch) -> Shape:
    half = (patch.length / 2 - patch.rounding + 1e-6) * patch.footprint.direction
    ends = np.array([patch.position - half]), np.array([patch.position + half])
    return _shape(*ends, patch.width / 2 - patch.rounding, patch.rounding)
