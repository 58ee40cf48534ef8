"""A run's summary in words, for the terminal."""

from typing import Any

from game.formats.wording.units import Units, chance, energy
from game.simulation.record.entities import RIDER

HARDEST = "Figures are for each one's hardest impact."
SINK_NAMES = {
    "crush": "crush and scraping",
    "tyres": "tyres and sliding",
    "air": "air",
    "motion": "still in motion",
}


def summary_text(title: str, summary: dict[str, Any], units: Units) -> str:
    def place(pose: dict[str, float]) -> str:
        return f"({units.length(pose['x'])}, {units.length(pose['y'])})"

    lines = [title] if title else []
    for each in summary["collisions"]:
        pair = " and ".join(each["between"])
        lines.append(
            f"{each['t']:.2f} s: {pair} collide at {place(each)}, for {each['duration'] * 1000:.0f} ms"
        )
    if not summary["collisions"]:
        lines.append("No collision.")
    rows = [
        ["vehicle", "impact speed", "delta-V", "hit from", "peak", "crush", "crush energy", "comes to rest"]
    ]
    hardest = hardest_impacts(summary)
    for name, figures in summary["vehicles"].items():
        bodies = {name: figures} | ({name + RIDER: figures["throw"]} if name + RIDER in hardest else {})
        for body, own in bodies.items():
            impact = list(impact_cells(hardest[body], units).values()) if body in hardest else ["-"] * 6
            if own and (rest := own["rest"]):
                end = f"{rest['t']:.2f} s, at {place(rest)}"
            elif figures["leaves"] is not None:
                end = f"leaves at {figures['leaves']:.2f} s"
            else:
                end = "still moving"
            rows.append([body, *impact, end])
    widths = [max(map(len, column)) for column in zip(*rows)]
    table = ["  ".join(cell.ljust(width) for cell, width in zip(row, widths)).rstrip() for row in rows]
    notes = [HARDEST] if len(summary["collisions"]) > 1 else []
    notes += driver_notes(summary, units) + throw_notes(summary, units) + stability_notes(summary)
    notes += risk_notes(summary) + energy_notes(summary)
    return "\n".join([*lines, "", *table, *([""] if notes else []), *notes])


def hardest_impacts(summary: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """By the name of each vehicle or rider that was hit."""
    hardest: dict[str, dict[str, Any]] = {}
    for collision in summary["collisions"]:
        for name, figures in collision["vehicles"].items():
            hardest[name] = max(hardest.get(name, figures), figures, key=lambda each: each["delta_v"])
    return hardest


def impact_cells(figures: dict[str, Any], units: Units) -> dict[str, str]:
    return {
        "Impact speed": units.speed(figures["impact_speed"]),
        "Delta-V": units.speed(figures["delta_v"]),
        "Hit from": f"{figures['clock']} o'clock",
        "Peak": f"{figures['peak_g']:.{0 if figures['peak_g'] > 9.95 else 1}f} g",
        "Crush": units.length(figures["max_crush"], 2) if figures["max_crush"] else "-",
        "Crush energy": energy(figures["crush_energy"]),
    }


def throw_notes(summary: dict[str, Any], units: Units) -> list[str]:
    return [
        f"{name}{RIDER * (each['rollover'] is not None)} "
        + (
            f"is thrown {units.length(each['throw']['distance'])}"
            if each["throw"]["distance"] > 1
            else "falls"
        )
        + ("." if each["throw"]["rest"] else ", and is still moving at the end.")
        for name, each in summary["vehicles"].items()
        if each["throw"]
    ]


def energy_notes(summary: dict[str, Any]) -> list[str]:
    if not (account := summary["energy"]):
        return []
    shares = ", ".join(f"{energy(account[name])} {place}" for name, place in SINK_NAMES.items())
    return [f"Of {energy(account['before'] + account['received'])} at impact: {shares}."]


def risk_notes(summary: dict[str, Any]) -> list[str]:
    """The highest of any impact. If no curve fits someone who is hit harder, it would only mislead."""
    hardest = {name: each["delta_v"] for name, each in hardest_impacts(summary).items()}
    risks = [
        (own["risk"]["death"], name, own["risk"]["source"])
        for collision in summary["collisions"]
        for name, own in collision["vehicles"].items()
        if own["risk"]
    ]
    if not risks:
        return []
    death, name, source = max(risks)
    if any(hardest[each] > hardest[name] for each in hardest.keys() - {who for _, who, _ in risks}):
        return []
    return [f"Estimated risk of death for {name}: {chance(death)} ({source})."]


def driver_notes(summary: dict[str, Any], units: Units) -> list[str]:
    notes = []
    for name, driver in ((name, each["driver"]) for name, each in summary["vehicles"].items()):
        if driver and driver["slides"] is not None:
            notes.append(f"{name} loses grip at {driver['slides']:.2f} s.")
        if driver and driver["noticed"] is not None:
            braking = driver["braking_distance"]
            notes.append(
                f"{name} notices {driver['hazard']} at {driver['noticed']:.2f} s, "
                f"and covers {units.length(driver['thinking_distance'])} while reacting"
                + (f" and {units.length(braking)} while braking." if braking else ".")
            )
    return notes


def stability_notes(summary: dict[str, Any]) -> list[str]:
    """Rollovers first."""
    vehicles = [(name, each) for name, each in summary["vehicles"].items() if not each["throw"]]
    rolled = [
        f"{name} would have rolled over at {each['rollover']:.2f} s; from then on its figures are not real."
        for name, each in vehicles
        if each["rollover"] is not None
    ]
    lifted = ((name, each["wheel_lift"]) for name, each in vehicles if each["rollover"] is None)
    return rolled + [f"{name} lifts a wheel at {time:.2f} s." for name, time in lifted if time is not None]
