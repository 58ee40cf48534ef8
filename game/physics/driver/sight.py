"""What a driver can see: past other bodies, through fog, and in the dark."""

import math

from game.physics.collision.shapes import box_centre, is_there
from game.physics.core.compiler import compiled, entry_point, inlined
from game.physics.core.parts import Body
from game.physics.core.records import Rows
from game.physics.core.vectors import Vector, dot, length

BEAM = math.cos(math.radians(25))  # of the angle from straight ahead that headlights reach
_GLOW = 8.0  # m round a vehicle in which anything shows at night


@inlined
def eye_of(body: Body) -> Vector:
    return body.rigid.position + body.driver.eye * body.rigid.direction


@inlined
def _between(start: float, along: float, half: float) -> tuple[float, float]:
    if along == 0:
        return (0.0, 1.0) if abs(start) < half else (1.0, 0.0)
    one, other = (-half - start) / along, (half - start) / along
    return min(one, other), max(one, other)


@inlined
def _blocked_from(body: Body, eye: Vector, eye_height: float, target: Vector, height: float) -> float:
    """The share of the way to the target at which `body` is in the way, or 1."""
    start, along = (
        (eye - box_centre(body)) * body.rigid.direction.conjugate(),
        (target - eye) * body.rigid.direction.conjugate(),
    )
    low, high = _between(start.real, along.real, body.shape.half_length)
    also_low, also_high = _between(start.imag, along.imag, body.shape.half_width)
    enters, leaves = max(low, also_low, 0.0), min(high, also_high, 1.0)
    rise = height - eye_height
    return (
        enters
        if enters < leaves and eye_height + min(enters * rise, leaves * rise) < body.shape.height
        else 1.0
    )


@compiled
def clear_share(
    bodies: Rows[Body], own: int, other: int, target: Vector, visibility: float, dark: bool, wanted: float
) -> float:
    """How much of the way to a point on top of body `other` the driver of `own` can see.

    It stops looking once that is less than `wanted`.
    """
    body, height = bodies[own], bodies[other].shape.height
    eye = eye_of(body)
    distance = max(length(target - eye), 1e-9)
    ahead = dot(target - eye, body.rigid.direction) / distance
    if ahead < body.driver.widest_look:
        return 0.0
    if dark and not bodies[other].shape.lit:
        visibility = min(visibility, max(body.driver.headlights if ahead > BEAM else 0.0, _GLOW))
    share = min(visibility / distance, 1.0)
    for index in range(len(bodies)):
        if share < wanted:
            break
        if index != own and index != other and bodies[index].shape.hides and is_there(bodies[index]):
            share = min(share, _blocked_from(bodies[index], eye, body.driver.eye_height, target, height))
    return share


@compiled
def in_sight(bodies: Rows[Body], own: int, other: int, visibility: float, dark: bool) -> bool:
    """Whether the driver can see the top of any corner of `other`, or the nearest point of it."""
    seen = bodies[other]
    eye = (eye_of(bodies[own]) - box_centre(seen)) * seen.rigid.direction.conjugate()
    for index in range(5):
        x, y = (
            (math.inf * (index % 2 - 0.5), math.inf * (index // 2 - 0.5))
            if index < 4
            else (eye.real, eye.imag)
        )
        corner = complex(
            min(max(x, -seen.shape.half_length), seen.shape.half_length),
            min(max(y, -seen.shape.half_width), seen.shape.half_width),
        )
        target = box_centre(seen) + corner * seen.rigid.direction
        if clear_share(bodies, own, other, target, visibility, dark, 1.0) == 1:
            return True
    return False


@entry_point
def survey(
    bodies: Rows[Body], own: int, other: int, visibility: float, dark: bool, targets: Rows[Vector]
) -> bool:
    """For drawing: cuts each target back to as far as `other` would show there. Returns whether it does."""
    eye = eye_of(bodies[own])
    for index in range(len(targets)):
        share = clear_share(bodies, own, other, targets[index], visibility, dark, 0.0)
        targets[index] = eye + share * (targets[index] - eye)
    return in_sight(bodies, own, other, visibility, dark)
