"""Touches too slight to speak for a crash in which a vehicle also lands hard or rolls over."""

from typing import Any

from game.formats.wording.names import name_in
from game.words import tr

_SLIGHT = 0.5  # m/s of delta-V


def weighty_collisions(summary: dict[str, Any]) -> list[dict[str, Any]]:
    """All but the brushes."""
    shaken = _shaken(summary)
    return [each for each in summary["collisions"] if not _is_brush(each, shaken)]


def brush_notes(summary: dict[str, Any]) -> list[str]:
    """The first of each pair."""
    notes, shaken = dict[tuple[str, ...], str](), _shaken(summary)
    for collision in summary["collisions"]:
        if _is_brush(collision, shaken):
            if len(collision["vehicles"]) == 1:
                note = tr("{name} only brushes the {other}, at {time:.2f} s.")
            else:
                note = tr("{name} only brushes {other}, at {time:.2f} s.")
            name, other = (name_in(summary, each) for each in collision["between"])
            notes.setdefault((name, other), note.format(name=name, other=other, time=collision["t"]))
    return list(notes.values())


def _shaken(summary: dict[str, Any]) -> set[str]:
    landed = {each["between"][0] for each in summary["collisions"] if each["kind"] != "impact"}
    return landed | {name for name, each in summary["vehicles"].items() if each["overturn"]}


def _is_brush(collision: dict[str, Any], shaken: set[str]) -> bool:
    parties = collision["vehicles"]
    if collision["kind"] != "impact" or collision["broke"] or shaken.isdisjoint(parties):
        return False
    return all(each["delta_v"] < _SLIGHT for each in parties.values())
