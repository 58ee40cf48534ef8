"""Feeds the soundtrack to the speakers, in step with playback."""

import time

import numpy as np
import pygame

from game.components.canvas import Canvas
from game.components.component import Component, Moment
from game.components.soundtrack import SAMPLE_RATE, Soundtrack
from game.simulation.recording import Recording

_TAPE = 60  # s
_AHEAD = 0.4  # s, which outlasts a slow frame
_LEAST_MIX = 2048  # samples
_MOST_DRIFT = 0.15  # s between sound and picture, before the sound starts afresh


def open_speakers() -> bool:
    """Whether there is an audio device. Without one the game is silent."""
    try:
        pygame.mixer.init(SAMPLE_RATE, -16, 2, 1024, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    return True


class Sound(Component):
    title = "Sound"
    description = "Engines, tyres, scraping and the impact."

    def initialize(self, recording: Recording) -> None:
        super().initialize(recording)
        self.soundtrack = Soundtrack(recording)
        self._tape: pygame.mixer.Sound | None = None

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if moment.rate == 0 or not pygame.mixer.get_init():
            self.stop()
        elif self._tape is None or not self._in_step(moment):
            self._start(moment)
        else:
            self._mix_ahead(moment)

    def stop(self) -> None:
        if self._tape is not None:
            self._tape.stop()
            self._tape = None

    def _start(self, moment: Moment) -> None:
        """Plays a blank tape and records just ahead of it.

        Channel.queue would be the usual way, but interrupting it corrupts memory in pygame-ce 2.5.
        """
        self.stop()
        self._tape = pygame.mixer.Sound(buffer=bytes(4 * _TAPE * SAMPLE_RATE))
        self._samples = pygame.sndarray.samples(self._tape)
        self._began, self._rate, self._mixed = moment.time, moment.rate, 0
        self._mix_ahead(moment)
        self._tape.play()
        self._began_at = time.monotonic()

    def _in_step(self, moment: Moment) -> bool:
        heard, seen = time.monotonic() - self._began_at, (moment.time - self._began) / self._rate
        return moment.rate == self._rate and abs(heard - seen) < _MOST_DRIFT and heard < _TAPE

    def _mix_ahead(self, moment: Moment) -> None:
        wanted = int(((moment.time - self._began) / self._rate + _AHEAD) * SAMPLE_RATE)
        count = min(wanted, len(self._samples)) - self._mixed
        if count > _LEAST_MIX:
            start = self._began + self._mixed / SAMPLE_RATE * self._rate
            mono = self.soundtrack.mix(start, count, self._rate)
            self._samples[self._mixed : self._mixed + count] = (32_000 * mono).astype(np.int16)[:, None]
            self._mixed += count
