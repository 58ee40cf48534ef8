"""Each vehicle's speed, acceleration, momentum and energy at every step, for graphs and the trace."""

from typing import NamedTuple

import numpy as np

from game.simulation.record.poses import Poses
from game.simulation.record.run_data import RunData


class Motion(NamedTuple):
    """By step and vehicle. Vectors are complex. Momentum and energy include a rider, even once thrown."""

    velocity: np.ndarray
    acceleration: np.ndarray
    momentum: np.ndarray
    energy: np.ndarray


def motion_of(run: RunData, vehicles: list[int], steps: slice = slice(None)) -> Motion:
    tracks = run.mover_tracks
    first, end, _ = steps.indices(len(tracks))
    after, before = (np.clip(np.arange(first, end) + shift, 0, run.last_step)[:, None] for shift in (1, -1))
    change = _velocity(tracks[after, vehicles]) - _velocity(tracks[before, vehicles])
    own = tracks[steps, vehicles]
    momentum, energy = _carried(run, own, vehicles)
    for column, vehicle in enumerate(vehicles):
        if (rider := run.thrown_from(vehicle)) != vehicle:
            thrown = np.arange(first, end) * run.dt >= run.entities.fell_at[rider]
            more = _carried(run, tracks[np.arange(first, end), np.where(thrown, rider, vehicle)], rider)
            momentum[:, column] += more[0]
            energy[:, column] += more[1]
    return Motion(_velocity(own), change / ((after - before) * run.dt), momentum, energy)


def _velocity(poses: Poses) -> np.ndarray:
    return poses.velocity.astype(complex)


def _carried(run: RunData, poses: Poses, movers: list[int] | int) -> tuple[np.ndarray, np.ndarray]:
    momentum = run.entities.mass[movers] * _velocity(poses)
    if isinstance(movers, int):
        return momentum, run.entities.kinetic_energy(movers, poses)
    energies = [run.entities.kinetic_energy(mover, poses[:, column]) for column, mover in enumerate(movers)]
    return momentum, np.reshape(energies, momentum.shape[::-1]).T
