"""A tracked vehicle is there only while it is tracked, unless its track ends at a crash."""

import cmath
import math

from game.importing.trial import trial_run
from game.scenario.edits.keys import keyframe, lasting, with_keys
from game.scenario.edits.parts import Ref, with_fields
from game.scenario.fields import LONGEST_DURATION
from game.scenario.scenario import Scenario
from game.scenario.vehicles.vehicle import Keyframe

_SHORTEST_GRACE, _LONGEST_GRACE = 0.5, 1.0  # s
_MOMENT, _AFTERMATH = 0.01, 5.0  # s


def only_while_tracked(source: str, scenario: Scenario, tracked: list[int], interval: float) -> Scenario:
    """`interval` is the time between two points: a crash may come that long after the last."""
    for index in tracked:
        scenario = with_fields(scenario, Ref("vehicles", index), appears=True, leaves=True)
    grace = min(max(interval, _SHORTEST_GRACE), _LONGEST_GRACE)
    for index, hit_at in _hit_just_after_leaving(source, scenario, grace).items():
        scenario = lasting(with_fields(scenario, Ref("vehicles", index), leaves=False), hit_at + _AFTERMATH)
    return scenario


def _hit_just_after_leaving(source: str, scenario: Scenario, grace: float) -> dict[int, float]:
    """By something that was already there when the track ended, and when."""
    vehicles, longer = scenario.vehicles, scenario
    ends = {
        index: each.keyframes[-1].t for index, each in enumerate(vehicles) if each.leaves and each.keyframes
    }
    for index, end in ends.items():
        if end + grace <= LONGEST_DURATION:
            keys = vehicles[index].keyframes
            longer = with_keys(longer, index, [*keys, _carried_on(keys[-1], grace)])
    run, hit = trial_run(source, longer), dict[int, float]()
    for collision in run.collisions:
        movers = [run.entities.owner[each] for each in collision.pair if run.entities.moves[each]]
        for index in movers:
            just_after = index in ends and ends[index] - _MOMENT < run.hit_at[index] < ends[index] + grace
            if just_after and (run.entities.appears_at[movers] < ends[index]).all():
                hit.setdefault(index, collision.start)
    return hit


def _carried_on(key: Keyframe, time: float) -> Keyframe:
    way = cmath.rect(1, math.radians(key.heading or 0))
    place = key.position + way * (key.speed or 0) * time
    return keyframe(key.t + time, place, None if key.heading is None else way, key.speed)
