"""Scenes of uneven ground, shared by tests."""

import cmath

import numpy as np

import game
from game.simulation.land import Ground, land_of


def ground(**parts: object) -> Ground:
    return land_of(game.parse({"vehicles": [], **parts}))


def road(*points: tuple, curve: bool = False, bank: float = 0, **fields: object) -> dict:
    """Each point is (x, y) or (x, y, z)."""
    return {"points": [dict(zip("xyz", each), curve=curve, bank=bank) for each in points], **fields}


def ring(radius: float, **fields: object) -> dict:
    """Anticlockwise."""
    places = [cmath.rect(radius, step * np.pi / 4) for step in range(8)]
    return road(*((each.real, each.imag) for each in places), curve=True, closed=True, **fields)


def tilted(east: float, north: float = 0.0, height: float = 0.0) -> dict:
    """A plane 600 m square, at `height` over the origin."""
    steps = np.arange(-300, 301, 50)
    heights = height + east * steps + north * steps[:, None]
    return {"origin": [-300, -300], "cell": 50, "heights": heights.astype(float).tolist()}


ROUGH = {
    "origin": [-150, -150],
    "cell": 30,
    "heights": np.random.default_rng(1).uniform(98, 102, (11, 11)).tolist(),
}
HILL = {"kind": "hill", "x": 20, "y": 10, "heading": 30, "length": 120, "width": 70, "height": 4}
DITCH = {"kind": "ditch", "points": [[-60, 7], [0, 7], [30, -20]], "width": 4, "depth": 1}
BANK = {"kind": "embankment", "points": [[-40, -40], [-30, 40]], "width": 10, "height": 2}
EAST, NORTH = ((-120, 0), (120, 0)), ((0, -120), (0, 120))

SCENES = {
    "landforms": {"terrain": ROUGH, "landforms": [HILL, DITCH, BANK], "roads": [road(*EAST), road(*NORTH)]},
    "town": {
        "roads": [
            road(*EAST),
            road((-60, -60), (0, 0), (10, 80), lanes=[2, 2]),
            road((50, 1), (60, 60), (100, 70), curve=True, pavements=False, surface="gravel"),
            road((-120, 0), (-120, 50)),
        ],
        "patches": [{"kind": "sand", "x": 30, "y": 3, "heading": 20}],
    },
    "gradients": {
        "roads": [
            road((-120, 0, -6), (120, 0, 12)),
            road((-30, -120, 8), (30, 120, -3)),
            road((60, 0), (70, 60), (120, 90)),
            road((-120, 0, -6), (-130, 80, 0)),
        ]
    },
    "mixed": {
        "terrain": ROUGH,
        "landforms": [HILL, DITCH],
        "roads": [
            road((-120, -30), (-50, 0), (0, 20, 107), (60, 0, 103), (60, -80), curve=False),
            road(*NORTH),
        ],
    },
    "banked": {"terrain": tilted(0.05), "roads": [ring(60, bank=-10), road((60, 0), (130, 0))]},
    "bridge": {
        "roads": [
            road(*EAST),
            road((0, -120), (0, -20)),
            road((0, -20), (0, 20), level=1),
            road((0, 20), (0, 120)),
            road((0, 45), (100, 45)),
        ]
    },
    "tunnel": {
        "terrain": tilted(0.03, 0.02, 50),
        "roads": [
            road(*EAST),
            road((0, -120), (0, -20)),
            road((0, -20), (0, 20), level=-1),
            road((0, 20), (0, 120)),
        ],
    },
    "loop": {
        "roads": [
            road((-100, 0, 0), (40, 0, 2), (70, 30, 4), (40, 60, 6), (10, 30, 7), (10, -90, 8), curve=True)
        ]
    },
}
