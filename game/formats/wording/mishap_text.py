"""A vehicle's events in words."""

from typing import Any

from game.formats.wording.units import Units
from game.words import tr, tr_later

_TYRES = {
    "1L": tr_later("{name}'s front left tyre blows out at {time:.2f} s."),
    "1R": tr_later("{name}'s front right tyre blows out at {time:.2f} s."),
    "L": tr_later("{name}'s left tyre on axle {axle} blows out at {time:.2f} s."),
    "R": tr_later("{name}'s right tyre on axle {axle} blows out at {time:.2f} s."),
    "": tr_later("{name}'s tyre on axle {axle} blows out at {time:.2f} s."),
}
_DOORS = {
    "left": tr_later("{name}'s left door opens at {time:.2f} s."),
    "right": tr_later("{name}'s right door opens at {time:.2f} s."),
}
_OTHERS = {
    "brake_failure": tr_later("{name}'s brakes fail at {time:.2f} s."),
    "brakes_lock": tr_later("{name}'s brakes lock at {time:.2f} s."),
    "falls_asleep": tr_later("{name}'s driver falls asleep at {time:.2f} s."),
    "aquaplanes": tr_later("{name} aquaplanes at {time:.2f} s, at {speed}."),
    "esc": tr_later("{name}'s stability control steps in at {time:.2f} s."),
    "aeb": tr_later("{name} brakes automatically at {time:.2f} s."),
}


def mishap_notes(summary: dict[str, Any], units: Units) -> list[str]:
    told = [(name, event, each) for name, each in summary["vehicles"].items() for event in each["events"]]
    told.sort(key=lambda each: each[1]["t"])
    return [_sentence(name, event, own, units) for name, event, own in told]


def _sentence(name: str, event: dict[str, Any], own: dict[str, Any], units: Units) -> str:
    kind, axle = event["kind"], event.get("axle")
    if kind == "blow_out":
        wheel = event["wheel"].rstrip("LR") if own["exposed"] == "rider" else event["wheel"]
        axle = wheel.rstrip("LR")
        has_a_front = wheel in _TYRES and not own["hitch"]
        words = tr(_TYRES[wheel if has_a_front else wheel.removeprefix(axle)])
    elif kind == "door_opens":
        words = tr(_DOORS[event["side"]])
    elif kind == "aeb" and any(
        each["kind"] == "brake_failure" and each["t"] <= event["t"] for each in own["events"]
    ):
        words = tr("{name} tries to brake automatically at {time:.2f} s.")
    elif axle:
        words = tr("The brakes on {name}'s axle {axle} lock at {time:.2f} s.")
    else:
        words = tr(_OTHERS[kind])
    return words.format(name=name, time=event["t"], axle=axle, speed=units.speed(event.get("speed", 0.0)))
