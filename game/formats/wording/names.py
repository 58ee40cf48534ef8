"""What an entity is called in front of the user. Its name in the summary is a key, and stays English."""

from typing import Any

from game.scenario.obstacle import OBSTACLES
from game.simulation.record.entities import GROUND, RIDER
from game.simulation.record.run_data import RunData
from game.words import tr, tr_later

_NOUNS = {kind: each.noun for kind, each in OBSTACLES.items()} | {
    "bridge": tr_later("bridge"),
    "tunnel": tr_later("tunnel"),
    "ramp": tr_later("ramp"),
    "island": tr_later("island"),
    "door": tr_later("door"),
    "kerb": tr_later("kerb"),
}


def entity_name(run: RunData, entity: int) -> str:
    """A vehicle's id as it is; a rider or an obstacle in the user's language."""
    entities = run.entities
    if entity == entities.ground:
        return tr("the ground")
    if entity in entities.obstacles:
        return obstacle_name(entities.kind[entity])
    name = run.scenario.vehicles[entities.owner[entity]].id
    return rider_name(name) if entity in entities.riders else name


def name_in(summary: dict[str, Any], name: str) -> str:
    """The same, for a name that the summary holds."""
    if name in summary["vehicles"]:
        return name
    if name == GROUND:
        return tr("the ground")
    if name in _NOUNS:
        return obstacle_name(name)
    return next((rider_name(each) for each in summary["vehicles"] if rider_key(each) == name), name)


def obstacle_name(kind: str) -> str:
    return tr(_NOUNS[kind])


def rider_name(machine: str) -> str:
    return tr("{machine}'s rider").format(machine=machine)


def rider_key(machine: str) -> str:
    """Under which the summary lists them."""
    return machine + RIDER


def person_of(name: str, own: dict[str, Any]) -> str:
    """Somebody on foot, or whoever rides or pushes the machine. `own` is its part of the summary."""
    return rider_name(name) if own["exposed"] == "rider" or own["rider"] else name
