"""What a scene already says of a vehicle that is to take a recording: its path, and where that is hit."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

import numpy as np
import shapely

from game.analysis.gaps import outline_at, outlines
from game.errors import CrashlabError
from game.scenario.edits.keys import keys_of
from game.scenario.edits.parts import Ref, with_fields
from game.scenario.paths.curves import unit
from game.scenario.scenario import Scenario
from game.simulation.recording import Recording
from game.simulation.simulation import simulate
from game.words import tr

FAR = 40_000.0  # m that a path is continued straight back
KEY_EVERY = 0.5  # s, at most, in a recording
_TOUCHING, _SHALLOW, _SAME_TIME = 0.15, 0.4, 0.05  # m; m²; s


def drawn_paths(scenario: Scenario, vehicles: list[int]) -> dict[int, tuple[np.ndarray, float]]:
    """Each one's path up to where it is hit, and when that is. If it never is, all of it, and 0."""
    if not vehicles:
        return {}
    rehearsal = crashed = simulate(scenario, contact=False)
    with suppress(CrashlabError):
        crashed = simulate(scenario)
    paths = {}
    for index in vehicles:
        run, hit_at = rehearsal, _recorded_impact(rehearsal, index)
        if not hit_at and crashed.hit_at[index] < math.inf:
            run, hit_at = crashed, float(crashed.hit_at[index])
        end = hit_at or keys_of(scenario.vehicles[index])[-1].t
        if not hit_at and (meeting := _lost_crash(scenario, index)):
            run, end, hit_at = meeting
        paths[index] = _path(run, index, end), hit_at
    return paths


def _recordings_of_others(scenario: Scenario, index: int) -> Iterator[tuple[int, float]]:
    """Each other vehicle whose keys are a recording's, close together and all with speeds, and its end."""
    for other, keys in enumerate(each.keyframes for each in scenario.vehicles):
        recorded = all(b.t - a.t < KEY_EVERY + 0.025 and b.speed is not None for a, b in pairwise(keys))
        if other != index and len(keys) > 2 and recorded:
            yield other, keys[-1].t


def _lost_crash(scenario: Scenario, index: int) -> tuple[Recording, float, float] | None:
    """Where another's recording ends on this one's path, though the two no longer meet there.

    Gives a run in which it keeps to its keys, when it gets there in that run, and when the recording ends.
    """
    run = simulate(with_fields(scenario, Ref("vehicles", index), driver=None), contact=False)
    for other, end in _recordings_of_others(scenario, index):
        touching = shapely.intersects(outlines(run, index, slice(None)), outline_at(run, other, end))
        if step := int(touching.argmax()):
            return run, (step - 1) * run.dt, end
    return None


def _path(run: Recording, index: int, end: float) -> np.ndarray:
    path = run.places_at(np.linspace(0, end, 4000))[:, index].astype(complex)
    strides = np.cumsum(np.abs(np.diff(path, prepend=path[0]))) // 0.2
    path = np.r_[path[np.unique(strides, return_index=True)[1][:-1]], path[-1]]
    way = unit(path[1] - path[0]) if len(path) > 1 else np.exp(1j * run.tracks.heading[0, index])
    return np.r_[path[0] - FAR * way, path]


def _recorded_impact(rehearsal: Recording, index: int) -> float:
    """When another's recording ends, if the two just touch then, or else 0.

    With only one of two recordings in, they may run into each other before that.
    """
    for other, end in _recordings_of_others(rehearsal.scenario, index):
        own, others = (outline_at(rehearsal, each, end) for each in (index, other))
        if own.distance(others) < _TOUCHING and own.intersection(others).area < _SHALLOW:
            return end
    return 0.0


def surprises(run: Recording, vehicles: list[int], impact: float) -> Iterator[str]:
    """Words for each crash that no longer comes at the end of its recording."""
    for index in vehicles:
        name, hit_at = run.scenario.vehicles[index].id, run.hit_at[index]
        if hit_at == math.inf:
            yield tr(
                "With this recording, {name} no longer crashes. "
                "Give the other vehicle its own table, or move it."
            ).format(name=name)
        elif abs(hit_at - impact) > _SAME_TIME:
            yield tr(
                "With this recording, {name} crashes at {time:.2f} s instead. "
                "Give the other vehicle its own table, or move it."
            ).format(name=name, time=hit_at)
