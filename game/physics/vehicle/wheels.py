"""Gravity, and what the ground does to a body through its wheels, for one step.

The sums are in the body's own axes, in N s and N m s. Each `wheel` stands for four (see `core/fours.py`).
The spare places in the last four are all zeros, and so bear nothing.
"""

import math
from typing import NamedTuple

from game.constants import GRAVITY
from game.physics.core.axes import into, out_of, plan, raised, size
from game.physics.core.compiler import apart, compiled, inlined
from game.physics.core.fours import any_of, count_of, four_from, total, total_of
from game.physics.core.operators import FOUR
from game.physics.core.parts import Body, Plane, Wheel
from game.physics.core.space import Space, crossed, highest, put
from game.physics.core.vectors import Vector, clamp, dot, times, turned, turned_back
from game.physics.core.verlet import (
    axes_of,
    centre,
    kick_about_own_axes,
    kinetic_energy,
    motion,
    own_spin,
    set_course,
    yaw_rate,
)
from game.physics.people.falling import take_jolt
from game.physics.vehicle.aerodynamics import air_impulse, downforce_share_of
from game.physics.vehicle.footing import gap_over
from game.physics.vehicle.suspension import (
    BUCKLING_TIME,
    MOST_SLANT,
    climb,
    sidewall_force,
    sound_load,
    wheel_load,
)
from game.physics.vehicle.tyres import grip_of, resistance_of, tyre_impulse

_AGROUND = 0.001  # m under its hull; what leans on that is not for its tyres alone to stop


class Strut(NamedTuple):
    arm: Space  # from the centre of gravity to the tread
    velocity: Space  # of the body there
    load: float
    at_stop: bool  # whether any is


class Push(NamedTuple):
    support: Space  # square to the ground, from the springs
    traction: Space  # along it, from the tyres
    moment: Space  # of both
    sideways: float  # the part of the traction that is across the wheels
    grounded: int  # wheels


@inlined
def _along_ground(normal: Space) -> tuple[Space, Space]:
    """Ahead and to the left, on ground that has this normal."""
    squared = normal.y * normal.y + normal.z * normal.z
    scale = 1 / math.sqrt(squared + 1e-12)
    aside = Space(0, scale * normal.z, -scale * normal.y)
    return Space(scale * squared, aside.z * normal.x, -aside.y * normal.x), aside


@inlined
def _in_wheel(wheel: Wheel, velocity: Space, ahead: Space, aside: Space) -> Vector:
    return turned_back(complex(velocity @ ahead, velocity @ aside), wheel.direction)


@inlined
def _meet_step(
    wheel: Wheel, gap: float, slant: float, velocity: Space, normal: Space, dt: float
) -> tuple[float, float]:
    """For a wheel at a kerb or a ledge: its gap from the level that it rides on, and how fast that rises."""
    upright, gap = wheel.plane.normal.z, gap - wheel.ledge
    hanging = max(wheel.rebound * slant - gap, 0.0) / max(upright, 1e-9)
    wheel.buried = clamp(wheel.buried + wheel.ledge - wheel.on_ledge, 0.0, hanging)
    wheel.on_ledge, wheel.ledge = wheel.ledge, 0.0
    gap += wheel.buried * upright
    travel = times(dt, _in_wheel(wheel, velocity, *_along_ground(normal)))
    gained, wheel.steepness = climb(wheel, gap / slant, travel)
    return gap, gained * upright / dt


@inlined
def _is_at_step(wheel: Wheel) -> bool:
    return any_of(wheel.buried + wheel.ledge + wheel.on_ledge > 0)


@inlined
def _load_springs(
    body: Body, wheel: Wheel, plane: Plane, is_even: bool, moving: Space, normal: Space, dt: float
) -> Strut:
    rigid, floor = body.rigid, -body.shape.cg_height
    arm, slant = raised(wheel.offset, floor), highest(normal.z, MOST_SLANT)
    gap = gap_over(plane, centre(rigid)) + floor * normal.z + dot(wheel.offset, plan(normal))
    lifting = wheel.steepness = 0.0
    if not is_even:
        gap += wheel.flat
    if not is_even and _is_at_step(wheel):
        gap, lifting = _meet_step(wheel, gap, slant, moving + crossed(rigid.spin, arm), normal, dt)
    rise = gap * (1 / slant)
    within = clamp(rise, -wheel.jounce, wheel.rebound)
    arm = raised(wheel.offset, floor - within)
    velocity = moving + crossed(rigid.spin, arm)
    load = wheel_load(wheel, rise, (velocity @ normal - lifting) * (1 / slant), slant)
    wheel.rise, wheel.travel, wheel.load = rise, -within, load
    wheel.borne += (load - wheel.borne) * (dt / BUCKLING_TIME)
    return Strut(arm, velocity, load, any_of(within != rise))


@inlined
def _push_of(
    body: Body,
    wheel: Wheel,
    plane: Plane,
    is_even: bool,
    springs: bool,
    tyres: bool,
    downforce_share: float,
    dt: float,
) -> Push:
    """What their springs give, or their tyres, or both. The springs must have their turn first.

    On even ground there is no step, rut or flat tyre to look for, and `plane` is one for them all.
    """
    rigid = body.rigid
    moving, normal = into(axes_of(rigid), motion(rigid)), into(axes_of(rigid), plane.normal)
    if springs:
        arm, velocity, load, at_stop = _load_springs(body, wheel, plane, is_even, moving, normal, dt)
    else:
        arm, load = raised(wheel.offset, wheel.travel - body.shape.cg_height), wheel.load
        velocity, at_stop = moving + crossed(rigid.spin, arm), True
    grounded, bearing = count_of(load > 0), dt if springs else 0.0
    if not tyres:
        moment = total(crossed(arm, load * (bearing * normal)))
        return Push(total_of(load, bearing * normal), Space(0, 0, 0), moment, 0.0, grounded)

    ahead, aside = _along_ground(normal)
    rolling, hindered, gripping = _in_wheel(wheel, velocity, ahead, aside), 0j, load
    if at_stop or not is_even:
        gripping = sound_load(wheel)
        is_caught = max(wheel.buried + wheel.digs + wheel.steepness, -wheel.jounce - wheel.rise) > 0
        if any_of(is_caught):
            if not is_even:  # a step pushes at its edge
                arm += min(wheel.buried, wheel.radius) * normal
                rolling = _in_wheel(wheel, moving + crossed(rigid.spin, arm), ahead, aside)
            sidewall = sidewall_force(wheel, times(dt, rolling), is_caught)
            hindered = times(dt, complex(wheel.steepness * load, sidewall))
    own = tyre_impulse(body, wheel, rolling, grip_of(wheel, gripping, downforce_share, dt), hindered, dt)
    level = turned(own, wheel.direction)
    return Push(
        total_of(load, bearing * normal),
        total_of(level.real, ahead) + total_of(level.imag, aside),
        total(crossed(arm, load * (bearing * normal) + level.real * ahead + level.imag * aside)),
        total(own.imag),
        grounded,
    )


@compiled
def _all_wheels(body: Body, springs: bool, tyres: bool, downforce_share: float, dt: float) -> Push:
    push = Push(Space(0, 0, 0), Space(0, 0, 0), Space(0, 0, 0), 0.0, 0)
    for first in range(0, body.chassis.wheel_count, FOUR):
        wheel = four_from(body.chassis.wheels, first)
        more = _push_of(body, wheel, wheel.plane, False, springs, tyres, downforce_share, dt)
        push = Push(
            push.support + more.support,
            push.traction + more.traction,
            push.moment + more.moment,
            push.sideways + more.sideways,
            push.grounded + more.grounded,
        )
    return push


@apart
def _on_even_ground(body: Body, tyres: bool, downforce_share: float, dt: float) -> Push:
    wheels = body.chassis.wheels
    return _push_of(body, four_from(wheels, 0), wheels[0].plane, True, True, tyres, downforce_share, dt)


@inlined
def _with_springs(body: Body, tyres: bool, downforce_share: float, dt: float) -> Push:
    if body.chassis.is_on_even_ground and not _is_at_step(four_from(body.chassis.wheels, 0)):
        return _on_even_ground(body, tyres, downforce_share, dt)
    return _all_wheels(body, True, tyres, downforce_share, dt)


@compiled
def _hold_to_course(
    body: Body, moving: Space, yawing: float, impulse: Space, dt: float
) -> tuple[Space, bool]:
    """On its keys or parked, its course is given. Returns the traction that takes, and whether it can park.

    It can if the tyres can take all that is left in this step: a true stop, with no creep.
    """
    rigid, chassis, mass = body.rigid, body.chassis, 1 / body.rigid.inverse_mass
    slope, holding, all_grip = 0j, 0.0, 0.0
    for first in range(0, chassis.wheel_count, FOUR):
        wheel = four_from(chassis.wheels, first)
        grip = grip_of(wheel, wheel.load, 0.0, dt)
        resistance, drive = resistance_of(body, wheel, grip, 0.0, dt)
        slope += total(wheel.plane.slope)
        holding += total((resistance - drive) * grip)
        all_grip += total(grip)
    wanted = times(dt, body.ride.acceleration * rigid.direction) if body.keys.followed else -plan(moving)
    level = times(mass, wanted) - plan(impulse)
    traction = raised(level, dot(slope, level) / chassis.wheel_count)
    own = into(axes_of(rigid), traction)
    spare, sideways = holding - abs(own.x), abs(own.y) + abs(yawing) * body.shape.reach * mass
    can_park = spare > 0 and sideways * holding < spare * all_grip
    return min(1.0, all_grip / max(size(traction), 1e-12)) * traction, can_park


@inlined
def stand_on_wheels(body: Body, wind: Vector, time: float, dt: float) -> int:
    """Applies them, with the air. Returns how many wheels are on the ground."""
    rigid, ride, past, level = body.rigid, body.ride, body.past, plan(motion(body.rigid))
    keyed, ride.is_parked = body.keys.followed, False
    downforce_share = 0.0 if keyed else downforce_share_of(body, wind)
    is_slow = dot(level, level) < (3 * GRAVITY * dt) ** 2
    may_park = is_slow and past.pressed_at <= time - dt / 2 and body.schedule.hull_gap > _AGROUND
    may_park &= not body.hitch.present  # held dead still, it would keep the other one rocking
    support, own, moment, sideways, grounded = _with_springs(
        body, not (keyed or may_park), downforce_share, dt
    )
    if body.balance.present:
        take_jolt(body, size(own) * body.chassis.rolls, size(support), dt)
    axes, moving, mass, energy = axes_of(rigid), motion(rigid), 1 / rigid.inverse_mass, kinetic_energy(rigid)
    air = Space(0, 0, 0) if keyed else air_impulse(body, wind, dt)
    impulse = out_of(axes, support)
    if not body.chassis.rolls:  # feet push straight down, on any slope
        impulse = Space(0, 0, impulse.z)
    put(ride.rammed, ride.rammed + rigid.inverse_mass * impulse)
    impulse += air - Space(0, 0, mass * GRAVITY * dt)

    pull = twist = Space(0, 0, 0)
    if body.hitch.present:
        pull = dt * body.hitch.pull
        twist = crossed(body.hitch.place, into(axes, pull))
        impulse, moment = impulse + pull, moment + twist
        past.pushed += times(rigid.inverse_mass, plan(pull) - times(dt, body.hitch.steady))
    turning, traction = own_spin(rigid), out_of(axes, own)
    if keyed or (may_park and grounded == body.chassis.wheel_count):
        traction, can_park = _hold_to_course(body, moving, yaw_rate(rigid), impulse, dt)
        ride.is_parked = can_park and not keyed
    if keyed or ride.is_parked:
        own = into(axes, traction)
        moment += crossed(Space(0, 0, -body.shape.cg_height), own)
        sideways = own.y
    elif may_park:
        tyres = _all_wheels(body, False, True, downforce_share, dt)
        own, sideways = tyres.traction, tyres.sideways
        traction, moment = out_of(axes, own), moment + tyres.moment
    kick_about_own_axes(rigid, impulse + traction, moment)
    if not keyed:
        ride.acceleration = times(rigid.inverse_mass / dt, plan(own))
        past.steadied += times(rigid.inverse_mass * sideways, plan(axes.left))
    if ride.is_parked:
        set_course(rigid, 0j, 0.0)
        for index in range(body.chassis.wheel_count):
            body.chassis.wheels[index].slip = 0.0
    if body.hitch.present:
        towed = 0.5 * (pull @ (moving + motion(rigid)) + twist @ (turning + own_spin(rigid)))
        past.ledger.received += towed
        energy += towed
    dragged = -0.5 * (air @ (moving + motion(rigid)))
    past.ledger.air += dragged
    past.ledger.tyres += energy - kinetic_energy(rigid) - dragged
    return grounded
