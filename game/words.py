"""Every sentence that a user sees passes through here, whole and with named placeholders.

    tr("{name} loses grip at {time:.2f} s.").format(name=name, time=time)

The English text is the id, as in gettext. Nothing may compare the result, cut it up, or key anything by it.
"""

import gettext
import os
import re
import string
from collections.abc import Mapping
from contextlib import suppress
from numbers import Number
from typing import Any, TypeVar

from game.catalogues import catalogue_of

Key = TypeVar("Key")

PSEUDO = "pseudo"  # a made-up language, in which any plain letter is text that was not marked
_IN_A_NUMBER = re.compile(r"(?<=\d)[.,](?=\d)")
_ACCENTS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "àþçðéƒĝĥîĵķļḿñöπφŕšţûνŵχýžÀÞÇÐÉҒĜĤÎĴĶĻḾÑÖΠØŔŠŢÛѴŴΧÝŽ",
)
_NOT_WORDS = re.compile(r"(\{[^{}]*\}|%\(\w+\)s|</?\w+[^<>]*>|&\w+;)")  # placeholders and markup


class _PseudoLanguage(gettext.NullTranslations):
    def gettext(self, message: str) -> str:
        parts = _NOT_WORDS.split(message)
        parts[::2] = (part.translate(_ACCENTS) for part in parts[::2])
        return "".join(parts)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.gettext(msgid1 if n == 1 else msgid2)


class _Filled(str):
    """A message whose numbers are filled in as its language writes them."""

    def format(self, *_: object, **values: object) -> str:
        return _FORMATTER.vformat(self, (), values)


class _Formatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        written = format(value, format_spec)
        return local_numbers(written) if isinstance(value, Number) else written


_FORMATTER = _Formatter()
_language: gettext.NullTranslations = gettext.NullTranslations()
_marks: dict[int, str] = {}  # for English's comma and point, if they differ


def use_language(language: str) -> None:
    """Raises ValueError if its file can't be read. One that has no file is English."""
    global _language, _marks
    _language = _PseudoLanguage() if language == PSEUDO else catalogue_of(language)
    # Translators: write this number as your language does.
    found = re.fullmatch(r"1(\D?)234(\D)5", _language.gettext(tr_later("1,234.5")))
    _marks = {ord(","): found[1], ord("."): found[2]} if found and found[0] != "1,234.5" else {}


def language_code() -> str:
    """Of the catalogue in use, as a web page declares it."""
    return _language.info().get("language", "en").replace("_", "-")


def is_english() -> bool:
    return type(_language) is gettext.NullTranslations


def local_numbers(text: str) -> str:
    """With the language's own marks between the digits."""
    return _IN_A_NUMBER.sub(lambda mark: mark[0].translate(_marks), text) if _marks else text


def decimal_mark() -> str:
    return local_numbers("0.5")[1]


def tr(message: str) -> str:
    words = _language.gettext(message) if message else ""
    return _Filled(words) if _marks else words


def tr_count(one: str, many: str, count: int) -> str:
    words = _language.ngettext(one, many, count)
    return _Filled(words) if _marks else words


def tr_later(message: str) -> str:
    """Marks a constant. It stays English until `tr` is called on it, where it is shown."""
    return message


def translated(labels: Mapping[Key, str]) -> dict[Key, str]:
    """A table of `tr_later` constants, ready to show."""
    return {key: tr(label) for key, label in labels.items()}


with suppress(ValueError):  # the commands and the window ask again, and say what is wrong
    use_language(os.environ.get("CRASHLAB_LANGUAGE") or "en")
