"""Feeds the soundtrack to the speakers, in step with playback."""

import numpy as np
import pygame

from game.components.canvas import Canvas
from game.components.component import Component, Moment
from game.components.soundtrack import SAMPLE_RATE, Soundtrack
from game.simulation.recording import Recording

_CHUNK = 0.3  # s; one plays while the next waits, which outlasts a slow frame
_MOST_DRIFT = 0.12  # s between sound and picture, before the sound starts afresh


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
        self._channel = pygame.mixer.Channel(0) if pygame.mixer.get_init() else None
        self._rate = self._began = self._began_at = self._mixed_until = 0.0

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if self._channel is None:
            return
        if moment.rate == 0:
            self.stop()
            return
        now = pygame.time.get_ticks() / 1000
        heard = self._began + (now - self._began_at) * self._rate
        if moment.rate != self._rate or abs(heard - moment.time) > _MOST_DRIFT * moment.rate:
            self._rate, self._began, self._began_at = moment.rate, moment.time, now
            self._mixed_until = moment.time
            self._channel.play(self._next_chunk(), fade_ms=10)
        if self._channel.get_queue() is None:
            self._channel.queue(self._next_chunk())

    def stop(self) -> None:
        if self._channel is not None and self._rate:
            # Stopping alone would start the chunk that is waiting.
            self._channel.queue(pygame.mixer.Sound(buffer=bytes(4)))
            self._channel.stop()
        self._rate = 0.0

    def _next_chunk(self) -> pygame.mixer.Sound:
        count = int(_CHUNK * SAMPLE_RATE)
        mono = self.soundtrack.mix(self._mixed_until, count, self._rate)
        self._mixed_until += count / SAMPLE_RATE * self._rate
        return pygame.mixer.Sound(buffer=np.repeat((mono * 32_000).astype(np.int16), 2).tobytes())
