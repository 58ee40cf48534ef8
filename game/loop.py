"""The window's loop: events in, one frame of the current screen out."""

import os
from contextlib import suppress
from pathlib import Path

import pygame

from game.errors import CrashlabError
from game.render.display import Display
from game.scenario.scenario import Scenario
from game.ui.app.long_frame import LongFrame
from game.ui.app.settings import Settings
from game.ui.app.shell import Shell
from game.ui.start.loading import LoadingScreen
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.imgui_input import feed
from game.waiting import WATCHER, Watcher, setting

_FRAMES_PER_SECOND = 60
_WHILE_LOADING = 10  # frames a second; the rest of the time goes to the compiler
_LARGEST = 4.0
_LONGEST_FRAME = 0.2  # s; after a stall, playback carries on from where it was instead of leaping


class App:
    def __init__(
        self,
        scenario: Scenario | Path | None = None,
        size: tuple[int, int] | None = (1280, 720),
        editing: bool = False,
        hidden: bool = False,
    ) -> None:
        display = Display(size, hidden)
        self.shell = Shell(display, Gui(display.gl), Settings.load())
        if self.shell.settings.language and not os.environ.get("CRASHLAB_LANGUAGE"):
            self.shell.speak()
        self.shell.go(LoadingScreen(self.shell, lambda: self._begin(scenario, editing)))

    def _begin(self, scenario: Scenario | Path | None, editing: bool) -> None:
        # These pull in Numba, which must not hold up the first frame.
        from game.components.sound import open_speakers
        from game.ui.navigator import Navigator

        open_speakers()
        self.navigator = Navigator(self.shell)
        self.navigator.home()
        if isinstance(scenario, Path):  # of a lesson or a drive
            self.navigator.open(scenario)
        elif editing:
            self.navigator.edit(scenario)
        elif scenario:
            self.navigator.play(scenario)

    def frame(self, elapsed: float) -> bool:
        """Handles the waiting events, `elapsed` s after the last frame. If it drew, the caller flips."""
        with setting(WATCHER, Watcher(LongFrame(self.shell.display).simulating)):
            return self._frame(elapsed)

    def _frame(self, elapsed: float) -> bool:
        shell, display, gui = self.shell, self.shell.display, self.shell.gui
        events = pygame.event.get()
        gui.fit(
            display.window.size, display.density, _LARGEST if shell.screen.magnified else shell.settings.scale
        )
        for event in events:
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE) and shell.running:
                shell.running = not (shell.screen.may_quit() and (shell.guard is None or shell.guard()))
            elif event.type == pygame.DROPFILE:
                shell.screen.drop(Path(event.file))
            feed(event, gui)
            gui.unchanged_for = 0.0
        gui.begin(min(elapsed, _LONGEST_FRAME))
        shell.screen.frame()
        shell.show_problem()
        if gui.clicked:
            self.navigator.click()
        drew = gui.end(display.pixel_size)
        display.gl.gc()
        return drew

    def close(self) -> None:
        self.shell.screen.leave()
        self.shell.gui.close()
        self.shell.display.close()


def run_window(scenario: Scenario | Path | None, editing: bool = False) -> None:
    app, clock = App(scenario, size=None, editing=editing), pygame.Clock()
    try:
        while app.shell.running:
            loading = isinstance(app.shell.screen, LoadingScreen)
            if app.frame(clock.tick(_WHILE_LOADING if loading else _FRAMES_PER_SECOND) / 1000):
                app.shell.display.window.flip()
    except KeyboardInterrupt:
        pass
    except Exception as error:
        from game.ui.app.rescue import rescue

        said = rescue(app.shell, error)
        with suppress(Exception):  # it may be in no state to
            app.close()
        with suppress(Exception):  # whoever started it from an icon sees no terminal
            pygame.display.message_box("Crashlab", said, "error")
        raise CrashlabError(said) from error
    app.close()
