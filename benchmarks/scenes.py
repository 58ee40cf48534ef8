"""Scenes that the benchmarks and the tests share."""

from typing import Any

import numpy as np

import game
from game.scenario.scenario import Scenario


def car(name: str, x: float = 0, y: float = 0, heading: float = 0, speed: float = 0, **more: Any) -> dict:
    """A free-rolling car with no drag. `brake` and `yaw_rate` go to its start, the rest to the vehicle."""
    start = {"x": x, "y": y, "heading": heading, "speed": speed}
    start |= {key: more.pop(key) for key in ("brake", "yaw_rate") if key in more}
    return {"id": name, "start": start, "aero": {"drag": False}, **more}


def scene(*vehicles: dict, duration: float = 5, **more: Any) -> Scenario:
    return game.parse({"duration": duration, "vehicles": list(vehicles), **more})


def junction_crashes(pairs: int, seed: int = 0) -> Scenario:
    """Pairs of cars that meet at right angles after about a second, at random speeds, with drag on."""
    random, columns = np.random.default_rng(seed), int(np.ceil(np.sqrt(pairs)))
    vehicles = []
    for pair in range(pairs):
        x, y = 60.0 * (pair % columns), 60.0 * (pair // columns)
        east, north, when, miss = random.uniform((10, 10, 0.8, -1), (18, 18, 1.4, 1)).tolist()
        vehicles.append(car(f"east {pair}", x - east * when, y, 0, east, aero={}))
        vehicles.append(car(f"north {pair}", x, y - north * when + miss, 90, north, aero={}))
    return scene(*vehicles)
