"""Mass, centre of mass and inertia tensors, and how they add up."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class MassPart(NamedTuple):
    name: str
    mass: float
    centre: np.ndarray
    inertia: np.ndarray  # about its own centre, in the axes that `centre` is given in
    is_people: bool = False

    def moved(self, turn: np.ndarray, shift: np.ndarray) -> "MassPart":
        """Turned about the origin, then shifted."""
        return self._replace(centre=turn @ self.centre + shift, inertia=turn @ self.inertia @ turn.T)

    def inertia_about(self, point: np.ndarray) -> np.ndarray:
        """The parallel-axis theorem."""
        arm = self.centre - point
        return self.inertia + self.mass * (arm @ arm * np.eye(3) - np.outer(arm, arm))


def rotation(yaw: float, pitch: float = 0.0, roll: float = 0.0) -> np.ndarray:
    """Degrees about z, then about the new y, then about the new x. Its columns are the turned axes."""
    matrix = np.eye(3)
    for angle, (first, second) in zip((yaw, pitch, roll), ((0, 1), (2, 0), (1, 2))):
        step = np.eye(3)
        step[first, first] = step[second, second] = math.cos(math.radians(angle))
        step[second, first] = math.sin(math.radians(angle))
        step[first, second] = -step[second, first]
        matrix = matrix @ step
    return matrix


def box(
    name: str,
    mass: float,
    centre: Sequence[float],
    size: Sequence[float] = (0, 0, 0),
    angles: Sequence[float] = (0, 0, 0),
) -> MassPart:
    squares = mass * np.square(size) / 12
    upright = MassPart(name, mass, np.zeros(3), np.diag(squares.sum() - squares))
    return upright.moved(rotation(*angles), np.array(centre, float))


def combined(parts: Sequence[MassPart]) -> MassPart:
    mass = sum(part.mass for part in parts)
    centre = np.sum([part.mass / mass * part.centre for part in parts], axis=0)
    return MassPart("all", mass, centre, np.sum([part.inertia_about(centre) for part in parts], axis=0))


def principal(inertia: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The principal moments from the least up, and their axes as the rows of a right-handed frame."""
    moments, columns = np.linalg.eigh(inertia)
    first, second = (axis * np.sign(axis[np.abs(axis).argmax()]) for axis in columns.T[:2])
    return moments, np.array([first, second, np.cross(first, second)])
