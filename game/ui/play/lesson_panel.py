"""What went wrong, what the careful driver did, and questions whose answers wait for a click."""

from contextlib import suppress

from imgui_bundle import imgui

from game.errors import CrashlabError
from game.ui.play.tool import Tool
from game.ui.play.viewing import Take, Viewing
from game.ui.toolkit import icons, theme
from game.ui.toolkit.widgets import button, text
from game.words import tr, tr_later


class LessonPanel(Tool):
    id = "lesson"
    title = tr_later("Lesson")
    icon = icons.LESSON
    key = "L"
    tip = tr_later("What went wrong, and questions for the class")

    def __init__(self, viewing: Viewing) -> None:
        super().__init__(viewing)
        self._answered: set[int] = set()
        self._sides: dict[bool, Take] = {}

    def open(self) -> None:
        viewing = self.viewing
        self._sides = {False: viewing.quiet_take(viewing.crash)}
        with suppress(CrashlabError):  # a missing twin is reported when it is asked for
            if viewing.twin:
                self._sides[True] = viewing.quiet_take(viewing.twin)

    def draw(self) -> None:
        gui, viewing = self.gui, self.viewing
        scripts = {side: take.script(viewing.units) for side, take in self._sides.items()}
        crash = scripts[False]
        parts = (
            (f"{icons.CRASH}  {tr('What went wrong')}", theme.DANGER, crash.went_wrong),
            (
                f"{icons.SHIELD}  {tr('The careful driver')}",
                theme.SAFE,
                True in scripts and scripts[True].careful_driver,
            ),
            (f"{icons.LESSON}  {tr('The habit')}", theme.ACCENT, crash.careful_driver),
        )
        for heading, colour, words in parts:
            if words:
                text(gui, heading, colour, bold=True)
                text(gui, words, wrap=True)
                imgui.spacing()
        for index, (ask, answer) in enumerate(crash.questions):
            imgui.separator()
            text(gui, f"{index + 1}. {ask}", bold=True, wrap=True)
            if index in self._answered:
                text(gui, answer, theme.SKY, wrap=True)
            elif button(gui, f"answer:{index}", tr("Show the answer"), height=26):
                self._answered.add(index)
        if not (crash.questions or any(words for *_, words in parts)):
            text(
                gui,
                tr("This scene has no lesson yet. Write one in the editor's side panel."),
                theme.MUTED,
                wrap=True,
            )
