"""A hitch as one more patch for the solver: three rows hold its two halves together, and one limits roll.

Each step starts by applying the last one's pull (`wheels.py`), so that the tyres of a vehicle on its keys
bear it. The rows only find the change. While either is pressed on something, the rows keep that change to
themselves: applied ahead of the contact that balances it, it would shake the two for ever.
"""

import math

from game.physics.collision.blows import SAME_PULSE, take_stock
from game.physics.collision.solver import aim_row, aim_twist
from game.physics.core.axes import plan
from game.physics.core.compiler import compiled, inlined
from game.physics.core.contacts import ACROSS, PUSHES, UPWARDS, Patch
from game.physics.core.parts import Body
from game.physics.core.space import Space, crossed, put
from game.physics.core.verlet import centre, kick
from game.physics.vehicle.after_impact import give_up, is_driven_on, let_go
from game.physics.vehicle.hitch import arm_of
from game.physics.vehicle.keyframed import lose_keys

_CLOSING_TIME = 0.01  # s in which any gap between the two halves is closed
_TWIST = PUSHES - 1


@inlined
def _share_fate(trailer: Body, tow: Body, time: float) -> None:
    """One pedal brakes both, and a crash of either is one of both. Dents in a trailer stop nobody."""
    hit_at = min(trailer.past.hit_at, tow.past.hit_at)
    if hit_at < tow.past.hit_at:
        tow.keys.followed = False
        let_go(tow)
    for body in (trailer, tow):
        if hit_at < body.past.hit_at:
            take_stock(body)
            body.past.hit_at, body.past.ledger_at_hit = hit_at, body.past.ledger
    if tow.keys.followed and trailer.ride.rolled_over_at < math.inf:
        lose_keys(tow, tow.chassis.impact_brake, time)
    if hit_at < math.inf and trailer.ride.rolled_over_at < math.inf and is_driven_on(tow):
        give_up(tow, time)
        let_go(tow)
    trailer.chassis.brake = trailer.chassis.impact_brake = tow.chassis.brake


@compiled
def fill_hitch(patch: Patch, contact: int, trailer: Body, tow: Body, time: float, dt: float) -> None:
    _share_fate(trailer, tow, time)
    own, hitch = trailer.rigid, trailer.hitch
    point = centre(own) + arm_of(trailer)
    gap = centre(tow.rigid) + arm_of(tow) - point
    patch.contact, patch.pushes = contact, PUSHES
    for index in range(_TWIST):
        row, direction = (
            patch.rows[index],
            +(own.forward if index == 0 else own.left if index == 1 else own.up),
        )
        aim_row(row, trailer, tow, point, direction)
        row.least, row.most, row.impulse = -math.inf, math.inf, dt * (direction @ hitch.held)
        row.target = -(gap @ direction) / max(_CLOSING_TIME, 2 * dt)

    # A fifth wheel pitches about the tractor's side axis, and turns about the trailer's upright.
    lean, row = tow.rigid.left @ own.up, patch.rows[_TWIST]
    aim_twist(row, trailer, tow, -math.copysign(1.0, lean) * crossed(tow.rigid.left, own.up))
    row.target, row.most = min(abs(lean) - hitch.play, 0.0) / dt, hitch.twists_at * dt
    row.impulse = hitch.twist * dt
    for index in (ACROSS, UPWARDS):
        aim_twist(patch.rows[index], trailer, tow, +own.up)
        patch.rows[index].impulse = 0.0


@inlined
def _receive(body: Body, impulse: Space, moment: Space) -> float:
    """Returns the J that it gains."""
    trial = body.trial
    kick(body.rigid, impulse, moment)
    work = 0.5 * (
        impulse @ (trial.velocity_before + trial.velocity) + moment @ (trial.spin_before + trial.spin)
    )
    body.past.ledger.received += work
    body.past.pushed += plan(impulse) * body.rigid.inverse_mass
    return work


@compiled
def hand_out_hitch(patch: Patch, trailer: Body, tow: Body, time: float, dt: float, step: float) -> None:
    impulse = on_trailer = on_tow = Space(0, 0, 0)
    for index in range(PUSHES):
        row = patch.rows[index]
        impulse += row.impulse * row.direction
        on_trailer -= row.impulse * row.first_lever
        on_tow += row.impulse * row.second_lever
    trailer.hitch.twist = patch.rows[_TWIST].impulse / dt
    if time > max(trailer.past.pressed_at, tow.past.pressed_at) + SAME_PULSE:
        tow.hitch.steady += (plan(+tow.hitch.pull) - tow.hitch.steady) * (dt / SAME_PULSE)
        trailer.hitch.steady = -tow.hitch.steady
        put(tow.hitch.pull, tow.hitch.pull + (1 / step) * impulse)
        put(trailer.hitch.pull, -tow.hitch.pull)
        put(trailer.hitch.held, Space(0, 0, 0))
    else:
        put(trailer.hitch.held, (1 / dt) * impulse)
    lost = -_receive(trailer, -impulse, on_trailer) - _receive(tow, impulse, on_tow)
    trailer.past.ledger.received += lost
    trailer.past.ledger.tyres += lost
    trailer.ride.calm_for = tow.ride.calm_for = min(trailer.ride.calm_for, tow.ride.calm_for)
