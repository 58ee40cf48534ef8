"""Where a wheel is jolted upwards: by a kerb, by a hump, or as it comes down from the air."""

from typing import NamedTuple

import numpy as np

from game.simulation.record.run_data import RunData

_SAMPLE_TIME = 1 / 60
_RISING = 0.2  # m/s on its spring
_LEAST_JOLT = 0.1  # m/s that its tread gains upwards from one sample to the next


class Bump(NamedTuple):
    time: float
    vehicle: int
    jolt: float  # m/s
    place: complex


def bumps_in(run: RunData, steps: range) -> list[Bump]:
    """In order of time. A body that only rocks on its springs makes none."""
    stride = max(1, round(_SAMPLE_TIME / run.dt))
    first = max(-(-steps.start // stride) - 2, 0) * stride
    frames = run.tracks[first : steps.stop : stride]
    sample, vehicle, corner = np.nonzero(np.diff(frames.travel[1:], axis=0) > _RISING * stride * run.dt)
    if not len(sample):
        return []
    entities, offsets = run.entities, np.full((frames.shape[1], 4), np.nan, complex)
    for index in np.unique(vehicle[entities.has_tyres[vehicle]]).tolist():
        for wheel in run.scenario.vehicles[index].figures.wheels:
            offsets[index, wheel.corner] = wheel.offset
    three, offset = frames[sample + np.arange(3)[:, None], vehicle], offsets[vehicle, corner]
    below = three.travel[:, np.arange(len(corner)), corner] - entities.cg_height[vehicle]
    roll = three.roll * ~entities.is_balanced[vehicle]
    up = offset.imag * np.sin(roll) + below * np.cos(roll)
    treads = three.z + up * np.cos(three.pitch) - offset.real * np.sin(three.pitch)
    jolts, times = np.diff(treads, 2, axis=0)[0] / (stride * run.dt), (first + (sample + 2) * stride) * run.dt
    felt = (jolts > _LEAST_JOLT) & (times < entities.fell_at[vehicle])
    columns = times, vehicle, jolts, three[2].to_world(offset)
    return list(map(Bump, *(each[felt].tolist() for each in columns)))
