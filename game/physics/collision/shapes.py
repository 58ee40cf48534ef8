"""The two outlines of a body: a capsule for the first test, and the box inside it for contact."""

import math

from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import FRONT, LEFT, REAR, Body
from game.physics.core.vectors import Vector, clamp, cross, dot, left_of, length

TOUCHING = 1e-4  # m; a smaller overlap is rounding error
_OPPOSITE = 0.5  # cosine
_LONGER_FACE_BONUS = 1e-9  # settles a tie between parallel faces, whichever body is listed first


@inlined
def is_there(body: Body) -> bool:
    """Whether anything can meet or see it."""
    return not (body.balance.seated or body.keys.absent)


@inlined
def box_centre(body: Body) -> Vector:
    return body.rigid.position + body.shape.offset * body.rigid.direction


@inlined
def capsule_gap(a: Body, b: Body) -> float:
    """Distance between two capsules, negative when they overlap. It is never more than the boxes' gap."""
    between = box_centre(b) - box_centre(a)
    cosine, sine = dot(a.rigid.direction, b.rigid.direction), cross(a.rigid.direction, b.rigid.direction)
    on_a = cross(between, b.rigid.direction) / sine if abs(sine) > 1e-9 else 0.0
    on_a = clamp(on_a, -a.shape.half_length, a.shape.half_length)
    on_b = clamp(on_a * cosine - dot(between, b.rigid.direction), -b.shape.half_length, b.shape.half_length)
    on_a = clamp(on_b * cosine + dot(between, a.rigid.direction), -a.shape.half_length, a.shape.half_length)
    return (
        length(between + on_b * b.rigid.direction - on_a * a.rigid.direction)
        - a.shape.half_width
        - b.shape.half_width
    )


@inlined
def face_normal(body: Body, face: int) -> Vector:
    axis = body.rigid.direction if face % 2 == 0 else left_of(body.rigid.direction)
    return axis if face in (FRONT, LEFT) else -axis


@inlined
def face_size(body: Body, face: int) -> tuple[float, float]:
    """A face's distance from the centre of the box, and half its length."""
    shape = body.shape
    if face in (FRONT, REAR):
        return shape.half_length, shape.half_width
    return shape.half_width, shape.half_length


@inlined
def half_extent(body: Body, axis: Vector) -> float:
    along, across = dot(body.rigid.direction, axis), cross(body.rigid.direction, axis)
    return body.shape.half_length * abs(along) + body.shape.half_width * abs(across)


@inlined
def face_depth(owner: Body, face: int, other: Body) -> float:
    """How far `other` reaches behind one face of `owner`; negative if that face separates them."""
    normal = face_normal(owner, face)
    apart = dot(box_centre(other) - box_centre(owner), normal)
    return face_size(owner, face)[0] + half_extent(other, normal) - apart


@inlined
def holds_centre(owner: Body, other: Body) -> bool:
    local = (box_centre(other) - box_centre(owner)) * owner.rigid.direction.conjugate()
    return abs(local.real) < owner.shape.half_length and abs(local.imag) < owner.shape.half_width


@inlined
def turns_back(owner: Body, face: int, push: Vector) -> bool:
    """Whether leaving by this face would mean passing right through, against the push that is under way."""
    return dot(face_normal(owner, face % 4), push if face < 4 else -push) < -_OPPOSITE


@compiled
def shallowest_face(a: Body, b: Body, push: Vector) -> tuple[int, float]:
    """The separating-axis test: the face (0-3 of `a`, 4-7 of `b`) that is least overlapped, and by what.

    `push` is the way that `a` already pushes `b`, or 0.
    """
    best, least = 0, math.inf
    for face in range(8):
        owner, other = (a, b) if face < 4 else (b, a)
        depth = face_depth(owner, face % 4, other) - _LONGER_FACE_BONUS * face_size(owner, face % 4)[1]
        if depth < least and not turns_back(owner, face, push):
            best, least = face, depth
    return best, least
