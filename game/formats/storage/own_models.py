"""Vehicles that the user has saved. A scenario gets a copy of one, and so opens anywhere."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from game.assets import user_folder
from game.decoding import decoded
from game.errors import CrashlabError
from game.formats.storage.saving import replacing
from game.formats.storage.scenario_file import laid_out
from game.scenario.edits.parts import made
from game.scenario.fields import Name, Part
from game.scenario.vehicles.models import ModelName
from game.scenario.vehicles.spec import Load, SpecChanges
from game.scenario.vehicles.vehicle import Aero, Vehicle
from game.words import tr

_COPIED = ("model", "spec", "load", "aero")


class OwnModel(Part):
    format: Literal[1]
    name: Name
    model: ModelName
    spec: SpecChanges = SpecChanges()
    load: Load = Load()
    aero: Aero = Aero()

    @property
    def fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _COPIED}


def _file(name: str) -> Path:
    """Named by a hash, since a name may hold anything."""
    return user_folder() / "vehicles" / f"{hashlib.sha256(name.encode()).hexdigest()[:16]}.json"


def own_models() -> list[OwnModel]:
    """A file that can't be read is left alone, and hides no other."""
    models = []
    for path in (user_folder() / "vehicles").glob("*.json"):
        with suppress(OSError, ValidationError):
            models.append(OwnModel.model_validate_json(decoded(path.read_bytes())))
    return sorted(models, key=lambda model: model.name.casefold())


def save_own_model(name: str, vehicle: Vehicle) -> None:
    model = made(OwnModel, format=1, name=name, **{field: getattr(vehicle, field) for field in _COPIED})
    with suppress(OSError):  # the write then says what is wrong
        _file(name).parent.mkdir(parents=True, exist_ok=True)
    with replacing(_file(name)) as file:
        file.write(laid_out(model.model_dump(mode="json", exclude_defaults=True), "").encode())


def forget_own_model(name: str) -> None:
    try:
        _file(name).unlink(missing_ok=True)
    except OSError as error:
        cause = tr("can't be removed: {reason}").format(reason=error.strerror)
        raise CrashlabError(cause, source=_file(name)) from None
