"""The start screen's page for teachers: lessons, labs and homework."""

from imgui_bundle import imgui

from game.classroom.labs import LABS
from game.classroom.plan import LESSON_NAMES, Plan, Words, lesson_file, load_plan
from game.scenario.file.library import has_words
from game.scenario.file.translation import words_in
from game.ui.app.cards import card
from game.ui.app.homework import HomeworkDesk
from game.ui.app.navigation import Navigation
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.widgets import button, text
from game.words import tr

_SIDE, _GAP, _HEADING = 320.0, 12.0, 32.0


class Teaching:
    def __init__(self, navigator: Navigation) -> None:
        self._navigator, self._gui, self.desk = navigator, navigator.shell.gui, HomeworkDesk(navigator.shell)
        self._plans = {name: load_plan(lesson_file(name)) for name in LESSON_NAMES}

    def draw(self, corner: complex, size: complex) -> None:
        gui, navigator, width = self._gui, self._navigator, size.real - _SIDE - _GAP
        each = complex((width - _GAP) / 2, min((size.imag - 2 * _HEADING - 3 * _GAP) / 3.3, 190))
        gui.write(imgui.get_window_draw_list(), corner + 3j, tr("Lessons of 45 minutes"), size=19, bold=True)
        imgui.set_cursor_screen_pos(vec(corner + width - 220))
        if button(gui, "new lesson", f"{icons.ADD}  {tr('Make your own lesson')}", width=220, height=26):
            navigator.plan(Plan(steps=(Words(kind="slide"),)))
        for at, (name, plan) in enumerate(self._plans.items()):
            low = corner + complex(at % 2 * (each.real + _GAP), _HEADING + at // 2 * (each.imag + _GAP))
            for inner in card(gui, name, low, each, icons.LESSON, plan.title, plan.description):
                if button(
                    gui,
                    f"teach:{name}",
                    f"{icons.PRESENT}  {tr('Teach it')}",
                    colour=theme.ACCENT,
                    width=inner / 2 - 3,
                ):
                    navigator.teach(plan)
                imgui.same_line()
                if button(
                    gui, f"plan:{name}", f"{icons.EDIT}  {tr('Change or export')}", width=inner / 2 - 3
                ):
                    navigator.plan(plan)
        top = corner + 1j * (_HEADING + 2 * (each.imag + _GAP))
        self._labs(top, complex(width, (corner + size - top).imag))
        for _ in card(gui, "homework", corner + width + _GAP, complex(_SIDE, size.imag)):
            text(gui, f"{icons.HOMEWORK}  {tr('Homework')}", size=theme.HEADING, bold=True)
            self.desk.draw()

    def _labs(self, corner: complex, size: complex) -> None:
        gui, each = self._gui, complex((size.real - 3 * _GAP) / 4, min(size.imag - _HEADING, 200))
        gui.write(imgui.get_window_draw_list(), corner + 3j, tr("Labs"), size=19, bold=True)
        for at, (name, lab) in enumerate(LABS.items()):
            low = corner + complex(at * (each.real + _GAP), _HEADING)
            for inner in card(gui, f"lab {name}", low, each, "", tr(lab.title), tr(lab.question)):
                if button(gui, f"lab:{name}", f"{icons.LAB}  {tr('Open')}", colour=theme.SKY, width=inner):
                    self._navigator.lab(name)

    def matches(self, search: str, corner: complex, width: float) -> float:
        """A button for each lab and lesson that has those words. Returns the height that they take."""
        gui = self._gui
        labs = [
            name for name, lab in LABS.items() if has_words(f"{tr(lab.title)} {tr(lab.question)}", search)
        ]
        plans = [name for name, plan in self._plans.items() if has_words(" ".join(words_in(plan)), search)]
        found = [*((icons.LAB, tr(LABS[each].title), each) for each in labs)]
        found += [(icons.LESSON, self._plans[each].title, each) for each in plans]
        for at, (icon, title, name) in enumerate(found):
            imgui.set_cursor_screen_pos(vec(corner + complex(at % 4 * width / 4, at // 4 * 44)))
            if button(gui, f"found:{name}", f"{icon}  {title}", colour=theme.SKY, width=width / 4 - 8):
                if name in LABS:
                    self._navigator.lab(name)
                else:
                    self._navigator.teach(self._plans[name])
        return 44.0 * -(-len(found) // 4)
