"""Reads scenarios, from the user's files and from the bundled levels."""

import json
import os
from pathlib import Path, PureWindowsPath
from typing import Any

from pydantic import ValidationError

from game.assets import CASES, LESSONS, LEVELS
from game.decoding import decoded
from game.errors import CrashlabError, Invalid
from game.scenario.edits.roads import with_traffic
from game.scenario.file.limits import LARGEST_FILE, MOST_KEYS, check_content, check_scene
from game.scenario.file.problems import refusal_of
from game.scenario.hints import nearest
from game.scenario.picture import PictureTally
from game.scenario.scenario import FORMAT, Scenario
from game.words import tr


def bundled_names() -> list[str]:
    return sorted(path.stem for path in LEVELS.glob("*.json"))


def case_names() -> list[str]:
    return sorted(path.stem for path in CASES.glob("*.json"))


def is_bundled(path: Path) -> bool:
    return path.resolve().parent in (LEVELS.resolve(), CASES.resolve(), LESSONS.resolve())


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
        raise CrashlabError(tr("is a folder, not a scenario file"), source=name)
    if os.path.isfile(f"{name}.json"):
        return Path(f"{name}.json")
    if Path(name).suffix or len(Path(name).parts) > 1:
        raise CrashlabError(tr("no such file"), source=name)
    hint = nearest(_as_bundled(name), bundled_names() + case_names())
    raise CrashlabError(tr("no such file or bundled scenario; {hint}").format(hint=hint), source=name)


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
        raise CrashlabError(
            tr("can't be read: {reason}").format(reason=error.strerror), source=path
        ) from None
    except json.JSONDecodeError as error:
        raise _syntax_problem(error).found_in(path) from None
    except RecursionError:
        raise CrashlabError(tr("is nested too deeply"), source=path) from None
    except Invalid as error:
        raise error.within(path) from None
    except ValueError as error:  # as for a number of thousands of digits
        raise CrashlabError(str(error), source=path) from None


def check_format(data: Any, source: str) -> None:
    version = data.get("format") if isinstance(data, dict) else None
    if isinstance(version, int) and version > FORMAT:
        cause = tr(
            "is {found}, from a newer Crashlab; this one reads format {known}. Update Crashlab to open it."
        )
        raise CrashlabError(
            cause.format(found=str(version)[:12], known=FORMAT), source=source, keys=("format",)
        )


def parse(data: Any, source: str = "scenario") -> Scenario:
    """Makes a scenario from the dicts and lists that its file would hold. `source` names it in messages."""
    check_format(data, source)
    try:
        scenario = Scenario.model_validate(data, context=PictureTally())
        check_scene(scenario)
        return scenario.read_from(source)
    except ValidationError as error:
        raise refusal_of(error, Scenario, source) from None
    except Invalid as error:
        raise error.within(source) from None


def load_twin(scenario: Scenario) -> Scenario | None:
    """The scenario's defensive version, on the same side of the road."""
    if scenario.defensive is None or scenario.held_twin:
        return scenario.held_twin
    twin = load(_twin_file(scenario, scenario.defensive))
    return with_traffic(twin, scenario.traffic).read_from(twin.source)


def _twin_file(scenario: Scenario, twin: str) -> Path:
    """Only a file name is followed, never a path out of its folder."""
    # Windows' rules know both kinds of slash, and drives.
    name = PureWindowsPath(twin).name.removesuffix(".json")
    beside = Path(scenario.source).parent / f"{name}.json"
    if os.path.isfile(beside) and not beside.is_symlink():
        return beside
    if bundled := _bundled_file(name):
        return bundled
    cause = tr("there is no file {name} beside it").format(name=beside.name)
    raise CrashlabError(cause, source=scenario.source, keys=("defensive",))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would silently keep the last of two equal keys."""
    if len(pairs) > MOST_KEYS:
        cause = tr('the object with the key "{key}" has more than {most} keys')
        raise Invalid(cause.format(key=pairs[0][0][:40], most=MOST_KEYS))
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            cause = tr('the key "{key}" appears twice in the object with keys {keys}')
            raise Invalid(cause.format(key=key, keys=", ".join(found)))
        found[key] = value
    return found


def _syntax_problem(error: json.JSONDecodeError) -> CrashlabError:
    if not error.doc.strip():
        return CrashlabError(tr("is empty"))
    if error.doc[: error.pos].rstrip().endswith(",") and error.doc[error.pos : error.pos + 1] in ("]", "}"):
        cause = tr("is not valid JSON: remove the comma before this bracket")
    else:
        cause = tr("is not valid JSON: {reason}").format(reason=error.msg)
    return CrashlabError(cause, line=error.lineno, column=error.colno)
