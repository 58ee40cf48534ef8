"""Drive files: CSV and other tables, DAC, and RPC III."""

import os
import re
import struct
import warnings
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from game.errors import CrashlabError, Invalid
from game.formats.storage.reading import check_size, read_bytes
from game.formats.tables import table
from game.formats.tables.measures import size_of
from game.scenario.hints import either
from game.words import tr

SUFFIXES = (*table.SUFFIXES, ".dac", ".rsp", ".rpc", ".drv", ".tim")
LARGEST_SIGNAL = 512 * 2**20
_DAC_HEADER = 512
_RPC_START = re.compile(rb"FORMAT[\0 ]{26}.{96}NUM_HEADER_BLOCKS", re.DOTALL)  # its first two records
_TIME_OF_DAY = 3600  # s; a table that starts later is by a clock, and is counted from its first row
_TIME = re.compile(r"(elapsed )?(t|time|times|timestamp|seconds?|secs?|zeit|temps|tiempo)", re.IGNORECASE)


class Channel(NamedTuple):
    name: str
    unit: str
    times: np.ndarray  # s
    values: np.ndarray  # in its own unit

    def figures(self) -> dict[str, Any]:
        values, dt = self.values, float(np.median(np.diff(self.times)))
        mean = values.mean() * (abs(values.mean()) > 1e-12 * np.abs(values).max()) + 0.0
        numbers = {"dt": dt, "min": values.min(), "max": values.max(), "mean": mean}
        return {"name": self.name, "unit": self.unit, "samples": len(values)} | {
            name: float(f"{each:.9g}") for name, each in numbers.items()
        }


def is_drive_file(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES or is_rpc(path)


def is_rpc(path: Path) -> bool:
    """By its content, since each test rig's software has suffixes of its own."""
    if not os.path.isfile(path):
        return False
    try:
        with path.open("rb") as file:
            return _RPC_START.match(file.read(256)) is not None
    except OSError:
        return False  # reading it says why


def read_signals(path: Path) -> list[Channel]:
    check_size(path, LARGEST_SIGNAL)
    suffix = path.suffix.lower()
    if is_rpc(path):
        channels = _rpc(path)
    elif suffix == ".dac":
        channels = [_dac(path)]
    elif suffix in table.SUFFIXES:
        channels = _table(path)
    elif suffix in SUFFIXES:
        channels = _rpc(path)  # which says what is wrong with it
    else:
        cause = tr("is not RPC III, and any other drive file's name ends in {suffixes}")
        raise CrashlabError(cause.format(suffixes=either([*table.SUFFIXES, ".dac"])), source=path)
    for channel in channels:
        if len(channel.values) < 2:
            cause = tr('channel "{name}" has fewer than two samples')
            raise CrashlabError(cause.format(name=channel.name), source=path)
        if not (finite := np.isfinite(channel.values)).all():
            cause = tr('channel "{name}": sample {number} is not a number')
            raise CrashlabError(cause.format(name=channel.name, number=finite.argmin() + 1), source=path)
    if not channels:
        raise CrashlabError(tr("has no channel of numbers besides the time"), source=path)
    return channels


def _table(path: Path) -> list[Channel]:
    found = table.read_table(path)
    clock = next((at for at, each in enumerate(found.headings) if _TIME.fullmatch(each.name)), 0)
    if not (tick := size_of(found.headings[clock].unit or "s", "time")):
        name, unit = found.headings[clock]
        cause = tr('has no column of time: "{name}" is in {unit}')
        raise CrashlabError(cause.format(name=name, unit=unit), source=path)
    times = found.numbers(clock) * tick
    if (missing := np.isnan(times)).any():
        raise found.problem(int(missing.argmax()), clock, tr("has no time"))
    found.check_rising(clock, np.arange(len(times)), times)
    times -= times[0] * (times[0] > _TIME_OF_DAY)
    channels = []
    for column, (name, unit) in enumerate(found.headings):
        if column != clock and any(re.match(r"\W?\W?\d", each) for each in found.cells(column)[:50]):
            values = found.numbers(column)
            channels.append(Channel(name, unit, times[~np.isnan(values)], values[~np.isnan(values)]))
    return channels


def _dac(path: Path) -> Channel:
    data = read_bytes(path, LARGEST_SIGNAL)
    if len(data) < _DAC_HEADER:
        cause = tr("is truncated: it has {size} bytes, and a DAC header alone has {header}")
        raise CrashlabError(cause.format(size=len(data), header=_DAC_HEADER), source=path)
    order = {b"\x03\x00": "<", b"\x00\x0c": ">", b"\x00\x03": "<", b"\x0c\x00": ">"}.get(data[130:132])
    if order is None:
        raise CrashlabError(tr("byte 130: is not a DAC file, since it names no byte order"), source=path)
    count, rate, start, step = struct.unpack_from(order + "4f", data)
    (exact,), (version,) = (
        struct.unpack_from(order + "i", data, 124),
        struct.unpack_from(order + "h", data, 190),
    )
    count = exact if version > 1 and exact > 0 else count
    name, unit, clock = (
        data[at : at + size].decode("latin-1").strip(" \0") for at, size in ((356, 24), (432, 16), (448, 16))
    )
    step, tick = step or (rate and 1 / rate), size_of(clock, "time") or 1.0
    if not (2 <= count < 2**31 and 1e-9 < step < 1e6 and abs(start) < 1e9):
        cause = tr("its header is damaged: it gives {count:g} samples, {step:g} s apart, from {start:g} s")
        raise CrashlabError(cause.format(count=count, step=step, start=start), source=path)
    if (held := (len(data) - _DAC_HEADER) // 4) < round(count):
        cause = tr("is truncated: its header promises {count:,} samples, and it holds {held:,}")
        raise CrashlabError(cause.format(count=round(count), held=held), source=path)
    with np.errstate(invalid="ignore"):
        values = np.frombuffer(data, order + "f4", round(count), _DAC_HEADER).astype(float)
    times = (start + np.arange(len(values)) * float(f"{step:.7g}")) * tick  # without a float32's last digits
    if not (np.diff(times) > 0).all():
        cause = tr("its header is damaged: it starts too late for steps of {step:g} s")
        raise CrashlabError(cause.format(step=step), source=path)
    return Channel(name or path.stem, unit, times, values)


def _rpc(path: Path) -> list[Channel]:
    import rpc3

    rpc3.rpc3.progressbar = False
    try:
        with warnings.catch_warnings(action="ignore"):
            channels, _ = rpc3.read(str(path), strip=False)
            if not all(1e-9 < float(each.dt) < 1e6 for each in channels):
                raise Invalid(tr("its time step is impossible"))
            return [
                Channel(str(each.name), str(each.unit), each.time().astype(float), each.data.astype(float))
                for each in channels
            ]
    except Exception as error:  # a damaged header fails in many ways, deep in the library
        reason = str(error)[:200]
        if isinstance(error, KeyError):
            reason = tr("its header lacks {key}").format(key=error)
        if path.stat().st_size % 512:
            cause = tr("can't be read as RPC III: it is truncated, or {reason}")
        else:
            cause = tr("can't be read as RPC III: {reason}")
        raise CrashlabError(cause.format(reason=reason), source=path) from None
