"""A car is two equal particles on its long axis, one radius of gyration either side of its centre of gravity.

They carry its position, heading and pitch. One more number, the angular momentum about their axis, carries
its roll. Verlet is used in its drift-kick-drift form, which lets the step shorten during contact.
"""

import math

from game.physics.core.axes import Axes, into, out_of, plan, raised
from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import Rigid
from game.physics.core.space import Space, crossed, put
from game.physics.core.vectors import Vector, clamp, dot, times

_MOST_TURN_PER_DRIFT = 0.3  # sine; keeps the constraint solvable at any spin
_SMALL_TURN = 0.15  # below this, three terms give the arctangent to 3e-7


@inlined
def axes_of(body: Rigid) -> Axes:
    return Axes(+body.forward, +body.left, +body.up)


@inlined
def centre(body: Rigid) -> Space:
    return raised(body.position, body.z)


@inlined
def motion(body: Rigid) -> Space:
    """The velocity of the centre of gravity."""
    return 0.5 * (body.front.velocity + body.rear.velocity)


@inlined
def velocity(body: Rigid) -> Vector:
    """As seen from above."""
    return plan(motion(body))


@inlined
def own_momentum(body: Rigid) -> Space:
    """Angular momentum, about its own axes."""
    apart = body.pair_momentum * (body.front.velocity - body.rear.velocity)
    return Space(body.roll_momentum, -(apart @ body.up), apart @ body.left)


@inlined
def spin_from(body: Rigid, momentum: Space) -> Space:
    """The inverse of the inertia tensor times an angular momentum, about its own axes."""
    return Space(body.mobility[0] @ momentum, body.mobility[1] @ momentum, body.mobility[2] @ momentum)


@inlined
def own_spin(body: Rigid) -> Space:
    return spin_from(body, own_momentum(body))


@inlined
def spin(body: Rigid) -> Space:
    return out_of(axes_of(body), own_spin(body))


@inlined
def yaw_rate(body: Rigid) -> float:
    """About the vertical."""
    return spin(body).z


@inlined
def kinetic_energy(body: Rigid) -> float:
    if not body.moves:
        return 0.0
    moving, momentum = motion(body), own_momentum(body)
    return 0.5 * (moving @ moving / body.inverse_mass + momentum @ spin_from(body, momentum))


@inlined
def set_motion(body: Rigid, moving: Space, momentum: Space) -> None:
    """Shares a velocity and an angular momentum, both in the world's axes, among the particles and roll."""
    couple = (body.gyration_radius * body.inverse_inertia) * crossed(momentum, body.forward)
    put(body.front.velocity, moving + couple)
    put(body.rear.velocity, moving - couple)
    body.roll_momentum = momentum @ body.forward


@inlined
def stop(body: Rigid) -> None:
    set_motion(body, Space(0, 0, 0), Space(0, 0, 0))


@inlined
def place(body: Rigid, at: Space, axes: Axes) -> None:
    """Sets both particles from a pose. Their velocities must be set next."""
    body.position, body.z = plan(at), at.z
    put(body.forward, axes.forward)
    put(body.left, axes.left)
    put(body.up, axes.up)
    put(body.front.position, at + body.gyration_radius * axes.forward)
    put(body.rear.position, at - body.gyration_radius * axes.forward)


@inlined
def _turned(a: Space, turn: Vector) -> Space:
    return raised(plan(a) * turn, a.z)


@compiled
def hold(body: Rigid, position: Vector, turn: Vector, moving: Vector, yawing: float) -> None:
    """Dictates what shows from above, after turning it by `turn`. It is left to heave, pitch and roll."""
    forward, left, up = axes_of(body)
    momentum = _turned(out_of(axes_of(body), own_momentum(body)), turn)
    momentum += Space(0, 0, (yawing - yaw_rate(body)) / body.inverse_inertia)
    if not body.tips:
        momentum = (momentum.z * up.z) * _turned(up, turn)
    rising = motion(body).z
    place(
        body, raised(position, body.z), Axes(_turned(forward, turn), _turned(left, turn), _turned(up, turn))
    )
    set_motion(body, raised(moving, rising), momentum)


@inlined
def kick(body: Rigid, impulse: Space, angular_impulse: Space) -> None:
    """Shares an impulse (N s) and a moment about the centre of gravity (N m s) among particles and roll."""
    if not body.tips:
        angular_impulse = (angular_impulse @ body.up) * body.up
    together = body.inverse_mass * impulse
    couple = (body.gyration_radius * body.inverse_inertia) * crossed(angular_impulse, body.forward)
    put(body.front.velocity, body.front.velocity + together + couple)
    put(body.rear.velocity, body.rear.velocity + together - couple)
    body.roll_momentum += angular_impulse @ body.forward


@inlined
def turn_from(body: Rigid, angular_impulse: Space) -> Space:
    """The spin that a moment adds, in the world's axes."""
    return out_of(axes_of(body), spin_from(body, into(axes_of(body), angular_impulse)))


@inlined
def _cosine(sine_squared: float) -> float:
    """By its series, since a root is dear and the turn is small."""
    return 1 - sine_squared * (0.5 + sine_squared * (0.125 + 0.0625 * sine_squared))


@compiled
def drift(body: Rigid, dt: float) -> None:
    """Moves both particles, restores their distance along the previous direction (SHAKE), and rolls.

    The angular momentum is kept exactly. The body turns at the rate that this gives half way through.
    """
    forward, left, up = axes_of(body)
    moving, own = motion(body), own_momentum(body)
    momentum = out_of(Axes(forward, left, up), own)
    turn = dt * spin_from(body, own - (0.5 * dt) * crossed(spin_from(body, own), own))

    # Half of the roll turns the particles' relative velocity about their axis: the gyroscopic term.
    aside = clamp(turn.z + 0.5 * turn.x * turn.y, -_MOST_TURN_PER_DRIFT, _MOST_TURN_PER_DRIFT)
    upwards = clamp(0.5 * turn.x * turn.z - turn.y, -_MOST_TURN_PER_DRIFT, _MOST_TURN_PER_DRIFT)
    swung = aside * aside + upwards * upwards
    ahead = _cosine(swung) * forward + aside * left + upwards * up
    ahead = (1.5 - 0.5 * (ahead @ ahead)) * ahead  # so that rounding never builds up
    swing = body.gyration_radius * (ahead - forward)
    put(body.front.position, body.front.position + dt * moving + swing)
    put(body.rear.position, body.rear.position + dt * moving - swing)

    left -= ((left @ ahead) * (0.5 + swung * (0.125 + 0.0625 * swung))) * (forward + ahead)
    sine = clamp(turn.x, -_MOST_TURN_PER_DRIFT, _MOST_TURN_PER_DRIFT)
    left = _cosine(sine * sine) * left + sine * crossed(ahead, left)
    left = (1.5 - 0.5 * (left @ left)) * left
    middle = 0.5 * (body.front.position + body.rear.position)
    body.position, body.z = plan(middle), middle.z
    put(body.forward, ahead)
    put(body.left, left)
    put(body.up, crossed(ahead, left))
    set_motion(body, moving, momentum)


@inlined
def _angle_of(turn: Vector) -> float:
    if abs(turn.imag) < _SMALL_TURN * turn.real:
        tangent = turn.imag / turn.real
        squared = tangent * tangent
        return tangent * (1 - squared * (1 / 3 - squared / 5))
    return math.atan2(turn.imag, turn.real)


@inlined
def count_turns(body: Rigid) -> None:
    """Brings its angles up to date. Heading and roll keep counting past a full turn."""
    ahead, tilt = plan(+body.forward), complex(body.up.z, body.left.z)
    level = math.sqrt(dot(ahead, ahead))
    body.pitch = _angle_of(complex(level, -body.forward.z))
    if level > 1e-9:
        body.heading += _angle_of(ahead * body.direction.conjugate())
        body.roll += _angle_of(tilt * body.tilt.conjugate())
        body.direction, body.tilt = times(1 / level, ahead), tilt
