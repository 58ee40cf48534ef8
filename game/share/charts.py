"""Graphs for the reports and the worksheets, as SVG pictures."""

import base64
from collections.abc import Sequence
from itertools import cycle
from typing import Literal, NamedTuple

import numpy as np

from game.analysis.what_if.sweep import Sweep
from game.formats.wording.ticks import ticks
from game.formats.wording.units import Units
from game.share.pages import page
from game.teaching.graphs import Line, thinned
from game.words import tr

_SIZE, _LEFT, _FOOT, _EDGE, _ROW = (440, 260), 60, 42, 12, 16  # pixels
_DASHES = ("none", "7 3", "9 3 2 3", "2 3", "9 2 2 2 2 2")
_LONGEST_NAME, _LETTER = 24, 7
_STROKES = {"line": "L{},{}", "area": "L{},{}", "dots": "M{},{}h0", "crosses": "M{},{}m-2,-2l4,4m0,-4l-4,4"}


class _Series(NamedTuple):
    x: np.ndarray
    y: np.ndarray
    ink: str
    shape: Literal["line", "area", "dots", "crosses"] = "line"
    width: float = 1.0
    dashes: str = "none"
    name: str = ""


def data_address(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _span(columns: Sequence[np.ndarray]) -> np.ndarray:
    """With a margin."""
    values = np.concatenate([[], *columns])
    values = values[np.isfinite(values)]
    low, high = (values.min(), values.max()) if len(values) else (0.0, 0.0)
    margin = 0.03 * (high - low) if high - low > 1e-6 * abs(high) + 1e-12 else 0.05 * abs(high) + 0.05
    return np.array([low - margin, high + margin])


def _chart(
    labels: tuple[str, str],
    every: Sequence[_Series],
    by_ratio: bool = False,
    to_scale: bool = False,
    size: tuple[int, int] = _SIZE,
) -> str:
    named, right, foot = [each for each in every if each.name], size[0] - _EDGE, size[1] - _FOOT
    pitch = 45 + _LETTER * max((len(each.name) for each in named), default=0)
    across = max((right - _LEFT) // pitch, 1)
    # Above the plot, where it hides no data.
    legend = [
        (each, _LEFT + at % across * pitch, _EDGE + at // across * _ROW) for at, each in enumerate(named)
    ][: 6 * across]
    top, scaled = _EDGE + (legend[-1][2] if legend else 0), np.log10 if by_ratio else np.asarray
    xs, ys = _span([scaled(each.x) for each in every]), _span([each.y for each in every])
    if to_scale:
        half = np.array([-0.5, 0.5]) * max(np.ptp(xs) / (right - _LEFT), np.ptp(ys) / (foot - top))
        xs, ys = xs.mean() + half * (right - _LEFT), ys.mean() + half * (foot - top)

    def x_of(x: np.ndarray | float) -> np.ndarray:
        return np.asarray(np.interp(scaled(x), xs, (_LEFT, right))).round(1)

    def y_of(y: np.ndarray | float) -> np.ndarray:
        return np.asarray(np.interp(y, ys, (foot, top))).round(1)

    def path_of(series: _Series) -> str:
        places = np.c_[x_of(series.x), y_of(series.y)]
        strokes = (
            _STROKES[series.shape].format(*each) for each in places[np.isfinite(places).all(1)].tolist()
        )
        return "M" + path[1:] if (path := "".join(strokes)) else ""

    first, last = 10**xs if by_ratio else xs
    picture = page(
        "chart.svg",
        **{"size": size, "left": _LEFT, "right": right, "top": top, "foot": foot},
        labels=labels,
        legend=legend,
        across=[(x_of(x), words) for x, words in ticks(first, last, 8, by_ratio).items()],
        up=[(y_of(y), words) for y, words in ticks(ys[0], ys[1], max((foot - top) // 24, 5)).items()],
        drawn=[(each, path_of(each)) for each in every],
    )
    return data_address("svg+xml", picture.encode(errors="replace"))


def line_chart(
    labels: tuple[str, str], lines: Sequence[Line], by_ratio: bool = False, size: tuple[int, int] = _SIZE
) -> str:
    """Each line has its own dashes, for printers with no colour."""
    every = []
    for line, dashes in zip(map(thinned, lines), cycle(_DASHES)):
        ink = (
            "#" + bytes(round(255 * each) for each in line.colour).hex()
            if min(line.colour) < 0.6
            else "#777c85"
        )
        width = 0.8 if np.abs(np.diff(line.y)).sum() > 20 * np.ptp(line.y) else 2.0
        every.append(_Series(line.x, line.y, ink, "line", width, dashes, line.name[:_LONGEST_NAME]))
    return _chart(labels, every, by_ratio, size=size)


def sweep_charts(tally: Sweep, units: Units) -> list[tuple[str, str]]:
    labels, points = tally.map_of(tally.sample, units)
    crashes = np.array([trial.crashes for _, trial in tally.sample])
    marks = [
        _Series(points[crashes, 0], points[crashes, 1], "#d8342c", "crosses"),
        _Series(points[~crashes, 0], points[~crashes, 1], "#2f9e5b", "dots", 2.5),
    ]
    charts = [(tr("Crosses crash, and dots don't"), _chart(labels, marks))]
    if tally.crashes:
        edges, counts = tally.histogram(tally.hardness, 24)
        label = tr("delta-V, {unit}") if tally.hardness == "delta_v" else tr("impact speed, {unit}")
        speeds = edges.repeat(2) * units.per_metre_per_second
        stairs = _Series(speeds, np.r_[0, counts.repeat(2), 0], "#e0a020", "area")
        rests = np.array([place for _, trial in tally.sample for _, place in trial.rests])
        cloud = _Series(rests.real, rests.imag, "#1b2029", "dots", 2.5)
        compass = tr("east, {unit}").format(unit="m"), tr("north, {unit}").format(unit="m")
        charts += [
            (tr("How hard they hit"), _chart((label.format(unit=units.speed_unit), tr("crashes")), [stairs])),
            (tr("Where they come to rest"), _chart(compass, [cloud], to_scale=True)),
        ]
    return charts
