"""Says what is wrong with a scenario in the user's words: the key, then the cause."""

import json
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from game.scenario.hints import nearest
from game.scenario.prop import PROPS
from game.scenario.scenario import Scenario

_MOST_LISTED = 5
_CAUSES = {
    "missing": "is missing",
    "float_type": "must be a number, not {got}",
    "int_type": "must be a whole number, not {got}",
    "finite_number": "must be a finite number, not {got}",
    "string_type": "must be text in quotes, not {got}",
    "bool_type": "must be true or false, not {got}",
    "bool_parsing": "must be true or false, not {got}",
    "tuple_type": "must be a list in [ ], not {got}",
    "model_type": "must be an object in {{ }}, not {got}",
    "model_attributes_type": "must be an object in {{ }}, not {got}",
    "greater_than_equal": "must be at least {ge:g}, not {got}",
    "less_than_equal": "must be at most {le:g}, not {got}",
    "too_long": "has {actual_length} entries; the limit is {max_length}",
    "too_short": "needs at least {min_length} entries",
    "literal_error": "must be {expected}, not {got}",
    "union_tag_invalid": "kind must be one of {expected_tags}, not '{tag}'",
    "union_tag_not_found": 'needs a "kind"',
    "string_pattern_mismatch": 'must be a colour such as "red" or "#d8342c", not {got}',
    "value_error": "{error}",
}


def describe(error: ValidationError, root: type[BaseModel] = Scenario) -> list[str]:
    """One line a problem. Unknown keys come first, since a misspelt key also shows up as a missing one."""
    problems = sorted(error.errors(include_url=False), key=lambda each: each["type"] != "extra_forbidden")
    # A list whose entries are all refused is reported as too short as well, which would mislead.
    inner = {problem["loc"][:depth] for problem in problems for depth in range(len(problem["loc"]))}
    problems = [each for each in problems if each["type"] != "too_short" or each["loc"] not in inner]
    lines = [_line(problem, root) for problem in problems[:_MOST_LISTED]]
    if len(problems) > _MOST_LISTED:
        lines.append(f"and {len(problems) - _MOST_LISTED} more problems")
    return lines


def _line(problem: ErrorDetails, root: type[BaseModel]) -> str:
    place, owner = _locate(problem["loc"], root)
    if problem["type"] == "extra_forbidden":
        known = [field.alias or name for name, field in owner.model_fields.items()]
        cause = f"unknown key; {nearest(str(problem['loc'][-1]), known)}"
    elif problem["type"] == "union_tag_invalid" and problem["ctx"]["tag"] in PROPS:
        cause = f'a {problem["ctx"]["tag"]} scatters when it is hit, so it belongs in "props"'
    elif template := _CAUSES.get(problem["type"]):
        cause = template.format(got=_shown(problem["input"]), **problem.get("ctx", {}))
    else:
        cause = problem["msg"]
    return f"{place}: {cause}" if place else cause


def _shown(value: object) -> str:
    if isinstance(value, dict | list | tuple):
        return "an object" if isinstance(value, dict) else "a list"
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 40 else text[:37] + "..."


def _locate(steps: tuple[int | str, ...], root: type[BaseModel]) -> tuple[str, type[BaseModel]]:
    """The path as the user would write it, and the part that holds its last key."""
    place, choices = "", [root]
    owner = choices[0]
    for step in steps:
        if isinstance(step, int):
            place += f"[{step}]"
        elif len(choices) > 1:  # pydantic names the kind that it chose
            choices = [part for part in choices if step in get_args(part.model_fields["kind"].annotation)]
        else:
            place += f".{step}"
            owner = choices[0] if choices else owner
            field = owner.model_fields.get(step)
            choices = _parts_in(field.annotation) if field else []
    return place.removeprefix("."), owner


def _parts_in(annotation: Any) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [part for inner in get_args(annotation) for part in _parts_in(inner)]
