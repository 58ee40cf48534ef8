"""Permanent crush round a body's outline and on its roof, and what it does to the wheels."""

import math

from game.physics.collision.boxes import Extent, Placed, common_extent, reach_along
from game.physics.core.axes import into
from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import (
    BODYWORK,
    CABIN,
    FRONT,
    LEFT,
    REAR,
    RIGHT,
    ROOF_ROWS,
    STRIPS_PER_FACE,
    Body,
    HullPoint,
)
from game.physics.core.records import Rows
from game.physics.core.space import Space, highest, lowest
from game.physics.core.vectors import clamp, length, times
from game.physics.crush.law import end_zone, permanent

_FIRM = 0.4  # of a strip's width either side of its middle, so that its very edge dents no further cell
_GLANCING = 0.2  # cosine
_UNDER_THE_WINDOWS, _TALLEST_WINDOWS = 0.3, 1.4  # m
_CORNER = 0.5  # m of bodywork that a corner takes with it
_ROOF_REACH = 0.8  # of the cabin's length, over which a corner pulls the roof down


@inlined
def cell_at(along: float, half_face: float) -> int:
    """The cell of a face that lies `along` m anticlockwise from its middle."""
    return min(max(int((along / half_face + 1) * (STRIPS_PER_FACE / 2)), 0), STRIPS_PER_FACE - 1)


@inlined
def _face_at(half: Space, skin: Space, normal: Space) -> tuple[int, float, float, float]:
    """The nearest face of the outline: which, where along it, half its length, and how squarely it is met."""
    if half.x - abs(skin.x) < half.y - abs(skin.y):
        if skin.x > 0:
            return FRONT, skin.y, half.y, abs(normal.x)
        return REAR, -skin.y, half.y, abs(normal.x)
    if skin.y > 0:
        return LEFT, -skin.x, half.x, abs(normal.y)
    return RIGHT, skin.x, half.x, abs(normal.y)


@compiled
def old_dent(dents: Rows[float], half: Space, skin: Space, normal: Space) -> float:
    """How far a line along `normal` runs through the dent at a point of the box's skin."""
    face, along, half_face, squareness = _face_at(half, skin, normal)
    place = clamp((along / half_face + 1) * (STRIPS_PER_FACE / 2) - 0.5, 0.0, STRIPS_PER_FACE - 1.001)
    cell, share = face * STRIPS_PER_FACE + int(place), place - int(place)
    inside = min(half.x - abs(skin.x), half.y - abs(skin.y))  # of the outline, on its floor or its top
    return max((1 - share) * dents[cell] + share * dents[cell + 1] - inside, 0.0) / max(squareness, _GLANCING)


@compiled
def dent_at(body: Body, skin: Space, normal: Space, width: float, crush: float) -> None:
    """For a strip that is crushed along `normal` from a point of the bodywork's skin."""
    half = +body.shape.boxes[BODYWORK].half
    face, along, half_face, squareness = _face_at(half, skin, normal)
    depth, spread = permanent(crush * squareness), _FIRM * width / max(squareness, _GLANCING)
    if depth > 0:
        for cell in range(cell_at(along - spread, half_face), cell_at(along + spread, half_face) + 1):
            place = face * STRIPS_PER_FACE + cell
            body.shape.dents[place] = max(body.shape.dents[place], depth)


@inlined
def _covered(low: float, high: float, start: float, length: float) -> float:
    return max(min(high, start + length) - max(low, start), 0.0) / length


@compiled
def crush_roof(body: Body, cabin: Placed, other: Placed, foot: Placed, normal: Space) -> None:
    """It comes down by the height of what has come into the cabin, as far as that covers each cell.

    `foot` is the box that `other` stands on, or else `other` again.
    """
    half, roof = +body.shape.boxes[CABIN].half, body.shape.roof
    common, outward = common_extent(cabin, other, cabin.centre, cabin.axes), into(cabin.axes, normal)
    length, nothing = 2 * half.x / ROOF_ROWS, Space(0, 0, 0)
    # It has been through all that lies between it and the side that it came from.
    before, behind = lowest(outward, nothing), highest(outward, nothing)
    swept = Space(1, 1, 0)
    intruder = Extent(
        common.low - swept * before * before * (common.low + half),
        common.high + swept * behind * behind * (half - common.high),
    )
    # What only comes in at the foot of the windows hardly pulls the roof down.
    depth = (intruder.high.z - intruder.low.z) * (0.5 + 0.5 * intruder.high.z / half.z) ** 4
    # Nor does what reaches down to the body too, unless it comes from above.
    underside = (foot.centre - cabin.centre) @ cabin.axes.up - reach_along(foot, cabin.axes.up)
    underside += min(half.z, _TALLEST_WINDOWS - half.z)  # a lorry's cab goes on down below its own
    depth *= max(clamp(1 + underside / _UNDER_THE_WINDOWS, 0.0, 1.0), outward.z * outward.z)
    for side in range(2):
        drop = depth * _covered(intruder.low.y, intruder.high.y, (side - 1) * half.y, half.y)
        for row in range(ROOF_ROWS):
            lowered = drop * _covered(intruder.low.x, intruder.high.x, row * length - half.x, length)
            roof[side * ROOF_ROWS + row] = max(roof[side * ROOF_ROWS + row], lowered)


@compiled
def dent_corner(body: Body, corner: HullPoint) -> None:
    """Shows on the bodywork how far the ground has pushed a corner in."""
    box = body.shape.boxes[corner.box]
    built, moved = corner.built - box.centre, corner.offset - corner.built
    if corner.box == CABIN:
        for row in range(ROOF_ROWS):
            away = abs((row + 0.5) / ROOF_ROWS - 0.5 - built.x / (2 * box.half.x))
            depth = max(-moved.z, 0.0) * max(1 - (away / _ROOF_REACH) ** 2, 0.0)
            cell = row + (ROOF_ROWS if built.y > 0 else 0)
            body.shape.roof[cell] = max(body.shape.roof[cell], depth)
    else:
        dent_at(body, Space(built.x, 0.8 * built.y, 0), Space(1, 0, 0), _CORNER, abs(moved.x))
        dent_at(body, Space(0.9 * built.x, built.y, 0), Space(0, 1, 0), 2 * _CORNER, abs(moved.y))


@inlined
def _end_dent(body: Body, x: float, y: float) -> float:
    """Of the nearer end, in line with a point that is given from the middle of the outline."""
    face, along = (FRONT, y) if x > 0 else (REAR, -y)
    return body.shape.dents[face * STRIPS_PER_FACE + cell_at(along, body.shape.half_width)]


@inlined
def _side_dent(body: Body, x: float, y: float) -> float:
    face, along = (LEFT, -x) if y > 0 else (RIGHT, x)
    return body.shape.dents[face * STRIPS_PER_FACE + cell_at(along, body.shape.half_length)]


@compiled
def damage_wheels(body: Body) -> None:
    """Bodywork that reaches a tyre drags on it, and jams it on reaching the hub.

    A crushed end also shortens the crumple zone behind it. A fixed axle that lies in that zone is pushed
    askew by a hit on one corner, and then steers the vehicle.
    """
    zone = end_zone(body)
    for index in range(body.chassis.wheel_count):
        wheel = body.chassis.wheels[index]
        place = wheel.offset - body.shape.offset
        x, y = place.real, place.imag
        from_end = body.shape.half_length - abs(x)
        if body.chassis.jams:
            lengthwise = _end_dent(body, x, y) - max(from_end - wheel.radius, 0.0)
            sideways = _side_dent(body, x, y) - max(body.shape.half_width - abs(y) - wheel.half_width, 0.0)
            wheel.damage_drag = clamp(max(lengthwise, sideways) / wheel.radius, 0.0, 1.0)
        if not wheel.steers and y != 0 and from_end < zone:
            uneven = (_end_dent(body, x, y) - _end_dent(body, x, -y)) * (1 - from_end / zone)
            askew = complex(1, math.copysign(1.0, x) * uneven / (2 * y))
            wheel.direction = wheel.impact_direction = times(1 / length(askew), askew)
