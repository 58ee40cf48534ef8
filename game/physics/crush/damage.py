"""Permanent crush round a body's outline, and what it does to the wheels."""

import math

from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import FRONT, LEFT, REAR, RIGHT, STRIPS_PER_FACE, Body
from game.physics.core.vectors import clamp
from game.physics.crush.law import end_zone, permanent


@inlined
def cell_at(along: float, half_face: float) -> int:
    """The cell of a face that lies `along` m anticlockwise from its middle."""
    return min(max(int((along / half_face + 1) * (STRIPS_PER_FACE / 2)), 0), STRIPS_PER_FACE - 1)


@inlined
def dent(body: Body, first: int, last: int, crush: float) -> None:
    if body.shape.material.keeps_dents:
        depth = permanent(crush)
        for cell in range(first, last + 1):
            if depth > body.shape.dents[cell]:
                body.shape.dents[cell] = depth


@inlined
def deepest_dent(body: Body, face: int) -> float:
    deepest = 0.0
    for cell in range(face * STRIPS_PER_FACE, (face + 1) * STRIPS_PER_FACE):
        deepest = max(deepest, body.shape.dents[cell])
    return deepest


@inlined
def _end_dent(body: Body, x: float, y: float) -> float:
    """Of the nearer end, in line with a point that is given from the middle of the outline."""
    face, along = (FRONT, y) if x > 0 else (REAR, -y)
    return body.shape.dents[face * STRIPS_PER_FACE + cell_at(along, body.shape.half_width)]


@inlined
def _side_dent(body: Body, x: float, y: float) -> float:
    face, along = (LEFT, -x) if y > 0 else (RIGHT, x)
    return body.shape.dents[face * STRIPS_PER_FACE + cell_at(along, body.shape.half_length)]


@compiled
def damage_wheels(body: Body) -> None:
    """Bodywork that reaches a tyre drags on it, and jams it on reaching the hub.

    A crushed end also shortens the crumple zone behind it. A fixed axle that lies in that zone is pushed
    askew by a hit on one corner, and then steers the vehicle.
    """
    zone = end_zone(body)
    for index in range(body.chassis.wheel_count):
        wheel = body.chassis.wheels[index]
        place = wheel.offset - body.shape.offset
        x, y = place.real, place.imag
        from_end = body.shape.half_length - abs(x)
        if body.chassis.jams:
            lengthwise = _end_dent(body, x, y) - max(from_end - wheel.radius, 0.0)
            sideways = _side_dent(body, x, y) - max(body.shape.half_width - abs(y) - wheel.half_width, 0.0)
            wheel.damage_drag = clamp(max(lengthwise, sideways) / wheel.radius, 0.0, 1.0)
        if not wheel.steers and y != 0 and from_end < zone:
            uneven = (_end_dent(body, x, y) - _end_dent(body, x, -y)) * (1 - from_end / zone)
            skew = math.atan(math.copysign(1.0, x) * uneven / (2 * y))
            wheel.direction = wheel.impact_direction = complex(math.cos(skew), math.sin(skew))
