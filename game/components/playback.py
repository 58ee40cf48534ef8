"""The playhead: turns real time into whole fixed steps, and keeps the remainder for interpolation."""

from game.components.stage import Stage


class Playback:
    def __init__(self, stage: Stage, time: float = 0.0) -> None:
        self.stage = stage
        self.playing = False
        self.speed = 1.0
        self.step, self._accumulator = 0, 0.0
        self.seek(time)

    @property
    def time(self) -> float:
        return self.step * self.stage.recording.dt + self._accumulator

    @property
    def rate(self) -> float:
        return self.speed if self.playing else 0.0

    @property
    def at_end(self) -> bool:
        return self.step == self.stage.simulation.last_step

    def advance(self, elapsed: float) -> None:
        if not self.playing:
            return
        dt = self.stage.recording.dt
        self._accumulator += elapsed * self.speed
        self.stage.run_to(self.step + int(self._accumulator / dt) + 1)  # the one after, to draw between
        while self._accumulator >= dt and not self.at_end:
            self._accumulator -= dt
            self.step += 1
            self.stage.fixed_update(self.step)
        if self.at_end:
            self.playing, self._accumulator = False, 0.0

    def seek(self, time: float) -> None:
        simulation = self.stage.simulation
        self.step = min(max(round(time / simulation.dt), 0), simulation.last_step)
        self.stage.run_to(self.step + 1)
        self._accumulator = 0.0
        self.stage.fixed_update(self.step)

    def restage(self, stage: Stage) -> None:
        """Carries on at the same time in another run."""
        stage.take_over(self.stage)
        self.stage, self.step = stage, min(self.step, stage.simulation.last_step)
        stage.run_to(self.step + 1)
        stage.fixed_update(self.step)

    def stop(self) -> None:
        self.playing = False
        self.stage.stop()

    def toggle(self) -> None:
        """Plays or pauses. At the end, it plays again from the start."""
        if self.at_end:
            self.seek(0.0)
        self.playing = not self.playing
