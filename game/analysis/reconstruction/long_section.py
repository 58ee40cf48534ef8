"""How the ground rises, falls and grips along a straight line, as the sums need it."""

import math
from typing import NamedTuple

import numpy as np

from game.simulation.land import Ground

EYE = 0.5  # m above a surface, from where the land gives that same deck
_STEP, _MOST_STEPS = 0.1, 2000  # m
_SHEER = 3.0  # fall over run; nothing slides down ground this steep


class LongSection(NamedTuple):
    run: float  # m, on the plan
    rise: float = 0.0  # m, of the ground that is slid over
    fall: float = 0.0  # m, over sheer edges
    grip: float = 0.0  # the mean
    end_height: float = 0.0

    @property
    def angle(self) -> float:
        """Of the mean grade, positive uphill."""
        return math.atan2(self.rise, self.run)

    @property
    def length(self) -> float:
        return math.hypot(self.run, self.rise)

    def drag(self, friction: float) -> float:
        """The drag factor on that grade."""
        return friction * math.cos(self.angle) + math.sin(self.angle)

    def head(self, friction: float) -> float:
        """v² / 2g of what slides to a stop along it, in m. A landing takes μ times the speed of the fall."""
        return self.drag(friction) * self.length - friction**2 * self.fall


def section_between(land: Ground, start: complex, end: complex, height: float) -> LongSection:
    """From `height`, which picks the deck. Kerbs alone are left out, as they are by hand."""
    run = abs(end - start)
    places = np.linspace(start, end, min(int(run / _STEP), _MOST_STEPS) + 2)
    if land.is_flat:
        return LongSection(run, grip=float(land.frictions(places).mean()))
    heights = np.empty(len(places))
    for at, place in enumerate(places.tolist()):
        heights[at] = height = land.height(place, height + EYE)
    steps = np.diff(heights)
    is_sheer = steps < -_SHEER * run / len(steps)
    grip = float(land.frictions(places, heights + EYE).mean())
    return LongSection(run, float(steps[~is_sheer].sum()), float(abs(steps[is_sheer].sum())), grip, height)
