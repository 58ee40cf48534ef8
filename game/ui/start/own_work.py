"""The start screen's top row: a file, a recent one, the options, and work that was never saved."""

import os
from contextlib import suppress
from datetime import datetime

from imgui_bundle import imgui

from game.assets import LEVELS
from game.errors import CrashlabError
from game.formats.storage.document import Document
from game.formats.storage.drafts import Draft, abandoned_draft
from game.scenario.file.loading import load
from game.ui.app import options_panel
from game.ui.app.file_dialog import FileDialog, opening_dialog
from game.ui.app.navigation import Navigation
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.widgets import button, dialog, text
from game.words import tr, tr_later

_BUTTONS, _MOST_RECENT = 288.0, 4
# Python's own names for them follow the system's locale, not Crashlab's language.
_MONTHS = (
    tr_later("January"),
    tr_later("February"),
    tr_later("March"),
    tr_later("April"),
    tr_later("May"),
    tr_later("June"),
    tr_later("July"),
    tr_later("August"),
    tr_later("September"),
    tr_later("October"),
    tr_later("November"),
    tr_later("December"),
)


class OwnWork:
    def __init__(self, navigator: Navigation) -> None:
        self._navigator, self._shell = navigator, navigator.shell
        self._files: FileDialog | None = None
        self._draft: Draft | None = None
        self._options_open = False

    def refresh(self) -> None:
        self._recent = [path for path in self._shell.settings.recent if os.path.isfile(path)]
        self._draft, self._about = self._draft or abandoned_draft(), ""
        with suppress(CrashlabError, OSError):
            if draft := self._draft:
                when = datetime.fromtimestamp(draft.file.stat().st_mtime)
                self._about = tr('"{name}", from {day:%d} {month} at {time:%H:%M}').format(
                    name=Document.recovered(draft).name,
                    day=when,
                    month=tr(_MONTHS[when.month - 1]),
                    time=when,
                )

    def draw(self, top_right: complex, recent_at: complex) -> None:
        gui = self._shell.gui
        imgui.set_cursor_screen_pos(vec(top_right - _BUTTONS))
        tip = tr("What if it had been a loaded van?")
        if button(gui, "garage", f"{icons.GARAGE}  {tr('Garage')}", tip, width=120):
            self._navigator.garage_for(load(LEVELS / "red-light.json"))
        imgui.same_line()
        if button(gui, "open", f"{icons.OPEN}  {tr('Open')}", tr("Or drop a file on the window"), width=120):
            self._files = opening_dialog(self._shell.settings, self._navigator.open)
        imgui.same_line()
        self._options_open ^= button(gui, "options", icons.SETTINGS, tr("Language, units and graphics"))
        if self._recent:
            imgui.set_cursor_screen_pos(vec(recent_at))
            imgui.align_text_to_frame_padding()
            text(gui, tr("Recent"), theme.MUTED)
            room = ((top_right - recent_at).real - _BUTTONS - 90) / _MOST_RECENT - 52
            for index, path in enumerate(self._recent[:_MOST_RECENT]):
                imgui.same_line(0, 10)
                name = gui.shortened(path.stem, room, theme.SMALL, True)
                if button(gui, f"recent:{index}", f"{icons.FILE}  {name}", str(path), height=28):
                    self._navigator.open(path)

    def _options(self) -> None:
        gui = self._shell.gui
        for _ in dialog(gui, "options-panel", tr("Options"), options_panel.WIDTH + 20):
            language = self._shell.settings.language
            options_panel.options_panel(gui, self._shell.settings, at_the_start=True)
            if self._shell.settings.language != language:
                self._shell.speak()
            if button(gui, "options:close", tr("OK"), colour=theme.ACCENT, width=90) or imgui.is_key_pressed(
                imgui.Key.escape
            ):
                self._options_open = False
                imgui.close_current_popup()

    def dialogs(self) -> None:
        gui, draft = self._shell.gui, self._draft
        if self._shell.problem:
            return
        if self._files and not self._files.draw(gui):
            self._files = None
        if self._options_open:
            self._options()
        if draft is None:
            return
        for _ in dialog(gui, "recovery", tr("Recover your work?")):
            text(gui, tr("Crashlab stopped with changes that were not saved. A copy was kept."), wrap=True)
            text(gui, self._about, theme.MUTED, wrap=True)
            imgui.spacing()
            if button(gui, "recover", tr("Recover it"), colour=theme.ACCENT):
                self._draft = None
                with self._shell.reporting():
                    self._navigator.edit_document(Document.recovered(draft))
            imgui.same_line()
            if button(gui, "recover-later", tr("Ask me later")):
                self._draft = None
                draft.release()
            imgui.same_line()
            if button(gui, "recover-discard", tr("Discard it")):
                self._draft = None
                draft.discard()
            if self._draft is None:
                imgui.close_current_popup()
