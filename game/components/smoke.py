"""Puffs: smoke, dust, spray or powder from a sliding tyre, and dust from a hard blow."""

from typing import NamedTuple

import numpy as np

from game.colours import rgb
from game.components.canvas import PUFF, Canvas, in_space, sprites
from game.components.component import Component, Moment, News
from game.components.growing import Dice, Growing, grown
from game.components.stance import ground_near
from game.scenario.roads.surface import GROUNDS
from game.words import tr_later

SEED = 3
LIFE = 1.3  # s
_SAMPLE_TIME = 1 / 15
_LEAST_SLIP, _FULL_SLIP = 2.0, 12.0  # m/s
_MOST_AT_ONCE = 120
_ENERGY_PER_PUFF = 9000.0  # J of crush
_CORNERS = np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])
_THROWN_UP = {
    "asphalt": "#f4f4f6",
    "gravel": "#d9c49c",
    "grass": "#b59f74",
    "snow": "#ffffff",
    "soil": "#8a6d4b",
    "sand": "#e3cf9f",
}
_COLOURS = np.array(
    [(*rgb(_THROWN_UP.get(name, "#dcebf7")), 0.1 if name == "ice" else 0.42) for name in GROUNDS]
)
_DUST = (*rgb("#d8d4cc"), 0.4)


class _Puffs(NamedTuple):
    born: np.ndarray
    origin: np.ndarray
    drift: np.ndarray
    colour: np.ndarray
    size: np.ndarray


class Smoke(Component):
    id = "smoke"
    title = tr_later("Smoke and dust")
    description = tr_later("From sliding tyres and hard blows. It takes the colour of the ground.")

    def prepare(self) -> None:
        self._dice = Dice(SEED)
        self._puffs: Growing[_Puffs] | None = None

    def extend(self, news: News) -> None:
        run, entities = self.recording, self.recording.entities
        samples = news.samples(max(1, round(_SAMPLE_TIME / run.dt)))
        sampled = run.tracks[samples.start :: samples.step]
        sample, vehicle, corner = np.nonzero(sampled.slip > _LEAST_SLIP)
        touches = news.touches[~run.is_with_a_person(news.touches)]
        work = touches.force * np.maximum(touches.closing_speed, 0) * run.dt
        blows = touches[self._dice.sources(np.minimum(work / _ENERGY_PER_PUFF, 3))]
        count = len(sample) + len(blows)
        if not count:
            return

        frames = sampled[sample, vehicle]
        reach = 0.6 * entities.half_length[vehicle] * _CORNERS.real[corner]
        wheels = frames.to_world(reach + 0.9j * entities.half_width[vehicle] * _CORNERS.imag[corner])
        colours = _COLOURS[frames.surface.astype(int)]
        colours[:, 3] *= np.minimum(frames.slip[np.arange(len(frames)), corner] / _FULL_SLIP, 1)

        steps, places = np.r_[samples.start + sample * samples.step, blows.step], np.r_[wheels, blows.point]
        born, ground = steps * run.dt, ground_near(run, places, steps, np.r_[vehicle, blows.first])
        order = born.argsort(kind="stable")
        is_dust = order >= len(sample)
        east, north = self._dice.normal(count, 1, 1)
        rise, size = self._dice.uniform(count, (0.5, 1.6), (0.7, 1.3))
        carried = np.r_[0.2 * frames.velocity, np.zeros(len(blows))][order]
        puffs = _Puffs(
            born=born[order],
            origin=in_space(places[order], ground[order] + np.where(is_dust, 0.6, 0.15)),
            drift=in_space(carried + np.where(is_dust, 2.6, 0.5) * (east + 1j * north), rise),
            colour=np.r_[colours, np.tile(_DUST, (len(blows), 1))][order],
            size=size,
        )
        self._puffs = grown(self._puffs, puffs)

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if self._puffs is None:
            return
        first, end = self._puffs.rows.born.searchsorted([moment.time - LIFE, moment.time]).tolist()
        if first < end:
            shown = _Puffs(*(each[max(first, end - _MOST_AT_ONCE) : end] for each in self._puffs.rows))
            age = (moment.time - shown.born) / LIFE
            places = shown.origin + shown.drift * (0.5 * (1 - np.exp(-3 * age)))[:, None]
            puffs = sprites(places, shown.size * (0.3 + 0.85 * np.sqrt(age)), shown.colour, PUFF)
            puffs["colour"][:, 3] *= (1 - age) ** 2
            canvas.sprites["smoke"] = puffs
