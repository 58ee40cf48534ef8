"""A speed from the depth of a dent, by Campbell's law."""

import math
from collections.abc import Iterator

from game.analysis.reconstruction.by_hand.working import Working, distance_of, length_text, speed_text
from game.analysis.reconstruction.site_survey import Arrival, Survey
from game.formats.wording.units import Units
from game.words import local_numbers, tr

_SHALLOW = 0.2  # m; under this, the formula's term for no damage outweighs the dent


def crush_energy(survey: Survey, arrival: Arrival, units: Units) -> Iterator[Working]:
    vehicle, crush = arrival.vehicle, arrival.evidence.crush
    if not crush or not (dent := survey.dent(arrival, crush.depth)):
        return
    law, depth, mass = vehicle.figures.design.stiffness[dent.face], crush.depth, vehicle.figures.mass
    width, middle = abs(dent.ends[1] - dent.ends[0]), sum(dent.ends) / 2
    energy = width * (law.a * depth + law.b * depth**2 / 2 + law.a**2 / (2 * law.b))
    speed = math.sqrt(2 * energy / mass)
    steps = [
        "E = L (A c + B c²/2 + A²/2B),   v = √(2 E / m)",
        tr("L = {width}, c = {depth}, A = {a:.0f} kN/m and B = {b:.0f} kN/m² give {energy:.0f} kJ.").format(
            width=length_text(width, units, 2),
            depth=length_text(depth, units, 2),
            a=law.a / 1000,
            b=law.b / 1000,
            energy=energy / 1000,
        ),
        tr("That is like driving {mass:,.0f} kg into a wall at {speed}, if the dent is even.").format(
            mass=mass, speed=speed_text(speed, units)
        ),
    ]
    if depth < _SHALLOW:
        steps.append(tr("For so shallow a dent, the formula overstates the speed, by as much as double."))
    distances = (
        distance_of(arrival, "L", *dent.ends, units, 2),
        distance_of(arrival, "c", middle, middle + depth * dent.inwards, units, 2),
    )
    givens = (
        f"A = {law.a / 1000:.0f} kN/m",
        f"B = {law.b / 1000:.0f} kN/m²",
        local_numbers(f"m = {mass:,.0f} kg"),
    )
    yield Working(
        tr("{name}: crush energy").format(name=vehicle.id), steps, (speed,), distances, givens=givens
    )
