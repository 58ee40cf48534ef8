"""When a vehicle's danger begins, and how fast it is going then."""

import math

from game.simulation.reactions import reaction_of
from game.simulation.recording import Recording, speeds

_WARNING = 2.0  # s before an impact that nobody saw coming, from which speed is varied
_MOVING = 0.5  # m/s


def danger_begins(run: Recording, vehicle: int) -> float:
    reaction = reaction_of(run, vehicle)
    danger = min(reaction.visible, reaction.slides) if reaction else math.inf
    if danger == math.inf:
        danger = float(run.hit_at[vehicle]) - _WARNING
    return max(danger, 0.0) if danger < math.inf else 0.0


def pivot_for(run: Recording, vehicle: int, pace: float) -> float:
    """The time at which the vehicle keeps its place when it goes `pace` times as fast.

    That is when the danger begins. But a faster driver heeds a thing that stands in the way from further off,
    and must not be given more road for that than there was when it came to stand there.
    """
    start, reaction = run.scenario.vehicles[vehicle].start, reaction_of(run, vehicle)
    if start and (start.brake or start.throttle or start.steer or start.yaw_rate or start.slip):
        return 0.0  # it brakes, turns or slides from the first moment, so it can't be started anywhere else
    danger = danger_begins(run, vehicle)
    if pace <= 1 or reaction is None or reaction.hazard < 0:
        return danger
    if reaction.hazard >= len(run.bodies):
        return 0.0
    moved = speeds(run.mover_frames[: int(danger / run.dt) + 1, reaction.hazard]).nonzero()[0]
    return float(moved[-1] * run.dt) if len(moved) else 0.0


def approach_speed(run: Recording, vehicle: int) -> float:
    """Its highest from the start of the danger to its crash or its reaction, or else its cruising speed."""
    reaction, end = reaction_of(run, vehicle), float(run.hit_at[vehicle])
    if end == math.inf and reaction:
        end = reaction.acts
    if end < math.inf:
        steps = slice(int(min(danger_begins(run, vehicle), end) / run.dt), int(end / run.dt) + 1)
        if (speed := float(speeds(run.frames[steps, vehicle]).max())) > _MOVING:
            return speed
    return cruising_speed(run, vehicle)


def cruising_speed(run: Recording, vehicle: int) -> float:
    """The speed that it starts at, or its top speed if it starts from rest."""
    along = speeds(run.frames[: int(min(run.hit_at[vehicle], run.duration) / run.dt) + 1, vehicle])
    return float(along[0] if along[0] > _MOVING else along.max())
