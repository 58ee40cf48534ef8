"""The bundled crashes and their defensive twins."""

from typing import NamedTuple

from game.assets import LEVELS
from game.scenario.files import bundled_names, load
from game.scenario.scenario import Scenario


class Level(NamedTuple):
    name: str
    scenario: Scenario


def levels() -> list[Level]:
    """Each crash, followed by its twin."""
    scenarios = {name: load(LEVELS / f"{name}.json") for name in bundled_names()}
    crashes = [name for name, scenario in scenarios.items() if scenario.defensive]
    order = [name for crash in crashes for name in (crash, scenarios[crash].defensive) if name]
    return [Level(name, scenarios[name]) for name in dict.fromkeys([*order, *scenarios])]
