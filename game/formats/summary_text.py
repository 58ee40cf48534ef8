"""A run's summary in words, for the terminal."""

from typing import Any

from game.formats.units import Units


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
    rows = [("vehicle", "impact speed", "delta-V", "crush", "comes to rest")]
    for name, figures in summary["vehicles"].items():
        impact = ("-", "-", "-")
        if figures["delta_v"] is not None:
            speeds = units.speed(figures["impact_speed"]), units.speed(figures["delta_v"])
            impact = (*speeds, units.length(figures["max_crush"], 2))
        rest = figures["rest"]
        rows.append((name, *impact, f"{rest['t']:.2f} s, at {place(rest)}" if rest else "still moving"))
    widths = [max(map(len, column)) for column in zip(*rows)]
    table = ["  ".join(cell.ljust(width) for cell, width in zip(row, widths)).rstrip() for row in rows]
    notes = stability_notes(summary)
    return "\n".join([*lines, "", *table, *([""] if notes else []), *notes])


def stability_notes(summary: dict[str, Any]) -> list[str]:
    """Rollovers first."""
    vehicles = summary["vehicles"].items()
    rolled = [
        f"{name} would have rolled over at {each['rollover']:.2f} s; from then on its figures are not real."
        for name, each in vehicles
        if each["rollover"] is not None
    ]
    lifted = ((name, each["wheel_lift"]) for name, each in vehicles if each["rollover"] is None)
    return rolled + [f"{name} lifts a wheel at {time:.2f} s." for name, time in lifted if time is not None]
