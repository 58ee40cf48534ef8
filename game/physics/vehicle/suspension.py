"""Each wheel is a ray from the body to the ground, with a spring and a damper between two stops."""

import math

from game.physics.core.compiler import inlined
from game.physics.core.fours import any_of, where
from game.physics.core.parts import Wheel
from game.physics.core.vectors import Vector, clamp
from game.physics.vehicle.springs import spring_force, stop_force

MOST_SLANT = 0.5  # cosine; leaning further, a strut gives way as if it leant only so far
_DROOP = 0.03  # m past its rebound stop, at which a wheel is surely off the ground
_STOP_DAMPS = 2.0  # times what the spring of its jounce stop bears, at most
_STEEPEST_CLIMB = 2.5
_SHOULDER = 0.02  # m; a tyre slides sideways up a lower step
_RIM_DEPTH = 0.06  # m more, at which the rim bears on the step in full
_RIM_STRENGTH = 20.0  # times the load that the wheel is made for, at which it folds under
_BUCKLING, BUCKLING_TIME = 5.0, 0.5  # times its load at rest, over so many s
_EARTH, _TURF = 0.6, 0.06  # the friction of bare earth, and the m of digging that reach it
_SOIL_BEARS = 2.5  # times its load at rest; pressed harder, the soil gives way and holds no better
_DIGGING = 1.0  # m of sliding sideways in which a tyre digs in
_FOLDING = 0.02  # m; it folds under in a slide of the step's height squared over this: half a metre at a kerb
_KERB = 0.1  # m above its shoulder
_SIDE_CLIMB = 0.1  # m that it gets up any step for each m that it is forced sideways
_RIM_BITE = 0.6  # share of its grip that a wheel gains once its rim is pressed into soft ground
_BULLDOZING = (
    0.45  # of its radius that it has dug in when the soil that it pushes resists with its whole load
)


@inlined
def wheel_load(wheel: Wheel, rise: float, rate: float, slant: float) -> float:
    """N on the road, when the body above the wheel has risen by `rise` along the strut. A tyre can't pull."""
    load = spring_force(wheel.rest_load, wheel.spring, wheel.damper, rise, rate) * (1 / slant)
    low, high = -wheel.jounce, wheel.rebound
    if any_of(clamp(rise, low, high) != rise):
        # Its damper adds to the load only in step with its spring, so that starts from nothing at any speed.
        most = wheel.stop_spring * max(_STOP_DAMPS * (low - rise), rise - high)
        rate = max(rate, -most / (wheel.stop_damper + 1e-9))
        load += stop_force(wheel.stop_spring, wheel.stop_damper, low, high, rise, rate) * slant
        load = where(rise < high + _DROOP, load, 0.0)
    return max(load, 0.0)


@inlined
def sound_load(wheel: Wheel) -> float:
    """The N of its load that give it grip. It stands a blow, but buckles under a lasting overload."""
    most = _BUCKLING * wheel.rest_load
    buckled = clamp(wheel.borne / (most + 1e-9) - 1, 0.0, 1.0)
    return wheel.load - buckled * max(wheel.load - most, 0.0)


@inlined
def climb(wheel: Wheel, rise: float, travel: Vector) -> tuple[float, float]:
    """A tyre gets up a step only as it rolls, along the arc of its own radius, and while its spring has room.

    `travel` is in its own frame. Returns the height that it gains, and the slope that holds it back.
    """
    below = min(wheel.buried, 0.99 * wheel.radius)
    slope = min(math.sqrt(below * (2 * wheel.radius - below)) / (wheel.radius - below), _STEEPEST_CLIMB)
    rolled = abs(travel.real)
    could = min(
        wheel.buried, slope * rolled + max(1 - wheel.buried / _SHOULDER, _SIDE_CLIMB) * abs(travel.imag)
    )
    gained = clamp(rise + wheel.jounce, 0.0, could)
    wheel.buried -= gained
    wheel.folded = where(wheel.buried > 0, wheel.folded, 0.0)
    return gained, min(slope, could / max(rolled, 1e-9))


@inlined
def gouged(friction: float, digs: float) -> float:
    """The friction that metal gains by cutting through soft ground, whatever lies on top, to the earth."""
    return max(_EARTH - friction, 0.0) * min(digs / _TURF, 1.0)


@inlined
def rim_share(step: float) -> float:
    """How fully a step of this height bears on a wheel's side."""
    return clamp((step - _SHOULDER) / _RIM_DEPTH, 0.0, 1.0)


@inlined
def sidewall_force(wheel: Wheel, travel: Vector, is_caught: bool) -> float:
    """The most N with which a kerb, the soil that it has dug into, or its gouging rim holds it sideways."""
    pressing = min(wheel.load, _SOIL_BEARS * wheel.rest_load)
    deepest = wheel.digs * math.sqrt(pressing / wheel.rest_load)
    dug, left = min(abs(travel.imag) / _DIGGING, 1.0), min(abs(travel.real) / (8 * wheel.radius), 1.0)
    wheel.rut += where(is_caught, dug * (deepest - wheel.rut) - left * wheel.rut, 0.0)
    caught = max(wheel.buried - _SHOULDER, 0.0)
    height = max(caught, _KERB)
    wheel.folded = where(
        caught > 0, min(wheel.folded + abs(travel.imag) * _FOLDING / (height * height), 1.0), 0.0
    )
    kerb = _RIM_STRENGTH * wheel.rest_load * rim_share(wheel.buried) * (1 - wheel.folded)
    bite = _RIM_BITE * wheel.friction * min(wheel.digs / _TURF, 1.0)  # it slides on a hard road
    bite += (1 + _RIM_BITE) * gouged(wheel.friction, wheel.digs)
    gouging = sound_load(wheel) * bite * clamp((-wheel.rise - wheel.jounce) / _SHOULDER, 0.0, 1.0)
    soil = pressing * wheel.rut / (_BULLDOZING * wheel.radius)
    return where(is_caught, kerb + max(soil, gouging), 0.0)
