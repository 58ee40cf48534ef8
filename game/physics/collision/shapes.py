"""A body as seen from above: its outline, and the capsule round that, which is the first test of contact."""

from game.physics.core.axes import plan
from game.physics.core.compiler import inlined
from game.physics.core.parts import Body
from game.physics.core.vectors import Vector, clamp, cross, dot, left_of, length


@inlined
def is_there(body: Body) -> bool:
    """Whether anything can meet or see it."""
    return not (body.balance.seated or body.keys.absent)


@inlined
def box_centre(body: Body) -> Vector:
    return body.rigid.position + body.shape.offset * body.rigid.direction


@inlined
def _capsule_radius(body: Body) -> float:
    return body.shape.half_width + body.shape.height * length(plan(+body.rigid.up))


@inlined
def capsule_gap(a: Body, b: Body) -> float:
    """Distance between two capsules, negative when they overlap. It is never more than the true gap."""
    between = box_centre(b) - box_centre(a)
    cosine, sine = dot(a.rigid.direction, b.rigid.direction), cross(a.rigid.direction, b.rigid.direction)
    on_a = cross(between, b.rigid.direction) / sine if abs(sine) > 1e-9 else 0.0
    on_a = clamp(on_a, -a.shape.half_length, a.shape.half_length)
    on_b = clamp(on_a * cosine - dot(between, b.rigid.direction), -b.shape.half_length, b.shape.half_length)
    on_a = clamp(on_b * cosine + dot(between, a.rigid.direction), -a.shape.half_length, a.shape.half_length)
    return (
        length(between + on_b * b.rigid.direction - on_a * a.rigid.direction)
        - _capsule_radius(a)
        - _capsule_radius(b)
    )


@inlined
def half_extent(body: Body, axis: Vector) -> float:
    along, across = dot(body.rigid.direction, axis), cross(body.rigid.direction, axis)
    return body.shape.half_length * abs(along) + body.shape.half_width * abs(across)


@inlined
def _gap_from(owner: Body, other: Body) -> float:
    ahead, shape = owner.rigid.direction, owner.shape
    apart = (box_centre(other) - box_centre(owner)) * ahead.conjugate()
    return max(
        abs(apart.real) - shape.half_length - half_extent(other, ahead),
        abs(apart.imag) - shape.half_width - half_extent(other, left_of(ahead)),
    )


@inlined
def outline_gap(a: Body, b: Body) -> float:
    """By the separating-axis test; negative when they overlap."""
    return max(_gap_from(a, b), _gap_from(b, a))
