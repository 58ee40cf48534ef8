"""Heights for a map's roads. A map says only what passes over what, so the rest is designed here."""

import cmath
import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import shapely

from game.importing.maps.road_graph import Overlap, RoadGraph, Span
from game.importing.maps.wishes import Wishes, scaled
from game.scenario.edits.parts import changed
from game.scenario.ground.relief import Relief
from game.scenario.roads.alignment import STOREY
from game.scenario.roads.centre_line import centre_line
from game.scenario.roads.network import build_network
from game.scenario.roads.road import Road, RoadPoint
from game.scenario.roads.tables import stops_at

_TOWN_GRADE, _FAST_GRADE, _STEEP_GRADE = 0.06, 0.04, 0.1
_FAST = 20.0  # m/s
_COMFORT, _RADII = 0.5, (200.0, 2000.0)  # m/s² over a crest at the speed limit; m
_PAST_A_MOUTH = 12.0  # m for which a road keeps to its junction's plane
_RUNS_ON = math.radians(50)
_RISE_PER_LENGTH = 0.08  # of a bridge over something that the scene lacks, such as a river
_REACH_PER_LEVEL = 300.0  # m; no approach is longer

# What it costs to miss each wish by 1 m, where it costs 1 to build 1 m of road 1 m high.
_ON_A_DECK, _IN_A_CUTTING, _UP_AND_DOWN = 0.1, 1.5, 30.0
_LOW_BRIDGE, _MOVED_ROAD, _STEEP, _STEP, _VERY_STEEP, _NO_HEADROOM = 1200.0, 1500.0, 2e3, 5e3, 2e4, 5e4
_KINK = 2e5  # for each unit of gradient


def with_heights(roads: Sequence[Road], is_built: Sequence[bool], relief: Relief) -> list[Road]:
    """`is_built` marks the bridges and tunnels. Any other road's level says only what it passes over."""
    if not (chosen := _near_other_levels(roads)):
        return list(roads)
    graph, built = RoadGraph([roads[at] for at in chosen]), [is_built[at] for at in chosen]
    overlaps = list(graph.overlaps())
    wishes = Wishes(len(graph.places))
    _wish_for_tables(wishes, graph)
    for span in graph.spans:
        _wish_along(wishes, span, graph.roads[span.road])
    for node in range(len(graph.places)):
        _wish_for_smoothness(wishes, graph, node)
    for index in np.flatnonzero(built).tolist():
        _wish_for_structure(wishes, graph, index)
    for overlap in overlaps:
        _wish_at_overlap(wishes, graph, overlap)
    rises, base = wishes.best().round(3), relief.heights(np.array(graph.places))
    # A road that only passes under a bridge, or over a tunnel, is an ordinary one.
    needs_level = list(built)
    for one, other in (each.roads for each in overlaps if each.is_stacked):
        needs_level[one] |= not built[other]
        needs_level[other] |= not built[one]
    designed = list(roads)
    for index, at in enumerate(chosen):
        nodes = graph.nodes[index]
        road = roads[at] if needs_level[index] else roads[at].model_copy(update={"level": 0})
        designed[at] = _raised(road, graph.points[index], rises[nodes], base[nodes])
    return designed


def _near_other_levels(roads: Sequence[Road]) -> list[int]:
    lines = np.array([shapely.LineString([(each.x, each.y) for each in road.points]) for road in roads])
    levels = np.array([abs(road.level) for road in roads])
    near = shapely.STRtree(lines).query(lines[levels > 0], "dwithin", _REACH_PER_LEVEL * levels[levels > 0])
    return np.unique(near[1]).tolist()


def _rise(span: Span) -> list[tuple[int, float]]:
    return [(span.end, 1.0), (span.start, -1.0)]


def _wish_along(wishes: Wishes, span: Span, road: Road) -> None:
    """It keeps near the ground, level where it can, and never steep."""
    for node in (span.start, span.end):
        wishes.add([(node, 1.0)], span.length / 2 * (_ON_A_DECK if road.level > 0 else 1), high=0)
        wishes.add([(node, 1.0)], span.length / 2 * (_ON_A_DECK if road.level < 0 else _IN_A_CUTTING), low=0)
    usual = _FAST_GRADE if road.speed_limit > _FAST else _TOWN_GRADE
    for grade, cost in ((0.0, _UP_AND_DOWN), (usual, _STEEP), (_STEEP_GRADE, _VERY_STEEP)):
        wishes.add(_rise(span), cost, -grade * span.length, grade * span.length)


def _wish_for_smoothness(wishes: Wishes, graph: RoadGraph, node: int) -> None:
    """Each way through the node is a vertical curve that is comfortable at the speed limit."""
    arms, place = graph.arms[node], graph.places[node]
    for (before, into), (after, out) in combinations(arms.items(), 2):
        turn = abs(cmath.phase((graph.places[after] - place) / (place - graph.places[before])))
        if turn < _RUNS_ON or into.road == out.road or len(arms) == 2:
            speed = min(graph.roads[each.road].speed_limit for each in (into, out))
            most = (into.length + out.length) / 2 / min(max(speed**2 / _COMFORT, _RADII[0]), _RADII[1])
            if into.road != out.road:  # a curve is rounded only within one road
                most = 0.0
            change = [
                (after, 1 / out.length),
                (node, -1 / out.length - 1 / into.length),
                (before, 1 / into.length),
            ]
            wishes.add(change, _KINK, -most, most)


def _wish_for_tables(wishes: Wishes, graph: RoadGraph) -> None:
    """A junction is one plane, which slopes only along its main road."""
    numbers = {centre_line(road): index for index, road in enumerate(graph.roads)}
    stations_of = {
        line: np.array([line.project(graph.places[node])[0] for node in graph.nodes[index]])
        for line, index in numbers.items()
    }
    for junction in build_network(tuple(graph.roads)).junctions:
        stops = stops_at(junction)
        main = max(stops, key=lambda stop: (len(stop.signs), abs(stop.line.road.level), stop.line.half_width))
        centre, way = main.line.at(main.station)
        height, gradient = wishes.new_unknown(), wishes.new_unknown()
        for stop in stops:
            along = stations_of[stop.line]
            is_inside = (along > stop.low - _PAST_A_MOUTH) & (along < stop.high + _PAST_A_MOUTH)
            for node in np.array(graph.nodes[numbers[stop.line]])[is_inside].tolist():
                ahead = ((graph.places[node] - centre) / way).real
                wishes.add([(node, 1.0), (height, -1.0), (gradient, -ahead)], _STEP, 0, 0)


def _wish_for_structure(wishes: Wishes, graph: RoadGraph, index: int) -> None:
    """A tunnel is under the ground. A bridge is above it, as far as the streets at its ends allow."""
    nodes = graph.nodes[index]
    if graph.roads[index].level < 0:
        for node in nodes:
            wishes.add([(node, 1.0)], _NO_HEADROOM, high=-STOREY)
        return
    length = float(np.abs(np.diff([graph.places[node] for node in nodes])).sum())
    cost = max(_LOW_BRIDGE, length) / len(nodes)
    for node in nodes:
        wishes.add([(node, 1.0)], cost, low=min(_RISE_PER_LENGTH * length, STOREY))


def _wish_at_overlap(wishes: Wishes, graph: RoadGraph, overlap: Overlap) -> None:
    levels = [graph.roads[each].level for each in overlap.roads]
    first_above = [*overlap.places[0], *scaled(overlap.places[1], -1)]
    if not overlap.is_stacked:
        wishes.add(first_above, _STEP, 0, 0)
        return
    wishes.add(scaled(first_above, math.copysign(1, levels[0] - levels[1])), _NO_HEADROOM, low=STOREY)
    if 0 in levels:
        wishes.add(overlap.places[levels.index(0)], _MOVED_ROAD, 0, 0)


def _raised(road: Road, points: list[RoadPoint], rises: np.ndarray, base: np.ndarray) -> Road:
    """Only where it leaves the ground does it keep the extra points, and get heights."""
    is_off = (rises != 0) | (road.level != 0)
    if not is_off.any():
        return road
    is_near = np.convolve(np.pad(is_off, 1, "wrap" if road.closed else "edge"), np.ones(3), "valid") > 0
    own = set(road.points)
    kept = (
        point.model_copy(update={"z": round(z, 3) + 0.0}) if near else point
        for point, z, near in zip(points, (base + rises).tolist(), is_near)
        if near or point in own
    )
    return changed(road, points=tuple(kept))
