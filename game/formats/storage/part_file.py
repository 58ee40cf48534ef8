"""Reads and writes the small JSON files that are not scenarios. Each says what it is in its `kind`."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from game.errors import Invalid
from game.formats.storage.saving import replacing
from game.formats.storage.scenario_file import check_is_saveable, laid_out
from game.scenario.edits.parts import AnyPart
from game.scenario.fields import Part
from game.scenario.file.limits import check_content
from game.scenario.file.loading import check_format, read_json
from game.scenario.file.problems import refusal_of
from game.scenario.picture import PictureTally


def kind_of(data: Any) -> str:
    """Empty for a scenario."""
    kind = data.get("kind") if isinstance(data, dict) else None
    return kind if isinstance(kind, str) else ""


def parse_part(part_type: type[AnyPart], data: Any, source: Path) -> AnyPart:
    check_format(data, str(source))
    try:
        return part_type.model_validate(data, context=PictureTally())
    except ValidationError as error:
        raise refusal_of(error, part_type, str(source)) from None


def load_part(part_type: type[AnyPart], path: Path) -> AnyPart:
    return parse_part(part_type, read_json(path), path)


def save_part(part: Part, path: Path) -> None:
    check_is_saveable(path)
    data = part.model_dump(mode="json", include={"format", "kind"})
    data |= part.model_dump(mode="json", exclude_defaults=True)
    content = f"{laid_out(data, '')}\n".encode()
    try:
        check_content(content)
    except Invalid as error:
        raise error.within(path) from None
    with replacing(path) as file:
        file.write(content)
