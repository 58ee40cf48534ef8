"""Finds and reads the translations: gettext's .po files, bundled or in the user's own folder."""

import gettext
import io
import re
from pathlib import Path

import polib

from game.assets import user_folder

BUNDLED = Path(__file__).parent / "locale"
NAMES = {"en": "English", "es": "Español", "fr": "Français", "de": "Deutsch", "zh": "中文"}
_LARGEST = 8 * 2**20  # bytes
_NOT_WORDS = re.compile(r"\{[^{}]*\}|[{}]|%\(\w+\)s|<[^<>]*>|&\w+;")
_STRAY_PERCENT = re.compile(r"%(?!\(\w+\)s)")


def own_folder() -> Path:
    return user_folder() / "languages"


def language_files() -> dict[str, Path]:
    """By code. The user's own file takes the place of a bundled one."""
    return {
        path.stem.lower(): path for folder in (BUNDLED, own_folder()) for path in sorted(folder.glob("*.po"))
    }


def known_as(language: str) -> str | None:
    """The code of the nearest that there is, as `es` for `es_MX.UTF-8`."""
    code, known = re.split(r"[.@:]", language.strip().lower().replace("-", "_"))[0], {"en", *language_files()}
    return next((each for each in (code, code.partition("_")[0]) if each in known), None)


def is_usable(message: str, translation: str) -> bool:
    """Whether it has the same placeholders and markup, and so can neither fail nor add any."""
    is_for_a_page = "%(" in message or "%" not in message
    has_a_stray = is_for_a_page and _STRAY_PERCENT.search(translation.replace("%%", ""))
    return set(_NOT_WORDS.findall(message)) == set(_NOT_WORDS.findall(translation)) and not has_a_stray


def catalogue_of(language: str) -> gettext.NullTranslations:
    """A message that is not usable stays English. Raises ValueError, in English, for a broken file."""
    path = language_files().get(language)
    if path is None:
        return gettext.NullTranslations()
    try:
        if path.stat().st_size > _LARGEST:
            raise ValueError("it is larger than the limit of 8 MB")
        entries = polib.pofile(path.read_text("utf-8-sig") + "\n")
        for entry in entries:
            forms = entry.msgstr_plural.values() if entry.msgid_plural else [entry.msgstr]
            sources = entry.msgid, entry.msgid_plural or entry.msgid
            entry.obsolete |= not all(any(is_usable(each, form) for each in sources) for form in forms)
        entries.metadata |= {"Language": language, "Content-Type": "text/plain; charset=UTF-8"}
        return gettext.GNUTranslations(io.BytesIO(entries.to_binary()))
    except (OSError, ValueError, IndexError) as error:
        raise ValueError(f"{path}: can't be read as a translation: {error}") from None


def _blank_catalogue() -> bytes:
    """Every message, to be translated."""
    entries = polib.pofile(str(BUNDLED / "es.po"), wrapwidth=0)
    entries.header = ""
    entries.metadata = {name: entries.metadata[name] for name in ("Content-Type", "Plural-Forms")}
    for entry in entries:
        entry.msgstr, entry.msgstr_plural = "", dict.fromkeys(entry.msgstr_plural, "")
    return str(entries).encode()


def start_language(name: str) -> Path:
    """Gives the user a file to translate, unless they have it already. Raises OSError."""
    path = own_folder() / f"{name}.po"
    if not path.exists():
        bundled = BUNDLED / path.name  # to be corrected
        content = bundled.read_bytes() if bundled.exists() else _blank_catalogue()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return path
