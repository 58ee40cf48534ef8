"""Tipping against sliding: a van takes a bend that grows ever tighter."""

import math
from random import Random
from types import MappingProxyType

import numpy as np

from game.classroom.labs.lab import Dial, Graph, Lab, Problem, Row, Task, Values
from game.colours import rgb
from game.constants import GRAVITY
from game.formats.wording.units import Units
from game.scenario.file.loading import parse
from game.scenario.scenario import Scenario
from game.simulation.recording import Recording
from game.simulation.results.reactions import loses_control_at
from game.simulation.simulation import simulate
from game.teaching.graphs import Line
from game.words import local_numbers, tr, tr_later

_SPEED, _BUILDS, _SPIRAL = 14.0, 0.14, 7.5  # m/s; g for each second; s
_KEY_EVERY, _FINE = 0.1, 0.001  # s


def _limits(values: Values) -> tuple[float, float]:
    """In g: to tip, and to slide."""
    return values["track"] / (2 * values["height"]), values["grip"]


def _sideways(run: Recording) -> np.ndarray:
    """In g, by step, until it lets go."""
    track = run.tracks[: round(loses_control_at(run, 0) / run.dt), 0]
    return track.speed * track.yaw_rate / GRAVITY


def _tips(run: Recording) -> bool:
    return bool(run.entities.lifted_at[0] <= loses_control_at(run, 0) and run.overturned_at[0] < math.inf)


class TippingLab(Lab):
    id = "tipping"
    title = tr_later("Tipping or sliding")
    question = tr_later("In a bend that is too tight, which comes first?")
    formula = "a ÷ g = min(w ÷ 2h, μ)"
    headings = (
        tr_later("Height"),
        tr_later("Track"),
        tr_later("Grip"),
        tr_later("What happens"),
        tr_later("Lets go at"),
    )
    dials = MappingProxyType(
        {
            "height": Dial(
                tr_later("Height of the centre of gravity"),
                "plain",
                (0.6, 1.6),
                0.8,
                0.05,
                tr_later("{value:.2f} m"),
            ),
            "track": Dial(
                tr_later("Width between the wheels"),
                "plain",
                (1.3, 1.8),
                1.7,
                0.05,
                tr_later("{value:.2f} m"),
            ),
            "grip": Dial(tr_later("Grip"), "plain", (0.3, 0.95), 0.7, 0.05, tr_later("μ = {value:.2f}")),
        }
    )

    def scenario(self, values: Values) -> Scenario:
        times = np.arange(0, _SPIRAL + _FINE / 2, _FINE)
        headings = _BUILDS * GRAVITY * times**2 / (2 * _SPEED)
        ways = np.exp(1j * headings)
        places = np.r_[0, np.cumsum(ways[1:] + ways[:-1]) * _SPEED * _FINE / 2]
        keys = [
            {"t": time, "x": place.real, "y": place.imag, "heading": math.degrees(heading), "speed": _SPEED}
            for time, place, heading in zip(
                *(each[:: round(_KEY_EVERY / _FINE)].tolist() for each in (times, places, headings))
            )
        ]
        van = {
            "id": str(tr("white")),
            "colour": "white",
            "model": "van",
            "keyframes": keys,
            "spec": {"cg_height": values["height"], "track": values["track"]},
            "driver": {"looks_away": [0, 60]},
        }
        cones = [
            {"kind": "cone", "x": each.real, "y": each.imag} for each in (places + 3j * ways)[::400].tolist()
        ]
        duration = round(min(_limits(values)) / _BUILDS + 3.5, 1)
        return parse({"duration": duration, "friction": values["grip"], "vehicles": [van], "props": cones})

    def rows(self, run: Recording, values: Values, units: Units) -> list[Row]:
        cells = [*self.texts(values, units).values(), tr("It tips") if _tips(run) else tr("It slides")]
        why = tr("The formula is for a rigid box. A real van leans on its springs, and is slow to go over.")
        return [Row(cells, float(_sideways(run)[-1]), min(_limits(values)), "g", why, 2)]

    def label(self, run: Recording, vehicle: int, time: float, units: Units) -> str:
        sideways = _sideways(run)
        return local_numbers(f"{sideways[min(int(time / run.dt), len(sideways) - 1)]:.2f} g")

    def graphs(self, run: Recording, values: Values, units: Units) -> list[Graph]:
        sideways, ends = _sideways(run), np.array([0, _SPIRAL])
        lines = [Line(tr("Sideways acceleration"), rgb("#3d8be8"), run.times[: len(sideways)], sideways)]
        for name, ink, limit in zip((tr("To tip"), tr("To slide")), ("#ee7622", "#2fb36b"), _limits(values)):
            lines.append(Line(name, rgb(ink), ends, np.full(2, limit)))
        return [Graph(tr("Sideways acceleration"), ("s", "g"), lines)]

    def problem(self, chance: Random, units: Units) -> Problem:
        values = self.drawn(chance, units, height=(0.6, 0.85), track=(1.55, 1.8), grip=(0.35, 0.7))
        run, (tips, slides), radius = (
            simulate(self.scenario(values)),
            _limits(values),
            5 * chance.randint(5, 16),
        )
        sideways = float(_sideways(run)[-1]) * GRAVITY
        story = tr(
            "A van's wheels are {track:.2f} m apart, and its centre of gravity is {height:.2f} m high. "
            "It takes a level bend of radius {radius} m, where μ = {grip:.2f}."
        )
        tasks = [
            Task(
                tr("What sideways acceleration would tip it? Use a = g w ÷ (2 h)."),
                local_numbers(f"9.81 × {values['track']:.2f} ÷ (2 × {values['height']:.2f})"),
                tips * GRAVITY,
                "m/s²",
            ),
            Task(
                tr("What sideways acceleration makes it slide?"),
                local_numbers(f"μ g = {slides:.2f} × 9.81"),
                slides * GRAVITY,
                "m/s²",
                sideways,
            ),
            Task(
                tr("How fast can it take the bend? Use a = v² ÷ r."),
                local_numbers(f"√({slides * GRAVITY:.2f} × {radius})"),
                math.sqrt(slides * GRAVITY * radius),
                "m/s",
                math.sqrt(sideways * radius),
            ),
            Task(
                tr("A load raises its centre of gravity. From what height would it tip before it slides?"),
                local_numbers(f"w ÷ (2 μ) = {values['track']:.2f} ÷ (2 × {slides:.2f})"),
                values["track"] / (2 * slides),
                "m",
            ),
        ]
        return Problem(story.format(radius=radius, **values), tasks)
