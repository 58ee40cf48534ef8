"""The lifecycle that every component shares."""

from typing import ClassVar, NamedTuple, Self

from game.components.canvas import Canvas
from game.scenario.scenario import Scenario
from game.simulation.record.poses import Poses
from game.simulation.recording import Recording


class Ear(NamedTuple):
    place: complex
    right: complex  # the way to their right
    reach: float  # m within which everything sounds near


class Moment(NamedTuple):
    """The instant being drawn. It lies between the last fixed update and the next."""

    time: float
    poses: Poses  # one for each vehicle, interpolated
    rate: float  # scenario seconds for each real second; 0 while paused
    ear: Ear | None = None


class Component:
    """Reads a recording and adds to what is seen or heard. Each step is skipped while it is switched off."""

    id: ClassVar[str]  # what settings know it by
    title: ClassVar[str]
    description: ClassVar[str]

    def without(self, scenario: Scenario) -> Scenario:
        """The scenario to run while this is switched off. Only a component that exerts force changes it."""
        return scenario

    def initialize(self, recording: Recording) -> None:
        """Called once for each run, before any of the steps below."""
        self.recording = recording

    def fixed_update(self, step: int) -> None:
        """Called for each step that plays. After a scrub it jumps, and the result must not depend on that."""

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        """Called once a frame."""

    def draw_gizmos(self, canvas: Canvas, moment: Moment) -> None:
        """Called once a frame while gizmos are shown."""

    def take_over(self, earlier: Self) -> None:
        """Called when its run replaces another in mid-play, before `earlier` is stopped."""

    def stop(self) -> None:
        """Called when it is switched off, or its run is put away."""
