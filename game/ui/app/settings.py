"""The user's preferences, kept between runs."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, PrivateAttr, field_validator
from pydantic_core import from_json

from game.arcade.route import PlayerName, Route
from game.assets import user_folder
from game.errors import CrashlabError
from game.formats.storage.saving import replacing
from game.formats.wording.units import UNITS, Units, UnitSystem

_MOST_RECENT = 8
# Earlier versions saved a component's English title.
_COMPONENT_IDS = {
    "Smoke and dust": "smoke",
    "Sparks": "sparks",
    "Skid marks": "skid_marks",
    "Dents": "dents",
    "Debris": "debris",
    "Lamps": "lamps",
    "Props": "props",
    "Sound": "sound",
    "Aerodynamics": "aerodynamics",
}


class Settings(BaseModel):
    unit_system: UnitSystem = "metric"
    view: Literal["orbit", "top"] = "orbit"  # that playback starts in
    quality: Literal["auto", "low", "standard", "high"] = "auto"
    reduced_motion: bool = False
    switched_off: set[str] = set()  # components, by id
    gizmos: bool = False
    captions: bool = True
    sound_captions: bool = False
    fades_people: Literal["never", "presenting", "always"] = "presenting"  # once they have been hit
    overlays: set[str] = set()
    scale: Annotated[float, Field(ge=0.5, le=2)] = 1.0
    snaps: set[str] = {"roads", "angles", "grid"}
    player: PlayerName = ""
    route: Route = Route()  # that was last chosen
    keeps_left: bool = False
    language: str = ""  # the system's, unless one is chosen
    toured: bool = False
    recent: list[Path] = []
    last_folder: Path | None = None  # of the file dialog
    _on_disk: dict[str, object] = PrivateAttr(default_factory=dict)

    @field_validator("switched_off")
    @classmethod
    def _by_id(cls, names: set[str]) -> set[str]:
        return {_COMPONENT_IDS.get(name, name) for name in names}

    @property
    def units(self) -> Units:
        return UNITS[self.unit_system]

    @property
    def chosen_route(self) -> Route:
        return self.as_here(self.route)

    def as_here(self, route: Route) -> Route:
        traffic = "left" if self.keeps_left else "right"
        return route.model_copy(update={"traffic": traffic, "mph": self.unit_system != "metric"})

    def remember(self, path: Path) -> None:
        self.recent = list(dict.fromkeys([path.absolute(), *self.load().recent, *self.recent]))[:_MOST_RECENT]
        self.save()

    @classmethod
    def load(cls) -> "Settings":
        """A damaged setting gets its default, and the others are kept."""
        settings = cls()
        with suppress(OSError, ValueError, TypeError):
            content = (user_folder() / "settings.json").read_bytes()
            for name, value in dict(from_json(content, allow_partial=True)).items():
                with suppress(ValueError):
                    setattr(settings, name, getattr(cls.model_validate({name: value}), name, None))
        settings._on_disk = settings.model_dump()
        return settings

    def save(self) -> None:
        """Only what has changed here, since another Crashlab may be running."""
        changes = {
            name: getattr(self, name)
            for name, value in self.model_dump().items()
            if value != self._on_disk.get(name)
        }
        # A locked-down school account may have nowhere to keep them, which is no reason to stop.
        with suppress(OSError, ValueError, CrashlabError):
            user_folder().mkdir(parents=True, exist_ok=True)
            with replacing(user_folder() / "settings.json") as file:
                file.write(self.load().model_copy(update=changes).model_dump_json(indent=2).encode())
            self._on_disk = self.model_dump()
