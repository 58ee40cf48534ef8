"""A saved drive: the route, and each move of a control. Its score is never stored, only worked out again."""

from collections.abc import Generator
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.arcade.outing import MOST_MOVES, Handicap, Move, Outing
from game.arcade.route import TIME_LIMIT, PlayerName, Route
from game.constants import STEPS_PER_SECOND
from game.errors import Invalid
from game.scenario.fields import Part, Share, between
from game.words import tr

_Step = Annotated[int, between(0, TIME_LIMIT * STEPS_PER_SECOND)]
_AT_ONCE = 5 * STEPS_PER_SECOND


class SavedDrive(Part):
    format: Literal[1] = 1
    kind: Literal["drive"] = "drive"
    name: PlayerName = ""
    route: Route
    handicap: Handicap = "none"
    moves: Annotated[
        tuple[tuple[_Step, Share, Share, Annotated[float, between(-1, 1)]], ...],
        Field(max_length=MOST_MOVES, fail_fast=True),
    ]
    """The step, the brake, the throttle and the steering."""

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        for index, (before, after) in enumerate(pairwise(self.moves), 1):
            if after[0] < before[0]:
                raise Invalid(tr("comes before the move above it"), "moves", index)
        return self

    @classmethod
    def of(cls, outing: Outing, name: str) -> Self:
        return cls(name=name, route=outing.course.route, handicap=outing.handicap, moves=tuple(outing.moves))

    def outing(self) -> Outing:
        """At its start."""
        return Outing(self.route, self.handicap, map(Move._make, self.moves))

    def replayed(self) -> Generator[float, None, Outing]:
        outing = self.outing()
        while not outing.is_over:
            outing.advance(_AT_ONCE)
            yield outing.course.roadway.share_done(outing.station)
        return outing
