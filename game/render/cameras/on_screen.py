"""What a person at the wheel has on their screen, and when their hazard first shows there."""

import cmath
import math
from dataclasses import replace

import numpy as np

from game.components.stance import stance_at
from game.render.cameras.camera import Camera
from game.render.cameras.views import View, Viewpoint
from game.simulation.recording import Recording
from game.simulation.results.reactions import reaction_of
from game.simulation.results.sight import LinesOfSight

_DRIVING_FOV = math.radians(62)
_FRAME = 1 / 60  # s


def driving_camera(run: Recording, vehicle: int, view: View, time: float) -> Camera:
    """Wider than for watching, since a person at the wheel can't turn their head to a side road."""
    return replace(Viewpoint(view, vehicle).camera(run, time, 1), fov=_DRIVING_FOV)


def hazard_on_screen_at(run: Recording, vehicle: int, view: View, size: tuple[float, float]) -> float:
    """Infinite if it never does."""
    reaction = reaction_of(run, vehicle)
    if reaction is None or reaction.hazard < 0:
        return math.inf
    lines = LinesOfSight(run)
    for time in np.arange(reaction.visible, min(reaction.impact, run.duration), _FRAME).tolist():
        camera = driving_camera(run, vehicle, view, time)
        if _is_in_frame(run, reaction.hazard, time, camera, size):
            lines.move_to(time)
            if lines.shows_from(complex(camera.eye.x, camera.eye.y), camera.eye.z, vehicle, reaction.hazard):
                return time
    return math.inf


def _is_in_frame(run: Recording, entity: int, time: float, camera: Camera, size: tuple[float, float]) -> bool:
    entities = run.entities
    corners = run.pose(entity, time).to_world(np.r_[entities.corners(entity), entities.box_offset[entity]])
    ground = stance_at(run, time).height[entity] if entities.moves[entity] else camera.ground_heights(corners)
    pixels = camera.pixel_of(corners, size, ground + min(float(entities.height[entity]), 1.0))
    inside = (pixels.real >= 0) & (pixels.real <= size[0]) & (pixels.imag >= 0) & (pixels.imag <= size[1])
    eye = complex(camera.eye.x, camera.eye.y)
    return bool((inside & (((corners - eye) * cmath.rect(1, -camera.yaw)).real > 0)).any())
