"""Four tyres, each held to its friction circle."""

import math

from game.physics.compiler import compiled, inlined
from game.physics.state import WHEELS, Body, Wheel
from game.physics.vectors import Vector, cross, left_of, length, times
from game.physics.verlet import kick, velocity, yaw_rate

PEAK_SLIP = math.tan(math.radians(8))  # a road tyre's side force is near its peak by this slip angle


@inlined
def _tyre_impulse(wheel: Wheel, moving: Vector, grip: float, resistance: float) -> Vector:
    """Impulse on a wheel that moves at `moving`, both in its own frame. `grip` is its limit in N s.

    Braking comes first, and side force gets what is left of the circle. A wheel that is braked harder than
    the road can turn it locks, and its force then simply opposes its sliding.
    """
    speed = length(moving)
    wheel.slip = 0.0
    if speed == 0:
        return 0j
    forward, sideways = abs(moving.real), abs(moving.imag)
    if resistance * speed >= forward:
        wheel.slip = speed
        along, across = forward / speed, sideways / speed
    else:
        along, across = resistance, math.sqrt(1 - resistance * resistance)
        if sideways < across * PEAK_SLIP * forward:
            across = sideways / (PEAK_SLIP * forward)
        else:
            wheel.slip = sideways
    # Friction stops a wheel; it never throws it back.
    along = min(along * grip, wheel.held_mass * forward)
    across = min(across * grip, wheel.held_mass * sideways)
    return complex(-math.copysign(along, moving.real), -math.copysign(across, moving.imag))


@compiled
def apply_tyres(body: Body, downforce_share: float, dt: float) -> None:
    moving, turning = velocity(body) * body.direction.conjugate(), yaw_rate(body)
    impulse, angular_impulse, holding = 0j, 0.0, 0.0
    for index in range(WHEELS):
        wheel = body.wheels[index]
        grip = wheel.friction * max(0.0, wheel.load + downforce_share * wheel.downforce) * dt
        resistance = max(body.brake, wheel.damage_drag) if body.hit_at < math.inf else body.brake
        push = _tyre_impulse(wheel, moving + times(turning, left_of(wheel.offset)), grip, resistance)
        impulse += push
        angular_impulse += cross(wheel.offset, push)
        holding += resistance * grip
    if abs(moving.real) + abs(moving.imag) + abs(turning) * body.reach < holding * body.inverse_mass:
        # The brakes can take all that is left in this step: a true stop, with no creep.
        body.front.velocity = body.rear.velocity = 0j
    else:
        kick(body, impulse * body.direction, angular_impulse)
