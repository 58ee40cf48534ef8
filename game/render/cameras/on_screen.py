"""What a person at the wheel has on their screen, and when their hazard first shows there."""

import cmath
import math
from dataclasses import replace

import numpy as np

from game.physics.driver.sight import survey
from game.render.cameras.camera import Camera
from game.render.cameras.views import View, Viewpoint
from game.simulation.recording import Recording
from game.simulation.results.reactions import reaction_of

_DRIVING_FOV = math.radians(62)
_FRAME = 1 / 60  # s
_CORNERS = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j, 0])


def driving_camera(run: Recording, vehicle: int, view: View, time: float) -> Camera:
    """Wider than for watching, since a person at the wheel can't turn their head to a side road."""
    return replace(Viewpoint(view, vehicle).camera(run, time, 1), fov=_DRIVING_FOV)


def hazard_on_screen_at(run: Recording, vehicle: int, view: View, size: tuple[float, float]) -> float:
    """Infinite if it never does."""
    reaction = reaction_of(run, vehicle)
    if reaction is None or reaction.hazard < 0:
        return math.inf
    bodies = np.concatenate([run.bodies, run.obstacles], dtype=run.bodies.dtype)
    for time in np.arange(reaction.visible, min(reaction.impact, run.duration), _FRAME).tolist():
        frames, camera = run.mover_poses(time), driving_camera(run, vehicle, view, time)
        bodies["position"][: len(frames)] = frames.position
        bodies["direction"][: len(frames)] = np.exp(1j * frames.heading.astype(float))
        bodies["absent"][: len(frames)] = ~run.present_at(time)
        in_frame = _is_in_frame(bodies[reaction.hazard], camera, size)
        if in_frame and _is_unhidden(bodies, vehicle, reaction.hazard, camera):
            return time
    return math.inf


def _is_in_frame(body: np.void, camera: Camera, size: tuple[float, float]) -> bool:
    offsets = (
        body["box_offset"] + _CORNERS.real * body["half_length"] + 1j * _CORNERS.imag * body["half_width"]
    )
    corners = body["position"] + body["direction"] * offsets
    pixels = camera.pixel_of(corners, size, min(float(body["height"]), 1.0))
    inside = (pixels.real >= 0) & (pixels.real <= size[0]) & (pixels.imag >= 0) & (pixels.imag <= size[1])
    eye = complex(camera.eye.x, camera.eye.y)
    return bool((inside & (((corners - eye) * cmath.rect(1, -camera.yaw)).real > 0)).any())


def _is_unhidden(bodies: np.ndarray, vehicle: int, hazard: int, camera: Camera) -> bool:
    """By the driver's own test of sight, with their eye moved to the camera."""
    own, eye = bodies[vehicle], camera.eye
    own["driver"]["eye"] = (complex(eye.x, eye.y) - own["position"]) / own["direction"]
    own["driver"]["eye_height"], own["driver"]["widest_look"] = eye.z, -2.0
    return survey(bodies, vehicle, hazard, math.inf, False, np.empty(0, complex))
