"""A quantity that varies over the ground, with its gradient. The rules of calculus keep the two in step."""

from typing import NamedTuple

from game.physics.core.compiler import inlined
from game.physics.core.vectors import Vector, times


class Level(NamedTuple):
    value: float
    slope: Vector


@inlined
def plus(a: Level, factor: float, b: Level) -> Level:
    """a + factor * b."""
    return Level(a.value + factor * b.value, a.slope + times(factor, b.slope))


@inlined
def product(a: Level, b: Level) -> Level:
    return Level(a.value * b.value, times(a.value, b.slope) + times(b.value, a.slope))


@inlined
def higher(a: Level, b: Level) -> Level:
    return b if b.value > a.value else a


@inlined
def lower(a: Level, b: Level) -> Level:
    return b if b.value < a.value else a


@inlined
def fading(distance: Level, start: float, end: float) -> Level:
    """1 up to `start`, and smoothly down to 0 at `end`."""
    if distance.value <= start:
        return Level(1.0, 0j)
    share = max((end - distance.value) / (end - start), 0.0)
    rate = 6 * share * (share - 1) / (end - start)
    return Level(share * share * (3 - 2 * share), times(rate, distance.slope))
