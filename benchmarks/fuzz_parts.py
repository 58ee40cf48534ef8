"""Damages lessons, drives, answers, results and translations: `python -m benchmarks.fuzz_parts COUNT SEED`.

Each must be refused with a message that names it, or else be put to its use, and either way quickly.
"""

import json
import os
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from unittest import mock

import game
from benchmarks.fuzz import SLOW, damaged
from game.analysis.background import finished
from game.arcade.drive_file import SavedDrive
from game.arcade.results import Result, Results
from game.arcade.route import Route
from game.catalogues import BUNDLED, own_folder
from game.classroom.cases import Answer, fingerprint
from game.classroom.marking import marks_in, marks_text
from game.classroom.plan import LESSON_NAMES, Crash, lesson_file, load_plan
from game.formats.wording.summary_text import summary_text
from game.formats.wording.units import UNITS
from game.scenario.vehicles.vehicle import Keyframe
from game.words import use_language

_ROUTE = Route(short=True)
_SLIPS = ('"', "{", "}", "{0}", "{name.x}", "%", "%s", "\\", "\n", "msgid ", "\0", "[5]", "nplurals=0")


def _teach(path: Path) -> None:
    for step in load_plan(path).steps:
        assert step.title
        if isinstance(step, Crash) and step.scenario:
            with suppress(game.CrashlabError):  # the lesson still opens, and says so at that step
                game.simulate(step.crash)


def _mark(path: Path) -> None:
    marks = finished(marks_in(path.parent, UNITS["metric"]))
    assert len(marks) <= 1 and marks_text(marks).encode()


def _rank(_: Path) -> None:
    Results().table("drive", _ROUTE)


def _speak(path: Path) -> None:
    try:
        use_language(path.stem)
        summary_text("", game.simulate(game.load("no-belt")).summary(), UNITS["metric"])
    except ValueError as error:
        if not str(error).startswith(str(path)):
            raise
        raise game.CrashlabError("", source=path) from None
    finally:
        use_language("en")


def _files(dice: random.Random, home: Path) -> Iterator[tuple[Path, str, Callable[[Path], None]]]:
    lessons = [load_plan(lesson_file(name)) for name in LESSON_NAMES]
    own = Crash(kind="crash").holding(game.load("tailgating"))
    lessons.append(lessons[0].model_copy(update={"steps": (own,)}))
    drive = SavedDrive(name="a", route=_ROUTE, moves=((0, 0, 1, 0), (500, 0, 1, 1)))
    answer = Answer(name="a", case=fingerprint(game.load("case-crossroads")), speeds=(12, 14))
    result = Result(game="drive", name="a", points=5, route=_ROUTE, track=(Keyframe(t=0, x=0, y=0),))
    catalogue = (BUNDLED / "de.po").read_text("utf-8")[:60_000].rpartition("\n\n")[0]
    parts: list[tuple[str, Any, Callable[[Path], None]]] = [
        *(("lesson.json", each, _teach) for each in lessons),
        *(("class/work.json", each, _mark) for each in (drive, answer, answer)),
        ("results/one.json", result, _rank),
    ]
    while True:
        for name, part, use in parts:
            yield home / name, json.dumps(damaged(part.model_dump(mode="json"), dice)), use
        at = dice.randrange(dice.choice((300, len(catalogue))))
        yield own_folder() / "xx.po", catalogue[:at] + dice.choice(_SLIPS) + catalogue[at:], _speak


def outcomes(count: int, seed: int) -> Counter[str]:
    found: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, CRASHLAB_HOME=home):
        for _, (path, text, use) in zip(range(count), _files(random.Random(seed), Path(home))):
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, "utf-8")
            begun, result = time.process_time(), "used"
            try:
                use(path)
            except game.CrashlabError as error:
                result = "refused" if error.source == str(path) else f"unnamed: {error}"
            except Exception as error:
                result = f"failed: {path.name}: {error!r:.200}"
            found["slow" if time.process_time() - begun > SLOW else result] += 1
    return found


if __name__ == "__main__":
    print(json.dumps(outcomes(*map(int, sys.argv[1:])), indent=1))
