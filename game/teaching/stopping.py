"""Thinking and braking distance, as bands to paint on the road."""

from typing import NamedTuple

import numpy as np

from game.simulation.recording import Recording
from game.simulation.results.reactions import reaction_of
from game.triangles import quads

_STRIPE = 1.0  # m


class Band(NamedTuple):
    phase: str  # "thinking" or "braking"
    length: float
    middle: complex
    triangles: np.ndarray


def stopping_bands(run: Recording, vehicle: int, time: float) -> list[Band]:
    """What the front bumper has covered by `time`. Thinking is striped, and braking is solid."""
    reaction, bands = reaction_of(run, vehicle), []
    nose = run.entities.box_offset[vehicle] + run.entities.half_length[vehicle]
    half_width = max(run.entities.half_width[vehicle], 0.5)
    for phase in ("thinking", "braking") if reaction else ():
        start, end = getattr(reaction, phase)
        if start >= min(end, time) or (length := run.travelled(vehicle, start, min(end, time))) < 0.05:
            continue
        poses = run.tracks[round(start / run.dt) : round(min(end, time) / run.dt) + 1, vehicle]
        sides = [poses.to_world(nose + 1j * side * half_width) for side in (1, -1)]
        along = np.r_[0, np.cumsum(np.abs(np.diff(sides[0] + sides[1]))) / 2]
        starts = np.arange(0, along[-1], _STRIPE)
        ends = starts + _STRIPE * (0.6 if phase == "thinking" else 1.0)
        (a, d), (b, c) = ([np.interp(at, along, side) for side in sides] for at in (starts, ends))
        bands.append(
            Band(
                phase,
                length,
                complex(np.interp(along[-1] / 2, along, sides[0] + sides[1]) / 2),
                quads(a, b, c, d),
            )
        )
    return bands
