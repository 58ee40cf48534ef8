"""One camera, which looks down at a point on the ground. Every view is one of these."""

import cmath
import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from pyglm import glm

from game.components.component import Ear

FIELD_OF_VIEW = math.radians(30)
STRAIGHT_DOWN = math.pi / 2
NEAREST, FARTHEST = 8.0, 4000.0


@dataclass(frozen=True)
class Camera:
    target: complex = 0j
    distance: float = 70.0
    yaw: float = math.pi / 2  # the way it faces; north is up by default
    pitch: float = STRAIGHT_DOWN
    fov: float = FIELD_OF_VIEW  # from the bottom of the picture to the top
    inside: int | None = None  # the vehicle that it rides in

    @classmethod
    def from_eye(
        cls, place: complex, height: float, target: complex, fov: float, inside: int | None = None
    ) -> "Camera":
        way = target - place
        return cls(
            target, math.hypot(abs(way), height), cmath.phase(way), math.atan2(height, abs(way)), fov, inside
        )

    @property
    def eye(self) -> glm.vec3:
        ground = self.target - cmath.rect(self.distance * math.cos(self.pitch), self.yaw)
        return glm.vec3(ground.real, ground.imag, self.distance * math.sin(self.pitch))

    @property
    def ear(self) -> Ear:
        """A camera that looks down hears from the middle of its picture, and a level one from where it is."""
        level = math.cos(self.pitch) ** 12
        place = self.target - cmath.rect(self.distance * level, self.yaw)
        return Ear(
            place, cmath.rect(1, self.yaw - math.pi / 2), 12 + self.metres_per_pixel(1) * (1 - level) / 2
        )

    def projection(self, aspect: float) -> glm.mat4:
        near = min(self.distance / 25, self.eye.z / 3) if self.inside is None else 0.15
        return glm.perspective(self.fov, aspect, near, self.distance * 20 + 1500)

    def view_projection(self, aspect: float) -> glm.mat4:
        ahead = cmath.rect(math.sin(self.pitch), self.yaw)
        up = glm.vec3(ahead.real, ahead.imag, math.cos(self.pitch))
        view = glm.lookAt(self.eye, glm.vec3(self.target.real, self.target.imag, 0), up)
        return glm.mat4(self.projection(aspect) * view)

    def metres_per_pixel(self, height: float) -> float:
        """At the target."""
        return 2 * self.distance * math.tan(self.fov / 2) / height

    def ground_at(self, pixel: complex, size: tuple[float, float]) -> complex:
        """The ground under a pixel, which counts right and down. Above the horizon it is far off."""
        seen = (pixel - complex(*size) / 2).conjugate() * self.metres_per_pixel(size[1])
        sine, cosine = math.sin(self.pitch), math.cos(self.pitch)
        reach = (
            self.distance * sine / max(self.distance * sine - seen.imag * cosine, self.distance * sine / 20)
        )
        ahead = (self.distance * cosine + seen.imag * sine) * reach - self.distance * cosine
        return self.target + complex(ahead, -seen.real * reach) * cmath.rect(1, self.yaw)

    def pixel_of(self, place: Any, size: tuple[float, float], height: float = 0.0) -> Any:
        """The pixel that shows a place, or each of an array of them."""
        local = (place - self.target) * cmath.rect(1, -self.yaw)
        sine, cosine = math.sin(self.pitch), math.cos(self.pitch)
        depth = np.maximum(self.distance + local.real * cosine - height * sine, 1e-3)
        seen = -local.imag - 1j * (local.real * sine + height * cosine)
        return complex(*size) / 2 + seen * self.distance / depth / self.metres_per_pixel(size[1])

    def is_ahead(self, places: Any) -> Any:
        """Whether places on the ground are far enough in front of the camera to be drawn."""
        return ((places - self.target) * cmath.rect(1, -self.yaw)).real * math.cos(
            self.pitch
        ) > -0.9 * self.distance

    def sees(self, places: np.ndarray, size: tuple[float, float], margin: Any) -> np.ndarray:
        """Which places are within about `margin` m of the picture."""
        local = (places - self.target) * cmath.rect(1, -self.yaw)
        reach = (self.distance + local.real * math.cos(self.pitch)) * math.tan(self.fov / 2)
        across = np.abs(local.imag) < reach * size[0] / size[1] + 1.5 * margin
        return across & (np.abs(local.real) * math.sin(self.pitch) < reach + margin)

    def zoomed(self, factor: float) -> "Camera":
        return replace(self, distance=min(max(self.distance * factor, NEAREST), FARTHEST))

    def towards(self, goal: "Camera", share: float) -> "Camera":
        """Part of the way to `goal`, or `goal` itself once the rest would not show."""
        turn = math.remainder(goal.yaw - self.yaw, math.tau)
        gap = abs(goal.target - self.target) + abs(goal.distance - self.distance)
        if gap / goal.distance + abs(turn) + abs(goal.pitch - self.pitch) + abs(goal.fov - self.fov) < 5e-4:
            return goal
        return Camera(
            self.target + share * (goal.target - self.target),
            self.distance * (goal.distance / self.distance) ** share,
            self.yaw + share * turn,
            self.pitch + share * (goal.pitch - self.pitch),
            self.fov + share * (goal.fov - self.fov),
        )
