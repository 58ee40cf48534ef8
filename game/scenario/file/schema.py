"""The JSON Schema of scenario files."""

import ast
import inspect
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from game.scenario.fields import Part
from game.scenario.scenario import Scenario


def _descriptions(part: type[Part]) -> Iterator[tuple[str, str]]:
    """The strings under its fields. Pydantic would read them at every start, which takes 0.1 s."""
    for owner in (each for each in reversed(part.__mro__) if issubclass(each, Part)):
        (definition,) = ast.parse(inspect.getsource(owner)).body
        for pair in pairwise(getattr(definition, "body", ())):
            match pair:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(words))):
                    yield name, inspect.cleandoc(words)


class _Described(GenerateJsonSchema):
    def model_schema(self, schema: Any) -> dict[str, Any]:
        found, part = super().model_schema(schema), schema["cls"]
        for name, words in _descriptions(part):
            if field := part.model_fields.get(name):
                found["properties"].get(field.alias or name, {})["description"] = words
        return found


def scenario_schema() -> dict[str, Any]:
    own = Scenario.model_json_schema(schema_generator=_Described)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | own
