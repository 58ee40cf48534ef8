"""Solid things that stand still. To the physics, each is a rigid box."""

from cmath import phase
from math import degrees
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import ConfigDict, Field, model_validator

from game.scenario.fields import Angle, Colour, Part, Placed, Point, between


class Footprint(NamedTuple):
    centre: complex
    heading: float  # degrees
    length: float
    width: float


class Wall(Part):
    model_config = ConfigDict(serialize_by_alias=True)

    kind: Literal["wall"]
    start: Point = Field(alias="from")
    end: Point = Field(alias="to")
    height: Annotated[float, between(0.2, 20)] = 1.2
    thickness: Annotated[float, between(0, 10)] = 0
    """Centred on the line. With 0, vehicles meet the line itself."""

    @property
    def footprint(self) -> Footprint:
        start, end = complex(*self.start), complex(*self.end)
        return Footprint((start + end) / 2, degrees(phase(end - start)), abs(end - start), self.thickness)

    @model_validator(mode="after")
    def _has_a_length(self) -> Self:
        if self.footprint.length < 0.1:
            raise ValueError('"from" and "to" must be at least 0.1 m apart')
        return self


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
