"""Scenes that the benchmarks and the tests share."""

from typing import Any

import numpy as np

import game
from game.scenario.scenario import Scenario
from game.simulation.recording import Recording

# The 2018 Toyota Camry of NHTSA's test 10146.
CAMRY = {"mass": 1719, "length": 4.896, "width": 1.837, "wheelbase": 2.825, "cg_to_front_axle": 1.246}
CAMRY_SPEED = 57.09 / 3.6


def car(name: str, x: float = 0, y: float = 0, heading: float = 0, speed: float = 0, **more: Any) -> dict:
    """A free-rolling car with no drag. Its controls and spin go to its start, the rest to the vehicle."""
    start = {"x": x, "y": y, "heading": heading, "speed": speed}
    start |= {key: more.pop(key) for key in ("brake", "throttle", "steer", "yaw_rate", "slip") if key in more}
    return {"id": name, "start": start, "aero": {"drag": False}, **more}


def scene(*vehicles: dict, duration: float = 5, **more: Any) -> Scenario:
    return game.parse({"duration": duration, "vehicles": list(vehicles), **more})


def barrier_test(speed: float, **more: Any) -> tuple[Recording, tuple[float, float, float, float]]:
    """Square into a wall: the peak crush, its time and the pulse's length in ms, and the restitution."""
    wall = {"kind": "wall", "from": [4, -5], "to": [4, 5]}
    run = game.simulate(scene(car("car", speed=speed, **more), obstacles=[wall], duration=3))
    summary = run.summary()
    collision, figures = summary["collisions"][0], summary["vehicles"]["car"]
    peak = float(run.times[run.tracks.x.argmax()]) - collision["t"]
    return run, (
        figures["max_crush"],
        1000 * peak,
        1000 * collision["duration"],
        figures["delta_v"] / speed - 1,
    )


def junction_crashes(pairs: int, seed: int = 0) -> Scenario:
    """Pairs of cars that meet at right angles after about a second, at random speeds, with drag on."""
    random, columns = np.random.default_rng(seed), int(np.ceil(np.sqrt(pairs)))
    vehicles = []
    for pair in range(pairs):
        x, y = 60.0 * (pair % columns), 60.0 * (pair // columns)
        east, north, when, miss = random.uniform((10, 10, 0.8, -1), (18, 18, 1.4, 1)).tolist()
        vehicles.append(car(f"east {pair}", x - east * when, y, 0, east, aero={}))
        vehicles.append(car(f"north {pair}", x, y - north * when + miss, 90, north, aero={}))
    return scene(*vehicles)


def rough_ground() -> dict:
    """A scenario file's contents, with every key that has to do with heights, and things that break."""
    plot = {"heading": 10, "length": 8, "width": 5, "height": 0.2}
    thrown = {
        "x": -30,
        "y": 14,
        "lift": 0.5,
        "roll": 20,
        "pitch": -3,
        "velocity": [14, -6, 1],
        "spin": [3, 0.2, 1],
    }
    bridge = [{"x": 20, "y": y, "z": z, "bank": 3} for y, z in ((-90, 0.5), (0, 7), (90, 0.5))]
    return {
        "duration": 5,
        "terrain": {
            "origin": [-60, -40],
            "cell": 40,
            "heights": [[0, 0.5, 1, 0], [1.5, 1, 0, -0.5], [2, 0, 1, 0]],
        },
        "landforms": [
            {"kind": "hill", "x": -10, "y": 30, "heading": 30, "length": 40, "width": 30, "height": 3},
            {"kind": "ditch", "points": [[-40, 8], [10, 8]], "width": 4, "depth": 0.8},
            {"kind": "embankment", "points": [[-40, -12], [10, -12]], "width": 8, "height": 1.5},
            *(
                {"kind": kind, "x": x, "y": -2} | plot
                for kind, x in (("hump", -25), ("ramp", -10), ("island", 8))
            ),
        ],
        "roads": [
            {"points": [{"x": -90, "y": 0}, {"x": 90, "y": 0}], "kerb": 0.15},
            {"points": bridge, "level": 1},
        ],
        "patches": [
            {"kind": kind, "x": x, "y": 12, "length": 20, "width": 10}
            for kind, x in (("soil", -20), ("sand", 0))
        ],
        "obstacles": [
            {"kind": "fence", "from": [0, 5], "to": [0, 20], "strength": 4000},
            {"kind": "lamp_post", "x": 14, "y": -2, "strength": 60_000},
            {"kind": "sign_post", "x": -8, "y": 6},
            {"kind": "tree", "x": 30, "y": -2, "thickness": 0.3},
        ],
        "vehicles": [{"id": "thrown", "model": "suv", "start": thrown}, car("driven", -40, -2, 0, 18)],
    }


def town(roads: int, seed: int = 0) -> Scenario:
    """Streets that each run two blocks of a crooked grid, a third of them curved, and four cars for 15 s."""
    random, side = np.random.default_rng(seed), 2 * int(np.ceil(np.sqrt(roads) / 2)) + 1
    nodes = (
        80 * np.indices((side, side)).transpose(1, 2, 0) + random.uniform(-12, 12, (side, side, 2))
    ).round()
    runs = [
        grid[row, start : start + 3]
        for row in range(side)
        for start in range(0, side - 1, 2)
        for grid in (nodes, nodes.swapaxes(0, 1))
    ]
    streets = [
        {"points": [{"x": x, "y": y, "curve": index % 3 == 0} for x, y in run.tolist()]}
        for index, run in enumerate(runs[:roads])
    ]
    return four_cars(seed, roads=streets)


def four_cars(seed: int = 0, **more: Any) -> Scenario:
    """They come from four sides on six keys each, and crash near the origin after about 6 s."""
    random, vehicles = np.random.default_rng(seed), []
    for index in range(4):
        speed = random.uniform(10, 16)
        places = [
            complex(speed * (t - 6), -1.75 + random.normal(0, 0.2)) * 1j**index for t in range(0, 16, 3)
        ]
        keys = [{"t": 3 * at, "x": place.real, "y": place.imag} for at, place in enumerate(places)]
        vehicles.append({"id": f"car {index}", "keyframes": keys})
    return scene(*vehicles, duration=15, **more)


def queue_in_fog(count: int) -> Scenario:
    """Drivers at about 95 km/h and under a second apart come upon a standing truck."""
    random, x = np.random.default_rng(3), 0.0
    vehicles: list[dict] = [{"id": "truck", "model": "truck", "keyframes": [{"t": 0, "x": 60, "y": 0}]}]
    for at in range(count - 1):
        speed, aside, reaction = random.uniform(24, 28), random.normal(0, 0.2), random.uniform(0.9, 1.8)
        keys = [{"t": 0, "x": x, "y": aside}, {"t": 60, "x": x + 60 * speed, "y": 0}]
        vehicles.append({"id": f"car {at}", "keyframes": keys, "driver": {"reaction_time": reaction}})
        x -= random.uniform(14, 24)
    return scene(*vehicles, duration=45, visibility=35, friction=0.5)
