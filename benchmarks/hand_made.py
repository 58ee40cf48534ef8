"""Random scenes of the kinds that people type by hand, and changes to them that should change no answer."""

import cmath
import copy
import math
import random
from collections.abc import Callable
from typing import Any

Data = dict[str, Any]

KINDS = ("crossing", "head-on", "following", "parked", "pedestrian", "obstacle")


def hand_made(seed: int) -> Data:
    """Red is on course to meet something at the origin. The seeds take the kinds in turn.

    Every other turn of them is on uneven ground.
    """
    dice, kind = random.Random(seed), KINDS[seed % len(KINDS)]
    speed, meets_at = dice.uniform(8, 25), dice.uniform(3, 7)
    way = cmath.rect(1, math.radians(dice.choice([0, 0, 90, 180, dice.uniform(0, 360)])))
    aside = 1j * way * dice.uniform(-0.6, 0.6)
    scene: Data = {
        "duration": round(meets_at * dice.uniform(0.7, 2), 1),
        "weather": dice.choice(["clear", "clear", "rain", "snow"]),
        "light": dice.choice(["day", "day", "night"]),
        "vehicles": [_moving(dice, "red", 0j, speed * way, meets_at)],
        "obstacles": [],
    }
    if dice.random() < 0.4:
        scene["visibility"] = dice.randint(25, 80)
    across = way * cmath.rect(1, math.radians(dice.choice([-1, 1]) * dice.uniform(60, 120)))
    if kind == "crossing":
        scene["vehicles"].append(_moving(dice, "blue", aside, dice.uniform(6, 18) * across, meets_at))
    elif kind == "head-on":
        scene["vehicles"].append(_moving(dice, "blue", aside, -dice.uniform(6, 18) * way, meets_at))
    elif kind == "following":
        scene["vehicles"].append(_braking_ahead(dice, aside - speed * way * meets_at, speed * way))
    elif kind == "parked":
        scene["vehicles"].append({"id": "blue", "keyframes": [_key(0, aside) | {"heading": _degrees(way)}]})
    elif kind == "pedestrian":
        velocity = dice.uniform(1, 3) * across
        keys = [_key(time, velocity * (time - meets_at)) for time in (0, meets_at + 3)]
        scene["vehicles"].append({"id": "blue", "model": "pedestrian", "keyframes": keys})
    elif dice.random() < 0.5:
        ends = [[round(each.real, 2), round(each.imag, 2)] for each in (-4j * way, 4j * way)]
        scene["obstacles"].append({"kind": "wall", "from": ends[0], "to": ends[1]})
    else:
        scene["obstacles"].append({"kind": "tree", "x": round(aside.real, 2), "y": round(aside.imag, 2)})
    if seed // len(KINDS) % 2:
        _make_uneven(dice, scene, way)
    return scene


def _make_uneven(dice: random.Random, scene: Data, way: complex) -> None:
    """Red has a hump, a hill and a ditch on or by its way, and a `start` may be thrown a little."""

    def at(back: float, left: float) -> Data:
        place = way * complex(-back, left)
        return {"x": round(place.real, 2), "y": round(place.imag, 2)}

    heights = [[round(dice.gauss(0, 0.6), 2) for _ in range(9)] for _ in range(9)]
    scene["terrain"] = {"origin": [-160, -150], "cell": 40, "heights": heights}
    scene["landforms"] = [
        {"kind": "hill", "heading": _degrees(way), "width": 40, "height": dice.choice([-1, 1.5])} | at(45, 5),
        {"kind": "hump", "heading": _degrees(way), "height": 0.05} | at(20, 0),
        {"kind": "ditch", "points": [list(at(back, -8).values()) for back in (60, 15)]},
    ]
    scene["obstacles"].append({"kind": dice.choice(["lamp_post", "sign_post"])} | at(-12, 0.5))
    for start in (each["start"] for each in scene["vehicles"] if "start" in each):
        motion = cmath.rect(start.pop("speed"), math.radians(start["heading"]))
        start |= {
            "velocity": [motion.real, motion.imag, 0.2],
            "lift": 0.1,
            "roll": 2,
            "spin": [0.1, 0.05, 0.01],
        }


def _key(time: float, place: complex) -> Data:
    return {"t": round(time, 2), "x": round(place.real, 2), "y": round(place.imag, 2)}


def _degrees(way: complex) -> float:
    return round(math.degrees(cmath.phase(way)), 2)


def _moving(dice: random.Random, name: str, place: complex, velocity: complex, time: float) -> Data:
    """It is at `place` at `time`. Its keys may well end before that."""
    vehicle: Data = {"id": name, "model": dice.choice(["sedan", "sedan", "suv", "van"])}
    start = place - velocity * time
    if dice.random() < 0.3:
        motion = {"heading": _degrees(velocity), "speed": round(abs(velocity), 1)}
        vehicle["start"] = {"x": round(start.real, 2), "y": round(start.imag, 2)} | motion
    else:
        last = time * dice.uniform(0.4, 2)
        times = dice.choice([(0, last), (0, last / 2, last)])
        vehicle["keyframes"] = [_key(each, start + velocity * round(each, 2)) for each in times]
    if dice.random() < 0.6:
        vehicle["driver"] = {
            "reaction_time": round(dice.uniform(0.8, 2.5), 1),
            "looks": dice.choice(["ahead", "both_ways"]),
        }
        if dice.random() < 0.4:
            vehicle["driver"]["looks_away"] = [round(time - 3, 1), round(time - dice.uniform(0, 1.5), 1)]
    return vehicle


def _braking_ahead(dice: random.Random, follower: complex, velocity: complex) -> Data:
    speed, brakes_at = abs(velocity), round(dice.uniform(1, 3), 2)
    start, lasts = follower + velocity * (dice.uniform(0.5, 2) + 5 / speed), speed / dice.uniform(2, 6)
    keys = [
        _key(0, start) | {"speed": round(speed, 2)},
        _key(brakes_at, start + velocity * brakes_at) | {"speed": round(speed, 2)},
        _key(brakes_at + lasts, start + velocity * (brakes_at + lasts / 2)) | {"speed": 0},
    ]
    return {"id": "blue", "keyframes": keys}


def longer(scene: Data) -> Data:
    return scene | {"duration": scene["duration"] + 40}


def mirrored(scene: Data) -> Data:
    """North for south. The drivers change seats too."""
    scene = copy.deepcopy(scene) | {"traffic": "left"}
    if terrain := scene.get("terrain"):
        terrain["heights"].reverse()
        terrain["origin"][1] = -terrain["origin"][1] - terrain["cell"] * (len(terrain["heights"]) - 1)
    places = scene["obstacles"] + scene.get("landforms", [])
    for vehicle in scene["vehicles"]:
        places += vehicle.get("keyframes") or [vehicle["start"]]
    for place in places:
        for name in place.keys() & {"y", "heading", "roll"}:
            place[name] = -place[name]
        for name in place.keys() & {"from", "to", "velocity"}:
            place[name][1] = -place[name][1]
        for point in place.get("points", ()):
            point[1] = -point[1]
        if spin := place.get("spin"):
            place["spin"] = [-spin[0], spin[1], -spin[2]]
    return scene


def with_a_far_car(scene: Data) -> Data:
    """Three kilometres behind red, in its lane and going its way, but too slowly ever to catch it up."""
    red = scene["vehicles"][0]
    first, *rest = red.get("keyframes") or [red["start"]]
    place = complex(first["x"], first["y"])
    ahead = complex(rest[0]["x"], rest[0]["y"]) - place if rest else None
    way = cmath.phase(ahead) if ahead else math.radians(first["heading"])
    start = place - cmath.rect(3000, way)
    keys = [_key(0, start), _key(2, start + cmath.rect(20, way)), _key(30, start + cmath.rect(160, way))]
    keys[0]["speed"], keys[1]["speed"], keys[2]["speed"] = 10, 10, 0
    return scene | {"vehicles": [*scene["vehicles"], {"id": "far", "keyframes": keys}]}


def shifted(scene: Data) -> Data:
    """By a millimetre: red's first key, or its start."""
    scene = copy.deepcopy(scene)
    red = scene["vehicles"][0]
    place = red["keyframes"][0] if "keyframes" in red else red["start"]
    place["x"] += 0.0007
    place["y"] += 0.0007
    return scene


CHANGES: tuple[Callable[[Data], Data], ...] = (longer, mirrored, with_a_far_car, shifted)
