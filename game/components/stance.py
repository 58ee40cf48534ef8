"""How high each mover stands and how it leans: on the ground under it, and on its own deck."""

from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from game.simulation.land import land_of
from game.simulation.recording import Recording

_STRIDE = 24  # steps from one look at which deck a mover is on to the next
_CORNERS = np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])
_WHEELS = 0.6  # of the way from its middle to its ends
_DECKS: WeakKeyDictionary[Recording, np.ndarray] = WeakKeyDictionary()


class Stance(NamedTuple):
    height: np.ndarray  # of the ground under its centre of gravity
    slope: np.ndarray  # of that, in its own frame


def ground_near(run: Recording, places: np.ndarray, steps: Any, movers: Any) -> np.ndarray:
    """The ground's height at places that are near these movers at these steps."""
    land, near = land_of(run.scenario), None
    if not land.is_flat:
        if run not in _DECKS:
            paths = run.mover_tracks[::_STRIDE].position.T.astype(complex)
            _DECKS[run] = np.array([land.heights_along(path) for path in paths]).reshape(paths.shape).T
        near = np.broadcast_to(_DECKS[run][steps // _STRIDE, movers] + 1, places.shape).ravel()
    return land.heights(places.astype(complex).ravel(), near).reshape(places.shape)


@lru_cache(maxsize=4)
def stance_at(run: Recording, time: float) -> Stance:
    """Of every mover."""
    poses, step = run.mover_poses(time), min(max(int(time / run.dt), 0), run.last_step)
    movers = np.arange(len(poses))
    along, across = _WHEELS * run.entities.half_length[movers], run.entities.half_width[movers]
    wheels = poses.to_world(np.outer(_CORNERS.real, along) + 1j * np.outer(_CORNERS.imag, across))
    heights = ground_near(run, wheels, step, movers)
    rise = _CORNERS @ heights / 4
    return Stance(heights.mean(axis=0), rise.real / along + 1j * rise.imag / across)
