"""Writes a restaged crash back into the user's scene, and keeps as much of each approach as it can."""

import cmath
import math
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from game.analysis.reconstruction.fit import impact_speed, impact_time, is_close, misses, score
from game.analysis.reconstruction.restaging import (
    RUN_UP,
    Party,
    Restaging,
    Values,
    shift_of,
    with_after_impact,
)
from game.analysis.what_if.retiming import retimed
from game.errors import CrashlabError
from game.scenario.edits.keys import keyframe, lasting, resolved
from game.scenario.edits.parts import Ref, changed, with_fields, xy
from game.scenario.edits.starts import rounded, speed_of
from game.scenario.scenario import Scenario
from game.simulation.batch import to_rest
from game.simulation.recording import Recording
from game.simulation.results.reactions import reaction_of
from game.simulation.simulation import simulate
from game.words import tr

_CREEP = 0.05  # m/s; with no speed at all, it would lose its path and count as parked
_MOST_MAGNIFIED, _SLIGHT = 3.0, 2.0  # the change in an approach over that at its impact; m/s
_LEAST_BRAKING, _LONGEST_STOP = 0.3, 5.0  # s before the impact, and after it
_SAME_SPEED, _SAME_SHARE, _SAME_TIME = 0.5, 0.05, 0.25  # m/s, or this share of the speed; s
_SAME_PLACE, _SAME_TRAVEL, _SAME_FIT = 0.5, 0.1, 0.15  # m, and this share of the way there; of the score


class Applied(NamedTuple):
    scenario: Scenario
    notes: list[str]  # on what had to be given up


def applied(crash: Restaging, values: Values) -> Applied:
    """The user's own scenario, changed so that the crash has these values."""
    scenario = changed(
        crash.scenario, friction=round(values.get(("friction", -1), crash.scenario.friction), 3)
    )
    for index, *_ in crash.parties:
        after = with_after_impact(scenario.vehicles[index], index, values).after_impact
        drags = after.wheel_drag and tuple(round(each, 4) for each in after.wheel_drag)
        after = changed(after, brake=round(after.brake, 3), wheel_drag=drags)
        scenario = with_fields(scenario, Ref("vehicles", index), after_impact=after)
    if (staged := to_rest(crash.staged(values))) is None:
        raise CrashlabError(tr("At that speed they can't meet there: one would have come through the other."))
    scenario = lasting(scenario, crash.time + staged.settled_at)
    if not crash.is_keyed and all(scenario.vehicles[each.vehicle].start for each in crash.parties):
        return Applied(_started(crash, scenario, values), [])
    pliable = [each for each in crash.parties if _can_be_paced(crash, each, values)]
    # At other speeds a driver may prevent the crash, or the vehicles may meet sooner.
    ways = [(pliable, True, True), (pliable, False, True), ([], False, True)]
    if any(crash.has_slid(each) for each in pliable):  # a slide does not scale with its pace
        ways.insert(1, (pliable, True, False))
    for paced, watching, paces_slides in ways:
        with suppress(CrashlabError):
            trial = scenario
            for party in crash.parties:
                if party in paced:
                    pace = _speed_of(party, values) / abs(speed_of(party.start))
                    if crash.has_slid(party) and not paces_slides:
                        pace = 1.0
                    trial = _turned(
                        retimed(trial, crash.plan, party.vehicle, pace, 0, crash.time), party, values
                    )
                else:
                    trial = _straight(crash, trial, party, values)
                if not watching:
                    trial = with_fields(trial, Ref("vehicles", party.vehicle), driver=None)
            if _is_the_same_crash(crash, staged, simulate(trial)):
                return Applied(trial, list(_losses(crash, trial, paced)))
    note = tr("The new scene starts at the impact, since no approach led to it.")
    return Applied(_started(crash, scenario, values), [note])


def _losses(crash: Restaging, fitted: Scenario, paced: list[Party]) -> Iterator[str]:
    before = crash.scenario.vehicles
    redrawn = (before[each.vehicle] for each in crash.parties if each not in paced)
    for vehicle in redrawn:
        if len(vehicle.keyframes) > 2 or (vehicle.start and crash.is_keyed):
            yield tr("The new scene has a straight approach for {name}.").format(name=vehicle.id)
    for old, new in zip(before, fitted.vehicles):
        if old.driver and not new.driver:
            yield tr("The new scene has no reacting driver for {name}.").format(name=old.id)


def _is_the_same_crash(crash: Restaging, staged: Recording, run: Recording) -> bool:
    lead_in = crash.time - RUN_UP if crash.is_keyed else 0.0
    for at, start, *_ in crash.parties:
        speed, wanted = impact_speed(run, at), impact_speed(staged, at)
        rest, wanted_rest = (complex(each.tracks[-1, at].position) for each in (run, staged))
        if not (
            math.isclose(impact_time(run, at), impact_time(staged, at) + lead_in, abs_tol=_SAME_TIME)
            and math.isclose(speed, wanted, rel_tol=_SAME_SHARE, abs_tol=_SAME_SPEED)
        ):
            return False
        is_still = staged.tracks[-1, at].speed < _CREEP
        if is_still and abs(rest - wanted_rest) > _SAME_PLACE + _SAME_TRAVEL * abs(
            wanted_rest - start.position
        ):
            return False
    found, hoped = misses(run), misses(staged)
    return score(found) > score(hoped) - _SAME_FIT and (is_close(found) or not is_close(hoped))


def _started(crash: Restaging, scenario: Scenario, values: Values) -> Scenario:
    """With no approach: it begins where the solver's runs do."""
    vehicles = (
        changed(new, start=new.start and rounded(new.start), after_impact=old.after_impact)
        for old, new in zip(scenario.vehicles, crash.staged(values, whole=True).vehicles)
    )
    return changed(scenario, vehicles=tuple(vehicles), duration=scenario.end_time)


def _speed_of(party: Party, values: Values) -> float:
    return max(values.get(("speed", party.vehicle), abs(speed_of(party.start))), _CREEP)


def _top_speed(crash: Restaging, party: Party) -> float:
    return float(crash.run.tracks[: int(crash.time / crash.run.dt) + 1, party.vehicle].speed.max())


def _can_be_paced(crash: Restaging, party: Party, values: Values) -> bool:
    """Whether it can keep its own keys, and go along them faster or slower."""
    speed, old, reaction = (
        _speed_of(party, values),
        abs(speed_of(party.start)),
        reaction_of(crash.run, party.vehicle),
    )
    has_reacted = reaction and reaction.acts < crash.time and not crash.has_slid(party)
    if crash.scenario.vehicles[party.vehicle].start or has_reacted or min(speed, old) <= _CREEP:
        return False
    # For one that had nearly stopped, a little more at the impact would be a great deal more before it.
    magnified = _top_speed(crash, party) / old
    return magnified <= _MOST_MAGNIFIED or magnified * abs(speed - old) <= _SLIGHT


def _straight(crash: Restaging, scenario: Scenario, party: Party, values: Values) -> Scenario:
    """If it was braking, it still does, as hard and from the same speed."""
    start, ref, slowing = party.start, Ref("vehicles", party.vehicle), party.slowing
    if scenario.vehicles[party.vehicle].start and not crash.is_keyed:
        return with_fields(scenario, ref, start=rounded(crash.moved(party, values)))
    way, sign = cmath.rect(1, math.radians(start.heading)), math.copysign(1, speed_of(start) or 1)
    speed = 0.0 if party.is_parked else _speed_of(party, values)
    brakes_for = 0.0
    times = [-crash.time]  # of its keys, from the impact
    if slowing:
        brakes_for = max((_top_speed(crash, party) - speed) / slowing, _LEAST_BRAKING)
        if brakes_for < crash.time - 0.05:
            times.append(-brakes_for)
    times.append(min(speed / slowing, _LONGEST_STOP) if slowing else 1.0)
    keys = []
    for time in times[: 1 if party.is_parked else None]:
        braked = max(time, -brakes_for)
        now = speed - slowing * braked
        travel = (speed + now) / 2 * braked + now * (time - braked)
        keys.append(
            keyframe(
                crash.time + time,
                start.position + sign * travel * way,
                way,
                None if party.is_parked else sign * now,
            )
        )
    return _turned(with_fields(scenario, ref, keyframes=tuple(keys), start=None, driver=None), party, values)


def _turned(scenario: Scenario, party: Party, values: Values) -> Scenario:
    """Its keys, turned about its place at the impact and moved."""
    index, pivot = party.vehicle, party.start.position
    turn = values.get(("turn", index), 0.0)
    shift = shift_of(index, values, cmath.rect(1, math.radians(party.start.heading)))
    if not (turn or shift):
        return scenario
    keys = (
        changed(
            key,
            heading=round((key.heading or 0) + turn, 2),
            **xy(pivot + shift + (key.position - pivot) * cmath.rect(1, math.radians(turn))),
        )
        for key in resolved(scenario.vehicles[index].keyframes)
    )
    return with_fields(scenario, Ref("vehicles", index), keyframes=tuple(keys))
