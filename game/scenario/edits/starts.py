"""Reading and changing how a vehicle starts, alike whether the file gives it a `speed` or a `velocity`."""

import cmath
import math
from typing import NamedTuple

from game.scenario.edits.parts import changed, made, pair
from game.scenario.vehicles.vehicle import Start, Vehicle

_SIDEWAYS = 90.1  # degrees; rounding must not turn a slide into reversing


class Travel(NamedTuple):
    speed: float  # m/s; negative while reversing
    slip: float  # degrees to the left of its heading
    climb: float = 0.0  # degrees above the level


def start_of(vehicle: Vehicle) -> Start | None:
    """Its own, or the one that stands for its only key. None for a vehicle that follows a path."""
    if len(vehicle.keyframes) != 1 or vehicle.keyframes[0].t > 0:
        return vehicle.start
    key = vehicle.keyframes[0]
    return made(Start, x=key.x, y=key.y, heading=key.heading or 0, speed=key.speed or 0)


def speed_of(start: Start) -> float:
    """A velocity's is as seen from above. Only a `speed` can be negative."""
    return abs(start.motion) if start.velocity else start.speed


def way_of(start: Start) -> complex:
    """The direction in which a positive speed takes it."""
    if start.velocity and start.motion:
        return start.motion / abs(start.motion)
    return cmath.rect(1, math.radians(start.course))


def travel_of(start: Start) -> Travel:
    if not start.velocity:
        return Travel(start.speed, start.slip)
    speed = math.hypot(*start.velocity)
    course = math.degrees(cmath.phase(start.motion)) if start.motion else start.heading
    slip = math.remainder(course - start.heading, 360)
    climb = math.degrees(math.atan2(start.velocity[2], abs(start.motion)))
    if abs(slip) > _SIDEWAYS:
        return Travel(-speed, math.remainder(slip, 180), climb)
    return Travel(speed, slip, climb)


def with_travel(start: Start, **changes: float) -> Start:
    """`changes` are fields of `Travel`. With its climb set to 0, it moves along the ground."""
    speed, slip, climb = travel_of(start)._replace(**changes)
    if not climb and ("climb" in changes or not start.velocity):
        return changed(start, speed=round(speed, 3), slip=slip, velocity=None)
    rise = math.radians(climb)
    level = cmath.rect(speed * math.cos(rise), math.radians(start.heading + slip))
    return changed(start, speed=0, slip=0, velocity=(*pair(level), round(abs(speed) * math.sin(rise), 3)))


def at_speed(start: Start, speed: float, turn: float = 0.0) -> Start:
    """Turned by `turn` degrees, and not validated. A velocity keeps its angle of climb."""
    heading = start.heading + turn
    if not start.velocity:
        return start.model_copy(update={"speed": speed, "heading": heading})
    motion = speed * way_of(start) * cmath.rect(1, math.radians(turn))
    climb = start.velocity[2] * (abs(speed / start.motion) if start.motion else 1)
    return start.model_copy(update={"velocity": (motion.real, motion.imag, climb), "heading": heading})


def turned(start: Start, heading: float) -> Start:
    """Its velocity turns with it."""
    if not start.velocity or heading == start.heading:
        return changed(start, heading=heading)
    level = at_speed(start, speed_of(start), heading - start.heading).motion
    return changed(start, heading=heading, velocity=(*pair(level), start.velocity[2]))


def spin_of(start: Start) -> tuple[float, float, float]:
    return start.spin or (0.0, 0.0, start.yaw_rate)


def with_spin(start: Start, axis: int, rate: float) -> Start:
    rates = list(spin_of(start))
    rates[axis] = rate
    if rates[0] or rates[1]:
        return changed(start, spin=tuple(rates), yaw_rate=0)
    return changed(start, spin=None, yaw_rate=rates[2])


def runs_straight(start: Start) -> bool:
    """Whether it simply rolls ahead, so that it could as well start anywhere else on its line."""
    is_driven = start.brake or start.throttle or start.steer
    is_thrown = start.lift or start.roll or start.pitch or (start.velocity and start.velocity[2])
    slides = abs((start.motion / cmath.rect(1, math.radians(start.heading))).imag) > 1e-3
    return not (is_driven or is_thrown or slides or any(spin_of(start)))


def rounded(start: Start) -> Start:
    """Validated, with figures that read well in a file."""

    def tidy(value: float | tuple[float, ...] | None) -> object:
        if isinstance(value, tuple):
            return tuple(round(each, 3) for each in value)
        return None if value is None else round(value, 3)

    return made(Start, **{name: tidy(each) for name, each in start})
