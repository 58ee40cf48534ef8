"""Bodywork as a crush spring: Campbell's linear law, for two bodies in series."""

from typing import NamedTuple

from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import FRONT, LEFT, REAR, RIGHT, Body
from game.physics.core.records import Rows
from game.physics.core.vectors import Vector
from game.physics.core.world import CRUSH_KNOTS, Contact, CrushKnot

BUMPER_TRAVEL = 0.04  # m that a bumper takes with no damage
CRUMPLE_SHARE = 0.3  # of the body's depth crumples before it is packed solid
PACKED_STIFFENING = 25.0
KEPT_CRUSH = 0.8  # share of the peak that stays; the rest creeps back once the load is off
MOST_RECOVERY = 0.3  # share of a light dent that springs back; it caps restitution at 0.55


class Crumple(NamedTuple):
    a: float
    b: float
    limit: float


class Loading(NamedTuple):
    pressure: float
    face_crush: float  # the struck face's part of the overlap
    face_share: float  # and of any more of it


@compiled
def crumple_towards(body: Body, outward: Vector) -> Crumple:
    """The body's stiffness against a push from `outward`, blended between its end and its side."""
    shape = body.shape
    local = outward * body.rigid.direction.conjugate()
    end = shape.material.stiffness[FRONT if local.real > 0 else REAR]
    side = shape.material.stiffness[LEFT if local.imag > 0 else RIGHT]
    share = local.real * local.real
    depth = 2 * (share * shape.half_length + (1 - share) * shape.half_width)
    return Crumple(
        share * end.a + (1 - share) * side.a,
        share * end.b + (1 - share) * side.b,
        max(CRUMPLE_SHARE * depth + shape.material.give, 2 * BUMPER_TRAVEL),
    )


@inlined
def end_zone(body: Body) -> float:
    """m of its front or rear that crumple."""
    return CRUMPLE_SHARE * 2 * body.shape.half_length


@inlined
def crush_pressure(crumple: Crumple, crush: float) -> float:
    """Force in N per metre of width that holds bodywork crushed `crush` m deep (Campbell's law)."""
    return crumple.a + crumple.b * crush


@inlined
def _elastic_range(crumple: Crumple) -> float:
    """Damage starts at a force of `a`, which takes a/b m. The force builds up to the law over that."""
    return min(max(crumple.a / crumple.b, BUMPER_TRAVEL), crumple.limit / 2)


@inlined
def _solid_pressure(crumple: Crumple) -> float:
    """Half as deep again as its crumple zone, there is little left to crush."""
    return crush_pressure(crumple, crumple.limit * (1 + PACKED_STIFFENING / 2))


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
    beyond = min(pressure, solid) - packed + max(pressure - solid, 0.0) / PACKED_STIFFENING
    return crumple.limit + beyond / (PACKED_STIFFENING * crumple.b)


@compiled
def tabulate_law(contact: Contact, struck: Crumple, striking: Crumple) -> None:
    """Both bodies bear one pressure and their crushes add up, so the joint law bends where either does."""
    bends = (
        crush_pressure(struck, _elastic_range(struck)),
        crush_pressure(struck, struck.limit),
        crush_pressure(striking, _elastic_range(striking)),
        crush_pressure(striking, striking.limit),
        _solid_pressure(struck),
        _solid_pressure(striking),
    )
    contact.packing_pressure = min(bends[1], bends[3])
    pressure = 0.0
    for index in range(CRUSH_KNOTS):
        knot = contact.law[index]
        knot.pressure = pressure
        knot.face_crush = _crush_under(struck, pressure)
        knot.overlap = knot.face_crush + _crush_under(striking, pressure)
        following = 2 * max(bends) + pressure
        for bend in bends:
            if pressure < bend < following:
                following = bend
        pressure = following


@inlined
def _read(law: Rows[CrushKnot], crush: float, struck: float, striking: float) -> Loading:
    """The law where the two bodies' crushes, weighted by 0 or 1, add up to `crush`."""
    index, low, high = 0, 0.0, 0.0
    while index == 0 or (index < CRUSH_KNOTS - 1 and crush > high):
        index += 1
        low, high = high, (struck - striking) * law[index].face_crush + striking * law[index].overlap
    before, after = law[index - 1], law[index]
    per_metre = 1 / (high - low)
    share, deeper = (crush - low) * per_metre, after.face_crush - before.face_crush
    return Loading(
        before.pressure + share * (after.pressure - before.pressure),
        before.face_crush + share * deeper,
        deeper * per_metre,
    )


@inlined
def loading(law: Rows[CrushKnot], overlap: float, old_struck: float, old_striking: float) -> Loading:
    """What crushes both bodies by `overlap` in all. An old dent yields only to more than made it."""
    both = _read(law, overlap, 1.0, 1.0)
    if both.face_crush < old_struck:
        return Loading(_read(law, overlap - old_struck, 0.0, 1.0).pressure, old_struck, 0.0)
    if old_striking > 0 and overlap - both.face_crush < old_striking:
        return Loading(_read(law, overlap - old_striking, 1.0, 0.0).pressure, overlap - old_striking, 1.0)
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
