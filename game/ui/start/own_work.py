"""The start screen's way into the editor: a new scene, a file, a recent one, or work that was never saved."""

import os
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from game.assets import LEVELS
from game.errors import CrashlabError
from game.formats.storage.drafts import Draft, abandoned_draft
from game.scenario.file.loading import load
from game.ui.editor.document import Document
from game.ui.toolkit import icons, theme
from game.ui.toolkit.file_dialog import FileDialog, opening_dialog
from game.ui.toolkit.gui import vec
from game.ui.toolkit.widgets import button, dialog, text

if TYPE_CHECKING:
    from game.ui.app.navigator import Navigator


class OwnWork:
    def __init__(self, navigator: "Navigator") -> None:
        self._navigator, self._shell = navigator, navigator.shell
        self._files: FileDialog | None = None
        self._draft: Draft | None = None

    def refresh(self) -> None:
        self._recent = [path for path in self._shell.settings.recent if os.path.isfile(path)]
        self._draft, self._about = self._draft or abandoned_draft(), ""
        with suppress(CrashlabError, OSError):
            if draft := self._draft:
                when = datetime.fromtimestamp(draft.file.stat().st_mtime)
                self._about = f'"{Document.recovered(draft).name}", from {when:%d %B at %H:%M}'

    @property
    def height(self) -> float:
        """Of the row of recent files."""
        return 38.0 * bool(self._recent)

    def draw(self, top_right: complex, recent_at: complex, width: float) -> None:
        gui = self._shell.gui
        imgui.set_cursor_screen_pos(vec(top_right - 472))
        if button(
            gui,
            "garage",
            f"{icons.GARAGE}  Garage",
            "What if it had been a loaded van?",
            width=120,
            height=44,
        ):
            self._navigator.garage_for(load(LEVELS / "red-light.json"))
        imgui.same_line()
        if button(gui, "open", f"{icons.OPEN}  Open", "Or drop a file on the window", width=120, height=44):
            self._files = opening_dialog(self._shell.settings, self._navigator.open)
        imgui.same_line()
        if button(gui, "new", f"{icons.ADD}  Make your own crash", colour=theme.ACCENT, width=220, height=44):
            self._navigator.edit()
        if self._recent:
            imgui.set_cursor_screen_pos(vec(recent_at))
            imgui.align_text_to_frame_padding()
            text(gui, "Recent", theme.MUTED)
            for index, path in enumerate(self._recent[:5]):
                imgui.same_line(0, 10)
                name = gui.shortened(path.stem, width / 5 - 80, theme.SMALL, True)
                if button(gui, f"recent:{index}", f"{icons.FILE}  {name}", str(path), height=28):
                    self._navigator.open(path)

    def dialogs(self) -> None:
        gui, draft = self._shell.gui, self._draft
        if self._shell.problem:
            return
        if self._files and not self._files.draw(gui):
            self._files = None
        if draft is None:
            return
        for _ in dialog(gui, "recovery", "Recover your work?"):
            text(gui, "Crashlab stopped with changes that were not saved. A copy was kept.", wrap=True)
            text(gui, self._about, theme.MUTED, wrap=True)
            imgui.spacing()
            if button(gui, "recover", "Recover it", colour=theme.ACCENT):
                self._draft = None
                with self._shell.reporting():
                    self._navigator.edit_document(Document.recovered(draft))
            imgui.same_line()
            if button(gui, "recover-later", "Ask me later"):
                self._draft = None
                draft.release()
            imgui.same_line()
            if button(gui, "recover-discard", "Discard it"):
                self._draft = None
                draft.discard()
            if self._draft is None:
                imgui.close_current_popup()
