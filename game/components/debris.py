"""Bits of paintwork, trim, lamps and glass: thrown from the crush, they fly, slide and stay."""

import numpy as np

from game.colours import rgb
from game.components.canvas import PIECE, Canvas, in_space
from game.components.component import Component, Moment
from game.constants import GRAVITY
from game.simulation.recording import Recording
from game.simulation.results.sight import cut_short
from game.words import tr_later

SEED = 2
MOST_SHARDS = 1500
FRICTION = 0.7
_ENERGY_PER_SHARD = 900.0  # J of crush
_REBOUND, _RIM, _FARTHEST = 0.25, 0.2, 30.0  # share of its speed that a wall sends back; m; m
_MOST_WALLS = 24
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


def _clear_run(run: Recording, origins: np.ndarray, ways: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How far each shard can go before it meets a wall, and that face's normal. A rail stops none."""
    entities = run.entities
    walls = np.flatnonzero(~entities.moves & (entities.give == 0))
    if not (len(origins) and len(walls)):
        return np.full(len(origins), np.inf), ways
    some = origins[:: len(origins) // 16 + 1]
    gaps = np.abs(entities.last_position[walls, None] - some).min(axis=1) - entities.reach[walls]
    nearest = gaps.argsort(kind="stable")[:_MOST_WALLS]
    walls = walls[nearest[gaps[nearest] < _FARTHEST]]
    if not len(walls):
        return np.full(len(origins), np.inf), ways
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

    def initialize(self, recording: Recording) -> None:
        super().initialize(recording)
        random, touches = np.random.default_rng(SEED), recording.touches
        closing = np.where(touches.closing_speed > _BREAKING_SPEED, touches.closing_speed, 0)
        expected = touches.force * closing * recording.dt / _ENERGY_PER_SHARD
        expected *= ~recording.hits_a_person[touches.collision]
        counts = random.poisson(expected * min(1.0, MOST_SHARDS / max(expected.sum(), 1.0)))
        source = np.repeat(np.arange(len(touches)), counts)
        count, steps = len(source), touches.step[source]
        first, second = touches.first[source], touches.second[source]
        owners = np.where((random.random(count) < 0.5) & recording.entities.moves[second], second, first)
        frames = recording.mover_tracks[steps, owners]

        # Between the two bodies there is only room to fly out sideways.
        aside = 1j * touches.normal[source] * random.uniform(-1, 1, count)
        spray = aside * np.exp(1j * random.normal(0, 0.5, count)) * (2 + 0.3 * closing[source])
        self._born = steps * recording.dt
        self._origin = touches.point[source] + aside * touches.width[source] / 2
        self._launch = 0.7 * frames.velocity + spray
        self._height, self._rise = random.uniform(0.4, 1.0, count), random.uniform(0.5, 4, count)
        self._flight = (self._rise + np.sqrt(self._rise**2 + 2 * GRAVITY * self._height)) / GRAVITY
        # The landing takes speed off too, as it does for a thrown person.
        landing = FRICTION * (GRAVITY * self._flight - self._rise)
        self._slide = np.maximum(np.abs(self._launch) - landing, 0) / (FRICTION * GRAVITY)

        shares, colours, sizes = map(np.array, zip(*_KINDS))
        kind = random.choice(len(_KINDS), count, p=shares)
        paints = np.array([each.paint(at) for at, each in enumerate(recording.scenario.vehicles)]).reshape(
            -1, 3
        )
        self._colour = np.where(
            kind[:, None] == 0, paints[owners], np.array([rgb(each) for each in colours])[kind]
        )
        size = sizes[kind] * random.uniform(0.5, 1.6, count)
        way, self._spin = size * np.exp(1j * random.uniform(0, 7, count)), random.normal(0, 14, count)
        self._axes = in_space(way, 0), in_space(1j * way, 0), in_space(0 * way, size)
        self._way = np.exp(1j * np.angle(self._launch))
        self._origin += _RIM * np.exp(1j * np.angle(frames.position - self._origin))  # off a wall's face
        self._clear, normals = _clear_run(recording, self._origin, self._way)
        self._deflection = -(1 + _REBOUND) * (self._way / normals).real * normals
        self._settled: np.ndarray | None = None

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if not len(self._born) or moment.time < self._born[0]:
            return
        if moment.time < (self._born + self._flight + self._slide).max():
            canvas.pieces["shard"] = self._at(moment.time)
            return
        if self._settled is None:
            self._settled = self._at(np.inf)
        canvas.pieces["shard"] = self._settled

    def _at(self, time: float) -> np.ndarray:
        age = time - self._born
        flown, slid = np.minimum(age, self._flight), np.clip(age - self._flight, 0, self._slide)
        travel = np.abs(self._launch) * flown + FRICTION * GRAVITY * slid * (self._slide - slid / 2)
        moved = travel * self._way + np.maximum(travel - self._clear, 0) * self._deflection
        height = self._height + flown * (self._rise - GRAVITY * flown / 2)
        pieces = np.zeros(len(age), PIECE)
        pieces["place"] = in_space(self._origin + moved, height + 0.01)
        # Each tumbles about its own length, and lands flat.
        tumble = (self._spin * (self._flight - flown))[:, None]
        along, across, up = self._axes
        sine, cosine = np.sin(tumble), np.cos(tumble)
        pieces["turn"] = np.stack([along, cosine * across + sine * up, cosine * up - sine * across], axis=-1)
        pieces["colour"] = self._colour
        return pieces[age >= 0]
