"""How near things come to each other."""

import numpy as np
import shapely

from game.simulation.recording import Recording

_STRIDE = 4  # steps
_SAME_LANE, _SAME_WAY = 1.5, 0.9  # m to the side; cosine
_FOLLOWING = 10.0  # s between two vehicles, past which they have nothing to do with each other


def _polygons(corners: np.ndarray) -> np.ndarray:
    return np.asarray(shapely.polygons(np.stack([corners.real, corners.imag], axis=-1)))


def outlines(run: Recording, body: int, steps: slice | np.ndarray) -> np.ndarray:
    """As shapely polygons: one for each step of a mover, or one alone for an obstacle."""
    corners = run.entities.corners(body)
    if not run.entities.moves[body]:
        return _polygons(run.pose(body, 0.0).to_world(corners[None]))
    return _polygons(run.mover_tracks[steps, body][:, None].to_world(corners))


def outline_at(run: Recording, body: int, time: float) -> shapely.Polygon:
    return outlines(run, body, np.array([min(round(time / run.dt), run.last_step)]))[0]


def gap_at(run: Recording, one: int, other: int, time: float) -> float:
    return float(outline_at(run, one, time).distance(outline_at(run, other, time)))


def closest(run: Recording, vehicle: int, others: list[int] | None = None) -> float:
    """The least gap to any of the other bodies in the whole run; by default to all vehicles and obstacles."""
    entities = run.entities
    if others is None:
        others = [each for each in (*entities.vehicles, *entities.obstacles) if each != vehicle]
    steps = np.arange(0, run.last_step + 1, _STRIDE)
    track = run.tracks[steps, vehicle].position
    present = run.present_at(steps * run.dt)
    least = np.inf
    for other in others:
        places = (
            run.mover_tracks[steps, other].position
            if entities.moves[other]
            else run.pose(other, 0.0).position
        )
        apart = np.where(present[:, vehicle] & present[:, other], np.abs(track - places), np.inf)
        near = steps[apart - entities.reach[other] - entities.reach[vehicle] < min(least, apart.min())]
        if len(near):
            least = min(
                least, float(shapely.distance(outlines(run, vehicle, near), outlines(run, other, near)).min())
            )
    return least


def in_line_with(run: Recording, vehicle: int, within: float = _FOLLOWING) -> dict[int, float]:
    """The moving vehicles in its line of traffic at the start, and how many m ahead of it each is."""
    frames = run.tracks[0]
    turn = np.exp(-1j * frames.heading[vehicle])
    places, ways = (
        (frames.position - frames[vehicle].position) * turn,
        np.exp(1j * frames.heading) * turn,
    )
    in_line = (
        (np.abs(places.imag) < _SAME_LANE)
        & (ways.real > _SAME_WAY)
        & run.present_at(0.0)[: len(frames)]
        & (frames.speed > max(0.5, 0.3 * frames[vehicle].speed))
    )
    in_line[vehicle] = True
    line = np.flatnonzero(in_line)[np.argsort(places.real[in_line])]
    breaks = np.diff(places.real[line]) / within > frames.speed[line[:-1]]
    own = next(part for part in np.split(line, np.flatnonzero(breaks) + 1) if vehicle in part)
    return {index: float(places[index].real) for index in sorted(own.tolist()) if index != vehicle}


def following_gap(run: Recording, vehicle: int, within: float = _FOLLOWING) -> float | None:
    """Seconds behind the vehicle ahead, at the start."""
    ahead, speed = (
        {at: far for at, far in in_line_with(run, vehicle, within).items() if far > 0},
        float(run.tracks[0, vehicle].speed),
    )
    return (
        gap_at(run, vehicle, min(ahead, key=ahead.__getitem__), 0) / speed if ahead and speed > 0.5 else None
    )
