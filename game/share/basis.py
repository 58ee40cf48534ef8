"""Which run a report may show. Where there is evidence, the file's own speeds are only a guess."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from game.analysis.background import Report
from game.analysis.reconstruction.fit import misses, score
from game.analysis.reconstruction.solver import Solution, Solver
from game.errors import CrashlabError
from game.scenario.scenario import Scenario
from game.simulation.simulation import simulate


class Basis(NamedTuple):
    scenario: Scenario
    speeds: Literal["given", "fitted", "assumed", "unknown"]
    solution: Solution | None = None


def is_investigated(scenario: Scenario) -> bool:
    return scenario.case is not None or scenario.has_evidence


def worksheet_basis(scenario: Scenario) -> Basis:
    return Basis(scenario, "unknown" if is_investigated(scenario) else "given")


def report_basis(
    scenario: Scenario, chosen: Collection[str], solution: Solution | None, report: Report
) -> Basis:
    """The best fit. If the evidence decides none, a case shows no run, and another scene its own."""
    if not is_investigated(scenario):
        return Basis(scenario, "given")
    unsolved = Basis(scenario, "unknown" if scenario.case else "assumed")
    own_fit = score(misses(simulate(scenario)))
    if solution and own_fit > score(solution.misses):
        solution = None  # the scene has been bettered since it was solved
    try:
        solution = solution or Solver(scenario, chosen).solve(report)
    except CrashlabError:
        return unsolved  # the findings say why
    if solution.verdict != "fits":
        return unsolved._replace(solution=solution)
    # The same run may have had its title or its lesson edited since.
    is_same_run = own_fit == score(solution.misses)
    return Basis(scenario if is_same_run else solution.scenario, "fitted", solution)
