"""Sweeps neighbours' capsules over the coming step, to find who needs substeps and how many."""

import math

from game.constants import STEPS_PER_SECOND
from game.physics.collision.blows import SAME_PULSE
from game.physics.collision.groups import link
from game.physics.collision.shapes import capsule_gap, shallowest_face
from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import Body
from game.physics.core.vectors import length
from game.physics.core.verlet import is_still, velocity, yaw_rate
from game.physics.core.world import Contact, World

SUBSTEP_TRAVEL = 0.012  # m that close bodies may move against each other in one substep, at 240 Hz
_DRIFTING_TRAVEL = 0.03  # while they only drift inside the dents that they have made
_LOADED_SUBSTEPS, _MOST_SUBSTEPS = 4, 48
_LIGHT_SUBSTEPS = 8  # times as many for a light body, whose whole blow may last 20 ms
_SLACK = 0.02  # m, for speed gained during the step


@inlined
def top_speed(body: Body) -> float:
    """No point of the body moves faster than this."""
    return length(velocity(body.rigid)) + abs(yaw_rate(body.rigid)) * body.shape.reach


@inlined
def _contact_row(world: World, first: int, second: int) -> int:
    status, pair = world.status[0], first * len(world.bodies) + second
    if world.contact_of[pair] == 0:
        contact = world.contacts[status.contacts]
        contact.first, contact.second = first, second
        contact.face = contact.touch.blow = -1
        status.contacts += 1
        world.contact_of[pair] = status.contacts
    return world.contact_of[pair] - 1


@inlined
def _strikes_something_light(world: World, contact: Contact) -> bool:
    """Whether something solid is about to strike something light, or is still in that pulse."""
    first, second = world.bodies[contact.first], world.bodies[contact.second]
    if first.shape.material.light == second.shape.material.light:
        return False
    status, blow = world.status[0], contact.touch.blow
    return blow < 0 or status.step * status.dt - world.blows[blow].end < SAME_PULSE


@compiled
def find_close_pairs(world: World) -> int:
    """Fills `close_contacts`, and gives their bodies a number of substeps. Returns how many there are."""
    status = world.status[0]
    count = 0
    for index in range(status.neighbours):
        pair = world.neighbours[index]
        a, b = world.bodies[pair.first], world.bodies[pair.second]
        if a.schedule.swept + b.schedule.swept < pair.apart_until or (
            is_still(a.rigid) and is_still(b.rigid)
        ):
            continue
        speed = (
            length(velocity(a.rigid) - velocity(b.rigid))
            + abs(yaw_rate(a.rigid)) * a.shape.reach
            + abs(yaw_rate(b.rigid)) * b.shape.reach
        )
        travel = speed * status.dt + _SLACK
        known = world.contact_of[pair.first * len(world.bodies) + pair.second]
        engaged = known > 0 and world.contacts[known - 1].overlapping
        gap = 0.0 if engaged else capsule_gap(a, b)
        if gap < travel and not engaged:
            gap = -shallowest_face(a, b, 0j)[1]
        if gap >= travel:
            pair.apart_until = a.schedule.swept + b.schedule.swept + gap - travel
            continue
        row = _contact_row(world, pair.first, pair.second)
        world.close_contacts[count] = row
        count += 1
        contact = world.contacts[row]
        drifting = contact.overlapping and not contact.loaded
        # Counted at the usual step, so that a shorter step shortens the substeps with it.
        allowed = _DRIFTING_TRAVEL if drifting else SUBSTEP_TRAVEL
        substeps = min(math.ceil(speed / (STEPS_PER_SECOND * allowed)), _MOST_SUBSTEPS)
        substeps = max(substeps, _LOADED_SUBSTEPS if contact.loaded else 1)
        link(world, contact, substeps * (_LIGHT_SUBSTEPS if _strikes_something_light(world, contact) else 1))
    return count
