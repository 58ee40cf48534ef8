"""The map symbols of landforms, bridges, tunnels and street furniture, and the key to them."""

import math
from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

import numpy as np
import shapely

from game.formats.wording.units import Units
from game.scenario.footprint import Footprint
from game.scenario.ground.landforms import Plot, Strip
from game.scenario.obstacle import Obstacle
from game.scenario.scenario import Scenario
from game.share.diagram.sheet import PAGE, Sheet, path_of, points_of, shape_of
from game.words import local_numbers, tr, tr_later

Lines = list[np.ndarray]  # on the page

_HACHURE, _POST, _WING = 8.0, 16.0, 7.0  # px apart; px apart; px long
_CIRCLE = np.exp(1j * np.linspace(0, math.tau, 17))
_SAMPLE, _SAMPLE_HALF = np.array([-14, 14], complex), 6.0  # px, of a symbol in the key


class Symbol(NamedTuple):
    """Its lines come from a middle line and half a width, both on the page."""

    title: str
    draw: Callable[[np.ndarray, float], Lines]
    ink: str
    fill: str = "none"
    weight: float = 1.0
    dashes: str = "none"
    is_buried: bool = False  # roads are drawn over it


def _across(line: np.ndarray) -> np.ndarray:
    return 1j * np.exp(1j * np.angle(np.gradient(line)))


def _ticks(line: np.ndarray, apart: float, reach: float) -> Iterator[tuple[complex, complex]]:
    """Evenly spaced places and their normals, as far as they are within `reach` of the page."""
    shown = shapely.intersection(shapely.segmentize(shape_of(line), 1e4), PAGE.buffer(reach))
    for part in shapely.get_parts(shapely.line_merge(shown, directed=True)):
        count = max(round(part.length / apart), 1)
        stations = (np.arange(count) + 0.5) * part.length / count
        before, after = (
            shapely.get_coordinates(shapely.line_interpolate_point(part, stations + each)) @ [1, 1j]
            for each in (-0.01, 0.01)
        )
        yield from zip(before.tolist(), (1j * np.exp(1j * np.angle(after - before))).tolist())


def _rim(line: np.ndarray, half: float) -> Lines:
    rings = shapely.get_rings(shapely.get_parts(shape_of(line).buffer(half)))
    return [points_of(ring) for ring in rings]


def _hachures(line: np.ndarray, top: float, foot: float) -> Lines:
    """Wedges that point down both sides, long and short by turns."""
    wedges = []
    for count, (place, normal) in enumerate(_ticks(line, _HACHURE, max(top, foot))):
        tip = top + (foot - top) * (0.5 if count % 2 else 0.9)
        for side in (normal, -normal):
            wedges.append(place + side * np.array([top + 0.6j, tip, top - 0.6j]))
    return wedges


def _ditch(line: np.ndarray, half: float) -> Lines:
    return [*_rim(line, half), line, *_hachures(line, half, 0)]


def _embankment(line: np.ndarray, half: float) -> Lines:
    return [*_rim(line, half / 6), *_hachures(line, half / 6, half)]


def _box(line: np.ndarray, half: float) -> np.ndarray:
    side = _across(line)[0] * half
    return np.array([line[0] + side, line[1] + side, line[1] - side, line[0] - side, line[0] + side])


def _hump(line: np.ndarray, half: float) -> Lines:
    """With the triangles that are painted on one."""
    side, middle = _across(line)[0] * half, line.mean()
    triangles = (
        [end + (at - 0.25) * side, middle + at * side, end + (at + 0.25) * side]
        for end, at in zip(line, (0.5, -0.5))
    )
    return [_box(line, half), *map(np.array, triangles)]


def _ramp(line: np.ndarray, half: float) -> Lines:
    """Two lines meet at its high end."""
    box = _box(line, half)
    return [box, np.array([box[0], line[1], box[3]])]


def _island(line: np.ndarray, half: float) -> Lines:
    kerb = min(3.0, half / 2, abs(line[1] - line[0]) / 4)
    return [_box(line, half), _box(line - 1j * kerb * _across(line) * [1, -1], half - kerb)]


def sides_of(line: np.ndarray, half: float) -> Lines:
    """Both run the same way round it."""
    across = half * _across(line)
    return [line + across, (line - across)[::-1]]


def winged(side: np.ndarray, first: bool = True, last: bool = True) -> np.ndarray:
    """A side of a bridge, with these ends splayed outwards."""
    start, end = side[[0, -1]] + _WING * np.sqrt(0.5) * _across(side)[[0, -1]] * [1 + 1j, 1 - 1j]
    if first:
        side = np.r_[start, side]
    return np.r_[side, end] if last else side


def _bridge(line: np.ndarray, half: float) -> Lines:
    return list(map(winged, sides_of(line, half)))


def _tunnel(line: np.ndarray, half: float) -> Lines:
    return [_box(line, half)]


def _fence(line: np.ndarray, _half: float) -> Lines:
    crosses = (
        place + normal * np.array([-arm, arm])
        for place, normal in _ticks(line, _POST, 0)
        for arm in (3 + 3j, 3 - 3j)
    )
    return [line, *crosses]


def _lamp_post(line: np.ndarray, _half: float) -> Lines:
    rays = (line.mean() + way * np.array([4, 8]) for way in _CIRCLE[:-1:2])
    return [line.mean() + 4 * _CIRCLE, *rays]


def _sign_post(line: np.ndarray, _half: float) -> Lines:
    return [line.mean() + 2 * _CIRCLE, line.mean() + np.array([0, -7j, -5 - 7j, -15j, 5 - 7j, -7j])]


def _contour(line: np.ndarray, _half: float) -> Lines:
    return [np.linspace(line[0], line[1], 13) + 3j * np.sin(np.linspace(0, math.tau, 13))]


def _arrow(line: np.ndarray, _half: float) -> Lines:
    back = 1j * _across(line)[0]
    return [line, line[1] + back * np.array([9 + 4j, 0, 9 - 4j])]


_DARK, _EARTH = "#2f333a", "#8a6a3f"
SYMBOLS = {
    "contour": Symbol(tr_later("Contour, every {interval}"), _contour, "#b5814a"),
    "gradient": Symbol(tr_later("Gradient, pointing downhill"), _arrow, "#a8420f", weight=2.2),
    "ditch": Symbol(tr_later("Ditch"), _ditch, "#4f8296", is_buried=True),
    "embankment": Symbol(tr_later("Embankment"), _embankment, _EARTH, is_buried=True),
    "hump": Symbol(tr_later("Speed hump"), _hump, _DARK, "#f3e3a8"),
    "ramp": Symbol(tr_later("Ramp, pointing up"), _ramp, _DARK, "#ecd2b4"),
    "island": Symbol(tr_later("Traffic island"), _island, "#5d6169", "#eeece6"),
    "deck": Symbol(tr_later("Bridge"), _bridge, _DARK, weight=2.2),
    "tunnel": Symbol(tr_later("Tunnel"), _tunnel, "#5d6169", weight=1.6, dashes="8 5"),
    "fence": Symbol(tr_later("Fence"), _fence, "#5c4326", weight=1.3),
    "lamp_post": Symbol(tr_later("Lamp post"), _lamp_post, _DARK, "#ffe27a", 1.3),
    "sign_post": Symbol(tr_later("Sign post"), _sign_post, _DARK, "#ffffff", 1.3),
}


class Mark(NamedTuple):
    kind: str
    lines: Lines

    @property
    def symbol(self) -> Symbol:
        return SYMBOLS[self.kind]

    @property
    def path(self) -> str:
        return "".join(map(path_of, self.lines))


def mark(kind: str, line: np.ndarray, half: float = 0.0) -> Mark:
    return Mark(kind, SYMBOLS[kind].draw(line, half))


def has_symbol(obstacle: Obstacle) -> bool:
    """Any other is drawn as its outline."""
    return obstacle.kind in SYMBOLS


def marks_of(scenario: Scenario, sheet: Sheet) -> list[Mark]:
    """Those that reach the page, in the order in which they are drawn."""
    return [
        mark(kind, sheet.exactly_at(line), half * sheet.scale)
        for kind, line, half in _features(scenario)
        if kind in SYMBOLS and shape_of(sheet.exactly_at(line)).distance(PAGE) <= half * sheet.scale
    ]


def _features(scenario: Scenario) -> Iterator[tuple[str, np.ndarray, float]]:
    for form in scenario.landforms:
        if isinstance(form, Strip):
            yield form.kind, form.line, form.width / 2
        elif isinstance(form, Plot):
            yield form.kind, _axis(form.footprint), form.width / 2
    for obstacle in filter(has_symbol, scenario.obstacles):
        yield obstacle.kind, _axis(obstacle.footprint), 0.0


def _axis(box: Footprint) -> np.ndarray:
    return np.array([box.at(-1), box.at(1)])


def key_to(kinds: Collection[str], interval: float, units: Units) -> list[dict[str, Any]]:
    """A row for each kind. `interval` is the m between contours."""
    every = local_numbers(f"{interval * units.per_metre:g} {units.length_unit}")
    return [
        {"mark": mark(kind, _SAMPLE, _SAMPLE_HALF), "words": tr(symbol.title).format(interval=every)}
        for kind, symbol in SYMBOLS.items()
        if kind in kinds
    ]
