"""The two sorts of grip: one is dragged over the ground, and the other up and down."""

from collections.abc import Callable
from typing import NamedTuple

from game.scenario.edits.history import Step
from game.scenario.scenario import Scenario

STEM = 32.0  # interface units from a thing up to its height grip


class Grip(NamedTuple):
    step: Step  # its id also names the kind of grip
    place: complex
    drag: Callable[[Scenario, complex], Scenario]  # given where `place` has been dragged to
    take: Callable[[], None] = lambda: None
    glyph: str = ""
    number: int = 0
    height: float | None = None  # the level on which it slides. With None it follows the ground
    drop: Callable[[], None] = lambda: None  # after a drag


class HeightGrip(NamedTuple):
    step: Step
    place: complex
    height: float  # of the foot of its stem
    drag: Callable[[Scenario, float], Scenario]  # given the m by which it has been raised
    per_unit: float  # m for each interface unit
    take: Callable[[], None] = lambda: None
    number: int = 0
    label: str = ""


AnyGrip = Grip | HeightGrip
