"""A grid of heights."""

from functools import lru_cache
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, field_validator, model_validator

from game.errors import Invalid
from game.scenario.fields import Height, Part, Point, between
from game.words import tr

MOST_HEIGHTS = 1_100_000

Row = Annotated[tuple[Height, ...], Field(min_length=1, fail_fast=True)]


class Terrain(Part):
    """The height at the edge of the grid carries on outside it."""

    origin: Point = (0, 0)
    """Where the first height of the first row is."""
    cell: Annotated[float, between(0.05, 10_000)]
    """m from one height to the next."""
    heights: Annotated[tuple[Row, ...], Field(min_length=1, fail_fast=True)]
    """Rows go north, and each runs east."""

    @property
    def grid(self) -> np.ndarray:
        """The heights, by row and column. Read only."""
        return _grid(self)

    @property
    def bounds(self) -> tuple[complex, complex]:
        """Its south-west and north-east corners."""
        low = complex(*self.origin)
        return low, low + self.cell * complex(len(self.heights[0]) - 1, len(self.heights) - 1)

    @field_validator("heights", mode="before")
    @classmethod
    def _is_small_enough(cls, rows: Any) -> Any:
        """Counted first, so that a grid past the limit is refused at once."""
        if isinstance(rows, list | tuple):
            count = sum(len(row) for row in rows if isinstance(row, list | tuple))
            if count > MOST_HEIGHTS:
                cause = tr("has {count:,} heights; the limit is {most:,}. Use larger cells")
                raise Invalid(cause.format(count=count, most=MOST_HEIGHTS))
        return rows

    @model_validator(mode="after")
    def _is_a_rectangle(self) -> Self:
        columns = len(self.heights[0])
        for index, row in enumerate(self.heights):
            if len(row) != columns:
                cause = tr(
                    "every row must be as long as the first, which has {columns}; this one has {count}"
                )
                raise Invalid(cause.format(count=len(row), columns=columns), "heights", index)
        return self


@lru_cache(maxsize=4)
def _grid(terrain: Terrain) -> np.ndarray:
    grid = np.array(terrain.heights, float)
    grid.flags.writeable = False
    return grid
