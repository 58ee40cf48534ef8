"""What a scenario leads to. The editor makes a new one for every change, even in the middle of a drag."""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

from game.analysis.reconstruction.fit import Miss, misses
from game.components.stage import Stage
from game.errors import CrashlabError
from game.formats.wording.units import UNITS
from game.scenario.scenario import Scenario
from game.simulation.land import land_of
from game.simulation.recording import Recording
from game.simulation.simulation import simulate
from game.teaching.script import Script
from game.waiting import MAY_CANCEL, setting


class Outcome:
    def __init__(self, scenario: Scenario, switched_off: Collection[str] = ()) -> None:
        self.scenario, self.problem = scenario, ""
        try:
            with setting(MAY_CANCEL, True):
                self.stage = Stage(scenario, switched_off, is_preview=True)
        except CrashlabError as error:
            # Cars may overlap while they are being arranged, and must still be drawn.
            self.problem = error.cause
            self.stage = Stage(scenario, switched_off, contact=False, is_preview=True)
        self.recording = self.stage.recording
        self.summary = self.recording.summary()

    @cached_property
    def rehearsal(self) -> Recording:
        """Where the keys would take each vehicle if nothing were in its way."""
        strays = len(self.recording.collisions) or any(each.driver for each in self.scenario.vehicles)
        return simulate(self.scenario, contact=False) if strays else self.recording

    @cached_property
    def misses(self) -> list[Miss]:
        return misses(self.recording)

    @cached_property
    def lesson_warnings(self) -> list[str]:
        return Script(self.recording, UNITS["metric"]).warnings()


def outcome_after(
    before: Outcome, scenario: Scenario, switched_off: Collection[str], mesh: Callable[[Scenario], None]
) -> Outcome:
    """The step releases the interpreter, so ground that has changed is meshed while it runs."""
    if land_of(scenario) is land_of(before.scenario):
        return Outcome(scenario, switched_off)
    with ThreadPoolExecutor(1) as thread:
        outcome = thread.submit(Outcome, scenario, switched_off)
        mesh(scenario)
    return outcome.result()
