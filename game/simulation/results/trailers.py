"""How a trailer behaved behind its vehicle, up to any crash with something else."""

import math
from typing import NamedTuple

import numpy as np

from game.scenario.coupling import leader_of, trailer_of
from game.scenario.vehicles.vehicle import Towed
from game.simulation.record.run_data import RunData

_SKID = math.radians(15)  # between where an axle points and where it goes
_FOLDED = math.radians(30)
_GLANCE = 24  # steps, which hides rounding at the end of a swing
_MOVING = 3.0  # m/s
_SWAY, _SWINGS = math.radians(2), 3
_LONGEST_JOLT = 0.25  # s, as an event data recorder has it


class Handling(NamedTuple):
    """Times are infinite for what never happens."""

    most_angle: float  # between the two, in radians
    jackknifes_at: float
    swings_at: float
    sways_at: float


def _skids(run: RunData, vehicle: int, steps: slice) -> np.ndarray:
    """By step: whether its fixed axles go sideways."""
    track, pivot = run.tracks[steps, vehicle], run.scenario.vehicles[vehicle].figures.pivot
    own = track.velocity * np.exp(-1j * track.heading) + 1j * track.yaw_rate * pivot
    # Keys point its centre along their path, which takes the axle sideways with no skid.
    slides = (track.slip.max(axis=1) > 0) & ~run.raw.movers[vehicle]["keys"]["followed"]
    return (abs(own.imag) > math.sin(_SKID) * abs(own)) & (abs(own) > _MOVING) & slides


def _first(run: RunData, happens: np.ndarray) -> float:
    return float(happens.argmax()) * run.dt if happens.any() else math.inf


def _sways_at(run: RunData, angle: np.ndarray) -> float:
    """The start of the first few swings, from side to side, of which each is wider than the last."""
    turns = np.flatnonzero(np.diff(np.diff(angle[::_GLANCE]) > 0)) * _GLANCE + _GLANCE
    widths = abs(np.diff(angle[turns]))
    for at in range(len(widths) - _SWINGS + 1):
        own = widths[at : at + _SWINGS]
        ends = angle[turns[at : at + _SWINGS + 1]]
        is_side_to_side = (ends[1:] * ends[:-1] < -((_SWAY / 2) ** 2)).all()
        if own[-1] > 2 * _SWAY and (np.diff(own) > 0).all() and is_side_to_side:
            return float(turns[at]) * run.dt
    return math.inf


def handling_of(run: RunData, trailer: int) -> Handling | None:
    own = run.scenario.vehicles[trailer]
    if not isinstance(own, Towed):
        return None
    both = {trailer, own.tow}
    crashes = (each.start for at in both for each in run.collisions_of(at) if set(each.pair) != both)
    steps = slice(round(min([run.duration, *crashes]) / run.dt) + 1)
    angle = np.subtract(*run.tracks[:, [trailer, own.tow]].heading.astype(float).T)
    tow_skids, trailer_skids = (_skids(run, each, steps) for each in (own.tow, trailer))
    skid, swing = _first(run, tow_skids), _first(run, trailer_skids)
    folded = _first(run, tow_skids & (abs(angle[steps]) > _FOLDED))
    sways = _sways_at(run, angle[steps])
    return Handling(
        float(abs(angle).max()),
        folded if skid < swing else math.inf,
        swing if swing < skid and swing < sways else math.inf,
        sways,
    )


def jolt_through_hitch(run: RunData, vehicle: int) -> float | None:
    """m/s that it gets from the hardest blow on the other half of its rig, while it has none itself."""
    tow = leader_of(run.scenario, vehicle)
    other = trailer_of(run.scenario, vehicle) if tow == vehicle else tow
    if other is None:
        return None
    own = [each for each in run.collisions_of(vehicle) if other not in each.pair]
    jolts = []
    for blow in run.collisions_of(other):
        start, end = blow.start - run.dt, min(blow.end, blow.start + _LONGEST_JOLT)
        if {vehicle, run.entities.ground} & set(blow.pair) or any(
            each.start < end and each.end > start for each in own
        ):
            continue
        # What the tyres took meanwhile, they took from both.
        before, after = (run.pose(vehicle, t).velocity - run.pose(other, t).velocity for t in (start, end))
        party = blow.seen_by(other)[0]
        jolts.append((party.hardest_push, abs(party.change + after - before)))
    return max(jolts)[1] if jolts else None
