"""The figures that a run is judged by."""

import math
from typing import Any

import numpy as np

from game.scenario.scenario import Scenario

_IMPACT_FIGURES = ("impact_speed", "delta_v", "yaw_rate_after", "max_crush")


def summarise(
    scenario: Scenario, dt: float, frames: np.ndarray, collisions: np.ndarray, moved_at: np.ndarray
) -> dict[str, Any]:
    vehicles: list[dict[str, Any]] = [dict.fromkeys(_IMPACT_FIGURES) for _ in scenario.vehicles]
    entries = []
    for collision in collisions:
        parties = collision["first"], collision["second"]
        entries.append(
            {
                "t": _tidy(collision["start"]),
                "between": [body_name(scenario, party["body"]) for party in parties],
                "x": _tidy(collision["point"].real),
                "y": _tidy(collision["point"].imag),
                "duration": _tidy(collision["end"] - collision["start"]),
            }
        )
        for party in parties:
            if party["body"] < len(vehicles) and vehicles[party["body"]]["delta_v"] is None:
                vehicles[party["body"]] = _impact_figures(party)
    end = (len(frames) - 1) * dt
    for figures, last, moved in zip(vehicles, frames[-1], moved_at):
        figures["rest"] = None if moved > end - dt / 2 else _rest(last, max(0.0, moved + dt))
    return {
        "collisions": entries,
        "vehicles": {vehicle.id: figures for vehicle, figures in zip(scenario.vehicles, vehicles)},
    }


def body_name(scenario: Scenario, body: int) -> str:
    """A vehicle's id, or an obstacle's kind."""
    vehicles = scenario.vehicles
    return vehicles[body].id if body < len(vehicles) else scenario.obstacles[body - len(vehicles)].kind


def _impact_figures(party: np.void) -> dict[str, Any]:
    before, after = party["velocity_before"], party["velocity_after"]
    values = abs(before), abs(after - before), party["yaw_rate_after"], party["crush"]
    return dict(zip(_IMPACT_FIGURES, map(_tidy, values)))


def _rest(frame: np.void, time: float) -> dict[str, float]:
    pose = {"t": time, "x": frame["x"], "y": frame["y"], "heading": math.degrees(frame["heading"])}
    return {name: _tidy(value) for name, value in pose.items()}


def _tidy(value: Any) -> float:
    """A plain float with no noise in its last digits and no negative zero."""
    return round(float(value), 5) + 0.0
