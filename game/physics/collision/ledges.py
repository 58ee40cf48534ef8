"""To a wheel, the top of a low obstacle is a step in the ground."""

import math

from game.physics.core.axes import into, plan
from game.physics.core.compiler import compiled
from game.physics.core.parts import Body
from game.physics.core.vectors import clamp, dot
from game.physics.core.verlet import axes_of, centre
from game.physics.vehicle.footing import tread_of

# Times the wheel's radius. Between the two, the wheel leaves the obstacle more and more to the bodywork.
_CLIMBS, _OUT_OF_REACH = 0.8, 1.3


@compiled
def feel_ledge(body: Body, obstacle: Body) -> None:
    shape, axes = obstacle.shape, axes_of(obstacle.rigid)
    for index in range(body.chassis.wheel_count):
        wheel = body.chassis.wheels[index]
        tread = tread_of(body, wheel)
        local = into(axes, tread - centre(obstacle.rigid))
        ground = wheel.plane.level + dot(wheel.plane.slope, plan(tread))
        rise = obstacle.rigid.z + local.x * axes.forward.z + shape.height - ground
        fading = (_OUT_OF_REACH - rise / wheel.radius) / (_OUT_OF_REACH - _CLIMBS)
        rise = clamp(rise, 0.0, max(fading, 0.0) * _CLIMBS * wheel.radius)
        chord = math.sqrt(rise * (2 * wheel.radius - rise))
        way = wheel.direction * body.rigid.direction * obstacle.rigid.direction.conjugate()
        along, across = abs(way.real), abs(way.imag)
        beyond_end = abs(local.x) - shape.half_length - along * chord - across * wheel.half_width
        beyond_side = abs(local.y) - shape.half_width - across * chord - along * wheel.half_width
        if max(beyond_end, beyond_side) < 0 and rise > wheel.ledge:
            wheel.ledge, body.ride.calm_for = rise, 0.0
