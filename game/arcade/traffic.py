"""The ordinary road users of a course, who keep out of its scenes' way."""

from collections.abc import Iterator, Sequence
from random import Random

from game.arcade.actors import Actor, Cue, Pace
from game.arcade.roadway import START, Roadway
from game.arcade.route import Route

CARS = ("sedan", "hatchback", "suv", "city_car", "pickup")
_FAR = 16.0  # s of road ahead at which oncoming traffic appears
_PASSES_FIRST = 0.72  # share of that from which it has passed a scene before the player sets that off
_BEHIND = 130.0  # m at which one who will overtake appears
_SCENE = (-32.0, 60.0)  # m before and after a scene, in which nobody parks


def traffic_for(
    route: Route,
    roadway: Roadway,
    scenes: Sequence[float],
    crossed: Sequence[float],
    blocked: Sequence[float],
    chance: Random,
) -> Iterator[Actor]:
    """At `crossed` stations somebody may cross the other lane, and at `blocked` ones they stand in it."""
    place, speed = route.kind, route.safe_speed
    follower = Pace(0.7 * speed).change_to(route.limit, 1.0).keep(roadway.finish)
    yield Actor(chance.choice(CARS), [(complex(6, place.own_lane), 1)], follower, drives=True)
    yield from _oncoming(route, roadway, crossed, blocked, chance)
    if place.lanes > 1:
        yield from _overtaking(route, roadway, chance)
    if route.place == "town":
        yield from _townsfolk(route, roadway, scenes, chance)


def _oncoming(
    route: Route, roadway: Roadway, crossed: Sequence[float], blocked: Sequence[float], chance: Random
) -> Iterator[Actor]:
    place, far, station = route.kind, min(_FAR * route.limit, 400), START
    while station + far < roadway.line.length - 5:
        is_clear = not any(-25 < each - station < _PASSES_FIRST * far for each in crossed)
        if not is_clear or any(-70 < each - station < far + 60 for each in blocked):
            station += 10
            continue
        lane = -place.own_lane - chance.randrange(place.lanes) * place.lane_width
        model = chance.choice((*CARS, "van", "bus" if route.place == "town" else "truck"))
        pace = Pace(0.8 * route.safe_speed).keep(min(far + 110, station + far - 5))
        way = [(complex(station + far, lane), -1 + 0j)]
        yield Actor(model, way, pace, Cue(station), drives=place.lanes == 1, leaves=True)
        station += route.limit * chance.uniform(3, 7) * (1 if place.lanes == 1 else 2)


def _overtaking(route: Route, roadway: Roadway, chance: Random) -> Iterator[Actor]:
    place, station = route.kind, START + _BEHIND
    while station < roadway.finish - 300:
        lane = chance.randrange(1, place.lanes)
        pace = Pace(route.safe_speed * (1.04 + 0.07 * lane)).keep(roadway.line.length - station + _BEHIND - 9)
        way = [(complex(station - _BEHIND, place.own_lane + lane * place.lane_width), 1 + 0j)]
        yield Actor(chance.choice(CARS), way, pace, Cue(station), drives=True, leaves=True)
        station += chance.uniform(250, 450)


def _townsfolk(route: Route, roadway: Roadway, scenes: Sequence[float], chance: Random) -> Iterator[Actor]:
    """Vans are parked among the cars, so that not every van hides a child."""
    place = route.kind
    for scene in scenes:
        for side in chance.sample((1, -1), chance.choice((1, 2))):
            station = scene + _SCENE[0] - chance.uniform(4, 30)
            if not any(_SCENE[0] < station - each < _SCENE[1] for each in scenes):
                way = [(complex(station, side * place.parking), side + 0j)]
                yield Actor(chance.choice((*CARS, "van", "van")), way)
    for scene in scenes[::2]:
        side, speed = chance.choice((1, -1)), chance.uniform(1.1, 1.5)
        way = [(complex(scene + 20, side * (place.kerb - 1.4)), 1 + 0j)]
        pace = Pace().go(60, speed)
        yield Actor("pedestrian", way, pace, Cue(scene - 150))
