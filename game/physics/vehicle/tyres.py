"""Tyres, each held to its friction circle. Forces here are shares of the grip of a sliding tyre.

A `wheel` may stand for four (see `core/fours.py`).
"""

import math

from game.physics.core.compiler import inlined
from game.physics.core.fours import all_of, any_of, unless, where
from game.physics.core.parts import CONSTANT, LINEAR, TMEASY, Body, Wheel
from game.physics.core.vectors import Vector, clamp, dot, times

_ROLLS_OUT = 2.0  # m/s, from which the tread is renewed too fast to keep any
_STRETCHING = 0.25  # share of a step's sliding that the tread keeps as stretch, so that nothing creeps
_TINY = 1e-24
THRESHOLD_BRAKING = 0.999  # of the braking that locks a wheel
PEAK_GRIP = 1.15  # of a tyre on the point of sliding
ANTI_LOCK_GRIP = 1.09  # what ABS gets as it hunts round that peak
_INITIAL_SLOPE, _FULL_SLIDE = 2.5, 4.0  # TMeasy's, with slip counted in peak slips


@inlined
def _side_force(wheel: Wheel, forward: float, sideways: float) -> float:
    slip = where(forward > 0, min(sideways / (wheel.peak_slip * forward), _FULL_SLIDE), _FULL_SLIDE)
    rising = PEAK_GRIP * _INITIAL_SLOPE * slip / (1 + slip * (slip + _INITIAL_SLOPE - 2))
    past = (slip - 1) / (_FULL_SLIDE - 1)
    curved = where(slip < 1, rising, PEAK_GRIP - (PEAK_GRIP - 1) * past * past * (3 - 2 * past))
    return where(wheel.tyre_model == TMEASY, curved, where(wheel.tyre_model == LINEAR, min(slip, 1.0), 1.0))


@inlined
def grip_of(wheel: Wheel, load: float, downforce_share: float, dt: float) -> float:
    """N s that it can give by sliding."""
    pressing = load + downforce_share * wheel.downforce
    return where(load > 0, wheel.friction * dt * max(pressing, 0.0), 0.0)


@inlined
def resistance_of(body: Body, wheel: Wheel, grip: float, speed: float, dt: float) -> tuple[float, float]:
    """The shares of its grip that hold it back and that drive it."""
    chassis = body.chassis
    resistance, drive = max(chassis.braking, wheel.rolling_drag), 0.0
    if body.past.hit_at < math.inf:
        resistance = max(resistance, wheel.damage_drag)
    if chassis.throttle > 0:
        most = min(1.0, wheel.drive_share * chassis.power * dt / (grip * max(speed, 1.0)))
        drive = where(grip > 0, chassis.throttle * most, 0.0)
    return resistance, drive


@inlined
def tyre_impulse(
    body: Body, wheel: Wheel, moving: Vector, grip: float, hindered: Vector, dt: float
) -> Vector:
    """Impulse on a wheel that moves at `moving`, both in its own frame. `grip` is its limit in N s.

    Braking or driving comes first, and side force gets what is left of the circle. A wheel that is braked
    harder than the road can turn it locks, and its force then simply opposes its sliding. A step or a rut
    adds up to `hindered` N s, against its rolling and against its sliding sideways.
    """
    resistance, drive = resistance_of(body, wheel, grip, moving.real, dt)
    held, held_mass = wheel.held, wheel.held_mass
    strained = moving + held
    forward, sideways = abs(strained.real), abs(strained.imag)
    squared_speed = dot(strained, strained) + _TINY
    holding = where(drive == 0, resistance, 0.0)
    locks = (holding > 0) & (holding * holding * squared_speed >= forward * forward)

    along = across = slip = 0.0
    if body.chassis.anti_lock or not all_of(locks):
        along, across, circle = resistance, 1.0, 1.0
        if any_of(wheel.tyre_model != CONSTANT):
            across = _side_force(wheel, abs(moving.real), abs(moving.imag))
            circle = where(wheel.tyre_model == TMEASY, PEAK_GRIP, 1.0)
        if body.chassis.anti_lock:
            hunts = body.chassis.braking >= resistance
            along = where(hunts, along * ANTI_LOCK_GRIP * forward / math.sqrt(squared_speed), along)
            circle, locks = where(hunts, PEAK_GRIP, circle), locks & unless(hunts)
        left = math.sqrt(max(circle * circle - (along - drive) * (along - drive), 0.0))
        along, across = along * grip, min(across, left) * grip
        slip = where(abs(moving.imag) > wheel.peak_slip * abs(moving.real), abs(moving.imag), 0.0)
    if any_of(locks):
        speed = math.sqrt(squared_speed)
        along = where(locks, forward * (grip / speed), along)
        across = where(locks, sideways * (grip / speed), across)
        slip = where(locks, where(held_mass * speed > grip, speed, 0.0), slip)
    wheel.slip = where(grip > 0, slip, 0.0)

    # Friction stops a wheel; it never throws it back.
    along = min(along + hindered.real, held_mass * forward)
    across = min(across + hindered.imag, held_mass * sideways)
    resisting = complex(math.copysign(along, strained.real), math.copysign(across, strained.imag))
    held = times(1 - _STRETCHING, held) + times(_STRETCHING / (held_mass + _TINY), resisting)
    wheel.held = times(max(1 - abs(moving.real) * (1 / _ROLLS_OUT), 0.0), held)
    return complex(drive * grip - resisting.real, -resisting.imag)


@inlined
def work_brakes(body: Body, dt: float) -> None:
    """Air takes time to reach the wheels, and a heavy load can be more than the brakes can lock."""
    chassis = body.chassis
    if chassis.brake_rise == 0:
        chassis.braking = chassis.brake
        is_careful = body.driver.present or body.past.hit_at < math.inf
        if body.balance.present and is_careful and chassis.rolls and not chassis.anti_lock:
            chassis.braking = min(chassis.brake, THRESHOLD_BRAKING)  # a rider keeps the wheels turning
        return
    grip = 0.0
    for index in range(chassis.wheel_count):
        grip += chassis.wheels[index].friction * chassis.wheels[index].rest_load
    grip *= ANTI_LOCK_GRIP if chassis.anti_lock else 1.0
    wanted = min(chassis.brake, chassis.brake_force / max(grip, 1e-9))
    change = 1.0 if body.keys.followed or body.ride.is_parked else dt / chassis.brake_rise
    chassis.braking += clamp(wanted - chassis.braking, -change, change)
