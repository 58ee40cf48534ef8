"""The play screen's bars: the title, the view, and the rail of teaching tools."""

from typing import Protocol

from imgui_bundle import imgui

from game.render.cameras.views import View
from game.ui.app import options_panel
from game.ui.app.shell import Screen
from game.ui.play.cameras import Cameras
from game.ui.play.tool import Tool
from game.ui.play.viewing import Viewing
from game.ui.toolkit import icons, theme
from game.ui.toolkit.theme import MARGIN, PADDING
from game.ui.toolkit.widgets import BUTTON_HEIGHT, button, fill, hotspot, panel
from game.words import tr, tr_later

BELOW_BAR = 2 * MARGIN + BUTTON_HEIGHT + 2 * PADDING - 4
_TILE = 58 + 46j
RAIL_WIDTH = _TILE.real + 12
VIEWS: dict[View, tuple[str, str]] = {
    "orbit": (icons.ORBIT, tr_later("Orbit (1). Drag to turn, scroll to zoom, Shift-drag to pan.")),
    "top": (icons.TOP_DOWN, tr_later("Top-down (2). Drag to pan, scroll to zoom.")),
    "chase": (icons.CHASE, tr_later("Chase (3). Again for the next vehicle.")),
    "driver": (icons.SEAT, tr_later("The driver's seat (4). Again for the next vehicle.")),
    "witness": (icons.PERSON, tr_later("A witness (5). Again to choose where they stand.")),
    "director": (icons.DIRECTOR, tr_later("Director (6): frames the action, and replays the impact slowly.")),
    "inside": (icons.INSIDE, tr_later("Inside (7): the vehicle cut open. Again for the next vehicle.")),
}


class Controlled(Protocol):
    """What the bars' buttons act on."""

    viewing: Viewing
    cameras: Cameras
    editor: Screen | None
    tools: list[Tool]
    tool: Tool | None

    def back(self) -> None: ...
    def edit(self) -> None: ...
    def play_side(self, defensive: bool) -> None: ...
    def pick(self, tool: Tool) -> None: ...
    def present(self) -> None: ...


class Bars:
    def __init__(self, screen: Controlled) -> None:
        self._screen, self._viewing, self._gui = screen, screen.viewing, screen.viewing.gui
        self.options_open = False

    def draw(self, shown: bool) -> None:
        gui, right, width = self._gui, self._gui.size.real - MARGIN, options_panel.WIDTH
        for _ in panel(gui, "title", complex(MARGIN, MARGIN), 0j, -90j, shown):
            self._title()
        for _ in panel(gui, "views", complex(right, MARGIN), 1 + 0j, -90j, shown):
            self._views()
        imgui.push_style_var(imgui.StyleVar_.window_padding, (6, 6))
        imgui.push_style_var(imgui.StyleVar_.item_spacing, (0, 2))
        for _ in panel(gui, "rail", complex(right, BELOW_BAR), 1 + 0j, 100, shown and not self.options_open):
            self._rail()
        imgui.pop_style_var(2)
        room = gui.size.imag - 2 * BELOW_BAR + 6
        for _ in panel(
            gui,
            "options-panel",
            complex(right, BELOW_BAR),
            1 + 0j,
            width + 30,
            self.options_open,
            width,
            room,
        ):
            if options_panel.options_panel(gui, self._viewing.settings):
                self._viewing.refresh()

    def _title(self) -> None:
        gui, screen, viewing = self._gui, self._screen, self._viewing
        if button(gui, "back", icons.BACK, tr("Back (Esc)")):
            screen.back()
        imgui.same_line(0, 12)
        title = gui.shortened(
            viewing.crash.title or tr("Untitled"), min(gui.size.real - 890, 340), theme.HEADING, True
        )
        _, rect = hotspot(
            gui, "name", complex(gui.measure(title, theme.HEADING, True).real + 8, BUTTON_HEIGHT)
        )
        middle = complex(rect.low.real, rect.centre.imag)
        gui.write(imgui.get_window_draw_list(), middle, title, size=theme.HEADING, bold=True, anchor=0.5j)
        if viewing.is_changed:
            imgui.same_line()
            if button(
                gui,
                "as it was",
                f"{icons.UNDO}  {tr('Changed: put it back')}",
                tr("A what-if or a drive is on show"),
                theme.ACCENT,
            ):
                screen.play_side(viewing.defensive)
            return
        twin = tr("Safely seated") if viewing.crash.lesson.is_about_seating else tr("Defensive")
        sides = (
            ("crash", f"{icons.CRASH}  {tr('Crash')}", theme.DANGER),
            ("twin", f"{icons.SHIELD}  {twin}", theme.SAFE),
        )
        for defensive, (name, label, colour) in enumerate(sides if viewing.crash.defensive else ()):
            imgui.same_line()
            if button(
                gui,
                name,
                label,
                tr("Switch between the two (D)"),
                colour if defensive == viewing.defensive else None,
            ):
                screen.play_side(bool(defensive))

    def _lit_button(self, name: str, icon: str, tip: str, on: bool, gap: float = -1) -> bool:
        clicked = button(self._gui, name, icon, tip, theme.ACCENT if on else None)
        imgui.same_line(0, gap)
        return clicked

    def _views(self) -> None:
        screen = self._screen
        if self._lit_button(
            "edit", f"{icons.EDIT}  {tr('Edit')}", tr("Change this scene in the editor (E)"), False, 14
        ):
            screen.edit()
        for view, (icon, tip) in VIEWS.items():
            if self._lit_button(f"view:{view}", icon, tr(tip), view == self._viewing.viewpoint.view, 2):
                screen.cameras.set_view(view)
        if self._lit_button(
            "follow", icons.FOLLOW, tr("Follow the action (F)"), screen.cameras.rig.following, 14
        ):
            screen.cameras.rig.follow()
        self.options_open ^= self._lit_button(
            "options", icons.SETTINGS, tr("Components, captions and units"), self.options_open
        )

    def _rail(self) -> None:
        screen = self._screen
        for tool in screen.tools:
            tip = f"{tr(tool.tip)} ({tool.key})"
            if self._tile(tool.id, tr(tool.title), tool.icon, tip, tool is screen.tool):
                screen.pick(tool)
        tip = tr("Full screen and step by step, for a class (P or F5)")
        if self._tile("present", tr("Present"), icons.PRESENT, tip, False):
            screen.present()

    def _tile(self, name: str, title: str, icon: str, tip: str, on: bool) -> bool:
        gui, painter = self._gui, imgui.get_window_draw_list()
        clicked, rect = hotspot(gui, f"tool:{name}", _TILE, "" if on else tip)
        if on or imgui.is_item_hovered():
            fill(rect, theme.ACCENT if on else theme.HOVER, rounding=8)
        ink = theme.NIGHT if on else theme.TEXT
        gui.write(painter, rect.centre - 8j, icon, ink, 19, anchor=0.5 + 0.5j)
        gui.write(painter, rect.centre + 13j, title, ink, 13, True, 0.5 + 0.5j, width=_TILE.real + 8)
        return clicked
