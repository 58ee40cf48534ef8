"""A post's signal as a curve in time, in SI units: built in, or from a drive file."""

import math
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.interpolate import Akima1DInterpolator

from game.errors import CrashlabError
from game.formats.tables.measures import QUANTITY_NAMES, SI, kind_of, size_of
from game.formats.tables.signal_file import Channel, read_signals
from game.scenario.hints import nearest
from game.shaker.conversion import displacement_from
from game.shaker.rig import AnySignal, Bump, Chirp, DriveFile, RoughRoad, Sine, Step
from game.words import tr, tr_later

KINDS = {"displacement": "length", "acceleration": "acceleration", "force": "force"}
_NEEDED = {
    "length": tr_later("a length"),
    "acceleration": tr_later("an acceleration"),
    "force": tr_later("a force"),
    "moment": tr_later("a moment"),
}
_SAMPLES_PER_CYCLE, _MOST_SAMPLES = 100, 4_000_000
# ISO 8608: class A in m3, at 0.1 cycles a metre, which each class multiplies by 4; and the band.
_CLASS_A, _REFERENCE, _BAND = 16e-6, 0.1, (0.011, 2.83)
_ALIKE = 0.08  # cycles a metre below which the two tracks rise and fall together
_LONG_GAP = 1.5  # times the one beside it
_SPACING, _EASING_IN = 0.02, 1.0  # m; s


class Place(NamedTuple):
    """Of a wheel, for signals that are a road."""

    behind: float = 0.0  # m from the first axle
    side: int = 0


class Curve:
    """Akima's spline through the samples. Beyond its ends it holds their values."""

    def __init__(self, times: np.ndarray, values: np.ndarray) -> None:
        self.times, self.values = times, values
        self.spacing = float(times[-1] - times[0]) / (len(times) - 1)
        # Akima's method keeps three equal values level, but swings between two that are far apart.
        gaps = np.diff(times)
        beside = np.minimum(np.r_[gaps[1:], np.inf], np.r_[np.inf, gaps[:-1]])
        at = np.flatnonzero(((np.diff(values) == 0) & (gaps > _LONG_GAP * beside)) | (len(times) == 2)) + 1
        times, values = (np.insert(each, at, (each[at - 1] + each[at]) / 2) for each in (times, values))
        self._spline = Akima1DInterpolator(times, values)

    def __call__(self, times: np.ndarray, derivative: int = 0) -> np.ndarray:
        within = np.clip(times, self.times[0], self.times[-1])
        return self._spline(within, derivative) * (within == times) if derivative else self._spline(within)


def curve_of(signal: AnySignal, kind: str, folder: Path, end_time: float, place: Place) -> Curve:
    """`kind` is what the signal measures. An acceleration comes back as its displacement."""
    if isinstance(signal, DriveFile):
        path = folder / signal.file
        curve = _from_file(signal, path, kind, _stamp(path))
        if curve.times[0] >= end_time or curve.times[-1] <= 0:
            cause = tr('runs from {start:g} to {end:g} s, which is outside the run. Move it with "x_offset".')
            raise CrashlabError(cause.format(start=curve.times[0], end=curve.times[-1]), source=path)
        return curve
    if isinstance(signal, Bump) and kind != "length":
        raise CrashlabError(tr("a bump is a displacement; choose that signal type, or another signal"))
    if isinstance(signal, RoughRoad) and kind != "length":
        raise CrashlabError(tr("a road is a displacement; choose that signal type, or another signal"))
    times, values = _built_in(signal, end_time, place)
    return Curve(times, displacement_from(values, times[1]) if kind == "acceleration" else values)


def _clock(end_time: float, frequency: float) -> np.ndarray:
    """Fine enough for that frequency, and a little past the end."""
    dt = max(min(1 / (_SAMPLES_PER_CYCLE * frequency), 0.005), end_time / _MOST_SAMPLES)
    return np.arange(math.ceil(end_time / dt) + 4) * dt


def _built_in(
    signal: Sine | Chirp | Step | Bump | RoughRoad, end_time: float, place: Place
) -> tuple[np.ndarray, np.ndarray]:
    match signal:
        case Sine():
            t = _clock(end_time, signal.frequency)
            return t, signal.amplitude * np.sin(math.tau * signal.frequency * t + math.radians(signal.phase))
        case Chirp():
            t = _clock(end_time, max(signal.start_frequency, signal.end_frequency))
            rise = math.log(signal.end_frequency / signal.start_frequency) / end_time or 1e-12
            return t, signal.amplitude * np.sin(math.tau * signal.start_frequency * np.expm1(rise * t) / rise)
        case Step():
            t = _clock(end_time, 0.25 / signal.rise_time)
            return t, signal.amplitude * _eased((t - signal.at) / signal.rise_time)
        case Bump():
            t = _clock(end_time, signal.speed / signal.length)
            across = (signal.speed * (t - signal.at) - place.behind) / signal.length
            return t, signal.height * _eased(2 * across) * _eased(2 - 2 * across)
    spacing = max(min(_SPACING, signal.speed / 200), signal.speed * end_time / _MOST_SAMPLES)
    t = np.arange(math.ceil(signal.speed * end_time / spacing) + 4) * spacing / signal.speed
    return t, road_profile(signal, len(t), spacing, place) * _eased(t / _EASING_IN)


def _eased(share: np.ndarray) -> np.ndarray:
    return (1 - np.cos(np.pi * np.clip(share, 0, 1))) / 2


def road_profile(road: RoughRoad, count: int, spacing: float, place: Place) -> np.ndarray:
    """Waves with the class's amplitudes, and random phases."""
    size = 2 ** math.ceil(math.log2(max(count + 40 / spacing, 400 / spacing)))
    waves = np.fft.rfftfreq(size, spacing)
    inside = np.flatnonzero((waves >= _BAND[0]) & (waves <= _BAND[1]))
    density = _CLASS_A * 4 ** "abcdefgh".index(road.grade) * (waves[inside] / _REFERENCE) ** -2
    shared, apart = np.random.default_rng(road.seed).uniform(-np.pi, np.pi, (2, len(inside)))
    phases = (
        shared
        + place.side * apart / 2 * (1 - np.exp(-waves[inside] / _ALIKE))
        - math.tau * waves[inside] * place.behind
    )
    spectrum = np.zeros(len(waves), complex)
    spectrum[inside] = np.sqrt(2 * density * waves[1]) * np.exp(1j * phases) * size / 2
    return np.fft.irfft(spectrum, size)[:count]


def _stamp(path: Path) -> tuple[float, int]:
    try:
        return path.stat().st_mtime, path.stat().st_size
    except (OSError, ValueError):
        return 0.0, 0  # reading it says why


@lru_cache(maxsize=8)
def _channels(path: Path, stamp: tuple[float, int]) -> list[Channel]:
    return read_signals(path)


def channels_in(path: Path) -> list[Channel]:
    return _channels(path, _stamp(path))


def _chosen(signal: DriveFile, path: Path) -> Channel:
    channels, wanted = channels_in(path), signal.channel
    names = [each.name for each in channels]
    if isinstance(wanted, str):
        if found := [each for each in channels if each.name == wanted] or [
            each for each in channels if each.name.casefold() == wanted.strip().casefold()
        ]:
            return found[0]
        cause = tr('has no channel "{name}"; {hint}')
        raise CrashlabError(cause.format(name=wanted, hint=nearest(wanted, names)), source=path)
    if wanted is None and len(channels) > 1:
        cause = tr('has {count} channels, so give a "channel": {names}')
        raise CrashlabError(cause.format(count=len(channels), names=", ".join(names[:12])), source=path)
    if (wanted or 1) > len(channels):
        cause = tr("has no channel {number}; it has {count}")
        raise CrashlabError(cause.format(number=wanted, count=len(channels)), source=path)
    return channels[(wanted or 1) - 1]


@lru_cache(maxsize=64)
def _from_file(signal: DriveFile, path: Path, kind: str, stamp: tuple[float, int]) -> Curve:
    channel = _chosen(signal, path)
    unit = signal.unit or channel.unit
    if not (size := size_of(unit, kind)):
        raise CrashlabError(_wrong_unit(channel.name, unit, kind), source=path)
    times, values = (
        channel.times * signal.x_scale + signal.x_offset,
        channel.values * size * signal.y_scale + signal.y_offset,
    )
    if not (np.diff(times) > 0).all():
        raise CrashlabError(
            tr("with that x_scale and x_offset, its samples fall on the same times"), source=path
        )
    if kind == "acceleration":
        even = np.linspace(times[0], times[-1], len(times))
        times, values = even, displacement_from(Curve(times, values)(even), even[1] - even[0])
    return Curve(times, values)


def _wrong_unit(channel: str, unit: str, kind: str) -> str:
    quantity = ""
    if measured := kind_of(unit):
        fault = tr('channel "{channel}" is in {unit}, a unit of {quantity}, and this needs {needed}.')
        quantity = tr(QUANTITY_NAMES[measured])
    elif unit:
        fault = tr('channel "{channel}" is in "{unit}", which is not known, and this needs {needed}.')
    else:
        fault = tr('channel "{channel}" names no unit, and this needs {needed}.')
    fault = fault.format(channel=channel, unit=unit, quantity=quantity, needed=tr(_NEEDED[kind]))
    cure = tr('Change the signal type or, if it is one, give its "unit", such as {unit}.')
    return " ".join([fault, cure.format(unit=SI[kind])])


def displacement_file(signal: DriveFile, path: Path) -> Path:
    """Where an acceleration from the file at `path` is written once it is converted."""
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", _chosen(signal, path).name)
    return path.with_name(f"{path.stem}_{name}_disp.csv")
