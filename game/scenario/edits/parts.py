"""Adding, changing and removing any part."""

from functools import cache
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from game.errors import CrashlabError
from game.scenario.fields import Part, Placed
from game.scenario.file.problems import refusal_of
from game.scenario.footprint import Span
from game.scenario.ground.landforms import Strip
from game.scenario.scenario import Scenario

AnyPart = TypeVar("AnyPart", bound=Part)

_LARGE = {"roads": (), "controls": (), "obstacles": (), "landforms": (), "terrain": None}  # when empty


class Ref(NamedTuple):
    """Names a part: a list of the scenario, and a place in it. The picture counts as a list of one."""

    group: str
    number: int = 0


def made(part_type: type[AnyPart], /, **fields: Any) -> AnyPart:
    try:
        return part_type.model_validate(fields, by_name=True)
    except ValidationError as error:
        first = refusal_of(error, part_type)
        raise CrashlabError(first.cause, keys=first.keys) from None


def changed(part: AnyPart, /, **fields: Any) -> AnyPart:
    # A town's thousands of parts are not checked again while they stay as they are.
    same = {name: getattr(part, name) for name in _LARGE if isinstance(part, Scenario) and name not in fields}
    new = made(type(part), **(dict(part) | fields | {name: _LARGE[name] for name in same}))
    return new.model_copy(update=same) if same else new


@cache
def limits_of(part_type: type[Part], field: str) -> tuple[float, float]:
    """The least and the most that the file format allows."""
    rule = part_type.model_json_schema()["properties"][field]
    rule = rule.get("anyOf", [rule])[0]
    return rule["minimum"], rule["maximum"]


def within_limits(part: Part, field: str, value: float) -> float:
    low, high = limits_of(type(part), field)
    return min(max(value, low), high)


def xy(place: complex) -> dict[str, float]:
    """To the millimetre, which keeps files readable."""
    return {"x": round(float(place.real), 3) + 0.0, "y": round(float(place.imag), 3) + 0.0}


def pair(place: complex) -> tuple[float, ...]:
    return tuple(xy(place).values())


def group_of(scenario: Scenario, group: str) -> tuple[Any, ...]:
    parts = getattr(scenario, group)
    return parts if isinstance(parts, tuple) else (parts,) if parts else ()


def part_at(scenario: Scenario, ref: Ref) -> Any:
    return group_of(scenario, ref.group)[ref.number]


def with_part(scenario: Scenario, ref: Ref, *parts: Part) -> Scenario:
    """Puts `parts` in the place of the one at `ref`. With none, it is removed."""
    if ref.group == "picture":
        return changed(scenario, picture=parts[0] if parts else None)
    old = getattr(scenario, ref.group)
    return changed(scenario, **{ref.group: (*old[: ref.number], *parts, *old[ref.number + 1 :])})


def added(scenario: Scenario, group: str, *parts: Part) -> Scenario:
    return changed(scenario, **{group: (*getattr(scenario, group), *parts)})


def with_fields(scenario: Scenario, ref: Ref, /, **fields: Any) -> Scenario:
    return with_part(scenario, ref, changed(part_at(scenario, ref), **fields))


def renamed(scenario: Scenario, vehicle: int, name: str) -> Scenario:
    lesson = scenario.lesson.renamed(scenario.vehicles[vehicle].id, name)
    old, case = scenario.vehicles[vehicle].id, scenario.case
    case = case and changed(
        case, speeds={name if each == old else each: speed for each, speed in case.speeds.items()}
    )
    return changed(with_fields(scenario, Ref("vehicles", vehicle), id=name), lesson=lesson, case=case)


def shifted(part: AnyPart, shift: complex) -> AnyPart:
    if isinstance(part, Span):
        return changed(part, start=pair(complex(*part.start) + shift), end=pair(complex(*part.end) + shift))
    if isinstance(part, Strip):
        return changed(part, points=tuple(map(pair, part.line + shift)))
    assert isinstance(part, Placed)
    return changed(part, **xy(part.position + shift))


def rescaled_picture(scenario: Scenario, start: complex, end: complex, distance: float) -> Scenario:
    """Scales the picture about `start`, so that what lies at `end` is `distance` m from it."""
    picture, factor = part_at(scenario, Ref("picture")), distance / abs(end - start)
    centre = start + factor * (picture.position - start)
    return with_fields(scenario, Ref("picture"), width=round(picture.width * factor, 3), **xy(centre))
