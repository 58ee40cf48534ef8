"""What was found at the scene. None of it affects a run. A tolerance is how far off a measurement may be."""

from typing import Annotated

from pydantic import Field, StringConstraints

from game.scenario.fields import Angle, Name, Part, Placed, Speed, between
from game.scenario.footprint import Span

Tolerance = Annotated[float, between(0.001, 100)]


class Spot(Placed):
    tolerance: Tolerance = 1.0


class RestPose(Placed):
    heading: Angle | None = None
    tolerance: Tolerance = 0.5
    heading_tolerance: Annotated[float, between(0.1, 180)] = 10


class Crush(Part):
    depth: Annotated[float, between(0, 5)]
    """The deepest that stayed."""
    tolerance: Tolerance = 0.05


class Skid(Span):
    tolerance: Tolerance = 0.5


class Evidence(Part):
    rest: RestPose | None = None
    """For a person, where they landed."""
    rider: Spot | None = None
    """Where a rider landed."""
    crush: Crush | None = None
    rolled_over: Annotated[bool, Field(strict=True)] | None = None
    """Whether it did. By default, the sums by hand go by the scene as it is drawn."""
    skids: Annotated[tuple[Skid, ...], Field(max_length=20, fail_fast=True)] = ()


class Case(Part):
    """Makes a scenario a puzzle, which opens with only its evidence showing."""

    question: Annotated[str, StringConstraints(max_length=400)]
    reveal: Annotated[str, StringConstraints(max_length=800)] = ""
    speeds: dict[Name, Speed] = Field(default={}, max_length=20)
    """The true impact speeds, by id."""
    homework: bool = False
    """It has been handed out: the student gives an answer, with no solver and no workings."""
