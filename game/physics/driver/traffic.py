"""A driver in traffic: they slow for the one ahead and for lines, and go on once a hazard is past."""

import math

from game.physics.core.compiler import apart, compiled, inlined
from game.physics.core.parts import NOBODY, Body
from game.physics.core.vectors import dot, length
from game.physics.core.verlet import velocity
from game.physics.core.world import World
from game.physics.driver.course import CRAWL
from game.physics.driver.following import find_leader, gaining_allowed
from game.physics.driver.hazards import CLOSE_TIME, find_hazard, will_meet
from game.physics.driver.obeying import LINE_TIME, find_line
from game.physics.driver.pedals import grip_under

RECKONING = 0.1  # s between judgements of the room that they have
_CLEAR_FOR, _TO_REACH_IT = 1.0, 20.0  # s


@apart
def heed_traffic(world: World, own: int, time: float) -> float:
    """m/s2 that they may gain at most. While they look away, they go by what they last saw."""
    status, body = world.status[0], world.bodies[own]
    driver, traffic, habits = body.driver, body.driver.traffic, body.driver.habits
    speed, grip = dot(velocity(body.rigid), body.rigid.direction), grip_under(body)
    traffic.leader.room -= (speed - traffic.leader.speed) * status.dt
    traffic.line.room -= speed * status.dt
    if traffic.line.speed > 0 and traffic.line.room < 0:
        traffic.limit, traffic.line.room = traffic.line.speed, math.inf
    if status.step % round(RECKONING / status.dt) == 0 and not driver.away_from <= time < driver.away_until:
        if habits.follows:
            find_leader(world, own, grip)
        if habits.obeys:
            find_line(world, own, time, grip, RECKONING)
    behind = gaining_allowed(traffic.leader, speed, habits.time_gap, grip)
    traffic.is_queued = behind <= CRAWL and abs(speed) + traffic.leader.speed < CRAWL / 10
    return min(behind, gaining_allowed(traffic.line, speed, LINE_TIME, grip))


@inlined
def _is_way_clear(world: World, own: int, time: float) -> bool:
    body = world.bodies[own]
    driver = body.driver
    acts_at, was_kept = driver.acts_at, driver.course.is_kept
    driver.acts_at, driver.course.is_kept = math.inf, True  # so that they imagine going on
    is_clear = find_hazard(world, own, time) < 0
    if is_clear and driver.hazard != NOBODY:  # from a standstill, it may be further off than they look
        hazard = world.bodies[driver.hazard]
        stands = length(velocity(hazard.rigid)) < CRAWL
        is_clear = not (stands and will_meet(world, body, hazard, time, True, _TO_REACH_IT, CLOSE_TIME))
    driver.acts_at, driver.course.is_kept = acts_at, was_kept
    return is_clear


@compiled
def _forget_hazard(body: Body, time: float) -> None:
    driver, past = body.driver, body.driver.reacted
    past.count, past.went_on_at, past.clear_since = past.count + 1, time, math.inf
    past.hazard, past.visible_at = driver.hazard, driver.visible_at
    past.noticed_at, past.acts_at = driver.noticed_at, driver.acts_at
    driver.hazard = NOBODY
    driver.visible_at = driver.noticed_at = driver.acts_at = math.inf


@apart
def go_on_if_clear(world: World, own: int, time: float) -> None:
    """For one who has braked for a hazard. They are then ready for the next."""
    status, body = world.status[0], world.bodies[own]
    past, looks = body.driver.reacted, not body.driver.away_from <= time < body.driver.away_until
    if status.step % round(RECKONING / status.dt) != 0 or not looks:
        return
    slides = length(velocity(body.rigid)) - abs(dot(velocity(body.rigid), body.rigid.direction)) > CRAWL
    is_clear = not slides and _is_way_clear(world, own, time)
    past.clear_since = min(past.clear_since, time) if is_clear else math.inf
    if time >= past.clear_since + _CLEAR_FOR - status.dt / 2:
        _forget_hazard(body, time)
