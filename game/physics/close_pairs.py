"""Sweeps neighbours' capsules over the coming step, to find who needs substeps and how many."""

import math

from game.physics.compiler import compiled, inlined
from game.physics.shapes import capsule_gap, shallowest_face
from game.physics.state import Body, World
from game.physics.vectors import length
from game.physics.verlet import is_still, velocity, yaw_rate

SUBSTEP_TRAVEL = 0.012  # m that close bodies may move against each other in one substep, at 240 Hz
_LOADED_SUBSTEPS, _MOST_SUBSTEPS = 4, 48
_SLACK = 0.02  # m, for speed gained during the step


@inlined
def top_speed(body: Body) -> float:
    """No point of the body moves faster than this."""
    return length(velocity(body)) + abs(yaw_rate(body)) * body.reach


@inlined
def _contact_row(world: World, first: int, second: int) -> int:
    status, pair = world.status[0], first * len(world.bodies) + second
    if world.contact_of[pair] == 0:
        contact = world.contacts[status.contacts]
        contact.first, contact.second = first, second
        contact.face = contact.touch.collision = -1
        status.contacts += 1
        world.contact_of[pair] = status.contacts
    return world.contact_of[pair] - 1


@compiled
def find_close_pairs(world: World) -> tuple[int, int]:
    """Fills `close_contacts` and marks their bodies. Returns how many there are, and the substeps needed."""
    status = world.status[0]
    count, substeps = 0, 1
    for index in range(status.neighbours):
        pair = world.neighbours[index]
        a, b = world.bodies[pair.first], world.bodies[pair.second]
        if a.swept + b.swept < pair.apart_until or (is_still(a) and is_still(b)):
            continue
        speed = length(velocity(a) - velocity(b)) + abs(yaw_rate(a)) * a.reach + abs(yaw_rate(b)) * b.reach
        travel = speed * status.dt + _SLACK
        gap = capsule_gap(a, b)
        if gap < travel:
            gap = -shallowest_face(a, b)[1]
        if gap >= travel:
            pair.apart_until = a.swept + b.swept + gap - travel
            continue
        row = _contact_row(world, pair.first, pair.second)
        world.close_contacts[count] = row
        count += 1
        a.close = True
        b.close = pair.second < status.vehicles
        # In metres a second, so that a shorter step shortens the substeps with it.
        substeps = max(substeps, math.ceil(speed / (240 * SUBSTEP_TRAVEL)))
        if world.contacts[row].loaded:
            substeps = max(substeps, _LOADED_SUBSTEPS)
    return count, min(substeps, _MOST_SUBSTEPS)
