"""What every screen shares, and the way from one screen to the next."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from imgui_bundle import imgui

from game.errors import CrashlabError
from game.render.display import Display
from game.system_language import system_language
from game.ui.app.settings import Settings
from game.ui.app.spare_memory import give_back_spare_memory
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.widgets import button, dialog, text
from game.waiting import MAY_CANCEL, setting
from game.words import tr, use_language

if TYPE_CHECKING:
    from game.formats.storage.document import Document


class Screen:
    magnified = False  # whether it wants the largest type that fits

    def frame(self) -> None:
        """Reads the input, moves on by `gui.elapsed` and draws."""

    def leave(self) -> None:
        """Called when another screen takes over."""

    def drop(self, path: Path) -> None:
        """A file was dropped on the window."""

    def may_quit(self) -> bool:
        return True


class SaveRequest(NamedTuple):
    under_new_name: bool


@dataclass
class Shell:
    display: Display
    gui: Gui
    settings: Settings
    screen: Screen = field(default_factory=Screen)
    problem: str | None = None  # shown over any screen until it is dismissed
    running: bool = True
    document: "Document | None" = None  # the one last edited
    save_request: SaveRequest | None = None  # for that document
    guard: Callable[[], bool] | None = None  # may it quit, for a screen that waits behind this one

    def go(self, screen: Screen) -> None:
        self.screen.leave()
        self.screen = screen
        self.gui.restart_animations()
        give_back_spare_memory()

    def speak(self) -> None:
        """The language that the settings name."""
        try:
            use_language(self.settings.language or system_language())
        except ValueError as error:
            self.problem = str(error)

    def quit(self) -> None:
        self.running = False

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turns an error that the user can put right into a dialog."""
        try:
            with setting(MAY_CANCEL, True):
                yield
        except CrashlabError as error:
            self.problem = str(error)

    def show_problem(self) -> None:
        if self.problem is None:
            return
        title = tr("That didn't work")
        for _ in dialog(self.gui, "problem", f"{icons.WARNING}  {title}", 620):
            text(self.gui, self.problem or "", wrap=True)
            imgui.spacing()
            pressed = imgui.is_key_pressed(imgui.Key.escape) or imgui.is_key_pressed(imgui.Key.enter, False)
            confirmed = pressed and not imgui.is_window_appearing()  # not by the Enter that caused it
            if button(self.gui, "dismiss", tr("OK"), colour=theme.ACCENT, width=90) or confirmed:
                self.problem = None
                imgui.close_current_popup()
