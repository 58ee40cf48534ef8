"""Every vehicle at every step, as CSV."""

from itertools import compress
from pathlib import Path

import numpy as np

from game.formats.storage.saving import replacing
from game.formats.tables.writing import as_cell
from game.simulation.recording import Recording
from game.simulation.results.motion import motion_of

COLUMNS = (
    "t",
    "id",
    "x",
    "y",
    "heading",
    "vx",
    "vy",
    "yaw_rate",
    "speed",
    "brake",
    "slip",
    "heave",
    "pitch",
    "roll",
    "rider_x",
    "rider_y",
    "acceleration",
    "momentum",
    "energy",
    "z",
    "wx",
    "wy",
    "wz",
    "vz",
)
_ROWS_AT_ONCE = 20_000


def write_trace(recording: Recording, path: Path) -> None:
    ids = [as_cell(vehicle.id) for vehicle in recording.scenario.vehicles]
    numbers, chunk = ",%.7g" * (len(COLUMNS) - 2) + "\n", _ROWS_AT_ONCE // max(len(ids), 1) + 1
    with replacing(path) as file:
        file.write((",".join(COLUMNS) + "\n").encode())
        for first in range(0, len(recording.tracks) if ids else 0, chunk):
            steps = slice(first, first + chunk)
            times, table = recording.times[steps], _table(recording, steps)
            rows = (
                f"{time:.6f},{name}" + (numbers % tuple(values)).replace("nan", "")
                for time, step, there in zip(
                    times.tolist(), table.tolist(), recording.present_at(times).tolist()
                )
                for name, values in compress(zip(ids, step), there)
            )
            file.write("".join(rows).encode())


def _table(recording: Recording, steps: slice) -> np.ndarray:
    """By step, vehicle and column. An empty cell is NaN."""
    frames = recording.tracks[steps]
    motion, riders = (
        motion_of(recording, list(range(frames.shape[1])), steps),
        np.full(frames.shape, complex(np.nan, np.nan)),
    )
    for rider, machine in recording.entities.riders.items():
        thrown = recording.times[steps] >= recording.entities.fell_at[rider]
        riders[thrown, machine] = recording.mover_tracks[steps, rider].position[thrown]
    columns = [frames.x, frames.y, np.degrees(frames.heading), frames.velocity.real, frames.velocity.imag]
    columns += [frames.yaw_rate, frames.speed, frames.brake, frames.slip.max(axis=-1)]
    columns += [frames.heave, np.degrees(frames.pitch), np.degrees(frames.roll)]
    columns += [riders.real, riders.imag, np.abs(motion.acceleration), np.abs(motion.momentum), motion.energy]
    columns += [frames.z, frames.wx, frames.wy, frames.wz, frames.vz]
    return np.stack(columns, axis=-1) + 0.0
