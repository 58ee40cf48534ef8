"""Heave, pitch and roll, riding on the planar body. A spring and a damper give each wheel its load."""

import math

from game.constants import GRAVITY
from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import Body, Ride, Wheel
from game.physics.core.vectors import Vector, clamp, dot
from game.physics.core.verlet import velocity
from game.physics.people.falling import knock
from game.physics.vehicle.springs import spring_force, stop_force

LEAST_LIFT = 0.1  # s that a wheel must be off the road to be reported
_SLIDE = 0.5  # the tangent of a slip angle
_LEAN_RATE = 5.0  # per second
_MOST_PITCH = 0.5  # rad
_STILL = 2e-3  # m/s and rad/s: far too little to see or to change a load


@inlined
def _wheel_load(wheel: Wheel, rise: float, rate: float) -> float:
    """N on the road, when the body above the wheel has risen by `rise`. A tyre can't pull."""
    load = spring_force(wheel.rest_load, wheel.spring, wheel.damper, rise, rate)
    load += stop_force(wheel.stop_spring, wheel.stop_damper, -wheel.jounce, wheel.rebound, rise, rate)
    return load if load > 0 else 0.0


@inlined
def ride_springs(body: Body, time: float, dt: float) -> None:
    ride = body.ride
    if not ride.settled or dot(ride.acceleration, ride.acceleration) > _STILL**2:
        _move_on_springs(body, time, dt)
    if not body.keys.followed:
        ride.acceleration = 0j


@compiled
def _move_on_springs(body: Body, time: float, dt: float) -> None:
    ride = body.ride
    lift = pitching = rolling = 0.0
    airborne = False
    for index in range(body.chassis.wheel_count):
        wheel = body.chassis.wheels[index]
        x, y = wheel.offset.real, wheel.offset.imag
        rise = ride.heave - ride.pitch * x + ride.roll * y
        wheel.load = _wheel_load(wheel, rise, ride.heave_rate - ride.pitch_rate * x + ride.roll_rate * y)
        airborne |= wheel.load == 0
        extra = wheel.load - wheel.rest_load
        lift, pitching, rolling = lift + extra, pitching - x * extra, rolling + y * extra

    # The tyres push at the road, below the centre of gravity.
    leverage = ride.cg_height / body.rigid.inverse_mass
    pitching -= leverage * ride.acceleration.real
    rolling += leverage * (ride.acceleration.imag + (GRAVITY * ride.roll if airborne else 0.0))
    ride.heave_rate += lift * body.rigid.inverse_mass * dt
    ride.pitch_rate += pitching * ride.inverse_pitch_inertia * dt
    if body.balance.present:
        _lean(body)
    else:
        ride.roll_rate += rolling * ride.inverse_roll_inertia * dt
    ride.heave += ride.heave_rate * dt
    ride.pitch += ride.pitch_rate * dt
    ride.roll += ride.roll_rate * dt

    ride.lifted_for = ride.lifted_for + dt if airborne else 0.0
    if airborne:
        _watch_tipping(ride, time)
    motion = abs(ride.heave_rate) + abs(ride.pitch_rate) + abs(ride.roll_rate)
    roll = 0.0 if body.balance.present else abs(ride.roll)
    ride.settled = motion + 10 * (abs(ride.heave) + abs(ride.pitch) + roll) < _STILL


@inlined
def _lean(body: Body) -> None:
    """A rider leans into the turn, and falls once the machine slides sideways."""
    ride, moving = body.ride, velocity(body.rigid) * body.rigid.direction.conjugate()
    if abs(moving.imag) > _SLIDE * abs(moving.real) + 1 and not body.keys.followed:
        knock(body, -velocity(body.rigid))
    ride.roll_rate = _LEAN_RATE * (-math.atan(ride.acceleration.imag / GRAVITY) - ride.roll)


@inlined
def _watch_tipping(ride: Ride, time: float) -> None:
    """The model can't go over, so it says when a real vehicle would have, and drops back on its wheels."""
    if ride.lifted_for > LEAST_LIFT:
        ride.lifted_at = min(ride.lifted_at, time - ride.lifted_for)
    if ride.tipping_angle < abs(ride.roll):
        ride.rolled_over_at = min(ride.rolled_over_at, time)
        ride.roll = math.copysign(ride.tipping_angle, ride.roll)
        ride.roll_rate = -ride.roll
    if ride.heave > ride.cg_height:
        ride.heave_rate = min(ride.heave_rate, 0.0)
    if abs(ride.pitch) > _MOST_PITCH:
        ride.rolled_over_at = min(ride.rolled_over_at, time)
        ride.pitch = math.copysign(_MOST_PITCH, ride.pitch)
        ride.pitch_rate = -ride.pitch


@inlined
def rock(body: Body, other: Body, impulse: Vector) -> None:
    """A push tips a body only if its centre of gravity is above or below all that the two have in common."""
    ride = body.ride
    low, high = (
        max(body.shape.contact_low, other.shape.contact_low),
        min(body.shape.contact_high, other.shape.contact_high),
    )
    below = ride.cg_height - clamp(ride.cg_height, low, max(low, high))
    local = impulse * body.rigid.direction.conjugate()
    ride.pitch_rate -= below * local.real * ride.inverse_pitch_inertia
    ride.roll_rate += below * local.imag * ride.inverse_roll_inertia
    ride.settled = False
