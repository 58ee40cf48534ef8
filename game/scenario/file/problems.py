"""Says what is wrong with a scenario in the user's words: the key, then the cause."""

import json
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from game.errors import CrashlabError, Invalid, Keys
from game.scenario.fields import OneOf
from game.scenario.hints import either, nearest
from game.scenario.prop import PROPS
from game.words import tr, tr_count, tr_later

_MOST_LISTED = 5
_CAUSES = {
    "missing": tr_later("is missing"),
    "float_type": tr_later("must be a number, not {got}"),
    "int_type": tr_later("must be a whole number, not {got}"),
    "finite_number": tr_later("must be a finite number, not {got}"),
    "string_type": tr_later("must be text in quotes, not {got}"),
    "bool_type": tr_later("must be true or false, not {got}"),
    "bool_parsing": tr_later("must be true or false, not {got}"),
    "tuple_type": tr_later("must be a list in [ ], not {got}"),
    "model_type": tr_later("must be an object in {{ }}, not {got}"),
    "model_attributes_type": tr_later("must be an object in {{ }}, not {got}"),
    "greater_than_equal": tr_later("must be at least {ge:g}, not {got}"),
    "less_than_equal": tr_later("must be at most {le:g}, not {got}"),
    "too_long": tr_later("has {actual_length} entries; the limit is {max_length}"),
    "too_short": tr_later("needs at least {min_length} entries"),
    "literal_error": tr_later("must be {expected}, not {got}"),
    "union_tag_invalid": tr_later("kind must be one of {expected_tags}, not '{tag}'"),
    "union_tag_not_found": tr_later('needs a "kind"'),
    "string_pattern_mismatch": tr_later('must be a colour such as "red" or "#d8342c", not {got}'),
    "string_too_long": tr_later("String should have at most {max_length} characters"),
    "string_too_short": tr_later("String should have at least {min_length} character"),
    "dict_type": tr_later("Input should be a valid dictionary"),
}


def refusal_of(error: ValidationError, root: type[BaseModel], source: str = "") -> CrashlabError:
    """The first problem, with the next few as its `more`."""
    problems = _worth_saying(error)
    first, *more = (_problem(each, root) for each in problems[:_MOST_LISTED])
    if (left_out := len(problems) - _MOST_LISTED) > 0:
        words = tr_count("and {count} more problem", "and {count} more problems", left_out)
        more.append(CrashlabError(words.format(count=left_out)))
    return CrashlabError(first.cause, keys=first.keys, more=more).found_in(source)


def _worth_saying(error: ValidationError) -> list[ErrorDetails]:
    """Unknown keys come first, since a misspelt key also shows up as a missing one."""
    problems = sorted(error.errors(include_url=False), key=lambda each: each["type"] != "extra_forbidden")
    # A list whose entries are all refused is reported as too short as well, which would mislead.
    inner = {problem["loc"][:depth] for problem in problems for depth in range(len(problem["loc"]))}
    return [each for each in problems if each["type"] != "too_short" or each["loc"] not in inner]


def _problem(problem: ErrorDetails, root: type[BaseModel]) -> CrashlabError:
    keys, owner = _locate(problem["loc"], root)
    raised = problem.get("ctx", {}).get("error")
    if isinstance(raised, Invalid):
        return raised.within("", *keys)
    return CrashlabError(_cause(problem, keys, owner), keys=keys)


def _cause(problem: ErrorDetails, keys: Keys, owner: type[BaseModel]) -> str:
    kind, details = problem["type"], problem.get("ctx", {})
    if kind == "extra_forbidden":
        known = [field.alias or name for name, field in owner.model_fields.items()]
        return tr("unknown key; {hint}").format(hint=nearest(str(keys[-1]), known))
    if kind == "union_tag_invalid" and details["tag"] in PROPS:
        return tr('a {kind} scatters when it is hit, so it belongs in "props"').format(kind=details["tag"])
    if kind == "literal_error":
        field = owner.model_fields[next(key for key in reversed(keys) if isinstance(key, str))]
        details = {"expected": either(map(repr, _choices_in(field.rebuild_annotation())))}
    if kind in _CAUSES:
        return tr(_CAUSES[kind]).format(got=_shown(problem["input"]), **details)
    return problem["msg"]


def _shown(value: object) -> str:
    if isinstance(value, dict | list | tuple):
        return tr("an object") if isinstance(value, dict) else tr("a list")
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 40 else text[:37] + "..."


def _locate(steps: Keys, root: type[BaseModel]) -> tuple[Keys, type[BaseModel]]:
    """The keys as the file has them, and the part that holds the last one."""
    keys: list[str | int] = []
    choices = [root]
    owner = root
    for step in steps:
        if isinstance(step, int):
            keys.append(step)
        elif len(choices) > 1:  # pydantic names the kind that it chose
            choices = [part for part in choices if step in get_args(part.model_fields["kind"].annotation)]
        else:
            keys.append(step)
            owner = choices[0] if choices else owner
            field = owner.model_fields.get(step)
            choices = _parts_in(field.annotation) if field else []
    return tuple(keys), owner


def _choices_in(annotation: Any) -> list[object]:
    if isinstance(annotation, OneOf):
        return list(annotation.names)
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [choice for inner in get_args(annotation) for choice in _choices_in(inner)]


def _parts_in(annotation: Any) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [part for inner in get_args(annotation) for part in _parts_in(inner)]
