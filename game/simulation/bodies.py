"""Fills the physics' arrays of bodies and path pieces from a scenario."""

import cmath
import math
from functools import lru_cache

import numpy as np

from game.physics.aerodynamics import AIR_DENSITY
from game.physics.records import record_type
from game.physics.state import Body, PathPiece
from game.scenario.figures import Figures
from game.scenario.obstacle import Obstacle
from game.scenario.path import build_path
from game.scenario.scenario import Scenario
from game.scenario.vehicle import Aero, AfterImpact
from game.simulation.wheels import fit_wheels

BODY, PATH_PIECE = record_type(Body), record_type(PathPiece)

SPRING_BACK = 0.02  # m
FRONTAL_AREA_SHARE, SIDE_AREA_SHARE = 0.85, 0.8  # of the enclosing rectangle
_POWER_PER_KG, _MOST_POWER = 70.0, 300_000.0  # W at the wheels
_RIGID = 1e13


def build_bodies(scenario: Scenario) -> tuple[np.ndarray, np.ndarray]:
    """The bodies, vehicles first, and the pieces of all the keyframed paths."""
    rows = [
        _vehicle_row(each.figures, each.aero, each.after_impact, each.start.steer if each.start else 0)
        for each in scenario.vehicles
    ]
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
            body["throttle"] = start.throttle
        else:
            body["position"] = vehicle.keyframes[0].position
            body["keyframed"], body["piece"] = True, len(pieces)
            pieces += build_path(vehicle.keyframes)
    return bodies, np.array(pieces, PATH_PIECE)


@lru_cache(maxsize=1024)
def _vehicle_row(figures: Figures, aero: Aero, after_impact: AfterImpact, steering: float) -> bytes:
    design = figures.design
    body = _box(
        design.length, design.width, figures.box_offset, math.sqrt(figures.yaw_inertia / figures.mass)
    )
    body["inverse_mass"], body["inverse_inertia"] = 1 / figures.mass, 1 / figures.yaw_inertia
    front, side, rear = ((each.a, each.b) for each in design.stiffness)
    body["stiffness"] = [front, side, rear, side]
    body["spring_back"], body["power"] = SPRING_BACK, _power(design.mass)
    body["impact_brake"], body["anti_lock"] = after_impact.brake, design.abs
    body["curvature"], body["impact_curvature"] = (
        figures.curvature(steering),
        figures.curvature(after_impact.steer),
    )
    body["tightest_curvature"] = figures.curvature(90)

    fit_wheels(body, figures, after_impact, steering)
    for point in aero.downforce_points if aero.downforce else ():
        shares = figures.wheel_shares(figures.origin + complex(point.x, point.y))
        body["wheels"]["downforce"][: len(shares)] += point.max_force * shares
    air = body["aerodynamics"]
    air["damage_drag"], air["full_downforce_speed"] = aero.damage_drag, aero.max_downforce_speed
    air["frontal_drag"], air["side_drag"] = drag_factors(figures, aero)
    return body.tobytes()


def drag_factors(figures: Figures, aero: Aero) -> tuple[float, float]:
    """N per (m/s)2, along the undamaged vehicle and across it."""
    design, pressure = figures.design, AIR_DENSITY / 2 * aero.drag
    frontal_cd = design.frontal_cd if aero.frontal_cd is None else aero.frontal_cd
    return (
        pressure * frontal_cd * FRONTAL_AREA_SHARE * design.width * design.height,
        pressure * aero.side_cd * SIDE_AREA_SHARE * design.length * design.height,
    )


def _power(mass: float) -> float:
    return min(_POWER_PER_KG * mass, _MOST_POWER)


@lru_cache(maxsize=16384)
def _obstacle_row(obstacle: Obstacle) -> bytes:
    footprint = obstacle.footprint
    body = _box(footprint.length, max(footprint.width, 1e-3), 0j, 1.0)
    body["position"], body["heading"] = footprint.centre, math.radians(footprint.heading)
    body["ride"]["contact_high"] = math.inf
    body["stiffness"] = (_RIGID, _RIGID)
    return body.tobytes()


def _box(length: float, width: float, offset: complex, gyration_radius: float) -> np.ndarray:
    body = np.zeros((), BODY)
    body["half_length"], body["half_width"], body["box_offset"] = length / 2, width / 2, offset
    body["reach"] = math.hypot(length / 2 + abs(offset.real), width / 2 + abs(offset.imag))
    body["gyration_radius"], body["inverse_span"] = gyration_radius, 0.5 / gyration_radius
    body["hit_at"], body["moved_at"] = math.inf, -1.0
    return body
