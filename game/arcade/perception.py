"""Hazard perception: five points for a press as a hazard starts to develop, and fewer the later it comes."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.arcade.course import Scene
from game.arcade.outing import Outing

BEST = 5
_BAND, _FORESEEN = 0.5, 0.7  # s for each point; and before it shows, in which a press counts in full
_PRESSES_PER_SCENE, _IN_A_BURST, _BURST = 2, 4, 3.0  # the last in s


class Spotted(NamedTuple):
    scene: Scene
    shows_at: float
    delay: float  # s to the first press that counts; infinite if there is none
    points: int


def presses_allowed(outing: Outing) -> int:
    return _PRESSES_PER_SCENE * len(outing.course.scenes)


def spotted(outing: Outing, presses: Sequence[float]) -> list[Spotted]:
    """For each real hazard so far. A burst of presses spoils one, and too many in all spoil every one."""
    found = []
    for scene in outing.course.scenes:
        if scene.is_real and scene.vehicles[0] in outing.cued_at:
            shows = outing.cued_at[scene.vehicles[0]] + scene.shows
            delays = [each - shows for each in presses if -_FORESEEN <= each - shows < BEST * _BAND]
            delay = min(delays, default=math.inf)
            is_burst = sum(abs(each - shows) < _BURST for each in presses) >= _IN_A_BURST
            counts = delays and not is_burst and len(presses) <= presses_allowed(outing)
            found.append(Spotted(scene, shows, delay, BEST - int(max(delay, 0) / _BAND) if counts else 0))
    return found
