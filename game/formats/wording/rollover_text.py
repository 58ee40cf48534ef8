"""Rollovers, hard landings and what broke, in words."""

from typing import Any

from game.formats.wording.names import name_in
from game.formats.wording.units import Units, energy
from game.simulation.results.injury import DENTED_ROOF
from game.words import local_numbers, tr, tr_later

_FEW_TURNS = {
    1: tr_later("a quarter turn"),
    2: tr_later("half a turn"),
    3: tr_later("0.75 of a turn"),
    4: tr_later("one turn"),
}
_ENDINGS = {
    "wheels": tr_later("{name} rolls over at {time:.2f} s, makes {turns} and ends on its wheels."),
    "side": tr_later("{name} rolls over at {time:.2f} s, makes {turns} and ends on its side."),
    "roof": tr_later("{name} rolls over at {time:.2f} s, makes {turns} and ends on its roof."),
    "end": tr_later("{name} rolls over at {time:.2f} s, makes {turns} and comes to rest on end."),
    None: tr_later("{name} rolls over at {time:.2f} s, makes {turns} and is still moving at the end."),
}
_DROPS_BACK = tr_later("{name} goes over at {time:.2f} s, and rolls back on to its wheels.")
_REMARKS = {
    "wheels": tr_later("{name} ends on its wheels"),
    "side": tr_later("{name} ends on its side"),
    "roof": tr_later("{name} ends on its roof"),
    "end": tr_later("{name} comes to rest on end"),
}
_SIDES = {
    "wheels": tr_later("on its wheels"),
    "side": tr_later("on its side"),
    "roof": tr_later("on its roof"),
    "end": tr_later("on end"),
    None: tr_later("still moving"),
}
_LEAST_CRUSH = 0.005  # m that are worth telling after a rollover
_FALL = 8.0  # m/s; a rollover on the level lands more gently


def turns_text(quarters: int) -> str:
    if quarters in _FEW_TURNS:
        return tr(_FEW_TURNS[quarters])
    if not quarters:
        return tr("no turn")
    return tr("{count} turns").format(count=local_numbers(f"{quarters / 4:g}"))


def rolled_text(own: dict[str, Any]) -> str:
    """How far over a vehicle goes, from its summary."""
    return tr("over and back") if _drops_back(own) else turns_text(own["quarter_turns"])


def _drops_back(own: dict[str, Any]) -> bool:
    return own["quarter_turns"] == 1 and own["overturn"]["ends_on"] == "wheels"


def overturned(summary: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """The figures of those that roll over, by name and in order of time."""
    rolled = [(name, each) for name, each in summary["vehicles"].items() if each["overturn"]]
    return dict(sorted(rolled, key=lambda each: each[1]["rollover"]))


def rollover_notes(summary: dict[str, Any], units: Units) -> list[str]:
    notes = []
    for name, own in overturned(summary).items():
        words = tr(_DROPS_BACK) if _drops_back(own) else tr(_ENDINGS[own["overturn"]["ends_on"]])
        said = [words.format(name=name, time=own["rollover"], turns=turns_text(own["quarter_turns"]))]
        trip = own["overturn"]
        said.append(
            tr("It starts to tip at {time:.2f} s, at {speed}.").format(
                time=trip["t"], speed=units.speed(trip["speed"])
            )
        )
        if own["roof_crush"] >= _LEAST_CRUSH:
            said.append(
                tr("Its roof is crushed by {depth}.").format(depth=units.length(own["roof_crush"], 2))
            )
        notes.append(" ".join(said))
    return notes


def roof_notes(summary: dict[str, Any], units: Units) -> list[str]:
    """Of those that stay on their wheels, as under a lorry's deck."""
    return [
        tr("The roof of {name} is crushed by {depth}.").format(
            name=name, depth=units.length(own["roof_crush"], 2)
        )
        for name, own in summary["vehicles"].items()
        if own["roof_crush"] > DENTED_ROOF and not own["overturn"]
    ]


def ending_remark(name: str, side: str) -> str:
    return tr(_REMARKS[side]).format(name=name)


def ground_rows(collision: dict[str, Any], own: dict[str, Any], units: Units) -> dict[str, str]:
    """Labels and values for a collision with the ground. `own` is the summary of its vehicle."""
    figures = collision["vehicles"][collision["between"][0]]
    rows = {tr("Impact speed"): units.speed(figures["impact_speed"])}
    if collision["kind"] == "rollover":
        rows = {
            tr("Starts to tip at"): local_numbers(f"{own['overturn']['t']:.2f} s"),
            tr("Speed as it starts to tip"): units.speed(own["overturn"]["speed"]),
            tr("First on its side at"): local_numbers(f"{own['rollover']:.2f} s"),
            tr("Rolls"): rolled_text(own),
            tr("Distance from where it tips"): units.length(own["overturn"]["distance"]),
            tr("Ends"): tr(_SIDES[own["overturn"]["ends_on"]]),
            tr("Roof crush"): units.length(own["roof_crush"], 2),
        }
    return rows | {
        tr("Closing on the ground"): units.speed(figures["landing_speed"]),
        tr("Crush and scraping energy"): energy(figures["crush_energy"]),
        tr("Risk of injury*"): tr("no estimate"),
    }


def landing_notes(summary: dict[str, Any], units: Units) -> list[str]:
    """The first of each vehicle, unless it is only a part of rolling over."""
    notes, rolled = dict[str, str](), overturned(summary)
    for collision in summary["collisions"]:
        name = collision["between"][0]
        if collision["kind"] != "impact" and (
            name not in rolled or collision["vehicles"][name]["landing_speed"] > _FALL
        ):
            note = tr("{name} hits the ground hard at {time:.2f} s, closing on it at {speed}.").format(
                name=name_in(summary, name),
                time=collision["t"],
                speed=units.speed(collision["vehicles"][name]["landing_speed"]),
            )
            notes.setdefault(name, note)
    return list(notes.values())


def breakage_notes(summary: dict[str, Any]) -> list[str]:
    notes = []
    for collision in summary["collisions"]:
        if collision["broke"]:
            name, obstacle = (name_in(summary, each) for each in collision["between"])
            note = tr("{name} breaks the {obstacle} that it hits at {time:.2f} s.")
            notes.append(note.format(name=name, obstacle=obstacle, time=collision["t"]))
    return notes
