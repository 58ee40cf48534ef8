"""Small things that are thrown: they fly, land, slide and stay."""

from typing import NamedTuple

import numpy as np

from game.components.canvas import PIECE, in_space
from game.components.flight import landing
from game.components.growing import Growing, grown
from game.constants import GRAVITY
from game.simulation.land import Ground, land_of
from game.simulation.recording import Recording
from game.simulation.results.sight import cut_short

RIM = 0.2  # m that they keep from a wall
_REBOUND, _FARTHEST = 0.25, 30.0  # share of its speed that a wall sends back; m
_MOST_WALLS, _SQUARE = 24, 10.0  # that are tried for the shards from one square of ground; its side in m
_STOREY = 4.0  # m; the walls of a bridge stop nothing on the road below
_LONGEST_RUN = 1000.0  # m; more than any shard goes


class Throws(NamedTuple):
    step: np.ndarray
    origin: np.ndarray
    z: np.ndarray
    velocity: np.ndarray
    rise: np.ndarray
    length: np.ndarray  # and the way that it points
    spin: np.ndarray
    colour: np.ndarray


class _Shards(NamedTuple):
    born: np.ndarray
    origin: np.ndarray
    z: np.ndarray
    floor: np.ndarray  # the height of the ground where it lands
    way: np.ndarray
    speed: np.ndarray
    rise: np.ndarray
    flight: np.ndarray  # s
    slide: np.ndarray  # s
    clear: np.ndarray  # m to a wall
    deflection: np.ndarray  # of its way, from there on
    length: np.ndarray
    spin: np.ndarray
    colour: np.ndarray


class Heap:
    """All those of one mesh."""

    def __init__(self, friction: float) -> None:
        self._friction = friction
        self._shards: Growing[_Shards] | None = None
        self._settled: np.ndarray | None = None
        self._settles_at = 0.0

    def add(self, run: Recording, batches: list[Throws | None]) -> None:
        if not (some := [each for each in batches if each is not None]):
            return
        order = np.concatenate([each.step for each in some]).argsort(kind="stable")
        throws = Throws._make(np.concatenate(column)[order] for column in zip(*some))
        way, speed = np.exp(1j * np.angle(throws.velocity)), np.abs(throws.velocity)
        flight, floor = landing(land_of(run.scenario), throws.origin, throws.z, throws.velocity, throws.rise)
        # The landing takes speed off too, as it does for a thrown person.
        left = np.maximum(speed - self._friction * np.abs(GRAVITY * flight - throws.rise), 0)
        clear, normals = _clear_runs(run, throws.origin, throws.z, way)
        shards = _Shards(
            born=throws.step * run.dt,
            origin=throws.origin,
            z=throws.z,
            floor=floor,
            way=way,
            speed=speed,
            rise=throws.rise,
            flight=flight,
            slide=left / (self._friction * GRAVITY),
            clear=clear,
            deflection=-(1 + _REBOUND) * (way / normals).real * normals,
            length=throws.length,
            spin=throws.spin,
            colour=throws.colour,
        )
        self._shards, self._settled = grown(self._shards, shards), None
        self._settles_at = max(self._settles_at, (shards.born + shards.flight + shards.slide).max())

    def pieces_at(self, run: Recording, time: float) -> np.ndarray | None:
        if self._shards is None or time < self._shards.rows.born[0]:
            return None
        if time < self._settles_at:
            return self._pieces(self._shards.rows, time, land_of(run.scenario))
        if self._settled is None:
            self._settled = self._pieces(self._shards.rows, np.inf, land_of(run.scenario))
        return self._settled

    def _pieces(self, every: _Shards, time: float, land: Ground) -> np.ndarray:
        thrown = int(every.born.searchsorted(time, "right"))
        shards = _Shards._make(each[:thrown] for each in every)
        age = time - shards.born
        flown, slid = np.minimum(age, shards.flight), np.clip(age - shards.flight, 0, shards.slide)
        travel = shards.speed * flown + self._friction * GRAVITY * slid * (shards.slide - slid / 2)
        place = shards.origin + travel * shards.way + np.maximum(travel - shards.clear, 0) * shards.deflection
        arc = shards.z + flown * (shards.rise - GRAVITY * flown / 2)
        ground = land.heights(place, shards.floor + 1)
        height = np.where(age < shards.flight, np.maximum(arc, ground), ground)
        pieces = np.zeros(len(age), PIECE)
        pieces["place"], pieces["colour"] = in_space(place, height + 0.01), shards.colour
        # Each tumbles about its own length, and lands flat.
        tumble, size = shards.spin * (shards.flight - flown), np.abs(shards.length)
        sine, cosine, across = np.sin(tumble), np.cos(tumble), 1j * shards.length
        axes = (
            in_space(shards.length, 0),
            in_space(cosine * across, sine * size),
            in_space(-sine * across, cosine * size),
        )
        pieces["turn"] = np.stack(axes, axis=-1)
        return pieces


def _clear_runs(
    run: Recording, origins: np.ndarray, heights: np.ndarray, ways: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """How far each shard can go before it meets a wall, and that face's normal. What can break stops none."""
    clear, normals, entities = np.full(len(origins), np.inf), ways.copy(), run.entities
    obstacles = np.array(entities.obstacles, int)
    walls = obstacles[np.isinf(entities.breaks_at[obstacles])]
    if not len(walls):
        return clear, normals
    squares, levels = np.round(origins / _SQUARE) * _SQUARE, np.round(heights / _STOREY) * _STOREY
    for square, level in set(zip(squares.tolist(), levels.tolist())):
        gaps = np.abs(entities.last_position[walls] - square) - entities.reach[walls]
        nearest = gaps.argsort(kind="stable")[:_MOST_WALLS]
        near = walls[nearest[gaps[nearest] < _FARTHEST]]
        feet = np.array([run.pose(each, 0.0).z for each in near.tolist()])
        if len(
            near := near[(feet < level + _STOREY / 2) & (feet + entities.height[near] > level - _STOREY / 2)]
        ):
            own = (squares == square) & (levels == level)
            clear[own], normals[own] = _meet_walls(run, near, origins[own], ways[own])
    return clear, normals


def _meet_walls(
    run: Recording, walls: np.ndarray, origins: np.ndarray, ways: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    entities = run.entities
    ends = cut_short(run, walls, origins, origins + _LONGEST_RUN * ways)
    clear = np.abs(ends - origins)
    # The face that it met is the one on which its end lies.
    local = (ends[:, None] - entities.last_position[walls]) / entities.last_direction[walls]
    past_end = np.abs(local.real) - entities.half_length[walls]
    past_side = np.abs(local.imag) - entities.half_width[walls]
    shards, met = np.arange(len(ends)), np.maximum(past_end, past_side).argmin(axis=1)
    normals = entities.last_direction[walls[met]] * np.where((past_side > past_end)[shards, met], 1j, 1)
    meets = (clear > 0) & (clear < _LONGEST_RUN - RIM)
    return np.where(meets, np.maximum(clear - RIM, 0), np.inf), normals
