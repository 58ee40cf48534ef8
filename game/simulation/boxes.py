"""What every body starts from, whether it moves or not."""

import math

import numpy as np

from game.physics.records import record_type
from game.physics.state import Body

BODY = record_type(Body)
BODY_FRICTION = 0.55


def box_body(length: float, width: float, offset: complex, gyration_radius: float) -> np.ndarray:
    body = np.zeros((), BODY)
    body["half_length"], body["half_width"], body["box_offset"] = length / 2, width / 2, offset
    body["reach"] = math.hypot(length / 2 + abs(offset.real), width / 2 + abs(offset.imag))
    body["gyration_radius"], body["inverse_span"] = gyration_radius, 0.5 / gyration_radius
    body["hit_at"], body["moved_at"], body["throw"]["fell_at"] = math.inf, -1.0, math.inf
    body["friction"] = BODY_FRICTION
    body["leaves_at"] = math.inf
    return body


def corners_of(body: np.void) -> np.ndarray:
    """Of its outline, from its centre of gravity and in its own frame."""
    signs = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])
    return body["box_offset"] + signs.real * body["half_length"] + 1j * signs.imag * body["half_width"]
