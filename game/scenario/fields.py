"""The building blocks of the file format."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints
from pydantic_core import core_schema

from game.colours import PAINTS

WORLD_EDGE = 20_000.0  # m from the origin
TOP_SPEED = 200.0  # m/s
LONGEST_DURATION = 600.0  # s


class Part(BaseModel):
    """A part of a scenario. Parts are immutable, so copies can share them and caches can key on them."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
    __slots__ = ("_hash",)

    def __hash__(self) -> int:
        """Kept, since a town's thousands of parts are looked up again for every edit."""
        try:
            return _HASH.__get__(self)
        except AttributeError:
            found = hash(tuple(self.__dict__[name] for name in self.__pydantic_fields__))
            _HASH.__set__(self, found)
            return found


_HASH = vars(Part)["_hash"]


def between(low: float, high: float) -> Any:
    """A number in a range. Strict, so that `true` is not read as 1."""
    return Field(ge=low, le=high, strict=True)


@dataclass(frozen=True)
class OneOf:
    """Marks text that must be a key of a table, in checks and in the schema alike."""

    names: tuple[str, ...]

    def __get_pydantic_core_schema__(self, _source: Any, _handler: Any) -> core_schema.LiteralSchema:
        return core_schema.literal_schema(list(self.names))


def one_of(table: Iterable[str]) -> OneOf:
    return OneOf(tuple(table))


def _plain_name(value: object) -> object:
    return value.strip().lower().replace("-", "_").replace(" ", "_") if isinstance(value, str) else value


def _with_plain_kind(part: object) -> object:
    return part | {"kind": _plain_name(part["kind"])} if isinstance(part, dict) and "kind" in part else part


ByKind = BeforeValidator(_with_plain_kind)  # for a union that is told apart by it
AnySpelling = BeforeValidator(_plain_name)
Coordinate = Annotated[float, between(-WORLD_EDGE, WORLD_EDGE)]
Point = tuple[Coordinate, Coordinate]
Height = Annotated[float, between(-9000, 9000)]
Angle = Annotated[float, between(-3600, 3600)]
Speed = Annotated[float, between(-TOP_SPEED, TOP_SPEED)]
Time = Annotated[float, between(0, LONGEST_DURATION)]
Share = Annotated[float, between(0, 1)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=80)]
Colour = Annotated[str, StringConstraints(pattern=rf"^(#[0-9a-fA-F]{{6}}|{'|'.join(PAINTS)})$"), AnySpelling]


class Placed(Part):
    x: Coordinate
    y: Coordinate

    @property
    def position(self) -> complex:
        return complex(self.x, self.y)
