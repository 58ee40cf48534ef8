"""Where something that is thrown comes down, on ground of any shape."""

import numpy as np

from game.constants import GRAVITY
from game.simulation.land import Ground

_TRIES = 4


def landing(
    land: Ground, origin: np.ndarray, height: np.ndarray, velocity: np.ndarray, rise: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The time in the air, and the ground's height at its end. `height` is z at the start."""
    flight = np.zeros(len(origin))
    for _ in range(1 if land.is_flat else _TRIES):
        floor = land.heights(origin + velocity * flight, height + 0.5)
        flight = (rise + np.sqrt(np.maximum(rise**2 + 2 * GRAVITY * (height - floor), 0))) / GRAVITY
    return flight, floor
