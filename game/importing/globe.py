"""From latitude and longitude to metres. A place on the globe is longitude + i latitude."""

import re
from collections.abc import Callable

import numpy as np

from game.errors import CrashlabError
from game.scenario.edits.parts import made
from game.scenario.scenario import Origin
from game.words import tr


def projection(origin: Origin) -> Callable[[np.ndarray], np.ndarray]:
    """It keeps distances from the origin, and all others to a millionth within 20 km."""
    from pyproj import Proj

    project = Proj(proj="aeqd", lat_0=origin.latitude, lon_0=origin.longitude, ellps="WGS84")

    def in_metres(places: np.ndarray) -> np.ndarray:
        x, y = project(places.real.tolist(), places.imag.tolist())
        return np.array(x) + 1j * np.array(y)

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
