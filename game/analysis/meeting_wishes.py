"""The meeting that is offered before the user has chosen anything, and where two vehicles did meet."""

from collections.abc import Sequence

from game.analysis.meeting import Wish, clock_hour, clock_point, struck_points
from game.scenario.edits.driving import limit_at_start
from game.simulation.record.collisions import Collision
from game.simulation.record.poses import footprint_at
from game.simulation.recording import Recording

_PARKED = 0.5  # m/s
_SAME_WAY = 0.7  # the cosine of the angle between two headings, above which one runs into the other's back


def usual_wish(rehearsal: Recording, vehicle: int) -> Wish:
    """Nose first, at its top speed, or at the speed limit if it has not been sent anywhere."""
    top = float(rehearsal.tracks[:, vehicle].speed.max())
    speed = round(top, 3) if top > _PARKED else limit_at_start(rehearsal.scenario, vehicle)
    return Wish(vehicle, speed, clock_point(12))


def usual_impact(run: Recording, time: float, first: Wish, second: Wish) -> list[Wish]:
    """The first meets the side of the second that faces it at `time`, or the one behind catches up."""
    vehicles = run.scenario.vehicles
    own, other = (
        footprint_at(vehicles[each.vehicle], run.pose(each.vehicle, time)) for each in (first, second)
    )
    towards = -own.direction / other.direction
    if towards.real >= -_SAME_WAY:
        return [first, second._replace(struck=clock_point(3 * round(clock_hour(towards) / 3)))]
    first_leads = (own.centre / own.direction).real > (other.centre / own.direction).real
    behind, ahead = (second, first) if first_leads else (first, second)
    slower = min(ahead.speed, round(behind.speed / 2, 3))
    return [behind._replace(struck=clock_point(12)), Wish(ahead.vehicle, slower, clock_point(6))]


def meeting_of(run: Recording, pair: Sequence[int]) -> Collision | None:
    """Their collision with each other, unless either hits something else first."""
    first = next((each for each in run.collisions if set(each.pair) & set(pair)), None)
    return first if first and set(first.pair) == set(pair) else None


def struck_hours(run: Recording, collision: Collision) -> list[int]:
    return [clock_hour(point) for point in struck_points(run, collision)]
