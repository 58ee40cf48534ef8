"""Brings the bundled translations up to date with the code, the templates and the levels.

Run `python -m game.word_gathering`, and then translate what it says is missing.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

import jinja2
import polib

from game.assets import LESSONS
from game.catalogues import BUNDLED
from game.classroom.plan import Plan
from game.formats.storage.part_file import load_part
from game.scenario.edits.mirror_words import mirrored_words
from game.scenario.file.loading import bundled_names, case_names, load
from game.scenario.file.translation import words_in

Message = tuple[str, ...]  # its English, and its plural if it has one

_PACKAGE = Path(__file__).parent
_MARKS = {"tr": 1, "tr_later": 1, "tr_count": 2}  # how many of its first arguments each translates


def _in_code(path: Path) -> Iterator[Message]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _MARKS:
            arguments = node.args[: _MARKS[node.func.id]]
            found = tuple(str(each.value) for each in arguments if isinstance(each, ast.Constant))
            if len(found) == len(arguments):  # a constant is found where it is defined
                yield found


def _in_template(path: Path) -> Iterator[Message]:
    pages = jinja2.Environment(extensions=["jinja2.ext.i18n"])
    for _, _, found in pages.extract_translations(path.read_text("utf-8")):  # type: ignore[attr-defined]
        if words := tuple(filter(None, (found,) if isinstance(found, str) else found)):
            yield words


def _in_level(name: str) -> Iterator[Message]:
    level = load(name)
    for words in words_in(level):
        yield from ((words,), (mirrored_words(words),))
    yield from ((each.id,) for each in level.vehicles)


def messages() -> dict[Message, str]:
    """Each, with the first place that has it."""
    places = {str(each.relative_to(_PACKAGE)): _in_code(each) for each in sorted(_PACKAGE.rglob("*.py"))}
    places |= {each.name: _in_template(each) for each in sorted(_PACKAGE.rglob("templates/*"))}
    places |= {name: _in_level(name) for name in (*bundled_names(), *case_names())}
    for path in sorted(LESSONS.glob("*.json")):
        places[path.stem] = ((words,) for words in words_in(load_part(Plan, path)))
    found: dict[Message, str] = {}
    for place, each in places.items():
        for message in each:
            found.setdefault(message, place)
    return {message: place for message, place in found.items() if message[0]}


def _update(path: Path, wanted: dict[Message, str]) -> int:
    old, new = polib.pofile(str(path)), polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    known = {(each.msgid, each.msgid_plural): each for each in old}
    forms = range(1 if "nplurals=1" in old.metadata["Plural-Forms"] else 2)
    for message, *plural in wanted:
        blank = polib.POEntry(msgid=message)
        if plural:
            blank.msgid_plural, blank.msgstr_plural = plural[0], dict.fromkeys(forms, "")
        new.append(known.get((message, "".join(plural)), blank))
    new.save(str(path), newline="\n")
    return len(new.untranslated_entries())


if __name__ == "__main__":
    everything = messages()
    for catalogue in sorted(BUNDLED.glob("*.po")):
        print(f"{catalogue.name}: {_update(catalogue, everything)} of {len(everything)} to translate")
