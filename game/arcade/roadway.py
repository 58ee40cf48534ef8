"""Places by the road: the real part is the station along it, and the imaginary part the offset from it."""

from typing import Any, NamedTuple

import numpy as np

from game.scenario.roads.centre_line import centre_line
from game.scenario.scenario import Scenario
from game.simulation.record.entities import Entities
from game.simulation.record.poses import Poses

PLAYER = 0  # the vehicle
START, RUN_OUT = 60.0, 170.0  # m of road before the start, and after the finish
_GUESSES = 3


class Roadway:
    """A scenario's first road, which always heads roughly east. The kerb is at a negative offset."""

    def __init__(self, scenario: Scenario) -> None:
        self.line = centre_line(scenario.roads[0])
        self.limit, self.edge = self.line.road.speed_limit, self.line.half_width
        self.finish = self.line.length - RUN_OUT
        self._is_mirrored = scenario.traffic == "left"
        self._stations = np.arange(0.0, self.line.length, 2.0)
        self._points, self._ways = self.line.poses(self._stations)
        self._curvatures = np.gradient(np.angle(self._ways), self._stations)

    def _sided(self, vector: Any) -> Any:
        return np.conj(vector) if self._is_mirrored else vector

    def way(self, stations: Any) -> Any:
        return np.interp(stations, self._stations, self._ways)

    def curvature(self, stations: Any) -> Any:
        return np.interp(stations, self._stations, self._curvatures)

    def to_world(self, spots: Any) -> Any:
        stations = np.real(spots)
        return np.interp(stations, self._stations, self._points) + self.turned(stations, spots - stations)

    def turned(self, stations: Any, vectors: Any) -> Any:
        """From the road's axes there to the world's."""
        return self._sided(vectors) * self.way(stations)

    def spots(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Of places in the world, and the road's direction at each."""
        stations = np.interp(places.real, self._points.real, self._stations)
        for _ in range(_GUESSES):
            ways = self.way(stations)
            local = (places - np.interp(stations, self._stations, self._points)) / ways
            stations = np.clip(stations + local.real, 0, self.line.length)
        return stations + 1j * self._sided(local).imag, ways

    def share_done(self, station: float) -> float:
        return min(max((station - START) / (self.finish - START), 0.0), 1.0)

    def around(self, entities: Entities, poses: Poses) -> "Around":
        """`poses` has every vehicle along its last axis."""
        spots, ways = self.spots(poses.position.astype(complex))
        facing, count = poses.direction / ways, spots.shape[-1]
        along, across = np.abs(facing.real), np.abs(facing.imag)
        length, width = entities.half_length[:count], entities.half_width[:count]
        halves = along * length + across * width + 1j * (across * length + along * width)
        spots = spots + entities.box_offset[:count].real * self._sided(facing)
        velocities = self._sided(poses.velocity / ways)
        away, reach = spots - spots[..., PLAYER, None], halves + halves[..., PLAYER, None]
        return Around(
            spots,
            halves,
            velocities,
            ahead=away.real,
            gap=np.abs(away.real) - reach.real,
            clearance=np.abs(away.imag) - reach.imag,
            closing=velocities.real[..., PLAYER, None] - velocities.real,
            nearing=-np.sign(away.imag) * velocities.imag,
        )


class Around(NamedTuple):
    """Each vehicle by the road's axes, and as it stands to the player."""

    spots: np.ndarray
    halves: np.ndarray  # of the room that it takes
    velocities: np.ndarray
    ahead: np.ndarray  # m from middle to middle
    gap: np.ndarray  # m along the road; negative while they are abreast
    clearance: np.ndarray  # m across it; negative while it is in line
    closing: np.ndarray  # m/s along it
    nearing: np.ndarray  # m/s at which it moves across towards the player's line
