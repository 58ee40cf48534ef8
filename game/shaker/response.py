"""The rig's modes and frequency response, for small motions about where it rests."""

import math
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from game.shaker.machine import BODY, Machine
from game.shaker.rig import Rig
from game.words import tr, tr_later

FREQUENCIES = np.geomspace(0.2, 40, 240)  # Hz
_BODY_MODES = ("surge", "sway", "bounce", "roll", "pitch", "yaw")  # by coordinate
_MODE_NAMES = {
    "surge": tr_later("fore and aft"),
    "sway": tr_later("sideways"),
    "bounce": tr_later("bounce"),
    "roll": tr_later("roll"),
    "pitch": tr_later("pitch"),
    "yaw": tr_later("yaw"),
    "hop": tr_later("wheel hop"),
}
_SLOWEST = 0.05  # Hz; anything slower is a free drift


class Mode(NamedTuple):
    id: str
    frequency: float  # Hz, undamped
    damping: float  # share of critical

    @property
    def name(self) -> str:
        return tr(_MODE_NAMES[self.id])


class Response:
    """For posts that are driven by displacement, whatever the rig's own signals are."""

    def __init__(self, rig: Rig) -> None:
        self._machine = machine = Machine(rig.model_copy(update={"signal_type": "displacement"}))
        held = machine.held(at_rest=False)
        self._free, forced = machine.freedom(held)
        posts = np.array(
            [
                np.eye(len(machine.corners))[at] if what == "wheel" else np.zeros(len(machine.corners))
                for what, at in held
            ]
        )
        self._forced = forced @ posts.reshape(-1, len(machine.corners))  # for a unit rise of each post
        self._levers = machine.levers @ self._free
        self._stretched = (
            machine.levers @ self._forced + machine.driven_by[:, 2 : BODY * len(machine.corners) : BODY]
        )

    def modes(self) -> list[Mode]:
        machine, links = self._machine, self._machine.links
        squares, shapes = np.linalg.eigh(self._levers.T @ (links["stiffness"][:, None] * self._levers))
        kept = squares > (math.tau * _SLOWEST) ** 2
        rates, shapes = np.sqrt(squares[kept]), shapes[:, kept]
        energies = (self._free @ shapes) ** 2 * np.diag(machine.masses)[:, None]
        _, axes = linear_sum_assignment(energies.T, maximize=True)
        dampings = links["damping"] @ (self._levers @ shapes) ** 2 / (2 * rates)
        return [
            Mode(_BODY_MODES[axis] if axis < BODY else "hop", rate / math.tau, damping)
            for axis, rate, damping in zip(axes.tolist(), rates.tolist(), dampings.tolist())
        ]

    def motion(self, rises: np.ndarray, frequencies: np.ndarray = FREQUENCIES) -> np.ndarray:
        """Complex, by frequency and coordinate, when the posts rise and fall by these amounts."""
        links, turning = self._machine.links, math.tau * frequencies[:, None]
        pulls = (links["stiffness"] + 1j * turning * links["damping"])[:, None] * self._levers.T
        system = pulls @ self._levers - turning[..., None] ** 2 * np.eye(self._free.shape[1])
        moved = np.linalg.solve(system, -(pulls @ (self._stretched @ rises))[..., None])[..., 0]
        return moved @ self._free.T + self._forced @ rises

    def transmissibility(self) -> dict[str, np.ndarray]:
        """Motion over that of the posts: as they rise together, rock front to rear, and rock side to side."""
        hubs = np.array([each.hub for each in self._machine.corners])
        level = self.motion(np.ones(len(hubs)))
        curves = {
            "bounce": level[:, 2],
            "pitch": self.motion(-hubs[:, 0])[:, 4],
            "roll": self.motion(hubs[:, 1])[:, 3],
            "wheel": level[:, BODY],
        }
        return {name: np.abs(each) for name, each in curves.items() if np.abs(each).max() > 1e-6}
