"""The three bars along the top of the editor: the file, the tools and the view."""

from imgui_bundle import imgui

from game.ui.app import options_panel
from game.ui.editor.commands import EditorCommands
from game.ui.editor.tools import TOOLS
from game.ui.toolkit import icons, theme
from game.ui.toolkit.theme import MARGIN, PADDING
from game.ui.toolkit.widgets import button, hotspot, panel
from game.words import tr

_SIZE, _GAP = 32.0, 2.0
BELOW_BARS = MARGIN + _SIZE + 2 * PADDING + 8


class Bars:
    def __init__(self, editor: EditorCommands) -> None:
        self._editor = editor
        self._workspace = editor.workspace
        self._gui = editor.workspace.gui
        self.options_open = False

    def draw(self) -> None:
        gui, right = self._gui, self._gui.size.real - MARGIN
        title_width = min(max(gui.size.real - 1139, 0), 240)
        for _ in panel(gui, "file bar", complex(MARGIN, MARGIN), 0j, -90j):
            self._file_buttons(title_width)
        # In the middle of the window where there is room, and otherwise just clear of the file bar.
        for _ in panel(
            gui, "tool bar", complex(max(gui.size.real / 2, 519 + title_width), MARGIN), 0.5 + 0j, -90j
        ):
            self._tool_buttons()
        for _ in panel(gui, "view bar", complex(right, MARGIN), 1 + 0j, -90j):
            self._view_buttons()
        width = options_panel.WIDTH
        for _ in panel(
            gui, "options-panel", complex(right, BELOW_BARS), 1 + 0j, width + 30, self.options_open, width
        ):
            options_panel.options_panel(gui, self._workspace.settings)
            if button(
                gui,
                "tour:again",
                f"{icons.HELP}  {tr('Take the tour')}",
                width=width - 2 * PADDING,
                height=28,
            ):
                self._editor.tour.step, self.options_open = 0, False

    def _button(self, name: str, icon: str, tip: str, on: bool = False, enabled: bool = True) -> bool:
        clicked = button(
            self._gui, name, icon, tip, theme.ACCENT if on else None, height=_SIZE, enabled=enabled
        )
        imgui.same_line(0, _GAP)
        return clicked

    def _file_buttons(self, title_width: float) -> None:
        editor, gui, document = self._editor, self._gui, self._workspace.document
        if self._button("back", icons.BACK, tr("Back")):
            editor.go_home()
        if self._button("open", icons.OPEN, tr("Open, or import a map, a table or a track (Ctrl+O)")):
            editor.open_file()
        if self._button("save", icons.SAVE, tr("Save (Ctrl+S). With Shift, save under another name.")):
            editor.filing.save(ask=imgui.get_io().key_shift)
        self.undo_buttons()
        _, rect = hotspot(gui, "name", complex(title_width, _SIZE), str(document.path or tr("Not saved yet")))
        title = gui.shortened(document.name, title_width - 18, 11, True) + " •" * document.unsaved
        gui.write(
            imgui.get_window_draw_list(),
            complex(rect.low.real + 6, rect.centre.imag),
            title,
            bold=True,
            anchor=0.5j,
            width=max(title_width - 6, 12),
        )

    def undo_buttons(self) -> None:
        done, undone = self._workspace.history.done, self._workspace.history.undone
        tip = tr("Undo {step} (Ctrl+Z)").format(step=done[-1].step.label) if done else tr("Undo (Ctrl+Z)")
        if self._button("undo", icons.UNDO, tip, enabled=bool(done)):
            self._workspace.undo()
        tip = tr("Redo {step} (Ctrl+Y)").format(step=undone[-1].step.label) if undone else tr("Redo (Ctrl+Y)")
        if self._button("redo", icons.REDO, tip, enabled=bool(undone)):
            self._workspace.undo(again=True)

    def _tool_buttons(self) -> None:
        for group in TOOLS:
            for kind in group:
                if self._button(
                    f"tool:{kind.id}",
                    kind.icon,
                    f"{tr(kind.title)} ({kind.key})",
                    type(self._editor.tool) is kind,
                ):
                    self._editor.pick_up(kind)
            imgui.same_line(0, 8)

    def _view_buttons(self) -> None:
        if self._button(
            "tilt", icons.ORBIT, tr("Tilt the view, or look straight down (C)"), self._workspace.is_tilted
        ):
            self._workspace.tilt()
        if self._button("fit", icons.FIT, tr("Bring the cars' paths into view (F)")):
            self._workspace.fit_view()
        if self._button("options", icons.SETTINGS, tr("Units, size and components"), self.options_open):
            self.options_open = not self.options_open
        if button(
            self._gui,
            "watch",
            f"{icons.PLAY}  {tr('Watch')}",
            tr("Play it with the panels away"),
            theme.ACCENT,
            88,
            _SIZE,
        ):
            self._editor.watch()
