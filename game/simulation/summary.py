"""The figures that a run is judged by."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from game.constants import GRAVITY
from game.simulation import readouts
from game.simulation.injury import risk_in, squeezed
from game.simulation.reactions import distance_over, reaction_of

if TYPE_CHECKING:
    from game.simulation.recording import Recording

_IMPACT_FIGURES = (
    "impact_speed",
    "delta_v",
    "yaw_rate_after",
    "max_crush",
    "permanent_crush",
    "crush_energy",
    "peak_g",
    "force_direction",
    "clock",
    "risk",
)


def summarise(run: "Recording") -> dict[str, Any]:
    entries, pinned = [], squeezed(run)
    firsts: dict[int, tuple[np.void, dict]] = {}
    for collision in run.collisions:
        parties = [
            each for each in (collision["first"], collision["second"]) if each["body"] < len(run.bodies)
        ]
        figures = [_impact_figures(run, collision, party, party["body"] in pinned) for party in parties]
        for party, own in zip(parties, figures):
            firsts.setdefault(int(party["body"]), (party, own))
        names = [run.name_of(collision[party]["body"]) for party in ("first", "second")]
        entries.append(
            {
                "t": _tidy(collision["start"]),
                "between": names,
                "x": _tidy(collision["point"].real),
                "y": _tidy(collision["point"].imag),
                "duration": _tidy(collision["end"] - collision["start"]),
                "vehicles": dict(zip(names, figures)),
                "energy": _joules(readouts.collision_account(collision)),
            }
        )
    vehicles = {
        vehicle.id: _vehicle_figures(run, index, firsts.get(index))
        for index, vehicle in enumerate(run.scenario.vehicles)
    }
    accounts = [each["energy"] for each in vehicles.values() if each["energy"]]
    energy = _joules(readouts.crash_account(run, accounts)) if accounts else None
    return {"collisions": entries, "vehicles": vehicles, "energy": energy}


def _impact_figures(run: "Recording", collision: np.void, party: np.void, is_pinned: bool) -> dict[str, Any]:
    direction = readouts.force_direction(party)
    values = (
        abs(party["velocity_before"]),
        readouts.delta_v(party),
        party["yaw_rate_after"],
        party["crush"],
        party["permanent_crush"],
        party["crush_energy"],
        party["hardest_push"] / GRAVITY,
        direction,
    )
    risk = risk_in(run, collision, party, is_pinned)
    estimate = risk and {"death": _tidy(risk.death), "source": risk.source}
    return dict(zip(_IMPACT_FIGURES, (*map(_tidy, values), readouts.clock_position(direction), estimate)))


def _vehicle_figures(run: "Recording", index: int, first: tuple[np.void, dict] | None) -> dict[str, Any]:
    body = run.bodies[index]
    rider, energy = int(body["rider"]), None
    if first:
        accounts = [readouts.mover_account(run, index, first[0])]
        if rider and run.fell_at[rider] < math.inf:
            accounts.append(readouts.mover_account(run, rider, None))
        energy = _joules(readouts.total(accounts))
    return (first[1] if first else dict.fromkeys(_IMPACT_FIGURES)) | {
        "rest": _rest(run, index),
        "leaves": _time(body["leaves_at"]) if body["leaves_at"] < run.duration else None,
        "wheel_lift": _time(body["ride"]["lifted_at"]),
        "rollover": _time(body["ride"]["rolled_over_at"]),
        "throw": _throw(run, rider or index) if rider or body["is_person"] else None,
        "energy": energy,
        "driver": _driver(run, index),
    }


def _driver(run: "Recording", vehicle: int) -> dict[str, Any] | None:
    reaction = reaction_of(run, vehicle)
    if reaction is None:
        return None
    distances = {
        f"{name}_distance": distance_over(run, vehicle, getattr(reaction, name))
        for name in ("thinking", "braking")
    }
    return (
        {"hazard": run.name_of(reaction.hazard) if reaction.hazard >= 0 else None}
        | {name: _time(getattr(reaction, name)) for name in ("visible", "noticed", "acts", "stops", "slides")}
        | {name: distance and _tidy(distance) for name, distance in distances.items()}
    )


def _rest(run: "Recording", mover: int) -> dict[str, float] | None:
    frame, moved = run.mover_frames[-1, mover], float(run.bodies[mover]["moved_at"])
    if moved > run.duration - run.dt / 2 or run.bodies[mover]["absent"]:
        return None
    pose = {
        "t": max(float(run.bodies[mover]["appears_at"]), moved + run.dt),
        "x": frame["x"],
        "y": frame["y"],
        "heading": math.degrees(frame["heading"]),
    }
    return {name: _tidy(value) for name, value in pose.items()}


def _throw(run: "Recording", person: int) -> dict[str, Any] | None:
    body = run.bodies[person]
    if body["throw"]["fell_at"] == math.inf:
        return None
    return {
        "t": _tidy(body["throw"]["fell_at"]),
        "launch_speed": _tidy(body["throw"]["launch_speed"]),
        "distance": _tidy(abs(body["position"] - body["throw"]["origin"])),
        "rest": _rest(run, person),
    }


def _time(time: float) -> float | None:
    return _tidy(time) if time < math.inf else None


def _joules(account: readouts.Account) -> readouts.Account:
    return {name: round(value, 2) + 0.0 for name, value in account.items()}


def _tidy(value: Any) -> float:
    """A plain float with no noise in its last digits and no negative zero."""
    return round(float(value), 5) + 0.0
