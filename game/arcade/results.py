"""The class's results. They stay on this computer, each in a file of its own."""

import time
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from game.arcade.outing import Handicap
from game.arcade.route import PlayerName, Route
from game.assets import user_folder
from game.errors import CrashlabError
from game.formats.storage.part_file import load_part, save_part
from game.scenario.fields import Part
from game.scenario.vehicles.vehicle import Keyframe
from game.words import tr

Game = Literal["drive", "perception", "puzzle"]


class Result(Part):
    format: Literal[1] = 1
    kind: Literal["result"] = "result"
    game: Game
    name: PlayerName
    points: int
    route: Route | None = None
    puzzle: str = ""
    handicap: Handicap = "none"
    done: float = 1.0  # share of the way
    crashed: bool = False
    near_misses: int = 0
    track: Annotated[tuple[Keyframe, ...], Field(max_length=1000)] = ()  # for a ghost
    when: float = Field(default_factory=time.time)


def _folder() -> Path:
    return user_folder() / "results"


class Results:
    def __init__(self) -> None:
        """A file that can't be read is left alone, and hides no other."""
        self.all: list[Result] = []
        self.wiped: list[Result] = []  # in memory alone, until there is a new result
        for path in _folder().glob("*.json"):
            with suppress(CrashlabError):
                self.all.append(load_part(Result, path))
        self.all.sort(key=lambda each: each.when)

    def add(self, result: Result) -> None:
        """Only a drive that is the best so far needs its track."""
        if result.route and (best := self.ghost(result.route)) and best.points >= result.points:
            result = result.model_copy(update={"track": ()})
        self.wiped = []
        self._keep(result)

    def _keep(self, result: Result) -> None:
        self.all.append(result)
        with suppress(OSError):  # the write then says what is wrong
            _folder().mkdir(parents=True, exist_ok=True)
        save_part(result, _folder() / f"{uuid.uuid4().hex}.json")

    def wipe(self) -> None:
        try:
            for path in _folder().glob("*.json"):
                path.unlink()
        except OSError as error:
            cause = tr("can't be removed: {reason}").format(reason=error.strerror)
            raise CrashlabError(cause, source=_folder()) from None
        self.all, self.wiped = [], self.all or self.wiped

    def undo_wipe(self) -> None:
        while self.wiped:
            self._keep(self.wiped.pop(0))

    def of(self, game: Game, route: Route, handicap: Handicap = "none") -> list[Result]:
        """From the oldest."""
        return [
            each for each in self.all if (each.game, each.route, each.handicap) == (game, route, handicap)
        ]

    def table(self, game: Game, route: Route) -> list[Result]:
        """Each player's best, from the top."""
        best: dict[str, Result] = {}
        for result in _ranked(self.of(game, route)):
            best.setdefault(result.name.casefold(), result)
        return list(best.values())

    def ghost(self, route: Route) -> Result | None:
        return next((each for each in _ranked(self.of("drive", route)) if each.track), None)

    def stars(self, puzzle: str, name: str) -> int:
        own = (each for each in self.all if each.puzzle == puzzle and each.name.casefold() == name.casefold())
        return max((each.points for each in own), default=0)


def _ranked(results: Iterable[Result]) -> list[Result]:
    return sorted(results, key=lambda each: (-each.points, each.crashed, -each.done))
