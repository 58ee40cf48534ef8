"""Picks a file to open or a name to save as. It is drawn here, since Linux may have no native dialog."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from string import ascii_uppercase

import platformdirs
from imgui_bundle import imgui

from game import importing
from game.ui.app.settings import Settings
from game.ui.toolkit import icons, theme
from game.ui.toolkit.fields import words
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.widgets import button, dialog, fill, hotspot, text
from game.words import tr

_ROW = 26.0
_MOST_ENTRIES = 2000


def file_name(title: str, suffix: str) -> str:
    """One that any file system takes."""
    return (" ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", title).split())[:60] or tr("Untitled")) + suffix


class FileDialog:
    def __init__(
        self,
        settings: Settings,
        title: str,
        suffixes: tuple[str, ...],
        then: Callable[[Path], None],
        save_as: str = "",
        wants_folder: bool = False,
    ) -> None:
        """With `save_as`, the name to suggest, it is for saving."""
        self._title, self._suffixes, self._then = title, suffixes, then
        self._saving, self._name = bool(save_as), save_as
        self._replacing: Path | None = None
        self._wants_folder = wants_folder
        self._note, self._fresh = "", True
        self._settings = settings
        usual = (
            *filter(None, [settings.last_folder]),
            *(path.parent for path in settings.recent),
            platformdirs.user_documents_path(),
            Path.home(),
        )
        self._enter(next(filter(os.path.isdir, usual), Path.cwd()))

    def _enter(self, folder: Path) -> None:
        self._folder, self._entries, self._replacing = folder.absolute(), [], None
        with suppress(OSError), os.scandir(folder) as found:
            listed = ((not entry.is_dir(), entry.name) for entry in found if not entry.name.startswith("."))
            wanted = (entry for entry in listed if not entry[0] or entry[1].lower().endswith(self._suffixes))
            self._entries = sorted(wanted, key=lambda entry: (entry[0], entry[1].casefold()))[:_MOST_ENTRIES]
        if os.name == "nt" and self._folder == self._folder.parent:  # no folder lies above the drives
            drives = filter(os.path.isdir, (f"{letter}:\\" for letter in ascii_uppercase))
            self._entries[:0] = [(False, drive) for drive in drives]

    def draw(self, gui: Gui) -> bool:
        """Returns whether it is still open."""
        chosen, cancelled = None, False
        for _ in dialog(gui, "files", self._title, 620):
            if button(gui, "folder-up", icons.UP, tr("Up one folder"), height=28):
                self._enter(self._folder.parent)
            imgui.same_line(0, 10)
            imgui.align_text_to_frame_padding()
            text(gui, gui.shortened(str(self._folder), 520, keep_end=True), theme.MUTED)
            confirmed = self._listing(gui)
            if (
                typed := words(gui, "file name", "", self._name, tr("A name, or a whole path"), self._fresh)
            ) is not None:
                self._name, self._replacing, self._note = typed, None, ""
            self._fresh = False
            text(gui, self._note, theme.ACCENT, wrap=True)
            label = tr("Replace") if self._replacing else tr("Save") if self._saving else tr("Open")
            label = tr("This folder") if self._wants_folder else label
            confirmed |= button(gui, "file:confirm", label, colour=theme.ACCENT, width=130)
            imgui.same_line()
            cancelled = button(gui, "file:cancel", tr("Cancel"), width=110) or imgui.is_key_pressed(
                imgui.Key.escape
            )
            if confirmed or imgui.is_key_pressed(imgui.Key.enter, False):
                chosen = self._confirm()
            if chosen or cancelled:
                imgui.close_current_popup()
        if chosen:
            self._settings.last_folder = chosen.parent
            self._then(chosen)
        return not (chosen or cancelled)

    def _listing(self, gui: Gui) -> bool:
        """Returns whether a file was double-clicked."""
        confirmed = False
        imgui.begin_child("listing", (0, 9 * _ROW))
        imgui.push_style_var(imgui.StyleVar_.item_spacing, (0, 0))
        for is_file, name in self._entries:
            clicked, rect = hotspot(
                gui, f"entry:{gui.fonts.legible(name)}", complex(imgui.get_content_region_avail().x, _ROW)
            )
            if not imgui.is_item_visible():
                continue
            if imgui.is_item_hovered() or name == self._name:
                fill(rect, theme.RAISED, rounding=6)
            painter, start = imgui.get_window_draw_list(), complex(rect.low.real, rect.centre.imag)
            gui.write(
                painter,
                start + 8,
                icons.FILE if is_file else icons.FOLDER,
                theme.MUTED if is_file else theme.ACCENT,
                anchor=0.5j,
            )
            gui.write(painter, start + 34, name, anchor=0.5j)
            confirmed |= (
                is_file
                and imgui.is_item_hovered()
                and imgui.is_mouse_double_clicked(0)
                and name == self._name
            )
            if clicked and is_file:
                self._name, self._replacing, self._note = name, None, ""
            elif clicked and imgui.get_io().mouse_clicked_last_count[0] == 1:
                self._enter(self._folder / name)
        imgui.pop_style_var()
        imgui.end_child()
        return confirmed

    def _confirm(self) -> Path | None:
        path = self._folder / os.path.expanduser(self._name.strip().strip('"'))
        if self._wants_folder:
            return path.parent if os.path.isfile(path) else path
        if os.path.isdir(path) and not (self._suffixes == ("",) and os.path.isfile(path / "report.html")):
            self._enter(path)
            self._name, self._fresh = "", True
            return None
        if not path.name.lower().endswith(self._suffixes) and (self._saving or not os.path.exists(path)):
            path = path.with_name(path.name + self._suffixes[0])
        if self._saving and os.path.exists(path) and path != self._replacing:
            self._replacing = path
            self._note = tr("{name} is there already. Replace it?").format(name=path.name)
            return None
        return path


def opening_dialog(settings: Settings, then: Callable[[Path], None]) -> FileDialog:
    title = tr("Open a scenario, or import a map, a table or a track")
    return FileDialog(settings, title, (".json", *importing.SUFFIXES), then)
