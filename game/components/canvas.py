"""What components ask to have drawn in one frame. It is plain data; the renderer does the drawing."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from game.colours import Rgb

DENTS_PER_VEHICLE = 3

# A dark translucent vertex on the ground, which shows from its time on.
MARK = np.dtype([("place", "c8"), ("opacity", "f4"), ("time", "f4")])
STREAK = np.dtype([("head", "f4", 3), ("tail", "f4", 3), ("heat", "f4")])
# In the vehicle's frame: bodywork beyond `point` along `outward` is pressed back to it.
DENT = np.dtype([("point", "c8"), ("outward", "c8"), ("half_width", "f4"), ("depth", "f4")])


class Sphere(NamedTuple):
    centre: tuple[float, float, float]
    radius: float
    colour: Rgb


@dataclass
class Canvas:
    marks: np.ndarray | None = None  # of MARK, in order of time; uploaded only when it is a new array
    streaks: np.ndarray | None = None  # of STREAK
    dents: np.ndarray | None = None  # of DENT, by vehicle
    gizmos: list[Sphere] = field(default_factory=list)  # drawn over everything else
