"""Turns a key or a stick into steering that feels the same at every speed.

The control asks for a speed across the road. Let go, the car straightens up along the road, and takes most
of a bend by itself.
"""

import cmath
import math

from game.arcade.roadway import Roadway
from game.physics.driver.pedals import SHARED_GRIP
from game.simulation.record.poses import Pose

_ACROSS = 3.0  # m/s at full control
_WIDEST = 0.6  # rad from the road's direction
_QUICKNESS = 2.4  # per second
_HELP_IN_BENDS = 0.85
_FORESIGHT = 0.25  # s, by which the tyres lag
_SLOWEST = 2.0  # m/s


def steering(
    roadway: Roadway, pose: Pose, station: float, wish: float, grip: float, tightest: float
) -> float:
    """As a recorded drive gives it. `wish` is from -1 to 1, to the left, and `tightest` a curvature."""
    speed = max(pose.speed, _SLOWEST)
    wanted = wish * min(_ACROSS / speed, _WIDEST)
    angle = cmath.phase(pose.direction / roadway.line.at(station)[1])
    bend = _HELP_IN_BENDS * float(roadway.curvature(station + _FORESIGHT * speed))
    curvature = bend + _QUICKNESS * (wanted - angle) / speed
    share = curvature / min(SHARED_GRIP * grip / speed**2, tightest)
    return math.copysign(min(abs(share), 1.0), share)
