"""A scenario, its run and the components that are layered on it."""

from collections.abc import Collection

import numpy as np

from game.components import COMPONENTS
from game.components.canvas import Canvas
from game.components.component import Ear, Moment
from game.scenario.scenario import Scenario
from game.simulation.recording import Recording
from game.simulation.simulation import Simulation

_FORETASTE = 0.1  # s by which a mark may begin before the sample that makes it


class Stage:
    def __init__(
        self,
        scenario: Scenario,
        switched_off: Collection[str] = (),
        contact: bool = True,
        is_live: bool = False,
        is_preview: bool = False,
        simulation: Simulation | None = None,
    ) -> None:
        """It runs to its end, so that the timeline can mark the impact. A live one waits for `run_to`.

        Most previews are never played, so they leave the aftermath until it is to be seen.
        A `simulation` that has begun is shown in place of a new one.
        """
        self.components = [kind() for kind in COMPONENTS if kind.id not in switched_off]
        self._switched_off = [kind() for kind in COMPONENTS if kind.id in switched_off]
        if simulation is None:
            simulation = Simulation(self._as_run(scenario), contact=contact, is_live=is_live)
            simulation.advance(1 if is_live else simulation.last_step)
        self.simulation = simulation
        self.patience = 0  # steps that the components may lag by, which saves time in a live run
        self.recording = self.simulation.recording()
        self._waiting = [each for each in self.components if is_preview and each.is_aftermath]
        self.components = [each for each in self.components if each not in self._waiting]
        self._step, self._calm_until = 0, _calm_until(self.recording) if is_preview else 0.0
        for component in self.components:
            component.initialize(self.recording)

    def _wake(self) -> None:
        for component in self._waiting:
            component.initialize(self.recording)
            component.fixed_update(self._step)
        self.components = sorted(
            [*self.components, *self._waiting], key=lambda each: COMPONENTS.index(type(each))
        )
        self._waiting = []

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
        self.simulation.advance(self.simulation.last_step)
        self._follow()

    def _advance(self, steps: int) -> None:
        self.simulation.advance(steps)
        self._follow()

    def catch_up(self) -> None:
        """With a simulation that somebody else moves on."""
        if self.recording.last_step < self.simulation.step:
            self._follow()

    def _follow(self) -> None:
        self.recording = self.simulation.recording()
        for component in self.components:
            component.follow(self.recording, self.patience)

    def fixed_update(self, step: int) -> None:
        self._step = step
        for component in self.components:
            component.fixed_update(step)

    def draw(
        self, time: float, rate: float = 0.0, gizmos: bool = False, ear: Ear | None = None
    ) -> tuple[Canvas, Moment]:
        if self._waiting and (rate or time >= self._calm_until):
            self._wake()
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


def _calm_until(run: Recording) -> float:
    """The time before which nothing slides, falls or is hit."""
    steps = [*np.flatnonzero(run.tracks.slip.any(axis=(1, 2)))[:1], *run.touches.step[:1], run.last_step]
    first = np.min([run.entities.hit_at, run.entities.fell_at], initial=min(steps) * run.dt)
    return float(first) - _FORETASTE
