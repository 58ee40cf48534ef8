"""Mixes a run's sound, for the speakers and for video. Stretches can be asked for in any order, and join."""

import math
import wave
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from game.assets import SOUNDS
from game.components.component import Ear, Follower, News
from game.components.growing import Growing, grown
from game.components.sound_events import Bang, Knocks, Loops, bangs_of, horns_of, loops_of
from game.simulation.recording import Recording

SAMPLE_RATE = 44_100
_MOST_VOICES = 8  # of the looping sounds, the loudest play
_MOST_BANGS, _FADING = 32, 0.15  # at once; s by which one has half died away
_CONTROL_TIME = 1 / 60
_CEILING = 0.85  # leaves room for what a video's compression adds
_WIDTH = 0.8  # of the stereo picture; nothing is ever in one ear alone


@cache
def samples_of(name: str) -> np.ndarray:
    with wave.open(str(SOUNDS / f"{name}.wav")) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(np.float32) / 32768


@cache
def _length(name: str) -> float:
    return (len(samples_of(name)) - 2) / SAMPLE_RATE


class _Voices(NamedTuple):
    """Of one looping sound, by control time and voice."""

    gain: np.ndarray
    played: np.ndarray  # s of it, so far
    places: np.ndarray


class Soundtrack(Follower):
    def __init__(self, recording: Recording) -> None:
        self.initialize(recording)

    def prepare(self) -> None:
        self._stride = max(1, round(_CONTROL_TIME / self.recording.dt))
        self._interval = self._stride * self.recording.dt
        self._voices: dict[str, Growing[_Voices]] = {}
        self._all_round: set[str] = set()
        self._hardest: dict[int, float] = {}  # each collision's closing speed
        self._hardest_blows: dict[int, float] = {}
        self._bangs: dict[int, list[Bang]] = {}
        self._knocks = Knocks()

    def extend(self, news: News) -> None:
        run = self.recording
        if samples := news.samples(self._stride):
            for loops in loops_of(run, samples):
                self._add(loops)
        self._horns = horns_of(run)
        self._knocks.take(run, news.steps)
        # Wrecks that lean on each other touch in every step, and make no new bang.
        touches = news.touches
        blows, first, of_touch = np.unique(touches.blow, return_index=True, return_inverse=True)
        hardest = np.zeros(len(blows))
        np.maximum.at(hardest, of_touch, touches.closing_speed)
        for blow, touch, speed in zip(blows.tolist(), first.tolist(), hardest.tolist()):
            if speed > self._hardest_blows.get(blow, -1):
                self._hardest_blows[blow] = speed
                self._strike(int(touches[touch].collision), speed)

    def _strike(self, number: int, speed: float) -> None:
        if speed > self._hardest.get(number, -1):
            self._hardest[number] = speed
            self._bangs[number] = bangs_of(self.recording, self.recording.collisions[number], speed)

    def _add(self, loops: Loops) -> None:
        name, gain, pitch, places = loops
        if places is None:
            self._all_round.add(name)
            places = np.zeros(gain.shape, complex)
        voices = self._voices.get(name)
        # Voices start apart, or equal cars would sound like one.
        before = 0.37 * np.arange(gain.shape[1]) if voices is None else voices.rows.played[-1]
        played = np.cumsum(np.vstack([before, pitch * self._interval]), axis=0)[1:]
        self._voices[name] = grown(voices, _Voices(gain, played, places))

    @property
    def gains(self) -> dict[str, np.ndarray]:
        """Of each looping sound, by control time and voice."""
        return {name: each.rows.gain for name, each in self._voices.items()}

    @property
    def bangs(self) -> list[Bang]:
        crashes = (bang for number in sorted(self._bangs) for bang in self._bangs[number])
        return [*self._horns, *crashes, *self._knocks.bangs]

    @property
    def known_until(self) -> float:
        """The time up to which it can be mixed."""
        return math.inf if self.recording.is_finished else self._last_sample * self._interval

    @property
    def _last_sample(self) -> int:
        return self.recording.last_step // self._stride

    def mix(
        self, start: float, count: int, rate: float = 1.0, ears: tuple[Ear, Ear] | None = None
    ) -> np.ndarray:
        """`count` samples from scenario time `start`, by sample and side. Slow motion sounds deeper.

        `ears` is the listener at the start and at the end. With none, everything is near and in the middle.
        """
        times = start + np.arange(count) * (rate / SAMPLE_RATE)
        stretch = rate**-0.65  # a pitch that fell as far as the speed does would be too low to hear
        window = slice(
            int(start / self._interval), min(int(times[-1] / self._interval) + 1, self._last_sample) + 1
        )
        known = np.arange(window.start, window.stop) * self._interval
        mixed, along = np.zeros((2, count)), np.linspace(0, 1, count)

        def add(sound: np.ndarray, first: Any, last: Any) -> None:
            before, after = (
                (_heard(ears[0], first), _heard(ears[1], last)) if ears and first is not None else (1, 1)
            )
            mixed[:] += sound * (before + (after - before) * along)

        for name, voice in self._loudest(window, ears[1] if ears else None):
            gain, played, places = (each[window, voice] for each in self._voices[name].rows)
            ends = (None, None) if name in self._all_round else np.interp(times[[0, -1]], known, places)
            add(np.interp(times, known, gain) * _read(name, np.interp(times, known, played) * stretch), *ends)
        if self.recording.is_finished:
            mixed *= np.clip((self.recording.duration - times) / 0.25, 0, 1)
        for name, time, loudness, place in self._ringing(start, times[-1], stretch):
            add(loudness * _read(name, np.clip((times - time) * stretch, 0, _length(name))), place, place)
        return _CEILING * np.tanh(mixed.T / _CEILING)

    def _ringing(self, start: float, end: float, stretch: float) -> list[Bang]:
        ringing = [each for each in self.bangs if start - _length(each.name) / stretch < each.time < end]
        ringing.sort(
            key=lambda each: (each.gain / (_FADING + max(start - each.time, 0)), each.time, each.name)
        )
        return ringing[-_MOST_BANGS:]

    def _loudest(self, window: slice, ear: Ear | None) -> list[tuple[str, int]]:
        heard = []
        for name, voices in self._voices.items():
            peaks = voices.rows.gain[window].max(axis=0, initial=0)
            if ear and name not in self._all_round and peaks.any():
                peaks = peaks * _heard(ear, voices.rows.places[window.start]).max(axis=0)
            heard += [(peaks[voice], name, voice) for voice in np.flatnonzero(peaks > 1e-3).tolist()]
        return [(name, voice) for _, name, voice in sorted(heard, reverse=True)[:_MOST_VOICES]]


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
