"""What every lab has: dials, a scene that they set, and rows that compare its run with a formula."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar, Literal, NamedTuple

from game.formats.wording.units import Units
from game.scenario.scenario import Scenario
from game.simulation.recording import Recording
from game.teaching.graphs import Line
from game.words import local_numbers, tr

AGREES = 0.02
Values = Mapping[str, float]  # by dial, in SI units


class Dial(NamedTuple):
    """A speed or a mass moves in round figures of the units in use."""

    label: str
    kind: Literal["speed", "mass", "plain"]
    ends: tuple[float, float]
    start: float
    step: float = 1.0  # for a plain one
    shown: str = "{value:g}"
    names: Mapping[float, str] = {}  # of the only values that it has

    def rounded(self, value: float, units: Units) -> float:
        if self.names:
            return min(self.names, key=lambda each: abs(each - value))
        steps = {"speed": 5 / units.per_metre_per_second, "mass": 100 / units.per_kilogram}
        step = steps.get(self.kind, self.step)
        return round(step * round(value / step), 9) + 0.0

    def text(self, value: float, units: Units) -> str:
        if self.kind == "speed":
            return units.speed(value, 0)
        if self.kind == "mass":
            return units.mass(value)
        return tr(self.names[value]) if self.names else tr(self.shown).format(value=value)


class Row(NamedTuple):
    cells: Sequence[str]  # what was set, and other readings
    measured: float
    formula: float
    unit: str
    why: str = ""  # they would differ
    decimals: int = 1

    @property
    def agrees(self) -> bool:
        return abs(self.measured - self.formula) <= max(AGREES * abs(self.formula), 0.5 * 10**-self.decimals)

    def figure(self, value: float) -> str:
        return local_numbers(f"{value + 0.0:,.{self.decimals}f} {self.unit}")

    @property
    def texts(self) -> list[str]:
        return [*self.cells, self.figure(self.measured), self.figure(self.formula)]


class Graph(NamedTuple):
    title: str
    axes: tuple[str, str]
    lines: list[Line]


class Task(NamedTuple):
    """A question on a worksheet, with its working for the key."""

    ask: str
    working: str
    answer: float
    unit: str
    run: float | None = None  # the same figure in the simulation


class Problem(NamedTuple):
    story: str
    tasks: list[Task]
    graph: Graph | None = None


class Lab:
    id: ClassVar[str]
    title: ClassVar[str]  # from `tr_later`, as are all its words
    question: ClassVar[str]
    formula: ClassVar[str]
    headings: ClassVar[Sequence[str]]  # of the cells, and then of what is measured
    dials: ClassVar[Mapping[str, Dial]]
    view: ClassVar[Literal["orbit", "inside"]] = "orbit"

    def start(self, units: Units) -> dict[str, float]:
        return {name: dial.rounded(dial.start, units) for name, dial in self.dials.items()}

    def drawn(self, chance: Random, units: Units, **ranges: tuple[float, float]) -> dict[str, float]:
        """The start, with round figures at random in those ranges."""
        picked = {
            name: self.dials[name].rounded(chance.uniform(*each), units) for name, each in ranges.items()
        }
        return self.start(units) | picked

    def texts(self, values: Values, units: Units) -> dict[str, str]:
        return {name: dial.text(values[name], units) for name, dial in self.dials.items()}

    def label(self, run: Recording, vehicle: int, time: float, units: Units) -> str:
        """Over it, in the scene."""
        return units.speed(run.pose(vehicle, time).speed, 0)

    def scenario(self, values: Values) -> Scenario:
        raise NotImplementedError

    def rows(self, run: Recording, values: Values, units: Units) -> list[Row]:
        raise NotImplementedError

    def graphs(self, run: Recording, values: Values, units: Units) -> list[Graph]:
        raise NotImplementedError

    def problem(self, chance: Random, units: Units) -> Problem:
        raise NotImplementedError


def in_metres_per_second(speed: float, units: Units) -> Task:
    ask = tr("Write {speed} in m/s.").format(speed=units.speed(speed, 0))
    if units.speed_unit == "mph":  # which nobody can work out from its name
        ask += local_numbers(f" (1 m/s = {units.per_metre_per_second:.4g} mph)")
    working = f"{speed * units.per_metre_per_second:.0f} ÷ {units.per_metre_per_second:.4g}"
    return Task(ask, local_numbers(working), speed, "m/s")
