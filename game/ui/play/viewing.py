"""What the play screen's tools share: the run on show, the playhead, and a second run to compare with."""

from collections.abc import Collection
from functools import cached_property
from typing import Literal

from game.analysis.main_driver import main_driver, watcher
from game.components.playback import Playback
from game.components.sound import Sound
from game.components.stage import Stage
from game.formats.wording.units import Units
from game.render.cameras.views import Viewpoint
from game.scenario.file.translation import twin_of
from game.scenario.scenario import Scenario, same_length
from game.simulation.recording import Recording
from game.teaching.inside import seated_the_other_way, seating_compared, starts_inside
from game.teaching.script import Script
from game.ui.app.file_dialog import FileDialog
from game.ui.app.job import Job
from game.ui.app.shell import Shell

Comparing = Literal["off", "split", "ghost"]


class Take:
    """One run of one scenario."""

    def __init__(
        self,
        scenario: Scenario,
        switched_off: Collection[str],
        is_live: bool = False,
        crash: Scenario | None = None,
    ) -> None:
        self.scenario = scenario
        self._crash = crash if crash and crash.defensive and not scenario.defensive else None
        self.stage = Stage(scenario, switched_off, is_live=is_live)
        self.driver = main_driver(self.run) if scenario.vehicles else None
        self.watcher = watcher(self.run)
        self._scripts: dict[Units, Script] = {}

    @property
    def run(self) -> Recording:
        return self.stage.recording

    def finish(self, driven: Scenario) -> None:
        """Ends a live run."""
        self.scenario = driven
        self.stage.finish(driven)
        self.watcher = watcher(self.run)
        self._scripts.clear()

    def script(self, units: Units) -> Script:
        if units not in self._scripts:
            self._scripts[units] = Script(self.run, units, self._crash)
        return self._scripts[units]

    def is_over(self, time: float) -> bool:
        return time >= min(self.run.settled_at + 0.3, self.run.duration) - 1e-6


class Viewing:
    def __init__(self, shell: Shell, crash: Scenario, defensive: bool) -> None:
        self.shell, self.gui, self.settings = shell, shell.gui, shell.settings
        self.crash, self.defensive = crash, defensive
        self.take = Take(self.original, self.settings.switched_off, crash=crash)
        self.playback = Playback(self.take.stage)
        self.other: Take | None = None
        self.comparing: Comparing = "off"
        self.viewpoint = Viewpoint("inside" if starts_inside(crash) else self.settings.view)
        self.is_presenting = False
        self.is_replay = False  # the director's
        self.files: FileDialog | None = None
        self.job: Job | None = None

    @property
    def units(self) -> Units:
        return self.settings.units

    @property
    def script(self) -> Script:
        return self.take.script(self.units)

    @property
    def fades_people(self) -> bool:
        when = self.settings.fades_people
        return when == "always" or (when == "presenting" and self.is_presenting)

    @property
    def seating_compared(self) -> int | None:
        """The vehicle that is on show seated both ways."""
        return seating_compared(self.take.scenario, self.other.scenario) if self.other else None

    @cached_property
    def twin(self) -> Scenario | None:
        """Raises CrashlabError if its file can't be read."""
        return twin_of(self.crash)

    @property
    def original(self) -> Scenario:
        """The side that is on show, before any what-if or drive."""
        return (self.twin if self.defensive else None) or self.crash

    @property
    def is_changed(self) -> bool:
        """By a what-if or a drive."""
        shown, original = self.take.scenario, self.original
        return shown.vehicles != original.vehicles or shown.friction != original.friction

    def quiet_take(self, scenario: Scenario) -> Take:
        return Take(scenario, {*self.settings.switched_off, Sound.id}, crash=self.crash)

    def show(self, scenario: Scenario) -> None:
        """Carries on at the same time. Raises CrashlabError, and changes nothing, if it can't be run."""
        seated = self.seating_compared if scenario is not self.take.scenario else None
        self.take = Take(
            same_length(scenario, self.other.scenario if self.other else scenario)[0],
            self.settings.switched_off,
            crash=self.crash,
        )
        self.playback.restage(self.take.stage)
        if seated is not None:  # the two must go on differing in nothing else
            self.other = self.quiet_take(seated_the_other_way(self.take.scenario, seated))

    def go_live(self, scenario: Scenario) -> None:
        """Waits at the start of a run that goes only as far as it is played."""
        self.take = Take(scenario, self.settings.switched_off, is_live=True)
        self.other, self.comparing = None, "off"
        self.playback.slow_part = None
        self.playback.seek(0.0)
        self.playback.restage(self.take.stage)
        self.play_from(0.0)
        self.playback.playing = False

    def show_side(self, defensive: bool) -> None:
        self.show((self.twin if defensive else None) or self.crash)
        self.defensive = defensive

    def compare(self, other: Scenario | None, how: Comparing = "split") -> None:
        """Both run for as long as the longer."""
        self.other = self.quiet_take(same_length(other, self.take.scenario)[0]) if other else None
        self.comparing = how if other else "off"
        self.show(self.take.scenario)

    def refresh(self) -> None:
        """After a component is switched."""
        self.compare(self.other.scenario if self.other else None, self.comparing)

    def play_from(self, time: float, speed: float = 1.0) -> None:
        self.is_replay = False
        self.playback.seek(time)
        self.playback.playing, self.playback.speed = True, speed
