"""Shapes that are added to the terrain."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self, get_args

import numpy as np
from pydantic import Field, model_validator

from game.errors import Invalid
from game.scenario.fields import Angle, ByKind, Part, Placed, Point, between
from game.scenario.footprint import Footprint
from game.words import tr, tr_later

MOST_POINTS = 500


class Form(Part):
    """Each kind of landform is a `Plot` or a `Strip`."""

    title: ClassVar[str]
    is_paved: ClassVar[bool] = False  # it lies on top of a road; the others leave roads as they are

    if TYPE_CHECKING:

        @property
        def kind(self) -> str: ...


class Plot(Placed, Form):
    """A landform about a point."""

    heading: Angle = 0

    if TYPE_CHECKING:

        @property
        def length(self) -> float: ...
        @property
        def width(self) -> float: ...
        @property
        def height(self) -> float: ...

    @property
    def footprint(self) -> Footprint:
        return Footprint(self.position, self.heading, self.length, self.width)


class Strip(Form):
    """A landform along a line."""

    points: Annotated[tuple[Point, ...], Field(min_length=2, max_length=MOST_POINTS, fail_fast=True)]

    if TYPE_CHECKING:

        @property
        def width(self) -> float: ...
        @property
        def height(self) -> float: ...

    @property
    def line(self) -> np.ndarray:
        return np.array([complex(*point) for point in self.points])

    @model_validator(mode="after")
    def _has_a_shape(self) -> Self:
        for index in np.flatnonzero(np.abs(np.diff(self.line)) < 0.1).tolist():
            raise Invalid(tr("is less than 0.1 m from the point before it"), "points", index + 1)
        return self


class Hill(Plot):
    """A smooth mound on an oval base."""

    kind: Literal["hill"]
    title = tr_later("Hill")
    length: Annotated[float, between(1, 5000)] = 60
    width: Annotated[float, between(1, 5000)] = 60
    height: Annotated[float, between(-500, 500)] = 5
    """Negative for a hollow."""


class Ditch(Strip):
    kind: Literal["ditch"]
    title = tr_later("Ditch")
    width: Annotated[float, between(0.5, 200)] = 4
    """From one lip to the other."""
    depth: Annotated[float, between(0.05, 50)] = 1

    @property
    def height(self) -> float:
        return -self.depth


class Embankment(Strip):
    kind: Literal["embankment"]
    title = tr_later("Embankment")
    width: Annotated[float, between(0.5, 200)] = 8
    """From one foot to the other."""
    height: Annotated[float, between(0.05, 50)] = 1.5


class Hump(Plot):
    """Traffic crosses it along its heading."""

    kind: Literal["hump"]
    title = tr_later("Speed hump")
    is_paved = True
    length: Annotated[float, between(0.3, 30)] = 3.7
    width: Annotated[float, between(0.5, 100)] = 7
    height: Annotated[float, between(0.01, 1)] = 0.1


class Ramp(Plot):
    """It rises evenly along its heading, then drops sheer."""

    kind: Literal["ramp"]
    title = tr_later("Ramp")
    is_paved = True
    length: Annotated[float, between(0.5, 200)] = 8
    width: Annotated[float, between(0.3, 100)] = 4
    height: Annotated[float, between(0.01, 30)] = 1


class Island(Plot):
    """A flat top, with a kerb all round."""

    kind: Literal["island"]
    title = tr_later("Traffic island")
    is_paved = True
    length: Annotated[float, between(0.3, 1000)] = 8
    width: Annotated[float, between(0.3, 1000)] = 2
    height: Annotated[float, between(0.01, 2)] = 0.12


LANDFORMS: dict[str, type[Form]] = {
    get_args(each.model_fields["kind"].annotation)[0]: each
    for each in (Hill, Ditch, Embankment, Hump, Ramp, Island)
}
if TYPE_CHECKING:
    Landform = Form
else:
    Landform = Annotated[reduce(or_, LANDFORMS.values()), Field(discriminator="kind"), ByKind]
