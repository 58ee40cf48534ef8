"""One camera, which looks down at a point on the ground. Every view is one of these."""

import cmath
import math
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from pyglm import glm

from game.components.component import Ear
from game.simulation.land import Ground

FIELD_OF_VIEW = math.radians(30)
STRAIGHT_DOWN = math.pi / 2
NEAREST, FARTHEST = 8.0, 4000.0
_HEADROOM = 0.8  # m that the eye keeps above the ground
_BEHIND = np.linspace(0.3, 1, 15)  # shares of the way from the target to the eye


class Opening(NamedTuple):
    vehicle: int
    side: int  # 1 for its left, -1 for its right, and 0 for its front


@dataclass(frozen=True)
class Camera:
    target: complex = 0j
    distance: float = 70.0
    yaw: float = math.pi / 2  # the way it faces; north is up by default
    pitch: float = STRAIGHT_DOWN
    fov: float = FIELD_OF_VIEW  # from the bottom of the picture to the top
    inside: int | None = None  # the vehicle that it rides in
    height: float = 0.0  # of the target
    roll: float = 0.0  # left side up
    opening: Opening | None = None  # the vehicle that it sees cut open
    clear: float = math.inf  # m before the target; it sees through whatever is nearer than that
    sight: float = math.inf  # m beyond which it leaves things out, as it goes along a road
    has_mirrors: bool = False
    land: Ground | None = field(default=None, compare=False, repr=False)  # a level plane without it

    @classmethod
    def from_eye(
        cls, place: complex, height: float, target: complex, target_height: float, fov: float
    ) -> "Camera":
        way, drop = target - place, height - target_height
        pitch = math.atan2(drop, abs(way))
        return cls(target, math.hypot(abs(way), drop), cmath.phase(way), pitch, fov, height=target_height)

    def on(self, land: Ground, height: float | None = None) -> "Camera":
        """Looking at that land, or at a height over it."""
        return replace(self, land=land, height=land.height(self.target) if height is None else height)

    def above_ground(self) -> "Camera":
        """Raised until it is over the ground, and over any hill just in front of it."""
        if self.land is None or self.land.is_flat:
            return self
        back = self.distance * math.cos(self.pitch)
        ground = self.land.heights(self.target - cmath.rect(back, self.yaw) * _BEHIND)
        # Ground near the target counts for less, or a target in a ditch would be seen from overhead.
        rise = float(((ground - self.height) * np.minimum(1 / _BEHIND, 3 * _BEHIND)).max()) + _HEADROOM
        if rise <= self.distance * math.sin(self.pitch):
            return self
        return replace(self, distance=math.hypot(back, rise), pitch=math.atan2(rise, back))

    @property
    def eye(self) -> glm.vec3:
        ground = self.target - cmath.rect(self.distance * math.cos(self.pitch), self.yaw)
        return glm.vec3(ground.real, ground.imag, self.height + self.distance * math.sin(self.pitch))

    @property
    def aim(self) -> glm.vec3:
        """The target, in space."""
        return glm.vec3(self.target.real, self.target.imag, self.height)

    @property
    def ear(self) -> Ear:
        """A camera that looks down hears from the middle of its picture, and a level one from where it is."""
        level = math.cos(self.pitch) ** 12
        place = self.target - cmath.rect(self.distance * level, self.yaw)
        return Ear(
            place, cmath.rect(1, self.yaw - math.pi / 2), 12 + self.metres_per_pixel(1) * (1 - level) / 2
        )

    @property
    def slack(self) -> float:
        """m round its picture that are worth loading too, so that loading is seldom needed."""
        return 0.12 * (self.distance if self.sight == math.inf else self.sight)

    @property
    def farthest(self) -> float:
        """m from the eye that anything is drawn."""
        return self.distance * 20 + 1500

    def projection(self, aspect: float) -> glm.mat4:
        near, eye = 0.15, self.eye
        if self.inside is None:
            ground = self.land.height(complex(eye.x, eye.y), eye.z) if self.land else self.height
            near = max(min(self.distance / 25, (eye.z - ground) / 3), near)
            if self.clear < self.distance and (self.land is None or self.land.is_flat):
                near = self.distance - self.clear
            elif self.clear < self.distance:  # but never through the ground at the foot of the picture
                dip = math.sin(self.pitch) + math.tan(self.fov / 2) * math.cos(self.pitch)
                near = max(min(self.distance - self.clear, 0.9 * (eye.z - ground) / dip), near)
        return glm.perspective(self.fov, aspect, near, self.farthest)

    def view_projection(self, aspect: float) -> glm.mat4:
        ahead = cmath.rect(math.sin(self.pitch), self.yaw)
        view = glm.lookAt(self.eye, self.aim, glm.vec3(ahead.real, ahead.imag, math.cos(self.pitch)))
        return glm.mat4(self.projection(aspect) * glm.rotate(self.roll, glm.vec3(0, 0, 1)) * view)

    def metres_per_pixel(self, height: float) -> float:
        """At the target."""
        return 2 * self.distance * math.tan(self.fov / 2) / height

    def ray(self, pixel: complex, size: tuple[float, float]) -> tuple[np.ndarray, np.ndarray]:
        """The eye, and the way from it through a pixel, which counts right and down."""
        seen = (pixel - complex(*size) / 2).conjugate() * self.metres_per_pixel(size[1]) / self.distance
        seen *= cmath.rect(1, -self.roll)
        sine, cosine = math.sin(self.pitch), math.cos(self.pitch)
        way = complex(cosine + seen.imag * sine, -seen.real) * cmath.rect(1, self.yaw)
        foot = self.target - cmath.rect(self.distance * cosine, self.yaw)
        return (
            np.array([foot.real, foot.imag, self.height + self.distance * sine]),
            np.array([way.real, way.imag, seen.imag * cosine - sine]),
        )

    def level_at(self, pixel: complex, size: tuple[float, float], height: float | None = None) -> complex:
        """The place under a pixel at a height, or at the target's. Above the horizon it is far off."""
        eye, way = self.ray(pixel, size)
        drop, farthest = eye[2] - (self.height if height is None else height), 20 * self.distance
        reach = min(-drop / way[2], farthest) if drop * way[2] < 0 else farthest
        return complex(*(eye + reach * way)[:2])

    def ground_at(self, pixel: complex, size: tuple[float, float], land: Ground | None = None) -> complex:
        """The ground under a pixel, on the camera's own land unless it is given another."""
        land = land or self.land
        hit = land.hit(*self.ray(pixel, size)) if land and not land.is_flat else None
        return self.level_at(pixel, size) if hit is None else complex(hit[0], hit[1])

    def ground_heights(self, places: Any) -> Any:
        """Of the topmost ground, which is the one that the pointer meets."""
        if self.land is None or self.land.is_flat:
            return 0.0
        return self.land.heights(np.ravel(places).astype(complex), math.inf).reshape(np.shape(places))

    def _seen(self, places: Any, heights: Any) -> tuple[Any, Any]:
        """How far right and up of the middle of the view they are, and how far ahead of the eye."""
        local = (places - self.target) * cmath.rect(1, -self.yaw)
        above = (self.ground_heights(places) if heights is None else heights) - self.height
        sine, cosine = math.sin(self.pitch), math.cos(self.pitch)
        seen = (1j * (local.real * sine + above * cosine) - local.imag) * cmath.rect(1, self.roll)
        return seen, self.distance + local.real * cosine - above * sine

    def pixel_of(self, place: Any, size: tuple[float, float], height: Any = None) -> Any:
        """The pixel that shows a place, or each of an array of them. With no height, it is on the ground."""
        seen, depth = self._seen(place, height)
        scale = self.distance / np.maximum(depth, 1e-3) / self.metres_per_pixel(size[1])
        return complex(*size) / 2 + np.conj(seen) * scale

    def is_ahead(self, places: Any, heights: Any = None) -> Any:
        """Whether places are far enough in front of the camera to be drawn."""
        return self._seen(places, heights)[1] > 0.1 * self.distance

    def sees(self, places: np.ndarray, size: tuple[float, float], margin: Any, heights: Any) -> np.ndarray:
        """Which places are within about `margin` m of the picture."""
        seen, depth = self._seen(places, heights)
        reach = depth * math.tan(self.fov / 2)
        across = np.abs(seen.real) < reach * size[0] / size[1] + 1.5 * margin
        return across & (np.abs(seen.imag) < reach + margin) & (depth < self.sight + margin)

    def sees_into(
        self, corners: np.ndarray, size: tuple[float, float], slack: float, heights: np.ndarray
    ) -> np.ndarray:
        """Which boxes, each a row of corners, may show once it has turned or moved by `slack` rad."""
        seen, depth = self._seen(corners, heights)
        spare = slack * (1.5 * np.hypot(np.abs(seen), depth) + self.distance)
        up = depth * math.tan(self.fov / 2)
        across = up * size[0] / size[1]
        outside = np.array([seen.real - across, -seen.real - across, seen.imag - up, -seen.imag - up]) > spare
        return ~outside.all(axis=-1).any(axis=0)

    def within(self, middle: complex, share: float) -> "Camera":
        """With its picture shrunk to a share of the height, and moved right and down by shares of that."""
        wider = replace(self, fov=2 * math.atan(math.tan(self.fov / 2) / share))
        shift = middle * wider.metres_per_pixel(1)
        aside = complex(shift.imag * math.sin(self.pitch), shift.real) * cmath.rect(1, self.yaw)
        return replace(
            wider, target=self.target + aside, height=self.height + shift.imag * math.cos(self.pitch)
        )

    def zoomed(self, factor: float) -> "Camera":
        return replace(self, distance=min(max(self.distance * factor, NEAREST), FARTHEST))

    def towards(self, goal: "Camera", share: float) -> "Camera":
        """Part of the way to `goal`, or `goal` itself once the rest would not show."""
        turn = math.remainder(goal.yaw - self.yaw, math.tau)
        roll = math.remainder(goal.roll - self.roll, math.tau)
        gap = glm.distance(goal.aim, self.aim) + abs(goal.distance - self.distance)
        swing = abs(turn) + abs(roll) + abs(goal.pitch - self.pitch) + abs(goal.fov - self.fov)
        if gap / goal.distance + swing < 5e-4:
            return goal
        return Camera(
            self.target + share * (goal.target - self.target),
            self.distance * (goal.distance / self.distance) ** share,
            self.yaw + share * turn,
            self.pitch + share * (goal.pitch - self.pitch),
            self.fov + share * (goal.fov - self.fov),
            height=self.height + share * (goal.height - self.height),
            roll=self.roll + share * roll,
            opening=goal.opening,
            land=goal.land,
        )
