"""One decision changed at a time: the scenario that follows, and the value at which the crash disappears."""

import math
from collections.abc import Generator, Mapping
from typing import NamedTuple

import numpy as np

from game.analysis.gaps import following_gap
from game.analysis.what_if.counting import Counting, is_past_its_path, lasting_until
from game.analysis.what_if.danger import approach_speed, danger_begins, pivot_for, watched
from game.analysis.what_if.gradient import STEEPEST, can_be_tilted, tilted
from game.analysis.what_if.limit_search import Scan, scanned
from game.analysis.what_if.missed_by_timing import is_only_timing
from game.analysis.what_if.retiming import plan_of
from game.analysis.what_if.traffic import Traffic
from game.errors import CrashlabError
from game.scenario.edits.parts import Ref, changed, made, with_fields
from game.scenario.fields import LONGEST_DURATION
from game.scenario.roads.surface import grip
from game.scenario.scenario import MOST_DRIVERS, Scenario
from game.scenario.vehicles.driver import Driver
from game.scenario.vehicles.spec import Cargo, Load
from game.scenario.vehicles.vehicle import Vehicle
from game.simulation.recording import Recording
from game.simulation.results.reactions import loses_control_at, reaction_of
from game.simulation.settling import settled

LOOKS = ("ahead", "both_ways", "all_round")  # the values 0, 1 and 2 of the knob "looks"
ATTENTION = ("phone", "looks", "headlights")
AIDS = ("esc", "aeb")  # switches in a vehicle's spec: knobs that are 0 or 1
MAIN_BEAM = 150.0  # m
_CRAWL = 1.0  # m/s
_STRAIGHT = 0.25  # m by which keys may stray from one line
_LONG_GLANCE = 4.0  # s
_SAFE_ABOVE = ("gap", "grip", "gradient", "headlights")
_LOOSE_LOADS = ("front_occupants", "rear_occupants", "roof_cargo", "trunk_cargo")

Values = Mapping[str, float]


class Knob(NamedTuple):
    value: float  # in the scenario as it stands
    low: float
    high: float


class WhatIf:
    """A change of speed keeps the vehicle where it was when the danger began, as an avoidance study does.

    With `driver`, the vehicle has that one in place of its own. Its speed, and the collisions that count, are
    still those of the scene as it stands.
    """

    def __init__(self, run: Recording, vehicle: int, driver: Driver | None = None) -> None:
        self.base = run = settled(run.scenario)
        self.vehicle, self.counting, speed = vehicle, Counting(run, [vehicle]), approach_speed(run, vehicle)
        if driver:
            run = settled(with_fields(run.scenario, Ref("vehicles", vehicle), driver=driver))
        self.run, self.scenario = run, run.scenario
        self.watched = watched(run, vehicle)
        self._danger = danger_begins(self.watched, vehicle)
        self._traffic = Traffic(run, plan_of(run.scenario), vehicle)
        gap = following_gap(run, vehicle)
        self.follows = gap is not None
        self.knobs = _pace_knobs(speed, gap) | _other_knobs(run.scenario, run.scenario.vehicles[vehicle])
        reaction = reaction_of(run, vehicle)
        if "speed" in self.knobs and reaction and reaction.noticed < math.inf and can_be_tilted(run.scenario):
            self.knobs["gradient"] = Knob(0.0, -STEEPEST, STEEPEST)

    def knob(self, name: str, values: Values) -> Knob:
        """As it stands with the others at `values`: at another speed, the same distance is another gap."""
        knob = self.knobs[name]
        if name != "gap" or not self.follows or (pace := self._pace(values)) == 1:
            return knob
        try:
            gap = following_gap(plan_of(self._retimed(pace, 0.0), until=0.01), self.vehicle, math.inf)
        except CrashlabError:
            gap = None
        gap = knob.value / pace if gap is None else gap
        return Knob(gap, min(gap, knob.low), max(gap, knob.high))

    def value(self, name: str, values: Values) -> float:
        return values[name] if name in values else self.knob(name, values).value

    def keeps_pace_with(self, other: int) -> bool:
        """Whether a change of speed is that one's too."""
        return other != self.vehicle and other in self._traffic.paces({self.vehicle: 1.0})

    def _pace(self, values: Values) -> float:
        return values["speed"] / self.knobs["speed"].value if "speed" in values else 1.0

    def _delay(self, values: Values) -> float:
        return values["gap"] - self.knob("gap", values).value if "gap" in values else 0.0

    def _retimed(self, pace: float, delay: float) -> Scenario:
        line = self._traffic.line
        behind = line[line.index(self.vehicle) :: -1]
        delays = dict.fromkeys(behind, delay)
        if self.follows and delay > 0:
            # Those behind open their own gaps too, or they would only run into this one instead.
            delays = {index: gaps * delay for gaps, index in enumerate(behind, 1)}
        paces, pivot = self._traffic.paces({self.vehicle: pace}), pivot_for(self.watched, self.vehicle, pace)
        return self._traffic.restaged(self.scenario, paces, delays, pivot)

    def with_values(self, values: Values) -> Scenario:
        """Raises CrashlabError for values that make no possible scenario."""
        new = {name: value for name, value in values.items() if value != self.knobs[name].value}
        scenario, ref = self._retimed(self._pace(values), self._delay(values)), Ref("vehicles", self.vehicle)
        own = scenario.vehicles[self.vehicle]
        if own.driver and (driver := self._driver_with(own.driver, new)) is not own.driver:
            scenario = with_fields(scenario, ref, driver=driver)
        if aids := {name: bool(new[name]) for name in AIDS if name in new}:
            scenario = with_fields(scenario, ref, spec=changed(own.spec, **aids))
        if "load" in new:
            scenario = with_fields(scenario, ref, load=_load_of(own, new["load"]))
        if "gradient" in new:
            scenario = tilted(scenario, self.run.pose(self.vehicle, self._danger), new["gradient"])
        if "grip" in new:
            return _on_other_ground(scenario, round(new["grip"], 3))
        return _on_other_ground(scenario, scenario.friction) if "gradient" in new else scenario

    def _driver_with(self, driver: Driver, new: Values) -> Driver:
        if "reaction" in new:
            driver = changed(driver, reaction_time=round(new["reaction"], 3))
        if "phone" in new:
            start = driver.looks_away[0] if driver.looks_away else round(self._danger, 3)
            end = min(round(start + new["phone"], 3), LONGEST_DURATION)
            driver = changed(driver, looks_away=(start, end) if end > start else None)
        if "looks" in new:
            driver = changed(driver, looks=LOOKS[round(new["looks"])])
        if "headlights" in new:
            driver = changed(driver, headlights=round(new["headlights"], 2))
        return driver

    def outcome(self, values: Values) -> Recording:
        return self.counting.outcome(self.with_values(values))

    def fails(self, run: Recording) -> bool:
        return self.counting.crashes(run) or slides_off(run, self.vehicle)

    def crashes(self, values: Values) -> bool | None:
        """Or slides off its path. None if the scenario can't be run."""
        try:
            return self.fails(self.outcome(values))
        except CrashlabError:
            return None

    def is_only_timing(self, miss: Recording) -> bool:
        """Of a run in which the scene's crash doesn't happen."""
        return is_only_timing(self.base, miss, self.vehicle)

    def lasting(self, scenario: Scenario, run: Recording) -> Scenario:
        """Lengthened, if it must be, to show how its settled `run` turns out."""
        rows = self.counting.counted(run) or self.counting.others(run)
        crashed = [each for row in rows for each in run.collisions[row].pair if run.entities.moves[each]]
        if crashed:
            return lasting_until(scenario, float(run.entities.moved_at[crashed].max()))
        reaction, hit_at = reaction_of(run, self.vehicle), float(self.base.hit_at[self.vehicle])
        if reaction and reaction.stops < math.inf:
            return lasting_until(scenario, reaction.stops)
        if hit_at == math.inf:
            return scenario
        # Until it has passed the place of the crash.
        track = abs(run.tracks[:, self.vehicle].position - self.base.pose(self.vehicle, hit_at).position)
        speed = float(run.tracks[-1, self.vehicle].speed)
        left = float(track[-1]) / speed if track.argmin() == run.last_step and speed > 0 else 0.0
        return lasting_until(scenario, int(track.argmin()) * run.dt + left)

    def scan(
        self, name: str, values: Values, high: float | None = None, whole: bool = True
    ) -> Generator[None, None, Scan]:
        """Tries one knob from end to end, with the others at `values`. It yields after each run."""
        knob, present = self.knob(name, values), self.value(name, values)
        if name == "looks":
            return (yield from self._each_look(values))
        is_timing = name == "gap" and not self.follows
        found = yield from scanned(
            lambda value: self.crashes({**values, name: value}),
            knob.low,
            knob.high if high is None else high,
            present,
            None if is_timing else name not in _SAFE_ABOVE,
            whole,
        )
        if found.limit is None or is_timing:
            return found
        return found._replace(only_timing=self.is_only_timing(self.outcome({**values, name: found.limit})))

    def _each_look(self, values: Values) -> Generator[None, None, Scan]:
        found = []
        for look in range(len(LOOKS)):
            found.append(self.crashes({**values, "looks": look}))
            yield
        return Scan(np.arange(len(LOOKS)), found)


def _pace_knobs(speed: float, gap: float | None) -> dict[str, Knob]:
    if speed <= 0.1:
        return {}
    return {
        "speed": Knob(speed, min(0.25 * speed, _CRAWL), 1.6 * speed),
        "gap": Knob(0.0, -2.0, 4.0) if gap is None else Knob(gap, min(gap, 0.2), max(gap, 5.0)),
    }


def _other_knobs(scenario: Scenario, own: Vehicle) -> dict[str, Knob]:
    now, best = (grip("asphalt", each, scenario.weather) for each in (scenario.friction, 1.0))
    knobs = {"grip": Knob(now, min(now, 0.05), max(now, best))}
    if not own.figures.design.single_track:
        empty = own.figures.design.mass
        load = own.figures.mass - empty
        knobs["load"] = Knob(load, 0.0, max(load, empty * own.kind.payload_share))
        knobs |= {name: Knob(float(getattr(own.spec, name)), 0, 1) for name in AIDS}
    if (driver := own.driver) and not driver.inputs:
        start, end = driver.looks_away or (0.0, 0.0)
        knobs["reaction"] = Knob(driver.reaction_time, 0.0, max(driver.reaction_time, 3.0))
        knobs["phone"] = Knob(end - start, 0.0, max(end - start, _LONG_GLANCE))
        knobs["looks"] = Knob(LOOKS.index(driver.looks), 0, len(LOOKS) - 1)
        if scenario.light == "night":
            knobs["headlights"] = Knob(driver.headlights, 0.0, max(driver.headlights, MAIN_BEAM))
    return knobs


def lost_control(run: Recording, vehicle: int) -> bool:
    return loses_control_at(run, vehicle) < math.inf


def slides_off(run: Recording, vehicle: int) -> bool:
    """On a straight path, a skid leaves the vehicle on it, and only a collision counts."""
    keys = run.scenario.vehicles[vehicle].keyframes
    if not keys or is_past_its_path(run, vehicle, loses_control_at(run, vehicle)):
        return False
    places = np.array([(key.x, key.y) for key in keys])
    return bool(np.linalg.matrix_rank(places - places[0], tol=_STRAIGHT) > 1)


def _on_other_ground(scenario: Scenario, friction: float) -> Scenario:
    """Keys that suited the old ground may now ask for too much. With a driver, the vehicle slides instead."""
    keyed = [at for at, each in enumerate(scenario.vehicles) if len(each.keyframes) > 1 and not each.driver]
    room, vehicles = (
        MOST_DRIVERS - sum(bool(each.driver) for each in scenario.vehicles),
        list(scenario.vehicles),
    )
    for index in keyed[:room]:
        vehicles[index] = changed(vehicles[index], driver=made(Driver, looks_away=(0.0, LONGEST_DURATION)))
    return changed(scenario, friction=friction, vehicles=tuple(vehicles))


def _load_of(vehicle: Vehicle, mass: float) -> Load:
    """More or less of what it carries; an empty vehicle takes it at its centre of gravity."""
    load, design = vehicle.load, vehicle.figures.design
    if carried := vehicle.figures.mass - design.mass:
        cargo = tuple(changed(each, mass=round(each.mass * mass / carried, 1)) for each in load.cargo)
        return changed(
            load,
            cargo=cargo,
            **{name: round(getattr(load, name) * mass / carried, 1) for name in _LOOSE_LOADS},
        )
    return made(
        Load, cargo=(made(Cargo, mass=round(mass, 1), x=0.0, y=design.cg_offset, z=design.cg_height),)
    )
