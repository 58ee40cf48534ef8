"""When a vehicle's danger begins, and how fast it is going then."""

import math

import numpy as np

from game.scenario.edits.parts import Ref, changed, with_fields
from game.scenario.edits.starts import runs_straight
from game.simulation.land import land_of
from game.simulation.recording import Recording
from game.simulation.results.reactions import loses_control_at, reaction_of
from game.simulation.results.rollover import crashed_at
from game.simulation.simulation import simulate

_WARNING = 2.0  # s before an impact that nobody saw coming, from which speed is varied
_MOVING = 0.5  # m/s
_MOMENT = 0.05  # s
_LEVEL = 0.3  # m by which a way may rise and fall
_SLOWING = 0.1  # m/s²


def watched(run: Recording, vehicle: int) -> Recording:
    """The run in which its danger is first in sight: this one, or its start with an all-round look.

    A phone needs no second run, since a danger is recorded as visible behind it.
    """
    driver, own = run.scenario.vehicles[vehicle].driver, reaction_of(run, vehicle)
    if driver is None or own is None or driver.looks == "all_round" or own.visible < _MOMENT:
        return run
    scenario = with_fields(run.scenario, Ref("vehicles", vehicle), driver=changed(driver, looks="all_round"))
    until = min(own.visible, own.impact, run.duration) + _MOMENT
    wider = simulate(scenario.model_copy(update={"duration": until}))
    seen = reaction_of(wider, vehicle)
    if seen is None or seen.visible >= own.visible:
        return run
    met = [own.hazard, *(other for _, other in run.blows_on(vehicle)[:1])]
    dangers = {run.entities.name[each] for each in met if each >= 0}
    return wider if not dangers or wider.entities.name[seen.hazard] in dangers else run


def starts_in_danger(run: Recording, vehicle: int) -> bool:
    return danger_begins(run, vehicle) < _MOMENT


def danger_begins(run: Recording, vehicle: int) -> float:
    """Of a run that is `watched`, as are those of `pivot_for` and `starts_in_danger`."""
    danger = _danger_shows(run, vehicle)
    if danger == math.inf:
        danger = crashed_at(run, vehicle) - _WARNING
    return max(danger, 0.0) if danger < math.inf else 0.0


def _danger_shows(run: Recording, vehicle: int) -> float:
    reaction = reaction_of(run, vehicle)
    return min(reaction.visible if reaction else math.inf, loses_control_at(run, vehicle))


def pivot_for(run: Recording, vehicle: int, pace: float) -> float:
    """The time at which the vehicle keeps its place when it goes `pace` times as fast.

    That is when the danger begins. But a faster driver heeds a thing that stands in the way from further off,
    and must not be given more road for that than there was when it came to stand there.
    """
    start, reaction = run.scenario.vehicles[vehicle].start, reaction_of(run, vehicle)
    if start and not runs_straight(start):
        return 0.0  # it brakes, turns or flies from the first moment, so it can't start anywhere else
    if _coasts_on_a_slope(run, vehicle) or (
        meets_only_ground(run, vehicle) and not land_of(run.scenario).is_flat
    ):
        return 0.0  # from further on, it would have skipped some of the ground that matters
    danger = danger_begins(run, vehicle)
    if pace <= 1 or reaction is None or reaction.hazard < 0:
        return danger
    if not run.entities.moves[reaction.hazard]:
        return 0.0
    moved = run.mover_tracks[: int(danger / run.dt) + 1, reaction.hazard].speed.nonzero()[0]
    return float(moved[-1] * run.dt) if len(moved) else 0.0


def meets_only_ground(run: Recording, vehicle: int) -> bool:
    """Whether its crash is a rollover or a landing, with no hazard in sight before it."""
    reaction, blows = reaction_of(run, vehicle), run.blows_on(vehicle)
    time = crashed_at(run, vehicle)
    if time == math.inf or (reaction and reaction.visible < min(time, reaction.slides)):
        return False
    return time < run.hit_at[vehicle] or (bool(blows) and blows[0][1] == run.entities.ground)


def _coasts_on_a_slope(run: Recording, vehicle: int) -> bool:
    """Then the only speed that can be chosen is the one that it starts at."""
    if not run.scenario.vehicles[vehicle].start or land_of(run.scenario).is_flat:
        return False
    last = int(min(run.hit_at[vehicle], run.duration) / run.dt)
    return bool(np.ptp(run.tracks[: last + 1, vehicle].z) > _LEVEL)


def approach_speed(run: Recording, vehicle: int) -> float:
    """Its highest from the start of the danger to its crash or its reaction, or else its cruising speed."""
    reaction, end = reaction_of(run, vehicle), float(run.hit_at[vehicle])
    if end == math.inf and reaction:
        end = reaction.acts
    if end < math.inf and not _coasts_on_a_slope(run, vehicle):
        seen = watched(run, vehicle)
        first = int(min(danger_begins(seen, vehicle), end) / run.dt)
        if (
            _danger_shows(seen, vehicle) == math.inf
        ):  # nothing marks that moment, so it must not cut a braking
            first = _before_slowing(run, vehicle, first)
        steps = slice(first, int(end / run.dt) + 1)
        if (speed := float(run.tracks[steps, vehicle].speed.max())) > _MOVING:
            return speed
    return cruising_speed(run, vehicle)


def _before_slowing(run: Recording, vehicle: int, step: int) -> int:
    """The step at which it began to slow down, if it is doing so at `step`."""
    steady = np.flatnonzero(np.diff(run.tracks[: step + 1, vehicle].speed) > -_SLOWING * run.dt)
    return int(steady[-1]) + 1 if len(steady) else 0


def cruising_speed(run: Recording, vehicle: int) -> float:
    """The speed that it starts at, or its top speed if it starts from rest."""
    along = run.tracks[: int(min(run.hit_at[vehicle], run.duration) / run.dt) + 1, vehicle].speed
    return float(along[0] if along[0] > _MOVING else along.max())
