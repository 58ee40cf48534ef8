"""The distances and angles of the workings by hand, laid out on a diagram's page."""

import cmath
import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import shapely

from game.analysis.reconstruction.by_hand.working import Bearing, Distance

_TICK, _ARROW, _RADIUS, _EAST = 5, 10, 24, 44  # px
_LETTER, _LINE = 7.0, 17.0  # px
_AROUND = np.outer(np.arange(22, 220, 14), np.exp(1j * np.linspace(0, math.tau, 16, endpoint=False))).ravel()


def dimensions(
    distances: Iterable[Distance],
    bearings: Iterable[Bearing],
    notes: Iterable[tuple[complex, str]],
    on_page: Callable[[Any], Any],
    taken: list[np.ndarray],
    room: shapely.Polygon,
) -> dict[str, Any]:
    """Lines, as points on the page, and labels that keep clear of those and of the `taken` outlines."""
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
    shapes: list[shapely.Geometry] = [shapely.LineString(_points(each)) for each in lines]
    shapes += [shapely.MultiPoint(_points(each)).convex_hull for each in taken]
    labels = [_placed(at, words, shapes, room) for at, words in wanted]
    return {"rules": rules, "guides": [_path(each) for each in guides], "labels": labels}


def _points(places: Any) -> list[tuple[float, float]]:
    return [(each.real, each.imag) for each in places]


def _path(places: Any) -> str:
    return "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in _points(places))


def _placed(at: complex, words: str, shapes: list[shapely.Geometry], room: shapely.Polygon) -> dict[str, Any]:
    """At the nearest clear place, with a leader line. It joins the `shapes`."""
    half = complex(_LETTER * len(words), _LINE) / 2
    outwards = _AROUND / np.abs(_AROUND)
    middles = at + _AROUND + half.real * outwards.real.round(1)
    boxes = shapely.box(*(f(middles + sign * half) for sign in (-1, 1) for f in (np.real, np.imag)))
    is_clear = shapely.within(boxes, room) & ~shapely.intersects(boxes, shapely.GeometryCollection(shapes))
    best = int(np.argmax(is_clear))
    leader = shapely.shortest_line(shapely.Point(at.real, at.imag), boxes[best])
    shapes += [boxes[best], leader]
    ends = shapely.get_coordinates(leader) @ np.array([1, 1j])
    return {"at": np.round(middles[best], 1), "words": words, "leader": _path(ends)}
