"""What a collision did to each body in it: the pulse, the direction of the blow and where the energy went."""

import cmath
import math
from typing import TYPE_CHECKING

import numpy as np

from game.constants import GRAVITY

if TYPE_CHECKING:
    from game.simulation.recording import Recording

Account = dict[str, float]
SINKS = ("motion", "crush", "tyres", "air")


def pulse(run: "Recording", collision: np.void, mover: int) -> tuple[np.ndarray, np.ndarray]:
    """Seconds from first touch to last, and the size of the mover's acceleration in g over each step."""
    first = max(int(collision["start"] / run.dt) - 1, 0)
    if run.bodies[mover]["is_person"] and mover >= len(run.scenario.vehicles):
        first = max(first, round(run.fell_at[mover] / run.dt))
    frames = run.mover_frames[first : int(collision["last_touch"] / run.dt) + 3, mover]
    change = np.hypot(frames["vx"][1:] - frames["vx"][:-1], frames["vy"][1:] - frames["vy"][:-1])
    return (first + 0.5 + np.arange(len(change))) * run.dt - collision["start"], change / (run.dt * GRAVITY)


def delta_v(party: np.void) -> float:
    """What other bodies did to its velocity. The brakes, the tyres and the air are no part of it."""
    return abs(party["pushed"])


def force_direction(party: np.void) -> float:
    """Where the blow came from, in degrees clockwise from straight ahead."""
    blow = -party["pushed"] * cmath.rect(1, -party["heading"])
    return round(-math.degrees(cmath.phase(blow)), 3) % 360


def clock_position(degrees: float) -> int:
    return round(degrees / 30) % 12 or 12


def _between(before: np.void, after: np.void, motion: float) -> Account:
    account = {"before": float(before["motion"]), "motion": motion}
    return account | {name: float(after[name] - before[name]) for name in ("received", *SINKS[1:])}


def total(accounts: list[Account]) -> Account:
    return {name: sum(each[name] for each in accounts) for name in ("before", "received", *SINKS)}


def collision_account(collision: np.void) -> Account:
    """Both bodies, from first touch to last. What other bodies did to them meanwhile is `received`."""
    parties = collision["first"], collision["second"]
    account = total(
        [
            _between(each["ledger_before"], each["ledger_after"], float(each["ledger_after"]["motion"]))
            for each in parties
        ]
    )
    own = float(sum(each["crush_energy"] for each in parties))
    return account | {"crush": own, "received": account["received"] - (account["crush"] - own)}


def mover_account(run: "Recording", mover: int, first: np.void | None) -> Account:
    """From `first`, its party in its first collision, to the end of the run. With none, from t = 0."""
    body, last = run.bodies[mover], run.mover_frames[-1, mover]
    speeds = float(last["vx"]) ** 2 + float(last["vy"]) ** 2, float(last["yaw_rate"]) ** 2
    motion = float(speeds[0] / body["inverse_mass"] + speeds[1] / body["inverse_inertia"]) / 2
    before = np.zeros(1, body["ledger"].dtype)[0] if first is None else first["ledger_before"]
    return _between(before, body["ledger"], motion)


def crash_account(run: "Recording", vehicles: list[Account]) -> Account:
    """Of all the vehicles that were hit, with what guard rails took."""
    obstacles = run.collisions["second"][run.collisions["second"]["body"] >= len(run.bodies)]
    account, bent = total(vehicles), float(obstacles["crush_energy"].sum())
    return account | {"crush": account["crush"] + bent, "received": account["received"] + bent}
