"""A car is two equal particles, one radius of gyration either side of its centre of gravity.

That pair has the car's mass and yaw inertia, so it is an exact planar rigid body. Verlet is used in its
drift-kick-drift form, which lets the step shorten during contact.
"""

import math

from game.physics.core.compiler import inlined
from game.physics.core.parts import Rigid
from game.physics.core.vectors import Vector, clamp, cross, dot, left_of, times

_MOST_TURN_PER_DRIFT = 0.9  # sine; keeps the constraint solvable at any spin
_SMALL_TURN = 0.02  # below this, two terms give the arcsine to 1e-8


@inlined
def velocity(body: Rigid) -> Vector:
    return times(0.5, body.front.velocity + body.rear.velocity)


@inlined
def yaw_rate(body: Rigid) -> float:
    return cross(body.direction, body.front.velocity - body.rear.velocity) * body.inverse_span


@inlined
def velocity_at(body: Rigid, point: Vector) -> Vector:
    return velocity(body) + times(yaw_rate(body), left_of(point - body.position))


@inlined
def is_still(body: Rigid) -> bool:
    return body.front.velocity == 0 and body.rear.velocity == 0


@inlined
def place(body: Rigid, position: Vector, heading: float, moving: Vector, turning: float) -> None:
    """Sets both particles from a pose, its velocity and its yaw rate."""
    body.position = position
    body.heading = heading
    body.direction = complex(math.cos(heading), math.sin(heading))
    arm = body.gyration_radius * body.direction
    body.front.position = position + arm
    body.rear.position = position - arm
    body.front.velocity = moving + turning * left_of(arm)
    body.rear.velocity = moving - turning * left_of(arm)


@inlined
def kick(body: Rigid, impulse: Vector, angular_impulse: float) -> None:
    """Shares an impulse (N s) and a moment about the centre of gravity (N m s) between the particles."""
    together = times(body.inverse_mass, impulse)
    couple = times(body.inverse_inertia * body.gyration_radius * angular_impulse, left_of(body.direction))
    body.front.velocity += together + couple
    body.rear.velocity += together - couple


@inlined
def work(body: Rigid, impulse: Vector, angular_impulse: float) -> float:
    """J that a kick is about to give the body: the impulse times its mean velocity during it."""
    return dot(impulse, velocity(body) + times(0.5 * body.inverse_mass, impulse)) + angular_impulse * (
        yaw_rate(body) + 0.5 * body.inverse_inertia * angular_impulse
    )


@inlined
def kinetic_energy(body: Rigid) -> float:
    front, rear = body.front.velocity, body.rear.velocity
    return (dot(front, front) + dot(rear, rear)) / (4 * body.inverse_mass) if body.moves else 0.0


@inlined
def drift(body: Rigid, dt: float) -> None:
    """Moves both particles and restores their distance along the previous direction (SHAKE).

    Correcting along the new direction would bleed spin; this keeps angular momentum exactly.
    """
    span = 2 * body.gyration_radius
    apart = (body.front.velocity - body.rear.velocity) * body.direction.conjugate()
    sine = clamp(apart.imag * (dt * body.inverse_span), -_MOST_TURN_PER_DRIFT, _MOST_TURN_PER_DRIFT)
    cosine = math.sqrt(1 - sine * sine)
    pull = times(0.5 * ((cosine - 1) * (span / dt) - apart.real), body.direction)
    body.front.velocity += pull
    body.rear.velocity -= pull
    body.front.position += times(dt, body.front.velocity)
    body.rear.position += times(dt, body.rear.velocity)
    body.position = times(0.5, body.front.position + body.rear.position)
    body.direction *= complex(cosine, sine)
    body.heading += sine + sine * sine * sine / 6 if abs(sine) < _SMALL_TURN else math.asin(sine)
