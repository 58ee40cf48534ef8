"""Writes a scenario as JSON that a person can read and change."""

import json
import os
from pathlib import Path
from typing import Any

from game.errors import CrashlabError, Invalid
from game.formats.storage.saving import replacing
from game.scenario.coupling import uncoupled
from game.scenario.file.limits import check_content, check_scene
from game.scenario.file.loading import is_bundled
from game.scenario.file.schema import scenario_schema
from game.scenario.scenario import FORMAT, Scenario
from game.words import tr

_LINE = 110


def scenario_data(scenario: Scenario) -> dict[str, Any]:
    data = {"format": FORMAT} | uncoupled(scenario).model_dump(mode="json", exclude_defaults=True)
    # The picture's long line goes last, out of the reader's way.
    return dict(sorted(data.items(), key=lambda entry: entry[0] == "picture"))


def scenario_text(scenario: Scenario) -> str:
    return laid_out(scenario_data(scenario), "") + "\n"


def check_is_saveable(path: Path) -> None:
    if is_bundled(path):
        raise CrashlabError(
            tr("holds the bundled levels, which are never changed. Choose another folder."),
            source=path.parent,
        )
    if os.path.exists(path) and not os.path.isfile(path):  # on Windows, con.json and nul.json are devices
        raise CrashlabError(tr("is a folder or a device. Choose another name."), source=path)


def save_scenario(scenario: Scenario, path: Path) -> None:
    check_is_saveable(path)
    content = scenario_text(scenario).encode()
    try:
        check_content(content)
        check_scene(scenario)
    except Invalid as error:
        cause = tr("is not saved, since it could not be opened again: {problem}").format(problem=error)
        raise CrashlabError(cause, source=path) from None
    with replacing(path) as file:
        file.write(content)


def schema_text() -> str:
    return laid_out(scenario_schema(), "") + "\n"


def laid_out(value: Any, indent: str) -> str:
    """Whatever fits on a line stays on one, so that each keyframe is a line."""
    flat = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict | list) or (indent and len(indent + flat) <= _LINE):
        return flat
    if isinstance(value, list) and all(isinstance(each, float) for each in value):  # a row of a terrain
        return flat
    inner = indent + "  "
    if isinstance(value, list):
        rows = [inner + laid_out(each, inner) for each in value]
    else:
        rows = [f"{inner}{json.dumps(key)}: {laid_out(each, inner)}" for key, each in value.items()]
    return flat[0] + "\n" + ",\n".join(rows) + "\n" + indent + flat[-1]
