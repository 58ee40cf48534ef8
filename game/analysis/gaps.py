"""How near things come to each other."""

import numpy as np
import shapely

from game.scenario.roads.network import GRADE_SEPARATION
from game.simulation.land import land_of
from game.simulation.recording import Recording

_STRIDE = 4  # steps
_SAME_LANE, _SAME_WAY = 1.5, 0.9  # m to the side; cosine
_KNEE = 0.5  # m above a surface, from where the land gives that same deck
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


def on_one_level(run: Recording, vehicle: int, other: int, steps: np.ndarray) -> np.ndarray:
    """For each step: false while a deck or a tunnel's roof lies between the two."""
    land = land_of(run.scenario)
    if not land.grading.storeys:
        return np.ones(len(steps), bool)
    (own_place, own_foot), (place, foot) = (_standing(run, each, steps) for each in (vehicle, other))
    # A parapet stands on the very edge of its deck, where a look-up may find the ground below.
    floor = land.heights(place, foot + _KNEE) if run.entities.moves[other] else foot
    # On a mere slope, each finds under the other the same ground as the other stands on.
    astray = np.maximum(
        abs(land.heights(place, own_foot + _KNEE) - floor),
        abs(land.heights(own_place, foot + _KNEE) - land.heights(own_place, own_foot + _KNEE)),
    )
    return np.minimum(astray, abs(foot - own_foot)) < GRADE_SEPARATION


def _standing(run: Recording, body: int, steps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Its place and the height of its foot, at each step."""
    if not run.entities.moves[body]:
        pose = run.pose(body, 0.0)
        return np.full(len(steps), pose.position), np.full(len(steps), pose.z)
    track = run.mover_tracks[steps, body]
    return track.position, track.z - run.entities.cg_height[body]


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
        if apart.min() - entities.reach[other] - entities.reach[vehicle] < least:
            apart[~on_one_level(run, vehicle, other, steps)] = np.inf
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
    for other in np.flatnonzero(in_line).tolist():
        in_line[other] = on_one_level(run, vehicle, other, np.zeros(1, int))[0]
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
