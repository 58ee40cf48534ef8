"""The inputs that a sweep can vary, by name: any number in the file, and a vehicle's speed and timing."""

import math
import re
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from game.analysis.main_driver import main_driver
from game.analysis.what_if.counting import Counting
from game.analysis.what_if.danger import cruising_speed, pivot_for, watched
from game.analysis.what_if.retiming import plan_of, retimed
from game.analysis.what_if.traffic import Traffic
from game.errors import CrashlabError, Invalid
from game.formats.wording.units import Units, read_quantity
from game.scenario.edits.parts import changed
from game.scenario.edits.starts import at_speed, speed_of
from game.scenario.fields import Part
from game.scenario.hints import nearest
from game.scenario.scenario import Scenario
from game.scenario.vehicles.driver import Driver
from game.scenario.vehicles.vehicle import Vehicle
from game.simulation.recording import Recording
from game.simulation.results.reactions import reaction_of
from game.simulation.settling import settled
from game.words import tr, tr_later

_SHORT = {
    "reaction_time": "driver.reaction_time",
    "reaction": "driver.reaction_time",
    "braking": "driver.braking",
    "mass": "spec.mass",
    **{name: f"start.{name}" for name in ("x", "y", "heading", "brake", "steer", "yaw_rate")},
}
_UNITS = {
    "speed": "m/s",
    "delay": "s",
    "reaction_time": "s",
    "reaction": "s",
    "mass": "kg",
    "visibility": "m",
    "x": "m",
    "y": "m",
    "heading": "°",
}
_LABELS = {
    "speed": tr_later("{name}: speed"),
    "delay": tr_later("{name}: delay"),
    "reaction_time": tr_later("{name}: reaction time"),
    "reaction": tr_later("{name}: reaction"),
    "braking": tr_later("{name}: braking"),
    "mass": tr_later("{name}: mass"),
    "x": tr_later("{name}: x"),
    "y": tr_later("{name}: y"),
    "heading": tr_later("{name}: heading"),
    "brake": tr_later("{name}: brake"),
    "steer": tr_later("{name}: steer"),
    "yaw_rate": tr_later("{name}: yaw rate"),
}
_SCENE_LABELS = {"friction": tr_later("friction"), "visibility": tr_later("visibility")}
_SLOWEST = 0.05  # m/s; keys can't be timed for a standstill


class Range(NamedTuple):
    name: str  # its path in the file, or a short one such as red.speed
    low: float
    high: float

    @property
    def unit(self) -> str:
        return _UNITS.get(self.name.rpartition(".")[2], "")

    @property
    def label(self) -> str:
        """An input that has no words of its own is shown as it was typed."""
        owner, _, key = self.name.rpartition(".")
        template = (_LABELS if owner else _SCENE_LABELS).get(key)
        return tr(template).format(name=owner) if template else self.name


def read_range(text: str) -> Range:
    """From NAME=LOW:HIGH, in SI units unless it names others, as in red.speed=30:60km/h."""
    found = re.fullmatch(r"\s*(.+?)\s*=\s*([^:]+):([^:]+)", text)
    option = f"--vary {text}"
    if not found:
        raise CrashlabError(tr("Give it as in red.speed=10:20."), source=option)
    unit = Range(found[1], 0, 0).unit
    named = re.sub(r"^[-+\d.,\s]+", "", found[3])
    low = found[2] + named if found[2].strip()[-1:].isdigit() else found[2]
    try:
        ends = read_quantity(low, unit), read_quantity(found[3], unit)
    except Invalid as error:
        raise error.within(option) from None
    return Range(found[1], min(ends), max(ends))


def shown_as(wanted: Range, units: Units) -> tuple[str, str, float]:
    """Its label, its unit, and how many of that make an SI one."""
    own = {
        "m/s": (units.speed_unit, units.per_metre_per_second),
        "m": (units.length_unit, units.per_metre),
        "kg": (units.mass_unit, units.per_kilogram),
    }
    return wanted.label, *own.get(wanted.unit, (wanted.unit, 1.0))


def usual_ranges(run: Recording) -> list[Range]:
    """What is worth offering, with the main driver's first."""
    scenario, ranges = run.scenario, []
    moving = np.flatnonzero(run.moved_at >= 0)[:12].tolist()
    for index in sorted(moving, key=lambda each: each != main_driver(run)):
        vehicle, speed = scenario.vehicles[index], cruising_speed(run, index)
        if speed > _SLOWEST and (vehicle.start or len(vehicle.keyframes) > 1):
            ranges.append(Range(f"{vehicle.id}.speed", round(0.4 * speed, 1), round(1.4 * speed, 1)))
            if vehicle.driver:
                ranges.append(Range(f"{vehicle.id}.reaction_time", 0.3, 2.5))
            ranges.append(Range(f"{vehicle.id}.delay", -1, 1))
            if vehicle.driver:
                ranges.append(Range(f"{vehicle.id}.braking", 3, 8))
    ranges.append(Range("friction", 0.2, 0.9))
    if scenario.visibility:
        ranges.append(Range("visibility", 20, 150))
    return ranges


class Inputs:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self._places: dict[str, tuple[int | None, tuple[str, ...]]] = {}
        self._watched: dict[int, Recording] = {}
        self._lanes: dict[int, Traffic] = {}

    @cached_property
    def _plan(self) -> Recording:
        return plan_of(self.scenario)

    @cached_property
    def _base(self) -> Recording:
        return settled(self.scenario)

    def _traffic(self, vehicle: int) -> Traffic:
        if vehicle not in self._lanes:
            self._lanes[vehicle] = Traffic(self._base, self._plan, vehicle)
        return self._lanes[vehicle]

    def _is_paced(self, vehicle: int) -> bool:
        """One that has a `start` and a lane to itself is not restaged: it just starts at that speed."""
        start = self.scenario.vehicles[vehicle].start
        if start is None:
            return True
        return speed_of(start) > _SLOWEST and self._can_start and len(self._traffic(vehicle).line) > 1

    @cached_property
    def _can_start(self) -> bool:
        """As it stands it may not, and yet do so with other inputs."""
        try:
            return self._base is not None
        except CrashlabError:
            return False

    def _pivot(self, vehicle: int, pace: float) -> float:
        """It keeps its place at the start, unless its driver meets a danger."""
        if vehicle not in self._watched:
            self._watched[vehicle] = watched(self._base, vehicle)
        reaction = reaction_of(self._watched[vehicle], vehicle)
        if reaction is None or min(reaction.visible, reaction.slides) == math.inf:
            return 0.0
        return pivot_for(self._watched[vehicle], vehicle, pace)

    def counting(self, names: Collection[str]) -> Counting:
        """A sweep is about the vehicles whose inputs it varies, or about all if it varies the scene's."""
        owners = [self._place(name)[0] for name in names]
        vehicles = [at for at in range(len(self.scenario.vehicles)) if at in owners or None in owners]
        return Counting(self._base if self._can_start else None, vehicles)

    def check(self, wanted: Range) -> None:
        """Raises CrashlabError unless both ends make a valid scenario."""
        try:
            for end in (wanted.low, wanted.high):
                self.with_values({wanted.name: end}, checked=True)
        except CrashlabError as error:
            raise error.found_in(f"{wanted.name}: {error.source}" if error.source else wanted.name) from None

    def with_values(self, values: Mapping[str, float], checked: bool = False) -> Scenario:
        scenario = self.scenario
        paces: dict[int, float] = {}
        delays: dict[int, float] = {}
        vehicles = list(scenario.vehicles)
        for name, value in values.items():
            vehicle, path = self._place(name)
            if vehicle is None:
                scenario = _with(scenario, path, value, checked)
            elif path == ("delay",):
                delays[vehicle] = value
            elif path == ("speed",) and self._is_paced(vehicle):
                paces[vehicle] = self._pace(vehicle, value)
            else:
                vehicles[vehicle] = _vehicle_with(vehicles[vehicle], path, value, checked)
        return self._restaged(scenario.model_copy(update={"vehicles": tuple(vehicles)}), paces, delays)

    def _pace(self, vehicle: int, speed: float) -> float:
        usual = cruising_speed(self._plan, vehicle)
        if usual < _SLOWEST or speed < 0:
            raise CrashlabError(
                tr("a vehicle with keys needs a path to follow, and a speed that is not negative")
            )
        return max(speed, _SLOWEST) / usual

    def _restaged(self, scenario: Scenario, paces: dict[int, float], delays: dict[int, float]) -> Scenario:
        """One line of traffic at a time, and each vehicle only once."""
        done: set[int] = set()
        for vehicle in paces:
            if vehicle in done:
                continue
            traffic = self._traffic(vehicle)
            line = set(traffic.line) - done
            chosen = {at: pace for at, pace in paces.items() if at in line}
            together = {at: pace for at, pace in traffic.paces(chosen).items() if at in line}
            pivot = max(self._pivot(at, pace) for at, pace in chosen.items())
            later = {at: delay for at, delay in delays.items() if at in together}
            scenario = traffic.restaged(scenario, together, later, pivot)
            done.update(together)
        for vehicle in sorted(delays.keys() - done):
            scenario = retimed(scenario, self._plan, vehicle, 1.0, delays[vehicle], 0.0)
        return scenario

    def _place(self, name: str) -> tuple[int | None, tuple[str, ...]]:
        if name not in self._places:
            owners = [at for at, each in enumerate(self.scenario.vehicles) if name.startswith(each.id + ".")]
            vehicle = max(owners, key=lambda at: len(self.scenario.vehicles[at].id), default=None)
            rest = name if vehicle is None else name[len(self.scenario.vehicles[vehicle].id) + 1 :]
            if vehicle is None and "." in name and name.partition(".")[0] not in Scenario.model_fields:
                self.scenario.index_of(name.partition(".")[0])
            self._places[name] = (
                vehicle,
                tuple((rest if vehicle is None else _SHORT.get(rest, rest)).split(".")),
            )
        return self._places[name]


def _vehicle_with(vehicle: Vehicle, path: tuple[str, ...], value: float, checked: bool) -> Vehicle:
    """A start's speed and yaw rate may be parts of its `velocity` and its `spin`."""
    start = vehicle.start
    if start and path in (("speed",), ("start", "speed")):
        start = at_speed(start, value)
    elif start and start.spin and path == ("start", "yaw_rate"):
        start = start.model_copy(update={"spin": (*start.spin[:2], value)})
    else:
        return _with(vehicle, path, value, checked)
    return vehicle.model_copy(update={"start": changed(start) if checked else start})


def _with(part: Any, path: tuple[str, ...], value: float, checked: bool) -> Any:
    name, new = path[0], value
    if checked:
        _check_has(part, name)
    if path[1:]:
        new = _with(getattr(part, name) or (Driver() if name == "driver" else None), path[1:], value, checked)
    return changed(part, **{name: new}) if checked else part.model_copy(update={name: new})


def _check_has(part: Any, name: str) -> None:
    if not isinstance(part, Part):
        raise CrashlabError(tr('there is no "{name}" to vary there').format(name=name))
    known = list(type(part).model_fields)
    if name in known:
        return
    if isinstance(part, Vehicle):
        known += ["speed", "delay", *_SHORT]
    raise CrashlabError(
        tr('there is no "{name}" to vary; {hint}').format(name=name, hint=nearest(name, known))
    )
