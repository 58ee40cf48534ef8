"""The undo steps that change a field, by the field's name in the file."""

from game.scenario.edits.history import Step
from game.words import tr, tr_later

_ANY_CHANGE = tr_later("this change")
_LABELS = {
    "title": tr_later("change title"),
    "description": tr_later("change description"),
    "duration": tr_later("change duration"),
    "friction": tr_later("change friction"),
    "visibility": tr_later("change visibility"),
    "light": tr_later("change light"),
    "weather": tr_later("change weather"),
    "lanes": tr_later("change lanes"),
    "lane_width": tr_later("change lane width"),
    "speed_limit": tr_later("change speed limit"),
    "markings": tr_later("change markings"),
    "surface": tr_later("change surface"),
    "level": tr_later("change level"),
    "pavements": tr_later("change pavements"),
    "kerb": tr_later("change kerb"),
    "strength": tr_later("change strength"),
    "shared": tr_later("change shared"),
    "phases": tr_later("change phases"),
    "text": tr_later("change text"),
    "length": tr_later("change length"),
    "width": tr_later("change width"),
    "height": tr_later("change height"),
    "thickness": tr_later("change thickness"),
    "x": tr_later("change x"),
    "y": tr_later("change y"),
    "heading": tr_later("change heading"),
    "opacity": tr_later("change opacity"),
    "id": tr_later("change id"),
    "colour": tr_later("change colour"),
    "start": tr_later("change start"),
    "appears": tr_later("change appears"),
    "leaves": tr_later("change leaves"),
    "after_impact": tr_later("change after impact"),
    "driver": tr_later("change driver"),
    "depth": tr_later("change depth"),
    "tolerance": tr_later("change tolerance"),
    "heading_tolerance": tr_later("change heading tolerance"),
    "went_wrong": tr_later("change went wrong"),
    "careful_driver": tr_later("change careful driver"),
    "captions": tr_later("change captions"),
    "questions": tr_later("change questions"),
}


def field_step(*names: str) -> Step:
    """Fields that change together go by the first one's label."""
    return Step(f"change {' '.join(names)}", tr(_LABELS.get(names[0], _ANY_CHANGE)))
