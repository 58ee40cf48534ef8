"""Everything but the speeds in which a fit differs from the scene as it was drawn."""

import cmath
import math
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from game.analysis.reconstruction.restaging import Party, Restaging, Values, shift_of, with_after_impact


class Adjustment(NamedTuple):
    who: str  # empty for the whole scene
    what: str
    drawn: float
    fitted: float


# Half of the last figure that is shown.
_UNSEEN = {"heading": 0.05, "slip": 0.05}
_UNSEEN_OTHERWISE = 0.005


def adjustments(drawn: Restaging, crash: Restaging, values: Values) -> list[Adjustment]:
    """`crash` is the one that was fitted, which differs from `drawn` if a slide was run again."""
    friction = drawn.scenario.friction
    found = [Adjustment("", "friction", friction, values.get(("friction", -1), friction))]
    for old, new in zip(drawn.parties, crash.parties):
        name = drawn.scenario.vehicles[old.vehicle].id
        found += (Adjustment(name, *each) for each in _adjustments_of(crash, old, new, values))
    return [
        each for each in found if abs(each.fitted - each.drawn) >= _UNSEEN.get(each.what, _UNSEEN_OTHERWISE)
    ]


def _adjustments_of(
    crash: Restaging, old: Party, new: Party, values: Values
) -> Iterator[tuple[str, float, float]]:
    index, heading = new.vehicle, old.start.heading
    turn = math.remainder(new.start.heading + values.get(("turn", index), 0.0) - heading, 360)
    yield "heading", heading, heading + turn
    yield "slip", old.start.slip, new.start.slip
    if crash.is_keyed:
        place = new.start.position + shift_of(index, values, cmath.rect(1, math.radians(new.start.heading)))
    else:
        place = crash.moved(new, values).position
    shift = (place - old.start.position) / cmath.rect(1, math.radians(heading))
    yield "along", 0.0, shift.real
    yield "aside", 0.0, shift.imag
    vehicle = crash.scenario.vehicles[index]
    before, after = vehicle.after_impact, with_after_impact(vehicle, index, values).after_impact
    yield "brake", before.brake, after.brake
    old_drags, drags = (each.wheel_drag or (0.0, 0.0, 0.0, 0.0) for each in (before, after))
    yield "front_drag", fmean(old_drags[:2]), fmean(drags[:2])
    yield "rear_drag", fmean(old_drags[2:]), fmean(drags[2:])
