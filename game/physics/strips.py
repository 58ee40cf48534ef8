"""Where two boxes overlap, the striking outline is cut into strips, each a crush spring of its own.

The strips push along the normal of the face that was struck, and each remembers its deepest crush.
"""

from typing import NamedTuple

from game.physics.compiler import compiled, inlined
from game.physics.crush import loading, recovery
from game.physics.shapes import box_centre, face_normal, face_size
from game.physics.state import STRIPS_PER_FACE, Body, Contact
from game.physics.vectors import Vector, left_of

NARROWEST_OBSTACLE = 0.4  # m; a thin post drags in the structure beside it
_EDGE_ON = 1e-9


class Patch(NamedTuple):
    """All the strips together."""

    force: float
    yield_force: float  # what they would bear if all were still being crushed
    point: Vector  # centre of pressure, on the crushed surface
    width: float
    struck_crush: float
    striking_crush: float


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
def press_strips(contact: Contact, struck: Body, striking: Body, already_crushed: bool) -> Patch:
    """Adds up the strips. With `already_crushed`, the present overlap is taken as old, unloaded damage."""
    normal = face_normal(struck, contact.face % 4)
    distance, half_face = face_size(struck, contact.face % 4)
    origin = box_centre(struck) + distance * normal
    centre = (box_centre(striking) - origin) * normal.conjugate()
    spring_back = struck.spring_back + striking.spring_back
    force = yield_force = width = struck_crush = striking_crush = 0.0
    moment = 0j
    for face in range(4):
        outward = face_normal(striking, face) * normal.conjugate()
        if outward.real > -_EDGE_ON:
            continue
        distance, half_edge = face_size(striking, face)
        along = 2 * half_edge * left_of(outward)
        start = centre + distance * outward - 0.5 * along
        if striking.inverse_mass == 0:
            half_edge = max(half_edge, NARROWEST_OBSTACLE / 2)
        low, high = _clip(start, along, half_face)
        if low >= high:
            continue
        for strip in range(int(low * STRIPS_PER_FACE), min(int(high * STRIPS_PER_FACE) + 1, STRIPS_PER_FACE)):
            begin, end = max(low, strip / STRIPS_PER_FACE), min(high, (strip + 1) / STRIPS_PER_FACE)
            middle = start + 0.5 * (begin + end) * along
            overlap, slot = -middle.real, face * STRIPS_PER_FACE + strip
            if end <= begin or overlap <= 0:
                continue
            deepest = max(contact.deepest[slot], overlap + spring_back if already_crushed else overlap)
            contact.deepest[slot] = deepest
            strip_width = (end - begin) * 2 * half_edge * -outward.real
            pressure, face_crush = loading(contact.law, deepest)
            yield_force += pressure * strip_width
            loaded = 1 - (deepest - overlap) / recovery(
                deepest, spring_back, pressure / contact.packing_pressure
            )
            if loaded > 0:
                force += loaded * pressure * strip_width
                moment += (loaded * pressure * strip_width) * complex(-face_crush, middle.imag)
                width += strip_width
                struck_crush = max(struck_crush, face_crush)
                striking_crush = max(striking_crush, deepest - face_crush)
    point = origin + (1 / force) * moment * normal if force > 0 else origin
    return Patch(force, yield_force, point, width, struck_crush, striking_crush)
