"""The distances and angles of the workings by hand, laid out on a diagram's page."""

import cmath
import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import shapely

from game.analysis.reconstruction.by_hand.working import Bearing, Distance
from game.share.diagram.sheet import path_of, shape_of

_TICK, _ARROW, _RADIUS, _EAST = 5, 10, 24, 44  # px
_LETTER, _LINE = 7.0, 17.0  # px
_AROUND = np.outer(np.arange(22, 220, 14), np.exp(1j * np.linspace(0, math.tau, 16, endpoint=False))).ravel()


def dimensions(
    distances: Iterable[Distance],
    bearings: Iterable[Bearing],
    notes: Iterable[tuple[complex, str]],
    on_page: Callable[[Any], Any],
    taken: list[shapely.Geometry],
    room: shapely.Geometry,
) -> dict[str, Any]:
    """Lines on the page, and labels that keep clear of those and of the `taken`, which they join."""
    rules, guides, wanted = [], [], []
    for distance in distances:
        start, end = on_page(distance.start), on_page(distance.end)
        tick = _TICK * 1j * cmath.rect(1, cmath.phase(end - start))
        rules.append({"ends": (start, end), "words": distance.words})
        guides += [[each - tick, each + tick] for each in (start, end)]
        wanted.append((start + 0.6 * (end - start), distance.words))
    for bearing in bearings:
        tail, place = on_page(bearing.tail), on_page(bearing.place)
        angle = math.radians(math.remainder(bearing.degrees, 360))
        way = cmath.rect(1, -angle)  # the page's y is downwards
        tip = place if bearing.arrives else place + _EAST * way
        arc = tail + _RADIUS * np.exp(-1j * np.linspace(0, angle, 25))
        barbs = [tip - _ARROW * way * (1 + 0.4j), tip, tip - _ARROW * way * (1 - 0.4j)]
        guides += [[tail + _EAST, tail, tip], barbs, arc.tolist()]
        wanted.append((complex(arc[len(arc) // 2]), bearing.words))
    wanted += [(on_page(place), words) for place, words in notes]
    lines = [*guides, *(each["ends"] for each in rules)]
    taken += map(shape_of, lines)
    labels = [_placed(at, words, taken, room) for at, words in wanted]
    return {"rules": rules, "guides": list(map(path_of, guides)), "labels": labels}


def clear_place(
    at: complex, half: complex, shapes: list[shapely.Geometry], room: shapely.Geometry
) -> tuple[complex, shapely.Geometry]:
    """The middle and the outline of the nearest box of that half size which touches none of the shapes."""
    outwards = _AROUND / np.abs(_AROUND)
    middles = at + _AROUND + half.real * outwards.real.round(1)
    boxes = shapely.box(*(f(middles + sign * half) for sign in (-1, 1) for f in (np.real, np.imag)))
    is_clear = shapely.within(boxes, room) & ~shapely.intersects(boxes, shapely.GeometryCollection(shapes))
    best = int(np.argmax(is_clear))
    return complex(middles[best]), boxes[best]


def _placed(
    at: complex, words: str, shapes: list[shapely.Geometry], room: shapely.Geometry
) -> dict[str, Any]:
    """With a leader line. It joins the `shapes`."""
    middle, box = clear_place(at, complex(_LETTER * len(words), _LINE) / 2, shapes, room)
    leader = shapely.shortest_line(shapely.Point(at.real, at.imag), box)
    shapes += [box, leader]
    ends = shapely.get_coordinates(leader) @ np.array([1, 1j])
    return {"at": np.round(middle, 1), "words": words, "leader": path_of(ends)}
