"""What the driver does about a crash."""

from game.physics.compiler import inlined
from game.physics.state import Body

LATEST_BRAKING = 0.2  # s after first touch, should the bodies stay locked together


@inlined
def apply_impact_brake(body: Body, time: float) -> None:
    """Brakes from the moment of separation, since no foot stays on a pedal through a blow."""
    if time > body.hit_at and (time > body.pressed_at or time > body.hit_at + LATEST_BRAKING):
        body.brake = body.impact_brake


@inlined
def let_go(body: Body) -> None:
    """At a touch the foot leaves the throttle, and the steering goes to where the scenario says."""
    body.throttle, body.curvature = 0.0, body.impact_curvature
    for index in range(body.wheel_count):
        body.wheels[index].direction = body.wheels[index].impact_direction
