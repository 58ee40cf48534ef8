"""Crashes that leave the plane, shared by tests."""

import math

import game
from tests.simulation.lands import road

RADIUS = 40.0


def thrown_sideways(speed=19, **more):
    start = {"x": 0, "y": 0, "roll": 23, "lift": 0.5, "velocity": [0, -speed, 0]}
    return game.parse({"duration": 9, "vehicles": [{"id": "suv", "model": "suv", "start": start}], **more})


def dropped(**more):
    start = {"x": 0, "y": 0, "lift": 2.5, "pitch": 15, "speed": 12}
    return game.parse({"duration": 6, "vehicles": [{"id": "car", "start": start}], **more})


def round_a_bend(speed, driver=None, **more):
    """A top-heavy van goes 40 m straight, and then turns left through a right angle."""
    angles = [step * math.pi / 12 for step in range(7)]
    way = [(0, -40, 0, 0)]
    way += [(40 + RADIUS * a, RADIUS * math.sin(a), RADIUS * (1 - math.cos(a)), a) for a in angles]
    way += [(way[-1][0] + 30, RADIUS, RADIUS + 30, math.pi / 2)]
    keys = [
        {"t": s / speed, "x": x, "y": y, "heading": math.degrees(a), "speed": speed} for s, x, y, a in way
    ]
    van = {"id": "van", "model": "van", "load": {"roof_cargo": 600}, "keyframes": keys, "driver": driver}
    return game.parse({"duration": 12, "vehicles": [van], **more})


def straight(name, speed, start=-60, end=60, y=0.0, **more):
    keys = [{"t": 0, "x": start, "y": y}, {"t": abs(end - start) / speed, "x": end, "y": y}]
    return {"id": name, "keyframes": keys, **more}


def over_a_crest(speed, *others, **more):
    """The road climbs 4 m and comes down again."""
    hill = road((-150, 0, 0), (-40, 0, 0), (0, 0, 4), (40, 0, 0), (250, 0, 0))
    return game.parse(
        {
            "duration": 12,
            "roads": [hill],
            "vehicles": [straight("car", speed, -100, 200, -1.75, **more), *others],
        }
    )


def into_a_ditch(speed, **more):
    ditch = {"kind": "ditch", "points": [[0, -30], [0, 30]], "width": 6, "depth": 0.6}
    return game.parse(
        {"duration": 10, "landforms": [ditch], "vehicles": [straight("car", speed, -40, 40, **more)]}
    )


def off_a_bridge_wall(speed=20):
    """It drifts into the parapet."""
    roads = [road((-120, 0), (-30, 0)), road((-30, 0), (30, 0), level=1), road((30, 0), (120, 0))]
    keys = [{"t": 0, "x": -25, "y": 1}, {"t": 50 / speed, "x": 25, "y": -9}]
    return game.parse({"duration": 8, "roads": roads, "vehicles": [{"id": "car", "keyframes": keys}]})


def through_a_lamp_post(speed=20):
    post = {"kind": "lamp_post", "x": 0, "y": 0}
    return game.parse({"duration": 8, "obstacles": [post], "vehicles": [straight("car", speed, -30, 30)]})
