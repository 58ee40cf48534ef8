"""Tyres, each held to its friction circle. Forces here are shares of the grip of a sliding tyre."""

import math

from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import CONSTANT, LINEAR, TMEASY, Body, Wheel
from game.physics.core.vectors import Vector, clamp, cross, dot, left_of, times
from game.physics.core.verlet import is_still, kick, kinetic_energy, velocity, work, yaw_rate

PEAK_GRIP = 1.15  # of a tyre on the point of sliding
ANTI_LOCK_GRIP = 1.09  # what ABS gets as it hunts round that peak
_INITIAL_SLOPE, _FULL_SLIDE = 2.5, 4.0  # TMeasy's, with slip counted in peak slips


@inlined
def _side_force(wheel: Wheel, forward: float, sideways: float) -> float:
    if wheel.tyre_model == CONSTANT or sideways >= _FULL_SLIDE * wheel.peak_slip * forward:
        return 1.0
    slip = sideways / (wheel.peak_slip * forward)
    if wheel.tyre_model == LINEAR:
        return min(slip, 1.0)
    if slip < 1:
        return PEAK_GRIP * _INITIAL_SLOPE * slip / (1 + slip * (slip + _INITIAL_SLOPE - 2))
    past = (slip - 1) / (_FULL_SLIDE - 1)
    return PEAK_GRIP - (PEAK_GRIP - 1) * past * past * (3 - 2 * past)


@inlined
def _tyre_impulse(
    wheel: Wheel, moving: Vector, grip: float, resistance: float, drive: float, anti_lock: bool
) -> Vector:
    """Impulse on a wheel that moves at `moving`, both in its own frame. `grip` is its limit in N s.

    Braking or driving comes first, and side force gets what is left of the circle. A wheel that is braked
    harder than the road can turn it locks, and its force then simply opposes its sliding.
    """
    forward, sideways = abs(moving.real), abs(moving.imag)
    wheel.slip = sideways if sideways > wheel.peak_slip * forward and grip > 0 else 0.0
    along, across = resistance, _side_force(wheel, forward, sideways)
    # Friction stops a wheel; it never throws it back.
    most_along, most_across = wheel.held_mass * forward, wheel.held_mass * sideways
    # Squares are compared, since most wheels roll gently and a root is dear.
    squared_speed = max(dot(moving, moving), 1e-24)
    if not anti_lock and drive == 0 and resistance > 0 and resistance**2 * squared_speed >= forward**2:
        speed = math.sqrt(squared_speed)
        wheel.slip = speed if grip > 0 else 0.0
        along, across = forward * (grip / speed), sideways * (grip / speed)
    else:
        if anti_lock:
            along *= ANTI_LOCK_GRIP * forward / math.sqrt(squared_speed)
        circle = PEAK_GRIP if anti_lock or wheel.tyre_model == TMEASY else 1.0
        left = max(circle * circle - (along - drive) ** 2, 0.0) * grip * grip
        along, across = along * grip, min(across * grip, most_across)
        if across * across > left:
            across = math.sqrt(left)
    along, across = min(along, most_along), min(across, most_across)
    return complex(drive * grip - math.copysign(along, moving.real), -math.copysign(across, moving.imag))


@inlined
def work_brakes(body: Body, dt: float) -> None:
    """Air takes time to reach the wheels, and a heavy load can be more than the brakes can lock."""
    chassis = body.chassis
    if chassis.brake_rise == 0:
        chassis.braking = chassis.brake
        return
    grip = 0.0
    for index in range(chassis.wheel_count):
        grip += chassis.wheels[index].friction * chassis.wheels[index].rest_load
    wanted = min(chassis.brake, chassis.brake_force / max(grip, 1e-9))
    change = 1.0 if body.keys.followed or is_still(body.rigid) else dt / chassis.brake_rise
    chassis.braking += clamp(wanted - chassis.braking, -change, change)


@compiled
def apply_tyres(body: Body, downforce_share: float, dt: float) -> None:
    rigid, chassis, past = body.rigid, body.chassis, body.past
    moving, turning = velocity(rigid) * rigid.direction.conjugate(), yaw_rate(rigid)
    impulse, angular_impulse, side_impulse = 0j, 0.0, 0.0
    holding = side_holding = 0.0
    for index in range(chassis.wheel_count):
        wheel = chassis.wheels[index]
        grip = wheel.friction * max(0.0, wheel.load + downforce_share * wheel.downforce) * dt
        drag = wheel.rolling_drag
        if past.hit_at < math.inf:
            drag = max(drag, wheel.damage_drag)
        braked = chassis.braking >= drag
        resistance, drive = max(chassis.braking, drag), 0.0
        if chassis.throttle > 0 and grip > 0:
            drive = chassis.throttle * min(
                1.0, wheel.drive_share * chassis.power * dt / (grip * max(moving.real, 1.0))
            )
        rolling = (moving + times(turning, left_of(wheel.offset))) * wheel.direction.conjugate()
        own = _tyre_impulse(wheel, rolling, grip, resistance, drive, chassis.anti_lock and braked)
        push = own * wheel.direction
        side_impulse += own.imag
        impulse += push
        angular_impulse += cross(wheel.offset, push)
        holding += (resistance - drive) * grip
        side_holding += grip
    sideways = abs(moving.imag) + abs(turning) * body.shape.reach
    spare = holding * rigid.inverse_mass - abs(moving.real)
    if spare > 0 and sideways * holding < spare * side_holding:
        # The tyres can take all that is left in this step: a true stop, with no creep.
        past.ledger.tyres += kinetic_energy(rigid)
        past.steadied -= times(moving.imag, left_of(rigid.direction))
        rigid.front.velocity = rigid.rear.velocity = 0j
    else:
        past.ledger.tyres -= work(rigid, impulse * rigid.direction, angular_impulse)
        kick(rigid, impulse * rigid.direction, angular_impulse)
        past.steadied += times(side_impulse * rigid.inverse_mass, left_of(rigid.direction))
        body.ride.acceleration = times(rigid.inverse_mass / dt, impulse)
