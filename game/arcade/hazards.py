"""The levels' hazards, restaged for any straight. A false alarm begins in the same way, and stops short."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.arcade.actors import Actor, Cue, Pace
from game.arcade.route import Route
from game.words import tr_later

_TO_REACT = 1.75  # s that a hazard leaves, on top of what braking from the limit takes
GOOD_BRAKING = 0.85  # of the grip
_LINGERS = 1.2  # s after the player would have got there
_NOSE = 2.4  # m ahead of a car's middle
SIDE_LANE = 1.75  # m from the middle of a side road
_UP_THE_SIDE_ROAD = 42.0  # m
_CRUISE = 8.0  # s for which a car that will stop is followed


class Site(NamedTuple):
    route: Route
    station: float
    is_real: bool
    car: str  # a model
    road_end: float

    @property
    def warning(self) -> float:
        """s from a hazard's showing to the player's getting there."""
        return _TO_REACT + self.route.limit / (2 * GOOD_BRAKING * self.route.grip)

    def cue(self, shows: float, beyond: float = 0.0) -> Cue:
        return Cue(self.station + beyond - _NOSE, shows + self.warning)

    def at(self, along: float, offset: float, way: complex = 1) -> tuple[complex, complex]:
        return complex(self.station + along, offset), way


class Staged(NamedTuple):
    actors: list[Actor]  # the hazard first
    shows: float  # s after its cue


def _steps_out(model: str, speed: float, back: float, site: Site) -> Staged:
    """From `back` m behind the kerb, to stand in the player's way for a moment."""
    place, is_hidden = site.route.kind, model == "child" and site.is_real
    start, rate = place.kerb - back, 2 * speed
    if site.is_real:
        pace = Pace().go(place.own_lane - start, speed, rate, rate)
        shows = float(pace.time_at(place.parking + 0.7 - start if is_hidden else max(back - speed, 0.2)))
        pace.wait_until(shows + site.warning + _LINGERS)
        if place.lanes == 1:
            way = [site.at(0, start, 1j)]
            pace.go(-place.own_lane - place.kerb + 1.5, speed, rate, rate)
        else:  # it turns back from the barrier
            way = [site.at(0, start, 1j), site.at(0, place.own_lane, 1j), site.at(4, place.own_lane, -1j)]
            pace.go(14, 0.6 * speed, rate, rate)
    else:
        way, shows = [site.at(0, start - 1.5, 1j)], 0.3
        pace = Pace().go(back + (1.0 if place.parking > place.kerb else 0.1), speed, rate, rate)
    van = [Actor("van", [site.at(-3.7, place.parking)])] if is_hidden else []
    return Staged([Actor(model, way, pace, site.cue(shows)), *van], shows)


def _side_road(site: Site) -> Staged:
    place = site.route.kind
    start, line = place.kerb - 16, place.kerb - _NOSE - 0.6
    pace = Pace().go((place.own_lane if site.is_real else line) - start, 5.0)
    shows = float(pace.time_at(line - start - (1.5 if site.is_real else 4)))
    if site.is_real:
        pace.wait_until(shows + site.warning + _LINGERS).go(_UP_THE_SIDE_ROAD, 8.0)
    return Staged([Actor(site.car, [site.at(SIDE_LANE, start, 1j)], pace, site.cue(shows))], shows)


def _turns_across(site: Site) -> Staged:
    """In a false alarm it waits until the player has gone by."""
    lane = -site.route.kind.own_lane
    radius = lane - site.route.kind.kerb + 1.5
    way = [site.at(radius - SIDE_LANE, lane, -1), site.at(-SIDE_LANE, lane - radius, -1j)]
    if not site.is_real:
        return Staged([Actor(site.car, way, Pace().go(_UP_THE_SIDE_ROAD, 4.5), Cue(site.station + 60))], 0)
    shows, into_the_lane = 0.9, radius * math.acos(1 - 2 * lane / radius)
    pace = Pace().go(into_the_lane, 4.0).wait_until(shows + site.warning + _LINGERS)
    return Staged([Actor(site.car, way, pace.go(_UP_THE_SIDE_ROAD, 5.0), site.cue(shows, -2))], shows)


def _pulls_out(site: Site) -> Staged:
    place, shows = site.route.kind, 1.0
    if not site.is_real:
        return Staged([Actor(site.car, [site.at(0, place.parking)], Pace().go(2, 1), site.cue(0.3))], 0.3)
    length = 0.52 * place.straight
    way = [
        site.at(0, place.parking),
        site.at(13, place.own_lane),
        site.at(0.6 * length, place.own_lane),
        site.at(length, place.parking),
    ]
    pace = Pace().go(length + 2, 0.45 * site.route.limit, 1.8, 2.0)
    return Staged([Actor(site.car, way, pace, site.cue(shows, 1))], shows)


def _cyclist(site: Site) -> Staged:
    """In the real one they swing out round a parked car."""
    place = site.route.kind
    kerbside, pace = place.kerb + 0.6, Pace().go(48, 4.5, 1.5, 1.5)
    way, shows = [site.at(-14, kerbside), site.at(-2, kerbside)], float(pace.time_at(13))
    if not site.is_real:
        return Staged([Actor("cyclist", way, pace, site.cue(shows, 9))], shows)
    way += [site.at(7, place.own_lane - 0.5), site.at(17, place.own_lane - 0.5), site.at(27, kerbside)]
    parked = Actor(site.car, [site.at(12, place.parking)])
    return Staged([Actor("cyclist", way, pace, site.cue(shows, 9)), parked], shows)


def _stops_ahead(is_queue: bool, site: Site) -> Staged:
    """A slower car brakes hard, and limps off the road. In a queue, the other lanes stop too."""
    route, place = site.route, site.route.kind
    speed, slowing = 0.6 * route.safe_speed, 0.55 * route.grip
    back = _CRUISE * speed + speed**2 / (2 * slowing)
    cue = Cue(site.station - route.limit * (_CRUISE + site.warning + 0.8))
    start = site.at(-back, place.own_lane)
    if not site.is_real:
        way = [start, site.at(-0.6 * back, place.own_lane), site.at(-0.2 * back, place.parking)]
        return Staged([Actor(site.car, way, Pace(speed).go(back + 20, speed, slowing=1.6), cue)], _CRUISE / 2)

    def stopped() -> Pace:
        pace = Pace(speed).keep(_CRUISE * speed).change_to(0, slowing)
        return pace.wait_until(_CRUISE + site.warning + 3 * _LINGERS)

    way = [start, site.at(0, place.own_lane), site.at(16, place.parking)]
    actors = [Actor(site.car, way, stopped().go(26, 5), cue)]
    for lane, model in enumerate(("suv", "hatchback") if is_queue else (), 1):
        pace = stopped().go(site.road_end - site.station - 30, route.safe_speed, 1.6)
        way = [site.at(4 * lane - back, place.own_lane + lane * place.lane_width)]
        actors.append(Actor(model, way, pace, cue, leaves=True))
    return Staged(actors, _CRUISE)


class Hazard(NamedTuple):
    title: str
    level: str  # that it comes from
    staged: Callable[[Site], Staged]
    crosses: bool = False  # the other lane
    has_side_road: bool = False


HAZARDS = {
    "child": Hazard(
        tr_later("A child runs out"), "child-behind-van", partial(_steps_out, "child", 3.0, 0.8), True
    ),
    "walker": Hazard(
        tr_later("Somebody steps out"), "night-walker", partial(_steps_out, "pedestrian", 1.7, 1.0), True
    ),
    "deer": Hazard(tr_later("A deer jumps out"), "deer", partial(_steps_out, "deer", 4.0, 6.0), True),
    "side_road": Hazard(tr_later("A car fails to give way"), "stop-sign", _side_road, True, True),
    "turns_across": Hazard(tr_later("A car turns across"), "left-turn", _turns_across, True, True),
    "pulls_out": Hazard(tr_later("A car pulls out"), "right-into-traffic", _pulls_out),
    "cyclist": Hazard(tr_later("A cyclist swings out"), "cyclist-from-behind", _cyclist),
    "stops_ahead": Hazard(tr_later("The car ahead stops"), "tailgating", partial(_stops_ahead, False)),
    "queue": Hazard(tr_later("The traffic stops"), "fog-pile-up", partial(_stops_ahead, True)),
}
