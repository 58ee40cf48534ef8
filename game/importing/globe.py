"""From latitude and longitude to metres. A place on the globe is longitude + i latitude."""

import re
from collections.abc import Callable

import numpy as np

from game.errors import CrashlabError
from game.scenario.edits.parts import made
from game.scenario.scenario import Origin
from game.words import tr

_RADIUS, _ECCENTRICITY_SQUARED = 6_378_137.0, 6.69437999014e-3  # of WGS 84; m


def _from_the_centre(north: np.ndarray, east: np.ndarray) -> tuple[np.ndarray, ...]:
    across = _RADIUS / np.sqrt(1 - _ECCENTRICITY_SQUARED * np.sin(north) ** 2)
    ring = across * np.cos(north)
    return ring * np.cos(east), ring * np.sin(east), across * (1 - _ECCENTRICITY_SQUARED) * np.sin(north)


def projection(origin: Origin) -> Callable[[np.ndarray], np.ndarray]:
    """It keeps distances from the origin, and all others to a millionth within 20 km."""
    north = np.radians(origin.latitude)
    home = _from_the_centre(np.array(north), np.array(0.0))

    def in_metres(places: np.ndarray) -> np.ndarray:
        there = _from_the_centre(np.radians(places.imag), np.radians(places.real - origin.longitude))
        out, east, up = (each - own for each, own in zip(there, home))
        way = east + 1j * (up * np.cos(north) - out * np.sin(north))
        chord = np.sqrt(out**2 + east**2 + up**2)
        return 2 * _RADIUS * np.arcsin(np.minimum(chord / (2 * _RADIUS), 1)) * np.exp(1j * np.angle(way))

    return in_metres


def origin_at(place: complex) -> Origin:
    return made(Origin, latitude=round(float(place.imag), 7), longitude=round(float(place.real), 7))


def read_origin(text: str) -> Origin:
    """As a web map copies it."""
    number = r"([-+]?\d{1,3}(?:\.\d+)?)\s*°?\s*"
    if not (found := re.fullmatch(rf"{number}([ns]?)\s*[,;/ ]\s*{number}([ew]?)", text.strip().lower())):
        cause = tr('"{text}" is not a latitude and a longitude, such as 51.5072, -0.1276')
        raise CrashlabError(cause.format(text=text[:40]))
    north, east = (float(found[at]) * (-1 if found[at + 1] in ("s", "w") else 1) for at in (1, 3))
    return origin_at(complex(east, north))
