"""The cubic that joins two poses, shared by roads and keyframed paths."""

import cmath
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.polynomial.legendre import leggauss

_GAUSS = [(float(node + 1) / 2, float(weight) / 2) for node, weight in zip(*leggauss(5))]


def wrapped(angle: float) -> float:
    """The same direction, within half a turn of zero."""
    return math.remainder(angle, math.tau)


class Cubic(NamedTuple):
    """A plane curve for u from 0 to 1, by its coefficients from the constant term up."""

    c0: complex
    c1: complex = 0j
    c2: complex = 0j
    c3: complex = 0j

    def point(self, u: Any) -> Any:
        return self.c0 + u * (self.c1 + u * (self.c2 + u * self.c3))

    def tangent(self, u: Any) -> Any:
        return self.c1 + u * (2 * self.c2 + 3 * u * self.c3)

    def length(self) -> float:
        return sum(weight * abs(self.tangent(u)) for u, weight in _GAUSS)


def join(start: complex, end: complex, leaving: float, arriving: float) -> Cubic:
    """Leaves and arrives at these angles to the chord. Equal and opposite angles give a circular arc."""
    chord = end - start
    stretch = 1 / math.cos((abs(leaving) + abs(arriving)) / 4) ** 2
    first, last = (chord * cmath.rect(stretch, angle) for angle in (leaving, arriving))
    return Cubic(start, first, 3 * chord - 2 * first - last, first + last - 2 * chord)


def sweep(start: complex, leaving: complex, end: complex, arriving: complex) -> np.ndarray:
    """Points on the curve between two poses, both ends included, close enough to look smooth."""
    chord = end - start
    if abs(chord) < 1e-6:
        return np.array([start, end])
    angles = cmath.phase(leaving / chord), cmath.phase(arriving / chord)
    turn = abs(angles[0]) + abs(angles[1])
    spans = 1 if turn < 1e-4 else min(96, 2 + math.ceil(2.2 * math.sqrt(turn * abs(chord)) + 2 * turn))
    return join(start, end, *angles).point(np.arange(spans + 1) / spans)


def poses_between(start: complex, leaving: complex, end: complex, arriving: complex) -> np.ndarray:
    """Rows of position and direction on the curve between two poses, about a metre apart."""
    chord = end - start or 1e-9
    curve = join(start, end, cmath.phase(leaving / chord), cmath.phase(arriving / chord))
    shares = np.linspace(0, 1, min(int(curve.length()), 2000) + 2)
    return np.stack([curve.point(shares), np.exp(1j * np.angle(curve.tangent(shares)))], axis=-1)


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1 + 0j
