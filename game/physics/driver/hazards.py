"""What a driver takes for a hazard: something in sight that they would hit if both carried on."""

import math

from game.constants import GRAVITY
from game.physics.collision.shapes import box_centre, half_extent, outline_gap
from game.physics.core.compiler import compiled, inlined
from game.physics.core.driving import Check
from game.physics.core.parts import Body
from game.physics.core.vectors import Vector, dot, left_of, length, times
from game.physics.core.verlet import velocity, yaw_rate
from game.physics.core.world import World
from game.physics.driver.course import pose_on_course, regaining_of
from game.physics.driver.following import braking_needed
from game.physics.driver.pedals import SHARED_GRIP
from game.physics.driver.sight import in_sight, is_another
from game.physics.ground.land import footing_of
from game.physics.ground.look_up import ground_at
from game.physics.vehicle.after_impact import is_driven_on
from game.physics.vehicle.keyframed import pose_at

STRETCHES = 4  # of a course, each of which takes a ghost
CLOSE_SHAVE = 0.4  # m
CLOSE_TIME = 0.4  # s by which crossing paths must miss
_SHORTEST_LEAP, _LONGEST_LEAP = 0.02, 0.25  # s between imagined moments, while the two are near
SPARE_TIME = 0.6  # s that a driver allows, on top of what it takes them to stop
LONGEST_HORIZON = 60.0  # s
_STOPPING_LEAP = 0.1  # s between the places whose grip they reckon with
_STRIDE, _HEAD_UP = 5.0, 1.0  # m along the ground, and above it, from which the next place is looked for
_NEAR_ENOUGH = 0.3  # m
_SAME_WAY = 0.9  # cosine
_KERB = 0.5  # m by which two things on one road may stand at different heights
_SPEEDING_UP = 5.0  # m/s that either may gain within a leap, or that turning may add


@inlined
def _is_on_course(body: Body) -> bool:
    driver = body.driver
    if body.past.hit_at < math.inf:
        return driver.course.is_kept and is_driven_on(body)
    heeds = (
        min(driver.traffic.leader.room, driver.traffic.line.room) < math.inf and driver.habits.keeps_course
    )
    return (driver.course.is_kept or heeds) and driver.acts_at == math.inf and not driver.has_given_up


@inlined
def _allowed_by(check: Check, speed: float, ahead: float) -> float:
    """m that they will have gone at most, if they can keep behind it as they mean to."""
    return (
        max(check.room, 0.0) + check.speed * ahead
        if braking_needed(check, speed) <= check.hardest
        else math.inf
    )


@inlined
def _at_speed(way: Vector, speed: float) -> Vector:
    return times(speed / max(length(way), 1e-9), way)


@compiled
def _along_course(world: World, body: Body, ahead: float) -> tuple[Vector, float, Vector]:
    """Its place, heading and velocity in `ahead` s, as it makes up any speed that it has lost."""
    course, speed = body.driver.course, length(velocity(body.rigid))
    here = pose_on_course(world, body, course.piece, course.clock)
    lacking, regaining = max(length(here.velocity) - speed, 0.0), regaining_of(body, speed)
    gaining_for = min(lacking / regaining, ahead)
    lost = gaining_for * (lacking - regaining * gaining_for / 2) / max(length(here.velocity), 1e-9)  # s
    span, traffic, fastest = ahead - lost, body.driver.traffic, speed + regaining * ahead
    pose = pose_on_course(world, body, course.piece, course.clock + span)
    behind, at_line = _allowed_by(traffic.leader, speed, ahead), _allowed_by(traffic.line, speed, ahead)
    allowed, gone = min(behind, at_line), length(pose.position - here.position)
    while body.past.hit_at == math.inf and gone > allowed + _NEAR_ENOUGH:
        span *= allowed / gone
        fastest = min(fastest, traffic.leader.speed if behind < at_line else traffic.line.speed)
        pose = pose_on_course(world, body, course.piece, course.clock + span)
        gone = length(pose.position - here.position)
    return pose.position, pose.heading, _at_speed(pose.velocity, min(length(pose.velocity), fastest))


@inlined
def _has_a_plan(body: Body) -> bool:
    return body.keys.followed or _is_on_course(body)


@inlined
def _by_plan(world: World, body: Body, time: float, ahead: float) -> tuple[Vector, float, Vector]:
    if _is_on_course(body):
        return _along_course(world, body, ahead)
    pose = pose_at(world.pieces, body.keys.piece, time + ahead)
    return pose.position, pose.heading, pose.velocity


@compiled
def _imagine(world: World, ghost: Body, body: Body, time: float, ahead: float, by_keys: bool) -> Vector:
    """Puts the ghost where the body will be in `ahead` s, and returns its velocity there.

    Without `by_keys` it keeps the turn and the braking that anyone can see it has now.
    """
    ghost.shape.half_length, ghost.shape.half_width = body.shape.half_length, body.shape.half_width
    ghost.shape.offset = body.shape.offset
    if not body.rigid.moves:
        ghost.rigid.position, ghost.rigid.direction = body.rigid.position, body.rigid.direction
        return 0j
    if by_keys and _has_a_plan(body):
        ghost.rigid.position, heading, moving = _by_plan(world, body, time, ahead)
    elif by_keys and body.hitch.is_towed and _has_a_plan(world.bodies[body.hitch.other]):
        tow = world.bodies[body.hitch.other]
        place, heading, moving = _by_plan(world, tow, time, ahead)
        turn = heading - tow.rigid.heading
        behind = (body.rigid.position - tow.rigid.position) * complex(math.cos(turn), math.sin(turn))
        ghost.rigid.position, heading = place + behind, body.rigid.heading + turn
    else:
        moving = velocity(body.rigid)
        speed, slowing = length(moving), _slowing(world, body, time)
        lasts = min(ahead, speed / slowing) if slowing > 0 else ahead
        spent = lasts * (1 - slowing * lasts / (2 * speed)) if speed > 0 else 0.0  # at its present speed
        half_turn = yaw_rate(body.rigid) * spent / 2 if body.past.hit_at > time else 0.0
        chord = spent * (math.sin(half_turn) / half_turn if half_turn != 0 else 1.0)
        swing = complex(math.cos(half_turn), math.sin(half_turn))
        ghost.rigid.position = body.rigid.position + chord * moving * swing
        heading = body.rigid.heading + 2 * half_turn
        speed = max(speed - slowing * lasts, 0.0)
        moving = _at_speed(moving * swing * swing, speed)
        if by_keys and body.chassis.throttle > 0 and body.driver.aim_piece < 0 and not body.driver.by_hand:
            gained = _speed_gained(body, speed, ahead)
            ghost.rigid.position += gained * ahead / 2 * body.rigid.direction
            moving += gained * body.rigid.direction
    ghost.rigid.direction = complex(math.cos(heading), math.sin(heading))
    return moving


@compiled
def _speed_gained(body: Body, speed: float, ahead: float) -> float:
    """At its present throttle, as far as the grip and the engine allow."""
    traction = 0.0
    for index in range(body.chassis.wheel_count):
        wheel = body.chassis.wheels[index]
        if wheel.drive_share > 0:
            traction += wheel.friction * wheel.rest_load
    per_kg = body.chassis.throttle * body.rigid.inverse_mass * ahead
    return min(traction * per_kg, math.sqrt(speed * speed + 2 * body.chassis.power * per_kg) - speed)


@inlined
def _slowing(world: World, body: Body, time: float) -> float:
    if not body.keys.followed:
        wanted = body.chassis.brake * body.chassis.wheels[0].friction * GRAVITY
        return wanted if body.chassis.brake_force > 0 else 0.0
    pose = pose_at(world.pieces, body.keys.piece, time)
    return max(-dot(pose.acceleration, pose.velocity) / max(length(pose.velocity), 1e-9), 0.0)


@compiled
def _floor_under(world: World, body: Body, ghost: Body) -> float:
    """The height of what it will stand on where the ghost is, if it keeps to its own deck on the way."""
    floor, way = body.rigid.z - body.shape.cg_height, ghost.rigid.position - body.rigid.position
    if world.land.site[0].is_flat or not body.rigid.moves:
        return floor + (body.rigid.forward.z * dot(way, body.rigid.direction))
    strides = int(length(way) / _STRIDE) + 1
    for stride in range(1, strides + 1):
        floor = ground_at(world.land, body.rigid.position + way * (stride / strides), floor + _HEAD_UP).height
    return floor


@inlined
def _grip_at(world: World, body: Body, ghost: Body) -> tuple[float, float]:
    """m/s2 from the tyres and from the hill where the ghost is, and it is put on the ground there.

    The worst wheel decides, since uneven grip may spin the car.
    """
    ghost.rigid.z, slope, area, clearance = ground_at(
        world.land, ghost.rigid.position, ghost.rigid.z + _HEAD_UP
    )
    friction = math.inf
    for index in range(body.chassis.wheel_count):
        wheel = body.chassis.wheels[index]
        if clearance < body.shape.reach:
            area = ground_at(
                world.land,
                ghost.rigid.position + wheel.offset * ghost.rigid.direction,
                ghost.rigid.z + _HEAD_UP,
            ).area
        friction = min(friction, footing_of(world.land, area).friction * wheel.tyre_grip)
    return friction * GRAVITY, dot(slope, ghost.rigid.direction) * GRAVITY


@compiled
def time_to_stop(world: World, body: Body, time: float) -> float:
    """Seconds along their course to where they would come to rest, on the ground that lies ahead."""
    driver, ghost = body.driver, world.ghosts[0]
    ahead = driver.reaction_time + body.chassis.brake_rise / 2 + SPARE_TIME
    speed = length(_imagine(world, ghost, body, time, ahead, True))
    ghost.rigid.z = _floor_under(world, body, ghost)
    energy = speed * speed / 2  # J/kg
    while speed > 0 and ahead < LONGEST_HORIZON:
        grip, uphill = _grip_at(world, body, ghost)
        if driver.swerve != 0:
            grip *= SHARED_GRIP
        tailwind = max(dot(world.status[0].wind, ghost.rigid.direction) - math.sqrt(2 * energy), 0.0)
        blown = body.aerodynamics.frontal_drag * tailwind * tailwind * body.rigid.inverse_mass
        taken = (
            min(driver.braking, min(driver.hardest_braking, grip) + uphill - blown) * speed * _STOPPING_LEAP
        )
        if taken >= energy:
            return ahead + _STOPPING_LEAP * energy / taken
        ahead += _STOPPING_LEAP
        speed = length(_imagine(world, ghost, body, time, ahead, True))
        energy = min(energy - taken, speed * speed / 2)  # their course may slow sooner still
    return ahead


@compiled
def will_meet(
    world: World, body: Body, other: Body, time: float, knowing: bool, horizon: float, spare_time: float
) -> bool:
    """Leaps ahead by as much as the gap between the two allows. Crossing paths must miss by `spare_time`."""
    own_ghost, ghost, ahead = world.ghosts[0], world.ghosts[1], 0.0
    crossing = min(
        abs(dot(velocity(other.rigid) - velocity(body.rigid), other.rigid.direction)),
        length(velocity(other.rigid)),
    )
    crossing *= 1 - dot(body.rigid.direction, other.rigid.direction) ** 2
    while ahead < horizon:
        own = _imagine(world, own_ghost, body, time, ahead, True)
        moving = _imagine(world, ghost, other, time, ahead, knowing)
        ghost.shape.half_length += spare_time * min(
            crossing, length(moving)
        )  # one that has stopped is no nearer
        gap = outline_gap(own_ghost, ghost) - CLOSE_SHAVE
        if gap < 0 and (own != 0 or moving != 0):
            own_floor, floor = _floor_under(world, body, own_ghost), _floor_under(world, other, ghost)
            box = other.shape.boxes[0]  # a parapet goes on down to the underside of its deck
            underside = floor if other.rigid.moves else floor + box.centre.z - box.half.z
            return (
                own_floor < floor + other.shape.height + _KERB and underside < own_floor + body.shape.height
            )
        rate = length(own - moving) + _SPEEDING_UP
        far = (math.sqrt(rate * rate + 2 * GRAVITY * max(gap, 0.0)) - rate) / GRAVITY  # closing at 1 g
        ahead += max(min(gap / rate, _LONGEST_LEAP), far, _SHORTEST_LEAP)
    return False


@inlined
def _is_safely_followed(world: World, body: Body, index: int, time: float) -> bool:
    """Whether it is the one ahead or beyond that, and keeping their gap will do, however far it slows."""
    leader = body.driver.traffic.leader
    if not body.driver.habits.follows or leader.room == math.inf:
        return False
    ahead, speed = world.bodies[leader.which], length(velocity(body.rigid))
    if index != leader.which and not (ahead.hitch.present and index == ahead.hitch.other):
        other = world.bodies[index]
        gap = outline_gap(body, other)
        is_in_the_queue = other.chassis.rolls and dot(other.rigid.direction, body.rigid.direction) > _SAME_WAY
        return is_in_the_queue and gap > leader.room and speed * speed <= 2 * leader.hardest * gap
    slowing = _slowing(world, world.bodies[ahead.hitch.other] if ahead.hitch.is_towed else ahead, time)
    room = max(leader.room, 0.0) + leader.speed * leader.speed / (2 * max(slowing, 1e-9))
    return braking_needed(leader, speed) <= leader.hardest and speed * speed <= 2 * leader.hardest * room


@compiled
def _mark_out_course(world: World, body: Body, time: float) -> None:
    """Makes the last ghosts into boxes that between them cover all the ground that it will pass over."""
    ghost, lasts = world.ghosts[0], body.driver.horizon / STRETCHES
    for stretch in range(STRETCHES):
        cover, origin, way, low, high = world.ghosts[2 + stretch], 0j, 1 + 0j, 0j, 0j
        for moment in range(3):
            _imagine(world, ghost, body, time, lasts * (stretch + moment / 2), True)
            if moment == 0:
                origin, way = box_centre(ghost), ghost.rigid.direction
            middle = (box_centre(ghost) - origin) * way.conjugate()
            half = complex(half_extent(ghost, way), half_extent(ghost, left_of(way)))
            low = complex(min(low.real, (middle - half).real), min(low.imag, (middle - half).imag))
            high = complex(max(high.real, (middle + half).real), max(high.imag, (middle + half).imag))
        bulge = GRAVITY * lasts * lasts / 32  # m from a straight line between two moments, at 1 g
        cover.rigid.position, cover.rigid.direction = origin + (low + high) / 2 * way, way
        cover.shape.half_length = (high - low).real / 2 + bulge
        cover.shape.half_width = (high - low).imag / 2 + bulge


@inlined
def _is_by_the_course(world: World, other: Body) -> bool:
    gap = math.inf
    for stretch in range(STRETCHES):
        gap = min(gap, outline_gap(world.ghosts[2 + stretch], other))
    return gap < CLOSE_SHAVE


@compiled
def find_hazard(world: World, own: int, time: float) -> int:
    """The first body that is a hazard, or -1.

    It must look like one from how it moves now, so that nobody foresees a turn. It must also be one by its
    keys, so that nobody brakes for oncoming traffic on a bend, or for a car that is about to give way.
    """
    status, body, is_marked_out = world.status[0], world.bodies[own], False
    for index in range(len(world.bodies)):
        other = world.bodies[index]
        if other.shape.material.overhead or other.shape.is_kerb:  # they judge a deck by its edge
            continue
        closing = length(velocity(body.rigid)) + length(velocity(other.rigid)) + 2 * _SPEEDING_UP
        within = min(closing * body.driver.horizon, status.visibility) + body.shape.reach + other.shape.reach
        if (
            not is_another(world.bodies, own, index)
            or length(other.rigid.position - body.rigid.position) > within
        ):
            continue
        if not other.rigid.moves:
            if not is_marked_out:
                _mark_out_course(world, body, time)
                is_marked_out = True
            if not _is_by_the_course(world, other):
                continue
        if (
            not _is_safely_followed(world, body, index, time)
            and will_meet(world, body, other, time, True, body.driver.horizon, CLOSE_TIME)
            and will_meet(world, body, other, time, False, body.driver.horizon, CLOSE_TIME)
            and in_sight(world.land, world.bodies, own, index, status.visibility, status.dark)
        ):
            return index
    return -1
