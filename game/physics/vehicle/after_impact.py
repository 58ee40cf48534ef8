"""What the driver does about a crash."""

from game.physics.core.compiler import inlined
from game.physics.core.parts import Body

LATEST_BRAKING = 0.2  # s after first touch, should the bodies stay locked together
_ROUNDING = 1e-6  # s


@inlined
def apply_impact_brake(body: Body, time: float) -> None:
    """Brakes from the moment of separation, since no foot stays on a pedal through a blow."""
    is_free = time > body.past.pressed_at + _ROUNDING
    if time > body.past.hit_at and (is_free or time > body.past.hit_at + LATEST_BRAKING):
        body.chassis.brake = body.chassis.impact_brake


@inlined
def let_go(body: Body) -> None:
    """At a touch the foot leaves the throttle, and the steering goes to where the scenario says."""
    chassis = body.chassis
    chassis.throttle, chassis.curvature = 0.0, chassis.impact_curvature
    for index in range(chassis.wheel_count):
        chassis.wheels[index].direction = chassis.wheels[index].impact_direction
