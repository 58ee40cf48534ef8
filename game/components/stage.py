"""A scenario, its run and the components that are layered on it."""

from collections.abc import Collection

from game.components import COMPONENTS
from game.components.canvas import Canvas
from game.components.component import Ear, Moment
from game.scenario.scenario import Scenario
from game.simulation.simulation import Simulation


class Stage:
    def __init__(
        self,
        scenario: Scenario,
        switched_off: Collection[str] = (),
        contact: bool = True,
        is_live: bool = False,
    ) -> None:
        """It runs to its end, so that the timeline can mark the impact. A live one waits for `run_to`."""
        self.components = [kind() for kind in COMPONENTS if kind.id not in switched_off]
        self._switched_off = [kind() for kind in COMPONENTS if kind.id in switched_off]
        self.simulation = Simulation(self._as_run(scenario), contact=contact, is_live=is_live)
        self.simulation.advance(1 if is_live else self.simulation.last_step)
        self.recording = self.simulation.recording()
        for component in self.components:
            component.initialize(self.recording)

    def _as_run(self, scenario: Scenario) -> Scenario:
        for component in self._switched_off:
            scenario = component.without(scenario)
        return scenario

    def run_to(self, step: int) -> None:
        """Makes sure that the recording has this step, if the scenario lasts that long."""
        if self.recording.last_step < step and not self.recording.is_finished:
            self._advance(step - self.recording.last_step)

    def finish(self, driven: Scenario) -> None:
        """Runs a live stage to its end. `driven` is its scenario with the controls that it was given."""
        self.simulation.scenario = self._as_run(driven)
        self._advance(self.simulation.last_step)

    def _advance(self, steps: int) -> None:
        self.simulation.advance(steps)
        self.recording = self.simulation.recording()
        for component in self.components:
            component.follow(self.recording)

    def fixed_update(self, step: int) -> None:
        for component in self.components:
            component.fixed_update(step)

    def draw(
        self, time: float, rate: float = 0.0, gizmos: bool = False, ear: Ear | None = None
    ) -> tuple[Canvas, Moment]:
        canvas, moment = Canvas(), Moment(time, self.recording.poses(time), rate, ear)
        for component in self.components:
            component.draw(canvas, moment)
            if gizmos:
                component.draw_gizmos(canvas, moment)
        return canvas, moment

    def take_over(self, earlier: "Stage") -> None:
        by_kind = {type(each): each for each in earlier.components}
        for component in self.components:
            if type(component) in by_kind:
                component.take_over(by_kind[type(component)])
        earlier.stop()

    def stop(self) -> None:
        for component in self.components:
            component.stop()
