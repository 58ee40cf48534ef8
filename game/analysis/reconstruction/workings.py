"""The textbook's ways to a speed, worked with what was recorded at the scene."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.analysis.reconstruction.survey import IN_LINE, Arrival, Survey
from game.constants import GRAVITY
from game.formats.wording.units import Units
from game.scenario.evidence import Skid
from game.scenario.footprint import Footprint
from game.scenario.materials import PERSON_FALL
from game.simulation.record.entities import RIDER
from game.simulation.record.poses import Pose, footprint_at
from game.simulation.setup.bodies import rider_mass

_LEAST_DRAG = 0.01  # of the grip
_SHALLOW = 0.2  # m; under this, the formula's term for no damage outweighs the dent
_MOST_OF_THE_WAY = 0.8
_APPROACH = 7.0  # m of a path that are drawn before the impact
_PERSON_SIZE = 0.5  # m
_BACKWARDS = -1.0  # m/s; less is more than the error of one that stood
_STRAIGHT = math.radians(5)
_COULD_HAVE_CURVED = (
    "It does not apply: its wheels were not all locked, and it did not roll straight ahead. Rolling wheels "
    "can take it round a curve, so the straight line to its rest gives neither its speed nor the way that "
    "it left, and momentum can't be worked either."
)


class Distance(NamedTuple):
    start: complex
    end: complex
    words: str


class Bearing(NamedTuple):
    """Degrees anticlockwise from east, of a path that arrives at a place or leaves it."""

    place: complex
    degrees: float
    arrives: bool
    words: str

    @property
    def tail(self) -> complex:
        """Where its angle is marked."""
        if self.arrives:
            return self.place - cmath.rect(_APPROACH, math.radians(self.degrees))
        return self.place


class Working(NamedTuple):
    title: str
    steps: list[str]  # the formula, and then its numbers
    speeds: tuple[float, ...] = ()  # its answers
    distances: tuple[Distance, ...] = ()  # that it uses, to be drawn
    bearings: tuple[Bearing, ...] = ()
    givens: tuple[str, ...] = ()  # that it uses, and that can't be measured on the diagram


class Leaver(NamedTuple):
    """A vehicle, or its rider, just after the impact."""

    name: str
    mass: float
    place: complex
    velocity: complex


def workings(survey: Survey, units: Units) -> list[Working]:
    found, leaving, impact_speeds = list[Working](), list[list[Leaver]](), dict[int, float]()
    for arrival in survey.arrivals:
        throws = list(_throw(survey, arrival, units))
        if arrival.evidence.rest and not arrival.vehicle.kind.on_foot:
            found.append(run_out := _run_out(survey, arrival, units))
            leaving.append(_leavers(arrival, run_out, throws))
        found += [*throws, *_crush(survey, arrival, units)]
    if len(leaving) == len(survey.arrivals) == 2 and all(leaving):
        found.append(_momentum(survey.arrivals, [*leaving[0], *leaving[1]], units))
        impact_speeds = dict(zip((each.number for each in survey.arrivals), found[-1].speeds))
    for arrival in (each for each in survey.arrivals if each.skids_before):
        found.append(_skid_before(survey, arrival, impact_speeds.get(arrival.number), units))
    return found


def _speed(speed: float, units: Units) -> str:
    return f"{speed:.1f} m/s ({units.speed(speed)})"


def _length(metres: float, units: Units, decimals: int = 1) -> str:
    """In metres for the sum, and as the diagram has it."""
    if units.per_metre == 1:
        return units.length(metres, decimals)
    return f"{metres:.{decimals}f} m ({units.length(metres, decimals)})"


def _distance(
    arrival: Arrival, symbol: str, start: complex, end: complex, units: Units, decimals: int = 1
) -> Distance:
    return Distance(
        start, end, f"{arrival.vehicle.id}: {symbol} = {units.length(abs(end - start), decimals)}"
    )


def _whole_degrees(degrees: float) -> int:
    """From -179 to 180."""
    return 180 - (180 - round(degrees)) % 360


def arrival_bearing(arrival: Arrival) -> Bearing:
    words = f"{arrival.vehicle.id} arrives at {_whole_degrees(arrival.course)}°"
    return Bearing(arrival.place, arrival.course, True, words)


def longest(skids: list[Skid]) -> Skid:
    return max(skids, key=lambda each: each.footprint.length)


def ends_of(skid: Skid) -> tuple[complex, complex]:
    return complex(*skid.start), complex(*skid.end)


def _not_used(title: str, other: str) -> Working:
    return Working(title, [f"It does not apply: the way to where it lay shows a later impact, with {other}."])


def _rolled_straight(arrival: Arrival, lying: Footprint, tolerance: float) -> bool:
    """Whether it faced along the line to its rest at both ends of it."""
    line = lying.centre - arrival.place
    aside = max(abs((line / each.direction).imag) for each in (arrival.body, lying))
    turn = abs(cmath.phase(lying.direction / arrival.body.direction))
    return turn <= _STRAIGHT and aside <= max(tolerance, abs(line) * math.sin(_STRAIGHT))


def _run_out(survey: Survey, arrival: Arrival, units: Units) -> Working:
    vehicle, rest = arrival.vehicle, arrival.evidence.rest
    assert rest is not None
    title, after = f"{vehicle.id}: skid to stop", vehicle.after_impact
    heading = arrival.body.heading if rest.heading is None else rest.heading
    lying = footprint_at(vehicle, Pose(rest.position, math.radians(heading)))
    if other := survey.in_the_way(arrival, lying):
        return _not_used(title, other)
    start, end, lag = arrival.place, rest.position, 0.0
    shares = np.maximum(after.wheel_drag or 0, after.brake)
    share = float(np.mean(shares))
    if vehicle.figures.design.single_track:
        drag = min(vehicle.kind.fall.sliding_friction, survey.grip_between(start, end))
        basis = "That takes it to slide on its side all the way."
    elif survey.knows_braking and not arrival.hits_a_person and share >= _LEAST_DRAG:
        if np.min(shares) < 1 and not _rolled_straight(arrival, lying, rest.tolerance):
            return Working(title, [_COULD_HAVE_CURVED])
        drag = share * survey.tyre_grip(arrival, start, end)
        basis = f"That takes its wheels to drag with {share:.0%} of their grip all the way."
        if after.brake and not arrival.skids_before:
            lag = vehicle.kind.brake_rise / 2
    elif arrival.skids_after:
        start, end = ends_of(longest(arrival.skids_after))
        drag = survey.tyre_grip(arrival, start, end)
        basis = "That is the least, since it counts only the skid mark."
    else:
        return Working(title, ["It does not apply: no skid mark shows that it braked after the impact."])
    speed = math.sqrt(2 * drag * GRAVITY * abs(end - start))
    steps = [
        "v' = √(2 μ g d)",
        f"= √(2 × {drag:.2f} × 9.81 × {_length(abs(end - start), units)}) "
        f"= {_speed(speed, units)} just after the impact",
        basis,
    ]
    givens = [f"μ = {drag:.2f}"]
    if lag:
        givens.append(f"its air brakes lose t = {lag:.2f} s")
        gained = drag * GRAVITY * lag
        speed = math.hypot(speed, gained) - gained
        steps.append(
            f"But its air brakes lose t = {lag:.2f} s, so it is "
            f"√(v'² + (μ g t)²) - μ g t = {_speed(speed, units)}."
        )
    return Working(
        title, steps, (speed,), (_distance(arrival, "d", start, end, units),), givens=tuple(givens)
    )


def _leavers(arrival: Arrival, run_out: Working, throws: list[Working]) -> list[Leaver]:
    """All of its mass, or nothing if the evidence leaves some of it out."""
    vehicle, rest, lay, place = arrival.vehicle, arrival.evidence.rest, arrival.evidence.rider, arrival.place
    if not (rest and run_out.speeds):
        return []
    (slide,) = run_out.distances
    if abs(slide.end - slide.start) < _MOST_OF_THE_WAY * abs(rest.position - place):
        return []
    velocity = cmath.rect(run_out.speeds[0], cmath.phase(rest.position - place))
    if not vehicle.kind.rider_share:
        return [Leaver(vehicle.id, vehicle.figures.mass, place, velocity)]
    if not (lay and throws[0].speeds):
        return []
    thrown, mass = (
        cmath.rect(sum(throws[0].speeds) / 2, cmath.phase(lay.position - place)),
        rider_mass(vehicle),
    )
    return [
        Leaver(vehicle.id, vehicle.figures.mass - mass, place, velocity),
        Leaver(vehicle.id + RIDER, mass, place, thrown),
    ]


def _momentum(arrivals: list[Arrival], leaving: list[Leaver], units: Units) -> Working:
    title, steps, bearings = "Conservation of momentum", ["m1 v1 + m2 v2 = m1 v1' + m2 v2', as vectors"], []
    for name, mass, place, velocity in leaving:
        degrees = math.degrees(cmath.phase(velocity))
        steps.append(f"{name} leaves: {mass:,.0f} kg × {abs(velocity):.1f} m/s at {_whole_degrees(degrees)}°")
        bearings.append(Bearing(place, degrees, False, f"{name} leaves at {_whole_degrees(degrees)}°"))
    masses = [each.vehicle.figures.mass for each in arrivals]
    givens = tuple(f"{each.name}: {each.mass:,.0f} kg" for each in leaving)
    total = sum(each.mass * each.velocity for each in leaving)
    steps.append(f"After: {total.real:,.0f} kg m/s east and {total.imag:,.0f} north")
    ways = [cmath.rect(1, math.radians(each.course)) for each in arrivals]
    moving = [not each.is_parked for each in arrivals]
    if all(moving) and abs((ways[0] / ways[1]).imag) < IN_LINE:
        steps.append("Their paths are nearly in line, so this gives one equation for two speeds.")
        return Working(title, steps, bearings=tuple(bearings), givens=givens)
    columns = np.array([mass * way * moves for mass, way, moves in zip(masses, ways, moving)])
    before = (np.linalg.lstsq([columns.real, columns.imag], [total.real, total.imag])[0] + 0.0).tolist()
    for arrival, mass, speed in zip(arrivals, masses, before):
        name, degrees = arrival.vehicle.id, _whole_degrees(arrival.course)
        if arrival.is_parked:
            steps.append(f"{name} was parked.")
        else:
            steps.append(f"{name}: {mass:,.0f} kg at {degrees}° gives {_speed(speed, units)}")
            bearings.append(arrival_bearing(arrival))
    if min(before) < _BACKWARDS:
        steps.append("A speed below zero means that the paths as drawn can't lead to these rest positions.")
        before = []
    return Working(title, steps, tuple(before), bearings=tuple(bearings), givens=givens)


def _skid_before(survey: Survey, arrival: Arrival, impact_speed: float | None, units: Units) -> Working:
    start, end = ends_of(longest(arrival.skids_before))
    known, drag = max(impact_speed or 0.0, 0.0), survey.tyre_grip(arrival, start, end)
    speed = math.sqrt(known**2 + 2 * drag * GRAVITY * abs(end - start))
    steps = [
        "u = √(v² + 2 μ g s)",
        f"= √({known:.1f}² + 2 × {drag:.2f} × 9.81 × {_length(abs(end - start), units)}) "
        f"= {_speed(speed, units)}",
    ]
    if impact_speed is None:
        steps.append("That is the least: put its impact speed in for v.")
    title = f"{arrival.vehicle.id}: the skid before the impact"
    return Working(
        title, steps, (speed,), (_distance(arrival, "s", start, end, units),), givens=(f"μ = {drag:.2f}",)
    )


def _throw(survey: Survey, arrival: Arrival, units: Units) -> Iterator[Working]:
    vehicle, evidence = arrival.vehicle, arrival.evidence
    landing = evidence.rest if vehicle.kind.on_foot else evidence.rider
    if not landing:
        return
    title, end = f"{vehicle.id}: the throw", landing.position
    if other := survey.in_the_way(arrival, Footprint(end, 0, _PERSON_SIZE, _PERSON_SIZE)):
        yield _not_used(title, other)
        return
    friction, throw = (
        min(PERSON_FALL.sliding_friction, survey.grip_between(arrival.place, end)),
        abs(end - arrival.place),
    )
    most = math.sqrt(2 * friction * GRAVITY * throw)
    least = most / math.hypot(1, friction)
    steps = [
        "√(2 μ g s / (1 + μ²)) ≤ v ≤ √(2 μ g s)   (Searle)",
        f"With μ = {friction:.2f} and s = {_length(throw, units)}, they were launched at "
        f"{_speed(least, units)} to {_speed(most, units)}.",
    ]
    if (striker := survey.struck_by(arrival)) and _went_over(striker, end):
        steps.append(f"That may be too much: {striker.vehicle.id} went on over the place where they lay.")
    yield Working(
        title,
        steps,
        (least, most),
        (_distance(arrival, "s", arrival.place, end, units),),
        givens=(f"μ = {friction:.2f}",),
    )


def _went_over(striker: Arrival, place: complex) -> bool:
    if not (rest := striker.evidence.rest):
        return False
    travel, body = rest.position - striker.place, striker.body
    middle, heading = striker.place + travel / 2, math.degrees(cmath.phase(travel))
    return Footprint(middle, heading, abs(travel) + body.length, body.width).contains(place)


def _crush(survey: Survey, arrival: Arrival, units: Units) -> Iterator[Working]:
    vehicle, crush = arrival.vehicle, arrival.evidence.crush
    if not crush or not (dent := survey.dent(arrival, crush.depth)):
        return
    law, depth, mass = vehicle.figures.design.stiffness[dent.face], crush.depth, vehicle.figures.mass
    width, middle = abs(dent.ends[1] - dent.ends[0]), sum(dent.ends) / 2
    energy = width * (law.a * depth + law.b * depth**2 / 2 + law.a**2 / (2 * law.b))
    speed = math.sqrt(2 * energy / mass)
    steps = [
        "E = L (A c + B c²/2 + A²/2B),   v = √(2 E / m)",
        f"L = {_length(width, units, 2)}, c = {_length(depth, units, 2)}, A = {law.a / 1000:.0f} kN/m and "
        f"B = {law.b / 1000:.0f} kN/m² give {energy / 1000:.0f} kJ.",
        f"That is like driving {mass:,.0f} kg into a wall at {_speed(speed, units)}, if the dent is even.",
    ]
    if depth < _SHALLOW:
        steps.append("For so shallow a dent, the formula overstates the speed, by as much as double.")
    distances = (
        _distance(arrival, "L", *dent.ends, units, 2),
        _distance(arrival, "c", middle, middle + depth * dent.inwards, units, 2),
    )
    givens = f"A = {law.a / 1000:.0f} kN/m", f"B = {law.b / 1000:.0f} kN/m²", f"m = {mass:,.0f} kg"
    yield Working(f"{vehicle.id}: crush energy", steps, (speed,), distances, givens=givens)
