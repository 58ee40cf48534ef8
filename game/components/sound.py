"""Feeds the soundtrack to the speakers, in step with playback."""

import time
from functools import cache
from typing import Self

import numpy as np
import pygame

from game.components.canvas import Canvas
from game.components.component import Component, Moment, News
from game.components.soundtrack import SAMPLE_RATE, Soundtrack, samples_of
from game.words import tr_later

_TAPE = 60  # s
_AHEAD = 0.4  # s, which outlasts a slow frame
_LIVE_LAG = 0.15  # s behind the picture, while there is no future to record ahead
_OUT_OF_REACH = 0.05  # s that the audio device has read already
_LEAST_MIX = 2048  # samples
_MOST_DRIFT = 0.15  # s between sound and picture, before the sound starts afresh


def open_speakers() -> bool:
    """Whether there is an audio device. Without one the game is silent."""
    try:
        pygame.mixer.init(SAMPLE_RATE, -16, 2, 1024, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    return True


@cache
def _click() -> np.ndarray:
    return np.repeat(5000 * samples_of("click"), 2).astype(np.int16)


def click() -> None:
    if pygame.mixer.get_init():
        pygame.mixer.Sound(buffer=_click().tobytes()).play()


class Tape:
    """A blank sound that plays while it is recorded just ahead.

    Channel.queue would be the usual way, but interrupting it corrupts memory in pygame-ce 2.5.
    """

    def __init__(self, soundtrack: Soundtrack, moment: Moment) -> None:
        self.sound = pygame.mixer.Sound(buffer=bytes(4 * _TAPE * SAMPLE_RATE))
        self._samples = pygame.sndarray.samples(self.sound)
        self._began, self._rate, self._mixed = moment.time, moment.rate, 0
        self._ear = moment.ear
        self.record(soundtrack, moment)
        self.sound.play()
        self._began_at = time.monotonic()

    def in_step(self, moment: Moment) -> bool:
        heard, seen = time.monotonic() - self._began_at, (moment.time - self._began) / self._rate
        return moment.rate == self._rate and abs(heard - seen) < _MOST_DRIFT and heard < _TAPE

    def record(self, soundtrack: Soundtrack, moment: Moment) -> None:
        until = min(moment.time + _AHEAD * self._rate, soundtrack.known_until)
        wanted = int((until - self._began) / self._rate * SAMPLE_RATE)
        count = min(wanted, len(self._samples)) - self._mixed
        if count > _LEAST_MIX or (count > 0 and until == soundtrack.known_until):
            start = self._began + self._mixed / SAMPLE_RATE * self._rate
            ear = moment.ear
            mixed = soundtrack.mix(start, count, self._rate, ear and (self._ear or ear, ear))
            self._samples[self._mixed : self._mixed + count] = 32_767 * mixed
            self._mixed, self._ear = self._mixed + count, ear

    def forget_the_future(self) -> None:
        self._mixed = min(self._mixed, int((time.monotonic() - self._began_at + _OUT_OF_REACH) * SAMPLE_RATE))


class Sound(Component):
    id = "sound"
    title = tr_later("Sound")
    description = tr_later("Engines, tyres, horns, rain, impacts, and the clicks of buttons.")

    def prepare(self) -> None:
        self._soundtrack: Soundtrack | None = None
        self._tape: Tape | None = None

    @property
    def soundtrack(self) -> Soundtrack:
        """Worked out only once it is played, since most runs in the editor never are."""
        if self._soundtrack is None:
            self._soundtrack = Soundtrack(self.recording)
        return self._soundtrack

    def extend(self, news: News) -> None:
        if self._soundtrack:
            self._soundtrack.follow(self.recording)

    def take_over(self, earlier: Self) -> None:
        self._tape, earlier._tape = earlier._tape, None
        if self._tape:
            self._tape.forget_the_future()

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if not self.recording.is_finished:
            moment = moment._replace(time=moment.time - _LIVE_LAG * moment.rate)
        if moment.rate == 0 or moment.time < 0 or not pygame.mixer.get_init():
            self.stop()
        elif self._tape and self._tape.in_step(moment):
            self._tape.record(self.soundtrack, moment)
        else:
            self.stop()
            self._tape = Tape(self.soundtrack, moment)

    def stop(self) -> None:
        if self._tape:
            self._tape.sound.stop()
            self._tape = None
