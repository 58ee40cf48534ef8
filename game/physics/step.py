"""The fixed step, and the one call through which Python runs it."""

import math

from game.physics.collision.blows import log_touch
from game.physics.collision.broad_phase import find_neighbours
from game.physics.collision.close_pairs import find_close_pairs, top_speed
from game.physics.collision.contact import resolve_contact
from game.physics.collision.groups import sort_into_groups
from game.physics.collision.presence import come_and_go
from game.physics.collision.shapes import TOUCHING, shallowest_face
from game.physics.core.compiler import entry_point, inlined, spliced
from game.physics.core.ground import feel_ground
from game.physics.core.parts import CORNERS, Body
from game.physics.core.records import Rows
from game.physics.core.vectors import Vector, dot
from game.physics.core.verlet import drift, is_still, place, velocity, yaw_rate
from game.physics.core.world import Group, PathPiece, World
from game.physics.driver.control import drive
from game.physics.people.falling import go_down, tumble
from game.physics.vehicle.aerodynamics import apply_aerodynamics
from game.physics.vehicle.after_impact import apply_impact_brake
from game.physics.vehicle.keyframed import follow_path
from game.physics.vehicle.suspension import ride_springs
from game.physics.vehicle.tyres import apply_tyres, work_brakes

AT_REST = 0.02  # m/s, at the fastest corner
_ANY_GRIP = 1e3
_AT_ONCE = 32  # bodies; so few stay in the processor's cache from one stage of the step to the next
_REST_CHECK = 16  # steps
DONE, NEEDS_ROOM, STARTS_OVERLAPPED, ALL_AT_REST = range(4)


@inlined
def _move(body: Body, pieces: Rows[PathPiece], until: float, dt: float) -> None:
    if body.keys.followed:
        follow_path(body, pieces, until)
    elif not is_still(body.rigid):
        drift(body.rigid, dt)


@inlined
def _apply_forces(body: Body, wind: Vector, time: float, dt: float) -> None:
    if body.balance.fell_at < math.inf:
        tumble(body, dt)
        return
    apply_impact_brake(body, time)
    work_brakes(body, dt)
    blown = wind != 0 and not body.balance.present
    if not (body.keys.followed or body.balance.seated) and (
        not is_still(body.rigid) or body.chassis.throttle > 0 or blown
    ):
        downforce_share = apply_aerodynamics(body, wind, dt)
        apply_tyres(body, downforce_share, dt)
    if body.chassis.rolls:
        ride_springs(body, time, dt)


@inlined
def _substep(world: World, group: Group, time: float, dt: float, middle: bool) -> None:
    """Drift, kick, drift. Tyres, air and springs act only in the `middle` substep."""
    rows, status = world.group_bodies, world.status[0]
    for index in range(group.first_body, group.end_body):
        body = world.bodies[rows[index]]
        if group.end_contact > group.first_contact or not body.keys.followed:
            _move(body, world.pieces, time + dt / 2, dt / 2)
    for index in range(group.first_contact, group.end_contact):
        resolve_contact(world, world.contacts[world.group_contacts[index]], time + dt / 2, dt)
    if middle:
        for index in range(group.first_body, group.end_body):
            _apply_forces(world.bodies[rows[index]], status.wind, time, status.dt)
    for index in range(group.first_body, group.end_body):
        _move(world.bodies[rows[index]], world.pieces, time + dt, dt / 2)


@spliced
def _let_drivers_drive(world: World) -> None:
    for index in range(world.status[0].movers):
        body = world.bodies[index]
        if body.driver.present and not body.keys.absent:
            feel_ground(world, body)
            drive(world, index)


@spliced
def _step(world: World) -> None:
    status = world.status[0]
    contacts = find_close_pairs(world)
    if status.drivers:
        _let_drivers_drive(world)
    held = 0
    for first in range(0, status.movers, _AT_ONCE):
        held = _step_the_lone(world, first, min(first + _AT_ONCE, status.movers), held)
    for number in range(1, sort_into_groups(world, contacts, held) + 1):
        group = world.groups[number]
        substeps, dt = group.substeps, status.dt / group.substeps
        for substep in range(substeps):
            _substep(world, group, status.step * status.dt + substep * dt, dt, substep == substeps // 2)
    for index in range(contacts):
        log_touch(world, world.contacts[world.close_contacts[index]])
    status.step += 1
    for index in range(held):
        body = world.bodies[world.held_bodies[index]]
        if body.balance.knocked:
            go_down(world, body, status.step * status.dt)
    for index in range(held):
        _record(world, world.held_bodies[index], status.step)


@spliced
def _step_the_lone(world: World, first: int, end: int, held: int) -> int:
    """Steps and records the movers that are close to nothing. It adds the others to those that are held."""
    status, group = world.status[0], world.groups[0]
    group.end_body = 0
    for index in range(first, end):
        body = world.bodies[index]
        if body.schedule.asleep and body.schedule.substeps == 0:
            row = status.step * status.movers + index
            world.frames[row + status.movers] = world.frames[row]
            continue
        if not body.balance.seated:
            feel_ground(world, body)
        if body.schedule.substeps > 0 or body.balance.seated:
            world.held_bodies[held], held = index, held + 1
        else:
            world.group_bodies[group.end_body] = index
            group.end_body += 1
    _substep(world, group, status.step * status.dt, status.dt, True)
    for index in range(group.end_body):
        row = world.group_bodies[index]
        if world.bodies[row].balance.knocked:
            world.held_bodies[held], held = row, held + 1
        else:
            _record(world, row, status.step + 1)
    return held


@inlined
def _record(world: World, mover: int, step: int) -> None:
    """Writes the frame, and counts the coming step's travel towards the broad phase's limits."""
    status, body = world.status[0], world.bodies[mover]
    frame, moving, speed = world.frames[step * status.movers + mover], velocity(body.rigid), top_speed(body)
    body.past.pushed_earlier = body.past.pushed
    body.schedule.swept += speed * status.dt
    if body.schedule.swept > body.schedule.listed_until:
        status.neighbours_stale = True
    if speed > AT_REST:
        body.past.moved_at = step * status.dt
    frame.x, frame.y, frame.heading = body.rigid.position.real, body.rigid.position.imag, body.rigid.heading
    frame.vx, frame.vy, frame.yaw_rate = moving.real, moving.imag, yaw_rate(body.rigid)
    frame.rolled, frame.brake = body.chassis.rolled, body.chassis.brake
    frame.curvature, frame.surface = body.chassis.curvature, body.chassis.surface
    frame.heave, frame.pitch, frame.roll = body.ride.heave, body.ride.pitch, body.ride.roll
    for corner in range(CORNERS):
        frame.slip[corner] = 0.0
    if speed > 0 and not body.keys.absent:
        for index in range(body.chassis.wheel_count):
            wheel = body.chassis.wheels[index]
            if wheel.slip > frame.slip[wheel.corner]:
                frame.slip[wheel.corner] = wheel.slip
    if body.keys.followed or body.chassis.brake < 1 or body.chassis.anti_lock:
        body.chassis.rolled += dot(moving, body.rigid.direction) * status.dt
    body.schedule.asleep = speed == 0 and step > 1 and status.wind == 0 and _is_left_alone(body)


@inlined
def _is_left_alone(body: Body) -> bool:
    busy = body.keys.followed or body.balance.seated or body.driver.present or body.chassis.throttle > 0
    braked = body.past.hit_at == math.inf or body.chassis.brake == body.chassis.impact_brake
    settled = body.ride.settled and body.ride.acceleration == 0 and body.balance.fell_at == math.inf
    return braked and settled and not busy


@inlined
def _start(world: World, body: Body) -> None:
    rigid = body.rigid
    for index in range(body.chassis.wheel_count):
        body.chassis.wheels[
            index
        ].friction = _ANY_GRIP  # so that no tyre slides before it has felt the ground
    if body.keys.followed:
        follow_path(body, world.pieces, 0.0)
    else:
        place(rigid, rigid.position, rigid.heading, rigid.start_velocity, rigid.start_yaw_rate)


@inlined
def _starts_overlapped(world: World) -> bool:
    """If so, leaves the pair first in the list of neighbours."""
    for index in range(world.status[0].neighbours):
        pair = world.neighbours[index]
        if shallowest_face(world.bodies[pair.first], world.bodies[pair.second], 0j)[1] > TOUCHING:
            world.neighbours[0] = pair
            return True
    return False


@inlined
def _has_room(world: World) -> bool:
    """Whether each pair of neighbours could start a contact, a blow and a touch in the next step."""
    status = world.status[0]
    return (
        status.neighbours <= len(world.neighbours)
        and status.contacts + status.neighbours <= len(world.contacts)
        and status.blows + status.neighbours <= len(world.blows)
        and status.touches + status.neighbours <= len(world.touches)
    )


@inlined
def _all_at_rest(world: World) -> bool:
    status = world.status[0]
    for index in range(status.movers):
        body = world.bodies[index]
        waits = body.keys.followed and world.pieces[body.keys.piece].end < math.inf
        driven = body.chassis.throttle > 0 or (
            body.driver.present
            and not body.keys.followed
            and body.past.hit_at == math.inf
            and body.driver.acts_at == math.inf
        )
        moves = body.past.moved_at > status.step * status.dt - 0.1 or (
            status.wind != 0 and not is_still(body.rigid)
        )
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
