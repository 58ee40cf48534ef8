"""Solid things that stand still. To the physics, each is a rigid box."""

from typing import Annotated, Literal

from pydantic import Field

from game.scenario.fields import Angle, Colour, Placed, between
from game.scenario.footprint import Footprint, Span


class Wall(Span):
    kind: Literal["wall"]
    height: Annotated[float, between(0.2, 20)] = 1.2
    thickness: Annotated[float, between(0, 10)] = 0
    """Centred on the line. With 0, vehicles meet the line itself."""

    @property
    def footprint(self) -> Footprint:
        return super().footprint._replace(width=self.thickness)


class Building(Placed):
    kind: Literal["building"]
    heading: Angle = 0
    length: Annotated[float, between(1, 300)] = 14
    width: Annotated[float, between(1, 300)] = 10
    height: Annotated[float, between(2, 200)] = 7
    colour: Colour | None = None

    @property
    def footprint(self) -> Footprint:
        return Footprint(self.position, self.heading, self.length, self.width)


class Tree(Placed):
    kind: Literal["tree"]
    height: Annotated[float, between(2, 40)] = 6

    @property
    def footprint(self) -> Footprint:
        trunk = 0.07 * self.height
        return Footprint(self.position, 0, trunk, trunk)


Obstacle = Annotated[Wall | Building | Tree, Field(discriminator="kind")]
