"""The lifecycle that every component shares."""

from typing import ClassVar, NamedTuple, Self

from game.components.canvas import Canvas
from game.scenario.scenario import Scenario
from game.simulation.record.collisions import Touches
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


class News(NamedTuple):
    """What a recording has gained. A finished run comes as one piece of news."""

    steps: range
    touches: Touches

    def samples(self, stride: int) -> range:
        """The new ones of every `stride`th step."""
        return self.steps[-self.steps.start % stride :: stride]


class Follower:
    """Keeps up with a recording, and works only on its new steps."""

    def initialize(self, recording: Recording) -> None:
        """Called once for each run, with as much as there is of it."""
        self.recording, self._steps_seen, self._touches_seen = recording, 0, 0
        self.prepare()
        self.follow(recording)

    def follow(self, recording: Recording, patience: int = 0) -> None:
        """Called with a longer recording of the same run. While nothing touches, so many steps may wait."""
        is_calm = not recording.is_finished and len(recording.touches) == self._touches_seen
        if is_calm and recording.last_step - self._steps_seen < patience - 1:
            self.recording = recording
            return
        news = News(range(self._steps_seen, recording.last_step + 1), recording.touches[self._touches_seen :])
        self.recording = recording
        self._steps_seen, self._touches_seen = news.steps.stop, len(recording.touches)
        if news.steps:
            self.extend(news)

    def prepare(self) -> None:
        """Sets up what doesn't depend on the steps."""

    def extend(self, news: News) -> None:
        """Takes in new steps. The result must not depend on how the run was split into them."""


class Component(Follower):
    """Reads a recording and adds to what is seen or heard. Each step is skipped while it is switched off."""

    id: ClassVar[str]  # what settings know it by
    title: ClassVar[str]
    description: ClassVar[str]
    is_aftermath: ClassVar[bool] = False  # it shows nothing until something has slid, fallen or been hit

    def without(self, scenario: Scenario) -> Scenario:
        """The scenario to run while this is switched off. Only a component that exerts force changes it."""
        return scenario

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
