"""The steering wheel and the pedals, set for the turn and the change of speed that a driver wants."""

import math

from game.constants import GRAVITY
from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import Body
from game.physics.core.vectors import clamp, dot
from game.physics.core.verlet import velocity, yaw_rate
from game.physics.vehicle.steering import set_steering
from game.physics.vehicle.tyres import ANTI_LOCK_GRIP

SHARED_GRIP = 0.7  # for each of braking and steering, when a driver does both
OVERSTEERING = 3.0  # times the turn that the tyres can give, which a sliding driver still tries for
_TRIMMING_TIME, _FELT_FROM = 1.5, 3.0  # s; m/s
_STEERING_TIME = 0.3  # s to wind on all that the tyres can take


@inlined
def grip_under(body: Body) -> float:
    """m/s2 that all its tyres can give."""
    grip = 0.0
    for index in range(body.chassis.wheel_count):
        wheel = body.chassis.wheels[index]
        grip += wheel.friction * wheel.rest_load * body.chassis.per_borne_kg
    return grip


@inlined
def is_sliding(body: Body) -> bool:
    sliding = False
    for index in range(body.chassis.wheel_count):
        sliding |= body.chassis.wheels[index].slip > 0
    return sliding


@inlined
def sharpest_turn(body: Body, grip: float, speed: float) -> float:
    """The curvature that they dare."""
    return min(SHARED_GRIP * grip, body.driver.hardest_turn) / max(speed * speed, 1e-9)


@compiled
def steer(body: Body, wanted: float, most: float, dt: float) -> None:
    """Curvatures. They learn how much more lock it needs than its geometry says, as with a flat tyre."""
    chassis = body.chassis
    most, driver = min(most, chassis.tightest_curvature), body.driver
    change = most * dt / _STEERING_TIME
    speed = dot(velocity(body.rigid), body.rigid.direction)
    is_felt = speed > _FELT_FROM and not is_sliding(body)
    lacking = chassis.curvature - yaw_rate(body.rigid) / speed if is_felt else 0.0
    driver.trim += (lacking - driver.trim) * dt / _TRIMMING_TIME
    wanted = clamp(
        clamp(wanted, -most, most) + driver.trim, -chassis.tightest_curvature, chassis.tightest_curvature
    )
    set_steering(body, chassis.curvature + clamp(wanted - chassis.curvature, -change, change))


@inlined
def gradient_under(body: Body) -> float:
    return dot(body.chassis.wheels[0].plane.slope, body.rigid.direction)


@inlined
def _traction(body: Body) -> float:
    """N that its driven wheels can pull with."""
    traction = 0.0
    for index in range(body.chassis.wheel_count):
        wheel = body.chassis.wheels[index]
        if wheel.drive_share > 0:
            traction += wheel.friction * wheel.load
    return traction


@inlined
def throttle_to_climb(body: Body, grip: float) -> float:
    """What a slope takes beyond its share of all the grip, since only the driven wheels pull."""
    traction = _traction(body) * body.rigid.inverse_mass
    return GRAVITY * max(gradient_under(body), 0.0) * max(1 / max(traction, 1e-9) - 1 / max(grip, 1e-9), 0.0)


@inlined
def _drag(body: Body, speed: float) -> float:
    return body.aerodynamics.frontal_drag * speed * speed * body.rigid.inverse_mass


@compiled
def brake(body: Body, slowing: float, grip: float, speed: float) -> None:
    """The pedal that slows the body by so many m/s2, air included. Past the grip, the wheels lock."""
    uphill = GRAVITY * gradient_under(body) * math.copysign(1.0, speed)
    needed = min(slowing - _drag(body, speed) - uphill, body.driver.hardest_braking) / (
        ANTI_LOCK_GRIP if body.chassis.anti_lock else 1.0
    )
    body.chassis.brake = clamp(needed / max(grip, 1e-9), 0.0, 1.0)


@inlined
def best_gaining(body: Body, speed: float) -> float:
    """m/s2 that a driver can get from the engine and the tyres, with all that they tow."""
    pull = min(SHARED_GRIP * _traction(body), body.chassis.power / max(speed, 1.0))
    return pull / (1 / body.rigid.inverse_mass + body.driver.towed_mass) - GRAVITY * gradient_under(body)


@compiled
def accelerate(body: Body, gaining: float, grip: float, speed: float) -> None:
    """Whichever pedal gains so many m/s2, against the air, the hill and the wheels' own drag."""
    chassis = body.chassis
    held_back = traction = pull = 0.0  # N
    for index in range(chassis.wheel_count):
        wheel = chassis.wheels[index]
        own = wheel.friction * wheel.load
        held_back += own * max(wheel.rolling_drag, wheel.damage_drag if body.past.hit_at < math.inf else 0.0)
        if wheel.drive_share > 0:
            traction += own
            pull += min(own, wheel.drive_share * chassis.power / max(speed, 1.0))
    mass = 1 / body.rigid.inverse_mass + body.driver.towed_mass
    needed = held_back + mass * (gaining + GRAVITY * gradient_under(body))
    needed += _drag(body, speed) / body.rigid.inverse_mass
    chassis.throttle = clamp(min(needed, SHARED_GRIP * traction) / max(pull, 1e-9), 0.0, 1.0)
    chassis.brake = 0.0
    if needed < 0:
        brake(body, -gaining, grip, speed)
