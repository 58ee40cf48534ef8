"""Moves a car along its keyframed path until something hits it."""

import math

from game.physics.compiler import compiled
from game.physics.records import Rows
from game.physics.state import GRAVITY, WHEELS, Body, PathPiece
from game.physics.vectors import clamp, cross, dot, length
from game.physics.verlet import place

_COASTING = 0.5  # m/s2 that a car loses without its brakes
_SLIP_PAST_GRIP = 0.2  # share of the car's speed at which overworked tyres slide


@compiled
def follow_path(body: Body, pieces: Rows[PathPiece], time: float) -> None:
    """Places the particles with the path's own derivatives, so a hand-over changes no velocity."""
    while time > pieces[body.piece].end:
        body.piece += 1
    piece = pieces[body.piece]
    t, p, c = time - piece.start, piece.progress, piece.curve
    u = p[0] + t * (p[1] + t * (p[2] + t * p[3]))
    rate = p[1] + t * (2 * p[2] + 3 * t * p[3])
    tangent = c[1] + u * (2 * c[2] + 3 * u * c[3])
    bend = 2 * c[2] + 6 * u * c[3]

    heading = piece.heading + piece.spin * u * u * (3 - 2 * u)
    turning = piece.spin * 6 * u * (1 - u) * rate
    if tangent != 0:
        heading += math.atan2(cross(piece.chord, tangent), dot(piece.chord, tangent))
        turning += cross(tangent, bend) / dot(tangent, tangent) * rate
    moving = rate * tangent
    place(body, c[0] + u * (c[1] + u * (c[2] + u * c[3])), heading, moving, turning)

    acceleration = rate * rate * bend + (2 * p[2] + 6 * t * p[3]) * tangent
    speed, grip = length(moving), 0.0
    for index in range(WHEELS):
        grip += body.wheels[index].friction * GRAVITY / WHEELS
    slowing = -dot(acceleration, moving) / speed if speed > 0 else 0.0
    body.brake = clamp(slowing / max(grip, _COASTING), 0.0, 1.0) if slowing > _COASTING else 0.0
    slip = _SLIP_PAST_GRIP * speed if dot(acceleration, acceleration) > grip * grip else 0.0
    for index in range(WHEELS):
        body.wheels[index].slip = slip
