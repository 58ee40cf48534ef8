"""Logs the substeps in which two bodies press on each other, as touches and the blows that they make up."""

import math

from game.physics.core.compiler import compiled, inlined
from game.physics.core.log import Blow, Party
from game.physics.core.parts import DENT_CELLS, Body, Past
from game.physics.core.records import Rows
from game.physics.core.vectors import Vector, clamp, dot, length
from game.physics.core.verlet import kinetic_energy, velocity, yaw_rate
from game.physics.core.world import Contact, World
from game.physics.crush.damage import damage_wheels
from game.physics.crush.strips import Patch
from game.physics.people.falling import KNOCK, knock
from game.physics.vehicle.after_impact import let_go

SAME_PULSE = 0.02  # s; a shorter break in the force is not yet a separation
PLOUGHING_SPEED = 0.3  # m/s; slower than this, a body that its dent holds makes no touch
LEANING = 0.05  # m/s; slower than this, two bodies only rest against each other
_FAINT = 1e-3  # of the peak force; brushing a dent's side while backing out of it is no part of the pulse


@inlined
def _join(party: Party, index: int, body: Body, time: float) -> None:
    """Hands the body over to physics. Its particles already carry the path's velocity and yaw rate."""
    rigid, past = body.rigid, body.past
    party.body, party.heading = index, rigid.heading
    past.ledger.motion = kinetic_energy(rigid)
    party.ledger_before = past.ledger
    if past.hit_at == math.inf and body.balance.fell_at == math.inf:
        body.balance.origin = rigid.position
    party.velocity_before = party.velocity_after = velocity(rigid)
    party.yaw_rate_after = yaw_rate(rigid)
    party.pushed_before, party.steadied_before = past.pushed, past.steadied
    body.keys.followed = False
    let_go(body)
    past.hit_at = min(past.hit_at, time)


@inlined
def _update(party: Party, body: Body, crush: float, energy: float, time: float, in_main_pulse: bool) -> None:
    body.past.pressed_at = time
    party.crush_energy += energy
    if body.shape.material.crushes:
        party.crush = max(party.crush, crush)
        body.shape.crush = max(body.shape.crush, crush)
    if in_main_pulse:
        party.velocity_after = velocity(body.rigid)
        party.yaw_rate_after = yaw_rate(body.rigid)


@inlined
def _share_out_delta_v(blow: Blow, first: Past, second: Past) -> None:
    """Delta-V is the push of other bodies, and so never the pedal.

    What of it only leans against tyres that hold sideways changes no velocity. It is taken from both alike,
    so that their delta-Vs still go by their masses.
    """
    one, other = blow.first, blow.second
    one.pushed, other.pushed = first.pushed - one.pushed_before, second.pushed - other.pushed_before
    parted = one.pushed - other.pushed
    held = (first.steadied - one.steadied_before) - (second.steadied - other.steadied_before)
    share = clamp(1 + dot(held, parted) / max(dot(parted, parted), 1e-12), 0.0, 1.0)
    one.pushed *= share
    other.pushed *= share


@compiled
def begin_touch(
    world: World, contact: Contact, patch: Patch, normal: Vector, relative: Vector, time: float
) -> None:
    """Call before the impulse. `normal` and `relative` are the striking body's, seen from the struck one."""
    status, touch = world.status[0], contact.touch
    first_is_struck = contact.face < 4
    sign = 1.0 if first_is_struck else -1.0
    touch.step = status.step + 1
    touch.point, touch.force, touch.width = patch.point, patch.force, patch.width
    touch.normal = sign * normal
    touch.closing_speed = -dot(relative, normal)
    touch.slide = sign * (relative + touch.closing_speed * normal)
    touch.first_crush = patch.struck_crush if first_is_struck else patch.striking_crush
    touch.second_crush = patch.striking_crush if first_is_struck else patch.struck_crush

    if touch.blow < 0 or time - world.blows[touch.blow].last_touch > SAME_PULSE:
        touch.blow = status.blows
        status.blows += 1
        blow = world.blows[touch.blow]
        blow.start = blow.end = time
        blow.point, blow.normal, blow.closing_speed = touch.point, touch.normal, touch.closing_speed
        _join(blow.first, contact.first, world.bodies[contact.first], time)
        _join(blow.second, contact.second, world.bodies[contact.second], time)


@compiled
def end_touch(
    world: World, contact: Contact, relative: Vector, time: float, energy: float, first_share: float
) -> None:
    """Call after the impulse, with the energy that it took and the first body's share of that."""
    touch = contact.touch
    blow = world.blows[touch.blow]
    first, second = world.bodies[contact.first], world.bodies[contact.second]
    blow.last_touch, blow.peak_force = time, max(blow.peak_force, touch.force)
    bears = touch.force >= _FAINT * blow.peak_force or length(touch.slide) >= PLOUGHING_SPEED
    in_main_pulse = bears and time - blow.end < SAME_PULSE and length(relative) > LEANING
    if in_main_pulse:
        blow.end = time
        _share_out_delta_v(blow, first.past, second.past)
    _update(blow.first, first, touch.first_crush, first_share * energy, time, in_main_pulse)
    _update(blow.second, second, touch.second_crush, (1 - first_share) * energy, time, in_main_pulse)


@inlined
def _take_damage(party: Party, body: Body, dents: Rows[float], wraps: bool) -> None:
    body.past.ledger.motion = kinetic_energy(body.rigid)
    party.ledger_after = body.past.ledger
    for cell in range(DENT_CELLS):
        dents[cell] = body.shape.dents[cell]
    change = body.past.pushed - party.pushed_before
    if not body.balance.present:
        damage_wheels(body)
    elif length(change) > KNOCK:
        # Swept off their feet or stopped from below, they fall against the push.
        knock(body, change if body.balance.folds and not wraps else -change)


@inlined
def _note_push(party: Party, past: Past, dt: float) -> None:
    party.hardest_push = max(party.hardest_push, length(past.pushed - past.pushed_earlier) / dt)


@compiled
def log_touch(world: World, contact: Contact) -> None:
    """Keeps the contact's last touch of this step, for sparks, dents and sound to read afterwards."""
    status, touch = world.status[0], contact.touch
    if touch.step != status.step + 1:
        return
    blow = world.blows[touch.blow]
    first, second = world.bodies[contact.first], world.bodies[contact.second]
    _take_damage(blow.first, first, touch.first_dents, contact.wraps)
    _take_damage(blow.second, second, touch.second_dents, contact.wraps)
    if blow.end > status.step * status.dt:
        _note_push(blow.first, first.past, status.dt)
        _note_push(blow.second, second.past, status.dt)
    world.touches[status.touches] = touch
    status.touches += 1
