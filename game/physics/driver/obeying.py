"""Lights, lines, signs and level crossings: the nearest that a driver must stop at, and their limit."""

import math

from game.physics.collision.shapes import box_centre, is_there
from game.physics.core.compiler import compiled, inlined
from game.physics.core.driving import GATE, GIVE_WAY, LIGHT, SPEED_SIGN, STOP, ZEBRA, StopLine
from game.physics.core.parts import Body
from game.physics.core.vectors import dot, length
from game.physics.core.verlet import velocity
from game.physics.core.world import World
from game.physics.driver.course import CRAWL, regaining_of
from game.physics.driver.following import FIRM, GENTLE, OTHER_LEVEL, is_on_their_level, range_of
from game.physics.driver.hazards import will_meet
from game.physics.driver.pedals import SHARED_GRIP
from game.physics.driver.room import room_to
from game.physics.driver.sight import is_another

BOOM_RISING = 4.0  # s
LINE_TIME = 1.0  # s, in place of the gap in time that they keep behind a vehicle
_SHORT_OF_IT, _AT_IT = 1.0, 2.0  # m before a line that they stop, and within which that counts
_FULL_STOP = 1.0  # s
_FACING = 0.5  # a cosine
_GAP_WANTED = 2.0  # s by which they want to miss other traffic
_GAP_HORIZON = 7.0  # s that they allow for getting across, at least
_JUNCTION = 25.0  # m
_ZEBRA_DEPTH, _ZEBRA_SIDE = 2.5, 1.5  # m from its middle, and past its ends, within which somebody uses it
_ZEBRA_SETBACK = 2.0  # m
_NOTICE = 5.0  # s before somebody gets to it
_TRAIN_SIDE = 2.5  # m from the middle of a track that a tail must be
_WALKING = 3.0  # m/s


@inlined
def _is_train_due(world: World, line: StopLine) -> bool:
    for index in range(world.status[0].movers):
        train = world.bodies[index]
        if train.rails.present and is_there(train):
            way = line.crossing - box_centre(train)
            closing = dot(velocity(train.rigid), way) / max(length(way), 1e-9)
            if length(way) - train.shape.half_length - line.reach <= max(closing, 0.0) * line.warning:
                return True
    return False


@inlined
def _is_zebra_used(world: World, line: StopLine) -> bool:
    for index in range(world.status[0].movers):
        other = world.bodies[index]
        place = (other.rigid.position - line.middle) * line.facing.conjugate()
        moving = velocity(other.rigid) * line.facing.conjugate()
        if other.balance.present and is_there(other) and abs(other.rigid.z - line.z) < OTHER_LEVEL:
            beside = abs(place.imag) - line.half_width
            is_coming = place.imag * moving.imag <= 0 and beside < _ZEBRA_SIDE + _NOTICE * abs(moving.imag)
            crosses = abs(moving.real) <= min(abs(moving.imag), _WALKING) + CRAWL
            if abs(place.real) < _ZEBRA_DEPTH and crosses and (beside < 0 or is_coming):
                return True
    return False


@compiled
def _must_give_way(world: World, own: int, time: float) -> bool:
    """Whether going on would bring them near anybody who is not simply ahead of them or behind."""
    body = world.bodies[own]
    last = world.bodies[body.hitch.other] if body.hitch.present else body
    across = _JUNCTION + length(last.rigid.position - body.rigid.position) + 2 * last.shape.half_length
    horizon = _GAP_WANTED + max(_GAP_HORIZON, math.sqrt(2 * across / regaining_of(body, 0.0)))
    for index in range(world.status[0].movers):
        other = world.bodies[index]
        if not is_another(world.bodies, own, index):
            continue
        is_in_line = dot(other.rigid.direction, body.rigid.direction) > 0.9 and (
            abs(((other.rigid.position - body.rigid.position) * body.rigid.direction.conjugate()).imag) < 2
        )
        moves = length(velocity(other.rigid)) > CRAWL or other.chassis.throttle > 0
        if (
            moves
            and not is_in_line
            and (
                will_meet(world, body, other, time, True, horizon, _GAP_WANTED)
                or (body.hitch.present and will_meet(world, last, other, time, True, horizon, _GAP_WANTED))
            )
        ):
            return True
    return False


@inlined
def _room_to_line(world: World, body: Body, line: StopLine, within: float) -> float:
    """Infinite for one that they won't cross the way that it faces, or whose front has."""
    away = line.middle - box_centre(body)
    if (
        length(away) > min(within, world.status[0].visibility) + body.shape.reach
        or dot(away, body.rigid.direction) < 0
        or not is_on_their_level(body, line.z, length(away))
    ):
        return math.inf
    bar = world.ghosts[1]
    bar.rigid.position, bar.rigid.direction = line.middle, line.facing
    bar.shape.offset, bar.shape.half_length, bar.shape.half_width = 0j, 0.0, max(line.half_width - 1, 0.1)
    room, way = room_to(world, body, bar, within)
    return room if room > 0 and dot(way, line.facing) > _FACING else math.inf


@inlined
def _braking_for(world: World, own: int, index: int, time: float, most: float) -> float:
    """m/s2 that they would use to stop at this line now, or 0 if it lets them by."""
    line, traffic = world.stop_lines[index], world.bodies[own].driver.traffic
    if line.kind == LIGHT:
        into = (time + line.offset) % line.cycle
        return 0.0 if into < line.green else min(FIRM, most) if into < line.green + line.amber else most
    if line.kind == GATE:
        if _is_train_due(world, line):
            line.shut_until = time + BOOM_RISING
        return most if time < line.shut_until else 0.0
    if line.kind == ZEBRA:
        return most if _is_zebra_used(world, line) else 0.0
    if line.kind == STOP and traffic.cleared_line != index:
        return most
    return most if line.kind in (STOP, GIVE_WAY) and _must_give_way(world, own, time) else 0.0


@inlined
def _keep_crossings_clear(world: World, body: Body, held_by: int, within: float, most: float) -> None:
    """They wait at a level crossing until there is room for them on its far side."""
    leader, check, speed = body.driver.traffic.leader, body.driver.traffic.line, length(velocity(body.rigid))
    last = world.bodies[body.hitch.other] if body.hitch.present else body
    own = length(box_centre(last) - box_centre(body)) + last.shape.half_length + body.shape.half_length
    free = leader.room + leader.speed * leader.speed / (2 * GENTLE)
    free = min(free, check.room) if check.speed == 0 else free
    for index in range(len(world.stop_lines)):
        line = world.stop_lines[index]
        room = _room_to_line(world, body, line, within) if line.kind == GATE else math.inf
        across = dot(line.crossing - line.middle, line.facing) + _TRAIN_SIDE
        can_stop = index == held_by or speed * speed <= 2 * most * room
        if can_stop and room - _SHORT_OF_IT < check.room and free < room + across + own:
            check.which, check.room, check.speed, check.hardest = index, room - _SHORT_OF_IT, 0.0, most


@compiled
def find_line(world: World, own: int, time: float, grip: float, elapsed: float) -> None:
    """They go through one that they can't stop for, unless they are braking for it already."""
    body = world.bodies[own]
    traffic, speed, within = body.driver.traffic, length(velocity(body.rigid)), range_of(body, grip)
    check = traffic.line
    held_by = check.which if check.room < math.inf else -1
    traffic.stood_for = traffic.stood_for + elapsed if check.room < _AT_IT and speed < CRAWL / 10 else 0.0
    if traffic.stood_for >= _FULL_STOP:
        traffic.cleared_line = held_by
    check.room = math.inf  # so that they imagine going on
    most = min(body.driver.braking, min(body.driver.hardest_braking, grip))
    nearest, least, its_speed, hardest = -1, math.inf, 0.0, 0.0
    for index in range(len(world.stop_lines)):
        line = world.stop_lines[index]
        room = _room_to_line(world, body, line, within)
        if room == math.inf:
            continue
        if line.kind == SPEED_SIGN:
            traffic.limit = line.limit if room < speed * elapsed + _SHORT_OF_IT else traffic.limit
            allowed, braking = line.limit, min(FIRM, SHARED_GRIP * grip)
            room += allowed * LINE_TIME  # they keep no gap to it
        else:
            allowed, braking = 0.0, _braking_for(world, own, index, time, most)
            braking *= index == held_by or speed * speed <= 2 * braking * room
            room -= _SHORT_OF_IT + (_ZEBRA_SETBACK if line.kind == ZEBRA else 0.0)
        # The one that allows the least speed here.
        if braking > 0 and room + allowed * allowed / FIRM < least + its_speed * its_speed / FIRM:
            nearest, least, its_speed, hardest = index, room, allowed, braking
    check.which, check.room, check.speed = nearest, least, its_speed
    check.hardest = most if its_speed == 0 else hardest
    _keep_crossings_clear(world, body, held_by, within, most)
