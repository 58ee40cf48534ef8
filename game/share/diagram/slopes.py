"""Contours with their heights, and the gradient where the crash happens."""

import math
from typing import NamedTuple

import numpy as np
import shapely
from contourpy import contour_generator

from game.formats.wording.units import Units
from game.scenario.scenario import Scenario
from game.share.diagram.dimensions import clear_place
from game.share.diagram.sheet import HEIGHT, ROUND, WIDTH, Sheet, points_of, shape_of
from game.share.diagram.symbols import SYMBOLS, Mark, mark
from game.simulation.land import land_of
from game.words import local_numbers

_CELL, _ARROW = 4, 46  # px
_MOST_LEVELS, _CLOSEST = 14, 0.2  # and m between them
_APART, _NOT_CROWDED = 7.0, 0.95  # px between contours, on that share of the page
_PLAIN = 0.02  # of the page; ground that is level over more has no one line at its height
_SHORTEST, _LABEL = 60.0, complex(44, 16)  # px, of a contour that is labelled, and of its label


class Label(NamedTuple):
    at: complex
    words: str


class Contours(NamedTuple):
    interval: float  # m
    lines: dict[float, list[np.ndarray]]  # on the page, by height

    @property
    def marks(self) -> list[Mark]:
        return [Mark("contour", lines) for lines in self.lines.values()]


def contours_of(scenario: Scenario, sheet: Sheet, hidden: shapely.Geometry, units: Units) -> Contours:
    """Of the ground and the roads on it. A landform that has a symbol is left to that."""
    landforms = tuple(each for each in scenario.landforms if each.kind not in SYMBOLS)
    land = land_of(scenario.model_copy(update={"landforms": landforms})).bare
    if land.is_flat:
        return Contours(0.0, {})
    across, down = np.arange(0, WIDTH + 1, _CELL), np.arange(0, HEIGHT + 1, _CELL)
    pixels = across + 1j * down[:, None]
    heights = land.heights(sheet.on_ground(pixels.ravel())).reshape(pixels.shape)
    intervals = ROUND / units.per_metre
    steep = np.quantile(np.hypot(*np.gradient(heights, _CELL)), _NOT_CROWDED)  # m for each px
    least = max(np.ptp(heights) / _MOST_LEVELS, _CLOSEST, min(steep * _APART, np.ptp(heights) / 4))
    interval = float(intervals[intervals >= least][0])
    generator, lines = contour_generator(across, down, heights), {}
    for count in range(math.ceil(heights.min() / interval), math.floor(heights.max() / interval) + 1):
        level = count * interval
        if np.mean(np.abs(heights - level) < 1e-4) < _PLAIN:
            found = shapely.MultiLineString(list(map(np.asarray, generator.lines(level))))
            shown = shapely.get_parts(found.simplify(0.2).difference(hidden))
            lines[level] = [points_of(each) for each in shown if each.length > _CELL]
    return Contours(interval, {level: each for level, each in lines.items() if each})


def contour_labels(
    contours: Contours, taken: list[shapely.Geometry], room: shapely.Geometry, units: Units
) -> list[Label]:
    """One on each line that has a clear place, a little before its middle if it can."""
    labels, busy = [], shapely.STRtree(taken)
    boxes: list[shapely.Geometry] = []
    shares = sorted(np.linspace(0.02, 0.98, 49).tolist(), key=lambda share: abs(share - 0.3))
    for level, lines in contours.lines.items():
        for line in (each for each in map(shape_of, lines) if each.length > _SHORTEST):
            for point in shapely.line_interpolate_point(line, shares, normalized=True):
                x, y, half = point.x, point.y, _LABEL / 2
                box = shapely.box(x - half.real, y - half.imag, x + half.real, y + half.imag)
                if (
                    box.within(room)
                    and not len(busy.query(box, "intersects"))
                    and not any(map(box.intersects, boxes))
                ):
                    boxes.append(box)
                    words = local_numbers(f"{round(level * units.per_metre, 6) + 0.0:g} {units.length_unit}")
                    labels.append(Label(complex(round(x, 1), round(y, 1)), words))
                    break
    return labels


def gradient_arrow(
    slope: complex, near: complex, taken: list[shapely.Geometry], room: shapely.Geometry
) -> tuple[Mark, Label]:
    """At the clear place nearest to a point of the page. It joins the `taken`."""
    downhill = -slope.conjugate() / abs(slope)  # the page's y is downwards
    middle, box = clear_place(near, complex(_ARROW + 26, _ARROW + 12) / 2, taken, room)
    taken.append(box)
    beside = 1j * downhill * math.copysign(1, -downhill.real)
    beside = complex(17 * beside.real, 8 * beside.imag)
    arrow = mark("gradient", middle - beside / 2 + downhill * _ARROW / 2 * np.array([-1, 1]))
    return arrow, Label(complex(np.round(middle + beside, 1)), local_numbers(f"{abs(slope):.1%}"))
