"""Where two boxes overlap, the striking outline is cut into strips, each a crush spring of its own.

The strips push along the normal of the face that was struck, and each remembers its deepest crush.
"""

from typing import NamedTuple

from game.physics.collision.shapes import box_centre, face_normal, face_size
from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import STRIPS_PER_FACE, Body
from game.physics.core.vectors import Vector, left_of, times
from game.physics.core.world import Contact
from game.physics.crush.damage import cell_at, dent
from game.physics.crush.law import loading, recovery

_EDGE_ON = 1e-9
_STRIP = 1 / STRIPS_PER_FACE
_FIRM = 0.4  # of a strip's width either side of its middle, so that its very edge dents no further cell


class Patch(NamedTuple):
    """All the strips together."""

    force: float
    bearing: float  # its share of what they would bear if all were still being crushed
    point: Vector  # centre of pressure, on the crushed surface
    width: float
    struck_crush: float
    striking_crush: float
    struck_share: float  # of the work that is being done
    reach: float  # of the crushed striking surface behind the struck face, whether it bears or not


@inlined
def _clip(start: Vector, along: Vector, half_face: float) -> tuple[float, float]:
    """The part, from 0 to 1, of an edge that lies behind the struck face, in that face's frame."""
    low, high = (half_face - start.imag) / along.imag, (-half_face - start.imag) / along.imag
    low, high = max(low, 0.0), min(high, 1.0)
    if along.real < 0:
        low = max(low, -start.real / along.real)
    elif along.real > 0:
        high = min(high, -start.real / along.real)
    elif start.real >= 0:
        high = low
    return low, high


@compiled
def press_strips(
    contact: Contact, struck: Body, striking: Body, already_crushed: bool, denting: bool, coming: float
) -> Patch:
    """Adds up the strips. With `already_crushed`, the present overlap is taken as old, unloaded damage.

    The bodies' dents are brought up to date only if `denting`, since once a step is enough.
    The two are about to close by `coming` m, and no old crush takes up its load in less than that.
    """
    normal = face_normal(struck, contact.face % 4)
    distance, half_face = face_size(struck, contact.face % 4)
    origin = box_centre(struck) + distance * normal
    centre = (box_centre(striking) - origin) * normal.conjugate()
    spring_back, first_cell = contact.spring_back, contact.face % 4 * STRIPS_PER_FACE
    force = yield_force = width = struck_crush = striking_crush = struck_force = 0.0
    moment = tip = 0j
    for face in range(4):
        outward = face_normal(striking, face) * normal.conjugate()
        if outward.real > -_EDGE_ON:
            continue
        distance, half_edge = face_size(striking, face)
        along = 2 * half_edge * left_of(outward)
        start = centre + distance * outward - 0.5 * along
        half_edge = max(half_edge, striking.shape.material.narrowest_bearing / 2)
        low, high = _clip(start, along, half_face)
        if low >= high:
            continue
        for strip in range(int(low * STRIPS_PER_FACE), min(int(high * STRIPS_PER_FACE) + 1, STRIPS_PER_FACE)):
            begin, end = max(low, strip * _STRIP), min(high, (strip + 1) * _STRIP)
            middle = start + times(0.5 * (begin + end), along)
            overlap, slot = -middle.real, face * STRIPS_PER_FACE + strip
            if end <= begin or overlap <= 0:
                continue
            deepest = max(contact.deepest[slot], overlap + spring_back if already_crushed else overlap)
            contact.deepest[slot] = deepest
            old_struck = old_striking = 0.0
            if contact.damaged_before:
                old_struck = contact.old_struck[cell_at(middle.imag, half_face)]
                old_striking = contact.old_striking[slot]
                if old_struck + old_striking > 0:
                    deepest = max(deepest, old_struck + old_striking + spring_back)
            strip_width = (end - begin) * 2 * half_edge * -outward.real
            pressure, face_crush, face_share = loading(contact.law, deepest, old_struck, old_striking)
            yield_force += pressure * strip_width
            if deepest - face_crush - overlap < tip.real:
                tip = middle + (deepest - face_crush)
            loaded = 1.0
            if overlap < deepest:
                unloading = recovery(deepest, spring_back, pressure / contact.packing_pressure)
                loaded -= (deepest - overlap) / max(unloading, coming)
            if loaded > 0:
                push = loaded * pressure * strip_width
                force, struck_force = force + push, struck_force + push * face_share
                moment += times(push, complex(-face_crush, middle.imag))
                width += strip_width
                struck_crush = max(struck_crush, face_crush)
                striking_crush = max(striking_crush, deepest - face_crush)
                if denting and overlap >= deepest:
                    dent(striking, slot, slot, (deepest - face_crush) * -outward.real)
                    low_cell = cell_at(middle.imag - _FIRM * strip_width, half_face)
                    high_cell = cell_at(middle.imag + _FIRM * strip_width, half_face)
                    dent(struck, first_cell + low_cell, first_cell + high_cell, face_crush)
    if force <= 0:
        return Patch(0.0, 0.0, origin + tip * normal, 0.0, 0.0, 0.0, 1.0, -tip.real)
    point = origin + (1 / force) * moment * normal
    return Patch(
        force,
        force / yield_force,
        point,
        width,
        struck_crush,
        striking_crush,
        struck_force / force,
        -tip.real,
    )
