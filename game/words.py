"""Every sentence that a user sees passes through here, whole and with named placeholders.

    tr("{name} loses grip at {time:.2f} s.").format(name=name, time=time)

The English text is the id, as in gettext. Nothing may compare the result, cut it up, or key anything by it.
"""

import gettext
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

Key = TypeVar("Key")

PSEUDO = "pseudo"  # a made-up language, in which any plain letter is text that was not marked
_CATALOGUES = Path(__file__).parent / "locale"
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


def _catalogue(language: str) -> gettext.NullTranslations:
    if language == PSEUDO:
        return _PseudoLanguage()
    return gettext.translation("crashlab", _CATALOGUES, [language], fallback=True)


_language = _catalogue(os.environ.get("CRASHLAB_LANGUAGE") or "en")


def use_language(language: str) -> None:
    global _language
    _language = _catalogue(language)


def language_code() -> str:
    """Of the catalogue in use, as a web page declares it."""
    return _language.info().get("language", "en").replace("_", "-")


def tr(message: str) -> str:
    return _language.gettext(message) if message else ""


def tr_count(one: str, many: str, count: int) -> str:
    return _language.ngettext(one, many, count)


def tr_later(message: str) -> str:
    """Marks a constant. It stays English until `tr` is called on it, where it is shown."""
    return message


def translated(labels: Mapping[Key, str]) -> dict[Key, str]:
    """A table of `tr_later` constants, ready to show."""
    return {key: tr(label) for key, label in labels.items()}
