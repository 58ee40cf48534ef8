"""A change of speed in a line of traffic. Avoid, Sweep and What if all stage it here."""

from collections.abc import Mapping
from itertools import pairwise

from game.analysis.gaps import gap_at, in_line_with
from game.analysis.what_if.retiming import at_pace, braking_stretched, with_retimed
from game.scenario.coupling import driven_in
from game.scenario.scenario import Scenario
from game.simulation.recording import Recording

_SAME_SPEED = 0.1  # share by which vehicles in one stream of traffic differ
_AMPLE_GAP = 2.0  # s


class Traffic:
    """A vehicle and those in its lane at the start of `run`. `plan` is that run without contact."""

    def __init__(self, run: Recording, plan: Recording, vehicle: int) -> None:
        self._run, self._plan = run, plan
        self._speeds: list[float] = run.tracks[0].speed.tolist()
        in_line = in_line_with(run, vehicle)
        self._places = {at: in_line[at] for at in driven_in(run.scenario) if at in in_line} | {vehicle: 0.0}
        self.line = sorted(self._places, key=self._places.__getitem__)  # the last one first

    def paces(self, chosen: Mapping[int, float]) -> dict[int, float]:
        """Each of the others takes the pace of the nearest chosen one that it was keeping pace with."""
        paces = dict(chosen)
        for index in self.line:
            alike = [at for at in chosen if self._keeps_pace(index, at)]
            if alike and index not in chosen:
                nearest = min(alike, key=lambda at: abs(self._places[at] - self._places[index]))
                paces[index] = chosen[nearest]
        return paces

    def _keeps_pace(self, one: int, other: int) -> bool:
        return abs(self._speeds[one] - self._speeds[other]) <= _SAME_SPEED * self._speeds[other]

    def restaged(
        self, scenario: Scenario, paces: Mapping[int, float], delays: Mapping[int, float], pivot: float
    ) -> Scenario:
        """All keep their places at the time `pivot`, and those who are followed brake as hard as before."""
        pivot = self._pivot_in_order(paces, pivot)
        leaders = [at for at in self.line if at in paces][1:]
        new = {}
        for index in sorted({*paces, *delays}):
            pace, delay = paces.get(index, 1.0), delays.get(index, 0.0)
            vehicle = scenario.vehicles[index]
            if index in leaders and pace != 1:
                vehicle = braking_stretched(vehicle, self._plan, index, pace**2)
            if pace != 1 or delay != 0:
                new[index] = at_pace(vehicle, self._plan, index, pace, delay, pivot)
        return with_retimed(scenario, new) if new else scenario

    def _pivot_in_order(self, paces: Mapping[int, float], pivot: float) -> float:
        """An earlier one, if that pivot would start a vehicle too near the next, or past it."""
        latest = pivot
        for behind, ahead in pairwise(self.line):
            own, other = paces.get(behind, 1.0), paces.get(ahead, 1.0)
            if own == other and self._keeps_pace(behind, ahead):
                continue
            # By this much for each second of the pivot, the two start nearer than they did.
            nearer = self._speeds[behind] * (1 - own) - self._speeds[ahead] * (1 - other)
            if nearer > 0:
                gap, later = (gap_at(self._run, behind, ahead, time) for time in (0.0, pivot))
                kept = min(gap, later, _AMPLE_GAP * self._speeds[behind] * own)
                latest = min(latest, (gap - kept) / nearer)
        return latest
