"""The one simulation: headless, deterministic and resumable."""

import cmath
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from game.constants import STEPS_PER_SECOND
from game.errors import CrashlabError, key_path
from game.physics.core.contacts import MOST_OVERLAPS, Contact, Patch
from game.physics.core.dolls import Sprawl
from game.physics.core.log import Blow, Frame, Touch
from game.physics.core.parts import MOST_HULL_POINTS
from game.physics.core.records import record_type, some_fields
from game.physics.core.world import Group, Neighbours, Status, World
from game.physics.driver.hazards import STRETCHES
from game.physics.step import ALL_AT_REST, DONE, NEEDS_ROOM, STARTS_OVERLAPPED, advance
from game.scenario.coupling import coupled, leader_of
from game.scenario.paths.timing import build_path
from game.scenario.scenario import Scenario
from game.scenario.vehicles.driver import Input
from game.simulation.land import land_of
from game.simulation.record.collisions import Grouper
from game.simulation.record.poses import Poses
from game.simulation.record.run_data import Raw
from game.simulation.recording import Recording
from game.simulation.setup.bodies import build_bodies, build_dolls, ridden
from game.simulation.setup.doors import hang_doors
from game.simulation.setup.drivers import has_controls, seat_drivers
from game.simulation.setup.hitches import fit_hitches
from game.simulation.setup.mishaps import fit_mishaps
from game.simulation.setup.obstacles import obstacle_rows, within_reach
from game.simulation.setup.rails import lay_rails
from game.simulation.setup.solids import solids_of
from game.simulation.setup.stop_lines import stop_lines_of
from game.waiting import WATCHER
from game.words import tr

_STATUS, _FRAME, _GROUP, _SPRAWL = map(record_type, (Status, Frame, Group, Sprawl))
_SETTINGS = some_fields(
    _STATUS, "step", "dt", "movers", "contact", "stops_at_rest", "sweep_axis", "neighbours_stale"
)
_CONDITIONS = some_fields(_STATUS, "wind", "dark", "visibility", "drivers", "visitors")
_COUNTS = some_fields(_STATUS, "step", "movers", "blows", "touches", "sprawls")
_FIRST_SPRAWLS = 1024
_GROWING = {
    "neighbours": record_type(Neighbours),
    "close_contacts": np.dtype(np.int64),
    "group_contacts": np.dtype(np.int64),
    "contacts": record_type(Contact),
    "patches": record_type(Patch),
    "blows": record_type(Blow),
    "touches": record_type(Touch),
}
_ROOM_PER_MOVER = dict.fromkeys(_GROWING, 3) | {
    "touches": 48,
    "patches": MOST_HULL_POINTS + 3 * MOST_OVERLAPS,
}
_KEPT = ("contacts", "blows", "touches")  # the others start afresh in each step
_USUAL_SPEED, _SPARE = 25.0, 20.0  # m/s and m, for a first guess at the obstacles that matter
MOST_NEIGHBOURS, MOST_TOUCHES = 200_000, 3_000_000  # each then takes over a gigabyte
_AT_ONCE = 20_000  # steps of a vehicle between two reports of progress
_GLANCE = 24  # steps between the places that are checked against them


def simulate(scenario: Scenario, steps_per_second: int = STEPS_PER_SECOND, contact: bool = True) -> Recording:
    """Runs the scenario to its end. Raises CrashlabError if two bodies start inside each other.

    Without `contact` it is a rehearsal, in which nobody reacts, nothing fails and nothing collides.
    """
    if not isinstance(scenario, Scenario):
        raise CrashlabError(tr("simulate takes a scenario, as game.load and game.parse return it"))
    simulation = Simulation(scenario, steps_per_second, contact)
    simulation.advance(simulation.last_step)
    return simulation.recording()


class Simulation:
    """A run in progress. However it is split into calls to `advance`, the outcome is the same."""

    def __init__(
        self,
        scenario: Scenario,
        steps_per_second: int = STEPS_PER_SECOND,
        contact: bool = True,
        stops_at_rest: bool = False,
        is_live: bool = False,
    ) -> None:
        """A live run may be steered anywhere and can't stop to start again, so it holds every obstacle."""
        self.scenario = scenario = coupled(scenario)
        self.dt = 1 / steps_per_second
        self.last_step = max(1, math.ceil(scenario.end_time * steps_per_second - 1e-6))
        self._ridden = ridden(scenario)
        self._contact, self._stops_at_rest = contact, stops_at_rest
        self._ground = land_of(scenario)
        self._solids = solids_of(scenario, self._ground)
        self._planned = [
            np.array([each.position for each in vehicle.keyframes or filter(None, [vehicle.start])])
            for vehicle in (scenario.vehicles if self._solids.all else ())
        ]
        horizon = max((each.driver.look_ahead for each in scenario.vehicles if each.driver), default=0)
        if not contact:
            self._begin(set())
        elif is_live:
            self._begin(set(range(len(self._solids.all))))
        else:
            self._begin(within_reach(self._solids.all, self._planned, _USUAL_SPEED, horizon, _SPARE))

    def _begin(self, obstacles: set[int]) -> None:
        scenario, contact, stops_at_rest = self.scenario, self._contact, self._stops_at_rest
        movers, self._obstacles = len(scenario.vehicles) + len(self._ridden), obstacles
        fixed, self._obstacle_numbers = obstacle_rows(self._solids, self._ground, obstacles)
        bodies, pieces = build_bodies(scenario, self._ridden, self._ground, fixed)
        dolls, profiles = build_dolls(scenario, bodies)
        positions = bodies["rigid"]["position"]
        axis = _sweep_axis(positions[:movers])

        self._grouper = Grouper()
        statuses = _rows(1, _STATUS)
        self._status, self._counts = statuses[0], np.ndarray(1, _COUNTS, statuses)
        self.is_at_rest = False
        wind = cmath.rect(scenario.wind.speed, math.radians(scenario.wind.heading))
        drivers = contact and any(map(has_controls, scenario.vehicles))
        visitors = any(each.appears or each.leaves for each in scenario.vehicles)
        np.ndarray(1, _SETTINGS, statuses)[0] = -1, self.dt, movers, contact, stops_at_rest, axis, True
        np.ndarray(1, _CONDITIONS, statuses)[0] = (
            wind,
            scenario.light == "night",
            scenario.sight,
            drivers,
            visitors,
        )
        statuses["trailers"] = fit_hitches(scenario, bodies)
        statuses["mishaps"] = contact and fit_mishaps(scenario, bodies)
        if self._status["mishaps"]:
            hang_doors(bodies, [self._solids.all[each] for each in self._obstacle_numbers], movers)
        self._arrays: dict[str, Any] = {
            "status": statuses,
            "bodies": bodies,
            "pieces": pieces,
            "rail_points": lay_rails(scenario, bodies, self._ground),
            "inputs": seat_drivers(scenario, bodies),
            "stop_lines": stop_lines_of(scenario),
            "ghosts": _rows(2 + STRETCHES if drivers else 0, bodies.dtype),
            "land": self._ground.land,
            "sweep_order": (positions.real if axis == 1 else positions.imag).argsort(kind="stable"),
            "contact_of": np.zeros(movers * len(bodies), np.int32),
            "held_bodies": np.empty(movers, np.int64),
            "groups": _rows(movers + 1, _GROUP),
            "group_bodies": np.empty(movers, np.int64),
            "dolls": dolls,
            "profiles": profiles,
            "sprawls": _rows(_FIRST_SPRAWLS * min(len(dolls), 2) + len(dolls), _SPRAWL, np.empty),
            "frames": _rows((self.last_step + 1) * movers, _FRAME, np.empty),
            **{name: _room(name, _ROOM_PER_MOVER[name] * (movers + 2)) for name in _GROWING},
        }

    @property
    def step(self) -> int:
        return max(0, self._counts.item()[0])

    @property
    def is_over(self) -> bool:
        return self.is_at_rest or self.step == self.last_step

    def advance(self, steps: int) -> None:
        target = min(self.step + steps, self.last_step)
        watcher = WATCHER.get() if self._contact else None
        leap = _AT_ONCE // max(len(self.scenario.vehicles), 1) if watcher else target
        while True:
            outcome = advance(World(**self._arrays), min(self.step + leap, target))
            if outcome == NEEDS_ROOM:
                self._grow()
            elif outcome == DONE and self.step < target and watcher:
                watcher.simulating(self.step / target)
            else:
                break
        if watcher and steps > leap:
            watcher.simulating(1.0)
        self.is_at_rest = outcome == ALL_AT_REST
        if outcome == STARTS_OVERLAPPED:
            raise self._overlap_error()
        if not self._obstacles_needed() <= self._obstacles:
            # Somebody strayed from their keys. It is run again, so the outcome is as if all had been there.
            self._begin(self._obstacles | self._obstacles_needed(_SPARE))
            self.advance(target)

    def move_controls(self, vehicle: int, brake: float, throttle: float, steer: float) -> Input:
        """From the next step on, for a driver with `inputs` in a live run. A second move before then wins.

        With the inputs that this returns, the scenario runs as it was driven.
        """
        time = math.floor(1000 * self.step * self.dt + 1e-6) / 1000
        driver = self._arrays["bodies"][vehicle]["driver"]
        assert driver["by_hand"]
        driver["next_input"] = driver["end_input"] - 1
        self._arrays["inputs"][driver["next_input"]] = time, brake, throttle, steer
        return Input(t=time, brake=brake, throttle=throttle, steer=steer)

    def await_cue(self, vehicle: int) -> None:
        """Before the first step. It waits at its first key, in place of rolling up to that."""
        self._arrays["pieces"][self._arrays["bodies"][vehicle]["keys"]["piece"]]["progress"] = 0

    def cue(self, vehicle: int) -> float:
        """Brings forward the keys of one that waits for them, so that they begin now. Returns the time."""
        own, body = self.scenario.vehicles[vehicle], self._arrays["bodies"][vehicle]
        time = math.ceil(1000 * self.step * self.dt) / 1000
        early, first = own.keyframes[0].t - time, int(body["keys"]["piece"])
        pieces = self._arrays["pieces"][first : first + len(build_path(own.keyframes))]
        pieces["start"] -= early
        pieces["end"] -= early
        body["keys"]["appears_at"] = time if own.appears else body["keys"]["appears_at"]
        body["keys"]["leaves_at"] -= early
        body["driver"]["habits"]["leaves_by"] -= early
        keys = tuple(each.model_copy(update={"t": round(each.t - early, 3)}) for each in own.keyframes)
        vehicles = list(self.scenario.vehicles)
        vehicles[vehicle] = own.model_copy(update={"keyframes": keys})
        self.scenario = self.scenario.model_copy(update={"vehicles": tuple(vehicles)})
        return time

    @property
    def poses_now(self) -> Poses:
        """Of every mover. This and the next two are for a live run that can't afford a recording."""
        step, movers, *_ = self._counts.item()
        return Poses(self._arrays["frames"][step * movers : (step + 1) * movers])

    @property
    def present_now(self) -> np.ndarray:
        return ~self._arrays["bodies"]["keys"]["absent"][: len(self.scenario.vehicles)]

    def hit_at(self, vehicle: int) -> float:
        return float(self._arrays["bodies"]["past"]["hit_at"][vehicle])

    def _obstacles_needed(self, spare: float = 0.0) -> set[int]:
        if not self._contact or len(self._obstacles) == len(self._solids.all):
            return set()
        run = self.recording()
        frames = run.mover_tracks[[*range(0, self.step, _GLANCE), self.step]]
        tracks = frames.position.T.astype(complex)
        for rider, machine in run.entities.riders.items():
            seated = np.arange(len(frames)) * _GLANCE * self.dt <= run.entities.fell_at[rider]
            tracks[rider, seated] = tracks[machine, seated]
        fastest, horizon = (
            frames.speed.max(initial=0),
            run.raw.movers["driver"]["longest_horizon"].max(initial=0),
        )
        return within_reach(self._solids.all, [*tracks, *self._planned], fastest, horizon, spare)

    def recording(self) -> Recording:
        """What has happened so far."""
        arrays, is_over = self._arrays, self.is_over
        step, movers, blow_count, touch_count, sprawl_count = self._counts.item()
        bodies, blows = arrays["bodies"], arrays["blows"][:blow_count]
        raw = Raw(
            frames=arrays["frames"][: (max(step, 0) + 1) * movers].reshape(max(step, 0) + 1, movers),
            movers=bodies[:movers] if is_over else _copied(bodies[:movers]),
            fixed=bodies[movers:],
            solids=self._solids.all,
            obstacle_numbers=self._obstacle_numbers,
            blows=blows if is_over else _copied(blows),
            touches=arrays["touches"][:touch_count],
            dolls=arrays["dolls"] if is_over else _copied(arrays["dolls"]),
            sprawls=arrays["sprawls"][:sprawl_count],
            grouper=self._grouper,
            is_finished=is_over,
        )
        return Recording(self.scenario, self.dt, raw)

    def wheel_loads(self, vehicle: int) -> np.ndarray:
        """N on each wheel now, from the front axle back and left before right."""
        chassis = self._arrays["bodies"][vehicle]["chassis"]
        return chassis["wheels"]["load"][: chassis["wheel_count"]].copy()

    def _grow(self) -> None:
        pairs, movers = int(self._status["neighbours"]), int(self._status["movers"])
        if pairs > MOST_NEIGHBOURS or self._status["touches"] > MOST_TOUCHES:
            cause = tr(
                "too crowded at t = {time:.2f} s; the limits are "
                "{pairs:,} pairs of bodies near each other, and {touches:,} steps of contact"
            ).format(time=self.step * self.dt, pairs=MOST_NEIGHBOURS, touches=MOST_TOUCHES)
            raise self.scenario.refusal(cause, "vehicles")
        pairs += int(self._status["trailers"])
        sprawls, dolls = self._arrays["sprawls"], len(self._arrays["dolls"])
        if self._status["sprawls"] + dolls > len(sprawls):
            self._arrays["sprawls"] = np.resize(sprawls, 2 * len(sprawls))
        for name in _GROWING:
            old = self._arrays[name]
            needed = (3 if dolls else 1) * pairs + movers + (int(self._status[name]) if name in _KEPT else 0)
            if name == "patches":
                needed = MOST_OVERLAPS * pairs + MOST_HULL_POINTS * movers
            if needed > len(old):
                self._arrays[name] = _room(name, 2 * needed)
                if name != "patches":
                    self._arrays[name].view(np.uint8)[: old.nbytes] = old.view(np.uint8)

    def _overlap_error(self) -> CrashlabError:
        pair, scenario = self._arrays["neighbours"][0], self.scenario
        first, second = int(pair["first"]), int(pair["second"])
        name = scenario.vehicles[first].id
        if second < len(scenario.vehicles):
            cause = tr('"{name}" and "{other}" overlap at the start (t = 0); move them apart')
            cause = cause.format(name=name, other=scenario.vehicles[second].id)
        elif (index := self._obstacle_numbers[second - int(self._status["movers"])]) in self._solids.feet:
            cause = tr('"{name}" starts in the side of a bridge, tunnel, ramp or kerb (t = 0); move it clear')
            cause = cause.format(name=name)
        else:
            kind, place = tr(scenario.obstacles[index].noun), key_path(("obstacles", index))
            cause = tr('"{name}" and the {kind} at {place} overlap at the start (t = 0); move them apart')
            cause = cause.format(name=name, kind=kind, place=place)
        return CrashlabError(cause, source=scenario.source, keys=("vehicles", leader_of(scenario, first)))


def _copied(rows: np.ndarray) -> np.ndarray:
    """As bytes, because NumPy copies nested records slowly, a field at a time."""
    return np.frombuffer(rows.view(np.uint8).copy(), rows.dtype)


def _rows(rows: int, dtype: np.dtype, fill: Callable[..., np.ndarray] = np.zeros) -> np.ndarray:
    """As bytes, for the same reason."""
    return np.ndarray(rows, dtype, fill(rows * dtype.itemsize, np.uint8))


def _room(name: str, rows: int) -> np.ndarray:
    """Only contacts and blows are read before they are written."""
    return _rows(rows, _GROWING[name], np.zeros if name in ("contacts", "blows") else np.empty)


def _sweep_axis(positions: np.ndarray) -> complex:
    """The broad phase sorts along the axis on which the movers are more spread out.

    Obstacles have no say, or the order of contacts would turn on which of them a run holds.
    """
    return 1j if len(positions) > 8 and positions.imag.std() > positions.real.std() else 1 + 0j
