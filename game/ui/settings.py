"""The user's preferences, kept between runs."""

from contextlib import suppress

from pydantic import BaseModel, ValidationError

from game.assets import user_folder
from game.errors import CrashlabError
from game.formats.saving import replacing
from game.formats.units import UNITS, Units, UnitSystem
from game.render.camera import View


class Settings(BaseModel):
    unit_system: UnitSystem = "metric"
    view: View = "orbit"
    switched_off: set[str] = set()  # components, by title
    gizmos: bool = False

    @property
    def units(self) -> Units:
        return UNITS[self.unit_system]

    @classmethod
    def load(cls) -> "Settings":
        """Missing or damaged settings give the defaults."""
        try:
            return cls.model_validate_json((user_folder() / "settings.json").read_bytes())
        except (OSError, ValidationError):
            return cls()

    def save(self) -> None:
        # A locked-down school account may have nowhere to keep them, which is no reason to stop.
        with suppress(OSError, CrashlabError):
            user_folder().mkdir(parents=True, exist_ok=True)
            with replacing(user_folder() / "settings.json") as file:
                file.write(self.model_dump_json(indent=2).encode())
