"""Where tyres slide fast enough to throw something up."""

import numpy as np

from game.components.component import News
from game.components.stance import carried, ground_near
from game.simulation.recording import Recording
from game.simulation.results.scrapes import NO_SCRAPES, Scrapes

SAMPLE_TIME = 1 / 15
_LEAST_SLIP = 2.0  # m/s
_CORNERS = np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])


def sliding_tyres(run: Recording, news: News) -> tuple[Scrapes, np.ndarray]:
    """A row for each such tyre in each sample, and its slip."""
    entities, samples = run.entities, news.samples(max(1, round(SAMPLE_TIME / run.dt)))
    sampled = run.tracks[samples.start :: samples.step]
    slip = sampled.slip
    sample, vehicle, corner = np.nonzero(slip > _LEAST_SLIP)
    if not len(sample):
        return NO_SCRAPES, np.zeros(0)
    frames, steps = sampled[sample, vehicle], samples.start + sample * samples.step
    reach = 0.6 * entities.half_length[vehicle] * _CORNERS.real[corner]
    offsets = reach + 0.9j * entities.half_width[vehicle] * _CORNERS.imag[corner]
    places, _ = carried(frames, offsets, -entities.cg_height[vehicle] * ~entities.is_balanced[vehicle])
    ground, surface = ground_near(run, places, steps, vehicle), frames.surface.astype(int)
    tyres = Scrapes(steps, vehicle, places, ground, frames.velocity, np.zeros(len(steps)), surface)
    return tyres, slip[sample, vehicle, corner]
