"""Moves a car along its keyframed path until something hits it."""

import math
from typing import NamedTuple

from game.constants import GRAVITY
from game.physics.core.axes import plan, raised
from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import Body
from game.physics.core.records import Rows
from game.physics.core.space import Space
from game.physics.core.vectors import Vector, clamp, cross, dot, length, times
from game.physics.core.verlet import hold, kick, kinetic_energy, velocity
from game.physics.core.world import PathPiece

_COASTING = 0.5  # m/s2 that a car loses without its brakes
_LIGHT_BRAKING = 0.01
_STANDING = 0.1  # s since it last moved
_MADE_UP = 0.15  # share of its speed that the ground may take before it is off its keys
_SLIP_PAST_GRIP = 0.2  # share of the car's speed at which overworked tyres slide


class Pose(NamedTuple):
    piece: int
    position: Vector
    heading: float
    velocity: Vector
    yaw_rate: float
    acceleration: Vector


@compiled
def pose_at(pieces: Rows[PathPiece], index: int, time: float) -> Pose:
    """On the path that piece `index` belongs to. `time` is not before that piece."""
    while time > pieces[index].end:
        index += 1
    piece = pieces[index]
    t, p, c = time - piece.start, piece.progress, piece.curve
    u = p[0] + t * (p[1] + t * (p[2] + t * p[3]))
    rate = p[1] + t * (2 * p[2] + 3 * t * p[3])
    tangent = c[1] + u * (2 * c[2] + 3 * u * c[3])
    bend = 2 * c[2] + 6 * u * c[3]

    heading = piece.heading + piece.spin * u * u * (3 - 2 * u)
    turning = piece.spin * 6 * u * (1 - u) * rate
    if dot(tangent, tangent) > 0:  # the square of a tiny one is 0
        heading += piece.follows * math.atan2(cross(piece.chord, tangent), dot(piece.chord, tangent))
        turning += piece.follows * cross(tangent, bend) / dot(tangent, tangent) * rate
    acceleration = rate * rate * bend + (2 * p[2] + 6 * t * p[3]) * tangent
    return Pose(
        index, c[0] + u * (c[1] + u * (c[2] + u * c[3])), heading, rate * tangent, turning, acceleration
    )


@compiled
def follow_path(body: Body, pieces: Rows[PathPiece], time: float) -> None:
    """Places the particles with the path's own derivatives, so a hand-over changes no velocity."""
    keys = body.keys
    keys.piece, position, heading, moving, turning, acceleration = pose_at(pieces, keys.piece, time)
    rigid, direction = body.rigid, complex(math.cos(heading), math.sin(heading))
    ahead = plan(+rigid.forward)
    hold(rigid, position, times(1 / length(ahead), direction * ahead.conjugate()), moving, turning)
    rigid.heading, rigid.direction = heading, direction
    _drive(body, dot(moving, direction), turning, acceleration * direction.conjugate())
    if pieces[keys.piece].brake >= 0:
        body.chassis.brake = pieces[keys.piece].brake * max(body.chassis.brake, _LIGHT_BRAKING)


@inlined
def lose_keys(body: Body, brake: float, time: float) -> None:
    """With no crash. A driver goes on steering for them."""
    body.keys.followed, body.chassis.brake = False, brake
    body.driver.aim_piece, body.driver.aim_time, body.driver.slides_at = body.keys.piece, time, time


@compiled
def watch_grounding(body: Body, time: float, dt: float) -> None:
    """Its keys drive it on through a scrape, but not through ground that takes much of its speed.

    The ground holds it back by its hull, and by any wheel that is pressed past its stop.
    """
    grip, back, moving = 0.0, 0.0, velocity(body.rigid)
    for index in range(body.chassis.wheel_count):
        wheel = body.chassis.wheels[index]
        grip += wheel.friction * min(wheel.load, wheel.rest_load)  # a jolt adds nothing to what drives it
        if wheel.rise < -wheel.jounce:
            back += wheel.load * max(-dot(plan(+wheel.plane.normal), moving), 0.0) / (length(moving) + 1e-9)
    body.keys.owed = owed = max(body.keys.owed + (back - grip) * dt * body.rigid.inverse_mass, 0.0)
    if owed > 0 and owed > _MADE_UP * length(moving):
        energy, share = kinetic_energy(body.rigid), min(owed / (length(moving) + 1e-9), 1.0)
        kick(body.rigid, raised(times(-share / body.rigid.inverse_mass, moving), 0.0), Space(0, 0, 0))
        body.past.ledger.tyres += energy - kinetic_energy(body.rigid)
        # It rolls on freely, unless its keys had it stand.
        lose_keys(body, 1.0 if body.past.moved_at < time - _STANDING else 0.0, time)


@inlined
def _drive(body: Body, speed: float, turning: float, acceleration: Vector) -> None:
    """What the driver and the tyres would have to do to keep to the path."""
    chassis = body.chassis
    grip = traction = 0.0
    slope = 0j
    for index in range(chassis.wheel_count):
        wheel = chassis.wheels[index]
        grip += wheel.friction * wheel.rest_load * chassis.per_borne_kg
        slope += wheel.plane.slope
        if wheel.drive_share > 0:
            traction += wheel.friction * wheel.load * body.rigid.inverse_mass
    needed, demand = acceleration, length(acceleration)
    if slope != 0:
        # The tyres hold it against gravity too, and a banked bend presses it on to the road.
        slope = times(1 / chassis.wheel_count, slope) * body.rigid.direction.conjugate()
        upright = 1 / math.sqrt(1 + dot(slope, slope))
        pressed = max(GRAVITY - dot(acceleration, slope), 0.0) * upright
        needed = acceleration + times(pressed * upright, slope)
        demand, grip = length(complex(length(needed), dot(needed, slope))), grip * pressed / GRAVITY
    gaining = needed.real if speed > 0 else -needed.real if speed < 0 else 0.0
    chassis.brake = clamp(-gaining / max(grip, _COASTING), 0.0, 1.0) if gaining < -_COASTING else 0.0
    curvature = turning / speed if speed != 0 else chassis.curvature
    chassis.curvature = clamp(curvature, -chassis.tightest_curvature, chassis.tightest_curvature)

    body.ride.acceleration = (
        acceleration if demand <= grip else acceleration + times(grip / demand - 1, needed)
    )
    body.keys.overworked = demand > grip and chassis.rolls
    sliding = demand > grip or curvature != chassis.curvature
    for index in range(chassis.wheel_count):
        wheel = chassis.wheels[index]
        spinning = wheel.drive_share > 0 and gaining > traction
        wheel.slip = _SLIP_PAST_GRIP * abs(speed) if (sliding or spinning) and chassis.rolls else 0.0
