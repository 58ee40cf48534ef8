"""A run's summary in words, for the terminal."""

from operator import itemgetter
from typing import Any

from game.constants import GRAVITY
from game.formats.wording.brushes import brush_notes, weighty_collisions
from game.formats.wording.mishap_text import mishap_notes
from game.formats.wording.names import name_in, obstacle_name, person_of, rider_key, rider_name
from game.formats.wording.people_text import stories, unthrown_notes
from game.formats.wording.risk_text import no_estimate_note, risk_sentence
from game.formats.wording.rollover_text import (
    breakage_notes,
    landing_notes,
    overturned,
    rollover_notes,
    roof_notes,
)
from game.formats.wording.trailer_text import jolt_notes, trailer_notes
from game.formats.wording.units import Units, energy
from game.simulation.results.injury import DENTED_ROOF, NoCurve
from game.words import local_numbers, tr, tr_later

HARDEST = tr_later("Figures are for each one's hardest impact.")
IMPACT_LABELS = {
    "impact_speed": tr_later("Impact speed"),
    "delta_v": tr_later("Delta-V"),
    "clock": tr_later("Hit from"),
    "peak_g": tr_later("Peak"),
    "crush": tr_later("Crush"),
    "crush_energy": tr_later("Crush energy"),
}
_HEADINGS = (
    tr_later("vehicle"),
    tr_later("impact speed"),
    tr_later("delta-V"),
    tr_later("hit from"),
    tr_later("peak"),
    tr_later("crush"),
    tr_later("crush energy"),
    tr_later("comes to rest"),
)
_COLLISIONS = {
    "impact": tr_later("{time:.2f} s: {first} and {second} collide at {place}, for {duration:.0f} ms"),
    "landing": tr_later("{time:.2f} s: {first} hits the ground hard at {place}"),
    "rollover": tr_later("{time:.2f} s: {first} hits the ground at {place}, in a rollover"),
}
_LONGEST_PULSE = 0.075  # s at its peak that a real blow is worth
_ALIKE = 0.25
_THROWN_UP = 0.5  # m
_LEANING = 35.0  # degrees
_WORTH_A_LINE = 0.01  # of the energy
_SINKS = {
    "crush": tr_later("{energy} crush and scraping"),
    "tyres": tr_later("{energy} tyres and sliding"),
    "air": tr_later("{energy} air"),
    "motion": tr_later("{energy} still in motion"),
}


def summary_text(title: str, summary: dict[str, Any], units: Units) -> str:
    lines = [title] if title else []
    lines += [_collision_line(summary, each, units) for each in summary["collisions"]]
    if not summary["collisions"] and not overturned(summary):
        lines += _fall_lines(summary) or [tr("No collision.")]
    lines += ["", *_table(summary, units)]
    notes = [tr(HARDEST)] if has_many_impacts(summary) else []
    notes += driver_notes(summary, units) + event_notes(summary, units) + _impossible_keys(summary)
    notes += [each.whole for each in stories(summary, units)] + unthrown_notes(summary)
    notes += risk_notes(summary) + _risks_outside(summary) + energy_notes(summary)
    if notes:
        lines += ["", *notes]
    return "\n".join(lines)


def _fall_lines(summary: dict[str, Any]) -> list[str]:
    riders = [(each["throw"]["t"], name) for name, each in summary["vehicles"].items() if _comes_off(each)]
    line = tr("{time:.2f} s: {name} comes off")
    return [line.format(time=time, name=rider_name(name)) for time, name in sorted(riders)]


def _comes_off(own: dict[str, Any]) -> bool:
    return bool(own["throw"]) and own["exposed"] == "rider"


def _place(pose: dict[str, float], units: Units) -> str:
    return f"({units.length(pose['x'])}, {units.length(pose['y'])})"


def _collision_line(summary: dict[str, Any], collision: dict[str, Any], units: Units) -> str:
    first, second = (name_in(summary, name) for name in collision["between"])
    kind = collision["kind"]
    if kind == "rollover" and collision["t"] < summary["vehicles"][collision["between"][0]]["overturn"]["t"]:
        kind = "landing"  # it tips only afterwards
    return tr(_COLLISIONS[kind]).format(
        time=collision["t"],
        first=first,
        second=second,
        place=_place(collision, units),
        duration=collision["duration"] * 1000,
    )


def _table(summary: dict[str, Any], units: Units) -> list[str]:
    hardest = hardest_impacts(summary)

    def row(name: str, key: str, rest: dict[str, float] | None, leaves: float | None) -> list[str]:
        impact = impact_cells(hardest[key], units) if key in hardest else dict.fromkeys(IMPACT_LABELS, "-")
        if rest:
            end = tr("{time:.2f} s, at {place}").format(time=rest["t"], place=_place(rest, units))
        elif leaves is not None:
            end = tr("leaves at {time:.2f} s").format(time=leaves)
        else:
            end = tr("still moving")
        return [name, *impact.values(), end]

    rows = [[tr(heading) for heading in _HEADINGS]]
    for name, figures in summary["vehicles"].items():
        rows.append(row(name, name, figures["rest"], figures["leaves"]))
        if rider_key(name) in hardest:
            rest = figures["throw"] and figures["throw"]["rest"]
            rows.append(row(rider_name(name), rider_key(name), rest, figures["leaves"]))
    widths = [max(map(len, column)) for column in zip(*rows)]
    return ["  ".join(cell.ljust(width) for cell, width in zip(cells, widths)).rstrip() for cells in rows]


def hardest_impacts(summary: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """By the name of each vehicle or rider that was hit. The ground counts only beside mere brushes."""
    hardest: dict[str, dict[str, Any]] = {}
    ends: dict[str, float] = {}
    for collision in weighty_collisions(summary):
        for name, figures in collision["vehicles"].items():
            earlier = hardest.get(name, figures)
            if _is_gentler(figures, earlier):
                continue
            # Impacts that overlap have each other's push in their delta-V.
            overlaps = collision["t"] < ends.get(name, 0) and not any(map(is_with_ground, (earlier, figures)))
            is_alike = overlaps and abs(figures["delta_v"] - earlier["delta_v"]) < _ALIKE * earlier["delta_v"]
            hardest[name] = max(earlier, figures, key=itemgetter("max_crush") if is_alike else _hardness)
            if hardest[name] is figures:
                ends[name] = collision["t"] + collision["duration"]
    return hardest


def has_many_impacts(summary: dict[str, Any]) -> bool:
    return sum(each["kind"] == "impact" for each in weighty_collisions(summary)) > 1


def _is_gentler(figures: dict[str, Any], earlier: dict[str, Any]) -> bool:
    """As is the shove that follows a blow, whatever delta-V it adds up to."""
    if is_with_ground(figures) or is_with_ground(earlier):
        return False
    return all(figures[key] < earlier[key] for key in ("impact_speed", "peak_g", "crush_energy"))


def _hardness(figures: dict[str, Any]) -> tuple[bool, float]:
    """A long shove adds up to a delta-V, and is no hard impact."""
    if is_with_ground(figures):
        return False, figures["landing_speed"]
    return True, min(figures["delta_v"], GRAVITY * figures["peak_g"] * _LONGEST_PULSE)


def is_with_ground(figures: dict[str, Any]) -> bool:
    """Then their delta-V and its direction say nothing of the harm."""
    return figures["landing_speed"] is not None


def impact_cells(figures: dict[str, Any], units: Units) -> dict[str, str]:
    """By the keys of `IMPACT_LABELS`."""
    cells = {
        "impact_speed": units.speed(figures["impact_speed"]),
        "delta_v": units.speed(figures["delta_v"]),
        "clock": tr("{hour} o'clock").format(hour=figures["clock"]),
        "peak_g": local_numbers(f"{figures['peak_g']:.{0 if figures['peak_g'] > 9.95 else 1}f} g"),
        "crush": units.length(figures["max_crush"], 2) if figures["max_crush"] else "-",
        "crush_energy": energy(figures["crush_energy"]),
    }
    if is_with_ground(figures):
        cells |= dict.fromkeys(("delta_v", "clock", "peak_g", "crush"), "-")
    return cells


def throw_notes(summary: dict[str, Any], units: Units) -> list[str]:
    notes = []
    for name, each in summary["vehicles"].items():
        if throw := each["throw"]:
            was_riding = each["rollover"] is not None  # the time at which their machine fell
            who = rider_name(name) if was_riding else name
            notes.append(_throw_sentence(throw).format(name=who, distance=units.length(throw["distance"])))
    return notes


def _throw_sentence(throw: dict[str, Any]) -> str:
    if throw["distance"] <= 1 and throw["rise"] > _THROWN_UP and throw["rest"]:
        return tr("{name} is thrown into the air, and ends up where they were hit.")
    if throw["distance"] <= 1:
        return tr("{name} falls.") if throw["rest"] else tr("{name} falls, and is still moving at the end.")
    if throw["rest"]:
        return tr("{name} ends up {distance} away.")
    return tr("{name} is {distance} away at the end, and still moving.")


def sink_text(sink: str, joules: float) -> str:
    """One line of an energy account, by its key in the summary."""
    return tr(_SINKS[sink]).format(energy=energy(joules))


def energy_notes(summary: dict[str, Any]) -> list[str]:
    if not (account := summary["energy"]):
        return []
    shares = ", ".join(sink_text(sink, account[sink]) for sink in _SINKS)
    at_impact = energy(account["before"] + _worth_a_line(account, account["received"] - account["downhill"]))
    if not (downhill := _worth_a_line(account, account["downhill"])):
        return [tr("Of {energy} at impact: {shares}.").format(energy=at_impact, shares=shares)]
    if downhill > 0:
        note = tr("Of {energy} at impact, and {height} more from falling or going downhill: {shares}.")
    else:
        note = tr("Of {energy} at impact, less {height} that went into gaining height: {shares}.")
    return [note.format(energy=at_impact, height=energy(abs(downhill)), shares=shares)]


def income_notes(account: dict[str, float]) -> list[str]:
    """Why what an account's energy became is more or less than it had."""
    notes = []
    if downhill := _worth_a_line(account, account["downhill"]):
        if downhill > 0:
            note = tr("{energy} more came from falling or going downhill.")
        else:
            note = tr("{energy} more went into gaining height.")
        notes.append(note.format(energy=energy(abs(downhill))))
    if others := _worth_a_line(account, account["received"] - account["downhill"]):
        if others > 0:
            note = tr("{energy} more came from other bodies.")
        else:
            note = tr("{energy} more went to other bodies.")
        notes.append(note.format(energy=energy(abs(others))))
    return notes


def _worth_a_line(account: dict[str, float], joules: float) -> float:
    return joules if abs(joules) > _WORTH_A_LINE * account["before"] else 0.0


def risk_notes(summary: dict[str, Any]) -> list[str]:
    """The highest of any impact. It would mislead beside anything worse that no curve fits."""
    hardest = {
        name: each["delta_v"] for name, each in hardest_impacts(summary).items() if not is_with_ground(each)
    }
    parties = [each for collision in weighty_collisions(summary) for each in collision["vehicles"].items()]
    if beyond := [name for name, own in parties if own["no_risk"] == NoCurve.TOO_FAST]:
        return [no_estimate_note(name_in(summary, beyond[0]), NoCurve.TOO_FAST)]
    risks = [(name, own["risk"]) for name, own in parties if own["risk"]]
    if overturned(summary):
        return []
    if crushed := [name for name, own in summary["vehicles"].items() if own["roof_crush"] > DENTED_ROOF]:
        return [no_estimate_note(crushed[0], NoCurve.ROOF_CRUSHED)]
    if not risks:
        return []
    name, risk = max(risks, key=lambda each: each[1]["serious"])
    if any(hardest[each] > hardest[name] for each in hardest.keys() - dict(risks).keys()):
        return []
    is_machine = name in summary["vehicles"] and risk["death"] is None  # only a rider's curves lack it
    note = risk_sentence(rider_name(name) if is_machine else name_in(summary, name), risk)
    if len(dict(risks)) > 1:
        note = " ".join([note, tr("That is the highest estimate for anyone in this crash.")])
    return [note]


def _risks_outside(summary: dict[str, Any]) -> list[str]:
    """Each pedestrian's and rider's, or why they have a figure for none of their impacts."""
    hardest, notes = hardest_impacts(summary), []
    for name, own in summary["vehicles"].items():
        keys = [each for each in (rider_key(name), name) if each in hardest]
        if not (own["exposed"] and keys):
            continue
        who = person_of(name, own)
        parties = [
            each["vehicles"][key] for each in summary["collisions"] for key in keys if key in each["vehicles"]
        ]
        risks = [each["risk"] for each in parties if each["risk"]]
        if not risks:
            notes.append(no_estimate_note(who, hardest[keys[0]]["no_risk"]))
        elif any(hardest[key]["risk"] for key in keys):
            notes.append(risk_sentence(who, max(risks, key=lambda each: each["serious"])))
    told = "".join(risk_notes(summary))
    return [each for each in notes if not told.startswith(each)]


def _tips_first(own: dict[str, Any]) -> bool:
    return bool(own["overturn"]) and own["overturn"]["t"] <= own["driver"]["slides"]


def driver_notes(summary: dict[str, Any], units: Units) -> list[str]:
    notes = []
    for name, driver in ((name, each["driver"]) for name, each in summary["vehicles"].items()):
        if driver and driver["slides"] is not None and not _tips_first(summary["vehicles"][name]):
            notes.append(tr("{name} loses grip at {time:.2f} s.").format(name=name, time=driver["slides"]))
        if driver and driver["noticed"] is not None:
            notes.append(_reaction_note(name, name_in(summary, driver["hazard"]), driver, units))
    return notes


def _reaction_note(name: str, hazard: str, driver: dict[str, Any], units: Units) -> str:
    if driver["braking_distance"]:
        note = tr(
            "{name} notices {hazard} at {time:.2f} s, "
            "and covers {thinking} while reacting and {braking} while braking."
        )
    else:
        note = tr("{name} notices {hazard} at {time:.2f} s, and covers {thinking} while reacting.")
    return note.format(
        name=name,
        hazard=hazard,
        time=driver["noticed"],
        thinking=units.length(driver["thinking_distance"]),
        braking=units.length(driver["braking_distance"] or 0),
    )


def event_notes(summary: dict[str, Any], units: Units) -> list[str]:
    """What the table can't show, the gravest first."""
    return [
        *rollover_notes(summary, units),
        *throw_notes(summary, units),
        *roof_notes(summary, units),
        *jolt_notes(summary, units),
        *breakage_notes(summary),
        *landing_notes(summary, units),
        *brush_notes(summary),
        *_driven_over(summary, units),
        *mishap_notes(summary, units),
        *_leaning(summary),
        *_off_their_keys(summary),
        *trailer_notes(summary),
        *_lifted_wheels(summary, units),
    ]


def _driven_over(summary: dict[str, Any], units: Units) -> list[str]:
    note = tr("From {time:.2f} s, {name}'s wheels strike the {obstacle}, with jolts of {speed} in all.")
    return [
        note.format(
            name=name, time=over["t"], obstacle=obstacle_name(over["what"]), speed=units.speed(over["jolt"])
        )
        for name, each in summary["vehicles"].items()
        if (over := each["drives_over"])
    ]


def _impossible_keys(summary: dict[str, Any]) -> list[str]:
    note = tr(
        "From {time:.2f} s, {name}'s keys ask for more than it could really do, and it still follows them."
    )
    return [
        note.format(name=name, time=each["past_grip"])
        for name, each in summary["vehicles"].items()
        if each["past_grip"] is not None
    ]


def _leaning(summary: dict[str, Any]) -> list[str]:
    return [
        tr("{name} comes to rest leaning by {angle:.0f}°.").format(name=name, angle=abs(each["rest"]["roll"]))
        for name, each in summary["vehicles"].items()
        if each["rest"] and abs(each["rest"]["roll"]) > _LEANING and not (each["overturn"] or each["exposed"])
    ]


def _off_their_keys(summary: dict[str, Any]) -> list[str]:
    """A driver's loss of grip, a fall and a rollover are told elsewhere."""
    note = tr("{name} can't keep to its keys over this ground, and rolls on freely from {time:.2f} s.")
    return [
        note.format(name=name, time=each["off_keys"])
        for name, each in summary["vehicles"].items()
        if each["off_keys"] is not None and not (each["driver"] or each["throw"] or each["overturn"])
    ]


def _lifted_wheels(summary: dict[str, Any], units: Units) -> list[str]:
    landed = {each["between"][0] for each in summary["collisions"] if each["kind"] == "landing"}
    flew = tr("{name} flies {distance} in {duration:.2f} s, from {time:.2f} s, and lands falling at {speed}.")
    flights = {name: each["flight"] for name, each in summary["vehicles"].items() if each["flight"]}
    return [
        flew.format(
            name=name,
            distance=units.length(each["distance"]),
            duration=each["duration"],
            time=each["t"],
            speed=units.speed(each["fall_speed"]),
        )
        for name, each in flights.items()
    ] + [
        tr("{name} lifts a wheel at {time:.2f} s.").format(name=name, time=each["wheel_lift"])
        for name, each in summary["vehicles"].items()
        if each["wheel_lift"] is not None
        and not (each["throw"] or each["overturn"] or name in landed or name in flights)
    ]
