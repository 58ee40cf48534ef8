"""What OpenStreetMap's tags mean for a road, a control, a barrier or a building."""

import cmath
import math
import re
from typing import NamedTuple

from game.formats.tables.measures import size_of
from game.importing.maps.implied_limits import implied_limit
from game.scenario.roads.road import Road

Tags = dict[str, str]

_ADVISORY = 130  # km/h
# The speed in km/h where none is signed, and the width of a lane. The highest class comes first.
_CLASSES = {
    "motorway": (110, 3.6),
    "trunk": (80, 3.4),
    "primary": (50, 3.3),
    "secondary": (50, 3.3),
    "tertiary": (50, 3.2),
    "unclassified": (50, 3.0),
    "residential": (40, 3.0),
    "road": (50, 3.0),
    "living_street": (15, 2.5),
    "service": (20, 2.4),
}
_SIGNED = ("maxspeed", "maxspeed:forward", "maxspeed:backward")
_IMPLIED = (*_SIGNED, "maxspeed:type", "source:maxspeed", "zone:maxspeed", "zone:traffic")
_COMPASS = (
    "n",
    "nne",
    "ne",
    "ene",
    "e",
    "ese",
    "se",
    "sse",
    "s",
    "ssw",
    "sw",
    "wsw",
    "w",
    "wnw",
    "nw",
    "nnw",
)
_POINTS = {"north": "n", "east": "e", "south": "s", "west": "w"}
_ALONG, _AGAINST = ("yes", "true", "1"), ("-1", "reverse")
_LOOSE = ("gravel", "unpaved", "dirt", "ground", "compacted", "fine_gravel", "sand", "earth")
_STOREY, _MOST_LANES = 3.0, 6
_SINGLE_TRACK = 3.5  # m
_NO_BRIDGE = ("no", "false", "0", "low_water_crossing")
_NO_TUNNEL = ("no", "false", "0", "building_passage", "passage", "covered", "avalanche_protector", "culvert")
_KERBS, _HIGHEST_KERB = {"no": 0.0, "flush": 0.0, "lowered": 0.03, "rolled": 0.06}, 0.5  # m
# The usual length and height of each, in m.
_CALMING = {"bump": (0.9, 0.07), "hump": (3.7, 0.09), "cushion": (3.0, 0.07), "table": (6.7, 0.09)}
_STEEL_BARRIERS, _CONCRETE_BARRIERS = ("guard_rail", "cable_barrier"), ("jersey_barrier",)


class Style(NamedTuple):
    """Ways of one style are joined into one road."""

    lanes: tuple[int, int]
    lane_width: float
    markings: str
    pavements: bool
    speed_limit: float
    surface: str
    level: int
    shared: bool
    is_built: bool  # a bridge or a tunnel, and not just a road that is drawn over or under another
    kerb: float

    def reversed(self) -> "Style":
        return self if self.shared else self._replace(lanes=self.lanes[::-1])


def is_road(highway: str | None, area: str | None) -> bool:
    return (highway or "").removesuffix("_link") in _CLASSES and area != "yes"


def is_roundabout(tags: Tags) -> bool:
    return tags.get("junction") in ("roundabout", "circular")


def is_one_way(tags: Tags) -> bool:
    return _one_way(tags) in (*_ALONG, *_AGAINST)


def _one_way(tags: Tags) -> str:
    implied = is_roundabout(tags) or tags["highway"] == "motorway"
    return tags.get("oneway", "yes" if implied else "no").strip().lower()


def rank_of(tags: Tags) -> tuple[bool, bool, int, bool]:
    """Where roads meet, the highest has the right of way."""
    kind = tags["highway"].removesuffix("_link")
    has_priority = tags.get("priority_road", "no") not in ("no", "end")
    return is_roundabout(tags), has_priority, -list(_CLASSES).index(kind), kind == tags["highway"]


def style_of(tags: Tags, country: str = "") -> Style:
    kind = tags["highway"].removesuffix("_link")
    usual_speed, lane_width = _CLASSES[kind]
    lanes, footway = _lanes(tags), tags.get("sidewalk", tags.get("sidewalk:both", ""))
    width = _measure(tags.get("width"), "length", "m")
    shared = _is_single_track(tags)
    if width:
        lane_width = width / sum(lanes)
    elif shared:
        lane_width = _SINGLE_TRACK
    elif is_roundabout(tags) and sum(lanes) == 1:
        lane_width = 5.0
    else:  # a turning lane in the middle is shared out among the others
        lane_width *= 1 + _count(tags.get("lanes:both_ways")) / sum(lanes)
    minor = kind in ("service", "living_street", "residential") and "lanes" not in tags
    return Style(
        lanes,
        round(min(max(lane_width, 2.0), 8.0), 2),
        "none" if tags.get("lane_markings", "no" if minor or shared else "") == "no" else "dashed",
        footway not in ("no", "none") if footway else kind not in ("motorway", "trunk", "service"),
        round(min(max(_speed_limit(tags, country) or usual_speed / 3.6, 1), 70), 3),
        "gravel" if tags.get("surface") in _LOOSE else "asphalt",
        _level(tags),
        shared,
        _structure(tags) * _level(tags) > 0,
        _kerb(tags),
    )


def _is_single_track(tags: Tags) -> bool:
    takes_turns = _one_way(tags) in ("alternating", "reversible")
    return not is_one_way(tags) and (_count(tags.get("lanes")) or takes_turns) == 1


def _lanes(tags: Tags) -> tuple[int, int]:
    if _is_single_track(tags):
        return 1, 0
    total = max(_count(tags.get("lanes")) - _count(tags.get("lanes:both_ways")), 0)
    forward, back = _count(tags.get("lanes:forward")), _count(tags.get("lanes:backward"))
    if _one_way(tags) in _AGAINST:
        back, forward = _one_way_lanes(tags, total, back, forward or _bus_lanes(tags, "forward"))
    elif _one_way(tags) in _ALONG:
        forward, back = _one_way_lanes(tags, total, forward, back or _bus_lanes(tags, "backward"))
    else:
        forward = forward or (total - back if back else (total + 1) // 2)
        forward, back = max(forward, 1), max(back or total - forward, 1)
    return min(forward, _MOST_LANES), min(back, _MOST_LANES)


def _one_way_lanes(tags: Tags, total: int, along: int, against: int) -> tuple[int, int]:
    """A one-way street may still have a lane against its traffic, as for buses."""
    usual = 2 if tags["highway"] == "motorway" else 1
    return (total - against if total > against else along or usual), against


def _bus_lanes(tags: Tags, direction: str) -> int:
    return _count(tags.get(f"lanes:bus:{direction}")) or _count(tags.get(f"lanes:psv:{direction}"))


def _speed_limit(tags: Tags, country: str) -> float | None:
    """In m/s. A number that is signed comes before one that the law implies."""
    for key in _SIGNED:
        if signed := _measure(tags.get(key), "speed", "km/h"):
            return signed
    for key in _IMPLIED:
        for code in tags.get(key, "").split(";"):
            if implied := implied_limit(code, country):
                return implied / 3.6
    if tags.get("maxspeed", "").strip().lower() == "none":  # the advisory speed stands in for a limit
        return _ADVISORY / 3.6
    return None


def _level(tags: Tags) -> int:
    layer = re.match(r"[-+]?[0-5]\b", tags.get("layer", ""))
    return (int(layer[0]) if layer else 0) or _structure(tags)


def _structure(tags: Tags) -> int:
    """1 for a bridge, and -1 for a tunnel in the ground."""
    bridge, tunnel = (tags.get(key, "no").strip().lower() for key in ("bridge", "tunnel"))
    return (bridge not in _NO_BRIDGE) - (tunnel not in _NO_TUNNEL)


def _kerb(tags: Tags) -> float:
    for prefix in ("", "sidewalk:both:", "sidewalk:left:", "sidewalk:right:"):
        if (measured := _measure(tags.get(f"{prefix}kerb:height"), "length", "m")) is not None:
            return round(min(measured, _HIGHEST_KERB), 3)
        if (kind := tags.get(f"{prefix}kerb")) in _KERBS:
            return _KERBS[kind]
    return Road.model_fields["kerb"].default


def _count(value: str | None) -> int:
    found = re.match(r"\d\d?", value or "")
    return int(found[0]) if found else 0


def _measure(value: str | None, kind: str, usual: str) -> float | None:
    found = re.match(r"\s*(\d{1,4}(?:[.,]\d+)?)\s*([a-z/]*|')", (value or "").lower().replace("'", "ft"))
    size = found and size_of(found[2] or usual, kind)
    return float(found[1].replace(",", ".")) * size if found and size else None


def control_of(tags: Tags) -> str | None:
    if tags.get("highway") == "crossing":
        unmarked = (
            tags.get("crossing") in ("unmarked", "no", "informal") or tags.get("crossing:markings") == "no"
        )
        return None if unmarked else "crossing"
    return {"traffic_signals": "light", "stop": "stop", "give_way": "give_way"}.get(tags.get("highway", ""))


def calming_of(tags: Tags) -> tuple[float, float] | None:
    """The length and the height of the hump that it stands for."""
    for kind in re.split(r"[;_ ]+", tags.get("traffic_calming", "").lower()):
        if kind in _CALMING:
            return _CALMING[kind]
    return None


def is_crash_barrier(tags: Tags) -> bool:
    """One on a bridge or in a tunnel is left out, since obstacles stand on the ground."""
    return tags.get("barrier") in (*_STEEL_BARRIERS, *_CONCRETE_BARRIERS) and not _level(tags)


def is_concrete_barrier(tags: Tags) -> bool:
    return tags.get("barrier") in _CONCRETE_BARRIERS


def is_for_minor_roads(tags: Tags) -> bool:
    """Of a mark on the very node of a junction. Not everyone there can give way."""
    return control_of(tags) == "give_way" or (control_of(tags) == "stop" and tags.get("stop") == "minor")


def direction_of(tags: Tags) -> str:
    """Of a mark: "forward", "backward", "both", a bearing, or "" if it names none."""
    return tags.get(f"{tags['highway']}:direction", tags.get("direction", "")).strip().lower()


def facing_of(direction: str) -> complex | None:
    """The way that a sign with this bearing looks, which is at the traffic that it is for."""
    direction = _POINTS.get(direction, direction)
    if direction in _COMPASS:
        degrees = 22.5 * _COMPASS.index(direction)
    elif re.fullmatch(r"-?\d{1,3}(\.\d+)?", direction):
        degrees = float(direction)
    else:
        return None
    return cmath.rect(1, math.radians(90 - degrees))


def stands_on_the_ground(tags: Tags) -> bool:
    raised = "min_height" in tags or "building:min_level" in tags
    buried = tags.get("location") == "underground" or tags.get("layer", "").startswith("-")
    return tags.get("building", "no") not in ("no", "roof", "bridge", "carport") and not (raised or buried)


def height_of(tags: Tags) -> float:
    low = tags.get("building") in ("garage", "garages", "shed", "hut", "kiosk", "service", "bungalow")
    storeys = _count(tags.get("building:levels")) or (1 if low else 2)
    return round(min(max(_measure(tags.get("height"), "length", "m") or _STOREY * storeys + 0.5, 2), 200), 1)
