"""Light things that vehicles knock over. They never change a run's outcome."""

from typing import Annotated, NamedTuple

from game.scenario.fields import Angle, AnySpelling, Placed, one_of
from game.scenario.footprint import Footprint
from game.words import tr_later


class PropKind(NamedTuple):
    title: str
    mass: float
    radius: float
    height: float
    lies_flat: bool = False  # once it is down; the others lie on their round side


PROPS = {
    "cone": PropKind(tr_later("Cone"), 4, 0.2, 0.75),
    "bin": PropKind(tr_later("Bin"), 18, 0.32, 1.05),
    "sign": PropKind(tr_later("Sign"), 9, 0.36, 1.25, lies_flat=True),
}


class Prop(Placed):
    kind: Annotated[str, one_of(PROPS), AnySpelling]
    heading: Angle = 0

    @property
    def footprint(self) -> Footprint:
        size = 2 * PROPS[self.kind].radius
        return Footprint(self.position, self.heading, size, size)
