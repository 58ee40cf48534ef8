"""Watching a scenario. The panels slide away while it plays, and come back when the mouse moves."""

from pathlib import Path

from imgui_bundle import imgui

from game.scenario.scenario import Scenario
from game.teaching.inside import side_titles, starts_inside
from game.teaching.slides import did_not_see
from game.ui.app.navigation import Navigation
from game.ui.app.saving import save_keys
from game.ui.app.shell import Screen
from game.ui.app.transport import SPEEDS, playback_keys, transport
from game.ui.play import momentum_diagram, result_card
from game.ui.play.bars import BELOW_BAR, RAIL_WIDTH, VIEWS, Bars
from game.ui.play.cameras import Cameras
from game.ui.play.captions import draw_captions
from game.ui.play.compare_panel import ComparePanel
from game.ui.play.crash_details import CrashDetails
from game.ui.play.graphs_panel import GraphsPanel
from game.ui.play.inside_panel import InsidePanel
from game.ui.play.lesson_panel import LessonPanel
from game.ui.play.overlays_panel import OverlaysPanel
from game.ui.play.panes import Panes
from game.ui.play.presenter import Presenter
from game.ui.play.share_panel import SharePanel
from game.ui.play.tool import WIDTH, Tool
from game.ui.play.viewing import Viewing
from game.ui.play.what_if_panel import WhatIfPanel
from game.ui.play.wheel import Wheel
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import as_place
from game.ui.toolkit.theme import MARGIN
from game.ui.toolkit.widgets import button, panel, plate, text
from game.words import tr

_LINGER = 1.4  # s that the panels stay after the mouse stops
_ABOVE_TRANSPORT, _WIDE_PANEL = 86.0, 220.0
_TOOLS = (LessonPanel, WhatIfPanel, GraphsPanel, CrashDetails, OverlaysPanel, ComparePanel)


class PlayScreen(Screen):
    def __init__(
        self, navigator: Navigation, crash: Scenario, defensive: bool, editor: Screen | None = None
    ) -> None:
        self._navigator, self.editor = navigator, editor  # to go back to
        self.viewing = viewing = Viewing(navigator.shell, crash, defensive)
        self._gui, self._settings, self.playback = viewing.gui, viewing.settings, viewing.playback
        self._panes, self._idle = Panes(viewing, navigator.scene), 0.0
        self.cameras, self.wheel = Cameras(viewing, self._panes), Wheel(viewing)
        self.rig = self.cameras.rig
        self.tools: list[Tool] = [
            *(kind(viewing) for kind in _TOOLS),
            InsidePanel(viewing, self.cameras),
            self.wheel,
            SharePanel(viewing, self.cameras),
        ]
        self.tool: Tool | None = None
        self.presenter: Presenter | None = None
        self._bars = Bars(self)
        self.playback.playing = True

    def leave(self) -> None:
        self.playback.stop()
        self._stop_presenting()
        if self.viewing.job:
            self.viewing.job.cancel()

    def drop(self, path: Path) -> None:
        if self.editor:
            self.back()
            self.editor.drop(path)
        else:
            self._navigator.open(path)

    def may_quit(self) -> bool:
        self.back()
        return self.editor is None or self.editor.may_quit()

    def back(self) -> None:
        if self.editor:
            self._navigator.shell.go(self.editor)
        else:
            self._navigator.home()

    def edit(self) -> None:
        if self.editor:
            self.back()
        else:
            self._navigator.edit(self.viewing.take.scenario)

    def play_side(self, defensive: bool) -> None:
        with self._navigator.shell.reporting():
            self.viewing.compare(None)
            self.viewing.show_side(defensive)
            self.viewing.play_from(0.0)
            self.tool = None if isinstance(self.tool, ComparePanel) else self.tool
            if self.tool:
                self.tool.open()

    def pick(self, tool: Tool) -> None:
        with self._navigator.shell.reporting():
            if tool is not self.tool:
                tool.open()
            self.tool, self._bars.options_open = None if tool is self.tool else tool, False

    def present(self, in_a_lesson: bool = False) -> None:
        with self._navigator.shell.reporting():
            tools = [
                each for each in self.tools if isinstance(each, WhatIfPanel | GraphsPanel | OverlaysPanel)
            ]
            self.presenter = Presenter(self.viewing, self.cameras, tools, in_a_lesson)
            self.magnified, self._in_a_lesson = True, in_a_lesson

    def _stop_presenting(self) -> None:
        if self.presenter:
            self.presenter.close()
        self.presenter, self.magnified = None, False

    def frame(self) -> None:
        gui, viewing = self._gui, self.viewing
        if not self.wheel.is_driving:
            slows = isinstance(self.tool, InsidePanel) or self.presenter or starts_inside(viewing.crash)
            self.playback.slow_part = viewing.viewpoint.slow_part(viewing.take.run) if slows else None
        self.playback.advance(gui.elapsed)
        if self.wheel.is_driving:
            self.wheel.drive()
            self._panes.lay_out(0)
            self._panes.draw([self.wheel.camera()], set())
            return
        self.cameras.steer()
        if self.presenter:
            self.presenter.frame()
            self._tool_panels(self.presenter.tool, MARGIN, BELOW_BAR - 12, gui.size.imag - BELOW_BAR)
            self._scene(
                self._diagram(False), (MARGIN + WIDTH) * bool(self.presenter.tool), self.presenter.covered
            )
            if self.presenter.is_over:
                self._stop_presenting()
                if self._in_a_lesson:
                    self.back()
        else:
            self.cameras.direct()
            self._scene(*self._panels())
            self._keys()
        if viewing.job and viewing.job.is_running:
            viewing.job.dialog(viewing.shell)
        if viewing.files and not self._navigator.shell.problem and not viewing.files.draw(gui):
            viewing.files = None

    def _panels(self) -> tuple[float, float, float]:
        """Returns how much of the window they cover: on the left, on the right and along the foot."""
        gui, io, take = self._gui, imgui.get_io(), self.viewing.take
        stirred = as_place(io.mouse_delta) != 0 or io.want_capture_mouse or self._bars.options_open
        self._idle = 0.0 if stirred or self.tool else self._idle + gui.elapsed
        shown = not self.playback.playing or self._idle < _LINGER
        self._bars.draw(shown)
        foot, width = (
            complex(gui.size.real / 2, gui.size.imag - MARGIN),
            min(gui.size.real - 2 * MARGIN, 1000),
        )
        for _ in panel(gui, "transport", foot, 0.5 + 1j, 90j, shown, width):
            transport(gui, self.playback, take.watcher)
        right, room = MARGIN + RAIL_WIDTH + 6, gui.size.imag - BELOW_BAR - _ABOVE_TRANSPORT
        self._tool_panels(None if self._bars.options_open else self.tool, right, BELOW_BAR, room)
        alone = len(self._panes.takes) == 1
        has_card = alone and not self.tool and take.is_over(self.playback.time)
        for _ in panel(
            gui,
            "result",
            complex(MARGIN, BELOW_BAR),
            0j,
            -result_card.WIDTH - 30,
            has_card,
            result_card.WIDTH,
        ):
            self._result()
        left = self._diagram(has_card)
        if self.tool and self.tool.is_wide:
            return left, right, _ABOVE_TRANSPORT + _WIDE_PANEL
        return left, (right + WIDTH) * bool(self.tool), _ABOVE_TRANSPORT

    def _tool_panels(self, shown: Tool | None, right: float, top: float, room: float) -> None:
        gui = self._gui
        for tool in self.tools:
            is_open, whole = tool is shown, gui.size.real - right - MARGIN
            if tool.is_wide:
                place = complex(MARGIN, gui.size.imag - _ABOVE_TRANSPORT)
                opened = panel(gui, tool.id, place, 1j, 400j, is_open, whole, room)
            else:
                place, width = complex(gui.size.real - right, top), whole if tool.fills_screen else WIDTH
                opened = panel(gui, tool.id, place, 1 + 0j, width + right, is_open, width, room)
            for _ in opened:
                tool.draw()

    def _diagram(self, has_card: bool) -> float:
        """Returns how much of the left of the window it and the result cover."""
        gui, take, alone = self._gui, self.viewing.take, len(self._panes.takes) == 1
        has_diagram = alone and "diagram" in self._settings.overlays and len(take.run.collisions) > 0
        place = complex(MARGIN, gui.size.imag - _ABOVE_TRANSPORT) if has_card else complex(MARGIN, BELOW_BAR)
        for _ in (
            panel(gui, "diagram", place, 1j * has_card, -380, has_diagram, momentum_diagram.WIDTH)
            if has_diagram
            else ()
        ):
            momentum_diagram.momentum_diagram(gui, take.run, self.rig.camera.yaw, self.viewing.units)
        return (MARGIN + result_card.WIDTH) * (has_card or has_diagram)

    def _scene(self, left: float, right: float, covered_foot: float) -> None:
        gui, panes, viewing = self._gui, self._panes, self.viewing
        panes.lay_out(gui.ease("covered", right / 100) * 100)
        covered_foot = gui.ease("covered foot", covered_foot / 100) * 100
        panes.draw(self.cameras.update(left, right, covered_foot), self._settings.overlays)
        self.cameras.label(panes.rects[0].high.real if len(panes.rects) > 1 else gui.size.real / 2)
        has_room = not (self.presenter.is_waiting if self.presenter else self.tool and self.tool.is_wide)
        titles = side_titles([each.scenario for each in panes.takes]) if len(panes.takes) > 1 else [""]
        size = 26 if self.presenter else 19
        for take, rect, title in zip(panes.takes, panes.rects, titles):
            low, high = max(rect.low.real, left), min(rect.high.real, gui.size.real - right)
            middle, width = (low + high) / 2, high - low - 2 * MARGIN
            if has_room:
                foot = complex(middle, gui.size.imag - (2 * MARGIN if self.presenter else _ABOVE_TRANSPORT))
                draw_captions(
                    viewing, take, foot, width, size, bool(self.presenter) or self._settings.sound_captions
                )
            if title and viewing.seating_compared is not None:
                plate(gui, complex(middle, BELOW_BAR + 40), title, theme.TEXT, 28, width)
            elif title:
                title = gui.shortened(title, width - 110, 18, True)
                plate(gui, complex(middle, BELOW_BAR + 32), title, theme.TEXT, 18, width)
                if take.is_over(self.playback.time):
                    plate(
                        gui,
                        complex(middle, BELOW_BAR + 66),
                        *result_card.verdict(take, viewing.units),
                        15,
                        width,
                    )

    def _keys(self) -> None:
        gui = self._gui
        playback_keys(gui, self.playback)
        if gui.pressed(imgui.Key.s):
            speeds = list(SPEEDS)
            self.playback.speed = speeds[speeds.index(self.playback.speed) - 1]
            self._idle = 0.0
        if gui.pressed(imgui.Key.c):
            self.cameras.set_view("top" if self.viewing.viewpoint.view == "orbit" else "orbit")
        for number, view in enumerate(VIEWS, 1):
            if gui.pressed(getattr(imgui.Key, f"_{number}")):
                self.cameras.set_view(view)
        if gui.pressed(imgui.Key.e):
            self.edit()
        if self.editor and save_keys(self._navigator.shell):
            self.back()
        if gui.pressed(imgui.Key.f):
            self.rig.follow()
        if gui.pressed(imgui.Key.d) and self.viewing.crash.defensive:
            self.play_side(not self.viewing.defensive)
        if (
            gui.pressed(imgui.Key.p)
            or gui.pressed(imgui.Key.f5)
            or gui.pressed(imgui.Key.f5, imgui.Key.mod_shift)
        ):
            self.present()
        for tool in self.tools:
            if gui.pressed(getattr(imgui.Key, tool.key.lower())):
                self.pick(tool)
        if gui.pressed(imgui.Key.escape):
            if self._bars.options_open or self.tool:
                self._bars.options_open, self.tool = False, None
            else:
                self.back()

    def _result(self) -> None:
        gui, viewing = self._gui, self.viewing
        result_card.result_card(gui, viewing.take, viewing.units)
        if viewing.original.description and not viewing.is_changed:
            text(gui, viewing.original.description[:400], theme.MUTED, wrap=True)
            imgui.spacing()
        width = result_card.WIDTH - 2 * theme.PADDING
        if (
            viewing.viewpoint.view != "driver"
            and viewing.take.driver is not None
            and did_not_see(viewing.take.run)
        ):
            label = f"{icons.SEAT}  {tr('What the driver saw')}"
            if button(gui, "from-the-seat", label, width=width):
                self.cameras.set_view("driver")
                viewing.play_from(0.0)
        if viewing.crash.defensive:
            if viewing.defensive:
                label = f"{icons.CRASH}  {tr('See the crash')}"
            elif viewing.crash.lesson.is_about_seating:
                label = f"{icons.SHIELD}  {tr('See everyone safely seated')}"
            else:
                label = f"{icons.SHIELD}  {tr('See the defensive driver')}"
            colour = None if viewing.defensive else theme.SAFE
            if button(gui, "other-side", label, colour=colour, width=width):
                self.play_side(not viewing.defensive)
