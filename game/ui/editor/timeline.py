"""The panel along the bottom: the transport, the ruler, the tracks and the speed graph."""

from imgui_bundle import imgui

from game.ui.app.transport import playback_buttons
from game.ui.editor import actions, speed_graph
from game.ui.editor.event_fields import event_button
from game.ui.editor.time_axis import TimeAxis
from game.ui.editor.tracks import ROW, Tracks
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.theme import GAP, MARGIN, PADDING
from game.ui.toolkit.widgets import BUTTON_HEIGHT, button, hotspot, panel
from game.words import local_numbers, tr

_LEFT = 244.0
_MOST_ROWS = 4


class Timeline:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self.axis = workspace, TimeAxis()
        self.is_away = False
        self._tracks = Tracks(workspace, self.axis)

    @property
    def height(self) -> float:
        """With its margin. It stays out of the way until there is a car."""
        rows = min(len(self._workspace.scenario.vehicles), _MOST_ROWS)
        if self.is_away or not rows:
            return 0.0
        return MARGIN + 2 * PADDING + BUTTON_HEIGHT + rows * ROW + speed_graph.HEIGHT + 2 * GAP

    def draw(self) -> None:
        workspace, gui = self._workspace, self._workspace.gui
        rows, bottom = (
            min(len(workspace.scenario.vehicles), _MOST_ROWS),
            complex(MARGIN, gui.size.imag - MARGIN),
        )
        for _ in panel(gui, "timeline", bottom, 1j, 260j, self.height > 0, gui.size.real - 2 * MARGIN):
            playback_buttons(gui, workspace.playback)
            imgui.same_line()
            _, clock = hotspot(gui, "clock", complex(58, BUTTON_HEIGHT))
            painter = imgui.get_window_draw_list()
            gui.write(
                painter,
                clock.centre,
                local_numbers(f"{workspace.playback.time:.2f} s"),
                bold=True,
                anchor=0.5 + 0.5j,
            )
            imgui.same_line(PADDING + _LEFT)
            chosen = workspace.selected_part.keyframes if workspace.selected_vehicle is not None else ()
            ruler = self.axis.ruler(gui, workspace.playback, [key.t for key in chosen])
            imgui.begin_child("rows", (0, max(rows, 1) * ROW))
            if rows:
                self._tracks.draw(_LEFT)
            imgui.end_child()
            self._key_buttons()
            imgui.same_line(PADDING + _LEFT)
            speed_graph.speed_graph(workspace, self.axis)
            if self.axis.start <= workspace.playback.time <= self.axis.end + 1e-6:
                head, accent = (
                    complex(self.axis.x_of(workspace.playback.time), ruler.low.imag),
                    theme.packed(theme.ACCENT),
                )
                painter.add_line(vec(head), (head.real, imgui.get_item_rect_max().y), accent, 2)
                painter.add_triangle_filled(vec(head - 7), vec(head + 7), vec(head + 9j), accent)

    def _key_buttons(self) -> None:
        workspace, gui, vehicle = self._workspace, self._workspace.gui, self._workspace.selected_vehicle
        any_keys = bool(workspace.selected_keys)
        tip = tr("Add a key at the playhead (K), or double-click a track")
        if (
            button(gui, "add key", f"{icons.ADD} {tr('Key')}", tip, height=28, enabled=vehicle is not None)
            and vehicle is not None
        ):
            actions.add_key(workspace, vehicle, workspace.playback.time)
        for name, icon, tip, enabled, action in (
            ("copy keys", icons.COPY, tr("Copy the selected keys (Ctrl+C)"), any_keys, actions.copy_keys),
            (
                "paste keys",
                icons.PASTE,
                tr("Paste them at the playhead (Ctrl+V)"),
                bool(workspace.copied),
                actions.paste_keys,
            ),
            (
                "delete keys",
                icons.DELETE,
                tr("Delete the selected keys (Delete)"),
                any_keys,
                actions.delete_selection,
            ),
        ):
            imgui.same_line(0, 4)
            if button(gui, name, icon, tip, height=28, enabled=enabled):
                action(workspace)
        imgui.same_line(0, 4)
        event_button(workspace, icons.WARNING)
