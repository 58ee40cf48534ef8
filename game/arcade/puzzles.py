"""Fix the crash: prevent a level's crash with the smallest change to what its driver chose."""

import math
from collections.abc import Generator, Mapping
from typing import NamedTuple

from game.analysis.main_driver import main_driver
from game.analysis.what_if.decisions import MAIN_BEAM, WhatIf
from game.scenario.file.loading import load
from game.scenario.file.translation import as_shown
from game.scenario.scenario import Scenario
from game.simulation.recording import Recording
from game.simulation.results.reactions import reaction_of
from game.simulation.simulation import simulate

PUZZLES = (
    "child-behind-van",
    "tailgating",
    "texting",
    "icy-bend",
    "night-walker",
    "deer",
    "crest",
    "fog-pile-up",
    "fallen-load",
    "slow-truck",
    "pushed-bicycle",
    "turn-on-snow",
)
# The change in each that costs 100: half the speed, 3 s of gap, 10 s of the phone, or a main beam's reach.
_WHOLE = {"speed": 0.5, "gap": 3.0, "phone": 10.0, "headlights": MAIN_BEAM}
_STARS = (1.1, 1.5)  # times the least cost, for three and for two
_SEEN_SLIDING = 3.0  # s
_STEPS = 200  # along a slider


class Dial(NamedTuple):
    """From what the driver did, towards more care."""

    start: float
    end: float
    whole: float

    def snapped(self, value: float) -> float:
        return self.at(round(_STEPS * (value - self.start) / (self.end - self.start)))

    def at(self, step: int) -> float:
        return self.start + (self.end - self.start) * step / _STEPS


class Puzzle:
    def __init__(self, name: str, keeps_left: bool = False) -> None:
        self.name, self.scenario = name, as_shown(load(name), keeps_left)
        run = simulate(self.scenario)
        self._what_if = what_if = WhatIf(run, main_driver(run))
        self.driver = self.scenario.vehicles[what_if.vehicle].id
        knobs = what_if.knobs
        speed = knobs["speed"].value
        self.dials = {"speed": Dial(speed, 0.25 * speed, _WHOLE["speed"] * speed)}
        if what_if.follows:
            self.dials["gap"] = Dial(knobs["gap"].value, knobs["gap"].value + 4, _WHOLE["gap"])
        if "phone" in knobs and knobs["phone"].value:
            self.dials["phone"] = Dial(knobs["phone"].value, 0.0, _WHOLE["phone"])
        if "headlights" in knobs and knobs["headlights"].value < MAIN_BEAM:
            self.dials["headlights"] = Dial(knobs["headlights"].value, MAIN_BEAM, _WHOLE["headlights"])

    def _changes(self, values: Mapping[str, float]) -> dict[str, float]:
        return {name: value for name, value in values.items() if value != self.dials[name].start}

    def cost(self, values: Mapping[str, float]) -> float:
        dials = self.dials
        return sum(100 * abs(value - dials[name].start) / dials[name].whole for name, value in values.items())

    def is_fixed(self, values: Mapping[str, float]) -> bool:
        return self._what_if.crashes(self._changes(values)) is False

    def staged(self, values: Mapping[str, float]) -> Scenario:
        changes = self._changes(values)
        return self._what_if.lasting(self._what_if.with_values(changes), self._what_if.outcome(changes))

    def settled_by(self, run: Recording) -> float:
        """When a try has shown how it turns out, unless it crashes sooner."""
        reaction = reaction_of(run, self._what_if.vehicle)
        shown = min(reaction.stops, reaction.slides + _SEEN_SLIDING) if reaction else math.inf
        return min(shown, float(run.moved_at.max()))

    def least(self) -> Generator[float, None, dict[str, float]]:
        """The cheapest change of one dial that fixes it."""
        found = []
        for number, (name, dial) in enumerate(self.dials.items()):
            fails, works = 0, _STEPS
            if not self.is_fixed({name: dial.end}):
                continue
            while works - fails > 1:
                middle = (fails + works) // 2
                fails, works = (fails, middle) if self.is_fixed({name: dial.at(middle)}) else (middle, works)
                yield number / len(self.dials)
            found.append({name: dial.at(works)})
        return min(found, key=self.cost)

    def stars(self, values: Mapping[str, float], least: Mapping[str, float]) -> int:
        if not self.is_fixed(values):
            return 0
        return 1 + sum(self.cost(values) <= times * self.cost(least) for times in _STARS)
