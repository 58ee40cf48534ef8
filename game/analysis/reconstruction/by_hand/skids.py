"""A speed from the length of a skid, after the impact or before it."""

import cmath
import math

import numpy as np

from game.analysis.reconstruction.by_hand.working import (
    Working,
    distance_of,
    length_text,
    not_used,
    speed_text,
)
from game.analysis.reconstruction.site_survey import Arrival, Survey
from game.constants import GRAVITY
from game.formats.wording.units import Units
from game.scenario.evidence import Skid
from game.scenario.footprint import Footprint
from game.simulation.record.poses import Pose, footprint_at
from game.words import tr, tr_later

_LEAST_DRAG = 0.01  # of the grip
_STRAIGHT = math.radians(5)
_COULD_HAVE_CURVED = tr_later(
    "It does not apply: its wheels were not all locked, and it did not roll straight "
    "ahead. Rolling wheels can take it round a curve, so the straight line to its rest "
    "gives neither its speed nor the way that it left, and momentum can't be worked either."
)


def longest(skids: list[Skid]) -> Skid:
    return max(skids, key=lambda each: each.footprint.length)


def ends_of(skid: Skid) -> tuple[complex, complex]:
    return complex(*skid.start), complex(*skid.end)


def _rolled_straight(arrival: Arrival, lying: Footprint, tolerance: float) -> bool:
    """Whether it faced along the line to its rest at both ends of it."""
    line = lying.centre - arrival.place
    aside = max(abs((line / each.direction).imag) for each in (arrival.body, lying))
    turn = abs(cmath.phase(lying.direction / arrival.body.direction))
    return turn <= _STRAIGHT and aside <= max(tolerance, abs(line) * math.sin(_STRAIGHT))


def skid_to_stop(survey: Survey, arrival: Arrival, units: Units) -> Working:
    vehicle, rest = arrival.vehicle, arrival.evidence.rest
    assert rest is not None
    title = tr("{name}: skid to stop").format(name=vehicle.id)
    after = vehicle.after_impact
    heading = arrival.body.heading if rest.heading is None else rest.heading
    lying = footprint_at(vehicle, Pose(rest.position, math.radians(heading)))
    if other := survey.in_the_way(arrival, lying):
        return not_used(title, other)
    start, end = arrival.place, rest.position
    lag = 0.0
    shares = np.maximum(after.wheel_drag or 0, after.brake)
    share = float(np.mean(shares))
    if vehicle.figures.design.single_track:
        drag = min(vehicle.kind.fall.sliding_friction, survey.grip_between(start, end))
        basis = tr("That takes it to slide on its side all the way.")
    elif survey.knows_braking and not arrival.hits_a_person and share >= _LEAST_DRAG:
        if np.min(shares) < 1 and not _rolled_straight(arrival, lying, rest.tolerance):
            return Working(title, [tr(_COULD_HAVE_CURVED)])
        drag = share * survey.tyre_grip(arrival, start, end)
        basis = tr("That takes its wheels to drag with {share:.0%} of their grip all the way.").format(
            share=share
        )
        if after.brake and not arrival.skids_before:
            still_to_fill = max(1 - arrival.brake_reached / after.brake, 0.0)
            lag = round(vehicle.kind.brake_rise / 2 * still_to_fill**2, 2)
    elif arrival.skids_after:
        start, end = ends_of(longest(arrival.skids_after))
        drag = survey.tyre_grip(arrival, start, end)
        basis = tr("That is the least, since it counts only the skid mark.")
    else:
        return Working(title, [tr("It does not apply: no skid mark shows that it braked after the impact.")])
    speed = math.sqrt(2 * drag * GRAVITY * abs(end - start))
    steps = [
        "v' = √(2 μ g d)",
        tr("= √(2 × {drag:.2f} × 9.81 × {distance}) = {speed} just after the impact").format(
            drag=drag, distance=length_text(abs(end - start), units), speed=speed_text(speed, units)
        ),
        basis,
    ]
    givens = [f"μ = {drag:.2f}"]
    if lag:
        givens.append(tr("its air brakes lose t = {lag:.2f} s").format(lag=lag))
        gained = drag * GRAVITY * lag
        speed = math.hypot(speed, gained) - gained
        steps.append(
            tr(
                "But its air brakes lose t = {lag:.2f} s, so it is √(v'² + (μ g t)²) - μ g t = {speed}."
            ).format(lag=lag, speed=speed_text(speed, units))
        )
    return Working(
        title, steps, (speed,), (distance_of(arrival, "d", start, end, units),), givens=tuple(givens)
    )


def skid_before(survey: Survey, arrival: Arrival, impact_speed: float | None, units: Units) -> Working:
    start, end = ends_of(longest(arrival.skids_before))
    known, drag = max(impact_speed or 0.0, 0.0), survey.tyre_grip(arrival, start, end)
    speed = math.sqrt(known**2 + 2 * drag * GRAVITY * abs(end - start))
    steps = [
        "u = √(v² + 2 μ g s)",
        f"= √({known:.1f}² + 2 × {drag:.2f} × 9.81 × {length_text(abs(end - start), units)}) "
        f"= {speed_text(speed, units)}",
    ]
    if impact_speed is None:
        steps.append(tr("That is the least: put its impact speed in for v."))
    title = tr("{name}: the skid before the impact").format(name=arrival.vehicle.id)
    return Working(
        title, steps, (speed,), (distance_of(arrival, "s", start, end, units),), givens=(f"μ = {drag:.2f}",)
    )
