"""Mixes a run's sound, for the speakers and for video. Stretches can be asked for in any order, and join."""

import wave
from functools import cache
from typing import Any

import numpy as np

from game.assets import SOUNDS
from game.components.component import Ear
from game.components.sound_events import bangs_of, loops_of
from game.simulation.recording import Recording

SAMPLE_RATE = 44_100
_MOST_VOICES = 8  # of the looping sounds, the loudest play
_CONTROL_TIME = 1 / 60
_CEILING = 0.85  # leaves room for what a video's compression adds
_WIDTH = 0.8  # of the stereo picture; nothing is ever in one ear alone


@cache
def samples_of(name: str) -> np.ndarray:
    with wave.open(str(SOUNDS / f"{name}.wav")) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(np.float32) / 32768


class Soundtrack:
    def __init__(self, recording: Recording) -> None:
        stride = max(1, round(_CONTROL_TIME / recording.dt))
        self._times, self._interval, self._duration = (
            recording.times[::stride],
            stride * recording.dt,
            recording.duration,
        )
        self.loops, self.bangs = loops_of(recording, stride), bangs_of(recording)
        # Seconds of each sound that have played. Voices start apart, or equal cars would sound like one.
        self._phases = [
            np.cumsum(each.pitch, axis=0) * self._interval + 0.37 * np.arange(each.pitch.shape[1])
            for each in self.loops
        ]

    def mix(
        self, start: float, count: int, rate: float = 1.0, ears: tuple[Ear, Ear] | None = None
    ) -> np.ndarray:
        """`count` samples from scenario time `start`, by sample and side. Slow motion sounds deeper.

        `ears` is the listener at the start and at the end. With none, everything is near and in the middle.
        """
        times = start + np.arange(count) * (rate / SAMPLE_RATE)
        stretch = rate**-0.65  # a pitch that fell as far as the speed does would be too low to hear
        window = slice(int(start / self._interval), int(times[-1] / self._interval) + 2)
        known, mixed, along = self._times[window], np.zeros((2, count)), np.linspace(0, 1, count)

        def add(sound: np.ndarray, first: Any, last: Any) -> None:
            before, after = (
                (_heard(ears[0], first), _heard(ears[1], last)) if ears and first is not None else (1, 1)
            )
            mixed[:] += sound * (before + (after - before) * along)

        for kind, voice in self._loudest(window, ears[1] if ears else None):
            name, gain, _, places = self.loops[kind]
            played = np.interp(times, known, self._phases[kind][window, voice]) * stretch
            ends = (None, None) if places is None else np.interp(times[[0, -1]], known, places[window, voice])
            add(np.interp(times, known, gain[window, voice]) * _read(name, played), *ends)
        mixed *= np.clip((self._duration - times) / 0.25, 0, 1)
        for name, time, loudness, place in self.bangs:
            length = (len(samples_of(name)) - 2) / SAMPLE_RATE
            if times[-1] > time and (start - time) * stretch < length:
                add(loudness * _read(name, np.clip((times - time) * stretch, 0, length)), place, place)
        return _CEILING * np.tanh(mixed.T / _CEILING)

    def _loudest(self, window: slice, ear: Ear | None) -> list[tuple[int, int]]:
        voices = []
        for kind, (_, gain, _, places) in enumerate(self.loops):
            peaks = gain[window].max(axis=0, initial=0)
            if ear and places is not None and len(places[window]):
                peaks = peaks * _heard(ear, places[window][0]).max(axis=0)
            voices += [(peaks[voice], kind, voice) for voice in np.flatnonzero(peaks > 1e-3).tolist()]
        return [(kind, voice) for _, kind, voice in sorted(voices, reverse=True)[:_MOST_VOICES]]


def _heard(ear: Ear, places: Any) -> np.ndarray:
    """By side and place: how much of a sound there is heard."""
    way = np.atleast_1d(places - ear.place) / ear.right
    pan = _WIDTH * way.real / np.hypot(np.abs(way), 0.35 * ear.reach)
    return np.sqrt([1 - pan, 1 + pan]) / np.hypot(1, np.abs(way) / (2 * ear.reach))


def _read(name: str, seconds: np.ndarray) -> np.ndarray:
    """Resamples a sound, which wraps round at its end."""
    samples, place = samples_of(name), seconds * SAMPLE_RATE
    before = place.astype(np.int64)
    low = samples.take(before % len(samples))
    return low + (place - before) * (samples.take((before + 1) % len(samples)) - low)
