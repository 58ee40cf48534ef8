"""Bits of paintwork, trim, lamps and glass: thrown from the crush, they fly, slide and stay."""

from typing import NamedTuple

import numpy as np

from game.colours import rgb
from game.components.canvas import PIECE, Canvas, in_space
from game.components.component import Component, Moment, News
from game.components.growing import Dice, Growing, grown
from game.components.stance import ground_near
from game.constants import GRAVITY
from game.simulation.land import Ground, land_of
from game.simulation.record.collisions import Touches
from game.simulation.recording import Recording
from game.simulation.results.sight import cut_short
from game.words import tr_later

SEED = 2
PLENTY = 350
FRICTION = 0.7
_ENERGY_PER_SHARD = 900.0  # J of crush
_REBOUND, _RIM, _FARTHEST = 0.25, 0.2, 30.0  # share of its speed that a wall sends back; m; m
_MOST_WALLS, _SQUARE = 24, 10.0  # that are tried for the shards from one square of ground; its side in m
_LONGEST_RUN = 1000.0  # m; more than any shard goes
_BREAKING_SPEED = 1.5  # m/s
# The share of each kind, its colour and its usual size in m. Paintwork takes its vehicle's colour.
_KINDS = (
    (0.24, "#ffffff", 0.13),
    (0.2, "#24272c", 0.12),
    (0.44, "#d5ecf5", 0.06),
    (0.06, "#e03020", 0.07),
    (0.06, "#ffb020", 0.07),
)


class _Shards(NamedTuple):
    born: np.ndarray
    origin: np.ndarray
    floor: np.ndarray  # the height of the ground there
    way: np.ndarray
    speed: np.ndarray
    height: np.ndarray
    rise: np.ndarray
    flight: np.ndarray  # s
    slide: np.ndarray  # s
    clear: np.ndarray  # m to a wall
    deflection: np.ndarray  # of its way, from there on
    length: np.ndarray  # and the way that it points
    spin: np.ndarray
    colour: np.ndarray


def _clear_runs(run: Recording, origins: np.ndarray, ways: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How far each shard can go before it meets a wall, and that face's normal. A rail stops none."""
    clear, normals, entities = np.full(len(origins), np.inf), ways.copy(), run.entities
    walls = np.flatnonzero(~entities.moves & (entities.give == 0))
    squares = np.round(origins / _SQUARE) * _SQUARE
    for square in np.unique(squares):
        gaps = np.abs(entities.last_position[walls] - square) - entities.reach[walls]
        nearest = gaps.argsort(kind="stable")[:_MOST_WALLS]
        if len(near := walls[nearest[gaps[nearest] < _FARTHEST]]):
            own = squares == square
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
    meets = (clear > 0) & (clear < _LONGEST_RUN - _RIM)
    return np.where(meets, np.maximum(clear - _RIM, 0), np.inf), normals


class Debris(Component):
    id = "debris"
    title = tr_later("Debris")
    description = tr_later("Glass and bits of bodywork, which stay where they land.")

    def prepare(self) -> None:
        self._dice = Dice(SEED, PLENTY)
        self._shards: Growing[_Shards] | None = None
        self._settled: np.ndarray | None = None
        self._settles_at = 0.0

    def extend(self, news: News) -> None:
        run, touches = self.recording, news.touches
        if not len(touches):
            return
        breaking = (touches.closing_speed > _BREAKING_SPEED) & ~run.is_with_a_person(touches)
        work = touches.force * np.where(breaking, touches.closing_speed, 0) * run.dt
        if len(sources := self._dice.sources(work / _ENERGY_PER_SHARD)):
            shards = self._thrown_by(touches[sources])
            self._shards, self._settled = grown(self._shards, shards), None
            self._settles_at = max(self._settles_at, (shards.born + shards.flight + shards.slide).max())

    def _thrown_by(self, touches: Touches) -> _Shards:
        """A shard for each."""
        run = self.recording
        whose, across, height, rise, sort, scale, angle = self._dice.uniform(
            len(touches), (0, 1), (-1, 1), (0.4, 1.0), (0.5, 4), (0, 1), (0.5, 1.6), (0, 7)
        )
        stray, spin = self._dice.normal(len(touches), 0.5, 14)
        owners = np.where((whose < 0.5) & run.entities.moves[touches.second], touches.second, touches.first)
        poses = run.mover_tracks[touches.step, owners]

        # Between the two bodies there is only room to fly out sideways.
        aside = 1j * touches.normal * across
        launch = 0.7 * poses.velocity + aside * np.exp(1j * stray) * (2 + 0.3 * touches.closing_speed)
        origin, way = touches.point + aside * touches.width / 2, np.exp(1j * np.angle(launch))
        origin += _RIM * np.exp(1j * np.angle(poses.position - origin))  # off a wall's face
        flight = (rise + np.sqrt(rise**2 + 2 * GRAVITY * height)) / GRAVITY
        # The landing takes speed off too, as it does for a thrown person.
        landing = FRICTION * (GRAVITY * flight - rise)
        clear, normals = _clear_runs(run, origin, way)

        shares, colours, sizes = map(np.array, zip(*_KINDS))
        kind = np.digitize(sort, shares.cumsum()[:-1])
        paints = np.array([each.paint(at) for at, each in enumerate(run.scenario.vehicles)])
        return _Shards(
            born=touches.step * run.dt,
            origin=origin,
            floor=ground_near(run, origin, touches.step, owners),
            way=way,
            speed=np.abs(launch),
            height=height,
            rise=rise,
            flight=flight,
            slide=np.maximum(np.abs(launch) - landing, 0) / (FRICTION * GRAVITY),
            clear=clear,
            deflection=-(1 + _REBOUND) * (way / normals).real * normals,
            length=sizes[kind] * scale * np.exp(1j * angle),
            spin=spin,
            colour=np.where(
                kind[:, None] == 0, paints[owners], np.array([rgb(each) for each in colours])[kind]
            ),
        )

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if self._shards is None or moment.time < self._shards.rows.born[0]:
            return
        if moment.time < self._settles_at:
            canvas.pieces["shard"] = _pieces(self._shards.rows, moment.time, land_of(self.recording.scenario))
            return
        if self._settled is None:
            self._settled = _pieces(self._shards.rows, np.inf, land_of(self.recording.scenario))
        canvas.pieces["shard"] = self._settled


def _pieces(every: _Shards, time: float, land: Ground) -> np.ndarray:
    thrown = int(every.born.searchsorted(time, "right"))
    shards = _Shards._make(each[:thrown] for each in every)
    age = time - shards.born
    flown, slid = np.minimum(age, shards.flight), np.clip(age - shards.flight, 0, shards.slide)
    travel = shards.speed * flown + FRICTION * GRAVITY * slid * (shards.slide - slid / 2)
    moved = travel * shards.way + np.maximum(travel - shards.clear, 0) * shards.deflection
    height = shards.height + flown * (shards.rise - GRAVITY * flown / 2)
    height += land.heights(shards.origin + moved, shards.floor + 1)
    pieces = np.zeros(len(age), PIECE)
    pieces["place"], pieces["colour"] = in_space(shards.origin + moved, height + 0.01), shards.colour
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
