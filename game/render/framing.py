"""Where to point the camera so that the action is in view. It depends only on the run and the time."""

import math

import numpy as np

from game.render.camera import FIELD_OF_VIEW, STRAIGHT_DOWN, Camera
from game.simulation.recording import Recording, positions

ANGLES = {"orbit": (math.radians(68), math.radians(36)), "top": (math.pi / 2, STRAIGHT_DOWN)}
_NOTICE = 75.0  # m from the main vehicle at which others stop counting
_MARGIN = 10.5  # m
_GLANCES = np.linspace(-0.6, 0.9, 7)  # s; averaging over these smooths the move and looks a little ahead


def frame_action(recording: Recording, time: float, view: str, aspect: float) -> Camera:
    yaw, pitch = ANGLES[view]
    if not recording.scenario.vehicles:
        return Camera(0j, 120.0, yaw, pitch)
    main = int(recording.collisions["first"]["body"][0]) if len(recording.collisions) else 0
    places = np.array([positions(recording.at(time + glance)) for glance in _GLANCES], complex)
    weights = 1 / (1 + (np.abs(places - places[:, [main]]) / _NOTICE) ** 6)
    target = complex((places * weights).sum() / weights.sum())
    seen = (places - target) * np.exp(-1j * yaw)
    # What is nearer to a tilted camera needs more room than its distance on the ground suggests.
    reach = np.maximum(np.abs(seen.real) * math.sin(pitch) ** 0.4, np.abs(seen.imag) / aspect)
    spread = float(((reach**4 * weights).sum() / weights.sum()) ** 0.25)
    half_height = math.hypot(1.3 * spread, _MARGIN * math.sin(pitch) ** 0.7)
    return Camera(target, half_height / math.tan(FIELD_OF_VIEW / 2), yaw, pitch)
