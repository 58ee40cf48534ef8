"""Fills the physics' arrays of bodies and path pieces from a scenario."""

import cmath
import math
from functools import lru_cache

import numpy as np

from game.physics.aerodynamics import AIR_DENSITY
from game.physics.records import record_type
from game.physics.state import GRAVITY, Body, PathPiece
from game.scenario.obstacle import Obstacle
from game.scenario.path import build_path
from game.scenario.scenario import Scenario
from game.scenario.spec import Spec
from game.scenario.vehicle import Aero, AfterImpact

BODY, PATH_PIECE = record_type(Body), record_type(PathPiece)

SPRING_BACK = 0.02  # m
FRONTAL_AREA_SHARE, SIDE_AREA_SHARE = 0.85, 0.8  # of the enclosing rectangle
_RIGID = 1e13


def build_bodies(scenario: Scenario) -> tuple[np.ndarray, np.ndarray]:
    """The bodies, vehicles first, and the pieces of all the keyframed paths."""
    rows = [_vehicle_row(each.figures, each.aero, each.after_impact) for each in scenario.vehicles]
    rows += [_obstacle_row(obstacle) for obstacle in scenario.obstacles]
    # Rows travel as bytes because NumPy copies nested records slowly, a field at a time.
    bodies = np.frombuffer(bytearray().join(rows), BODY)
    pieces: list[tuple] = []
    for index, vehicle in enumerate(scenario.vehicles):
        body = bodies[index]
        if start := vehicle.start:
            body["position"], body["heading"] = start.position, math.radians(start.heading)
            body["start_velocity"] = cmath.rect(start.speed, math.radians(start.heading))
            body["start_yaw_rate"], body["brake"] = start.yaw_rate, start.brake
        else:
            body["position"] = vehicle.keyframes[0].position
            body["keyframed"], body["piece"] = True, len(pieces)
            pieces += build_path(vehicle.keyframes)
    return bodies, np.array(pieces, PATH_PIECE)


@lru_cache(maxsize=1024)
def _vehicle_row(spec: Spec, aero: Aero, after_impact: AfterImpact) -> bytes:
    body = _box(spec.length, spec.width, spec.nose - spec.length / 2)
    body["inverse_mass"], body["inverse_inertia"] = 1 / spec.mass, 1 / spec.yaw_inertia
    body["gyration_radius"] = math.sqrt(spec.yaw_inertia / spec.mass)
    front, side, rear = ((each.a, each.b) for each in spec.stiffness)
    body["stiffness"] = [front, side, rear, side]
    body["spring_back"] = SPRING_BACK
    body["impact_brake"] = after_impact.brake

    wheels, shares = body["wheels"], np.array(spec.wheel_shares(0, 0))
    wheels["offset"] = spec.wheel_offsets
    wheels["load"] = shares * spec.mass * GRAVITY
    # All four act at once, so each gets a share of the least mass that a push at its place can meet.
    wheels["held_mass"] = shares / (1 / spec.mass + np.abs(spec.wheel_offsets) ** 2 / spec.yaw_inertia)
    wheels["damage_drag"] = after_impact.wheel_drag
    for point in aero.downforce_points if aero.downforce else ():
        wheels["downforce"] += point.max_force * np.array(spec.wheel_shares(point.x, point.y))

    air = body["aerodynamics"]
    air["damage_drag"], air["full_downforce_speed"] = aero.damage_drag, aero.max_downforce_speed
    if aero.drag:
        frontal_cd = spec.frontal_cd if aero.frontal_cd is None else aero.frontal_cd
        air["frontal_drag"] = AIR_DENSITY / 2 * frontal_cd * FRONTAL_AREA_SHARE * spec.width * spec.height
        air["side_drag"] = AIR_DENSITY / 2 * aero.side_cd * SIDE_AREA_SHARE * spec.length * spec.height
    return body.tobytes()


@lru_cache(maxsize=16384)
def _obstacle_row(obstacle: Obstacle) -> bytes:
    footprint = obstacle.footprint
    body = _box(footprint.length, max(footprint.width, 1e-3), 0.0)
    body["position"], body["heading"] = footprint.centre, math.radians(footprint.heading)
    body["gyration_radius"] = 1.0
    body["stiffness"] = (_RIGID, _RIGID)
    return body.tobytes()


def _box(length: float, width: float, offset: float) -> np.ndarray:
    body = np.zeros((), BODY)
    body["half_length"], body["half_width"], body["box_offset"] = length / 2, width / 2, offset
    body["reach"] = math.hypot(length / 2 + abs(offset), width / 2)
    body["hit_at"], body["moved_at"] = math.inf, -1.0
    return body
