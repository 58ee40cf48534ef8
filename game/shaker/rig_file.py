"""Reads and writes rigs."""

import os
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from game.errors import CrashlabError
from game.formats.storage.saving import replacing
from game.formats.storage.scenario_file import laid_out
from game.formats.tables.signal_file import is_drive_file
from game.scenario.file.loading import read_json
from game.scenario.file.problems import refusal_of
from game.scenario.hints import nearest
from game.scenario.vehicles.models import MODELS
from game.shaker.rig import Rig
from game.words import tr


def locate_rig(name: str) -> tuple[Rig, Path]:
    """With its folder. A model's name stands for that model on a rough road."""
    if os.path.exists(name) or Path(name).suffix:
        return load_rig(Path(name)), Path(name).parent
    if name.lower() not in MODELS:
        raise CrashlabError(
            tr("no such file or model; {hint}").format(hint=nearest(name, MODELS)), source=name
        )
    return parse_rig({"vehicle": {"model": name}, "signal": {"kind": "road"}}, name), Path()


def load_rig(path: Path) -> Rig:
    if is_drive_file(path):
        raise CrashlabError(
            tr('is a drive file, not a rig. Name it in a rig, as a "signal" of kind "file".'), source=path
        )
    return parse_rig(read_json(path), str(path))


def parse_rig(data: Any, source: str = "rig") -> Rig:
    if isinstance(data, dict) and "vehicles" in data:
        raise CrashlabError(
            tr("is a scenario, not a rig. Save a rig from the shaker in the garage."), source=source
        )
    try:
        return Rig.model_validate(data)
    except ValidationError as error:
        raise refusal_of(error, Rig, source) from None


def save_rig(rig: Rig, path: Path) -> None:
    with replacing(path) as file:
        file.write(
            (laid_out({"format": 1} | rig.model_dump(mode="json", exclude_defaults=True), "") + "\n").encode()
        )
