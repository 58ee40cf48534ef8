"""The report's sections on an investigation."""

import game
from game.analysis.reconstruction.restaging import Restaging
from game.analysis.reconstruction.site_survey import Survey
from game.analysis.reconstruction.solution import Solution
from game.formats.wording.units import UNITS
from game.share.investigation_sections import findings
from game.simulation.simulation import simulate


def test_a_report_does_not_ask_how_to_avoid_a_trial_run():
    scenario = game.load("case-tree")
    vague = Solution(scenario, Survey(Restaging(scenario)), {}, {}, {}, [], [], "undecided", 1, ["green"], [])
    assert findings(simulate(scenario), UNITS["metric"], (), vague, lambda _: None)["avoidance"] == []
