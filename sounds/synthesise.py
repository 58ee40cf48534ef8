"""Makes every file in this folder from noise and sine waves: `python sounds/synthesise.py [FOLDER]`."""

import sys
import wave
from pathlib import Path

import numpy as np

RATE = 44_100
Random = np.random.Generator


def _clock(seconds: float) -> np.ndarray:
    return np.arange(int(seconds * RATE)) / RATE


def _noise(random: Random, count: int, centre: float, octaves: float) -> np.ndarray:
    """Noise in a band round `centre` Hz. It is shaped in the spectrum, so it loops without a click."""
    frequencies = np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1e-3)
    band = np.exp(-0.5 * (np.log2(frequencies / centre) / octaves) ** 2) / np.sqrt(frequencies)
    noise = np.fft.irfft(np.fft.rfft(random.standard_normal(count)) * band, count)
    return noise / noise.std()


def _decay(t: np.ndarray, start: float, seconds: float) -> np.ndarray:
    since = np.maximum(t - start, 0)
    return (1 - np.exp(-since / 0.0008)) * np.exp(-since / seconds)


def engine(random: Random) -> np.ndarray:
    """Four cylinders at 1,800 rpm fire 60 times a second; unequal cylinders add the orders between."""
    t = _clock(2)
    tone = np.zeros(len(t))
    for order in range(2, 90):
        strength = (1.0 if order % 4 == 0 else 0.3) / (1 + (order / 11) ** 1.7)
        tone += strength * np.sin(2 * np.pi * (15 * order * t + random.random()))
    intake = _noise(random, len(t), 700, 1.1) * (1 + np.sin(2 * np.pi * 60 * t))
    return np.tanh(0.6 * tone * (1 + 0.1 * _noise(random, len(t), 8, 1))) + 0.06 * intake


def squeal(random: Random) -> np.ndarray:
    """Tread blocks that stick and slip: a few wavering tones with harmonics, over road roar."""
    t = _clock(2)
    sound = 0.25 * _noise(random, len(t), 1400, 1.2)
    for pitch, strength in ((860, 1.0), (1010, 0.6), (1270, 0.3)):
        phase = 2 * np.pi * (pitch * t + np.cumsum(22 * _noise(random, len(t), 16, 1.2)) / RATE)
        voice = np.sin(phase) + 0.4 * np.sin(2 * phase) + 0.15 * np.sin(3 * phase)
        sound += strength * voice * (1 + 0.3 * _noise(random, len(t), 25, 1))
    return sound


def scrape(random: Random) -> np.ndarray:
    count = 2 * RATE
    ringing = sum(_noise(random, count, pitch, 0.025) for pitch in (640, 1490, 2330, 3710, 5200))
    grit = _noise(random, count, 2600, 1.3) + 0.6 * _noise(random, count, 220, 0.8)
    return (0.35 * ringing + grit) * (0.4 + np.abs(_noise(random, count, 45, 1)))


def thud(random: Random) -> np.ndarray:
    t = _clock(0.7)
    boom = np.sin(2 * np.pi * (48 * t + 2.4 * (1 - np.exp(-t / 0.035)))) * _decay(t, 0, 0.11)
    panel = _noise(random, len(t), 260, 1.0) * _decay(t, 0, 0.05)
    return np.tanh(1.4 * boom + 0.6 * panel + 0.2 * _noise(random, len(t), 1800, 1) * _decay(t, 0, 0.012))


def crash(random: Random) -> np.ndarray:
    """Panels that buckle one after another and ring, then glass that lands."""
    t = _clock(1.6)
    sound = 0.8 * _noise(random, len(t), 1500, 1.6) * _decay(t, 0, 0.06)
    for start in random.exponential(0.07, 22):
        buckle = _noise(random, len(t), random.uniform(250, 3000), 0.5) * _decay(t, start, 0.018)
        ring = np.sin(2 * np.pi * random.uniform(180, 1900) * t) * _decay(t, start, 0.13)
        sound += (0.55 * buckle + 0.16 * ring) * np.exp(-start / 0.2)
    for start in 0.04 + random.exponential(0.28, 70):
        tinkle = np.sin(2 * np.pi * random.uniform(3500, 9500) * t) * _decay(t, start, 0.025)
        sound += 0.13 * tinkle * np.exp(-start / 0.6)
    return np.tanh(sound)


LOOPS, ONE_SHOTS = (engine, squeal, scrape), (thud, crash)


def write_all(folder: Path) -> None:
    for recipe in (*LOOPS, *ONE_SHOTS):
        sound = recipe(np.random.default_rng(list(recipe.__name__.encode())))
        if recipe in ONE_SHOTS:
            sound *= np.minimum(np.linspace(8, 0, len(sound)), 1) ** 2
        with wave.open(str(folder / f"{recipe.__name__}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(np.round(sound / np.abs(sound).max() * 31_000).astype("<i2").tobytes())


if __name__ == "__main__":
    write_all(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
