"""To the physics a fallen person is as small as a standing one. Drawn full length, they need more room."""

import cmath
import math

import numpy as np

from game.simulation.record.entities import Entities
from game.simulation.record.poses import Poses
from game.simulation.recording import Recording

_OVER_THE_BONNET, _BELOW_IT = 1.0, 0.6  # m up
_SHOULDERS = 0.3  # m, with half of a thin wall


def make_room(run: Recording, poses: Poses, people: np.ndarray) -> None:
    """Changes these people's poses, for the picture only."""
    for person in people:
        _turn_from_obstacles(run.entities, poses, person)
    _clear_of_vehicles(run.entities, poses, people)


def _lie(pose: Poses) -> complex:
    """Where the head is from the middle, as a share of where it is once they are flat."""
    return complex(np.sin(pose.pitch), -np.sin(pose.roll)) * cmath.rect(1, float(pose.heading))


def _turn_from_obstacles(entities: Entities, poses: Poses, person: int) -> None:
    """Just far enough that their whole length stays on this side of the nearest."""
    fixed = np.array(entities.obstacles, int)
    if not len(fixed := fixed[np.isinf(entities.broke_at[fixed])]):
        return
    local = (poses[person].position - entities.last_position[fixed]) / entities.last_direction[fixed]
    half_length, half_width = entities.half_length[fixed], entities.half_width[fixed]
    nearest = np.clip(local.real, -half_length, half_length) + 1j * np.clip(
        local.imag, -half_width, half_width
    )
    offsets = (local - nearest) * entities.last_direction[fixed]
    away, length = complex(offsets[np.abs(offsets).argmin()]), _lie(poses[person]) * entities.height[person]
    room = max(abs(away) - _SHOULDERS, 0.0)
    if away and room < abs(length):
        # From the obstacle's face. A body that points straight at it always turns the same way.
        slant = math.remainder(cmath.phase(length / (1j * away)) - 0.05, math.pi) + 0.05
        most = math.asin(room / abs(length))
        poses.heading[person] += min(max(slant, -most), most) - slant


def _clear_of_vehicles(entities: Entities, poses: Poses, people: np.ndarray) -> None:
    """Moves each along their own length, until neither head nor feet are in a vehicle."""
    cars = np.flatnonzero(entities.moves & ~entities.is_balanced)
    if not (len(people) and len(cars)):
        return
    centres, unturn = poses[cars].to_world(entities.box_offset[cars]), np.exp(-1j * poses.heading[cars])
    half_length, half_width = entities.half_length[cars], entities.half_width[cars]
    for person in people:
        pose = poses[person]
        way = _lie(pose)
        points = pose.position + np.linspace(-0.6, 0.55, 24) * entities.height[person] * way
        local = (points[:, None] - centres) * unturn
        inside = ((np.abs(local.real) < half_length) & (np.abs(local.imag) < half_width)).any(1)
        low = np.interp(entities.cg_height[person] + pose.heave, (_BELOW_IT, _OVER_THE_BONNET), (1, 0))
        shift = low * (int(inside[0]) - int(inside[-1])) * inside.mean() * abs(points[-1] - points[0])
        poses.x[person] += shift * way.real
        poses.y[person] += shift * way.imag
