"""What stands beside a course's road."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import Any

import numpy as np

from game.arcade.roadway import Roadway
from game.arcade.route import Route

_CLEAR_OF_JUNCTIONS = 26.0  # m
_WALL_LENGTH = 35.0  # m


def placed(roadway: Roadway, spot: complex, turn: float | None = None) -> dict[str, float]:
    """As a scenario file gives it. `turn` is in degrees from the road's direction."""
    place = complex(roadway.to_world(spot))
    facing = {} if turn is None else {"heading": round(np.angle(roadway.way(spot.real), deg=True) + turn, 2)}
    return {"x": round(place.real, 2), "y": round(place.imag, 2), **facing}


def obstacles_for(
    route: Route, roadway: Roadway, scenes: Sequence[float], junctions: Sequence[float], chance: Random
) -> Iterator[dict[str, Any]]:
    """Nothing stands where a scene's actors go."""

    def stations(spacing: float, clear_of_scenes: float) -> Iterator[tuple[float, int]]:
        for side in (1, -1):
            for station in np.arange(chance.uniform(5, spacing), roadway.line.length - 5, spacing).tolist():
                is_clear = all(abs(station - each) > _CLEAR_OF_JUNCTIONS for each in junctions)
                if is_clear and all(abs(station - each) >= clear_of_scenes for each in scenes):
                    yield station, side

    if route.place == "town":
        for station, side in stations(27, 0):
            sizes = {"length": chance.choice((14, 17, 20)), "height": chance.choice((6.5, 7.0, 9.5))}
            yield {"kind": "building", **placed(roadway, station + side * 16.5j, 0), **sizes}
        for station, side in stations(62, 8):
            yield {"kind": "lamp_post", **placed(roadway, station + side * 7.6j, -90 * side)}
    spacing, nearest = {"town": (54, 4.2), "country": (36, 6.0), "motorway": (70, 9.0)}[route.place]
    for station, side in stations(spacing, 12):
        offset = roadway.edge + nearest + (route.place != "town") * chance.expovariate(1 / 7)
        spot = complex(station + chance.uniform(-4, 4), side * offset)
        yield {"kind": "tree", **placed(roadway, spot), "height": chance.choice((5.5, 7.0, 9.0))}
    if route.kind.lanes > 1:
        ends = roadway.to_world(np.arange(2, roadway.line.length - 2, _WALL_LENGTH))
        for start, end in pairwise(np.round(ends, 2).view(float).reshape(-1, 2).tolist()):
            yield {"kind": "wall", "from": start, "to": end, "height": 0.85, "thickness": 0.4}
