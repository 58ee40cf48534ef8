"""Bodywork as a crush spring: Campbell's linear law, for two bodies in series."""

from typing import NamedTuple

from game.physics.core.compiler import compiled, inlined
from game.physics.core.contacts import CRUSH_KNOTS, CrushKnot, Overlap
from game.physics.core.parts import BODYWORK, FRONT, LEFT, REAR, RIGHT, Body, Box
from game.physics.core.records import Rows
from game.physics.core.space import Space

BUMPER_TRAVEL = 0.04  # m that a bumper takes with no damage
KEPT_CRUSH = 0.8  # share of the peak that stays; the rest creeps back once the load is off
MOST_RECOVERY = 0.3  # share of a light dent that springs back; it caps restitution at 0.55


class Crumple(NamedTuple):
    a: float
    b: float
    limit: float
    stiffening: float


class Loading(NamedTuple):
    pressure: float
    first_crush: float  # the first body's part of the overlap
    first_share: float  # and of any more of it


@inlined
def crumple_towards(box: Box, outward: Space) -> Crumple:
    """Its law against a push from `outward` in its own axes, blended between its end and its side."""
    end = box.stiffness[FRONT if outward.x > 0 else REAR]
    side = box.stiffness[LEFT if outward.y > 0 else RIGHT]
    share, depth = 1 - outward.y * outward.y, 2 * ((outward * outward) @ box.half)
    return Crumple(
        share * end.a + (1 - share) * side.a,
        share * end.b + (1 - share) * side.b,
        max(box.crumple_share * depth + box.give, 2 * BUMPER_TRAVEL),
        box.stiffening,
    )


@inlined
def end_zone(body: Body) -> float:
    """m of its front or rear that crumple."""
    return body.shape.boxes[BODYWORK].crumple_share * 2 * body.shape.half_length


@inlined
def crush_pressure(crumple: Crumple, crush: float) -> float:
    """Force in N per metre of width that holds bodywork crushed `crush` m deep (Campbell's law)."""
    return crumple.a + crumple.b * crush


@inlined
def ploughing_force(crumple: Crumple, depth: float) -> float:
    """N that drag a dent of this depth along a face: the law, summed over the dent's side."""
    beyond = max(depth - crumple.limit, 0.0)
    return (crumple.a + 0.5 * crumple.b * depth) * depth + 0.5 * (
        crumple.stiffening - 1
    ) * crumple.b * beyond**2


@inlined
def _elastic_range(crumple: Crumple) -> float:
    """Damage starts at a force of `a`, which takes a/b m. The force builds up to the law over that."""
    return min(max(crumple.a / crumple.b, BUMPER_TRAVEL), crumple.limit / 2)


@inlined
def _solid_pressure(crumple: Crumple) -> float:
    """Half as deep again as its crumple zone, it stiffens or tears by as much once more."""
    return crush_pressure(crumple, crumple.limit * (1 + crumple.stiffening / 2))


@inlined
def _crush_under(crumple: Crumple, pressure: float) -> float:
    yielding, packed = (
        crush_pressure(crumple, _elastic_range(crumple)),
        crush_pressure(crumple, crumple.limit),
    )
    if pressure <= yielding:
        return _elastic_range(crumple) * pressure / yielding
    if pressure <= packed:
        return (pressure - crumple.a) / crumple.b
    solid = _solid_pressure(crumple)
    beyond = min(pressure, solid) - packed + max(pressure - solid, 0.0) / crumple.stiffening
    return crumple.limit + beyond / (crumple.stiffening * crumple.b)


@compiled
def tabulate_law(overlap: Overlap, first: Crumple, second: Crumple) -> None:
    """Both bodies bear one pressure and their crushes add up, so the joint law bends where either does."""
    bends = (
        crush_pressure(first, _elastic_range(first)),
        crush_pressure(first, first.limit),
        crush_pressure(second, _elastic_range(second)),
        crush_pressure(second, second.limit),
        _solid_pressure(first),
        _solid_pressure(second),
    )
    overlap.packing_pressure = min(bends[1], bends[3])
    pressure = 0.0
    for index in range(CRUSH_KNOTS):
        knot = overlap.law[index]
        knot.pressure = pressure
        knot.first_crush = _crush_under(first, pressure)
        knot.overlap = knot.first_crush + _crush_under(second, pressure)
        following = 2 * max(bends) + pressure
        for bend in bends:
            if pressure < bend < following:
                following = bend
        pressure = following


@inlined
def _read(law: Rows[CrushKnot], crush: float, first: float, second: float) -> Loading:
    """The law where the two bodies' crushes, weighted by 0 or 1, add up to `crush`."""
    index, low, high = 0, 0.0, 0.0
    while index == 0 or (index < CRUSH_KNOTS - 1 and crush > high):
        index += 1
        low, high = high, (first - second) * law[index].first_crush + second * law[index].overlap
    before, after = law[index - 1], law[index]
    per_metre = 1 / (high - low)
    share, deeper = (crush - low) * per_metre, after.first_crush - before.first_crush
    return Loading(
        before.pressure + share * (after.pressure - before.pressure),
        before.first_crush + share * deeper,
        deeper * per_metre,
    )


@inlined
def loading(law: Rows[CrushKnot], overlap: float, old_first: float, old_second: float) -> Loading:
    """What crushes both bodies by `overlap` in all. An old dent yields only to more than made it."""
    both = _read(law, overlap, 1.0, 1.0)
    if both.first_crush < old_first:
        return Loading(_read(law, overlap - old_first, 0.0, 1.0).pressure, old_first, 0.0)
    if old_second > 0 and overlap - both.first_crush < old_second:
        return Loading(_read(law, overlap - old_second, 1.0, 0.0).pressure, overlap - old_second, 1.0)
    return both


@inlined
def permanent(crush: float) -> float:
    return max(0.0, min(KEPT_CRUSH * crush, crush - BUMPER_TRAVEL))


@inlined
def recovery(deepest: float, spring_back: float, packing: float) -> float:
    """Distance over which crushed bodywork unloads. It is short, so little energy comes back.

    `packing` is its pressure over the one that packs it solid, past which it stores no more energy.
    """
    return min(spring_back / max(packing, 1.0), MOST_RECOVERY * deepest)
