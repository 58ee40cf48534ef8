"""What a player chooses. The same route always gives the same course."""

import random
from typing import Annotated, Literal, NamedTuple

from pydantic import StringConstraints

from game.constants import GRAVITY
from game.scenario.fields import AnySpelling, Part, between
from game.scenario.roads.surface import Weather, grip
from game.words import tr, tr_later

MOST_SEED = 99_999
TIME_LIMIT = 180.0  # s
DRY = 0.8
PlayerName = Annotated[str, StringConstraints(max_length=80)]


class Place(NamedTuple):
    """Lengths are in m. Offsets are to the left of the centre line, for traffic that keeps right."""

    title: str
    limits: tuple[float, float]  # m/s: a round figure in km/h, and one in mph
    lanes: int  # each way
    lane_width: float
    own_lane: float
    parking: float
    straight: float  # each has one scene, and a bend after it
    bend: float
    turns: tuple[float, float]  # degrees
    scenes: int
    par: float  # the share of a safe speed that a drive averages, with its stops
    hazards: tuple[str, ...]

    @property
    def kerb(self) -> float:
        return -self.lanes * self.lane_width


_KMH, _MPH = 1 / 3.6, 0.44704
PLACES = {
    "town": Place(
        tr_later("Town"),
        (50 * _KMH, 30 * _MPH),
        lanes=1,
        lane_width=5.0,
        own_lane=-1.5,
        parking=-4.0,
        straight=88,
        bend=38,
        turns=(8, 20),
        scenes=8,
        par=0.58,
        hazards=("child", "walker", "side_road", "turns_across", "pulls_out", "cyclist"),
    ),
    "country": Place(
        tr_later("Country road"),
        (80 * _KMH, 50 * _MPH),
        lanes=1,
        lane_width=3.5,
        own_lane=-1.75,
        parking=-5.2,
        straight=190,
        bend=95,
        turns=(20, 48),
        scenes=6,
        par=0.64,
        hazards=("deer", "walker", "side_road", "turns_across", "pulls_out", "stops_ahead"),
    ),
    "motorway": Place(
        tr_later("Motorway"),
        (110 * _KMH, 70 * _MPH),
        lanes=3,
        lane_width=3.75,
        own_lane=-9.4,
        parking=-12.9,
        straight=340,
        bend=150,
        turns=(4, 9),
        scenes=5,
        par=0.68,
        hazards=("stops_ahead", "pulls_out", "queue", "deer"),
    ),
}
CONDITIONS = {"day": tr_later("Day"), "night": tr_later("Night"), "rain": tr_later("Rain")}


def safe_share(is_dry_day: bool) -> float:
    """Of the limit."""
    return 1.0 if is_dry_day else 0.85


class Route(Part):
    place: Annotated[Literal["town", "country", "motorway"], AnySpelling] = "town"
    conditions: Annotated[Literal["day", "night", "rain"], AnySpelling] = "day"
    seed: Annotated[int, between(0, MOST_SEED)] = 1
    short: bool = False
    """About a minute, in place of two."""
    traffic: Annotated[Literal["right", "left"], AnySpelling] = "right"
    mph: bool = False
    """Whether the speed limit is a round figure in mph."""

    @property
    def kind(self) -> Place:
        return PLACES[self.place]

    @property
    def title(self) -> str:
        words = tr("{place} · {conditions} · Route {seed}")
        if self.short:
            words = tr("{place} · {conditions} · Short route {seed}")
        conditions = tr(CONDITIONS[self.conditions])
        return words.format(place=tr(self.kind.title), conditions=conditions, seed=self.seed)

    @property
    def weather(self) -> Weather:
        return "rain" if self.conditions == "rain" else "clear"

    @property
    def limit(self) -> float:
        return self.kind.limits[self.mph]

    @property
    def safe_speed(self) -> float:
        return self.limit * safe_share(self.conditions == "day")

    @property
    def grip(self) -> float:
        """m/s2 that the tyres can give."""
        return GRAVITY * grip("asphalt", DRY, self.weather)


def another(route: Route) -> Route:
    return route.model_copy(update={"seed": random.randint(1, MOST_SEED)})
