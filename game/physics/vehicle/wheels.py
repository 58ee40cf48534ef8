"""Gravity, and what the ground does to a body through its wheels, for one step.

The sums are in the body's own axes, in N s and N m s. Springs and tyres have a loop each, since two short
loops run quicker than one long one.
"""

import math
from typing import NamedTuple

from game.constants import GRAVITY
from game.physics.core.axes import into, out_of, plan, raised, size
from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import Body, Wheel
from game.physics.core.space import Space, crossed
from game.physics.core.vectors import Vector, clamp, dot, times
from game.physics.core.verlet import axes_of, hold, kick, kinetic_energy, motion, own_momentum, spin_from
from game.physics.vehicle.suspension import MOST_SLANT, climb, sidewall_force, wheel_load
from game.physics.vehicle.tyres import grip_of, resistance_of, tyre_impulse

_DROOP = 0.03  # m past its rebound stop, at which a wheel is surely off the ground
_NO_SLOPE = complex(math.inf, 0)


class Push(NamedTuple):
    impulse: Space
    moment: Space


@inlined
def _along_ground(normal: Space) -> tuple[Space, Space]:
    """Ahead and to the left, on ground that has this normal."""
    scale = 1 / math.sqrt(normal.y * normal.y + normal.z * normal.z + 1e-12)
    aside = Space(0, scale * normal.z, -scale * normal.y)
    return crossed(aside, normal), aside


@inlined
def _in_wheel(wheel: Wheel, velocity: Space, ahead: Space, aside: Space) -> Vector:
    return complex(velocity @ ahead, velocity @ aside) * wheel.direction.conjugate()


@compiled
def _meet_step(
    wheel: Wheel, gap: float, slant: float, velocity: Space, normal: Space, dt: float
) -> tuple[float, float]:
    """For a wheel at a kerb or a ledge: its gap from the level that it rides on, and how fast that rises."""
    upright, gap = wheel.plane.normal.z, gap - wheel.ledge
    hanging = max(wheel.rebound * slant - gap, 0.0) / upright
    wheel.buried = clamp(wheel.buried + wheel.ledge - wheel.on_ledge, 0.0, hanging)
    wheel.on_ledge, wheel.ledge = wheel.ledge, 0.0
    gap += wheel.buried * upright
    travel = times(dt, _in_wheel(wheel, velocity, *_along_ground(normal)))
    gained, wheel.steepness = climb(wheel, gap / slant, travel)
    return gap, gained * upright / dt


@inlined
def _support(body: Body, moving: Space, turning: Space, dt: float) -> tuple[Push, int]:
    """Square to the ground, from the springs; and how many wheels are on it."""
    rigid, chassis, floor = body.rigid, body.chassis, -body.shape.cg_height
    impulse = moment = normal = Space(0, 0, 0)
    slope, grounded = _NO_SLOPE, 0
    above = slant = per_slant = 0.0
    for index in range(chassis.wheel_count):
        wheel = chassis.wheels[index]
        if wheel.plane.slope != slope:
            slope, normal = wheel.plane.slope, into(axes_of(rigid), +wheel.plane.normal)
            above, slant = rigid.z - dot(slope, rigid.position), max(normal.z, MOST_SLANT)
            per_slant = 1 / slant
        arm = raised(wheel.offset, floor)
        gap, lifting = (above - wheel.plane.level) * wheel.plane.normal.z + arm @ normal, 0.0
        wheel.steepness = 0.0
        if wheel.buried + wheel.ledge + wheel.on_ledge > 0:
            gap, lifting = _meet_step(wheel, gap, slant, moving + crossed(turning, arm), normal, dt)
        wheel.rise = rise = gap * per_slant
        wheel.travel = travel = -clamp(rise, -wheel.jounce, wheel.rebound)
        lever = crossed(arm + Space(0, 0, travel), normal)
        rate = (moving @ normal + turning @ lever - lifting) * per_slant
        wheel.load = load = wheel_load(wheel, rise, rate, slant) if rise < wheel.rebound + _DROOP else 0.0
        impulse, moment, grounded = impulse + load * normal, moment + load * lever, grounded + (load > 0)
    return Push(dt * impulse, dt * moment), grounded


@inlined
def _traction(
    body: Body, moving: Space, turning: Space, downforce_share: float, dt: float
) -> tuple[Push, float]:
    """Along the ground, from the tyres; and the part of it that is across the wheels."""
    chassis, floor = body.chassis, -body.shape.cg_height
    impulse = moment = normal = ahead = aside = Space(0, 0, 0)
    slope, sideways = _NO_SLOPE, 0.0
    for index in range(chassis.wheel_count):
        wheel = chassis.wheels[index]
        if wheel.plane.slope != slope:
            slope, normal = wheel.plane.slope, into(axes_of(body.rigid), +wheel.plane.normal)
            ahead, aside = _along_ground(normal)
        arm = raised(wheel.offset, floor + wheel.travel)
        is_caught = wheel.buried + wheel.digs > 0 or wheel.rise < -wheel.jounce
        if is_caught:  # a step pushes at its edge
            arm += min(wheel.buried, wheel.radius) * normal
        rolling = _in_wheel(wheel, moving + crossed(turning, arm), ahead, aside)
        blocked = sidewall_force(wheel, times(dt, rolling)) * dt if is_caught else 0.0
        grip = grip_of(wheel, downforce_share, dt)
        resistance, drive = resistance_of(body, wheel, grip, rolling.real, dt)
        anti_lock = chassis.anti_lock and chassis.braking >= resistance
        climbing = wheel.steepness * wheel.load * dt
        own = tyre_impulse(wheel, rolling, grip, resistance, drive, anti_lock, climbing, blocked)
        turned = own * wheel.direction
        push = turned.real * ahead + turned.imag * aside
        impulse, moment, sideways = impulse + push, moment + crossed(arm, push), sideways + own.imag
    return Push(impulse, moment), sideways


@compiled
def _hold_to_course(
    body: Body, moving: Space, yaw_rate: float, impulse: Space, dt: float
) -> tuple[Space, bool]:
    """On its keys or parked, its course is given. Returns the traction that takes, and whether it can park.

    It can if the tyres can take all that is left in this step: a true stop, with no creep.
    """
    rigid, chassis, mass = body.rigid, body.chassis, 1 / body.rigid.inverse_mass
    slope, holding, all_grip = 0j, 0.0, 0.0
    for index in range(chassis.wheel_count):
        wheel = chassis.wheels[index]
        grip = grip_of(wheel, 0.0, dt)
        resistance, drive = resistance_of(body, wheel, grip, 0.0, dt)
        slope, holding, all_grip = (
            slope + wheel.plane.slope,
            holding + (resistance - drive) * grip,
            all_grip + grip,
        )
    wanted = times(dt, body.ride.acceleration * rigid.direction) if body.keys.followed else -plan(moving)
    level = times(mass, wanted) - plan(impulse)
    traction = raised(level, dot(slope, level) / chassis.wheel_count)
    own = into(axes_of(rigid), traction)
    spare, sideways = holding - abs(own.x), abs(own.y) + abs(yaw_rate) * body.shape.reach * mass
    can_park = spare > 0 and sideways * holding < spare * all_grip
    return min(1.0, all_grip / max(size(traction), 1e-12)) * traction, can_park


@inlined
def stand_on_wheels(body: Body, air: Space, downforce_share: float, time: float, dt: float) -> int:
    """Applies them, with the air's impulse. Returns how many wheels are on the ground."""
    rigid, ride, past, axes = body.rigid, body.ride, body.past, axes_of(body.rigid)
    moving, mass, momentum = motion(rigid), 1 / rigid.inverse_mass, own_momentum(rigid)
    own_motion, turning = into(axes, moving), spin_from(rigid, momentum)
    energy = 0.5 * (mass * (moving @ moving) + momentum @ turning)
    support, grounded = _support(body, own_motion, turning, dt)
    impulse, moment = out_of(axes, support.impulse), support.moment
    if not body.chassis.rolls:  # feet push straight down, on any slope
        impulse = Space(0, 0, impulse.z)
    impulse += air - Space(0, 0, mass * GRAVITY * dt)

    keyed, traction, ride.is_parked = body.keys.followed, Space(0, 0, 0), False
    is_slow = (
        dot(plan(moving), plan(moving)) < (3 * GRAVITY * dt) ** 2 and grounded == body.chassis.wheel_count
    )
    is_pressed = body.past.pressed_at > time - dt / 2
    if keyed or (is_slow and not is_pressed):
        traction, can_park = _hold_to_course(body, moving, out_of(axes, turning).z, impulse, dt)
        ride.is_parked = can_park and not keyed
    if keyed or ride.is_parked:
        own = into(axes, traction)
        moment += crossed(Space(0, 0, -body.shape.cg_height), own)
        sideways = own.y
    else:
        tyres, sideways = _traction(body, own_motion, turning, downforce_share, dt)
        own, traction, moment = tyres.impulse, out_of(axes, tyres.impulse), moment + tyres.moment
    kick(rigid, impulse + traction, out_of(axes, moment))
    if not keyed:
        ride.acceleration = times(rigid.inverse_mass / dt, plan(own))
        past.steadied += times(rigid.inverse_mass * sideways, plan(axes.left))
    if ride.is_parked:
        hold(rigid, rigid.position, 1 + 0j, 0j, 0.0)
        for index in range(body.chassis.wheel_count):
            body.chassis.wheels[index].slip = 0.0
    dragged = -0.5 * (air @ (moving + motion(rigid)))
    past.ledger.air += dragged
    past.ledger.tyres += energy - kinetic_energy(rigid) - dragged
    return grounded
