"""A scenario's roads as ASAM OpenDRIVE 1.7."""

import cmath
import math
from collections.abc import Iterator
from itertools import pairwise, permutations
from typing import Any, NamedTuple

import numpy as np
from lxml import etree

from game.scenario.paths.curves import join
from game.scenario.roads.centre_line import PAVEMENT_WIDTH, CentreLine
from game.scenario.roads.network import network_of
from game.scenario.scenario import Scenario
from game.share.pages import printable
from game.simulation.land import Ground, land_of

_STRIDE, _SHORTEST = 10.0, 0.5  # m between heights; of a stretch that is kept
_MARKS = {"dashed": "broken", "solid": "solid", "double": "solid solid", "none": "none"}


def element(tag: str, *children: Any, **attributes: Any) -> Any:
    texts = {
        name: f"{each:.10g}" if isinstance(each, float) else printable(str(each))
        for name, each in attributes.items()
    }
    made = etree.Element(tag, texts)
    made.extend(children)
    return made


def as_bytes(root: Any) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)


class _End(NamedTuple):
    """Where a stretch of road meets a junction."""

    road: int
    line: CentreLine
    station: float
    is_last: bool

    @property
    def contact(self) -> str:
        return "end" if self.is_last else "start"

    def lanes(self, arriving: bool, traffic: str) -> list[int]:
        """Their ids, from the middle out."""
        forward = arriving == self.is_last
        count = self.line.road.lanes[0 if forward else 1]
        return [(-1 if forward == (traffic == "right") else 1) * (at + 1) for at in range(count)]

    def pose(self, arriving: bool, traffic: str) -> tuple[complex, complex]:
        """On the line between the two directions."""
        way = self.line.at(self.station)[1]
        return self.line.place(
            self.station, _divide(self.line, traffic)
        ), way if arriving == self.is_last else -way


def _divide(line: CentreLine, traffic: str) -> float:
    return (-1 if traffic == "right" else 1) * (line.half_width - line.road.lanes[0] * line.road.lane_width)


def open_drive(scenario: Scenario) -> bytes:
    network, land, traffic = network_of(scenario), land_of(scenario), scenario.traffic
    stretches = [
        (line, *each)
        for line, own in network.stretches.items()
        for each in own
        if each[1] - each[0] > _SHORTEST
    ]
    roads, ends = [], [list[_End]() for _ in network.junctions]
    for number, (line, start, stop) in enumerate(stretches, 1):
        links = []
        for tag, station in (("predecessor", start), ("successor", stop)):
            if (junction := _junction_at(scenario, line, station)) is not None:
                ends[junction].append(_End(number, line, station, tag == "successor"))
                links.append(element(tag, elementType="junction", elementId=junction + 1))
        roads.append(_stretch(number, line, start, stop, links, land, traffic))
    junctions = []
    for number, own in enumerate(ends, 1):
        connections: list[Any] = []
        for arriving, leaving in permutations(own, 2):
            if pairs := list(zip(arriving.lanes(True, traffic), leaving.lanes(False, traffic))):
                roads.append(_connection(len(roads) + 1, number, arriving, leaving, pairs, land, traffic))
                side = -1 if traffic == "right" else 1
                links = [element("laneLink", **{"from": lane, "to": side * abs(lane)}) for lane, _ in pairs]
                ids = {"id": len(connections), "incomingRoad": arriving.road, "connectingRoad": len(roads)}
                connections.append(element("connection", *links, **ids, contactPoint="start"))
        if connections:
            junctions.append(element("junction", *connections, id=number, name=f"junction {number}"))
    header = element("header", revMajor=1, revMinor=7, name=scenario.title, vendor="Crashlab")
    return as_bytes(element("OpenDRIVE", header, *(roads or [_plain(scenario)]), *junctions))


def _junction_at(scenario: Scenario, line: CentreLine, station: float) -> int | None:
    if not line.road.closed and not 1e-3 < station < line.length - 1e-3:
        return None
    place, junctions = line.at(station)[0], network_of(scenario).junctions
    own = [at for at, each in enumerate(junctions) if any(arm.line is line for arm in each.arms)]
    return min(
        own,
        key=lambda at: min(np.abs(each.spine - place).min() for each in junctions[at].corners),
        default=None,
    )


def _curves(poses: list[tuple[complex, complex]]) -> tuple[Any, float]:
    """A cubic from each pose to the next, and their length."""
    view, gone = element("planView"), 0.0
    for (start, leaving), (end, arriving) in pairwise(poses):
        if abs(chord := end - start) > 1e-3:
            curve = join(start, end, cmath.phase(leaving / chord), cmath.phase(arriving / chord))
            terms = dict(zip("abcd", (0j, *(each / leaving for each in curve[1:]))))
            figures = {f"{name}U": each.real for name, each in terms.items()}
            figures |= {f"{name}V": each.imag for name, each in terms.items()}
            is_straight = (
                abs(leaving - arriving) + abs(terms["b"] + terms["c"] + terms["d"] - abs(chord)) < 1e-6
            )
            shape = element("line") if is_straight else element("paramPoly3", **figures, pRange="normalized")
            place = {"s": gone, "x": start.real, "y": start.imag, "hdg": cmath.phase(leaving)}
            view.append(element("geometry", shape, **place, length=curve.length()))
            gone += curve.length()
    return view, gone


def _heights(stations: np.ndarray, heights: np.ndarray) -> Any:
    slopes = np.diff(heights) / np.diff(stations)
    rows = zip(stations.tolist(), heights.tolist(), slopes.tolist())
    return element("elevationProfile", *(element("elevation", s=s, a=a, b=b, c=0, d=0) for s, a, b in rows))


def _lane(number: int, kind: str, width: float, mark: str, *links: Any) -> Any:
    sizes = element("width", sOffset=0, a=float(width), b=0, c=0, d=0)
    paint = element("roadMark", sOffset=0, type=mark, color="standard")
    return element("lane", element("link", *links), sizes, paint, id=number, type=kind, level="false")


def _section(lanes: list[Any], mark: str, offset: float) -> Any:
    lanes = sorted(lanes, key=lambda each: -int(each.get("id")))
    left, right = ([each for each in lanes if side * int(each.get("id")) > 0] for side in (1, -1))
    middle = element(
        "lane", element("roadMark", sOffset=0, type=mark, color="standard"), id=0, type="none", level="false"
    )
    sides = [
        element(tag, *own) for tag, own in (("left", left), ("center", [middle]), ("right", right)) if own
    ]
    return element(
        "lanes",
        element("laneOffset", s=0, a=float(offset), b=0, c=0, d=0),
        element("laneSection", *sides, s=0),
    )


def _road(number: int, length: float, junction: int, traffic: str, *parts: Any) -> Any:
    rule = "RHT" if traffic == "right" else "LHT"
    return element(
        "road", *parts, name=f"road {number}", length=length, id=number, junction=junction, rule=rule
    )


def _lanes_of(line: CentreLine, traffic: str) -> Iterator[Any]:
    road = line.road
    for side, count in zip((-1, 1) if traffic == "right" else (1, -1), road.lanes):
        for at in range(1, count + 1):
            mark = "none" if road.markings == "none" else "solid" if at == count else "broken"
            yield _lane(side * at, "driving", road.lane_width, mark)
        if road.pavements:
            yield _lane(side * (count + 1), "sidewalk", PAVEMENT_WIDTH, "none")


def _stretch(
    number: int, line: CentreLine, start: float, stop: float, links: list[Any], land: Ground, traffic: str
) -> Any:
    view, length = _curves(list(zip(*(each.tolist() for each in line.between(start, stop)))))
    shares = np.linspace(0, 1, 2 if land.is_flat else math.ceil(length / _STRIDE) + 1)
    heights = _heights(shares * length, np.asarray(land.road_heights(line, start + shares * (stop - start))))
    kind = element(
        "type", element("speed", max=float(line.road.speed_limit), unit="m/s"), s=0, type="unknown"
    )
    lanes = _section(list(_lanes_of(line, traffic)), _MARKS[line.road.markings], _divide(line, traffic))
    return _road(number, length, -1, traffic, element("link", *links), kind, view, heights, lanes)


def _connection(
    number: int,
    junction: int,
    arriving: _End,
    leaving: _End,
    pairs: list[tuple[int, int]],
    land: Ground,
    traffic: str,
) -> Any:
    view, length = _curves([arriving.pose(True, traffic), leaving.pose(False, traffic)])
    ends = ("predecessor", arriving), ("successor", leaving)
    links = [
        element(tag, elementType="road", elementId=end.road, contactPoint=end.contact) for tag, end in ends
    ]
    heights = np.array([float(land.road_heights(end.line, end.station)) for _, end in ends])
    side, width = -1 if traffic == "right" else 1, arriving.line.road.lane_width
    lanes = [
        _lane(
            side * abs(one),
            "driving",
            width,
            "none",
            element("predecessor", id=one),
            element("successor", id=other),
        )
        for one, other in pairs
    ]
    parts = (
        element("link", *links),
        view,
        _heights(np.array([0, length]), heights),
        _section(lanes, "none", 0),
    )
    return _road(number, length, junction, traffic, *parts)


def _plain(scenario: Scenario) -> Any:
    """The format needs a road, so open ground is one wide one."""
    view, length = _curves([(-200 + 0j, 1 + 0j), (200 + 0j, 1 + 0j)])
    lanes = [_lane(side, "driving", 100, "none") for side in (1, -1)]
    return _road(1, length, -1, scenario.traffic, view, _section(lanes, "none", 0))
