"""What trailers did, in words."""

from typing import Any

from game.formats.wording.units import Units
from game.words import tr, tr_later

_FELT = 1.0  # m/s
_NOTES = {
    "sways": tr_later("{trailer} sways more and more, from {time:.2f} s."),
    "jackknifes": tr_later("{tow} jackknifes at {time:.2f} s, and folds by {angle:.0f}°."),
    "swings": tr_later("{trailer} swings out at {time:.2f} s, by up to {angle:.0f}°."),
}


def trailer_notes(summary: dict[str, Any]) -> list[str]:
    return [
        tr(words).format(trailer=name, tow=hitch["towed_by"], time=hitch[key], angle=hitch["most_angle"])
        for name, own in summary["vehicles"].items()
        if (hitch := own["hitch"])
        for key, words in _NOTES.items()
        if hitch[key] is not None
    ]


def jolt_notes(summary: dict[str, Any], units: Units) -> list[str]:
    """Where the hitch gives it more than any blow of its own."""
    words = tr("Through the hitch, the crash changes the velocity of {name} by {speed}.")
    return [
        words.format(name=name, speed=units.speed(jolt))
        for name, own in summary["vehicles"].items()
        if (jolt := own["jolt_through_hitch"] or 0.0) > max(own["delta_v"] or 0.0, _FELT)
    ]
