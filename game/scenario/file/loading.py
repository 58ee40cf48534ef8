"""Reads scenarios, from the user's files and from the bundled levels."""

import json
import os
from pathlib import Path, PureWindowsPath
from typing import Any

from pydantic import ValidationError

from game.assets import CASES, LEVELS
from game.decoding import decoded
from game.errors import CrashlabError
from game.scenario.edits.roads import with_traffic
from game.scenario.file.limits import LARGEST_FILE, MOST_KEYS, check_content, check_scene
from game.scenario.file.problems import describe
from game.scenario.hints import nearest
from game.scenario.picture import PictureTally
from game.scenario.scenario import FORMAT, Scenario


def bundled_names() -> list[str]:
    return sorted(path.stem for path in LEVELS.glob("*.json"))


def case_names() -> list[str]:
    return sorted(path.stem for path in CASES.glob("*.json"))


def is_bundled(path: Path) -> bool:
    return path.resolve().parent in (LEVELS.resolve(), CASES.resolve())


def _as_bundled(name: str | os.PathLike[str]) -> str:
    return str(name).strip().lower().replace(" ", "-").replace("_", "-")


def _bundled_file(name: str | os.PathLike[str]) -> Path | None:
    level = _as_bundled(name)
    folder = LEVELS if level in bundled_names() else CASES if level in case_names() else None
    return folder and folder / f"{level}.json"


def locate(name: str | os.PathLike[str]) -> Path:
    """The file that a path or a bundled name stands for. A file of that name comes first."""
    if os.path.isfile(name):
        return Path(name)
    if bundled := _bundled_file(name):
        return bundled
    if os.path.isdir(name):
        raise CrashlabError(f"{name}: is a folder, not a scenario file")
    if os.path.isfile(f"{name}.json"):
        return Path(f"{name}.json")
    if Path(name).suffix or len(Path(name).parts) > 1:
        raise CrashlabError(f"{name}: no such file")
    hint = nearest(_as_bundled(name), bundled_names() + case_names())
    raise CrashlabError(f"{name}: no such file or bundled scenario; {hint}")


def load(name: str | os.PathLike[str]) -> Scenario:
    """Reads a scenario file, or a bundled scenario by name. Raises CrashlabError if it is not valid."""
    path = locate(name)
    return parse(read_json(path), str(path))


def read_json(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            check_content(content := file.read(LARGEST_FILE + 1))
        return json.loads(decoded(content), object_pairs_hook=_without_repeats)
    except OSError as error:
        raise CrashlabError(f"{path}: can't be read: {error.strerror}") from None
    except json.JSONDecodeError as error:
        raise CrashlabError(f"{path}: {_syntax_problem(error)}") from None
    except RecursionError:
        raise CrashlabError(f"{path}: is nested too deeply") from None
    except ValueError as error:
        raise CrashlabError(f"{path}: {error}") from None


def parse(data: Any, source: str = "scenario") -> Scenario:
    """Makes a scenario from the dicts and lists that its file would hold. `source` names it in messages."""
    version = data.get("format") if isinstance(data, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise CrashlabError(
            f"{source}: format: is {str(version)[:12]}, from a newer Crashlab; "
            f"this one reads format {FORMAT}. Update Crashlab to open it."
        )
    try:
        scenario = Scenario.model_validate(data, context=PictureTally())
        check_scene(scenario)
        return scenario.read_from(source)
    except ValidationError as error:
        raise CrashlabError("\n".join(f"{source}: {line}" for line in describe(error))) from None
    except ValueError as error:
        raise CrashlabError(f"{source}: {error}") from None


def load_twin(scenario: Scenario) -> Scenario | None:
    """The scenario's defensive version, on the same side of the road."""
    if scenario.defensive is None:
        return None
    return with_traffic(load(_twin_file(scenario, scenario.defensive)), scenario.traffic)


def _twin_file(scenario: Scenario, twin: str) -> Path:
    """Only a file name is followed, never a path out of its folder."""
    # Windows' rules know both kinds of slash, and drives.
    name = PureWindowsPath(twin).name.removesuffix(".json")
    beside = Path(scenario.source).parent / f"{name}.json"
    if os.path.isfile(beside) and not beside.is_symlink():
        return beside
    if bundled := _bundled_file(name):
        return bundled
    raise CrashlabError(f"{scenario.source}: defensive: there is no file {beside.name} beside it")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would silently keep the last of two equal keys."""
    if len(pairs) > MOST_KEYS:
        raise ValueError(f'the object with the key "{pairs[0][0][:40]}" has more than {MOST_KEYS} keys')
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f'the key "{key}" appears twice in the object with keys {", ".join(found)}')
        found[key] = value
    return found


def _syntax_problem(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "is empty"
    cause = error.msg
    if error.doc[: error.pos].rstrip().endswith(",") and error.doc[error.pos : error.pos + 1] in ("]", "}"):
        cause = "remove the comma before this bracket"
    return f"line {error.lineno}, column {error.colno}: is not valid JSON: {cause}"
