"""Short scenes whose answers can be worked by hand."""

import game
from tests.physics.test_drivers import driving, standing


def steady(name, x, y, vx, vy=0, until=1, **more):
    return {"id": name, "keyframes": [{"t": t, "x": x + vx * t, "y": y + vy * t} for t in (0, until)]} | more


def short_scene(*vehicles, duration=2, **more):
    return game.parse({"duration": duration, "vehicles": vehicles} | more)


HEAD_ON = steady("red", -126, 0, 14), steady("blue", 126, 0, -14)


ON_THE_PHONE = driving(14, looks_away=[0, 6]), standing("walker", "pedestrian", 90)
