"""The figures that a run is judged by."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from game.scenario.scenario import Scenario

if TYPE_CHECKING:
    from game.simulation.recording import Recording

_IMPACT_FIGURES = ("impact_speed", "delta_v", "yaw_rate_after", "max_crush")


def summarise(run: "Recording") -> dict[str, Any]:
    scenario, dt = run.scenario, run.dt
    vehicles: list[dict[str, Any]] = [dict.fromkeys(_IMPACT_FIGURES) for _ in scenario.vehicles]
    entries = []
    for collision in run.collisions:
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
    for figures, last, moved in zip(vehicles, run.frames[-1], run.moved_at):
        figures["rest"] = None if moved > run.duration - dt / 2 else _rest(last, max(0.0, moved + dt))
    for name, times in (("wheel_lift", run.lifted_at), ("rollover", run.rolled_over_at)):
        for figures, time in zip(vehicles, times.tolist()):
            figures[name] = _tidy(time) if time < math.inf else None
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
