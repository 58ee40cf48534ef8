"""The view from a seat: where the head turns, and what the mirrors face."""

import cmath
import math
from dataclasses import replace

import numpy as np

from game.components.stance import carried
from game.render.cameras.camera import Camera
from game.simulation.land import land_of
from game.simulation.recording import Recording
from game.simulation.results.reactions import reaction_of
from game.simulation.setup.drivers import eye_of

# A gaze is the turn of the head to the left, and its dip as the imaginary part, for a driver on the left.
AT_THE_PHONE = complex(math.radians(-14), math.radians(38))
OVER_A_SHOULDER, BEHIND = math.radians(112), math.radians(-165)
_SEAT_FOV, _MIRROR_FOV = math.radians(52), math.radians(17)
_GAZE, _HEADROOM = 22.0, 0.2  # m ahead at which a driver looks at the road; m that their eye keeps over it
_LEANS = 0.3  # m forward, and as far inwards, to look right round
_AHEAD, _MIRRORS_SHOW = math.radians(45), math.radians(12)
_TURNING = np.linspace(-0.15, 0.15, 7)  # s, over which a head turns
_GLANCE = (-0.3, 1.1)  # s round the moment that they notice something
_BEFORE_REVERSING, _MIRROR_SIGHT = 0.8, 120.0  # s; m


def sided(gaze: complex, traffic: str) -> complex:
    return gaze if traffic == "right" else -gaze.conjugate()


def gaze_of(run: Recording, vehicle: int, time: float) -> complex:
    """Of a driver who is part of the scene."""
    driver = run.scenario.vehicles[vehicle].driver
    if driver is None or driver.inputs or run.entities.is_balanced[vehicle]:
        return 0j
    return complex(np.mean([_aim_at(run, vehicle, each) for each in (time + _TURNING).tolist()]))


def _aim_at(run: Recording, vehicle: int, time: float) -> complex:
    driver, reaction = run.scenario.vehicles[vehicle].driver, reaction_of(run, vehicle)
    assert driver and reaction
    if time > run.hit_at[vehicle]:
        return 0j
    if driver.looks_away and driver.looks_away[0] <= max(time, 0) < driver.looks_away[1]:
        return sided(AT_THE_PHONE, run.scenario.traffic)
    poses = run.pose(vehicle, time), run.pose(vehicle, time + _BEFORE_REVERSING)
    if driver.looks == "all_round" and any((each.velocity / each.direction).real < -0.05 for each in poses):
        return sided(BEHIND, run.scenario.traffic)
    if reaction.hazard >= 0 and _GLANCE[0] < time - reaction.noticed < _GLANCE[1]:
        own, other = (run.pose(each, reaction.noticed) for each in (vehicle, reaction.hazard))
        bearing = cmath.phase((other.position - own.position) / own.direction)
        return bearing if abs(bearing) > _AHEAD else 0j
    return 0j


def seat_camera(run: Recording, vehicle: int, time: float, gaze: complex) -> Camera:
    frames, own = run.poses(time), run.scenario.vehicles[vehicle]
    offset, height = eye_of(own.figures, own.model, run.scenario.traffic)
    if own.kind.on_foot:
        offset = 0.3  # in front of their face
    # A rider keeps their head level.
    if run.entities.is_balanced[vehicle]:
        frames.roll[vehicle] = 0
    frame, height = frames[vehicle], height + 0.1
    up, land = height - float(run.entities.cg_height[vehicle]), land_of(run.scenario)
    offset += abs(gaze.real) / math.pi * _LEANS * complex(1, -math.copysign(1, offset.imag))
    aim, drop = offset + cmath.rect(_GAZE, gaze.real), height + _GAZE * math.tan(gaze.imag)
    (eye, z), (target, target_z) = (
        (complex(place), float(z))
        for place, z in (carried(frame, offset, up), carried(frame, aim, up - drop))
    )
    lift = max(land.height(eye, float(frame.z)) + _HEADROOM - z, 0)  # under a crushed roof
    ahead, left, top = frame.axes[2].tolist()
    tilt, dip = complex(ahead, left) * cmath.rect(1, -gaze.real), math.atan2(drop, _GAZE)
    roll = math.atan2(tilt.imag, top * math.cos(dip) + tilt.real * math.sin(dip))
    camera = Camera.from_eye(eye, z + lift, target, target_z + lift, _SEAT_FOV)
    has_mirrors = abs(gaze) < _MIRRORS_SHOW and own.kind.has_engine and not own.kind.on_rails
    return replace(camera, inside=vehicle, roll=roll, land=land, has_mirrors=has_mirrors)


def mirror_camera(run: Recording, time: float, seat: Camera) -> Camera:
    assert seat.inside is not None
    pose, height = run.pose(seat.inside, time), seat.eye.z
    rise = _GAZE * math.tan(pose.pitch) - 0.3
    camera = Camera.from_eye(pose.to_world(0.4), height, pose.to_world(-_GAZE), height + rise, _MIRROR_FOV)
    return replace(camera, inside=seat.inside, land=seat.land, sight=_MIRROR_SIGHT)
