"""Fills the physics' arrays of bodies and path pieces from a scenario."""

import cmath
import math
from functools import lru_cache

import numpy as np

from game.physics.aerodynamics import AIR_DENSITY
from game.physics.records import record_type
from game.physics.state import PathPiece
from game.scenario.figures import Figures, figures_of
from game.scenario.models import MODELS
from game.scenario.path import build_path
from game.scenario.scenario import Scenario
from game.scenario.spec import Load, SpecChanges
from game.scenario.vehicle import Aero, Vehicle
from game.simulation.boxes import BODY, box_body
from game.simulation.wheels import fit_wheels

PATH_PIECE = record_type(PathPiece)

SPRING_BACK, _NO_SPRING = 0.02, 1e-4  # m; people and bicycles don't bounce
FRONTAL_AREA_SHARE, SIDE_AREA_SHARE = 0.85, 0.8  # of the enclosing rectangle
_POWER_PER_KG, _MOST_POWER = 70.0, 300_000.0  # W at the wheels
PERSON_FRICTION, MACHINE_FRICTION = 0.66, 0.5  # sliding on asphalt; the first is Searle's
RIDER = figures_of("pedestrian", SpecChanges(), Load())


def ridden(scenario: Scenario) -> list[int]:
    """The vehicles that have a rider, in the order of the riders' bodies."""
    return [index for index, vehicle in enumerate(scenario.vehicles) if vehicle.kind.rider_share]


def build_bodies(scenario: Scenario, obstacles: list[bytes]) -> tuple[np.ndarray, np.ndarray]:
    """The bodies, and the pieces of all the keyframed paths."""
    vehicles, machines = scenario.vehicles, ridden(scenario)
    rows = [
        _vehicle_row(
            each.figures,
            each.model,
            each.aero,
            each.after_impact.steer,
            each.start.steer if each.start else 0,
        )
        for each in vehicles
    ]
    rows += [_rider_row(vehicles[index].figures, rider_mass(vehicles[index])) for index in machines]
    rows += obstacles
    # Rows travel as bytes because NumPy copies nested records slowly, a field at a time.
    bodies = np.frombuffer(bytearray().join(rows), BODY)
    bodies["rider"][machines] = len(vehicles) + np.arange(len(machines))
    pieces: list[tuple] = []
    for index, vehicle in enumerate(scenario.vehicles):
        body = bodies[index]
        body["impact_brake"] = vehicle.after_impact.brake
        if drags := vehicle.after_impact.wheel_drag:
            own = [
                drags[each.corner] if each.side else max(drags[each.corner : each.corner + 2])
                for each in vehicle.figures.wheels
            ]
            body["jams"], body["wheels"]["damage_drag"][: len(own)] = False, own
        if start := vehicle.start:
            body["position"], body["heading"] = start.position, math.radians(start.heading)
            body["start_velocity"] = cmath.rect(start.speed, math.radians(start.course))
            body["start_yaw_rate"], body["brake"] = start.yaw_rate, start.brake
            body["throttle"] = start.throttle
        else:
            body["position"] = vehicle.keyframes[0].position
            body["keyframed"], body["piece"] = True, len(pieces)
            pieces += build_path(vehicle.keyframes)
            if vehicle.appears and vehicle.keyframes[0].t > 0:
                body["absent"], body["appears_at"] = True, vehicle.keyframes[0].t
            if vehicle.leaves:
                body["leaves_at"] = vehicle.keyframes[-1].t
    return bodies, np.array(pieces, PATH_PIECE)


@lru_cache(maxsize=1024)
def _vehicle_row(figures: Figures, model: str, aero: Aero, impact_steering: float, steering: float) -> bytes:
    design, kind = figures.design, MODELS[model]
    body = box_body(
        design.length, design.width, figures.box_offset, math.sqrt(figures.yaw_inertia / figures.mass)
    )
    body["inverse_mass"], body["inverse_inertia"] = 1 / figures.mass, 1 / figures.yaw_inertia
    front, side, rear = ((each.a, each.b) for each in design.stiffness)
    body["stiffness"] = [front, side, rear, side]
    body["is_person"], body["throw"]["sliding_friction"] = (
        kind.on_foot,
        PERSON_FRICTION if kind.on_foot else MACHINE_FRICTION,
    )
    body["spring_back"], body["power"] = (
        SPRING_BACK if kind.own_pace is None else _NO_SPRING,
        _power(design.mass),
    )
    body["frail"], body["lit"], body["height"] = (
        kind.own_pace is not None,
        kind.own_pace is None,
        design.height,
    )
    body["impact_brake"], body["jams"], body["anti_lock"] = 1.0, True, design.abs
    body["curvature"], body["impact_curvature"] = (
        figures.curvature(steering),
        figures.curvature(impact_steering),
    )
    body["tightest_curvature"] = figures.curvature(90)
    body["brake_rise"], body["brake_force"] = kind.brake_rise, design.brake_force
    body["stands"] = design.single_track

    fit_wheels(body, figures, impact_steering, steering)
    for point in aero.downforce_points if aero.downforce else ():
        shares = figures.wheel_shares(figures.origin + complex(point.x, point.y))
        body["wheels"]["downforce"][: len(shares)] += point.max_force * shares
    air = body["aerodynamics"]
    air["damage_drag"], air["full_downforce_speed"] = aero.damage_drag, aero.max_downforce_speed
    if kind.on_foot:  # they keep their own pace, and don't coast
        body["wheels"]["tyre_resistance"] = 0
    else:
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


def rider_mass(vehicle: Vehicle) -> float:
    """With any passenger."""
    load = vehicle.load
    return vehicle.kind.rider_share * vehicle.figures.design.mass + load.front_occupants + load.rear_occupants


@lru_cache(maxsize=256)
def _rider_row(machine: Figures, mass: float) -> bytes:
    """They have the machine's radius of gyration, so that parting from it keeps momentum and energy."""
    row = _vehicle_row(RIDER, "pedestrian", Aero(), 0, 0)
    body, radius = np.frombuffer(bytearray(row), BODY), math.sqrt(machine.yaw_inertia / machine.mass)
    body["inverse_mass"], body["inverse_inertia"] = 1 / mass, 1 / (mass * radius**2)
    body["gyration_radius"], body["inverse_span"], body["seated"] = radius, 0.5 / radius, True
    return body.tobytes()
