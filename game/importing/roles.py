"""What a column may hold, and the words for it."""

from typing import NamedTuple

from game.words import tr, tr_later

ROLES = {
    "recorder": ("time", "speed", "brake", "throttle", "steering", "name"),
    "track": ("time", "x", "y", "latitude", "longitude", "heading", "speed", "accuracy", "name"),
}
QUANTITIES = {
    "time": "time",
    "speed": "speed",
    "x": "length",
    "y": "length",
    "steering": "angle",
    "heading": "angle",
}
UNITS = {
    "time": ("s", "ms", "ns", "days"),
    "speed": ("km/h", "mph", "m/s"),
    "length": ("m", "cm", "ft"),
    "angle": ("°", "rad"),
}


class RoleWords(NamedTuple):
    label: str
    noun: str  # within a sentence


ROLE_WORDS = {
    "time": RoleWords(tr_later("Time"), tr_later("time")),
    "speed": RoleWords(tr_later("Speed"), tr_later("speed")),
    "brake": RoleWords(tr_later("Brake"), tr_later("brake")),
    "throttle": RoleWords(tr_later("Throttle"), tr_later("throttle")),
    "steering": RoleWords(tr_later("Steering"), tr_later("steering")),
    "name": RoleWords(tr_later("Name"), tr_later("name")),
    "x": RoleWords(tr_later("X"), tr_later("x")),
    "y": RoleWords(tr_later("Y"), tr_later("y")),
    "latitude": RoleWords(tr_later("Latitude"), tr_later("latitude")),
    "longitude": RoleWords(tr_later("Longitude"), tr_later("longitude")),
    "heading": RoleWords(tr_later("Heading"), tr_later("heading")),
    "accuracy": RoleWords(tr_later("Accuracy"), tr_later("accuracy")),
}


def unit_name(unit: str) -> str:
    """The others are symbols."""
    return tr("days") if unit == "days" else unit
