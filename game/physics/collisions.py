"""Turns the substeps in which two bodies press on each other into events: collisions and touches."""

import math

from game.physics.after_impact import let_go
from game.physics.compiler import compiled, inlined
from game.physics.crush import permanent
from game.physics.damage import damage_wheels
from game.physics.falling import KNOCK, knock
from game.physics.records import Rows
from game.physics.state import DENT_CELLS, Body, Collision, Contact, Party, World
from game.physics.strips import Patch
from game.physics.vectors import Vector, clamp, dot, length
from game.physics.verlet import kinetic_energy, velocity, yaw_rate

SAME_PULSE = 0.02  # s; a shorter break in the force is not yet a separation
SAME_COLLISION = 0.5  # s; touching again sooner, as when the flanks slap, belongs to the same crash
PLOUGHING_SPEED = 0.3  # m/s; slower than this, a body that its dent holds makes no touch
_FAINT = 1e-3  # of the peak force; brushing a dent's side while backing out of it is no part of the pulse
_LEANING = 0.05  # m/s; slower than this, two bodies only rest against each other


@inlined
def _join(party: Party, index: int, body: Body, time: float) -> None:
    """Hands the body over to physics. Its particles already carry the path's velocity and yaw rate."""
    party.body, party.heading = index, body.heading
    body.ledger.motion = kinetic_energy(body)
    party.ledger_before = body.ledger
    if body.hit_at == math.inf and body.throw.fell_at == math.inf:
        body.throw.origin = body.position
    party.velocity_before = party.velocity_after = velocity(body)
    party.yaw_rate_after = yaw_rate(body)
    party.pushed_before, party.steadied_before = body.pushed, body.steadied
    body.keyframed = False
    let_go(body)
    body.hit_at = min(body.hit_at, time)


@inlined
def _update(party: Party, body: Body, crush: float, energy: float, time: float, in_main_pulse: bool) -> None:
    body.pressed_at = time
    party.crush_energy += energy
    if not body.is_person:
        party.crush = max(party.crush, crush)
        body.crush = max(body.crush, crush)
    if in_main_pulse:
        party.velocity_after = velocity(body)
        party.yaw_rate_after = yaw_rate(body)


@inlined
def _share_out_delta_v(collision: Collision, first: Body, second: Body) -> None:
    """Delta-V is the push of other bodies, and so never the pedal.

    What of it only leans against tyres that hold sideways changes no velocity. It is taken from both alike,
    so that their delta-Vs still go by their masses.
    """
    one, other = collision.first, collision.second
    one.pushed, other.pushed = first.pushed - one.pushed_before, second.pushed - other.pushed_before
    blow = one.pushed - other.pushed
    held = (first.steadied - one.steadied_before) - (second.steadied - other.steadied_before)
    share = clamp(1 + dot(held, blow) / max(dot(blow, blow), 1e-12), 0.0, 1.0)
    one.pushed *= share
    other.pushed *= share


@inlined
def _delta_v(party: Party) -> float:
    return length(party.pushed)


@inlined
def _is_a_new_blow(world: World, contact: Contact, closing: float, time: float) -> bool:
    """After a long break, or after a short one in which one of the two was stopped by something else.

    The second kind counts only if it may be harder for either than the first was, or a pile-up would rattle.
    """
    first, second, own = world.bodies[contact.first], world.bodies[contact.second], contact.touch.collision
    earlier = world.collisions[own]
    apart_for = time - earlier.last_touch
    if apart_for <= SAME_PULSE:
        return False
    pinned = first.collision != own or (second.collision != own and second.inverse_mass > 0)
    milder = min(_delta_v(earlier.first), _delta_v(earlier.second) if second.inverse_mass > 0 else math.inf)
    return (apart_for > SAME_COLLISION and closing > _LEANING) or (pinned and closing > max(milder, KNOCK))


@compiled
def begin_touch(
    world: World, contact: Contact, patch: Patch, normal: Vector, relative: Vector, time: float
) -> None:
    """Call before the impulse. `normal` and `relative` are the striking body's, seen from the struck one."""
    status, touch = world.status[0], contact.touch
    first, second = world.bodies[contact.first], world.bodies[contact.second]
    first_is_struck = contact.face < 4
    sign = 1.0 if first_is_struck else -1.0
    if touch.collision < 0 or time - world.collisions[touch.collision].last_touch > SAME_PULSE:
        contact.blow_end, contact.blow_peak = time, 0.0
        contact.first_pushed, contact.second_pushed = first.pushed, second.pushed
    if touch.collision < 0 or _is_a_new_blow(world, contact, -dot(relative, normal), time):
        touch.collision = first.collision = second.collision = status.collisions
        status.collisions += 1
        collision = world.collisions[touch.collision]
        collision.start = collision.end = time
        collision.point, collision.normal = patch.point, sign * normal
        _join(collision.first, contact.first, first, time)
        _join(collision.second, contact.second, second, time)

    touch.step = status.step + 1
    touch.point, touch.force, touch.width = patch.point, patch.force, patch.width
    touch.normal = sign * normal
    touch.closing_speed = -dot(relative, normal)
    touch.slide = sign * (relative + touch.closing_speed * normal)
    touch.first_crush = patch.struck_crush if first_is_struck else patch.striking_crush
    touch.second_crush = patch.striking_crush if first_is_struck else patch.struck_crush


@compiled
def end_touch(
    world: World, contact: Contact, relative: Vector, time: float, energy: float, first_share: float
) -> None:
    """Call after the impulse, with the energy that it took and the first body's share of that."""
    touch = contact.touch
    collision = world.collisions[touch.collision]
    collision.last_touch, collision.peak_force = time, max(collision.peak_force, touch.force)
    bears = touch.force >= _FAINT * collision.peak_force or length(touch.slide) >= PLOUGHING_SPEED
    contact.blow_peak = max(contact.blow_peak, touch.force)
    still_bears = touch.force >= _FAINT * contact.blow_peak or length(touch.slide) >= PLOUGHING_SPEED
    if still_bears and time - contact.blow_end < SAME_PULSE and length(relative) > _LEANING:
        contact.blow_end = time
    in_main_pulse = bears and time - collision.end < SAME_PULSE and length(relative) > _LEANING
    if in_main_pulse:
        collision.end = time
    first, second = world.bodies[contact.first], world.bodies[contact.second]
    if in_main_pulse:
        _share_out_delta_v(collision, first, second)
    _update(collision.first, first, touch.first_crush, first_share * energy, time, in_main_pulse)
    _update(collision.second, second, touch.second_crush, (1 - first_share) * energy, time, in_main_pulse)


@inlined
def _take_damage(party: Party, body: Body, dents: Rows[float], wraps: bool, before: Vector) -> None:
    body.ledger.motion = kinetic_energy(body)
    party.ledger_after, party.permanent_crush = body.ledger, permanent(party.crush)
    for cell in range(DENT_CELLS):
        dents[cell] = body.dents[cell]
    change = body.pushed - before
    if body.ride.tipping_angle > 0:
        damage_wheels(body)
    elif length(change) > KNOCK:
        # Swept off their feet or stopped from below, they fall against the push.
        knock(body, -change if wraps or not body.is_person else change)


@inlined
def _note_push(party: Party, body: Body, dt: float) -> None:
    party.hardest_push = max(party.hardest_push, length(body.pushed - body.pushed_earlier) / dt)


@compiled
def log_touch(world: World, contact: Contact) -> None:
    """Keeps the contact's last touch of this step, for sparks, dents and sound to read afterwards."""
    status = world.status[0]
    if contact.touch.step == status.step + 1:
        touch, collision = contact.touch, world.collisions[contact.touch.collision]
        _take_damage(
            collision.first,
            world.bodies[contact.first],
            touch.first_dents,
            contact.wraps,
            contact.first_pushed,
        )
        _take_damage(
            collision.second,
            world.bodies[contact.second],
            touch.second_dents,
            contact.wraps,
            contact.second_pushed,
        )
        if collision.end > status.step * status.dt:
            _note_push(collision.first, world.bodies[contact.first], status.dt)
            _note_push(collision.second, world.bodies[contact.second], status.dt)
        world.touches[status.touches] = touch
        status.touches += 1
