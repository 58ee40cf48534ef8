"""A driver who reacts: they keep to their keys until they act or lose grip, then drive through the tyres."""

import math

from game.constants import GRAVITY
from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import STRAIGHT, Body
from game.physics.core.vectors import Vector, cross, dot, left_of, length
from game.physics.core.verlet import velocity
from game.physics.core.world import World
from game.physics.driver.course import (
    AIM_LEAP,
    AIM_TIME,
    FURTHEST_AIM,
    LEAST_AIM,
    facing_of,
    keep_course,
    keep_place,
    pose_on_course,
    take_over,
    watch_progress,
    wish_of,
)
from game.physics.driver.hazards import find_hazard, time_to_stop
from game.physics.driver.pedals import (
    OVERSTEERING,
    SHARED_GRIP,
    brake,
    gradient_under,
    grip_under,
    is_sliding,
    sharpest_turn,
    steer,
    throttle_to_climb,
)
from game.physics.driver.traffic import RECKONING, go_on_if_clear, heed_traffic
from game.physics.vehicle.after_impact import give_up, is_driven_on, is_wrecked, let_go
from game.physics.vehicle.keyframed import pose_at
from game.physics.vehicle.mishaps import is_dozing

GLANCE = 1 / 60  # s between looks
_TRIFLE = 0.05  # m/s2
_SKIDDING = 2.0  # m/s, below which a tyre that slides is no loss of control
_SPINNING = 0.5  # the tangent of the slip angle


@compiled
def _watch(world: World, own: int, time: float) -> None:
    body = world.bodies[own]
    driver = body.driver
    away = driver.away_from <= time < driver.away_until
    if driver.noticed_at < math.inf or (away and driver.visible_at < math.inf):
        return
    status = world.status[0]
    if driver.horizon == 0 or status.step % round(RECKONING / status.dt) == 0:
        driver.horizon = max(driver.look_ahead, driver.foresight * time_to_stop(world, body, time))
        driver.longest_horizon = max(driver.longest_horizon, driver.horizon)
    hazard = find_hazard(world, own, time)
    if hazard >= 0:
        driver.visible_at = min(driver.visible_at, time) if hazard == driver.hazard else time
        driver.hazard = hazard
        if not away:
            driver.noticed_at = time
            driver.noticed_from, driver.noticed_facing = body.rigid.position, body.rigid.direction


@inlined
def _read_inputs(world: World, body: Body, time: float) -> None:
    driver = body.driver
    while driver.next_input < driver.end_input and world.inputs[driver.next_input].time <= time + 1e-6:
        driver.input = world.inputs[driver.next_input]
        driver.next_input += 1
        driver.steered_by_hand |= driver.input.steer != 0
        avoiding = driver.input.brake > 0 or driver.input.steer != 0
        if avoiding or driver.input.throttle > 0:
            take_over(body, time)
    if time >= driver.noticed_at and (driver.input.brake > 0 or driver.input.steer != 0):
        driver.acts_at = min(driver.acts_at, time)


@compiled
def _aim(world: World, body: Body, time: float, speed: float) -> tuple[Vector, float]:
    """A point ahead on their course, in the body's frame, and the speed that their keys have there."""
    rigid = body.rigid
    driver, reach = body.driver, max(LEAST_AIM, AIM_TIME * abs(speed))
    if driver.aim_piece < 0:  # no keys: straight on
        along = driver.noticed_facing if driver.acts_at < math.inf else rigid.direction
        start = driver.noticed_from if driver.acts_at < math.inf else rigid.position
    elif driver.steers == STRAIGHT and driver.acts_at < math.inf:
        start, along = driver.noticed_from, driver.noticed_facing
    else:
        pose = pose_at(world.pieces, driver.aim_piece, driver.aim_time)
        keeps_to_keys = driver.acts_at == math.inf and not driver.by_hand
        while length(pose.position - rigid.position) < reach and driver.aim_time < time + FURTHEST_AIM:
            if keeps_to_keys and pose.velocity == 0 and driver.aim_time > time:
                break  # they aim no further than a wait until it is over
            driver.aim_time += AIM_LEAP
            pose = pose_at(world.pieces, pose.piece, driver.aim_time)
        driver.aim_piece = pose.piece
        aside = driver.swerve * left_of(complex(math.cos(pose.heading), math.sin(pose.heading)))
        point = pose.position + (aside if driver.acts_at < math.inf else 0j)
        is_passed = dot(pose.position - rigid.position, pose.velocity) < 0  # they never drive back for it
        return (point - rigid.position) * rigid.direction.conjugate(), length(pose.velocity) * (not is_passed)
    point = start + along * complex(
        dot(rigid.position - start, along) + math.copysign(reach, speed), driver.swerve
    )
    return (point - rigid.position) * rigid.direction.conjugate(), abs(speed)


@compiled
def _control(world: World, body: Body, time: float) -> None:
    chassis, dt = body.chassis, world.status[0].dt
    driver, speed, grip = body.driver, dot(velocity(body.rigid), body.rigid.direction), grip_under(body)
    aim, planned_speed = _aim(world, body, time, speed)
    distance = max(length(aim), 0.5)
    curvature = 2 * aim.imag / distance**2  # of the arc through the aim: pure pursuit
    most = sharpest_turn(body, grip, speed)
    chassis.throttle = 0.0
    if driver.by_hand:
        brake(body, driver.input.brake * driver.braking if driver.input.brake > 0 else -math.inf, grip, speed)
        chassis.throttle = driver.input.throttle if driver.input.brake == 0 else 0.0
        if driver.steered_by_hand:
            curvature = driver.input.steer * min(most, chassis.tightest_curvature)
    elif driver.acts_at < math.inf:
        brake(
            body,
            min(driver.braking, SHARED_GRIP * grip) if driver.swerve != 0 else driver.braking,
            grip,
            speed,
        )
    else:
        gaining = (planned_speed**2 - speed * speed) / (2 * distance)
        stops = aim.real * speed < 0 or (planned_speed == 0 and speed == 0)  # overshot, or has arrived
        brake(body, grip if stops else -gaining, grip, speed)
        pulling = gaining + GRAVITY * gradient_under(body)
        if pulling > 0 and aim.real > 0 and not (is_sliding(body) or stops):
            chassis.throttle = min(pulling / max(grip, 1e-9) + throttle_to_climb(body, grip), SHARED_GRIP)
        if abs(cross(body.rigid.direction, velocity(body.rigid))) > _SKIDDING + _SPINNING * abs(speed):
            driver.slides_at = min(driver.slides_at, time)
        watch_progress(body, planned_speed > 0 and aim.real > 0, speed, time, dt)
    steer(body, curvature, most * (OVERSTEERING if driver.slides_at < math.inf else 1.0), dt)


@compiled
def _drive_on(world: World, body: Body, time: float) -> None:
    """After a touch. They heed nothing more, and a person takes over again by moving a control."""
    driver = body.driver
    if driver.by_hand and not is_wrecked(body):
        _read_inputs(world, body, time)
        driver.drives_on |= driver.input.time > body.past.hit_at
    if not is_driven_on(body):
        return
    if is_wrecked(body):
        give_up(body, time)
        let_go(body)
    elif time <= body.past.hit_at + driver.delay and not driver.by_hand:
        body.chassis.throttle = 0.0
    elif driver.by_hand and (driver.input.time > 0 or driver.input.throttle + driver.input.brake > 0):
        if driver.aim_piece < 0 and driver.course.has_keys:
            driver.aim_time, driver.aim_piece = driver.course.clock, driver.course.piece
        _control(world, body, time)
    else:
        keep_course(world, body, time, math.inf, math.inf)


@inlined
def _is_held_back(world: World, body: Body, most_gaining: float) -> bool:
    """Whether the traffic allows less than their keys ask for."""
    here = pose_on_course(world, body, body.driver.course.piece, body.driver.course.clock)
    speed = dot(here.velocity, facing_of(here))
    return speed > 0 and (
        most_gaining < wish_of(here, speed, math.inf) - _TRIFLE or speed > body.driver.traffic.limit
    )


@inlined
def _keep_course_in_traffic(world: World, body: Body, time: float, most_gaining: float) -> None:
    keep_course(world, body, time, most_gaining, body.driver.traffic.limit)
    if is_sliding(body) and length(velocity(body.rigid)) > _SKIDDING:
        body.driver.slides_at = min(body.driver.slides_at, time)


@inlined
def _react(world: World, own: int, time: float) -> None:
    status, body = world.status[0], world.bodies[own]
    driver, habits = body.driver, body.driver.habits
    most_gaining = heed_traffic(world, own, time) if habits.follows or habits.obeys else math.inf
    if habits.goes_on and driver.acts_at < math.inf:
        go_on_if_clear(world, own, time)
    if status.step % max(1, round(GLANCE / status.dt)) == 0:
        _watch(world, own, time)
    if driver.by_hand:
        _read_inputs(world, body, time)
    elif driver.acts_at == math.inf and time > driver.noticed_at + driver.reaction_time - status.dt / 2:
        driver.acts_at = time
        take_over(body, time)
        if driver.course.is_kept and driver.course.has_keys:
            driver.aim_time, driver.aim_piece = driver.course.clock, driver.course.piece
    if body.keys.followed and body.keys.overworked:
        driver.slides_at = time
        take_over(body, time)
    if body.keys.followed and (
        habits.through_tyres or (habits.keeps_course and _is_held_back(world, body, most_gaining))
    ):
        take_over(body, time)
    if body.keys.followed:
        return
    if habits.keeps_course and driver.acts_at == math.inf:
        _keep_course_in_traffic(world, body, time, most_gaining)
    # One with a `start` leaves the controls where the file put them until there is a reason.
    elif driver.aim_piece >= 0 or driver.acts_at < math.inf or driver.by_hand:
        _control(world, body, time)


@compiled
def drive(world: World, own: int) -> None:
    status, body = world.status[0], world.bodies[own]
    driver, time = body.driver, status.step * status.dt
    if driver.has_given_up:
        return
    if driver.drives_on or driver.by_hand or driver.habits.keeps_course:
        keep_place(world, body, time)
    if is_dozing(body):
        return
    if body.past.hit_at < math.inf:
        _drive_on(world, body, time)
    elif driver.present and body.balance.fell_at == math.inf:
        _react(world, own, time)
