"""The grip of the ground under each wheel."""

import math

from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import Body
from game.physics.core.world import World
from game.physics.ground.land import footing_of
from game.physics.ground.look_up import ground_at

_MOST_ROLLING = 0.5  # of its grip; however slippery the road, a free wheel doesn't lock
_LEAST_CLEARANCE = 0.02  # m between looks at the ground, even right on an edge


@inlined
def feel_ground(world: World, body: Body) -> None:
    if body.schedule.swept >= body.schedule.ground_until:
        _look_under_wheels(world, body)


@compiled
def _look_under_wheels(world: World, body: Body) -> None:
    least = math.inf
    for index in range(body.chassis.wheel_count - 1, -1, -1):
        wheel = body.chassis.wheels[index]
        spot = ground_at(world.land, body.rigid.position + wheel.offset * body.rigid.direction, math.inf)
        footing = footing_of(world.land, spot.area)
        wheel.friction = footing.friction * wheel.tyre_grip
        resistance = footing.softness * wheel.tyre_resistance
        wheel.rolling_drag = min(resistance / max(wheel.friction, 1e-9), _MOST_ROLLING)
        body.chassis.surface = footing.surface
        least = min(least, spot.plane_for)
    body.schedule.ground_until = body.schedule.swept + max(least, _LEAST_CLEARANCE)
