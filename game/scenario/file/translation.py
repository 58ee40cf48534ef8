"""A bundled level as a class sees it: on their side of the road, and in their language."""

from collections.abc import Callable, Iterator
from pathlib import Path

from game.colours import PAINTS
from game.scenario.edits.parts import AnyPart, renamed
from game.scenario.edits.roads import with_traffic
from game.scenario.fields import Part
from game.scenario.file.loading import is_bundled, load_twin
from game.scenario.scenario import Scenario
from game.words import is_english, tr

_WORDED = {
    *("title", "description", "text", "went_wrong", "careful_driver", "ask", "answer", "question", "reveal"),
    *("heading", "notes", "choices", "why"),  # of a lesson's steps
}
_HOLDERS = {"lesson", "captions", "questions", "case", "labels", "steps"}


def reworded(part: AnyPart, change: Callable[[str], str]) -> AnyPart:
    def again(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(again, value))
        if isinstance(value, Part):
            return reworded(value, change)
        return str(change(value)) if isinstance(value, str) and value else value

    return part.model_copy(update={name: again(value) for name, value in part if name in _WORDED | _HOLDERS})


def words_in(part: Part) -> Iterator[str]:
    found: list[str] = []

    def note(words: str) -> str:
        found.append(words)
        return words

    reworded(part, note)
    yield from found


def in_language(scenario: Scenario, names_too: bool = False) -> Scenario:
    """Ids are for the window to translate, since commands and JSON go by them."""
    if is_english() or not is_bundled(Path(scenario.source)):
        return scenario
    source, scenario = scenario.source, reworded(scenario, tr)
    for at, vehicle in enumerate(scenario.vehicles if names_too else ()):
        if scenario.named(name := str(tr(vehicle.id))) is None:
            painted = vehicle.model_copy(update={"colour": vehicle.colour or vehicle.id})
            if vehicle.id in PAINTS:
                vehicles = (*scenario.vehicles[:at], painted, *scenario.vehicles[at + 1 :])
                scenario = scenario.model_copy(update={"vehicles": vehicles})
            scenario = renamed(scenario, at, name)
    return scenario.read_from(source)


def as_shown(scenario: Scenario, keeps_left: bool) -> Scenario:
    """For the window. What is not bundled stays as it is."""
    if keeps_left and is_bundled(Path(scenario.source)):
        scenario = with_traffic(scenario, "left").read_from(scenario.source)
    return in_language(scenario, names_too=True)


def twin_of(scenario: Scenario) -> Scenario | None:
    """In the same language, with the same names."""
    twin = load_twin(scenario)
    return twin and in_language(twin, any(scenario.named(each.id) is None for each in twin.vehicles[:1]))
