"""A speed from the depth of a dent, by Campbell's law."""

import math
from collections.abc import Iterator

from game.analysis.reconstruction.by_hand.working import Working, distance_of, length_text, speed_text
from game.analysis.reconstruction.site_survey import Arrival, Survey
from game.formats.wording.units import Units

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
        f"L = {length_text(width, units, 2)}, c = {length_text(depth, units, 2)}, A = {law.a / 1000:.0f} kN/m and "
        f"B = {law.b / 1000:.0f} kN/m² give {energy / 1000:.0f} kJ.",
        f"That is like driving {mass:,.0f} kg into a wall at {speed_text(speed, units)}, if the dent is even.",
    ]
    if depth < _SHALLOW:
        steps.append("For so shallow a dent, the formula overstates the speed, by as much as double.")
    distances = (
        distance_of(arrival, "L", *dent.ends, units, 2),
        distance_of(arrival, "c", middle, middle + depth * dent.inwards, units, 2),
    )
    givens = f"A = {law.a / 1000:.0f} kN/m", f"B = {law.b / 1000:.0f} kN/m²", f"m = {mass:,.0f} kg"
    yield Working(f"{vehicle.id}: crush energy", steps, (speed,), distances, givens=givens)
