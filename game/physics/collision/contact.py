"""One substep of contact for a group: find the patches, solve them together, and hand out the impulses."""

import math

from game.physics.collision.blows import LEANING, PLOUGHING_SPEED, begin_touch, end_touch
from game.physics.collision.breaking import break_under
from game.physics.collision.hitches import fill_hitch, hand_out_hitch
from game.physics.collision.hull import add_corners, crush_corner, resist_rolling
from game.physics.collision.landing import HARD_LANDING, falls_hard
from game.physics.collision.overlaps import add_overlaps, remember
from game.physics.collision.solver import next_row, solve, start_trial
from game.physics.core.axes import plan, size
from game.physics.core.compiler import compiled, inlined
from game.physics.core.contacts import ACROSS, UPWARDS, Contact, Patch
from game.physics.core.parts import Body
from game.physics.core.space import Space, put
from game.physics.core.vectors import length
from game.physics.core.verlet import kick
from game.physics.core.world import Group, World

_HARD_JOLT = 3.0  # m/s at which the whole vehicle would have the energy that a hard landing takes from it
_BURIED = 0.2  # m


@inlined
def _work(body: Body, impulse: Space, moment: Space) -> float:
    """J that these give it, at its mean velocity while all the patches push."""
    trial = body.trial
    return 0.5 * (
        impulse @ (trial.velocity_before + trial.velocity) + moment @ (trial.spin_before + trial.spin)
    )


@inlined
def _lands_hard(patch: Patch, body: Body) -> bool:
    """A corner that is far off the line of the push only tips the body, and so stops little of its mass."""
    push = patch.rows[0]
    jolt = -push.speed_before * math.sqrt(body.rigid.inverse_mass / push.mobility)
    return push.speed_before < -HARD_LANDING and (jolt > _HARD_JOLT or falls_hard(body))


@inlined
def _is_a_touch(contact: Contact, patch: Patch, first: Body, on_ground: bool) -> bool:
    if not on_ground:
        ploughs = patch.rows[ACROSS].impulse != 0 and abs(patch.rows[ACROSS].speed_before) >= PLOUGHING_SPEED
        return patch.push > 0 or ploughs
    if first.balance.fell_at < math.inf:
        return False
    is_hard = _lands_hard(patch, first) or patch.second_crush > _BURIED
    is_crash = is_hard or contact.touch.blow >= 0 or first.ride.rolled_over_at < math.inf
    return is_crash and patch.push > 0 and size(+patch.relative) > LEANING


@inlined
def _hand_out(patch: Patch, first: Body, second: Body, on_ground: bool) -> None:
    impulse = first_moment = second_moment = Space(0, 0, 0)
    index, pressing = 0, 0.0
    while index <= UPWARDS:
        row = patch.rows[index]
        if index == ACROSS:
            pressing = _work(first, impulse, first_moment)
        impulse += row.impulse * row.direction
        first_moment += row.impulse * row.first_lever
        second_moment += row.impulse * row.second_lever
        index = next_row(patch, index)
    patch.impulse = plan(impulse)
    from_first, to_second = _work(first, impulse, first_moment), _work(second, impulse, second_moment)
    kick(first.rigid, -impulse, -first_moment)
    if on_ground:
        patch.absorbed = pressing
        first.past.ledger.crush += pressing
        first.past.ledger.tyres += from_first - pressing
        return
    if second.rigid.moves:
        kick(second.rigid, impulse, second_moment)
    share_out(patch, first, second, from_first, to_second)


@inlined
def share_out(patch: Patch, first: Body, second: Body, from_first: float, to_second: float) -> None:
    """Enters the patch's impulse, and the J that it has taken and given, in both bodies' accounts."""
    patch.absorbed = from_first - to_second
    first_part, second_part = patch.first_share * patch.absorbed, (1 - patch.first_share) * patch.absorbed
    first.past.ledger.crush += first_part
    first.past.ledger.received += first_part - from_first
    first.past.pushed -= patch.impulse * first.rigid.inverse_mass
    second.past.ledger.crush += second_part
    second.past.ledger.received += second_part + to_second
    if second.rigid.moves:
        second.past.pushed += patch.impulse * second.rigid.inverse_mass
        if patch.impulse != 0:
            first.ride.calm_for = second.ride.calm_for = min(first.ride.calm_for, second.ride.calm_for)


@compiled
def _add_hitches(world: World, group: Group, count: int, time: float, dt: float) -> int:
    for index in range(group.first_contact, group.end_contact):
        row = world.group_contacts[index]
        contact = world.contacts[row]
        if contact.is_hitch:
            trailer, tow = world.bodies[contact.first], world.bodies[contact.second]
            fill_hitch(world.patches[count], row, trailer, tow, time, dt)
            count += 1
    return count


@inlined
def resolve_contacts(world: World, group: Group, time: float, dt: float) -> None:
    bodies, contacts, patches, status = world.bodies, world.contacts, world.patches, world.status[0]
    ground, count = len(bodies) - 1, 0
    for index in range(group.first_body, group.end_body):
        start_trial(bodies[world.group_bodies[index]])
    for index in range(group.first_contact, group.end_contact):
        row = world.group_contacts[index]
        if contacts[row].is_hitch:
            continue
        if contacts[row].second == ground:
            count = add_corners(bodies[contacts[row].first], bodies[ground], row, patches, count, dt)
        else:
            count = add_overlaps(bodies, contacts, row, patches, count, status.step, dt)
    with_hitches = _add_hitches(world, group, count, time, dt) if status.trailers > 0 else count
    if with_hitches == 0:
        return
    solve(bodies, contacts, patches, with_hitches)

    for index in range(count):
        patch = patches[index]
        contact = contacts[patch.contact]
        patch.is_logged = _is_a_touch(contact, patch, bodies[contact.first], contact.second == ground)
        if patch.is_logged:
            begin_touch(status, bodies, contacts, world.blows, patch, time, dt)
    for index in range(count, with_hitches):
        contact = contacts[patches[index].contact]
        hand_out_hitch(patches[index], bodies[contact.first], bodies[contact.second], time, dt, status.dt)
    for index in range(count):
        patch = patches[index]
        contact = contacts[patch.contact]
        first, second = bodies[contact.first], bodies[contact.second]
        _hand_out(patch, first, second, contact.second == ground)
        if contact.second == ground:
            crush_corner(first, second, patch, dt)
        else:
            remember(contact.overlaps[patch.place], patch, first, second, dt)
            contact.loaded |= patch.is_logged
            if patch.impulse != 0:  # even one that is only held in a dent is not for its tyres alone to stop
                first.past.pressed_at = second.past.pressed_at = time + dt / 2
            break_under(status, bodies, contact, patch, time, dt)
    for index in range(count):
        patch = patches[index]
        contact = contacts[patch.contact]
        if contact.second == ground and patch.push > 0:
            first = bodies[contact.first]
            resist_rolling(first, patch)
            put(first.ride.rammed, first.ride.rammed - (patch.push * first.rigid.inverse_mass) * patch.normal)
            first.keys.owed += length(patch.impulse) * first.rigid.inverse_mass
        if patch.is_logged:
            end_touch(bodies, contact, world.blows[contact.touch.blow], patch, time + dt / 2, dt)
