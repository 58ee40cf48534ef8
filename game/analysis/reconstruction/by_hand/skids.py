"""A speed from the length of a skid, after the impact or before it."""

import cmath
import math

import numpy as np

from game.analysis.reconstruction.by_hand.grade import (
    CANT_STOP,
    grade_givens,
    grade_steps,
    head_figures,
    head_formula,
    is_uneven,
)
from game.analysis.reconstruction.by_hand.rollover import rollover
from game.analysis.reconstruction.by_hand.working import (
    Working,
    distance_of,
    length_text,
    not_used,
    speed_text,
)
from game.analysis.reconstruction.long_section import LongSection
from game.analysis.reconstruction.site_survey import Arrival, Survey
from game.constants import GRAVITY
from game.formats.wording.units import Units
from game.scenario.evidence import Skid
from game.scenario.footprint import Footprint
from game.scenario.materials import SLIDING_PERSON, SLIDING_STEEL
from game.simulation.record.poses import Pose, footprint_at
from game.words import local_numbers, tr, tr_later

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
    if arrival.rolled_over:
        return rollover(survey, arrival, rest.position, units)
    start, end = survey.crush_end(arrival, lying), rest.position
    if start != arrival.place and abs(end - start) <= rest.tolerance:
        return Working(title, [tr("It does not apply: it went no further than it crumpled.")])
    section, lag = survey.run_out(arrival, start, end), 0.0
    shares = np.maximum(after.wheel_drag or 0, after.brake)
    share = float(np.mean(shares))
    if vehicle.figures.design.single_track:
        drag = min(SLIDING_PERSON if vehicle.kind.on_foot else SLIDING_STEEL, section.grip)
        basis = tr("That takes it to slide on its side all the way.")
    elif survey.knows_braking and not arrival.hits_a_person and share >= _LEAST_DRAG:
        if np.min(shares) < 1 and not _rolled_straight(arrival, lying, rest.tolerance):
            return Working(title, [tr(_COULD_HAVE_CURVED)])
        drag = share * vehicle.figures.tyre_grip * section.grip
        basis = tr("That takes its wheels to drag with {share:.0%} of their grip all the way.").format(
            share=share
        )
        if after.brake and not arrival.skids_before:
            still_to_fill = max(1 - arrival.brake_reached / after.brake, 0.0)
            lag = round(vehicle.kind.brake_rise / 2 * still_to_fill**2, 2)
    elif arrival.skids_after:
        start, end = sorted(ends_of(longest(arrival.skids_after)), key=lambda at: abs(at - arrival.place))
        section = survey.run_out(arrival, start, end)
        drag = vehicle.figures.tyre_grip * section.grip
        basis = tr("That is the least, since it counts only the skid mark.")
    else:
        return Working(title, [tr("It does not apply: no skid mark shows that it braked after the impact.")])
    steps = ["v' = √(2 μ g d)"]
    figures = local_numbers(f"2 × {drag:.2f} × 9.81 × {length_text(section.length, units)}")
    if is_uneven(section):
        steps = [*grade_steps(section, drag, units), f"v' = √(2 g {head_formula(section, 'd')})"]
        figures = f"2 × 9.81 × {head_figures(section, drag, units)}"
    if section.head(drag) < 0:
        return Working(title, [*steps, tr(CANT_STOP), basis])
    speed = math.sqrt(2 * GRAVITY * section.head(drag))
    answer = tr("= √({figures}) = {speed} just after the impact")
    steps += [answer.format(figures=figures, speed=speed_text(speed, units)), basis]
    givens = [local_numbers(f"μ = {drag:.2f}"), *grade_givens(section, units)]
    if lag:
        givens.append(tr("its air brakes lose t = {lag:.2f} s").format(lag=lag))
        speed, step = _with_lag(speed, drag, section, lag, units)
        steps.append(step)
    return Working(
        title, steps, (speed,), (distance_of(arrival, "d", start, end, units),), givens=tuple(givens)
    )


def _with_lag(
    speed: float, friction: float, section: LongSection, lag: float, units: Units
) -> tuple[float, str]:
    """Until the brakes bite, only the grade slows it."""
    gained = friction * math.cos(section.angle) * GRAVITY * lag
    speed = math.sqrt(max(speed**2 + gained * section.drag(friction) * GRAVITY * lag, 0.0)) - gained
    formula = "√(v'² + (μ g t)²) - μ g t"
    if is_uneven(section):
        formula = "√(v'² + f μ cos a (g t)²) - μ cos a g t"
    step = tr("But its air brakes lose t = {lag:.2f} s, so it is {formula} = {speed}.")
    return speed, step.format(lag=lag, formula=formula, speed=speed_text(speed, units))


def skid_before(survey: Survey, arrival: Arrival, impact_speed: float | None, units: Units) -> Working:
    title = tr("{name}: the skid before the impact").format(name=arrival.vehicle.id)
    skid = longest(arrival.skids_before)
    (start, end), section = ends_of(skid), survey.run_up(arrival, skid)
    known, drag = max(impact_speed or 0.0, 0.0), arrival.vehicle.figures.tyre_grip * section.grip
    steps, figures = (
        ["u = √(v² + 2 μ g s)"],
        local_numbers(f"2 × {drag:.2f} × 9.81 × {length_text(section.length, units)}"),
    )
    if is_uneven(section):
        steps = [*grade_steps(section, drag, units), "u = √(v² + 2 g f s)"]
        figures = f"2 × 9.81 × {head_figures(section, drag, units)}"
    if (square := known**2 + 2 * GRAVITY * section.head(drag)) < 0:
        return Working(title, [*steps, tr(CANT_STOP)])
    speed = math.sqrt(square)
    steps.append(local_numbers(f"= √({known:.1f}² + {figures}) = {speed_text(speed, units)}"))
    if impact_speed is None:
        steps.append(tr("That is the least: put its impact speed in for v."))
    givens = (local_numbers(f"μ = {drag:.2f}"), *grade_givens(section, units))
    return Working(title, steps, (speed,), (distance_of(arrival, "s", start, end, units),), givens=givens)
