"""Meshes for traffic lights and signs."""

import math
from functools import lru_cache

from game.colours import Rgb
from game.formats.wording.units import UNITS
from game.render.meshes.mesh import HEADLAMP, Mesh, Shared, shared, spun, surface
from game.scenario.roads.control_site import Site
from game.scenario.roads.road import Aspect

_POST, _HOUSING = surface("#868c94"), surface("#22252a")
_WHITE, _RED = surface("#f4f4f0", HEADLAMP), surface("#cf2a27", HEADLAMP)  # reflective, so never dim
# Seven-segment digits: the middle of each stroke, to the left and up, and the strokes of each digit.
_STROKES = ((0, 1), (-1, 0.5), (-1, -0.5), (0, -1), (1, -0.5), (1, 0.5), (0, 0), (1e-6, 0.5), (1e-6, -0.5))
_DIGITS = ("012345", "12", "01346", "01236", "1256", "02356", "023456", "012", "0123456", "012356")
_GLYPHS = dict(zip("0123456789", _DIGITS)) | {"S": _DIGITS[5], "T": "078", "O": _DIGITS[0], "P": "01456"}
_LAMPS: dict[Aspect, tuple[float, Rgb]] = {
    "red": (3.95, (1.0, 0.13, 0.1)),
    "amber": (3.5, (1.0, 0.7, 0.05)),
    "green": (3.05, (0.15, 1.0, 0.45)),
}


@lru_cache(maxsize=4096)
def control_mesh(kind: str, site: Site) -> Shared:
    """The post beside a control. Its x axis points the way that the traffic goes."""
    mesh = Mesh()
    if kind != "crossing":
        mesh.turned([(0.07, 0), (0.06, 2.9)], 6, _POST)
    if kind == "light":
        mesh.box((0, 0, 3.5), (0.3, 0.5, 1.45), _HOUSING)
        for height, colour in _LAMPS.values():
            disc = spun([(0, -0.16), (0.17, -0.16)], 10)[..., [2, 0, 1]] + (0, 0, height)
            mesh.grid(disc, (*(0.25 * part for part in colour), 0))
    elif kind == "stop":
        _plate(mesh, 8, 0.5, 0.44, _RED, _WHITE)
        _lettering(mesh, "STOP", _WHITE, 0.6)
    elif kind == "give_way":
        _plate(mesh, 3, 0.62, 0.4, _WHITE, _RED)
    elif kind == "warning_sign":
        _plate(mesh, 3, -0.62, -0.44, _WHITE, _RED)
        mesh.box((-0.1, 0, 2.78), (0.01, 0.07, 0.26), _HOUSING)
        mesh.box((-0.1, 0, 2.57), (0.01, 0.07, 0.07), _HOUSING)
    elif kind == "speed_sign":
        _plate(mesh, 20, 0.55, 0.44, _WHITE, _RED)
        _lettering(mesh, str(posted_limit(site.line.road.speed_limit)), _HOUSING, 1.0)
    return shared(mesh.vertices(site.post, site.direction))


def _plate(mesh: Mesh, sides: int, outer: float, inner: float, middle: tuple, border: tuple) -> None:
    points = spun([(0, -0.09), (inner, -0.09), (outer, -0.09), (0, -0.06)], sides)[..., [2, 1, 0]]
    mesh.grid(points + (0, 0, 2.7), [[middle], [border], [_POST]])


def posted_limit(limit: float) -> int:
    """In km/h, unless only miles an hour make it a round number."""
    metric, us = (limit * units.per_metre_per_second for units in (UNITS["metric"], UNITS["us"]))
    return round(us if abs(math.remainder(us, 5)) < 0.02 < abs(math.remainder(metric, 5)) else metric)


def _lettering(mesh: Mesh, letters: str, ink: tuple, height: float) -> None:
    half, pen = 0.3 / (len(letters) + 1), 0.06 * height
    for place, letter in enumerate(letters):
        middle = 3 * half * ((len(letters) - 1) / 2 - place)
        for y, z in (_STROKES[int(stroke)] for stroke in _GLYPHS[letter]):
            size = (0.01, pen, 4 * pen) if y else (0.01, 2 * half + pen, pen)
            mesh.box((-0.1, middle + y * half, 2.7 + 3 * pen * z), size, ink)


def lit_lamp(site: Site, aspect: Aspect) -> tuple[tuple[float, float, float], Rgb]:
    height, colour = _LAMPS[aspect]
    place = site.post - 0.3 * site.direction
    return (place.real, place.imag, height), colour
