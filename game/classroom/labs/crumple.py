"""Crumple zones and belts: a car into a wall, with the force on it and on its driver against time."""

from random import Random
from types import MappingProxyType

import numpy as np

from game.classroom.labs.lab import Dial, Graph, Lab, Problem, Row, Task, Values, in_metres_per_second
from game.formats.wording.units import Units
from game.scenario.file.loading import parse
from game.scenario.scenario import Scenario
from game.scenario.vehicles.vehicle import Vehicle
from game.simulation.cabin.ride import ride_in
from game.simulation.recording import Recording
from game.simulation.results.occupants import accelerations
from game.simulation.simulation import simulate
from game.teaching.graphs import Line
from game.words import local_numbers, tr, tr_later

_RUN_UP, _SHOWN = 0.5, 0.2  # s
_DRIVER = 75.0  # kg


def _pulse(run: Recording) -> tuple[np.ndarray, np.ndarray]:
    """s from the first touch, and N on the car, as an accelerometer gives it."""
    first = int(run.collisions[0].start / run.dt)
    speeds = run.tracks.velocity.real[first - 1 : first + round(_SHOWN / run.dt), 0]
    return np.arange(len(speeds) - 1) * run.dt, -run.entities.mass[0] * np.diff(speeds) / run.dt


def _stop(run: Recording) -> tuple[float, float, float]:
    """Until the car stands: how far it goes, how long that takes, and the average force over that way."""
    start, places = run.collisions[0].start, run.tracks.x[:, 0]
    first, end, (_, forces) = int(start / run.dt), int(places.argmax()), _pulse(run)
    work = float(forces[1 : end - first + 1] @ np.diff(places[first : end + 1]))
    way = float(places[end]) - run.pose(0, start).position.real
    return way, end * run.dt - start, work / way


class CrumpleLab(Lab):
    id = "crumple"
    title = tr_later("Crumple zones and belts")
    question = tr_later("Is a stiffer car a safer car? And what is the belt for?")
    formula = "F = ½ m v² ÷ d"
    view = "inside"
    headings = (
        tr_later("Mass"),
        tr_later("Speed"),
        tr_later("Stiffness"),
        tr_later("Driver"),
        tr_later("Stops in"),
        tr_later("Takes"),
        tr_later("On the chest"),
        tr_later("Average force"),
    )
    dials = MappingProxyType(
        {
            "speed": Dial(tr_later("Speed"), "speed", (5.6, 19.5), 13.9),
            "stiffness": Dial(
                tr_later("Stiffness of the front"), "plain", (0.5, 6), 1, 0.5, tr_later("× {value:g}")
            ),
            "belt": Dial(
                tr_later("Driver"), "plain", (0, 1), 1, names={0: tr_later("No belt"), 1: tr_later("Belted")}
            ),
        }
    )

    def scenario(self, values: Values) -> Scenario:
        usual = Vehicle.model_validate({"id": "usual", "start": {"x": 0, "y": 0}}).figures.design
        front = {name: values["stiffness"] * getattr(usual.stiffness[0], name) for name in "ab"}
        car = {
            "id": str(tr("red")),
            "colour": "red",
            "keyframes": [
                {"t": t, "x": (t - _RUN_UP) * values["speed"] - usual.nose, "y": 0} for t in (0, 2 * _RUN_UP)
            ],
            "spec": {"stiffness": {"front": front}},
            "occupants": [{"belt": bool(values["belt"]), "airbag": bool(values["belt"])}],
            "aero": {"drag": False},
        }
        wall = {"kind": "wall", "from": [0.5, -1.6], "to": [0.5, 1.6], "thickness": 1, "height": 1.6}
        return parse({"duration": 1.5, "obstacles": [wall], "vehicles": [car]})

    def rows(self, run: Recording, values: Values, units: Units) -> list[Row]:
        (way, time, force), summary = _stop(run), run.summary()["vehicles"][run.entities.name[0]]
        chest = tr("{value:.0f} g").format(value=summary["occupants"][0]["chest_g"])
        cells = [units.mass(float(run.entities.mass[0])), *self.texts(values, units).values()]
        cells += [units.length(way, 2), f"{1000 * time:.0f} ms", chest]
        formula = float(run.entities.mass[0]) * values["speed"] ** 2 / (2 * way)
        why = tr("The stop is so short that the sensor takes only a few readings of it.")
        return [Row(cells, force / 1000, formula / 1000, "kN", why, 0)]

    def graphs(self, run: Recording, values: Values, units: Units) -> list[Graph]:
        (times, forces), ride, name = (
            _pulse(run),
            ride_in(run, 0),
            ", ".join(self.texts(values, units).values()),
        )
        felt = np.interp(
            times + run.collisions[0].start, ride.sample_times[1:], accelerations(ride, 0, "chest")
        )
        paint = run.scenario.vehicles[0].paint(0)
        return [
            Graph(tr("Force on the car"), ("ms", "kN"), [Line(name, paint, 1000 * times, forces / 1000)]),
            Graph(tr("Deceleration of the chest"), ("ms", "g"), [Line(name, paint, 1000 * times, felt)]),
        ]

    def problem(self, chance: Random, units: Units) -> Problem:
        values = self.drawn(chance, units, speed=(8, 17), stiffness=(0.75, 3))
        run, speed = simulate(self.scenario(values)), values["speed"]
        (way, _, force), mass = _stop(run), float(run.entities.mass[0])
        way, energy = round(way, 3), mass * speed**2 / 2000
        story = tr(
            "A car of {mass:,.0f} kg hits a wall at {speed}. Its front crumples, and it stops in {way:.3f} m."
        )
        tasks = [
            in_metres_per_second(speed, units),
            Task(
                tr("What is its energy of motion?"),
                local_numbers(f"½ m v² = ½ × {mass:,.0f} × {speed:.2f}²"),
                energy,
                "kJ",
                run.collisions[0].first.ledger_before.motion / 1000,
            ),
            Task(
                tr("Work is force times distance. What is the average force on the car?"),
                local_numbers(f"{energy:.1f} ÷ {way:.3f}"),
                energy / way,
                "kN",
                force / 1000,
            ),
            Task(
                tr("A 75 kg driver with no belt is stopped in 0.10 m. What average force is that?"),
                local_numbers(f"½ × {_DRIVER:.0f} × {speed:.2f}² ÷ 0.10"),
                _DRIVER * speed**2 / 200,
                "kN",
            ),
        ]
        story = story.format(mass=mass, speed=units.speed(speed, 0), way=way)
        return Problem(story, tasks, self.graphs(run, values, units)[0])
