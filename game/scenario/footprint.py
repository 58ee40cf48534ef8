"""The rectangle that a thing covers on the ground."""

import cmath
import math
from typing import NamedTuple, Self

import numpy as np
from pydantic import ConfigDict, Field, model_validator

from game.errors import Invalid
from game.scenario.fields import Part, Point
from game.words import tr


class Footprint(NamedTuple):
    centre: complex
    heading: float  # degrees
    length: float
    width: float

    @property
    def direction(self) -> complex:
        return cmath.rect(1, math.radians(self.heading))

    def share_of(self, point: complex) -> complex:
        """A point in the rectangle's own frame, where its front left corner is 1 + 1j."""
        local = (point - self.centre) / self.direction
        return complex(2 * local.real / self.length, 2 * local.imag / self.width)

    def at(self, share: complex) -> complex:
        return self.centre + self.direction * complex(share.real * self.length, share.imag * self.width) / 2

    def contains(self, point: complex, margin: float = 0.0) -> bool:
        local = (point - self.centre) / self.direction
        return abs(local.real) <= self.length / 2 + margin and abs(local.imag) <= self.width / 2 + margin

    def outline(self, rounding: float = 0.0) -> np.ndarray:
        """Anticlockwise from the front left corner, and back to it."""
        inner = self._replace(length=self.length - 2 * rounding, width=self.width - 2 * rounding)
        arc = rounding * self.direction * 1j ** np.linspace(0, 1, 8 if rounding else 1)
        corners = [inner.at((1 + 1j) * 1j**quarter) + arc * 1j**quarter for quarter in range(4)]
        return np.concatenate([*corners, corners[0][:1]])


class Span(Part):
    """Something that runs between two points."""

    model_config = ConfigDict(serialize_by_alias=True)

    start: Point = Field(alias="from")
    end: Point = Field(alias="to")

    @property
    def footprint(self) -> Footprint:
        start, end = complex(*self.start), complex(*self.end)
        return Footprint((start + end) / 2, math.degrees(cmath.phase(end - start)), abs(end - start), 0.0)

    @model_validator(mode="after")
    def _has_a_length(self) -> Self:
        if self.footprint.length < 0.1:
            raise Invalid(tr('"from" and "to" must be at least 0.1 m apart'))
        return self
