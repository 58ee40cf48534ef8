"""Events on a vehicle's timeline. Each takes it off its keys, and from then on its tyres decide."""

import math

from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import CONSTANT, LINEAR, Body
from game.physics.core.vectors import clamp, dot, length
from game.physics.core.verlet import velocity
from game.physics.vehicle.steering import set_steering

# A blown tyre, after Blythe, Day and Grimes (SAE 980221).
DEFLATING = 0.1  # s
FLAT_RESISTANCE, FLAT_STIFFNESS = 30.0, 0.1  # times a sound tyre's rolling resistance and cornering stiffness
DRIFT = 0.2  # m/s2 to the side with slack steering, which is what a crossfall of 2% gives
_SLOWEST_DRIFT = 10.0  # m/s; any slower, and it drifts on the same curve
_STANDING = 0.1  # m/s
_AT_ONCE = 1e-6  # s


@inlined
def _leave_keys(body: Body, time: float) -> None:
    """The wheel and the pedal stay where the keys had them. A driver goes on steering for the keys."""
    body.keys.followed, body.mishaps.off_keys_at = False, time
    body.driver.aim_piece, body.driver.aim_time = body.keys.piece, time
    set_steering(body, body.chassis.curvature)
    if length(velocity(body.rigid)) < _STANDING:
        body.chassis.brake = 1.0


@inlined
def _deflate(body: Body, index: int, time: float) -> None:
    wheel, state = body.chassis.wheels[index], body.mishaps.tyres[index]
    if state.deflated == 0:
        # A tyre that never slips would hide the pull to one side.
        for other in range(body.chassis.wheel_count):
            if body.chassis.wheels[other].tyre_model == CONSTANT:
                body.chassis.wheels[other].tyre_model = LINEAR
    state.deflated = clamp((time - state.blows_at) / DEFLATING, 1e-9, 1.0)
    wheel.flat = state.deflated * state.drop
    wheel.peak_slip = state.peak_slip / (1 + state.deflated * (FLAT_STIFFNESS - 1))
    wheel.tyre_resistance = state.resistance * (1 + state.deflated * (FLAT_RESISTANCE - 1))
    body.chassis.is_on_even_ground = False


@inlined
def _nod_off(body: Body) -> None:
    speed = max(abs(dot(velocity(body.rigid), body.rigid.direction)), _SLOWEST_DRIFT)
    body.chassis.brake = body.chassis.throttle = 0.0
    if body.driver.acts_at == math.inf:  # on waking, they must notice it afresh
        body.driver.noticed_at = math.inf
    set_steering(body, body.mishaps.drift * DRIFT / (speed * speed))


@inlined
def is_dozing(body: Body) -> bool:
    """A crash wakes anybody."""
    return body.mishaps.is_asleep and body.past.hit_at == math.inf


@compiled
def suffer_mishaps(body: Body, time: float) -> None:
    """Does what is due, and notes when there is next something to do."""
    mishaps, chassis = body.mishaps, body.chassis
    body.schedule.asleep, body.ride.calm_for = False, 0.0
    if body.keys.followed:
        _leave_keys(body, time)
    upcoming = math.inf
    for due in (mishaps.brakes_fail_at, mishaps.sleeps_at, mishaps.wakes_at):
        if due > time:
            upcoming = min(upcoming, due)
    if time >= mishaps.brakes_fail_at:
        chassis.brake_force, chassis.brake_rise = 0.0, _AT_ONCE
    is_asleep = mishaps.sleeps_at <= time < mishaps.wakes_at and body.past.hit_at == math.inf
    if is_asleep and not mishaps.is_asleep:
        _nod_off(body)
    elif mishaps.is_asleep and not is_asleep:
        body.driver.aim_time = time
    mishaps.is_asleep = is_asleep
    for index in range(chassis.wheel_count):
        state = mishaps.tyres[index]
        if time >= state.blows_at:
            _deflate(body, index, time)
        if state.deflated < 1:
            upcoming = min(upcoming, state.blows_at)
        if time >= state.locks_at:
            state.is_locked, chassis.wheels[index].drive_share = True, 0.0
        else:
            upcoming = min(upcoming, state.locks_at)
    mishaps.next_at = upcoming
