"""Railways and tram tracks, and the level crossings that follow from where a railway meets a road."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import shapely

from game.scenario.roads.centre_line import CentreLine, centre_line
from game.scenario.roads.control_site import DROPPED_KERB, Site
from game.scenario.roads.network import Network, Spot, shape_of
from game.scenario.roads.road import Road

GAUGE = 1.435  # m
OVER_RAILS = "over_rails"  # in place of a control's kind, for a kerb that is dropped for a track
ON_THE_TRACK = 2.5  # m from its middle
_CLEARANCE = 4.0  # m from the middle of the track to the nearest part of a barrier
_BESIDE = 0.7  # m from the edge of the road to a barrier's post
_LEAST_SINE = 0.25  # a track that meets a road at less of an angle runs along it


class Gate(NamedTuple):
    """The lights and the barrier that face one way's traffic."""

    post: complex
    facing: complex  # the way that the traffic goes
    across: complex  # from the post towards the middle of the road
    length: float  # of its boom, which leaves the way out open


class LevelCrossing(NamedTuple):
    track: CentreLine
    station: float  # on the track
    reach: float  # m along the track from there to the edge of the road
    gates: tuple[Gate, ...]


def tracks_of(roads: tuple[Road, ...]) -> list[CentreLine]:
    return [centre_line(road) for road in roads if road.rails]


def track_at(roads: tuple[Road, ...], point: complex, reach: float = ON_THE_TRACK) -> Spot | None:
    spots = (Spot(line, *line.project(point)) for line in tracks_of(roads))
    return min(
        (each for each in spots if each.distance <= reach), key=lambda each: each.distance, default=None
    )


@lru_cache(maxsize=8)
def level_crossings(roads: tuple[Road, ...], network: Network, traffic: str) -> tuple[LevelCrossing, ...]:
    """A tram has none: it shares the street."""
    found: list[LevelCrossing] = []
    for track in (each for each in tracks_of(roads) if each.road.rails == "railway"):
        found += filter(None, (_crossing(track, *each, traffic) for each in _meetings(track, network)))
    return tuple(found)


def _meetings(track: CentreLine, network: Network) -> Iterator[tuple[CentreLine, complex]]:
    for line in (each for each in network.neighbours(track, 0.0) if each.road.level == 0):
        places = shapely.get_coordinates(shapely.intersection(shape_of(track), shape_of(line)))
        yield from ((line, complex(x, y)) for x, y in places.tolist())


def flush_sites(roads: tuple[Road, ...], network: Network) -> Iterator[Site]:
    """A row of dropped kerbs wherever a track crosses a road, as wide as a car that it pushes."""
    for track in tracks_of(roads):
        for line, point in _meetings(track, network):
            station = line.project(point)[0]
            angle = track.at(track.project(point)[0])[1] / line.at(station)[1]
            if abs(angle.imag) >= _LEAST_SINE:
                reach = ON_THE_TRACK + (line.half_width + line.side_width) * abs(angle.real)
                count = round(reach / abs(angle.imag) / DROPPED_KERB)
                for at in range(-count, count + 1):
                    yield Site(line, station + at * DROPPED_KERB, True, -line.half_width, line.half_width)


def _crossing(track: CentreLine, line: CentreLine, point: complex, traffic: str) -> LevelCrossing | None:
    on_track, on_road, road = track.project(point)[0], line.project(point)[0], line.road
    angle = track.at(on_track)[1] / line.at(on_road)[1]
    sine, aside = abs(angle.imag), line.half_width + _BESIDE
    if sine < _LEAST_SINE:
        return None
    back, gates = (_CLEARANCE + aside * abs(angle.real)) / sine, []
    for sign, lanes in zip((1, -1), (1, 1) if road.is_single_track else road.lanes):
        station = on_road - sign * back
        if lanes and (road.closed or 0 <= station <= line.length):
            middle, way = line.at(station)
            across = sign * way * (1j if traffic == "right" else -1j)
            gates.append(Gate(middle - aside * across, sign * way, across, lanes * road.lane_width + _BESIDE))
    return LevelCrossing(track, on_track, (line.half_width + line.side_width) / sine, tuple(gates))
