"""Fills a road user's boxes, and the corners on which it can lie."""

import math

import numpy as np

from game.constants import GRAVITY
from game.physics.core.parts import BODYWORK, CABIN
from game.scenario.materials import CRUMPLE_ZONE, MACHINE_ZONE, PILLARS, SLIDING_STEEL, Crumpling
from game.scenario.vehicles.figure import seat_of
from game.scenario.vehicles.loaded import Figures
from game.scenario.vehicles.models import Model
from game.scenario.vehicles.outline import Outline
from game.scenario.vehicles.trailer_models import REAR_GUARD
from game.simulation.setup.boxes import Triple, add_box, bare_body

Law = tuple[list[tuple[float, float]], Crumpling]  # the stiffness of each face, and how far it holds
_NOSE = 0.42  # of the body's height above its floor
_CAB = 0.5  # the same, up to a lorry's windows
_SILL = 0.85  # its share of the width
_WINDOWS = 0.78  # the cabin's share of the width, half way up
_SIDE_WINDOWS = 0.3  # of the cabin's strength, against a push from the side
_AXLE = 0.6  # of the wheels' radius; they climb what is lower than that
_LEAST_GEAR = 0.05  # m of height
_BOTTOMED = 0.015  # m past its stops, at which a two-wheeler's frame is on the ground
_STATION = 5.0  # m at most between the corners along a long body
# In times the vehicle's weight, at first and for each m of crush. The roof bears three times its weight
# at 127 mm, as FMVSS 216a asks of a car.
_ROOF, _CORNER = (1.5, 12.0), (3.0, 20.0)
_KEEL = (2 * _CORNER[0], 2 * _CORNER[1])  # both sills
_FRAME = (20.0, 400.0)
_CORE = 0.07  # m round a fallen machine's centre, so that no bank comes up between its wheels and its bars
_FOLDED_BARS = 0.12  # m that a fallen machine's bars and pedals stand out from its frame
# Across a car's width it folds at about 350 kN, which is what FMVSS 223 asks of one.
_GUARD, _GUARD_DEPTH, _GUARD_FOLDS = (70_000.0, 1e6), 0.3, Crumpling(0.0, 0.125, 0.01)
_ROOF_PLATE = 1.83  # m, the length of the plate that presses on it in that test


def fit_bodywork(body: np.ndarray, figures: Figures, kind: Model) -> None:
    design = figures.design
    front, side, rear = ((each.a, each.b) for each in design.stiffness)
    bodywork, floor = ([front, side, rear, side], CRUMPLE_ZONE), design.ground_clearance
    tail, depth = design.nose - design.length, design.height - floor
    rounding = kind.material.is_rounded * min(design.width, design.length) / 2

    def box(ends: tuple[float, float], width: float, low: float, high: float, law: Law = bodywork) -> None:
        corners = _own(figures, ends[0], -width / 2, low), _own(figures, ends[1], width / 2, high)
        add_box(body, *corners, rounding, *law)

    if design.single_track:
        top = seat_of(design, kind).bars.imag if kind.saddle else design.height
        width = design.width * (kind.saddle.bars_share if kind.saddle else 1)
        box((tail, design.nose), width, min(floor, top / 2), top)
        if not kind.on_foot:
            frame = min(floor, figures.wheels[0].settings.jounce + _BOTTOMED)
            _fit_corners(body["hull"], figures, [((0, 0, frame), BODYWORK, _CORNER)])
        return
    waist, cabin = floor + kind.waist * depth, kind.lines.cabin
    box((tail, design.nose), design.width, floor, waist)
    outline = Outline(design, kind.lines)
    back, windscreen = (outline.along((a + b) / 2) for a, b in (cabin.along[:2], cabin.along[2:]))
    a, b = (each * design.mass * GRAVITY / _ROOF_PLATE for each in _ROOF)
    pillars = [(a, b), (_SIDE_WINDOWS * a, _SIDE_WINDOWS * b)] * 2
    width = max(_WINDOWS, cabin.roof_width) * design.width
    box((back, windscreen), width, waist, design.height, (pillars, PILLARS))
    if kind.fifth_wheel is not None:  # only its cab stands above its frame
        box((back, design.nose), design.width, waist, floor + _CAB * depth)
    # Under a high floor, the wheels of the first axle and those of the rest stand in the way.
    for behind in (False, True):
        wheels = [each for each in figures.wheels if (each.axle > 0 or design.hitch is not None) == behind]
        if not wheels:
            continue
        tyre, places = wheels[0].tyre, np.array([each.offset for each in wheels]) - figures.origin
        if floor > _AXLE * tyre.radius + _LEAST_GEAR:
            ends = places.real.min() - tyre.radius, places.real.max() + tyre.radius
            box(ends, 2 * places.imag.max() + tyre.width, _AXLE * tyre.radius, floor)
    if kind.has_rear_guard and floor > REAR_GUARD + _LEAST_GEAR:
        box((tail, tail + _GUARD_DEPTH), design.width, REAR_GUARD, floor, ([_GUARD] * 4, _GUARD_FOLDS))
    if not kind.on_rails:
        _fit_hull(body["hull"], figures, outline, waist)


def fit_riderless(
    machine: np.ndarray, figures: Figures, kind: Model, rider_mass: float, rider_z: float
) -> None:
    """A two-wheeler as it is once its rider, whose centre of gravity is `rider_z` m up, has left it."""
    assert kind.saddle
    design, (saddle, bars, pedals) = figures.design, seat_of(figures.design, kind)
    mass, height, tail = (
        figures.mass - rider_mass,
        float(figures.whole.centre[2]),
        design.nose - design.length,
    )
    alone = min(max((figures.mass * height - rider_mass * rider_z) / mass, 0.3 * bars.imag), 0.6 * bars.imag)
    half = min(kind.saddle.half_width + _FOLDED_BARS, design.width / 2)
    lengthwise, across, upwards = (mass * each**2 / 16 for each in (design.length, 2 * half, bars.imag))
    yaw = min(lengthwise + across, figures.yaw_inertia)
    machine["drop"], machine["inverse_mass"] = height - alone, 1 / mass
    machine["mobility"] = 1 / (across + upwards), 1 / (yaw + upwards), 1 / yaw

    body = bare_body(0, 0, 0, 0j, kind.material, alone)
    fit_bodywork(body, figures, kind)
    box = body["shape"]["boxes"][BODYWORK]
    body["shape"]["box_count"], x = 0, figures.origin.real
    ends = (x + tail, -half, -alone), (x + design.nose, half, bars.imag - alone)
    add_box(body, *ends, half, box["stiffness"].tolist(), MACHINE_ZONE)
    machine["box"] = box

    rims = [
        (axle.x + wheel.tyre.radius * out * along, 0.0, wheel.tyre.radius * up)
        for axle, wheel, out in (
            (design.axles[0], figures.wheels[0], 1),
            (design.axles[-1], figures.wheels[-1], -1),
        )
        for along, up in ((0, 0), (0.87, 0.5), (0.87, 1.5), (0, 2))
    ]
    sides = [(each.real, side * half, each.imag) for each in (bars, pedals) for side in (1, -1)]
    core = [(x * _CORE, y * _CORE, alone + x * y * _CORE) for x in (1, -1) for y in (1, -1)]
    corners = [*rims, *sides, *((x - figures.origin.real, y, z) for x, y, z in core)]
    if kind.saddle.has_seat:
        corners.append((saddle.real, 0.0, saddle.imag))
    _fit_corners(machine["hull"], figures, [(each, BODYWORK, _FRAME) for each in corners], height - alone)


def _own(figures: Figures, x: float, y: float, z: float) -> Triple:
    """From the design's frame to the loaded centre of gravity."""
    return x + figures.origin.real, y + figures.origin.imag, z - float(figures.whole.centre[2])


def _stations(rear: float, front: float) -> list[float]:
    return np.linspace(rear, front, min(math.ceil((front - rear) / _STATION), 3) + 1).tolist()


def _half_floor(figures: Figures, x: float) -> float:
    """A floor tapers to a wheel that stands alone, or its corners would be outriggers."""
    nearest = min(figures.wheels, key=lambda each: abs(each.offset.real - figures.origin.real - x))
    return _SILL * figures.design.width / 2 if nearest.side else nearest.tyre.width / 2


def _fit_hull(hull: np.ndarray, figures: Figures, outline: Outline, waist: float) -> None:
    design, cabin = figures.design, outline.lines.cabin
    floor, tail, half = design.ground_clearance, design.nose - design.length, design.width / 2
    nose = waist if cabin.along[3] > 0.95 else floor + _NOSE * (design.height - floor)
    corners = [
        (x, _half_floor(figures, x) if z == floor else half, z, BODYWORK, _CORNER)
        for x in _stations(tail, design.nose)
        for z in (floor, nose if x > design.nose - 1e-6 else waist)
    ]
    roof = _stations(*map(outline.along, cabin.along[1:3]))
    corners += [(x, cabin.roof_width * half, design.height, CABIN, _ROOF) for x in roof]
    both = [((x, side * y, z), box, law) for x, y, z, box, law in corners for side in (1, -1)]
    _fit_corners(hull, figures, both)


def _fit_corners(
    hull: np.ndarray,
    figures: Figures,
    corners: list[tuple[Triple, int, tuple[float, float]]],
    drop: float = 0.0,
) -> None:
    """`drop` is how far the body's centre of gravity is below the loaded one."""
    corners = [*corners, ((0, 0, figures.design.ground_clearance), BODYWORK, _KEEL)]
    hull["friction"], hull["count"] = SLIDING_STEEL, len(corners)
    points, weight = hull["points"][: len(corners)], figures.design.mass * GRAVITY
    points["offset"] = points["built"] = [_own(figures, x, y, z + drop) for (x, y, z), _, _ in corners]
    points["box"] = [box for _, box, _ in corners]
    points["stiffness"] = [(a * weight, b * weight) for _, _, (a, b) in corners]
    # The keel lies between the wheels.
    points["rearmost"][-1] = min(each.offset.real + each.tyre.radius for each in figures.wheels)
    points["foremost"][-1] = max(each.offset.real - each.tyre.radius for each in figures.wheels)
