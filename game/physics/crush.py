"""Bodywork as a crush spring: Campbell's linear law, for two bodies in series."""

from typing import NamedTuple

from game.physics.compiler import compiled, inlined
from game.physics.records import Rows
from game.physics.state import CRUSH_KNOTS, FRONT, LEFT, REAR, RIGHT, Body, Contact, CrushKnot
from game.physics.vectors import Vector

BUMPER_TRAVEL = 0.04  # m over which the force builds up to the law, where it would otherwise jump to `a`
CRUMPLE_SHARE = 0.3  # of the body's depth crumples before it is packed solid
PACKED_STIFFENING = 25.0
MOST_RECOVERY = 0.3  # share of a light dent that springs back; it caps restitution at 0.55


class Crumple(NamedTuple):
    a: float
    b: float
    limit: float


@compiled
def crumple_towards(body: Body, outward: Vector) -> Crumple:
    """The body's stiffness against a push from `outward`, blended between its end and its side."""
    local = outward * body.direction.conjugate()
    end = body.stiffness[FRONT if local.real > 0 else REAR]
    side = body.stiffness[LEFT if local.imag > 0 else RIGHT]
    share = local.real * local.real
    depth = 2 * (share * body.half_length + (1 - share) * body.half_width)
    return Crumple(
        share * end.a + (1 - share) * side.a,
        share * end.b + (1 - share) * side.b,
        max(CRUMPLE_SHARE * depth, 2 * BUMPER_TRAVEL),
    )


@inlined
def crush_pressure(crumple: Crumple, crush: float) -> float:
    """Force in N per metre of width that holds bodywork crushed `crush` m deep (Campbell's law)."""
    return crumple.a + crumple.b * crush


@inlined
def _crush_under(crumple: Crumple, pressure: float) -> float:
    yielding, packed = crush_pressure(crumple, BUMPER_TRAVEL), crush_pressure(crumple, crumple.limit)
    if pressure <= yielding:
        return BUMPER_TRAVEL * pressure / yielding
    if pressure <= packed:
        return (pressure - crumple.a) / crumple.b
    return crumple.limit + (pressure - packed) / (PACKED_STIFFENING * crumple.b)


@compiled
def tabulate_law(contact: Contact, struck: Crumple, striking: Crumple) -> None:
    """Both bodies bear one pressure and their crushes add up, so the joint law bends where either does."""
    bends = (
        crush_pressure(struck, BUMPER_TRAVEL),
        crush_pressure(struck, struck.limit),
        crush_pressure(striking, BUMPER_TRAVEL),
        crush_pressure(striking, striking.limit),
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
def loading(law: Rows[CrushKnot], overlap: float) -> tuple[float, float]:
    """The pressure that crushes both bodies by `overlap` in all, and the struck face's part of that."""
    index = 1
    while index < CRUSH_KNOTS - 1 and overlap > law[index].overlap:
        index += 1
    low, high = law[index - 1], law[index]
    share = (overlap - low.overlap) / (high.overlap - low.overlap)
    return (
        low.pressure + share * (high.pressure - low.pressure),
        low.face_crush + share * (high.face_crush - low.face_crush),
    )


@inlined
def recovery(deepest: float, spring_back: float, packing: float) -> float:
    """Distance over which crushed bodywork unloads. It is short, so little energy comes back.

    `packing` is its pressure over the one that packs it solid, past which it stores no more energy.
    """
    return min(spring_back / max(packing, 1.0), MOST_RECOVERY * deepest)
