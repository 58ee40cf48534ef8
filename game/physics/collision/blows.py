"""Logs the substeps in which two bodies press on each other, as touches and the blows that they make up."""

import math

from game.constants import GRAVITY
from game.physics.collision.ledges import take_climb
from game.physics.collision.solver import row_speed
from game.physics.core.axes import plan, size
from game.physics.core.compiler import compiled, inlined
from game.physics.core.contacts import ACROSS, Contact, Patch
from game.physics.core.log import Blow, Party
from game.physics.core.parts import BODYWORK, DENT_CELLS, NOBODY, ROOF_CELLS, Body, Past
from game.physics.core.records import Rows
from game.physics.core.vectors import Vector, clamp, dot, length
from game.physics.core.verlet import kinetic_energy, velocity, yaw_rate
from game.physics.core.world import Status, World
from game.physics.crush.damage import damage_wheels
from game.physics.people.falling import KNOCK, knock
from game.physics.vehicle.after_impact import let_go

# s. What follows a break in the force counts less and less towards the pulse, and after so long not at all.
# Crash tests leave out the slap of two cars' flanks, but a barrier test counts the tail's slap on the rail.
SAME_PULSE, SAME_PULSE_ON_OBSTACLE = 0.08, 0.3
_WRAPPING = 0.5  # s in which a doll takes its legs, trunk and head to what hits it
PLOUGHING_SPEED = 0.3  # m/s; slower than this, a body that its dent holds makes no touch
LEANING = 0.05  # m/s; slower than this, two bodies only rest against each other
_HIDDEN = 0.2 * GRAVITY  # m/s; the most of a push that brakes can take up during a crash's pulse
_SPENT, _UNSPENT = 0.5, 0.75  # shares of the speed at which two bodies met
_DENTING = 2000.0  # N; a lighter touch hardly dents anything, however far the outlines overlap
_FAINT = 0.05  # of the peak force; below this, a touch is partly a break


@inlined
def take_stock(body: Body) -> None:
    if body.rigid.moves:
        body.past.ledger.motion = kinetic_energy(body.rigid)
        body.past.ledger.height = GRAVITY * body.rigid.z / body.rigid.inverse_mass + body.past.riders_height


@compiled
def _join(party: Party, index: int, body: Body, time: float) -> None:
    """Hands the body over to physics. Its particles already carry the path's velocity and yaw rate."""
    rigid, past = body.rigid, body.past
    party.body, party.heading = index, rigid.heading
    take_stock(body)
    party.ledger_before = past.ledger
    if past.hit_at == math.inf and body.balance.fell_at == math.inf:
        body.balance.origin = rigid.position
    party.velocity_before = party.last.velocity = velocity(rigid)
    party.yaw_rate_before = party.last.yaw_rate = yaw_rate(rigid)
    party.pushed_before = party.last.pushed = past.pushed
    party.last.steadied = past.steadied
    body.keys.followed = False
    let_go(body)
    past.hit_at = min(past.hit_at, time)


@inlined
def _update(party: Party, body: Body, crush: float, energy: float, time: float) -> None:
    body.past.pressed_at = time
    party.crush_energy += energy
    if body.shape.material.crushes:
        party.crush = max(party.crush, crush)
        body.shape.crush = max(body.shape.crush, crush)


@compiled
def _count(party: Party, body: Body, weight: float) -> None:
    last, counted, moving, turning = party.last, party.counted, velocity(body.rigid), yaw_rate(body.rigid)
    counted.velocity += (1.0 if party.is_limp else weight) * (moving - last.velocity)
    counted.yaw_rate += weight * (turning - last.yaw_rate)
    counted.pushed += weight * (body.past.pushed - last.pushed)
    moved = length(counted.velocity)
    if party.is_limp:  # the ground may slow one who is being dragged, and that is no part of the push
        moved = dot(counted.velocity, counted.pushed) / max(length(counted.pushed), 1e-9)
    party.most_moved = max(party.most_moved, moved)
    if dot(counted.pushed, counted.pushed) > dot(party.most_pushed, party.most_pushed):
        party.most_pushed = counted.pushed
    counted.steadied += weight * (body.past.steadied - last.steadied)
    last.velocity, last.yaw_rate, last.pushed, last.steadied = (
        moving,
        turning,
        body.past.pushed,
        body.past.steadied,
    )


@inlined
def _count_late(party: Party, body: Body, impulse: Vector, force: float) -> None:
    party.late += impulse * body.rigid.inverse_mass
    party.hardest_late = max(party.hardest_late, force * body.rigid.inverse_mass)


@inlined
def _unresisted(party: Party, share: float) -> Vector:
    """A long shove that the ground resists, as under a lorry, is no delta-V."""
    most = (party.most_moved + (0.0 if party.is_limp else _HIDDEN)) / max(length(party.most_pushed), 1e-9)
    return min(share, most) * party.most_pushed


@inlined
def _share_out_delta_v(blow: Blow) -> None:
    """Delta-V is the push of other bodies, and so never the pedal.

    What of it only leans against tyres that hold sideways changes no velocity. It is taken from both alike,
    so that their delta-Vs still go by their masses.
    """
    one, other = blow.first, blow.second
    parted, held = one.counted.pushed - other.counted.pushed, one.counted.steadied - other.counted.steadied
    share = clamp(1 + dot(held, parted) / max(dot(parted, parted), 1e-12), 0.0, 1.0)
    one.pushed, other.pushed = _unresisted(one, share), _unresisted(other, share)


@inlined
def _blow_going_on(
    bodies: Rows[Body], contacts: Rows[Contact], blows: Rows[Blow], row: int, time: float
) -> int:
    """Its own, or the one on another piece of the same chain; or NOBODY."""
    contact = contacts[row]
    first, chain, number = bodies[contact.first], bodies[contact.second].shape.chain, contact.touch.blow
    if (
        first.past.chain_contact != NOBODY
        and bodies[contacts[first.past.chain_contact].second].shape.chain == chain
    ):
        number = contacts[first.past.chain_contact].touch.blow
    goes_on = number != NOBODY and time - blows[number].last_touch <= blows[number].longest_break
    return number if goes_on else NOBODY


@compiled
def begin_touch(
    status: Status,
    bodies: Rows[Body],
    contacts: Rows[Contact],
    blows: Rows[Blow],
    patch: Patch,
    time: float,
    dt: float,
) -> None:
    """Call before the impulses. Of a contact's patches, the one that pushes hardest gives the place."""
    contact = contacts[patch.contact]
    touch, first, second = contact.touch, bodies[contact.first], bodies[contact.second]
    if contact.touched_at != time:
        contact.touched_at, touch.force, touch.step = time, 0.0, status.step + 1
    if patch.push / dt >= touch.force:
        touch.point, touch.z, touch.width = plan(+patch.point), patch.point.z, patch.width
        touch.normal, touch.normal_z = plan(+patch.normal), patch.normal.z
        touch.closing_speed = -(patch.relative @ patch.normal)
        touch.slide = plan(patch.relative + touch.closing_speed * patch.normal)
        touch.first_crush, touch.second_crush = patch.first_crush, patch.second_crush
        touch.surface = first.hull.points[patch.place].surface
    touch.force += patch.push / dt

    touch.blow = _blow_going_on(bodies, contacts, blows, patch.contact, time)
    if second.shape.is_chained:
        first.past.chain_contact = patch.contact
    if touch.blow == NOBODY:
        touch.blow = status.blows
        status.blows += 1
        blow = blows[touch.blow]
        blow.start = blow.end = blow.last_touch = blow.counted_until = time
        blow.point, blow.z, blow.normal = touch.point, touch.z, touch.normal
        blow.closing_speed = touch.closing_speed
        is_obstacle = not second.rigid.moves and contact.second < len(bodies) - 1
        blow.longest_break = SAME_PULSE_ON_OBSTACLE if is_obstacle else SAME_PULSE
        _join(blow.first, contact.first, first, time)
        _join(blow.second, contact.second, second, time)
    blow = blows[touch.blow]
    if blow.last_touch != time:
        blow.last_touch, blow.force = time, 0.0
    blow.force += max(patch.push, abs(patch.rows[ACROSS].impulse)) / dt


@inlined
def still_wrapping(since: float) -> float:
    """How much a piece of a doll's blow counts, so long after the first."""
    return min(max(2 - since / _WRAPPING, 0.0), 1.0)


@compiled
def _struck(party: Party, body: Body, dt: float) -> float:
    """From 0 to 1, how far this is a piece of a doll's blow. To be carried or dragged is under 1 g."""
    party.is_limp = body.balance.sprawl > 0
    if not party.is_limp:
        return 0.0
    return clamp(length(body.past.pushed - party.last.pushed) / (GRAVITY * dt) - 1, 0.0, 1.0)


@inlined
def _spent(blow: Blow, patch: Patch, first: Body, second: Body) -> float:
    """From 0 to 1, how far the two have stopped closing. Until they do, a break is no separation."""
    closing = (first.trial.velocity_before - second.trial.velocity_before) @ patch.normal
    at_first = length(blow.first.velocity_before - blow.second.velocity_before)
    return clamp((_UNSPENT - closing / (at_first + 1e-9)) / (_UNSPENT - _SPENT), 0.0, 1.0)


@inlined
def _count_pulse(blow: Blow, first: Body, second: Body, slack: float, time: float, dt: float) -> float:
    """Adds `slack` s to its breaks, and returns how much this still counts towards the pulse."""
    blow.slack_for += max(slack, 0.0)
    weight = max(1 - blow.slack_for / blow.longest_break, 0.0)
    blow.end += weight * (time - blow.counted_until)
    blow.counted_until = time
    struck = max(_struck(blow.first, first, dt), _struck(blow.second, second, dt))
    struck *= still_wrapping(time - blow.start)
    blow.end += struck * (time - blow.end)
    weight = max(weight, struck)
    _count(blow.first, first, weight)
    _count(blow.second, second, weight)
    return weight


@compiled
def end_touch(bodies: Rows[Body], contact: Contact, blow: Blow, patch: Patch, time: float, dt: float) -> None:
    """Call after the impulses."""
    first, second = bodies[contact.first], bodies[contact.second]
    on_ground = contact.second == len(bodies) - 1
    force = blow.force
    blow.peak_force = max(blow.peak_force, force)
    # The ground goes on pushing for ever, so its pulse is only the landing.
    if on_ground:
        moves = -(patch.relative @ patch.normal) > PLOUGHING_SPEED
    else:  # packed metal can give all its rebound in the one substep that starts at a standstill
        moves = max(size(+patch.relative), abs(row_speed(patch.rows[0], first, second))) > LEANING
    bearing = min(force / (_FAINT * blow.peak_force), 1.0)
    if moves:
        slack = time - blow.counted_until - bearing * dt
        slack *= 1.0 if on_ground else _spent(blow, patch, first, second)
        weight = _count_pulse(blow, first, second, slack, time, dt)
        if on_ground:
            blow.first.pushed = blow.first.counted.velocity  # through its wheels too
            blow.first.hardest_push = max(blow.first.hardest_push, weight * force * first.rigid.inverse_mass)
        else:
            _share_out_delta_v(blow)
            late = (1 - weight) * min(size(+patch.relative) / KNOCK, 1.0)
            _count_late(blow.first, first, -late * patch.impulse, late * force)
            _count_late(blow.second, second, late * patch.impulse, late * force)
    blow.last_touch = time
    # A strip that bears next to nothing has only brushed along the flank.
    contact.peak_force = max(contact.peak_force, force)
    bearing = min(force / max(_FAINT * contact.peak_force, _DENTING), 1.0)
    first_crush, second_crush = bearing * patch.first_crush, bearing * patch.second_crush
    if not on_ground:
        overlap = contact.overlaps[patch.place]
        # What a post has given way is not piled up.
        piling = max(overlap.piling - second.past.bent / (patch.first_crush + 1e-9), 1.0)
        first_crush *= piling * (overlap.first_box == BODYWORK)
        second_crush *= piling * (overlap.second_box == BODYWORK)
    _update(blow.first, first, first_crush, patch.first_share * patch.absorbed, time)
    _update(blow.second, second, second_crush, (1 - patch.first_share) * patch.absorbed, time)


@compiled
def _take_damage(party: Party, body: Body, dents: Rows[float], roof: Rows[float]) -> None:
    take_stock(body)
    party.ledger_after = body.past.ledger
    for cell in range(DENT_CELLS):
        dents[cell] = body.shape.dents[cell]
    for cell in range(ROOF_CELLS):
        roof[cell] = body.shape.roof[cell]
    change = body.past.pushed - party.pushed_before
    if not body.balance.present:
        damage_wheels(body)
    elif length(change) > KNOCK:
        knock(body, -change)  # pushed from below, it falls against the push


@inlined
def _note_push(party: Party, past: Past, dt: float) -> None:
    party.hardest_push = max(party.hardest_push, length(past.pushed - past.pushed_earlier) / dt)


@inlined
def log_climb(world: World, contact: Contact) -> None:
    """An obstacle that the bodywork has hit goes on with its blow through the wheels that climb it.

    With no blow, it is only driven over.
    """
    status = world.status[0]
    if contact.second < status.movers or contact.second == len(world.bodies) - 1:
        return
    blow = world.blows[max(contact.touch.blow, 0)]
    first, time = world.bodies[contact.first], (status.step + 1) * status.dt
    goes_on = contact.touch.blow != NOBODY and time - blow.last_touch <= blow.longest_break
    if not (goes_on or first.past.hit_at > time):
        return
    pushed = take_climb(first, status.dt)
    if pushed == 0:
        return
    if not goes_on:
        if first.past.climbed == 0:
            first.past.climbed_at, first.past.climbed_over = time, contact.second
        first.past.climbed += length(pushed)
        return
    first.past.pushed += pushed
    slack = time - blow.counted_until - status.dt
    _count_pulse(blow, first, world.bodies[contact.second], slack, time, status.dt)
    _share_out_delta_v(blow)
    _note_push(blow.first, first.past, status.dt)
    take_stock(first)
    blow.last_touch, blow.first.ledger_after = time, first.past.ledger


@inlined
def log_touch(world: World, contact: Contact) -> None:
    """Keeps the contact's last touch of this step, for sparks, dents and sound to read afterwards."""
    status, touch = world.status[0], contact.touch
    if touch.step != status.step + 1:
        return
    blow = world.blows[touch.blow]
    first, second = world.bodies[contact.first], world.bodies[contact.second]
    _take_damage(blow.first, first, touch.first_dents, touch.first_roof)
    _take_damage(blow.second, second, touch.second_dents, touch.second_roof)
    in_pulse = blow.counted_until > status.step * status.dt and blow.slack_for < blow.longest_break
    in_pulse |= blow.end > status.step * status.dt and (blow.first.is_limp or blow.second.is_limp)
    if in_pulse and contact.second < len(world.bodies) - 1:
        _note_push(blow.first, first.past, status.dt)
        _note_push(blow.second, second.past, status.dt)
    if contact.second == len(world.bodies) - 1 and first.balance.present:
        knock(first, velocity(first.rigid))
    world.touches[status.touches] = touch
    status.touches += 1
