"""One that slides, tips or flies arrives as its speed decides, so its whole approach is run again."""

import math
from contextlib import suppress

import numpy as np

from game.analysis.reconstruction.fit import impact_time, misses, score
from game.analysis.reconstruction.restaging import Restaging
from game.analysis.what_if.retiming import retimed
from game.errors import CrashlabError
from game.scenario.edits.keys import lasting
from game.scenario.scenario import Scenario
from game.simulation.batch import Batch, to_rest

_WIDE, _FINE = np.geomspace(0.4, 2.5, 61), np.linspace(0.98, 1.02, 17)  # of its pace


def with_slides_fitted(crash: Restaging, batch: Batch) -> Restaging:
    """The same crash, with each slide begun at the pace that fits the evidence best."""
    for index in [each.vehicle for each in crash.parties if crash.has_slid(each)]:
        for paces in (_WIDE, _FINE):
            crash = _best_paced(crash, index, paces.tolist(), batch)
    return crash


def _best_paced(crash: Restaging, index: int, paces: list[float], batch: Batch) -> Restaging:
    # Alone, it has nobody to meet on time, and must not skip any of the ground.
    plan, pivot = crash.plan, crash.time if len(crash.scenario.vehicles) > 1 else 0.0

    def at(pace: float) -> Scenario:
        paced = retimed(crash.scenario, plan, index, pace, 0, pivot)
        return lasting(paced, paced.end_time + (crash.time - pivot) * (1 / pace - 1))

    def fit(pace: float) -> float:
        with suppress(CrashlabError):
            run = to_rest(at(pace))
            if run is not None and impact_time(run, index) < math.inf:
                return score(misses(run))
        return 0.0

    fits = batch.each(fit, paces)
    if max(fits) <= score(misses(crash.run)):
        return crash
    best = Restaging(at(paces[int(np.argmax(fits))]))
    has_same_parties = [each.vehicle for each in best.parties] == [each.vehicle for each in crash.parties]
    return best if has_same_parties else crash
