"""What the user writes on the scene. None of it affects the run."""

from typing import Annotated

from pydantic import StringConstraints

from game.scenario.fields import Placed
from game.scenario.footprint import Span


class Label(Placed):
    text: Annotated[str, StringConstraints(max_length=200)]


class Measure(Span):
    """A tape measure that is left lying."""
