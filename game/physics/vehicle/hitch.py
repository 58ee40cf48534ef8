"""What a trailer and the vehicle that tows it do to each other, besides the constraint between them."""

import math

from game.physics.core.axes import attitude, out_of, plan, raised
from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import Body
from game.physics.core.space import Space, crossed, put
from game.physics.core.vectors import clamp, cross, length
from game.physics.core.verlet import axes_of, centre, count_turns, motion, place, set_motion, spin, yaw_rate
from game.physics.ground.land import Land
from game.physics.vehicle.footing import gap_over, tread_of
from game.physics.vehicle.standing import look_afresh

_FITS = 4
_TIGHTEST = 0.9  # the sine of the largest angle that a turn at the start gives it


@inlined
def arm_of(body: Body) -> Space:
    """From its centre of gravity to its hitch."""
    return out_of(axes_of(body.rigid), +body.hitch.place)


@inlined
def hitch_velocity(body: Body) -> Space:
    return motion(body.rigid) + crossed(spin(body.rigid), arm_of(body))


@inlined
def _hang(trailer: Body, point: Space, heading: float, pitch: float, roll: float) -> None:
    rigid, axes = trailer.rigid, attitude(heading, pitch, roll)
    rigid.heading, rigid.pitch, rigid.roll = heading, pitch, roll
    rigid.direction = complex(math.cos(heading), math.sin(heading))
    rigid.tilt = complex(math.cos(roll), math.sin(roll))
    place(rigid, point - out_of(axes, +trailer.hitch.place), axes)


@compiled
def couple(land: Land, tow: Body, trailer: Body) -> None:
    """Hangs the trailer on the hitch at the start, with its wheels on the ground, and gives it its motion."""
    rigid, count, hitch = trailer.rigid, trailer.chassis.wheel_count, trailer.hitch
    point, moving = centre(tow.rigid) + arm_of(tow), hitch_velocity(tow)
    angle, level = hitch.angle, plan(moving) * tow.rigid.direction.conjugate()
    if math.isnan(angle):
        angle = 0.0
        if tow.keys.followed and level.real > 0:
            turn = clamp(yaw_rate(tow.rigid) * hitch.to_axle / length(level), -_TIGHTEST, _TIGHTEST)
            angle = math.atan2(level.imag, level.real) - math.asin(turn)
    heading, pitch, roll = tow.rigid.heading + angle, tow.rigid.pitch, tow.rigid.roll
    is_thrown = tow.launch.lift > 0 or not (math.isnan(tow.launch.pitch) and math.isnan(tow.launch.roll))
    for _ in range(_FITS):
        _hang(trailer, point, heading, pitch, roll)
        look_afresh(land, trailer)
        gap = leaning = spread = 0.0
        for index in range(count):
            wheel = trailer.chassis.wheels[index]
            over, aside = gap_over(wheel.plane, tread_of(trailer, wheel)), wheel.offset.imag - hitch.place.y
            gap, leaning, spread = gap + over / count, leaning + over * aside, spread + aside * aside
        pitch -= (min(gap, 0.0) if is_thrown else gap) / hitch.to_axle
        roll -= 0.0 if is_thrown else leaning / spread
    _hang(trailer, point, heading, pitch, roll)
    count_turns(rigid)
    for index in range(trailer.hull.count):  # what lay under it where it first stood no longer holds
        trailer.hull.points[index].plane.until = 0.0
    trailer.schedule.hull_until = 0.0

    # Behind keys it rolls where its wheels point. Otherwise the two start as one.
    turning = spin(tow.rigid)
    if tow.keys.followed:
        turning = raised(0j, cross(rigid.direction, plan(moving)) / hitch.to_axle)
    own = Space(turning @ rigid.forward, turning @ rigid.left, turning @ rigid.up) * hitch.inertia
    set_motion(rigid, moving - crossed(turning, arm_of(trailer)), out_of(axes_of(rigid), own))
    pull = Space(0, 0, hitch.nose_weight)
    put(hitch.pull, pull)
    put(tow.hitch.pull, -pull)
