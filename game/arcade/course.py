"""Lays out a route: its road, its scenes at seeded places, and its traffic."""

import cmath
import math
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from game.arcade.actors import Actor, Cue
from game.arcade.hazards import HAZARDS, SIDE_LANE, Site
from game.arcade.roadside import obstacles_for, placed
from game.arcade.roadway import RUN_OUT, START, Roadway
from game.arcade.route import DRY, TIME_LIMIT, Route
from game.arcade.traffic import CARS, traffic_for
from game.colours import PAINTS
from game.scenario.edits.roads import with_traffic
from game.scenario.file.loading import parse
from game.scenario.scenario import Scenario
from game.scenario.vehicles.driver import USUAL_GAP

FULL_BRAKING = 8.0  # m/s2 at full pedal, if the road allows it
_LIGHTS = "lights"
_REAL = 0.55  # of the scenes
_MOST_HEADING = math.radians(40)
_SIDE_ROAD = 70.0  # m each way
_SHARP = 3.0  # m/s2 at the limit, from which a bend has a sign
_ROLLING_START = 0.7  # of a safe speed
_NAMES = {"pedestrian": "walker", "child": "child", "deer": "deer", "cyclist": "cyclist", "van": "van"}


class Scene(NamedTuple):
    hazard: str  # a key of HAZARDS
    station: float
    is_real: bool
    vehicles: range  # the hazard first
    shows: float  # s after its cue


class Course(NamedTuple):
    route: Route
    scenario: Scenario
    roadway: Roadway
    scenes: list[Scene]
    cues: dict[int, Cue]  # by vehicle

    def scene_of(self, vehicle: int) -> Scene | None:
        return next((each for each in self.scenes if vehicle in each.vehicles), None)


@lru_cache(maxsize=4)
def course_of(route: Route) -> Course:
    """The conditions, the units and the side of the road change none of its chances."""
    chance = Random(f"{route.place} {route.seed} {route.short}")
    kinds = _running_order(route, chance)
    road, stations = _road(route, len(kinds), chance)
    data: dict[str, Any] = {"roads": [road], "vehicles": []}
    roadway = Roadway(parse(data))
    actors, scenes = list[Actor](), []
    for (kind, is_real), station in zip(kinds, stations):
        if kind != _LIGHTS:
            site = Site(route, station, is_real, chance.choice(CARS), roadway.line.length)
            staged, first = HAZARDS[kind].staged(site), len(actors) + 1
            actors += staged.actors
            scenes.append(Scene(kind, station, is_real, range(first, len(actors) + 1), staged.shows))
    crossed = [each.station for each in scenes if HAZARDS[each.hazard].crosses and route.kind.lanes == 1]
    blocked = [each.station for each in scenes if each.hazard == "turns_across"]
    lights = [station for (kind, _), station in zip(kinds, stations) if kind == _LIGHTS]
    side_roads = [each.station for each in scenes if HAZARDS[each.hazard].has_side_road]
    data["obstacles"] = list(obstacles_for(route, roadway, stations, lights + side_roads, chance))
    data["controls"] = list(_controls(route, roadway, lights, side_roads, chance))
    data["roads"] += [_side_road(route, roadway, each) for each in lights + side_roads]
    actors += traffic_for(route, roadway, stations, crossed, blocked, chance)
    data["vehicles"] = [_player(route, roadway), *_vehicles(actors, roadway, chance)]
    data |= {"title": route.title, "duration": TIME_LIMIT, "friction": DRY, "weather": route.weather}
    data["light"] = "night" if route.conditions == "night" else "day"
    scenario = with_traffic(parse(data), route.traffic)
    cues = {at: each.cue for at, each in enumerate(actors, 1) if each.cue}
    return Course(route, scenario, Roadway(scenario), scenes, cues)


def _running_order(route: Route, chance: Random) -> list[tuple[str, bool]]:
    """Each kind, and whether it is real. No kind comes again before the others have."""
    place = route.kind
    count, has_lights = place.scenes // 2 if route.short else place.scenes, route.place == "town"
    kinds = [each for _ in range(2) for each in chance.sample(place.hazards, len(place.hazards))]
    real = chance.sample(range(count - has_lights), math.ceil(_REAL * (count - has_lights)))
    order = [(kind, at in real) for at, kind in enumerate(kinds[: count - has_lights])]
    if has_lights:
        order.insert(chance.randrange(1, count), (_LIGHTS, False))
    return order


def _road(route: Route, straights: int, chance: Random) -> tuple[dict[str, Any], list[float]]:
    """And the station of the scene on each straight."""
    place, points, stations = route.kind, [0j], []
    heading, station = 0.0, 0.0
    for number in range(straights):
        length = place.straight + (START + 5 * route.kind.limits[0] if number == 0 else 0)
        stations.append(station + length - place.straight * chance.uniform(0.25, 0.45))
        points.append(points[-1] + cmath.rect(length, heading))
        turn = math.radians(chance.uniform(*place.turns)) * chance.choice((1, -1))
        if abs(heading + turn) > _MOST_HEADING:
            turn = -math.copysign(turn, heading)
        for quarter in (1, 3):
            chord = 2 * place.bend / turn * math.sin(turn / 4)
            points.append(points[-1] + cmath.rect(chord, heading + quarter * turn / 4))
        heading, station = heading + turn, station + length + place.bend
    points.append(points[-1] + cmath.rect(RUN_OUT + 2 * route.kind.limits[0], heading))
    road = {
        "points": [
            {"x": round(each.real, 3), "y": round(each.imag, 3), "curve": at % 3 == 2}
            for at, each in enumerate(points)
        ],
        "lanes": (place.lanes, place.lanes),
        "lane_width": place.lane_width,
        "markings": "dashed" if place.lanes == 1 else "solid",
        "pavements": route.place == "town",
        "speed_limit": round(route.limit, 3),
    }
    return road, stations


def _side_road(route: Route, roadway: Roadway, station: float) -> dict[str, Any]:
    ends = [placed(roadway, complex(station, side * _SIDE_ROAD)) for side in (-1, 1)]
    return {"points": ends, "pavements": route.place == "town"}


def _controls(
    route: Route, roadway: Roadway, lights: list[float], side_roads: list[float], chance: Random
) -> Iterator[dict[str, Any]]:
    lane, line = route.kind.own_lane, roadway.edge + 3
    yield {"kind": "speed_sign", **placed(roadway, complex(START + 35, lane))}
    for station in lights:
        phases = {"green": 11, "amber": 3, "red": 8, "offset": round(chance.uniform(0, 22), 1)}
        for side in (1, -1):
            yield {"kind": "light", **placed(roadway, station + side * complex(-9, lane)), "phases": phases}
    for station in side_roads:
        for side in (1, -1):
            yield {"kind": "give_way", **placed(roadway, station + side * complex(SIDE_LANE, -line))}
    for start in roadway.line.point_stations[1:-1:3].tolist():
        if abs(roadway.curvature(start + route.kind.bend / 2)) * route.kind.limits[0] ** 2 > _SHARP:
            yield {"kind": "warning_sign", **placed(roadway, complex(start - 25, lane))}


def _player(route: Route, roadway: Roadway) -> dict[str, Any]:
    start = placed(roadway, complex(START, route.kind.own_lane), 0)
    return {
        "id": "player",
        "colour": "red",
        "start": start | {"speed": round(_ROLLING_START * route.safe_speed, 3)},
        "spec": {"abs": True, "esc": True},
        "driver": {"braking": FULL_BRAKING, "look_ahead": 0.5, "headlights": 90, "inputs": [{"t": 0}]},
    }


def _vehicles(actors: list[Actor], roadway: Roadway, chance: Random) -> Iterator[dict[str, Any]]:
    driver = {"follows": USUAL_GAP, "obeys": True, "goes_on": True, "reaction_time": 0.8, "look_ahead": 3}
    colours = [each for each in PAINTS if each not in ("red", "black")]
    for number, actor in enumerate(actors, 1):
        yield {
            "id": f"{_NAMES.get(actor.model, 'car')} {number}",
            "model": actor.model,
            "colour": chance.choice(colours),
            "keyframes": actor.keys(roadway),
            "appears": actor.appears,
            "leaves": actor.leaves,
            "driver": driver if actor.drives else None,
        }
