"""The fixed step, and the one call through which Python runs it."""

import math

from game.physics.collision.blows import log_climb, log_touch
from game.physics.collision.boxes import are_overlapped
from game.physics.collision.broad_phase import find_neighbours
from game.physics.collision.close_pairs import find_close_pairs
from game.physics.collision.contact import resolve_contacts
from game.physics.collision.groups import sort_into_groups
from game.physics.collision.hull import keep_springs_pressed
from game.physics.collision.presence import come_and_go
from game.physics.collision.solver import note_drift
from game.physics.core.compiler import compiled, entry_point, inlined
from game.physics.core.contacts import MOST_OVERLAPS
from game.physics.core.parts import MOST_HULL_POINTS, Body
from game.physics.core.space import Space, put
from game.physics.core.vectors import Vector
from game.physics.core.verlet import drift
from game.physics.core.world import Group, World
from game.physics.driver.auto_brake import brake_automatically
from game.physics.driver.control import drive
from game.physics.frames import is_settled, record_frame
from game.physics.people.falling import go_down, tumble
from game.physics.people.stepping import dolls_have_work, move_dolls
from game.physics.vehicle.after_impact import apply_impact_brake, is_driven_on
from game.physics.vehicle.footing import feel_ground
from game.physics.vehicle.hitch import couple
from game.physics.vehicle.keyframed import follow_path, pose_at, watch_grounding
from game.physics.vehicle.rails import keep_to_rails, roll_on_rails
from game.physics.vehicle.standing import stand
from game.physics.vehicle.tending import tend_tyres
from game.physics.vehicle.tipping import keep_upright, watch_tipping
from game.physics.vehicle.tyres import work_brakes
from game.physics.vehicle.wheels import stand_on_wheels

_AT_ONCE = 8  # bodies; so few stay in the processor's cache from one stage of the step to the next
_REST_CHECK = 16  # steps
DONE, NEEDS_ROOM, STARTS_OVERLAPPED, ALL_AT_REST = range(4)


@compiled
def _apply_forces(body: Body, wind: Vector, time: float, dt: float) -> None:
    if body.balance.fell_at < math.inf:
        tumble(body, dt)
        return
    apply_impact_brake(body, time)
    if body.rails.present:
        roll_on_rails(body, wind, time, dt)
        return
    work_brakes(body, dt)
    stands_firm = body.balance.present and (body.ride.is_parked or body.schedule.speed == 0)
    grounded = stand_on_wheels(body, 0j if stands_firm else wind, time, dt)
    if body.chassis.rolls:
        if body.keys.followed:
            watch_grounding(body, time, dt)
        watch_tipping(body, grounded, time, dt)
        if body.balance.present:
            keep_upright(body, grounded, dt)


@inlined
def _finish_move(world: World, body: Body, until: float, dt: float) -> None:
    drift(body.rigid, dt)
    if body.keys.followed:
        follow_path(body, world.pieces, until)
    if body.rails.present:
        keep_to_rails(body, world.rail_points, False)


@inlined
def _substep(world: World, group: Group, time: float, dt: float, substep: int) -> None:
    """Drift, kick, drift. Gravity, tyres, air and springs act once, in the very middle of the whole step.

    Any later, and a wreck that is pressed on to its springs would end each step with a speed.
    """
    rows, status = world.group_bodies, world.status[0]
    for index in range(group.first_body, group.end_body):
        body = world.bodies[rows[index]]
        is_awake = not body.schedule.asleep  # or else it stays as it is, until it is pushed
        if is_awake and 2 * substep == group.substeps:
            _apply_forces(body, status.wind, time, status.dt)
        drift(body.rigid, dt / 2)
        note_drift(body)
        if is_awake and 2 * substep + 1 == group.substeps:
            _apply_forces(body, status.wind, time, status.dt)
    resolve_contacts(world, group, time + dt / 2, dt)
    for index in range(group.first_body, group.end_body):
        _finish_move(world, world.bodies[rows[index]], time + dt, dt / 2)


@compiled
def _let_drivers_drive(world: World) -> None:
    for index in range(world.status[0].movers):
        body = world.bodies[index]
        if body.driver.has_controls and not body.keys.absent:
            feel_ground(world.land, body)
            drive(world, index)
            if body.driver.auto_brake.present:
                brake_automatically(world, index)


@inlined
def _step(world: World) -> None:
    status = world.status[0]
    contacts = find_close_pairs(world)
    if dolls_have_work(world):
        move_dolls(world)
    if status.mishaps:
        tend_tyres(world)
    if status.drivers:
        _let_drivers_drive(world)
    held = 0
    for first in range(0, status.movers, _AT_ONCE):
        held = _step_the_lone(world, first, min(first + _AT_ONCE, status.movers), held)
    if contacts > 0:
        for number in range(1, sort_into_groups(world, contacts, held) + 1):
            group = world.groups[number]
            substeps, dt = group.substeps, status.dt / group.substeps
            for substep in range(substeps):
                _substep(world, group, status.step * status.dt + substep * dt, dt, substep)
    for index in range(contacts):
        contact = world.contacts[world.close_contacts[index]]
        log_climb(world, contact)
        log_touch(world, contact)
    status.step += 1
    for index in range(held):
        body = world.bodies[world.held_bodies[index]]
        if body.balance.knocked:
            go_down(world, body, status.step * status.dt)
            if body.chassis.rolls:
                keep_springs_pressed(world.land, body)
    for index in range(held):
        _record(world, world.held_bodies[index], status.step)


@inlined
def _step_the_lone(world: World, first: int, end: int, held: int) -> int:
    """Steps and records the movers that are close to nothing. It adds the others to those that are held.

    Each stage is done for all of them in turn, so that the processor can work on two at once.
    """
    status, bodies, rows, count = world.status[0], world.bodies, world.group_bodies, 0
    time, dt = status.step * status.dt, status.dt
    for index in range(first, end):
        body = bodies[index]
        if body.schedule.asleep and body.schedule.substeps == 0:
            row = status.step * status.movers + index
            world.frames[row + status.movers] = world.frames[row]
            continue
        if not body.balance.seated:
            feel_ground(world.land, body)
        if body.schedule.substeps > 0 or body.balance.seated or body.balance.sprawl > 0:
            world.held_bodies[held], held = index, held + 1
        elif body.keys.followed and is_settled(body) and not body.rails.present:
            body.chassis.braking = body.chassis.brake
            follow_path(body, world.pieces, time + dt)
            _record(world, index, status.step + 1)
        else:
            rows[count], count = index, count + 1
    for index in range(count):
        drift(bodies[rows[index]].rigid, dt / 2)
    for index in range(count):
        _apply_forces(bodies[rows[index]], status.wind, time, dt)
    for index in range(count):
        _finish_move(world, bodies[rows[index]], time + dt, dt / 2)
    for index in range(count):
        if bodies[rows[index]].balance.knocked:
            world.held_bodies[held], held = rows[index], held + 1
        else:
            _record(world, rows[index], status.step + 1)
    return held


@inlined
def _record(world: World, mover: int, step: int) -> None:
    status = world.status[0]
    record_frame(status, world.bodies[mover], world.frames[step * status.movers + mover], step)


@compiled
def _start(world: World, body: Body) -> None:
    if body.keys.followed:
        pose = pose_at(world.pieces, body.keys.piece, 0.0)
        body.rigid.position, body.rigid.heading = pose.position, pose.heading
        put(body.launch.velocity, Space(pose.velocity.real, pose.velocity.imag, 0))
    stand(world.land, body)
    if body.hitch.is_towed:
        couple(world.land, world.bodies[body.hitch.other], body)
    if body.keys.followed:
        follow_path(body, world.pieces, 0.0)
    if body.rails.present:
        keep_to_rails(body, world.rail_points, True)


@compiled
def _starts_overlapped(world: World) -> bool:
    """If so, leaves the pair first in the list of neighbours."""
    for index in range(world.status[0].neighbours):
        pair = world.neighbours[index]
        if are_overlapped(world.bodies[pair.first], world.bodies[pair.second]):
            world.neighbours[0] = pair
            return True
    return False


@inlined
def _has_room(world: World) -> bool:
    """Whether each pair of neighbours, and each mover and the ground, could touch in the next step."""
    status = world.status[0]
    pairs = status.neighbours + status.movers + status.trailers
    if len(world.dolls) > 0:  # a rider has their machine's neighbours too
        pairs += 2 * status.neighbours
    return (
        status.sprawls + len(world.dolls) <= len(world.sprawls)
        and status.neighbours <= len(world.neighbours)
        and pairs <= len(world.close_contacts)
        and MOST_OVERLAPS * (status.neighbours + status.trailers) + MOST_HULL_POINTS * status.movers
        <= len(world.patches)
        and status.contacts + pairs <= len(world.contacts)
        and status.blows + pairs <= len(world.blows)
        and status.touches + pairs <= len(world.touches)
    )


@inlined
def _all_at_rest(world: World) -> bool:
    status = world.status[0]
    for index in range(status.movers):
        body = world.bodies[index]
        waits = body.keys.followed and world.pieces[body.keys.piece].end < math.inf
        waits |= body.mishaps.present and body.mishaps.next_at < math.inf
        driven = body.chassis.throttle > 0 or (
            body.driver.present
            and not body.keys.followed
            and body.past.hit_at == math.inf
            and (body.driver.acts_at == math.inf or body.driver.reacted.clear_since < math.inf)
            and not (body.driver.has_given_up or body.driver.traffic.is_queued)
        )
        driven |= body.past.hit_at < math.inf and is_driven_on(body)
        moves = body.past.moved_at > status.step * status.dt - 0.1
        moves |= not (body.keys.followed or body.ride.is_parked or is_settled(body))
        gone = body.keys.absent and body.keys.leaves_at < status.step * status.dt
        if not (body.balance.seated or gone) and (waits or driven or body.driver.by_hand or moves):
            return False
    return True


@entry_point
def advance(world: World, last_step: int) -> int:
    """Runs up to `last_step`. After NEEDS_ROOM, grow the arrays and call it again."""
    status = world.status[0]
    if status.step < 0:
        status.step = 0
        for index in range(len(world.bodies)):
            _start(world, world.bodies[index])
        for index in range(status.movers):
            _record(world, index, 0)
    while status.step < last_step:
        if status.visitors:
            come_and_go(world)
        if status.neighbours_stale and status.contact:
            find_neighbours(world)
        if not _has_room(world):
            return NEEDS_ROOM
        if status.step == 0 and _starts_overlapped(world):
            return STARTS_OVERLAPPED
        _step(world)
        if status.stops_at_rest and status.step % _REST_CHECK == 0 and _all_at_rest(world):
            return ALL_AT_REST
    return DONE
