"""To the physics a fallen person is as small as a standing one. Drawn full length, they need more room."""

import cmath
import math

import numpy as np

from game.simulation.recording import Recording

_OVER_THE_BONNET, _BELOW_IT = 1.0, 0.6  # m up
_SHOULDERS = 0.3  # m, with half of a thin wall


def make_room(run: Recording, frames: np.ndarray, people: np.ndarray) -> None:
    """Changes these people's frames, for the picture only."""
    for person in people:
        _turn_from_obstacles(run.obstacles, frames[person], run.bodies[person])
    _clear_of_vehicles(run, frames, people)


def _lie(frame: np.void) -> complex:
    """Where the head is from the middle, as a share of where it is once they are flat."""
    return complex(np.sin(frame.pitch), -np.sin(frame.roll)) * cmath.rect(1, frame.heading)


def _turn_from_obstacles(obstacles: np.ndarray, frame: np.void, body: np.void) -> None:
    """Just far enough that their whole length stays on this side of the nearest."""
    if not len(obstacles):
        return
    local = (frame.position - obstacles["position"]) / obstacles["direction"]
    half_length, half_width = obstacles["half_length"], obstacles["half_width"]
    nearest = np.clip(local.real, -half_length, half_length) + 1j * np.clip(
        local.imag, -half_width, half_width
    )
    offsets = (local - nearest) * obstacles["direction"]
    away, length = complex(offsets[np.abs(offsets).argmin()]), _lie(frame) * body["height"]
    room = max(abs(away) - _SHOULDERS, 0.0)
    if away and room < abs(length):
        # From the obstacle's face. A body that points straight at it always turns the same way.
        slant = math.remainder(cmath.phase(length / (1j * away)) - 0.05, math.pi) + 0.05
        most = math.asin(room / abs(length))
        frame.heading += min(max(slant, -most), most) - slant


def _clear_of_vehicles(run: Recording, frames: np.ndarray, people: np.ndarray) -> None:
    """Moves each along their own length, until neither head nor feet are in a vehicle."""
    cars = np.flatnonzero(run.bodies["ride"]["tipping_angle"] > 0)
    if not (len(people) and len(cars)):
        return
    bodies, unturn = run.bodies[cars], np.exp(-1j * frames.heading[cars])
    centres = frames[cars].to_world(bodies["box_offset"])
    for person in people:
        frame, body = frames[person], run.bodies[person]
        way = _lie(frame)
        points = frame.position + np.linspace(-0.6, 0.55, 24) * body["height"] * way
        local = (points[:, None] - centres) * unturn
        inside = (
            (np.abs(local.real) < bodies["half_length"]) & (np.abs(local.imag) < bodies["half_width"])
        ).any(1)
        low = np.interp(body["ride"]["cg_height"] + frame.heave, (_BELOW_IT, _OVER_THE_BONNET), (1, 0))
        shift = low * (int(inside[0]) - int(inside[-1])) * inside.mean() * abs(points[-1] - points[0])
        frame.x, frame.y = frame.x + shift * way.real, frame.y + shift * way.imag
