"""The part that joins a trailer to the vehicle that tows it. Each of the two has one."""

from game.physics.core.space import Space
from game.physics.core.vectors import Vector


class Hitch:
    present: bool
    is_towed: bool
    other: int  # body
    place: Space  # in its own axes, from its centre of gravity
    pull: Space  # N that the other put on it in the last step
    steady: Vector  # N of that from towing and braking alone, which is no part of a crash's push
    # The rest is only the trailer's.
    held: Space  # N on the other, beyond `pull`, in the last substep
    play: float  # the sine of the roll that it leaves free
    twists_at: float  # N m
    twist: float  # in the last substep
    to_axle: float
    angle: float  # at the start; NaN for the natural one
    nose_weight: float  # N
    inertia: Space  # about its own axes
