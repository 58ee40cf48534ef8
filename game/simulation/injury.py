"""The risk of death, estimated from published curves. They are averages over many people and many crashes."""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from game.constants import GRAVITY
from game.simulation.readouts import delta_v

if TYPE_CHECKING:
    from game.simulation.recording import Recording

_MPH = 0.44704
_FRONT = math.cos(math.radians(45))
_CRUSHING = 10 * GRAVITY  # N for each kg, from both sides at once
_SWEPT_ALONG = 0.5  # of the closing speed; a person who takes up less was only brushed by a corner


class Risk(NamedTuple):
    death: float
    source: str


def occupant_risk(change: float) -> Risk:
    return Risk(min((change / (71 * _MPH)) ** 4, 1.0), "Joksch, 1993")


def pedestrian_risk(impact_speed: float) -> Risk:
    return Risk(1 / (1 + math.exp(6.9 - 0.09 * 3.6 * impact_speed)), "Rosén and Sander, 2009")


def squeezed(run: "Recording") -> set[int]:
    """The movers that are crushed between two things at some time. Delta-V says nothing of that harm."""
    if len(run.collisions) < 2:
        return set()
    touches, movers = run.touches, len(run.bodies)
    bodies = np.concatenate(
        [run.collisions[side]["body"][touches["collision"]] for side in ("first", "second")]
    )
    pushes = np.concatenate([sign * touches["force"] * touches["normal"] for sign in (-1, 1)])[
        bodies < movers
    ]
    moments, at = np.unique(
        (np.tile(touches["step"], 2) * movers + bodies)[bodies < movers], return_inverse=True
    )
    net = np.hypot(np.bincount(at, pushes.real), np.bincount(at, pushes.imag))
    opposed, who = (np.bincount(at, np.abs(pushes)) - net) / 2, moments % movers
    return set(who[opposed * run.bodies["inverse_mass"][who] > _CRUSHING].tolist())


def risk_in(run: "Recording", collision: np.void, party: np.void, is_pinned: bool) -> Risk | None:
    """The curves are for someone in a car that stays on its wheels, and an adult who is run down by one."""
    is_first = party["body"] == collision["first"]["body"]
    other = collision["second" if is_first else "first"]
    if _is_car(run, party):
        rolls = run.bodies[party["body"]]["ride"]["rolled_over_at"] < math.inf
        return None if rolls or is_pinned else occupant_risk(delta_v(party))
    if not (_is_standing_adult(run, party, collision["start"]) and _is_car(run, other)):
        return None
    ahead = np.exp(1j * other["heading"])
    push = (-1 if is_first else 1) * collision["normal"] / ahead
    speed = (other["velocity_before"] / ahead).real
    closing = speed - (party["velocity_before"] / ahead).real
    swept_along = (party["pushed"] / ahead).real > _SWEPT_ALONG * closing > 0
    return pedestrian_risk(speed) if push.real > _FRONT and speed > 0 and swept_along else None


def _is_car(run: "Recording", party: np.void) -> bool:
    vehicles = run.scenario.vehicles
    return party["body"] < len(vehicles) and vehicles[party["body"]].kind.is_car


def _is_standing_adult(run: "Recording", party: np.void, time: float) -> bool:
    vehicles, body = run.scenario.vehicles, party["body"]
    return body < len(vehicles) and vehicles[body].model == "pedestrian" and run.fell_at[body] > time
