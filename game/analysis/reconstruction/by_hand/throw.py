"""The speed at which a person was launched, by Searle's bounds."""

import cmath
import math
from collections.abc import Iterator

from game.analysis.reconstruction.by_hand.grade import (
    CANT_STOP,
    grade_givens,
    grade_steps,
    head_formula,
    is_uneven,
)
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
from game.scenario.footprint import Footprint
from game.scenario.materials import SLIDING_PERSON
from game.words import local_numbers, tr

_PERSON_SIZE = 0.5  # m


def throw_of(survey: Survey, arrival: Arrival, units: Units) -> Iterator[Working]:
    vehicle, evidence = arrival.vehicle, arrival.evidence
    landing = evidence.rest if vehicle.kind.on_foot else evidence.rider
    if not landing:
        return
    title = tr("{name}: the throw").format(name=vehicle.id)
    end = landing.position
    if other := survey.in_the_way(arrival, Footprint(end, 0, _PERSON_SIZE, _PERSON_SIZE)):
        yield not_used(title, other)
        return
    section = survey.run_out(arrival, arrival.place, end)
    friction = min(SLIDING_PERSON, section.grip)
    steps = [tr("√(2 μ g s / (1 + μ²)) ≤ v ≤ √(2 μ g s)   (Searle)")]
    if is_uneven(section):
        bounds = tr("√(2 g {head} / (1 + μ²)) ≤ v ≤ √(2 g {head})   (Searle)")
        steps = [*grade_steps(section, friction, units), bounds.format(head=head_formula(section, "s"))]
    if section.head(friction) < 0:
        yield Working(title, [*steps, tr(CANT_STOP)])
        return
    most = math.sqrt(2 * GRAVITY * section.head(friction))
    least = most / math.hypot(1, friction)
    steps += [
        tr("With μ = {friction:.2f} and s = {distance}, that is a launch at {least} to {most}.").format(
            friction=friction,
            distance=length_text(section.length, units),
            least=speed_text(least, units),
            most=speed_text(most, units),
        ),
    ]
    steps.append(tr("A ride on the bonnet lengthens a throw, so the real launch may have been slower."))
    if (striker := survey.struck_by(arrival)) and _went_over(striker, end):
        steps.append(
            tr("That may be too much: {name} went on over the place where they lay.").format(
                name=striker.vehicle.id
            )
        )
    yield Working(
        title,
        steps,
        (least, most),
        (distance_of(arrival, "s", arrival.place, end, units),),
        givens=(local_numbers(f"μ = {friction:.2f}"), *grade_givens(section, units)),
    )


def _went_over(striker: Arrival, place: complex) -> bool:
    if not (rest := striker.evidence.rest):
        return False
    travel, body = rest.position - striker.place, striker.body
    middle, heading = striker.place + travel / 2, math.degrees(cmath.phase(travel))
    return Footprint(middle, heading, abs(travel) + body.length, body.width).contains(place)
