"""The bundled crashes and their defensive twins."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from game.assets import CASES, LEVELS
from game.scenario.file.loading import bundled_names, case_names, load
from game.scenario.lesson import FIGURE
from game.scenario.scenario import Scenario
from game.words import tr, tr_later

TOPICS = {
    "following": tr_later("Following"),
    "junctions": tr_later("Junctions"),
    "lanes": tr_later("Manoeuvres"),
    "weather": tr_later("Ice, fog, night"),
    "people": tr_later("People, bikes"),
    "roadside": tr_later("Off the road"),
    "rollovers": tr_later("Rollovers"),
    "lorries": tr_later("Trucks, trailers"),
    "mishaps": tr_later("Out of the blue"),
    "belts": tr_later("Belts and seats"),
    "cases": tr_later("Case files"),
}
_FIRST = (
    "red-light",
    "tailgating",
    "child-behind-van",
    "texting",
    "overtaking",
    "icy-bend",
    "no-belt",
    "crest",
)
_TWIN = "-defensive"


class Level(NamedTuple):
    name: str
    scenario: Scenario


def topics_of(level: Level) -> tuple[str, ...]:
    """The first is the group that it is listed in."""
    return ("cases",) if level.scenario.case else level.scenario.lesson.topics


def matches(level: Level, topic: str, search: str) -> bool:
    """Each word that is searched for must begin a word of the scene, its lesson or its vehicles."""
    if topic and topic not in topics_of(level):
        return False
    return not search or has_words(_words_of(level), search)


def _words_of(level: Level) -> str:
    scenario, lesson = level.scenario, level.scenario.lesson
    told = [level.name, scenario.title, scenario.description, lesson.went_wrong, lesson.careful_driver]
    told += [each.text for each in lesson.captions]
    told += [words for each in lesson.questions for words in (each.ask, each.answer)]
    told = [tr(each) for each in told]
    kinds = [each.kind for each in scenario.vehicles if len(each.keyframes) > 1]
    told += [tr(kind.title) for kind in kinds]
    if any(kind.on_foot for kind in kinds):
        told.append(tr("Pedestrian"))
    return FIGURE.sub("", " ".join(told))


def has_words(text: str, search: str) -> bool:
    """Chinese has no spaces, so there a word may start anywhere."""
    words = re.findall(r"\w+", _folded(search))
    return all(re.search(rf"(?<![a-z]){word}", _folded(text)) for word in words)


def _folded(text: str) -> str:
    """With no capitals and no accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))


def grouped(among: Sequence[Level], topic: str, search: str) -> list[tuple[str, list[Level]]]:
    """Those that match, each once, under headings. A search puts first those whose cards have its words."""
    found, groups = [each for each in among if matches(each, topic, search)], dict[str, list[Level]]()
    best, more, first = tr("Best matches"), tr("Mentioned in the lesson"), tr("Start here")
    for level in found:
        if search.strip():
            card = f"{level.name} {tr(level.scenario.title)} {tr(level.scenario.description)}"
            heading = best if has_words(card, search) else more
        elif not topic and level.name in _FIRST:
            heading = first
        else:
            heading = tr(TOPICS[topic or topics_of(level)[0]])
        groups.setdefault(heading, []).append(level)
    return [(each, groups[each]) for each in (best, more, first, *map(tr, TOPICS.values())) if each in groups]


@cache
def bundled(name: str) -> Level:
    return Level(name, load((CASES if name in case_names() else LEVELS) / f"{name}.json"))


def crashes() -> list[Level]:
    """Without reading their twins."""
    return [bundled(name) for name in dict.fromkeys([*_FIRST, *bundled_names()]) if not name.endswith(_TWIN)]


def cases() -> list[Level]:
    return [bundled(name) for name in case_names()]


def levels() -> list[Level]:
    """Each crash, followed by its twin."""
    order = [name for crash in crashes() for name in (crash.name, crash.scenario.defensive) if name]
    return [bundled(name) for name in dict.fromkeys([*order, *bundled_names()])]


def crash_of(twin: Scenario, among: Sequence[Level]) -> Scenario | None:
    """The level whose defensive twin this is."""
    name = next((level.name for level in among if level.scenario == twin), None)
    return next((crash for _, crash in among if name and crash.defensive == name), None)
