"""Puffs: smoke, dust, spray or powder from a sliding tyre, and dust from a hard blow."""

import numpy as np

from game.colours import rgb
from game.components.canvas import PUFF, Canvas, in_space, sprites
from game.components.component import Component, Moment
from game.scenario.roads.surface import GROUNDS
from game.simulation.recording import Recording
from game.words import tr_later

SEED = 3
LIFE = 1.3  # s
_SAMPLE_TIME = 1 / 15
_LEAST_SLIP, _FULL_SLIP = 2.0, 12.0  # m/s
_MOST_AT_ONCE = 120
_ENERGY_PER_PUFF = 9000.0  # J of crush
_CORNERS = np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])
_THROWN_UP = {"asphalt": "#f4f4f6", "gravel": "#d9c49c", "grass": "#b59f74", "snow": "#ffffff"}
_COLOURS = np.array(
    [(*rgb(_THROWN_UP.get(name, "#dcebf7")), 0.1 if name == "ice" else 0.42) for name in GROUNDS]
)
_DUST = (*rgb("#d8d4cc"), 0.4)


class Smoke(Component):
    id = "smoke"
    title = tr_later("Smoke and dust")
    description = tr_later("From sliding tyres and hard blows. It takes the colour of the ground.")

    def initialize(self, recording: Recording) -> None:
        super().initialize(recording)
        random, stride = np.random.default_rng(SEED), max(1, round(_SAMPLE_TIME / recording.dt))
        sample, vehicle, corner = np.nonzero(recording.tracks.slip[::stride] > _LEAST_SLIP)
        frames, entities = recording.tracks[sample * stride, vehicle], recording.entities
        reach = 0.6 * entities.half_length[vehicle] * _CORNERS.real[corner]
        wheels = frames.to_world(reach + 0.9j * entities.half_width[vehicle] * _CORNERS.imag[corner])
        colours = _COLOURS[frames.surface.astype(int)]
        colours[:, 3] *= np.minimum(frames.slip[np.arange(len(frames)), corner] / _FULL_SLIP, 1)

        touches = recording.touches[~recording.hits_a_person[recording.touches.collision]]
        work = touches.force * np.maximum(touches.closing_speed, 0) * recording.dt
        blows = touches[
            np.repeat(np.arange(len(touches)), random.poisson(np.minimum(work / _ENERGY_PER_PUFF, 3)))
        ]
        born = np.r_[sample * stride, blows.step] * recording.dt
        order, count = born.argsort(kind="stable"), len(born)
        spread = np.r_[np.full(len(sample), 0.5), np.full(len(blows), 2.6)] * (
            random.normal(size=(count, 2)) @ (1, 1j)
        )
        drift = np.r_[0.2 * frames.velocity, np.zeros(len(blows))] + spread
        self._born = born[order]
        self._origin = in_space(
            np.r_[wheels, blows.point], np.r_[np.full(len(sample), 0.15), np.full(len(blows), 0.6)]
        )[order]
        self._drift = in_space(drift, random.uniform(0.5, 1.6, count))[order]
        self._colours = np.r_[colours, np.tile(_DUST, (len(blows), 1))][order]
        self._sizes = random.uniform(0.7, 1.3, count)

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        first, end = self._born.searchsorted([moment.time - LIFE, moment.time]).tolist()
        if first < end:
            shown = slice(max(first, end - _MOST_AT_ONCE), end)
            age = (moment.time - self._born[shown]) / LIFE
            places = self._origin[shown] + self._drift[shown] * (0.5 * (1 - np.exp(-3 * age)))[:, None]
            puffs = sprites(
                places, self._sizes[shown] * (0.3 + 0.85 * np.sqrt(age)), self._colours[shown], PUFF
            )
            puffs["colour"][:, 3] *= (1 - age) ** 2
            canvas.sprites["smoke"] = puffs
