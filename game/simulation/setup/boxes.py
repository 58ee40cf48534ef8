"""What every body starts from, whether it moves or not."""

import math

import numpy as np

from game.physics.core.parts import NOBODY, Body, Material
from game.physics.core.records import record_type
from game.scenario import materials

BODY = record_type(Body)


def box_body(
    length: float, width: float, height: float, offset: complex, made_of: materials.Material
) -> np.ndarray:
    """A body that has a shape, and nothing else yet."""
    body = np.zeros((), BODY)
    shape = body["shape"]
    shape["half_length"], shape["half_width"], shape["height"] = length / 2, width / 2, height
    shape["offset"], shape["hides"] = offset, made_of.hides
    shape["reach"] = math.hypot(length / 2 + abs(offset.real), width / 2 + abs(offset.imag))
    for name in Material.__annotations__.keys() - {"stiffness"}:
        shape["material"][name] = getattr(made_of, name)
    body["rigid"]["gyration_radius"], body["rigid"]["inverse_span"] = 1.0, 0.5
    body["past"]["hit_at"], body["past"]["moved_at"] = math.inf, -1.0
    body["balance"]["fell_at"], body["balance"]["rider"] = math.inf, NOBODY
    body["ride"]["lifted_at"] = body["ride"]["rolled_over_at"] = math.inf
    body["keys"]["leaves_at"] = math.inf
    driver = body["driver"]
    driver["visible_at"] = driver["noticed_at"] = driver["acts_at"] = driver["slides_at"] = math.inf
    driver["hazard"] = NOBODY
    return body


def give_mass(body: np.ndarray, mass: float, yaw_inertia: float) -> None:
    rigid, radius = body["rigid"], math.sqrt(yaw_inertia / mass)
    rigid["moves"], rigid["inverse_mass"], rigid["inverse_inertia"] = True, 1 / mass, 1 / yaw_inertia
    rigid["gyration_radius"], rigid["inverse_span"] = radius, 0.5 / radius
