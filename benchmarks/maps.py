"""Imported maps against their sources: `python -m benchmarks.maps FOLDER`, with its expected.json.

A trip is any pair of places that the map's own graph of ways links. The editor must route a car along it.
It exits with an error if a check fails.
"""

import json
import sys
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import shortest_path

from game.errors import CrashlabError
from game.importing.choices import Choices
from game.importing.globe import projection
from game.importing.maps.osm_file import read_extract
from game.importing.maps.osm_tags import style_of
from game.importing.source import Source
from game.scenario.edits.driving import with_route
from game.scenario.edits.keys import with_new_vehicle
from game.scenario.edits.parts import changed, made
from game.scenario.roads.centre_line import centre_line
from game.scenario.roads.lanes import Lane
from game.scenario.roads.network import network_of
from game.scenario.roads.surface import GROUNDS
from game.scenario.scenario import Scenario
from game.simulation.simulation import simulate

_SIDES = {
    "arizona_highways": "right",
    "tiny_roundabout": "right",
    "fremantle_placement": "left",
    "kingsway_junction": "left",
    "perth_peanut_roundabout": "left",
}


class Trips(NamedTuple):
    tried: int
    unrouted: int
    crashed: int
    off_road: int
    illegal: int  # routed, though the map links the two by no way


def imported(path: Path) -> Scenario:
    return Source(path).bring_into(made(Scenario, vehicles=()), Choices()).scenario


def drive_about(path: Path, scenario: Scenario, count: int) -> Trips:
    assert scenario.origin
    extract, network = read_extract(path, None, 0, lambda _: None), network_of(scenario)
    number = {node: at for at, node in enumerate(extract.places)}
    places = projection(scenario.origin)(np.array(list(extract.places.values())))
    links = np.array(
        [
            (number[a], number[b])[::way]
            for each in extract.roads
            for a, b in pairwise(each.nodes)
            for way, lanes in zip((1, -1), style_of(each.tags).lanes)
            if lanes or style_of(each.tags).shared
        ]
    )
    follows = (links[:, None, 1] == links[:, 0]) & (links[:, None, 0] != links[:, 1])  # with no U-turn
    linked = np.isfinite(shortest_path(follows, unweighted=True))
    starts, ends = places[links.T]

    def link_under(lane: Lane) -> int:
        place, way = lane.line.at(lane.station)
        share = np.clip(((place - starts) / (ends - starts)).real, 0, 1)
        against = ((ends - starts) / way).real * lane.sign < 0
        return int((np.abs(starts + share * (ends - starts) - place) + 100 * against).argmin())

    lanes = [
        Lane(line, (low + high) / 2 % line.length, forward, offset)
        for line, stretches in network.stretches.items()
        for low, high in stretches
        for forward in (True, False)
        for offset in line.lane_offsets(forward, scenario.traffic)[:1]
        if high - low > 12
    ]
    counts, dice = np.zeros(5, int), np.random.default_rng(0)
    for start, goal in ((lanes[a], lanes[b]) for a, b in dice.integers(len(lanes), size=(count, 2))):
        if start.line is goal.line:
            continue
        legal = linked[link_under(start), link_under(goal)]
        try:
            routed = with_route(with_new_vehicle(scenario, "sedan", *start.pose), 0, goal.pose[0], 12)
        except CrashlabError:
            counts[:2] += legal
            continue
        keys = routed.vehicles[0].keyframes
        run = simulate(changed(routed, duration=keys[-1].t))
        strays = (run.tracks.surface == GROUNDS.index("grass")).any()
        either_way = legal or linked[link_under(start), link_under(goal._replace(forward=not goal.forward))]
        counts += (legal, 0, len(run.collisions) > 0, strays, not either_way)
    return Trips(*counts.tolist())


def faults_of(path: Path, expected_length: float) -> list[str]:
    scenario = imported(path)
    excess = sum(centre_line(road).length for road in scenario.roads) / expected_length - 1
    trips = drive_about(path, scenario, 400)
    print(f"{path.name:30} length {excess:+.2%}, keeps {scenario.traffic}", trips, flush=True)
    checks = {
        "its length is off by more than 0.5%": abs(excess) <= 0.005,
        "traffic keeps to the wrong side": scenario.traffic == _SIDES.get(path.stem, scenario.traffic),
        "too few trips were tried": trips.tried > 3,
        "a trip was not routed, crashed or is forbidden": trips.unrouted
        == trips.crashed
        == trips.illegal
        == 0,
    }
    return [f"{path.name}: {fault}" for fault, holds in checks.items() if not holds]


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    maps = json.loads((folder / "expected.json").read_bytes())
    faults = [fault for name, each in maps.items() for fault in faults_of(folder / name, each["total_m"])]
    sys.exit("\n".join(faults) or None)
