"""What the solver found."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from game.analysis.reconstruction.adjustments import Adjustment
from game.analysis.reconstruction.by_hand.working import Working
from game.analysis.reconstruction.by_hand.workings import workings
from game.analysis.reconstruction.fit import Miss, score
from game.analysis.reconstruction.site_survey import Survey
from game.formats.wording.units import UNITS, Units
from game.scenario.scenario import Scenario

Verdict = Literal["fits", "undecided", "no_fit"]


class Sought(NamedTuple):
    """An unknown that was asked for, besides the speeds."""

    who: str  # empty for the whole scene
    what: str

    @property
    def json_key(self) -> str:
        return f"{self.who}.{self.what}" if self.who else self.what


class Estimate(NamedTuple):
    best: float
    low: float
    high: float


@dataclass
class Solution:
    scenario: Scenario  # with the best values in it
    survey: Survey  # of the scene as it was drawn
    impact_speeds: dict[str, Estimate]
    braking_speeds: dict[str, Estimate]  # where a skid mark leads up to the impact
    others: dict[Sought, Estimate]
    misses: list[Miss]  # of that scenario
    adjustments: list[Adjustment]
    verdict: Verdict
    runs: int
    undecided: list[str]
    notes: list[str]  # on what its scenario had to give up
    tripping_speeds: dict[str, Estimate] = field(default_factory=dict)  # where it was rolling over by then

    def workings(self, units: Units) -> list[Working]:
        return workings(self.survey, units)

    def as_json(self) -> dict[str, Any]:
        def tidy(figures: dict[str, Any]) -> dict[str, Any]:
            return {
                name: round(each, 3) if isinstance(each, float) else each for name, each in figures.items()
            }

        kinds = {
            "impact_speed": self.impact_speeds,
            "speed_before_braking": self.braking_speeds,
            "speed_at_trip": self.tripping_speeds,
        }
        return {
            "vehicles": {
                name: {kind: tidy(each[name]._asdict()) for kind, each in kinds.items() if name in each}
                for name in self.impact_speeds
            },
            "others": {key.json_key: tidy(each._asdict()) for key, each in self.others.items()},
            "verdict": self.verdict,
            "undecided": self.undecided,
            "moved": [tidy(each._asdict()) for each in self.adjustments],
            "notes": self.notes,
            "score": round(score(self.misses), 3),
            "misses": [tidy(each._asdict()) for each in self.misses],
            "by_hand": [
                {"title": each.title, "steps": each.steps, "speeds": [round(v, 3) for v in each.speeds]}
                for each in self.workings(UNITS["metric"])
            ],
            "runs": self.runs,
        }
