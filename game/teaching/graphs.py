"""The curves that the window and the report both draw."""

from collections.abc import Callable, Mapping
from itertools import cycle
from typing import NamedTuple

import numpy as np

from game.colours import Rgb, rgb
from game.constants import GRAVITY
from game.formats.wording.units import Units
from game.simulation.recording import Recording
from game.simulation.results.motion import motion_of
from game.words import tr, tr_later

QUANTITIES = {
    "speed": tr_later("Speed"),
    "velocity": tr_later("Velocity"),
    "acceleration": tr_later("Acceleration"),
    "force": tr_later("Force"),
    "momentum": tr_later("Momentum"),
    "energy": tr_later("Energy"),
}
SIGNED = ("velocity", "force")  # along the way that the first line's vehicle faces at the start
_MOST_LINES = 4
INKS = tuple(map(rgb, ("#3d8be8", "#2fb36b", "#ee7622", "#b06be0")))


class Line(NamedTuple):
    name: str
    colour: Rgb
    x: np.ndarray
    y: np.ndarray


class Note(NamedTuple):
    """Names a moment on a graph."""

    x: float
    words: str


def thinned(line: Line, most: int = 2400) -> Line:
    """For drawing: the lowest and the highest of each stretch, so that no peak is lost."""
    if len(line.x) <= most:
        return line
    width = -(-2 * len(line.x) // most)
    rows = np.pad(line.y, (0, -len(line.y) % width), "edge").reshape(-1, width)
    kept = np.sort(np.c_[rows.argmin(axis=1), rows.argmax(axis=1)]) + width * np.arange(len(rows))[:, None]
    kept = np.minimum(kept.ravel(), len(line.x) - 1)
    return line._replace(x=line.x[kept], y=line.y[kept])


def lines_of(
    x: np.ndarray, columns: Mapping[str, np.ndarray], label: Callable[[str], str] = str
) -> list[Line]:
    """`label` gives what is shown for a column's id."""
    inked = zip(columns.items(), cycle(INKS))
    return [thinned(Line(label(name), ink, x, y)) for (name, y), ink in inked]


def motion_lines(run: Recording, quantity: str, units: Units) -> tuple[str, list[Line]]:
    """The unit, and a line for each of the first to be hit, or else the first that move."""
    by_impact = np.argsort(run.hit_at, kind="stable")
    chosen = by_impact[run.moved_at[by_impact] >= 0][:_MOST_LINES].tolist()
    motion = motion_of(run, chosen)
    vehicles, way = run.scenario.vehicles, run.pose(chosen[0], 0.0).direction if chosen else 1
    masses = np.array([vehicles[at].figures.mass for at in chosen])
    unit, values = {
        "speed": (units.speed_unit, motion.velocity * units.per_metre_per_second),
        "acceleration": ("g", motion.acceleration / GRAVITY),
        "velocity": ("m/s", motion.velocity / way),
        "force": ("kN", masses * motion.acceleration / way / 1000),
        "momentum": ("kN s", motion.momentum / 1000),
        "energy": ("kJ", motion.energy / 1000),
    }[quantity]
    size = np.real if quantity in SIGNED else np.abs
    lines = [
        Line(vehicles[at].id, vehicles[at].paint(at), run.times, size(own))
        for at, own in zip(chosen, values.T)
    ]
    if len(chosen) > 1 and quantity in ("momentum", "energy"):
        lines.append(
            Line(
                tr("together") if quantity == "energy" else tr("vector sum"),
                rgb("#e879c8"),
                run.times,
                np.abs(values.sum(axis=1)),
            )
        )
    return unit, lines
