"""The speeds before an impact, from the momentum after it."""

import cmath
import math
from typing import NamedTuple

import numpy as np

from game.analysis.reconstruction.by_hand.working import (
    Bearing,
    Working,
    arrival_bearing,
    speed_text,
    whole_degrees,
)
from game.analysis.reconstruction.site_survey import IN_LINE, Arrival
from game.formats.wording.names import rider_name
from game.formats.wording.units import Units
from game.simulation.setup.bodies import rider_mass
from game.words import local_numbers, tr

_MOST_OF_THE_WAY = 0.8
_BACKWARDS = -1.0  # m/s; less is more than the error of one that stood


class Leaver(NamedTuple):
    """A vehicle, or its rider, just after the impact."""

    name: str
    mass: float
    place: complex
    velocity: complex


def leavers(arrival: Arrival, run_out: Working, throws: list[Working]) -> list[Leaver]:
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
    thrown = cmath.rect(sum(throws[0].speeds) / 2, cmath.phase(lay.position - place))
    mass = rider_mass(vehicle)
    return [
        Leaver(vehicle.id, vehicle.figures.mass - mass, place, velocity),
        Leaver(rider_name(vehicle.id), mass, place, thrown),
    ]


def momentum(arrivals: list[Arrival], leaving: list[Leaver], units: Units) -> Working:
    title = tr("Conservation of momentum")
    steps = [tr("m1 v1 + m2 v2 = m1 v1' + m2 v2', as vectors")]
    bearings = []
    for name, mass, place, velocity in leaving:
        degrees = math.degrees(cmath.phase(velocity))
        step = tr("{name} leaves: {mass:,.0f} kg × {speed:.1f} m/s at {degrees}°")
        steps.append(step.format(name=name, mass=mass, speed=abs(velocity), degrees=whole_degrees(degrees)))
        words = tr("{name} leaves at {degrees}°").format(name=name, degrees=whole_degrees(degrees))
        bearings.append(Bearing(place, degrees, False, words))
    masses = [each.vehicle.figures.mass for each in arrivals]
    givens = tuple(local_numbers(f"{each.name}: {each.mass:,.0f} kg") for each in leaving)
    total = sum(each.mass * each.velocity for each in leaving)
    steps.append(
        tr("After: {east:z,.0f} kg m/s east and {north:z,.0f} north").format(
            east=total.real, north=total.imag
        )
    )
    ways = [cmath.rect(1, math.radians(each.course)) for each in arrivals]
    moving = [not each.is_parked for each in arrivals]
    if all(moving) and abs((ways[0] / ways[1]).imag) < IN_LINE:
        steps.append(tr("Their paths are nearly in line, so this gives one equation for two speeds."))
        return Working(title, steps, bearings=tuple(bearings), givens=givens)
    columns = np.array([mass * way * moves for mass, way, moves in zip(masses, ways, moving)])
    before = (np.linalg.lstsq([columns.real, columns.imag], [total.real, total.imag])[0] + 0.0).tolist()
    for arrival, mass, speed in zip(arrivals, masses, before):
        name, degrees = arrival.vehicle.id, whole_degrees(arrival.course)
        if arrival.is_parked:
            steps.append(tr("{name} was parked.").format(name=name))
        else:
            step = tr("{name}: {mass:,.0f} kg at {degrees}° gives {speed}")
            steps.append(step.format(name=name, mass=mass, degrees=degrees, speed=speed_text(speed, units)))
            bearings.append(arrival_bearing(arrival))
    if min(before) < _BACKWARDS:
        steps.append(
            tr("A speed below zero means that the paths as drawn can't lead to these rest positions.")
        )
        before = []
    return Working(title, steps, tuple(before), bearings=tuple(bearings), givens=givens)
