"""The grip of the ground under each wheel."""

import math

from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import Body
from game.physics.core.vectors import Vector, length
from game.physics.core.world import Footing, Slab, World

_MOST_ROLLING = 0.5  # of its grip; however slippery the road, a free wheel doesn't lock
_LEAST_CLEARANCE = 0.02  # m between looks at the ground, even right on an edge


@inlined
def _box_distance(offset: Vector, half_length: float, half_width: float) -> float:
    """From a box at the origin; negative inside it."""
    along, across = abs(offset.real) - half_length, abs(offset.imag) - half_width
    return length(complex(max(along, 0.0), max(across, 0.0))) + min(max(along, across), 0.0)


@inlined
def _slab_distance(slab: Slab, point: Vector) -> float:
    offset = (point - slab.centre) * slab.direction.conjugate()
    return _box_distance(offset, slab.half_length, slab.half_width) - slab.rounding


@compiled
def area_at(world: World, point: Vector) -> tuple[int, float]:
    """The area at a point, or -1 outside them all, and a distance within which it stays the same."""
    clearance = math.inf
    for index in range(len(world.areas) - 1, -1, -1):
        area = world.areas[index]
        before, past = area.low - point, point - area.high
        distance = max(before.real, before.imag, past.real, past.imag)
        if distance < 1:
            distance = math.inf
            for slab in range(area.first, area.end):
                distance = min(distance, _slab_distance(world.slabs[slab], point))
        clearance = min(clearance, abs(distance))
        if distance < 0:
            return index, clearance
    return -1, clearance


@inlined
def footing_of(world: World, area: int) -> Footing:
    return world.status[0].footing if area < 0 else world.areas[area].footing


@inlined
def feel_ground(world: World, body: Body) -> None:
    if body.schedule.swept >= body.schedule.ground_until:
        _look_under_wheels(world, body)


@compiled
def _look_under_wheels(world: World, body: Body) -> None:
    least = math.inf
    for index in range(body.chassis.wheel_count - 1, -1, -1):
        wheel = body.chassis.wheels[index]
        area, clearance = area_at(world, body.rigid.position + wheel.offset * body.rigid.direction)
        footing = footing_of(world, area)
        wheel.friction = footing.friction * wheel.tyre_grip
        resistance = footing.softness * wheel.tyre_resistance
        wheel.rolling_drag = min(resistance / max(wheel.friction, 1e-9), _MOST_ROLLING)
        body.chassis.surface = footing.surface
        least = min(least, clearance)
    body.schedule.ground_until = body.schedule.swept + max(least, _LEAST_CLEARANCE)
