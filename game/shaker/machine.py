"""The vehicle on its rig, as masses, links and constraints. Motions are small, so its geometry is fixed.

Coordinates are the body's x, y, z, roll, pitch and yaw, and then each wheel's height, from where the empty
vehicle stands. Inputs are each wheel post's six directions in the vehicle's axes, then the auxiliary posts.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.linalg import cholesky, null_space, solve_triangular

from game.constants import GRAVITY
from game.errors import CrashlabError
from game.physics.core.records import record_type
from game.physics.vehicle.rig_step import Link
from game.scenario.vehicles.loaded import Wheel
from game.shaker.rig import Post, Rig
from game.words import tr

BODY = 6
LINK = record_type(Link)
_WHEEL_SHARE = 0.11  # of the mass that it carries in the empty vehicle
_TYRE_DAMPING, _STOP_DAMPING, _SIDEWAYS_DAMPING = 0.03, 0.3, 0.2  # shares of critical
_STOP_FREQUENCY = 40.0  # Hz, of a wheel on its stop
_SIDEWAYS = {"tyre": 1.0, "spindle": 3.0}  # times the tyre's vertical stiffness


class Corner(NamedTuple):
    wheel: Wheel
    post: Post | None
    mass: float
    radius: float
    stiffness: float
    damping: float
    hub: np.ndarray  # from the centre of gravity

    @property
    def empty_load(self) -> float:
        return self.wheel.load - self.added_load

    @property
    def added_load(self) -> float:
        return self.wheel.sag * self.wheel.ride_rate


class Freedom(NamedTuple):
    """Coordinates are `free` @ r + `forced` @ the constraints' values, and r has unit masses."""

    free: np.ndarray
    forced: np.ndarray


class Machine:
    def __init__(self, rig: Rig, sideways: set[tuple[int, int]] | None = None) -> None:
        """`sideways` are the wheels and axes along which a post moves, and so holds the wheel."""
        self.rig, self.figures = rig, rig.vehicle.figures
        posts = {each.wheel: each for each in rig.wheel_posts}
        self.corners = [
            self._corner(wheel, posts.get(name))
            for wheel, name in zip(self.figures.wheels, rig.vehicle.wheel_names)
        ]
        self.size, self.inputs = BODY + len(self.corners), BODY * len(self.corners) + len(rig.aux_posts)
        self._unit = np.eye(self.size)
        self.masses, self.weight = self._masses()
        self._links: list[tuple[tuple, np.ndarray, np.ndarray]] = []
        self.link_at: dict[tuple[str, int], int] = {}
        for index, corner in enumerate(self.corners):
            self._suspend(index, corner)
            for axis in (each for each in range(2) if (index, each) in (sideways or ())):
                self._hold_sideways(index, corner, axis)
        self.static_links = len(self._links)
        if rig.restraint == "soft":
            self._add_bushing()
        self.links = np.array([each[0] for each in self._links], LINK)
        self.levers, self.driven_by = (np.array([each[part] for each in self._links]) for part in (1, 2))

    def _corner(self, wheel: Wheel, post: Post | None) -> Corner:
        own = post or Post(wheel="none")
        mass = own.wheel_mass or _WHEEL_SHARE * (wheel.load - wheel.sag * wheel.ride_rate) / GRAVITY
        stiffness = own.tyre.stiffness or wheel.tyre.stiffness
        damping = (
            2 * _TYRE_DAMPING * math.sqrt(stiffness * mass) if own.tyre.damping is None else own.tyre.damping
        )
        hub = np.array(
            [wheel.offset.real, wheel.offset.imag, wheel.tyre.radius - self.figures.whole.centre[2]]
        )
        return Corner(wheel, post, mass, own.tyre.radius or wheel.tyre.radius, stiffness, damping, hub)

    def along(self, point: np.ndarray, way: np.ndarray) -> np.ndarray:
        """How far a point of the body moves that way, for a unit of each coordinate."""
        return np.r_[way, np.cross(point, way), np.zeros(self.size - BODY)]

    def _masses(self) -> tuple[np.ndarray, np.ndarray]:
        """The whole vehicle's, but each wheel moves up and down by itself."""
        masses, whole = np.zeros((self.size, self.size)), self.figures.whole
        masses[:3, :3], masses[3:BODY, 3:BODY] = whole.mass * np.eye(3), whole.inertia
        for index, corner in enumerate(self.corners):
            with_body, alone = self.along(corner.hub, np.eye(3)[2]), self._unit[BODY + index]
            masses += corner.mass * (np.outer(alone, alone) - np.outer(with_body, with_body))
        if np.linalg.eigvalsh(masses).min() < 1e-3:
            raise CrashlabError(
                tr("the wheels are too heavy for this vehicle's mass and inertia"), keys=("wheel_mass",)
            )
        return masses, -GRAVITY * masses @ np.r_[0, 0, 1, 0, 0, 0, np.ones(len(self.corners))]

    def _add(
        self, name: tuple[str, int], lever: np.ndarray, link: tuple, post_input: int | None = None
    ) -> None:
        self.link_at[name] = len(self._links)
        self._links.append(
            (link, lever, np.zeros(self.inputs) if post_input is None else -np.eye(self.inputs)[post_input])
        )

    def _suspend(self, index: int, corner: Corner) -> None:
        wheel, rise = corner.wheel, self._unit[BODY + index]
        stop = corner.mass * (math.tau * _STOP_FREQUENCY) ** 2
        spring = (
            corner.empty_load - corner.mass * GRAVITY,
            wheel.spring,
            wheel.damper * (1 - self.rig.damper_wear),
        )
        stops = (
            -wheel.settings.jounce,
            wheel.settings.rebound,
            stop,
            2 * _STOP_DAMPING * math.sqrt(stop * corner.mass),
        )
        self._add(("spring", index), self.along(corner.hub, np.eye(3)[2]) - rise, (*spring, *stops, False))
        if corner.post and self.rig.coupling == "tyre":
            pressed = corner.radius - wheel.tyre.radius + corner.empty_load / wheel.tyre.stiffness
            tyre = corner.stiffness * pressed, corner.stiffness, corner.damping, 0, 0, 0, 0, True
            self._add(("z", index), rise, tyre, BODY * index + 2)

    def _hold_sideways(self, index: int, corner: Corner, axis: int) -> None:
        stiffness = _SIDEWAYS[self.rig.coupling] * corner.stiffness
        damping = 2 * _SIDEWAYS_DAMPING * math.sqrt(stiffness * corner.wheel.load / GRAVITY)
        point = corner.hub - (0, 0, corner.wheel.tyre.radius * (self.rig.coupling == "tyre"))
        self._add(
            ("xy"[axis], index),
            self.along(point, np.eye(3)[axis]),
            _plain(0, stiffness, damping),
            BODY * index + axis,
        )

    def _add_bushing(self) -> None:
        own = self.rig.bushing
        rows = zip(
            own.preload + own.rotational_preload,
            own.stiffness + own.rotational_stiffness,
            own.damping + own.rotational_damping,
        )
        for axis, row in enumerate(rows):
            self._add(("bushing", axis), self._unit[axis], _plain(*row))

    def pushed_by(self) -> np.ndarray:
        """The force on each coordinate for a unit of each input, if the inputs are forces."""
        columns = []
        for index, corner in enumerate(self.corners):
            columns += [
                *(self.along(corner.hub, way) for way in np.eye(3)[:2]),
                self._unit[BODY + index],
                *self._unit[3:BODY],
            ]
        return np.array(columns + self.aux_levers()).T

    def aux_levers(self) -> list[np.ndarray]:
        ways = (
            np.subtract(each.point, each.mount) / math.dist(each.point, each.mount)
            for each in self.rig.aux_posts
        )
        return [
            self.along(each.point - self.figures.whole.centre, way)
            for each, way in zip(self.rig.aux_posts, ways)
        ]

    def held(self, at_rest: bool) -> dict[tuple[str, int], np.ndarray]:
        """The constraints: while it settles, or while it is shaken."""
        rig, rows = self.rig, dict[tuple[str, int], np.ndarray]()
        if rig.coupling == "spindle" and (at_rest or rig.signal_type != "force"):
            rows |= {
                ("wheel", at): self._unit[BODY + at] for at, each in enumerate(self.corners) if each.post
            }
        locked = {0, 1, 5} if at_rest else set(range(BODY)) if rig.restraint == "hard" else set()
        # A stand keeps a two-wheeler upright.
        rows |= {
            ("body", axis): self._unit[axis]
            for axis in sorted(locked | ({3} if self.figures.design.single_track else set()))
        }
        if not at_rest and rig.aux_signal_type != "force":
            rows |= {("aux", at): lever for at, lever in enumerate(self.aux_levers())}
        return rows

    def freedom(self, held: dict[tuple[str, int], np.ndarray]) -> Freedom:
        rows = np.array(list(held.values())).reshape(-1, self.size)
        if len(rows) and np.linalg.matrix_rank(rows, 1e-6) < len(rows):
            cause = tr(
                "they move the body in a way that the restraint or another post already fixes. "
                "Drive them by force, or use a softer restraint."
            )
            raise CrashlabError(cause, keys=("aux_posts",))
        unmass = solve_triangular(cholesky(self.masses), self._unit)
        scaled = rows @ unmass
        return Freedom(
            unmass @ (null_space(scaled) if len(rows) else self._unit), unmass @ np.linalg.pinv(scaled)
        )


def _plain(preload: float, stiffness: float, damping: float) -> tuple:
    return preload, stiffness, damping, -math.inf, math.inf, 0, 0, False
