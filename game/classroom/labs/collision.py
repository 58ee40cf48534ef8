"""Momentum and energy: two cars meet on a surface with no grip, in one line or at an angle."""

import cmath
import math
from random import Random
from types import MappingProxyType

import numpy as np

from game.classroom.labs.lab import Dial, Graph, Lab, Problem, Row, Task, Values, in_metres_per_second
from game.colours import rgb
from game.formats.wording.units import Units, energy
from game.scenario.file.loading import parse
from game.scenario.scenario import Scenario
from game.simulation.recording import Recording
from game.simulation.results.motion import motion_of
from game.simulation.simulation import simulate
from game.teaching.graphs import Line
from game.words import local_numbers, tr, tr_later

_MEET_AT, _DURATION = 1.3, 2.6  # s
_LENGTH, _WIDTH = 4.7, 1.8  # m
_SUM = rgb("#e879c8")


def _velocities(values: Values) -> tuple[complex, complex]:
    return complex(values["speed"]), cmath.rect(values["other_speed"], math.radians(values["angle"]))


class CollisionLab(Lab):
    id = "collision"
    title = tr_later("Momentum and energy")
    question = tr_later("What does a collision keep, and what does it lose?")
    formula = "p = m v + M V"
    headings = (
        tr_later("Red"),
        tr_later("Blue"),
        tr_later("Angle"),
        tr_later("Energy before"),
        tr_later("Energy after"),
        tr_later("Momentum after (vector sum)"),
    )
    dials = MappingProxyType(
        {
            "mass": Dial(tr_later("Red's mass"), "mass", (800, 3000), 1500),
            "speed": Dial(tr_later("Red's speed"), "speed", (2.8, 22.3), 13.9),
            "other_mass": Dial(tr_later("Blue's mass"), "mass", (800, 3000), 1000),
            "other_speed": Dial(tr_later("Blue's speed"), "speed", (0, 22.3), 0),
            "angle": Dial(tr_later("Angle between them"), "plain", (0, 180), 0, 15, tr_later("{value:.0f}°")),
        }
    )

    def scenario(self, values: Values) -> Scenario:
        """Their centres make for one place, which is as far off as lets them touch at about the same time."""
        velocities = _velocities(values)
        closing, angle = velocities[0] - velocities[1], math.radians(values["angle"])
        apart = closing * _MEET_AT + (_LENGTH + 0.4) * (closing / abs(closing) if abs(closing) > 1e-6 else 1)
        starts = -velocities[0] * _MEET_AT, apart - velocities[0] * _MEET_AT
        cars = [
            {
                "id": str(tr(colour)),
                "colour": colour,
                "start": {
                    "x": start.real,
                    "y": start.imag,
                    "heading": math.degrees(heading),
                    "speed": abs(velocity),
                },
                "spec": {"mass": values[mass], "length": _LENGTH, "width": _WIDTH},
                "aero": {"drag": False},
            }
            for colour, mass, start, heading, velocity in zip(
                ("red", "blue"), ("mass", "other_mass"), starts, (0, angle), velocities
            )
        ]
        return parse(
            {
                "duration": _DURATION,
                "friction": 0,
                "vehicles": cars,
                "lesson": {"camera": {"heading": 90, "tilt": 55}},
            }
        )

    def rows(self, run: Recording, values: Values, units: Units) -> list[Row]:
        texts, motion, (first, second) = (
            self.texts(values, units),
            motion_of(run, [0, 1]),
            _velocities(values),
        )
        cells = [
            f"{texts['mass']}, {texts['speed']}",
            f"{texts['other_mass']}, {texts['other_speed']}",
            texts["angle"],
            *(energy(float(each.sum())) for each in motion.energy[[0, -1]]),
        ]
        formula = abs(values["mass"] * first + values["other_mass"] * second)
        why = tr("A wreck has scraped on the ground.")
        return [Row(cells, abs(motion.momentum[-1].sum()) / 1000, formula / 1000, "kN s", why)]

    def label(self, run: Recording, vehicle: int, time: float, units: Units) -> str:
        return f"{units.mass(float(run.entities.mass[vehicle]))}   {super().label(run, vehicle, time, units)}"

    def graphs(self, run: Recording, values: Values, units: Units) -> list[Graph]:
        motion, cars = motion_of(run, [0, 1]), run.scenario.vehicles
        names = [f"{car.id}, {units.mass(car.figures.mass)}" for car in cars]

        def graph(title: str, unit: str, columns: np.ndarray, summed: bool) -> Graph:
            lines = [Line(names[at], cars[at].paint(at), run.times, columns[:, at]) for at in range(2)]
            total = [Line(tr("together"), _SUM, run.times, columns.sum(axis=1))] if summed else []
            return Graph(title, ("s", unit), lines + total)

        masses = np.array([car.figures.mass for car in cars])
        return [
            graph(tr("Velocity along red's line"), "m/s", motion.velocity.real, False),
            graph(tr("Momentum along red's line"), "kN s", motion.momentum.real / 1000, True),
            graph(tr("Force along red's line"), "kN", masses * motion.acceleration.real / 1000, False),
            graph(tr("Energy of motion"), "kJ", motion.energy / 1000, True),
        ]

    def problem(self, chance: Random, units: Units) -> Problem:
        masses = {name: 100.0 * chance.randint(9, 22) for name in ("mass", "other_mass")}
        values = self.drawn(chance, units, speed=(9, 21)) | masses
        run, (mass, other), speed = simulate(self.scenario(values)), masses.values(), values["speed"]
        motion = motion_of(run, [0, 1])
        after = round(float(motion.velocity[-1, 1].real), 2)
        own = speed - other * after / mass
        lost = (mass * speed**2 - mass * own**2 - other * after**2) / 2000
        story = tr(
            "On ice, a car of {mass:,.0f} kg runs at {speed} into a standing car of {other:,.0f} kg. "
            "That one is pushed off at {after:.2f} m/s."
        )
        tasks = [
            in_metres_per_second(speed, units),
            Task(
                tr("What is the momentum of the two together, before the collision?"),
                local_numbers(f"m v = {mass:,.0f} × {speed:.2f}"),
                mass * speed,
                "kg m/s",
                float(motion.momentum[0].sum().real),
            ),
            Task(
                tr("What is the first car's velocity afterwards?"),
                local_numbers(f"({mass * speed:,.0f} - {other:,.0f} × {after:.2f}) ÷ {mass:,.0f}"),
                own,
                "m/s",
                float(motion.velocity[-1, 0].real),
            ),
            Task(
                tr("How much energy of motion is lost?"),
                local_numbers(
                    f"½ × {mass:,.0f} × ({speed:.2f}² - {abs(own):.2f}²) - ½ × {other:,.0f} × {after:.2f}²"
                ),
                lost,
                "kJ",
                float(motion.energy[0].sum() - motion.energy[-1].sum()) / 1000,
            ),
        ]
        return Problem(story.format(mass=mass, speed=units.speed(speed, 0), other=other, after=after), tasks)
