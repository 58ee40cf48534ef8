"""The end of a body's step: its frame is written, and it falls asleep once it has been still for a while."""

import math

from game.physics.core.axes import out_of, plan, raised, size
from game.physics.core.compiler import compiled, inlined
from game.physics.core.log import Frame
from game.physics.core.parts import CORNERS, Body
from game.physics.core.space import Space, crossed, put
from game.physics.core.vectors import dot, length
from game.physics.core.verlet import axes_of, centre, count_turns, motion, own_spin, set_motion, stop
from game.physics.core.world import Status
from game.physics.vehicle.footing import gap_over

AT_REST = 0.02  # m/s, at the fastest corner
_CALM, _CALM_FOR = 0.003, 0.25  # a body that stays within so many m for so many s is still
_LEANING_CALM = 0.01  # m, for wrecks that lean on each other, which never quite stop working
_BOBBING = 0.005  # m/s
_ROCKING = 0.08  # m/s
_FIDGETING = 0.2  # m/s
_STEADY = 2e-3  # m/s2
_FALLING_FOR = 1.0  # s


@inlined
def is_settled(body: Body) -> bool:
    """Whether its springs have nothing left to do."""
    return body.ride.calm_for > _CALM_FOR


@inlined
def _is_left_alone(body: Body, time: float) -> bool:
    busy = body.keys.followed or body.balance.seated or body.chassis.throttle > 0
    has_a_say = body.driver.by_hand or (
        body.driver.present if body.past.hit_at == math.inf else body.driver.drives_on
    )
    busy |= has_a_say and not body.driver.has_given_up
    braked = body.past.hit_at == math.inf or body.chassis.brake == body.chassis.impact_brake
    if body.balance.fell_at < math.inf:
        return time > body.balance.fell_at + _FALLING_FOR
    return braked and not busy


@inlined
def _stays_put(body: Body, time: float) -> bool:
    rigid, was = body.rigid, body.ride.calm_at
    if body.ride.calm_for == 0:
        put(was[0], centre(rigid))
        put(was[1], rigid.forward)
        put(was[2], rigid.left)
    turned = (
        size(rigid.forward - was[1]) * body.shape.radius + size(rigid.left - was[2]) * body.shape.half_width
    )
    # A sleeper keeps the room that it fell asleep in, or whatever passes by would wake it.
    leans = body.schedule.asleep or body.past.pressed_at > time - _CALM_FOR
    return size(centre(rigid) - was[0]) + turned < (_LEANING_CALM if leans else _CALM)


@inlined
def _watch_motion(status: Status, body: Body, moving: Space, turning: Space, time: float) -> None:
    """Counts the coming step's travel towards the limits of what has been looked up."""
    schedule, ride, plane = body.schedule, body.ride, body.chassis.wheels[0].plane
    schedule.speed = size(moving) + size(turning) * body.shape.radius
    schedule.sinking = abs(moving @ plane.normal) + size(crossed(turning, plane.normal)) * body.shape.radius
    schedule.swept += schedule.speed * status.dt
    schedule.hull_gap -= schedule.sinking * status.dt
    if schedule.swept > schedule.listed_until:
        status.neighbours_stale = True
    seen = schedule.speed
    if body.keys.followed or ride.is_parked:  # rocking on its springs is not moving
        seen = length(plan(moving)) + abs(turning.z) * body.shape.reach
    if body.keys.followed:
        is_steady = dot(ride.acceleration, ride.acceleration) < _STEADY**2 and (plane.slope == 0 or seen == 0)
        is_calm = is_steady and schedule.sinking < _BOBBING
    else:
        is_calm = schedule.speed < _FIDGETING and _stays_put(body, time)
    if body.hitch.present and ride.rolled_over_at == math.inf:  # it is never held still, so it rocks
        seen = max(length(plan(moving)) + abs(turning.z) * body.shape.reach - _ROCKING, 0.0)
    if seen > AT_REST:
        body.past.moved_at = time
    ride.calm_for = ride.calm_for + status.dt if is_calm else 0.0


@inlined
def _heave(body: Body) -> float:
    """Over the ground that suits it best, since a wheel may hang over an edge."""
    chassis, heave = body.chassis, math.inf
    for index in range(1 if chassis.is_on_even_ground else chassis.wheel_count):
        over = gap_over(chassis.wheels[index].plane, centre(body.rigid)) - body.shape.cg_height
        heave = over if abs(over) < abs(heave) else heave
    return heave


@compiled
def record_frame(status: Status, body: Body, frame: Frame, step: int) -> None:
    rigid, chassis, time = body.rigid, body.chassis, step * status.dt
    heading = rigid.heading
    count_turns(rigid)
    if body.keys.followed:  # exactly as the keys say
        rigid.heading = heading
    moving, own = motion(rigid), own_spin(rigid)
    turning = out_of(axes_of(rigid), own)
    _watch_motion(status, body, moving, turning, time)
    body.past.pushed_earlier = body.past.pushed
    body.schedule.asleep = is_settled(body) and _is_left_alone(body, time)
    if body.schedule.asleep:
        stop(rigid)
        moving = own = turning = Space(0, 0, 0)
        body.schedule.speed = 0.0
    elif body.keys.followed and is_settled(body) and body.schedule.sinking > 0:
        set_motion(rigid, raised(plan(moving), 0.0), Space(0, 0, turning.z / rigid.inverse_inertia))

    middle = centre(rigid) + body.balance.drop * rigid.up  # the same point of a machine, with no jump
    frame.x, frame.y, frame.z = middle.x, middle.y, middle.z
    frame.vx, frame.vy, frame.vz, frame.yaw_rate = moving.x, moving.y, moving.z, turning.z
    frame.wx, frame.wy, frame.wz = own.x, own.y, own.z
    frame.heading = rigid.heading
    frame.pitch, frame.roll = rigid.pitch + body.balance.pitch, rigid.roll + body.balance.roll
    frame.heave = _heave(body)
    frame.rolled, frame.brake = chassis.rolled, chassis.brake
    frame.curvature, frame.surface = chassis.curvature, chassis.surface
    for corner in range(CORNERS):
        frame.slip[corner] = frame.travel[corner] = 0.0
    marks = body.past.moved_at == time and not body.keys.absent
    for index in range(chassis.wheel_count):
        wheel = chassis.wheels[index]
        frame.travel[wheel.corner] = wheel.travel
        if marks and wheel.load > 0 and wheel.slip > frame.slip[wheel.corner]:
            frame.slip[wheel.corner] = wheel.slip
    if (
        body.keys.followed
        or min(chassis.brake, chassis.braking) < 1
        or chassis.anti_lock
        or chassis.brake_force == 0
    ):
        chassis.rolled += (moving @ rigid.forward) * status.dt
