"""A crash of one vehicle alone, and whether its careful twin holds the road."""

import numpy as np

from game.formats.wording.rollover_text import overturned
from game.scenario.roads.network import network_of
from game.simulation.recording import Recording

_EVERY = 0.2  # s between looks
_ON_THE_EDGE = 0.2  # m for a wheel


def is_lone_crash(run: Recording) -> bool:
    summary = run.summary()
    crashed = {name for each in summary["collisions"] for name in each["vehicles"]}
    return len(crashed | set(overturned(summary))) == 1


def stays_on_the_road(run: Recording, vehicle: int) -> bool:
    offsets = np.array([each.offset for each in run.scenario.vehicles[vehicle].figures.wheels])
    wheels = run.tracks[:: round(_EVERY / run.dt), vehicle][:, None].to_world(offsets)
    network = network_of(run.scenario)
    return len(offsets) > 0 and all(network.near(each, _ON_THE_EDGE) for each in wheels.ravel().tolist())
