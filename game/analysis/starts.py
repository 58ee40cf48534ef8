"""Reads and changes how a `start` moves, whether it gives a `speed` or a `velocity`."""

import cmath
import math

from game.scenario.edits.parts import made
from game.scenario.vehicles.vehicle import Start


def speed_of(start: Start) -> float:
    """A velocity's is as seen from above. Only a `speed` can be negative."""
    return abs(start.motion) if start.velocity else start.speed


def way_of(start: Start) -> complex:
    """The direction in which a positive speed takes it."""
    if start.velocity and start.motion:
        return start.motion / abs(start.motion)
    return cmath.rect(1, math.radians(start.course))


def at_speed(start: Start, speed: float, turn: float = 0.0) -> Start:
    """Turned by `turn` degrees, and not validated. A velocity keeps its angle of climb."""
    heading = start.heading + turn
    if not start.velocity:
        return start.model_copy(update={"speed": speed, "heading": heading})
    motion = speed * way_of(start) * cmath.rect(1, math.radians(turn))
    climb = start.velocity[2] * (abs(speed / start.motion) if start.motion else 1)
    return start.model_copy(update={"velocity": (motion.real, motion.imag, climb), "heading": heading})


def runs_straight(start: Start) -> bool:
    """Whether it simply rolls ahead, so that it could as well start anywhere else on its line."""
    is_driven = start.brake or start.throttle or start.steer
    is_thrown = start.lift or start.roll or start.pitch or (start.velocity and start.velocity[2])
    slides = abs((start.motion / cmath.rect(1, math.radians(start.heading))).imag) > 1e-3
    return not (is_driven or is_thrown or slides or start.yaw_rate or any(start.spin or ()))


def rounded(start: Start) -> Start:
    """Validated, with figures that read well in a file."""

    def tidy(value: float | tuple[float, ...] | None) -> object:
        if isinstance(value, tuple):
            return tuple(round(each, 3) for each in value)
        return None if value is None else round(value, 3)

    return made(Start, **{name: tidy(each) for name, each in start})
