"""What can be heard, in words."""

import numpy as np

from game.simulation.recording import Recording
from game.simulation.results.reactions import horns

_LINGER = 0.8  # s, so that a short sound can be read
_SQUEAL, _SCRAPE, _CRUMPLE = 1.0, 2.0, 3.0  # m/s


def sounds_at(run: Recording, time: float) -> list[str]:
    first, last = round(max(time - _LINGER, 0) / run.dt), round(time / run.dt)
    touches = run.touches[slice(*run.touches.step.searchsorted([first, last + 1]))]
    metal = touches[~run.hits_a_person[touches.collision]]
    heard = {
        "tyres squeal": (run.tracks.slip[first : last + 1 : 8] > _SQUEAL).any(),
        "a horn": any(time - _LINGER < each <= time for each, _ in horns(run)),
        "a thud": len(touches) and not (metal.closing_speed > _CRUMPLE).any(),
        "a loud crash": (metal.closing_speed > _CRUMPLE).any(),
        "metal scrapes": (np.abs(metal.slide) > _SCRAPE).any(),
    }
    return [words for words, is_heard in heard.items() if is_heard]
