"""The shape of one junction: its arms, and the kerb that runs round each corner between them."""

import cmath
import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.scenario.paths.curves import sweep
from game.scenario.roads.centre_line import CentreLine
from game.scenario.roads.road import Road

CORNER_RADIUS = 6.0  # m, at a right angle
_NEARLY_STRAIGHT = math.radians(155)
_LONGEST_CORNER = 70.0  # m
_ONTO_A_BRIDGE = 2.0  # m
_TAPER = 4.0  # m along the road for each metre by which a kerb steps sideways


class Visit(NamedTuple):
    """The stretch of a road over which it meets the junction's other roads."""

    line: CentreLine
    low: float
    high: float


class Arm(NamedTuple):
    """A road leading away from a junction. Distances count outwards from `station`."""

    line: CentreLine
    station: float
    sign: int  # 1 if outwards is the road's own direction

    @property
    def room(self) -> float:
        if self.line.road.closed:
            return self.line.length / 4
        return self.line.length - self.station if self.sign > 0 else self.station

    def at(self, distance: float, offset: float = 0.0) -> tuple[complex, complex]:
        point, direction = self.line.at(self.station + self.sign * distance)
        return point + 1j * self.sign * direction * offset, self.sign * direction

    def between(self, start: float, end: float) -> tuple[np.ndarray, np.ndarray]:
        stations = (self.station + self.sign * distance for distance in (start, end))
        points, directions = self.line.between(*stations)
        return points, self.sign * directions


class Corner(NamedTuple):
    """From one arm's mouth to the next one's, anticlockwise. The three arrays run side by side."""

    spine: np.ndarray
    kerb: np.ndarray
    outwards: np.ndarray
    pavements: bool
    arc_ends: tuple[
        tuple[complex, complex, float], ...
    ]  # each with its way inwards, and its road's half width


@dataclass(frozen=True, eq=False)
class Junction:
    arms: tuple[Arm, ...]
    setbacks: tuple[float, ...]  # how far along each arm the junction reaches
    corners: tuple[Corner, ...]
    covers: tuple[Visit, ...]  # the stretches of road that it replaces

    @property
    def level(self) -> int:
        return min(visit.line.road.level for visit in self.covers)

    @property
    def kerb(self) -> float:
        """m by which the pavements round its corners stand above it."""
        return max((line.road.kerb for line, _, _ in self.covers if line.road.pavements), default=0.0)

    @property
    def main_road(self) -> Road:
        """The widest, whose surface the junction shares."""
        return max((visit.line for visit in self.covers), key=lambda line: line.half_width).road


@lru_cache(maxsize=16384)
def build_junction(visits: tuple[Visit, ...]) -> Junction | None:
    widest = max(visit.line.half_width for visit in visits)
    arms = [arm for line, low, high in visits for arm in (Arm(line, high, 1), Arm(line, low, -1))]
    # A road that ends on another may poke a little past its middle.
    arms = [arm for arm in arms if arm.line.road.closed or arm.room > widest + 1]
    if len(arms) < 2:
        return None
    centre = sum(arm.at(0)[0] for arm in arms) / len(arms)
    arms.sort(key=lambda arm: cmath.phase(arm.at(0)[0] + 30 * arm.at(0)[1] - centre))
    pairs = list(zip(arms, arms[1:] + arms[:1]))
    starts = [_corner_start(right, left) for right, left in pairs]
    if len({arm.line.road.level for arm in arms}) > 1:
        # It is drawn at one level, and must not swallow a bridge.
        starts = [(min(right, _ONTO_A_BRIDGE), min(left, _ONTO_A_BRIDGE)) for right, left in starts]
    setbacks = [max(starts[index][0], starts[index - 1][1], 0.0) for index in range(len(arms))]
    corners = tuple(
        _corner(*pair, *start, *reach)
        for pair, start, reach in zip(pairs, starts, zip(setbacks, setbacks[1:] + setbacks[:1]))
    )
    reach = dict(zip(arms, setbacks))
    covers = tuple(
        Visit(
            line, low - reach.get(Arm(line, low, -1), low), high + reach.get(Arm(line, high, 1), line.length)
        )
        for line, low, high in visits
    )
    return Junction(tuple(arms), tuple(setbacks), corners, covers)


def _corner_start(right: Arm, left: Arm) -> tuple[float, float]:
    """How far out along each arm its kerb leaves the straight to round the corner."""
    angle = cmath.phase(left.at(0)[1] / right.at(0)[1]) % math.tau
    if angle > _NEARLY_STRAIGHT:
        step = (right.at(0, right.line.half_width)[0] - left.at(0, -left.line.half_width)[0]) / right.at(0)[1]
        taper = _TAPER * abs(right.line.half_width - left.line.half_width)
        clear = max(0.0, -step.real) + (taper if angle < 1.25 * math.pi else 0.0)
        return min(clear, right.room), min(clear, left.room)
    # A circle that touches both kerbs. It is tighter in a sharp corner, which would otherwise be all tarmac.
    radius = CORNER_RADIUS * min(1.0, math.tan(angle / 2))
    along_right = along_left = 0.0
    for _ in range(6):
        on_right, right_way = right.at(along_right, right.line.half_width + radius)
        on_left, left_way = left.at(along_left, -left.line.half_width - radius)
        miss, sine = on_left - on_right, max((left_way / right_way).imag, 0.05)
        if abs(miss) < 0.01:
            break
        along_right = min(max(along_right - (miss / left_way).imag / sine, -8.0), right.room, _LONGEST_CORNER)
        along_left = min(max(along_left - (miss / right_way).imag / sine, -8.0), left.room, _LONGEST_CORNER)
    return along_right, along_left


def _corner(
    right: Arm, left: Arm, right_start: float, left_start: float, right_end: float, left_end: float
) -> Corner:
    in_spine, in_ways = right.between(right_end, right_start)
    out_spine, out_ways = left.between(left_start, left_end)
    in_kerb = in_spine + 1j * in_ways * right.line.half_width
    out_kerb = out_spine - 1j * out_ways * left.line.half_width
    arc = sweep(in_kerb[-1], -in_ways[-1], out_kerb[0], out_ways[0])
    # The arc's share of the surface reaches back along both centre lines to where they meet.
    down, _ = right.between(right_start, 0.0)
    up, _ = left.between(0.0, left_start)
    half = len(arc) // 2
    spine = [in_spine, down, np.full(half, down[-1]), np.full(len(arc) - half, up[0]), up, out_spine]
    kerb = [in_kerb, np.full(len(down), arc[0]), arc, np.full(len(up), arc[-1]), out_kerb]
    along = np.concatenate([-in_ways[-1:], arc[2:] - arc[:-2], out_ways[:1]])
    normals = -1j * np.exp(1j * np.angle(along))
    outwards = [1j * in_ways, np.full(len(down), normals[0]), normals, np.full(len(up), normals[-1])]
    pavements = right.line.road.pavements or left.line.road.pavements
    outwards.append(-1j * out_ways)
    ends = (
        (arc[0], -1j * in_ways[-1], right.line.half_width),
        (arc[-1], 1j * out_ways[0], left.line.half_width),
    )
    return Corner(np.concatenate(spine), np.concatenate(kerb), np.concatenate(outwards), pavements, ends)
