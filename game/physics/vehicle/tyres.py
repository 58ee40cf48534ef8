"""Tyres, each held to its friction circle. Forces here are shares of the grip of a sliding tyre."""

import math

from game.physics.core.compiler import inlined
from game.physics.core.parts import CONSTANT, LINEAR, TMEASY, Body, Wheel
from game.physics.core.vectors import Vector, clamp, dot, times

_ROLLS_OUT = 2.0  # m/s, from which the tread is renewed too fast to keep any
_STRETCHING = 0.25  # share of a step's sliding that the tread keeps as stretch, so that nothing creeps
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
def grip_of(wheel: Wheel, downforce_share: float, dt: float) -> float:
    """N s that it can give by sliding."""
    pressing = wheel.load + downforce_share * wheel.downforce
    return wheel.friction * pressing * dt if wheel.load > 0 and pressing > 0 else 0.0


@inlined
def resistance_of(body: Body, wheel: Wheel, grip: float, speed: float, dt: float) -> tuple[float, float]:
    """The shares of its grip that hold it back and that drive it."""
    chassis = body.chassis
    resistance, drive = max(chassis.braking, wheel.rolling_drag), 0.0
    if body.past.hit_at < math.inf:
        resistance = max(resistance, wheel.damage_drag)
    if chassis.throttle > 0 and grip > 0:
        drive = chassis.throttle * min(1.0, wheel.drive_share * chassis.power * dt / (grip * max(speed, 1.0)))
    return resistance, drive


@inlined
def tyre_impulse(
    wheel: Wheel,
    moving: Vector,
    grip: float,
    resistance: float,
    drive: float,
    anti_lock: bool,
    climbing: float,
    blocked: float,
) -> Vector:
    """Impulse on a wheel that moves at `moving`, both in its own frame. `grip` is its limit in N s.

    Braking or driving comes first, and side force gets what is left of the circle. A wheel that is braked
    harder than the road can turn it locks, and its force then simply opposes its sliding. A step adds up to
    `climbing` N s against its rolling, and `blocked` against its sliding sideways.
    """
    forward, sideways = abs(moving.real), abs(moving.imag)
    wheel.slip = sideways if sideways > wheel.peak_slip * forward and grip > 0 else 0.0
    along, across = resistance, _side_force(wheel, forward, sideways)
    strained = moving + wheel.held
    forward, sideways = abs(strained.real), abs(strained.imag)
    # Friction stops a wheel; it never throws it back.
    most_along, most_across = wheel.held_mass * forward, wheel.held_mass * sideways
    # Squares are compared, since most wheels roll gently and a root is dear.
    squared_speed = max(dot(strained, strained), 1e-24)
    if not anti_lock and drive == 0 and resistance > 0 and resistance**2 * squared_speed >= forward**2:
        speed = math.sqrt(squared_speed)
        wheel.slip = speed if wheel.held_mass * speed > grip > 0 else 0.0
        along, across = forward * (grip / speed), sideways * (grip / speed)
    else:
        if anti_lock:
            along *= ANTI_LOCK_GRIP * forward / math.sqrt(squared_speed)
        circle = PEAK_GRIP if anti_lock or wheel.tyre_model == TMEASY else 1.0
        left = max(circle * circle - (along - drive) ** 2, 0.0) * grip * grip
        along, across = along * grip, min(across * grip, most_across)
        if across * across > left:
            across = math.sqrt(left)
    along, across = min(along + climbing, most_along), min(across + blocked, most_across)
    resisting = complex(math.copysign(along, strained.real), math.copysign(across, strained.imag))
    wheel.held += times(_STRETCHING, times(1 / wheel.held_mass, resisting) - wheel.held)
    wheel.held = times(max(1 - abs(moving.real) * (1 / _ROLLS_OUT), 0.0), wheel.held)
    return drive * grip - resisting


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
    change = 1.0 if body.keys.followed or body.ride.is_parked else dt / chassis.brake_rise
    chassis.braking += clamp(wanted - chassis.braking, -change, change)
