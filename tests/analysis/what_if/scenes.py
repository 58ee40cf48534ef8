"""Short scenes whose answers can be worked by hand."""

import game
from tests.physics.test_drivers import driving, standing


def steady(name, x, y, vx, vy=0, until=1, **more):
    return {"id": name, "keyframes": [{"t": t, "x": x + vx * t, "y": y + vy * t} for t in (0, until)]} | more


def short_scene(*vehicles, duration=2, **more):
    return game.parse({"duration": duration, "vehicles": vehicles} | more)


HEAD_ON = steady("red", -126, 0, 14), steady("blue", 126, 0, -14)


ON_THE_PHONE = driving(14, looks_away=[0, 6]), standing("walker", "pedestrian", 90)


def following(gap):
    """Both do 20 m/s, `gap` m apart, until blue brakes at 7 m/s2 after 2 s."""
    keys = [(0, 0, 20), (2, 40, 20), (4.857, 68.57, 0)]
    blue = [{"t": t, "x": gap + 4.7 + x, "y": 0, "speed": speed} for t, x, speed in keys]
    return short_scene(
        steady("red", 0, 0, 20, until=10, driver={}), {"id": "blue", "keyframes": blue}, duration=10
    )
