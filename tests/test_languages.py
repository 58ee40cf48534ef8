"""Each bundled language is whole, and fits every screen."""

import polib
import pytest

import game
from game import words
from game.catalogues import BUNDLED, NAMES, is_usable, known_as, start_language
from game.formats.wording.summary_text import summary_text
from game.formats.wording.units import UNITS, read_quantity
from game.ui.app.shell import Screen
from game.ui.toolkit import widgets
from game.word_gathering import messages
from game.words import tr, use_language
from tests.pseudo import unmarked
from tests.tour import misfits, tour

TRANSLATED = [each for each in NAMES if each != "en"]


@pytest.fixture(autouse=True)
def english_again():
    yield
    use_language("en")


def test_every_message_has_a_usable_translation_in_every_language():
    wanted = set(messages())
    assert {("Title",), ("and {count} more problem", "and {count} more problems"), ("Tailgating",)} <= wanted
    for language in TRANSLATED:
        entries = polib.pofile(str(BUNDLED / f"{language}.po"))
        usable = {
            tuple(filter(None, (each.msgid, each.msgid_plural)))
            for each in entries.translated_entries()
            if all(
                is_usable(each.msgid, form) or is_usable(each.msgid_plural, form)
                for form in each.msgstr_plural.values() or [each.msgstr]
            )
        }
        assert usable == wanted, language


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_screen_fits_and_asks_only_for_words_that_are_translated(open_window, monkeypatch, language):
    use_language(language)
    known, ask, asked = words._language._catalog, words._language.gettext, set()
    monkeypatch.setattr(words._language, "gettext", lambda message: asked.add(message) or ask(message))
    window = open_window()
    assert {f"{stop}: {fault}" for stop in tour(window) for fault in misfits(window)} == set()
    assert len(asked) > 1000 and not unmarked(" ".join(asked - {*known, *known.values()}))


def test_the_check_finds_text_that_does_not_fit(open_window):
    window = open_window()

    class Careless(Screen):
        def frame(self):
            for _ in widgets.panel(window.gui, "narrow", 0j, 0j, 0j, size=150):
                widgets.text(window.gui, "A line that is much longer than its panel")
                widgets.button(window.gui, "id", "A long label on a short button", width=60)

    window.shell.go(Careless())
    window.settle()
    assert {"too wide: narrow", "cut: A long label on a short button"} <= misfits(window)


def test_numbers_are_written_and_read_as_the_language_does():
    use_language("de")
    text = summary_text("", game.simulate(game.load("red-light")).summary(), UNITS["uk"])
    assert "3,25 s" in text and "mph" in text and "3.25" not in text
    assert UNITS["metric"].mass(1500) == "1.500 kg" and read_quantity("12,5", "m") == 12.5


def test_the_nearest_language_is_taken():
    assert [known_as(each) for each in ("es_MX.UTF-8", "zh-Hans", "FR", "sv")] == ["es", "zh", "fr", None]


def test_a_teacher_adds_a_language_and_a_slip_in_it_stays_english():
    entries = polib.pofile(str(start_language("it")))
    entries.find("Save").msgstr, entries.find("Saved {path}").msgstr = "Salva", "Salvato {percorso}"
    entries.save()
    assert start_language("it").read_text("utf-8").count("Salva") == 2
    use_language(known_as("it_IT"))
    assert (tr("Save"), tr("Saved {path}"), tr("Open")) == ("Salva", "Saved {path}", "Open")
