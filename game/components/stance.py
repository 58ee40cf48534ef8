"""Where the parts of a mover are in space, and the ground under it, on its own deck."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from game.simulation.land import land_of
from game.simulation.record.poses import Poses
from game.simulation.recording import Recording


class Stance(NamedTuple):
    height: np.ndarray  # of the ground under its centre of gravity
    slope: np.ndarray  # of that, in its own frame


def ground_near(run: Recording, places: np.ndarray, steps: Any, movers: Any) -> np.ndarray:
    """The ground's height at places that are near these movers at these steps."""
    return land_of(run.scenario).heights(places, run.mover_tracks.z[steps, movers])


@lru_cache(maxsize=4)
def stance_at(run: Recording, time: float) -> Stance:
    """Of every mover."""
    poses = run.mover_poses(time)
    spots = land_of(run.scenario).spots(poses.position, poses.z)
    return Stance(spots["height"], spots["slope"] / poses.direction)


def carried(poses: Poses, offset: Any, up: Any, leans: Any = 0.0) -> tuple[np.ndarray, np.ndarray]:
    """The place and the height of a point that is given in each one's own axes, from its centre of gravity.

    `leans` is how far below that centre it rolls about: an upright two-wheeler leans about the road.
    """
    ahead, left, up = np.real(offset), np.imag(offset), up + leans
    sine, cosine = np.sin(poses.roll), np.cos(poses.roll)
    left, up = left * cosine - up * sine, left * sine + up * cosine - leans
    sine, cosine = np.sin(poses.pitch), np.cos(poses.pitch)
    return poses.to_world(ahead * cosine + up * sine + 1j * left), poses.z + up * cosine - ahead * sine


def leaning(run: Recording, movers: Any, times: Any) -> np.ndarray:
    """`leans` for these movers."""
    entities = run.entities
    return entities.cg_height[movers] * (entities.is_balanced[movers] & (times < entities.fell_at[movers]))
