"""Settles the vehicle on its rig, and then shakes it."""

import math
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import least_squares

from game.errors import CrashlabError
from game.physics.vehicle.rig_step import Shaking, Work, shake
from game.shaker.drive import Drive
from game.shaker.machine import BODY, Machine
from game.shaker.rig import Rig
from game.words import tr

_LONGEST_STEP, _STABLE, _MOST_STEPS = 0.001, 1.5, 40_000_000  # s; radians of the fastest mode in a step
_STEPS_AT_ONCE, _LONGEST_ROW = 4000, 0.005  # s
_FURTHEST, _STEEPEST = 5.0, 0.5  # m and rad, past which it has left the rig
_DEEPEST_SAG = 0.5  # m that a vehicle may hang down on its bushing


@dataclass
class Run:
    """By row. Forces of constraints are by their names in `Machine.held`."""

    machine: Machine
    drive: Drive
    times: np.ndarray
    at_rest: np.ndarray
    static_loads: np.ndarray  # by wheel
    places: np.ndarray
    accelerations: np.ndarray
    link_forces: np.ndarray
    holding: dict[tuple[str, int], np.ndarray]
    inputs: np.ndarray


class Equations:
    """Everything is linear in the drive's curves, so each input is a matrix and a constant."""

    def __init__(
        self,
        machine: Machine,
        drive: Drive,
        at_rest: np.ndarray | None = None,
        loads: np.ndarray | None = None,
    ) -> None:
        """With no place `at_rest`, they are those that find it."""
        rig, self.machine, self.held = machine.rig, machine, machine.held(at_rest is None)
        self.free, forced = machine.freedom(self.held)
        wheels, feeds = BODY * len(machine.corners), drive.feeds.T
        is_force = np.r_[
            np.full(wheels, rig.signal_type == "force"),
            np.full(len(rig.aux_posts), rig.aux_signal_type == "force"),
        ]
        moves, pushes = feeds * ~is_force[:, None], feeds * is_force[:, None] * (at_rest is not None)
        picks, start = np.zeros((len(self.held), machine.inputs)), np.zeros(len(self.held))
        for row, (what, index) in enumerate(self.held):
            if what != "body":
                picks[row, BODY * index + 2 if what == "wheel" else wheels + index] = 1
        if at_rest is not None:  # the motion that is forced starts from where it has settled
            start = (
                np.array(list(self.held.values())).reshape(-1, machine.size) @ at_rest
                - picks @ moves @ drive(np.zeros(1))[0]
            )
        self.forced, self.forced_by, self.forced_at = forced, forced @ picks @ moves, forced @ start
        used = slice(machine.static_links if at_rest is None else None)
        self.links, self.full_levers = machine.links[used].copy(), machine.levers[used]
        self.levers = np.ascontiguousarray(self.full_levers @ self.free)
        self.stretched_by = self.full_levers @ self.forced_by + machine.driven_by[used] @ moves
        self.stretched_at = self.full_levers @ self.forced_at
        for (what, _), link in machine.link_at.items():
            if what in ("x", "y", "bushing") and at_rest is not None:  # attached where it has settled
                self.stretched_at[link] -= (
                    machine.levers[link] @ at_rest + machine.driven_by[link] @ moves @ drive(np.zeros(1))[0]
                )
            elif what in ("x", "y"):
                self.links["stiffness"][link] = 0
        self.pushed_by, self.pushed_at = machine.pushed_by() @ pushes, machine.weight.copy()
        if loads is not None and rig.signal_type == "force" and rig.add_wheel_reactions:
            self.pushed_at[BODY:] += loads

    def advance(
        self, state: np.ndarray, curves: np.ndarray, rates: np.ndarray, step: float, substeps: int
    ) -> Shaking:
        """`state` is the place and the speed, and is moved on. `curves` and `rates` are by half step."""
        rows, size = len(curves) // (2 * substeps) + 1, self.free.shape[1]
        work = Work(*np.zeros((len(Work._fields), max(size, len(self.links)))))
        work.place[:size], work.speed[:size] = state
        inputs = (
            curves @ self.stretched_by.T + self.stretched_at,
            rates @ self.stretched_by.T,
            curves @ (self.pushed_by.T @ self.free) + self.pushed_at @ self.free,
        )
        done = Shaking(
            self.links,
            self.levers,
            *inputs,
            work,
            *(np.empty((rows, each)) for each in (size, size, len(self.links))),
        )
        shake(done, step, substeps)
        state[:] = work.place[:size], work.speed[:size]
        return done

    def reactions(
        self, accelerations: np.ndarray, link_forces: np.ndarray, curves: np.ndarray
    ) -> dict[tuple[str, int], np.ndarray]:
        unexplained = (
            accelerations @ self.machine.masses
            - link_forces @ self.full_levers
            - curves @ self.pushed_by.T
            - self.pushed_at
        )
        return dict(zip(self.held, (unexplained @ self.forced).T))

    def fastest_mode(self) -> float:
        """In radians a second, with every link on its stop."""
        stiffness, damping = (
            np.linalg.norm(
                self.levers.T @ ((self.links[name] + self.links[f"stop_{name}"])[:, None] * self.levers), 2
            )
            if self.levers.size
            else 0.0
            for name in ("stiffness", "damping")
        )
        return max(math.sqrt(stiffness), float(damping), 1.0)


def settle(machine: Machine, drive: Drive) -> tuple[np.ndarray, np.ndarray]:
    """Where it rests with the posts at their starting heights, and the load on each wheel's post."""
    still, curves = Equations(machine, drive), drive(np.zeros(1))

    def tried(place: np.ndarray) -> Shaking:
        return still.advance(np.array([place, 0 * place]), curves, 0 * curves, 0.0, 1)

    rates = still.links["stiffness"]
    unbalanced = (
        still.pushed_at @ still.free
        + (still.links["preload"] - rates * (still.stretched_by @ curves[0])) @ still.levers
    )
    guess = np.linalg.lstsq(still.levers.T @ (rates[:, None] * still.levers), unbalanced)[0]
    found = least_squares(
        lambda place: tried(place).accelerations[0], guess, x_scale="jac", ftol=1e-14, xtol=1e-14, gtol=1e-14
    )
    place, forces = still.free @ found.x + still.forced_by @ curves[0], tried(found.x).forces
    if (
        np.abs(found.fun).max() > 1e-3 * math.sqrt(machine.figures.mass)
        or np.abs(place[3:5]).max() > _STEEPEST
    ):
        if bare := ", ".join(machine.rig.bare_wheels):
            cause = tr("the vehicle can't stand on these. There is none under {wheels}: list those too.")
        else:
            cause = tr("the vehicle can't stand on these. They start at heights too far apart.")
        raise CrashlabError(cause.format(wheels=bare), keys=("posts",))
    holding = still.reactions(np.zeros((1, machine.size)), forces, 0 * curves)
    loads = [
        forces[0, machine.link_at["z", at]]
        if ("z", at) in machine.link_at
        else holding.get(("wheel", at), [0.0])[0]
        for at in range(len(machine.corners))
    ]
    return place, np.array(loads)


def printed_every(rig: Rig) -> int:
    """Rows of a run for each that is printed. Figures and graphs always need them close."""
    return math.ceil(rig.print_interval / _LONGEST_ROW - 1e-9)


def shaken(rig: Rig, folder: Path = Path()) -> Generator[float, None, Run]:
    drive = Drive(rig, folder)
    machine = Machine(rig, drive.sideways)
    at_rest, loads = settle(machine, drive)
    moving = Equations(machine, drive, at_rest, loads)
    interval = rig.print_interval / printed_every(rig)
    substeps = math.ceil(
        interval
        / min(_LONGEST_STEP, max(drive.spacing, _LONGEST_STEP / 10) * 1.001, _STABLE / moving.fastest_mode())
        - 1e-9
    )
    rows, step = math.floor(rig.end_time / interval + 1e-6), interval / substeps
    if rows * substeps > _MOST_STEPS or substeps > 20 * _STEPS_AT_ONCE:
        cause = tr("with springs this stiff, it would take {steps:,} steps; the limit is {limit:,}")
        raise CrashlabError(cause.format(steps=rows * substeps, limit=_MOST_STEPS), keys=("end_time",))
    state = np.zeros((2, moving.free.shape[1]))
    state[0] = moving.free.T @ machine.masses @ at_rest
    places, accelerations, forces = (
        np.empty((rows + 1, each)) for each in (machine.size, machine.size, len(moving.links))
    )
    for first in range(0, rows, at_once := max(_STEPS_AT_ONCE // substeps, 1)):
        last = min(first + at_once, rows)
        halves = np.arange(2 * first * substeps, 2 * last * substeps + 1) * (step / 2)
        curves, printed = drive(halves), slice(first, last + 1)
        done = moving.advance(state, curves, drive(halves, 1), step, substeps)
        places[printed] = (
            done.places @ moving.free.T + curves[:: 2 * substeps] @ moving.forced_by.T + moving.forced_at
        )
        accelerations[printed], forces[printed] = done.accelerations @ moving.free.T, done.forces
        _check_on_the_rig(rig, places[printed] - at_rest, first, interval)
        yield last / rows
    times = np.arange(rows + 1) * interval
    curves = drive(times)
    if moving.forced_by.any():
        accelerations += drive(times, 2) @ moving.forced_by.T
    holding = moving.reactions(accelerations, forces, curves)
    return Run(
        machine, drive, times, at_rest, loads, places, accelerations, forces, holding, curves @ drive.feeds
    )


def _check_on_the_rig(rig: Rig, moved: np.ndarray, first_row: int, interval: float) -> None:
    gone = ~(
        (np.abs(moved[:, :3]).max(axis=1) < _FURTHEST) & (np.abs(moved[:, 3:BODY]).max(axis=1) < _STEEPEST)
    )
    unsupported = rig.signal_type == "force" and not rig.add_wheel_reactions
    if unsupported:
        gone |= moved[:, 2] < -_DEEPEST_SAG
    if not gone.any():
        return
    if unsupported:
        cure = tr("Nothing holds its weight: add the wheel reactions, or a hard restraint.")
    elif rig.signal_type == "force":
        cure = tr("Only a hard restraint holds it against measured forces; or make the signals smaller.")
    else:
        cure = tr("Make the signals smaller, or restrain it hard.")
    time = (first_row + gone.argmax()) * interval
    raise CrashlabError(" ".join([tr("the vehicle leaves the rig at {time:.2f} s.").format(time=time), cure]))
