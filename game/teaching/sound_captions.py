"""What can be heard, in words."""

import numpy as np

from game.simulation.recording import Recording
from game.simulation.results.reactions import horns
from game.words import tr

_LINGER = 0.8  # s, so that a short sound can be read
_SQUEAL, _SCRAPE, _CRUMPLE = 1.0, 2.0, 3.0  # m/s


def sounds_at(run: Recording, time: float) -> list[str]:
    first, last = round(max(time - _LINGER, 0) / run.dt), round(time / run.dt)
    touches = run.touches[slice(*run.touches.step.searchsorted([first, last + 1]))]
    metal = touches[~run.hits_a_person[touches.collision]]
    is_loud = (metal.closing_speed > _CRUMPLE).any()
    heard = []
    if (run.tracks.slip[first : last + 1 : 8] > _SQUEAL).any():
        heard.append(tr("tyres squeal"))
    if any(time - _LINGER < each <= time for each, _ in horns(run)):
        heard.append(tr("a horn"))
    if len(touches):
        heard.append(tr("a loud crash") if is_loud else tr("a thud"))
    if (np.abs(metal.slide) > _SCRAPE).any():
        heard.append(tr("metal scrapes"))
    return heard
