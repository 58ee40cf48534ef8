"""A crash of one vehicle alone, and whether its careful twin holds the road."""

import numpy as np

from game.formats.wording.rollover_text import overturned
from game.scenario.roads.network import network_of
from game.simulation.recording import Recording
from game.words import tr

_EVERY = 0.2  # s between looks
_ON_THE_EDGE = 0.2  # m for a wheel


def what_is_spared(crash: Recording, twin: Recording, vehicle: int) -> str:
    """The verdict on a twin with no crash. Empty where its gap to others says more."""
    summary, name = crash.summary(), twin.entities.name[vehicle]
    rolled = set(overturned(summary))
    if len(rolled.union(*(each["vehicles"] for each in summary["collisions"]))) != 1:
        return ""
    if _stays_on_the_road(twin, vehicle):
        return tr("No crash: {name} stays on its wheels and on the road").format(name=name)
    return tr("No crash: {name} stays on its wheels").format(name=name) if rolled else ""


def _stays_on_the_road(run: Recording, vehicle: int) -> bool:
    offsets = np.array([each.offset for each in run.scenario.vehicles[vehicle].figures.wheels])
    wheels = run.tracks[:: round(_EVERY / run.dt), vehicle][:, None].to_world(offsets)
    network = network_of(run.scenario)
    return len(offsets) > 0 and all(network.near(each, _ON_THE_EDGE) for each in wheels.ravel().tolist())
