"""What the ground is made of, and how well tyres hold on it."""

from typing import Annotated, Literal

from game.scenario.fields import Angle, AnySpelling, Placed, between
from game.scenario.footprint import Footprint

Surface = Literal["asphalt", "wet", "gravel", "snow", "ice"]
PatchKind = Literal["ice", "water", "gravel"]

# From the textbook ranges for a sliding tyre: the middle of each, and the low end of wet for standing water.
FRICTION = {"wet": 0.52, "water": 0.45, "gravel": 0.55, "grass": 0.4, "snow": 0.22, "ice": 0.1}


def grip(surface: str, road_friction: float) -> float:
    """Nothing grips better than the scenario's asphalt."""
    return min(FRICTION.get(surface, road_friction), road_friction)


class Patch(Placed):
    """A rectangle of other ground, with round ends."""

    kind: Annotated[PatchKind, AnySpelling]
    heading: Angle = 0
    length: Annotated[float, between(0.5, 500)] = 12
    width: Annotated[float, between(0.5, 500)] = 6

    @property
    def footprint(self) -> Footprint:
        return Footprint(self.position, self.heading, self.length, self.width)

    @property
    def rounding(self) -> float:
        return min(self.length, self.width) / 2
