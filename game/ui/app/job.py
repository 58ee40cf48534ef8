"""Long work that the window does a little of in each frame, behind a progress bar that can cancel it."""

import time
from collections.abc import Callable, Generator
from typing import Any

from imgui_bundle import imgui

from game.ui.app.shell import Shell
from game.ui.toolkit import theme
from game.ui.toolkit.gui import Gui, Rect
from game.ui.toolkit.widgets import button, dialog, fill, hotspot
from game.words import tr


class Job:
    def __init__(
        self,
        title: str,
        work: Generator[float, None, Any],
        then: Callable[[Any], None],
        slice_time: float = 0.12,
    ) -> None:
        self.title, self.progress, self.is_running = title, 0.0, True
        self._work, self._then, self._slice_time = work, then, slice_time

    def cancel(self) -> None:
        self._work.close()
        self.is_running = False

    def advance(self, shell: Shell) -> None:
        with shell.reporting():
            self.step()

    def step(self) -> None:
        deadline = time.perf_counter() + self._slice_time
        self.is_running = False  # as it stays if it ends or fails
        try:
            self.progress = next(self._work)
            while time.perf_counter() < deadline:
                self.progress = next(self._work)
            self.is_running = True
        except StopIteration as done:
            self._then(done.value)

    def bar(self, gui: Gui) -> None:
        """With its button to cancel."""
        _, rect = hotspot(gui, "progress", complex(imgui.get_content_region_avail().x - 86, 28))
        fill(Rect(rect.low + 9j, rect.high - 9j), theme.HOVER, rounding=5)
        fill(
            Rect(rect.low + 9j, rect.low + complex(self.progress * rect.size.real, 19)),
            theme.ACCENT,
            rounding=5,
        )
        imgui.same_line()
        if button(gui, "job:cancel", tr("Cancel"), width=80, height=28):
            self.cancel()

    def dialog(self, shell: Shell) -> None:
        """Call in each frame while it is running."""
        for _ in dialog(
            shell.gui, "job", tr("{task}: {progress:.0%}").format(task=self.title, progress=self.progress)
        ):
            self.bar(shell.gui)
            if imgui.is_key_pressed(imgui.Key.escape):
                self.cancel()
            if self.is_running:
                self.advance(shell)
            if not self.is_running:
                imgui.close_current_popup()
