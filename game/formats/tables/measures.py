"""The units that files name, and what each is in SI."""

import math
import re
from typing import NamedTuple

from game.constants import GRAVITY
from game.words import tr_later

_KINDS = {
    "length": {
        "m metre meter": 1.0,
        "mm": 1e-3,
        "cm": 0.01,
        "km": 1e3,
        "um µm μm": 1e-6,
        "ft feet foot": 0.3048,
        "in inch inches": 0.0254,
        "yd": 0.9144,
    },
    "time": {
        "s sec second": 1.0,
        "ms msec millisecond millis": 1e-3,
        "us µs μs microsecond": 1e-6,
        "ns nanosecond": 1e-9,
        "min": 60.0,
        "day": 86_400.0,
    },
    "speed": {
        "m/s m/sec mps meters/second metres/second": 1.0,
        "km/h kmh kph kmph km/hr kilometers/hour": 1 / 3.6,
        "mph mi/h miles/hour": 0.44704,
        "ft/s fps": 0.3048,
        "kn kt knot": 1852 / 3600,
    },
    "acceleration": {
        "m/s2 m/s/s m/sec2 ms-2": 1.0,
        "mm/s2 mm/sec2": 1e-3,
        "g": GRAVITY,
        "ft/s2": 0.3048,
        "in/s2": 0.0254,
    },
    "force": {"n newton": 1.0, "kn": 1e3, "dan": 10.0, "lbf lb": 4.4482216, "kgf": GRAVITY},
    "moment": {
        "nm n-m": 1.0,
        "nmm n-mm": 1e-3,
        "knm kn-m": 1e3,
        "lbfft ftlbf ft-lb lb-ft lbf-ft": 1.3558179,
        "lbfin inlbf": 0.11298483,
    },
    "mass": {"kg": 1.0, "t": 1e3, "lb": 0.45359237},
    "angle": {"° deg degree": 1.0, "rad": 180 / math.pi},
    "share": {"% percent pct": 0.01},
}
_SIZES = {
    kind: {name: size for names, size in units.items() for name in names.split()}
    for kind, units in _KINDS.items()
}
_TWO_UNITS = re.compile(r"(|.*?[ ,]|.*?(?=[(\[]))[(\[]? ?([\w/]+)[)\]]? ?[(\[] ?([\w/]+)[ )\]]+")
QUANTITY_NAMES = {
    "length": tr_later("length"),
    "time": tr_later("time"),
    "speed": tr_later("speed"),
    "acceleration": tr_later("acceleration"),
    "force": tr_later("force"),
    "moment": tr_later("moment"),
    "mass": tr_later("mass"),
    "angle": tr_later("angle"),
    "share": tr_later("share"),
}
SI = {
    "length": "m",
    "time": "s",
    "speed": "m/s",
    "acceleration": "m/s²",
    "force": "N",
    "moment": "N m",
    "mass": "kg",
    "angle": "°",
    "share": "",
}


class Named(NamedTuple):
    name: str
    unit: str


def size_of(unit: str, kind: str) -> float | None:
    """None unless it is a unit of that kind."""
    plain = re.sub(r"[\s^*·.()\[\]]", "", unit.casefold()).replace("²", "2")
    return _SIZES[kind].get(plain) or (_SIZES[kind].get(plain.removesuffix("s")) if len(plain) > 2 else None)


def kind_of(unit: str) -> str | None:
    return next((kind for kind in reversed(_SIZES) if size_of(unit, kind)), None)


def two_units(heading: str) -> tuple[str, str, str] | None:
    """The name and both units of "Speed (MPH [km/h])", "Speed MPH [km/h]" or "Speed (mph) (km/h)"."""
    found = _TWO_UNITS.fullmatch(" ".join(heading.split())[-200:])
    if found and kind_of(found[2]) and kind_of(found[2]) == kind_of(found[3]):
        return found[1].strip(" ,"), found[2], found[3]
    return None


def split_unit(heading: str) -> Named:
    """As in "Speed (km/h)", "speed [km/h]", "speed, km/h" or "speed_kmh"."""
    heading = " ".join(heading.split())
    if both := two_units(heading):
        return Named(both[0], both[1])
    if found := re.fullmatch(r"(.*?) ?[(\[]([^()\[\]]*)[)\]]", heading):
        return Named(found[1], found[2].strip())
    for cut in re.finditer(r"(?: in |, ?| / |[ _])", heading):
        if cut.start() and kind_of(unit := heading[cut.end() :].replace("_", "/")):
            return Named(heading[: cut.start()], unit)
    return Named(heading, "")
