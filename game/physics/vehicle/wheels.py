"""Gravity, and what the ground does to a body through its wheels, for one step."""

import math
from typing import NamedTuple

from game.constants import GRAVITY
from game.physics.core.axes import into, out_of, plan, raised, size, unit
from game.physics.core.compiler import compiled, inlined, spliced
from game.physics.core.parts import Body
from game.physics.core.space import Space, crossed
from game.physics.core.vectors import Vector, clamp, dot, times
from game.physics.core.verlet import (
    axes_of,
    centre,
    hold,
    kick,
    kinetic_energy,
    motion,
    own_momentum,
    spin_from,
)
from game.physics.vehicle.footing import gap_over
from game.physics.vehicle.suspension import MOST_SLANT, climb, sidewall_force, wheel_load
from game.physics.vehicle.tyres import resistance_of, tyre_impulse

_DROOP = 0.03  # m past its rebound stop, at which a wheel is surely off the ground


class Bearing(NamedTuple):
    """The sums over the wheels, in N s and N m s."""

    support: Space  # square to the ground
    support_moment: Space
    traction: Space  # along it
    traction_moment: Space
    sideways: Vector  # the part of the traction that is across the wheels
    holding: float  # the most that they resist rolling with
    grip: float
    slope: Vector  # the mean
    grounded: int


@spliced
def _bear(
    body: Body, moving: Space, turning: Space, downforce_share: float, rolls: bool, dt: float
) -> Bearing:
    chassis, axes, at = body.chassis, axes_of(body.rigid), centre(body.rigid)
    support = support_moment = traction = traction_moment = normal = ahead = aside = Space(0, 0, 0)
    slope, slopes, sideways = complex(math.inf, 0), 0j, 0j
    holding = all_grip = slant = 0.0
    grounded, down = 0, -body.shape.cg_height * axes.up
    for index in range(chassis.wheel_count):
        wheel = chassis.wheels[index]
        if wheel.plane.slope != slope:
            slope, normal = wheel.plane.slope, +wheel.plane.normal
            slant = max(normal @ axes.up, MOST_SLANT)
            ahead = unit(axes.forward - (axes.forward @ normal) * normal)
            aside = crossed(normal, ahead)
        slopes += slope
        arm = down + wheel.offset.real * axes.forward + wheel.offset.imag * axes.left
        gap = gap_over(wheel.plane, at + arm) - wheel.ledge
        if wheel.buried > 0 or wheel.ledge != wheel.on_ledge:
            hanging = wheel.rebound * slant - gap
            wheel.buried = clamp(
                wheel.buried + wheel.ledge - wheel.on_ledge, 0.0, max(hanging / normal.z, 0.0)
            )
        wheel.on_ledge, wheel.ledge = wheel.ledge, 0.0
        rise = (gap + wheel.buried * normal.z) * (1 / slant)
        wheel.travel = -clamp(rise, -wheel.jounce, wheel.rebound)
        if rise > wheel.rebound + _DROOP:
            wheel.load = wheel.rut = 0.0
            wheel.held, wheel.slip = 0j, wheel.slip if body.keys.followed else 0.0
            continue
        arm += wheel.travel * axes.up
        velocity = moving + crossed(turning, arm)
        rolling = complex(velocity @ ahead, velocity @ aside) * wheel.direction.conjugate()
        gained = steepness = 0.0
        if wheel.buried > 0:
            gained, steepness = climb(wheel, rise, times(dt, rolling))
        wheel.load = wheel_load(
            wheel, rise, (velocity @ normal - gained * normal.z / dt) * (1 / slant), slant
        )
        push = (wheel.load * dt) * normal
        support, support_moment = support + push, support_moment + crossed(arm, push)
        grip = 0.0
        if wheel.load > 0:
            grounded += 1
            grip = wheel.friction * max(0.0, wheel.load + downforce_share * wheel.downforce) * dt
        resistance, drive = resistance_of(body, wheel, grip, rolling.real, dt)
        holding, all_grip = holding + (resistance - drive) * grip, all_grip + grip
        if not rolls:
            continue
        blocked = 0.0
        if wheel.buried > 0 or wheel.digs > 0 or rise < -wheel.jounce:
            blocked = sidewall_force(wheel, times(dt, rolling), rise) * dt
        anti_lock = chassis.anti_lock and chassis.braking >= resistance
        own = tyre_impulse(
            wheel, rolling, grip, resistance, drive, anti_lock, steepness * wheel.load * dt, blocked
        )
        turned = own * wheel.direction
        arm += min(wheel.buried, wheel.radius) * normal  # a step pushes at its edge
        push = turned.real * ahead + turned.imag * aside
        traction, traction_moment = traction + push, traction_moment + crossed(arm, push)
        sideways += times(own.imag, plan(aside))
    if not chassis.rolls:  # feet push straight down, on any slope
        support = Space(0, 0, support.z)
    mean_slope = times(1 / chassis.wheel_count, slopes)
    return Bearing(
        support, support_moment, traction, traction_moment, sideways, holding, all_grip, mean_slope, grounded
    )


@inlined
def _can_park(body: Body, bearing: Bearing, needed: Space, yaw_rate: float) -> bool:
    """Whether the tyres can take all that is left in this step: a true stop, with no creep."""
    rigid = body.rigid
    own = into(axes_of(rigid), needed)
    spare = bearing.holding - abs(own.x)
    sideways = abs(own.y) + abs(yaw_rate) * body.shape.reach / rigid.inverse_mass
    is_upright = bearing.grounded == body.chassis.wheel_count
    return is_upright and spare > 0 and sideways * bearing.holding < spare * bearing.grip


@compiled
def stand_on_wheels(body: Body, air: Space, downforce_share: float, dt: float) -> int:
    """Applies them, with the air's impulse. Returns how many wheels are on the ground."""
    rigid, ride, past = body.rigid, body.ride, body.past
    moving, mass, momentum = motion(rigid), 1 / rigid.inverse_mass, own_momentum(rigid)
    own_spin = spin_from(rigid, momentum)
    turning, energy = out_of(axes_of(rigid), own_spin), 0.5 * (mass * (moving @ moving) + momentum @ own_spin)
    keyed = body.keys.followed
    rolls = not (keyed or (ride.is_parked and plan(moving) == 0))
    bearing = _bear(body, moving, turning, downforce_share, rolls, dt)
    impulse = bearing.support + air - Space(0, 0, mass * GRAVITY * dt)

    # On its keys or parked, its path is given, and the tyres supply what that takes.
    wanted = times(dt, ride.acceleration * rigid.direction) if keyed else -plan(moving)
    level = times(mass, wanted) - plan(impulse)
    traction = raised(level, dot(bearing.slope, level))
    ride.is_parked = not keyed and dot(wanted, wanted) < 1 and _can_park(body, bearing, traction, turning.z)
    if keyed or ride.is_parked:
        traction = min(1.0, bearing.grip / max(size(traction), 1e-12)) * traction
        moment = crossed(-body.shape.cg_height * rigid.up, traction)
        kick(rigid, impulse + traction, bearing.support_moment + moment)
    else:
        kick(rigid, impulse + bearing.traction, bearing.support_moment + bearing.traction_moment)
        ride.acceleration = times(
            rigid.inverse_mass / dt, plan(bearing.traction) * rigid.direction.conjugate()
        )
        past.steadied += times(rigid.inverse_mass, bearing.sideways)
    if ride.is_parked:
        hold(rigid, rigid.position, 1 + 0j, 0j, 0.0)
        ride.acceleration = 0j
        past.steadied += times(rigid.inverse_mass * (traction @ rigid.left), plan(+rigid.left))
        for index in range(body.chassis.wheel_count):
            body.chassis.wheels[index].slip = 0.0
    dragged = -0.5 * (air @ (moving + motion(rigid)))
    past.ledger.air += dragged
    past.ledger.tyres += energy - kinetic_energy(rigid) - dragged
    return bearing.grounded
