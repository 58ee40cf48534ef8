"""Stopping distance: three cars side by side, at a third, two thirds and all of a speed."""

import math
from random import Random
from types import MappingProxyType

import numpy as np

from game.classroom.labs.lab import Dial, Graph, Lab, Problem, Row, Task, Values, in_metres_per_second
from game.constants import GRAVITY
from game.formats.wording.units import Units
from game.scenario.file.loading import parse
from game.scenario.roads.surface import FRICTION
from game.scenario.scenario import Scenario
from game.simulation.recording import Recording
from game.simulation.simulation import simulate
from game.teaching.graphs import Line
from game.words import local_numbers, tr, tr_later

_CARS = {"green": 1 / 3, "yellow": 2 / 3, "red": 1.0}
_SURFACES = {FRICTION["snow"]: "snow", FRICTION["wet"]: "wet", 0.8: "asphalt"}
_LANE, _LONGEST = 3.5, 700.0  # m


def _slowing(values: Values) -> float:
    angle = math.atan(values["slope"])
    return GRAVITY * (values["grip"] * math.cos(angle) + math.sin(angle))


class StoppingLab(Lab):
    id = "stopping"
    title = tr_later("Stopping distance")
    question = tr_later("Three times the speed: how many times the stopping distance?")
    formula = "d = v t + v² ÷ (2 g (μ cos a + sin a))"
    headings = (
        tr_later("Speed"),
        tr_later("Reaction"),
        tr_later("Grip"),
        tr_later("Load"),
        tr_later("Slope"),
        tr_later("Thinking"),
        tr_later("Stops in"),
    )
    dials = MappingProxyType(
        {
            "speed": Dial(tr_later("Speed of the fastest"), "speed", (8.4, 36.0), 25.0),
            "reaction": Dial(
                tr_later("Reaction time"), "plain", (0.3, 3), 1.0, 0.1, tr_later("{value:.1f} s")
            ),
            "grip": Dial(
                tr_later("Surface"),
                "plain",
                (FRICTION["snow"], 0.8),
                0.8,
                names=dict(zip(_SURFACES, (tr_later("Snow"), tr_later("Wet"), tr_later("Dry")))),
            ),
            "load": Dial(tr_later("Load"), "mass", (0, 600), 0),
            "slope": Dial(tr_later("Slope"), "plain", (-0.1, 0.1), 0, 0.01, tr_later("{value:.0%}")),
        }
    )

    def scenario(self, values: Values) -> Scenario:
        speed, slope, reaction = values["speed"], values["slope"], values["reaction"]
        inputs = [{"t": 0}, {"t": reaction, "brake": 1}]
        cars = [
            {
                "id": str(tr(colour)),
                "colour": colour,
                "keyframes": [
                    {"t": 0, "x": 0, "y": y, "heading": 0, "speed": share * speed / math.hypot(1, slope)}
                ],
                "driver": {"braking": 15, "inputs": inputs},
                "load": {"rear_occupants": values["load"] / 2, "front_occupants": values["load"] / 2},
                "aero": {"drag": False},
            }
            for y, (colour, share) in zip((_LANE, 0, -_LANE), _CARS.items())
        ]
        ends = [{"x": -40, "y": 0}, {"x": _LONGEST, "y": 0}]
        data = {
            "duration": round(reaction + speed / _slowing(values) + 1.5, 1),
            "roads": [
                {"points": ends, "lanes": [3, 0], "pavements": False, "surface": _SURFACES[values["grip"]]}
            ],
            "props": [{"kind": "cone", "x": x, "y": 6.5} for x in range(0, 200, 10)],
            "vehicles": cars,
            "lesson": {"camera": {"heading": 90, "tilt": 40}},
        }
        if slope:
            heights = [[-1000 * slope, 1000 * slope]] * 2
            data["terrain"] = {"origin": [-1000, -1000], "cell": 2000, "heights": heights}
        return parse(data)

    def rows(self, run: Recording, values: Values, units: Units) -> list[Row]:
        texts, reaction, rows = self.texts(values, units), values["reaction"], []
        for at, share in enumerate(_CARS.values()):
            speed = share * values["speed"]
            grip = tr("μ = {value:.2f}").format(value=values["grip"])
            cells = [units.speed(speed, 1), texts["reaction"], grip, texts["load"], texts["slope"]]
            cells.append(units.length(run.travelled(at, 0, reaction)))
            measured, formula = (
                _stopped_in(run, at, values),
                speed * reaction + speed**2 / (2 * _slowing(values)),
            )
            why = tr("The formula takes the grip to be the same all the way.")
            rows.append(
                Row(cells, measured * units.per_metre, formula * units.per_metre, units.length_unit, why)
            )
        return rows

    def label(self, run: Recording, vehicle: int, time: float, units: Units) -> str:
        return f"{super().label(run, vehicle, time, units)}   {units.length(run.travelled(vehicle, 0, time))}"

    def graphs(self, run: Recording, values: Values, units: Units) -> list[Graph]:
        cars, speeds = (
            list(enumerate(run.scenario.vehicles)),
            run.tracks.speed * math.hypot(1, values["slope"]),
        )
        gone = (run.tracks.x - run.tracks.x[0]) * math.hypot(1, values["slope"]) * units.per_metre
        shown = speeds * units.per_metre_per_second
        return [
            Graph(
                tr("Speed against distance"),
                (units.length_unit, units.speed_unit),
                [Line(car.id, car.paint(at), gone[:, at], shown[:, at]) for at, car in cars],
            ),
            Graph(
                tr("Speed against time"),
                ("s", "m/s"),
                [Line(car.id, car.paint(at), run.times, speeds[:, at]) for at, car in cars],
            ),
        ]

    def problem(self, chance: Random, units: Units) -> Problem:
        values = self.drawn(chance, units, speed=(11, 33), reaction=(0.7, 2.0), grip=(0.5, 0.8))
        speed, reaction, grip = values["speed"], values["reaction"], values["grip"]
        run, fastest = simulate(self.scenario(values)), len(_CARS) - 1
        thinking, braking = speed * reaction, speed**2 / (2 * grip * GRAVITY)
        thought, stopped = run.travelled(fastest, 0, reaction), _stopped_in(run, fastest, values)
        child = round(thinking + chance.uniform(0.3, 0.7) * braking)
        left = math.sqrt(speed**2 - 2 * grip * GRAVITY * (child - thinking))
        story = tr(
            "A car is doing {speed} on a level road. Its driver takes {reaction:.1f} s to react, "
            "and then its tyres slide with a friction of μ = {grip:.2f}."
        )
        track = run.tracks[:, fastest]
        tasks = [
            in_metres_per_second(speed, units),
            Task(
                tr("How far does it go while the driver reacts?"),
                local_numbers(f"v t = {speed:.2f} × {reaction:.1f}"),
                thinking,
                "m",
                thought,
            ),
            Task(
                tr("How far does it go while braking? Use d = v² ÷ (2 μ g)."),
                local_numbers(f"{speed:.2f}² ÷ (2 × {grip:.2f} × 9.81)"),
                braking,
                "m",
                stopped - thought,
            ),
            Task(
                tr(
                    "Something falls on the road {distance} m ahead. At what speed does the car hit it?"
                ).format(distance=child),
                local_numbers(f"√({speed:.2f}² - 2 × {grip:.2f} × 9.81 × ({child} - {thinking:.1f}))"),
                left,
                "m/s",
                float(np.interp(child, track.x, track.speed)),
            ),
        ]
        graph = self.graphs(run, values, units)[1]
        story = story.format(speed=units.speed(speed, 0), reaction=reaction, grip=grip)
        return Problem(story, tasks, graph._replace(lines=graph.lines[fastest:]))


def _stopped_in(run: Recording, car: int, values: Values) -> float:
    """Along the slope, without the rocking at the end."""
    return float(run.tracks.x[-1, car] - run.tracks.x[0, car]) * math.hypot(1, values["slope"])
