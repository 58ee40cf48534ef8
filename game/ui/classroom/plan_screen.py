"""Putting a lesson together: its steps in order on the left, and the chosen one on the right."""

from collections.abc import Callable, Generator
from pathlib import Path

from imgui_bundle import imgui

from game.classroom.plan import LONGEST_LINE, MOST_STEPS, STEPS, Crash, Plan, Step
from game.formats.storage.part_file import save_part
from game.scenario.file.loading import load
from game.ui.app.cards import card
from game.ui.app.errands import Errands
from game.ui.app.file_dialog import file_name
from game.ui.app.navigation import Navigation
from game.ui.app.saving import ask_to_save
from game.ui.app.shell import Screen
from game.ui.classroom.step_fields import step_fields
from game.ui.toolkit import fields, icons, theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.theme import MARGIN
from game.ui.toolkit.widgets import FIXED, button, fill, hotspot
from game.words import tr

_LIST, _TOP, _ADDING = 480.0, 66.0, 92.0
_ICONS = {
    "slide": icons.PRESENT,
    "question": icons.HAND,
    "crash": icons.CRASH,
    "lab": icons.LAB,
    "drive": icons.DRIVE,
    "homework": icons.HOMEWORK,
}


class PlanScreen(Screen):
    def __init__(self, navigator: Navigation, plan: Plan, path: Path | None) -> None:
        self._navigator, self._shell, self._gui = navigator, navigator.shell, navigator.shell.gui
        self.plan, self._saved, self._path, self.chosen = plan, plan, path, 0
        self._errands = Errands(self._shell)
        self._leaving: Callable[[], None] | None = None
        self._deleted: list[tuple[int, Step]] = []

    def may_quit(self) -> bool:
        self._leave(self._shell.quit)
        return not self._shell.running

    def _leave(self, then: Callable[[], None]) -> None:
        if self.plan == self._saved:
            then()
        else:
            self._leaving = then

    def frame(self) -> None:
        gui = self._gui
        imgui.get_background_draw_list().add_rect_filled((0, 0), vec(gui.size), theme.packed(theme.NIGHT))
        imgui.set_next_window_pos((0, 0))
        imgui.set_next_window_size(vec(gui.size))
        imgui.begin("plan", None, FIXED | imgui.WindowFlags_.no_background | imgui.WindowFlags_.no_scrollbar)
        self._bar()
        corner, height = complex(MARGIN, _TOP), gui.size.imag - _TOP - MARGIN
        for width in card(gui, "steps", corner, complex(_LIST, height - _ADDING - 8)):
            self._steps(width)
        for width in card(gui, "adding", corner + 1j * (height - _ADDING), complex(_LIST, _ADDING)):
            self._adding(width)
        for _ in card(
            gui, "step", corner + _LIST + 8, complex(gui.size.real - _LIST - 8 - 2 * MARGIN, height)
        ):
            imgui.push_id(self.chosen)
            self._put(step_fields(gui, self.plan.steps[self.chosen], self._pick_a_scene))
            imgui.pop_id()
            self._errands.say_what_was_saved()
        imgui.end()
        if not self._errands.dialogs() and (then := self._leaving):
            answer = ask_to_save(gui, self.plan.title or tr("Untitled"))
            self._leaving = None if answer else then
            if answer == "save":
                self._save(then)
            elif answer == "discard":
                then()
        if gui.pressed(imgui.Key.s, imgui.Key.mod_ctrl, typing=True):
            self._save()

    def _bar(self) -> None:
        gui = self._gui
        imgui.set_cursor_screen_pos((MARGIN, MARGIN))
        if button(gui, "back", icons.BACK, tr("Back")):
            self._leave(self._navigator.home)
        imgui.set_cursor_screen_pos((MARGIN + 44, MARGIN + 5))
        imgui.begin_child("name", (_LIST - 44, 30))
        if (typed := fields.words(gui, "title", "", self.plan.title, tr("The lesson's title"))) is not None:
            self.plan = self.plan.model_copy(update={"title": typed[:LONGEST_LINE]})
        imgui.end_child()
        imgui.set_cursor_screen_pos((MARGIN + _LIST + 8, MARGIN))
        if button(gui, "teach", f"{icons.PRESENT}  {tr('Teach it from this step')}", colour=theme.ACCENT):
            self._navigator.teach(self.plan, self, self.chosen)
        imgui.same_line()
        if button(
            gui,
            "save",
            f"{icons.SAVE}  {tr('Save')}",
            tr("Save (Ctrl+S). With Shift, save under another name."),
        ):
            self._save(asks=imgui.get_io().key_shift)
        imgui.same_line()
        if button(
            gui, "slides", f"{icons.EXPORT}  PowerPoint", tr("With a video of each crash and each lab")
        ):
            self._errands.save("PowerPoint", file_name(self.plan.title, ".pptx"), self._slides)
        imgui.same_line()
        if self._deleted and button(gui, "undelete", f"{icons.UNDO}  {tr('Put the step back')}"):
            self._insert(*self._deleted.pop())

    def _steps(self, width: float) -> None:
        gui, painter = self._gui, imgui.get_window_draw_list()
        for at, step in enumerate(self.plan.steps):
            is_chosen = at == self.chosen
            room = width - 3 * 34 * is_chosen
            clicked, rect = hotspot(gui, f"step:{at}", complex(room, 28))
            if is_chosen or imgui.is_item_hovered():
                fill(rect, theme.HOVER if is_chosen else theme.RAISED, rounding=7)
            gui.write(painter, rect.low + 18 + 14j, _ICONS[step.kind], theme.ACCENT, anchor=0.5 + 0.5j)
            gui.write(painter, rect.low + 38 + 14j, step.title, anchor=0.5j, width=room - 44)
            if is_chosen and self._arranges(at):
                return
            if clicked:
                self.chosen = at

    def _arranges(self, at: int) -> bool:
        gui, steps = self._gui, list(self.plan.steps)
        for name, icon, tip, goal, enabled in (
            ("earlier", icons.UP, tr("Earlier"), at - 1, at > 0),
            ("later", icons.DOWN, tr("Later"), at + 1, at < len(steps) - 1),
            ("delete", icons.DELETE, tr("Delete"), None, len(steps) > 1),
        ):
            imgui.same_line()
            if button(gui, name, icon, tip, height=28, enabled=enabled):
                step = steps.pop(at)
                self.plan, self.chosen = self.plan.model_copy(update={"steps": tuple(steps)}), max(at - 1, 0)
                if goal is None:
                    self._deleted.append((at, step))
                else:
                    self._insert(goal, step)
                return True
        return False

    def _insert(self, at: int, step: Step) -> None:
        steps, self.chosen = self.plan.steps, min(at, len(self.plan.steps))
        self.plan = self.plan.model_copy(update={"steps": (*steps[:at], step, *steps[at:])})

    def _put(self, step: Step) -> None:
        steps, at = self.plan.steps, self.chosen
        if step is not steps[at]:
            self.plan = self.plan.model_copy(update={"steps": (*steps[:at], step, *steps[at + 1 :])})

    def _adding(self, width: float) -> None:
        has_room = len(self.plan.steps) + len(self._deleted) < MOST_STEPS
        for at, (name, kind) in enumerate(STEPS.items()):
            if at % 3:
                imgui.same_line()
            label = f"{icons.ADD}  {tr(kind.label)}"
            if button(self._gui, f"add:{name}", label, width=(width - 12) / 3, height=30, enabled=has_room):
                self._insert(self.chosen + 1, kind.model_validate({"kind": name}))

    def _pick_a_scene(self) -> None:
        def chosen(path: Path) -> None:
            if isinstance(step := self.plan.steps[self.chosen], Crash):
                self._put(step.holding(load(path)))

        self._errands.open(tr("Use a scene of my own"), ".json", chosen)

    def _save(self, then: Callable[[], None] = lambda: None, asks: bool = False) -> None:
        def write(path: Path) -> None:
            save_part(self.plan, path)
            self._saved, self._path = self.plan, path
            self._shell.settings.remember(path)
            self._errands.saved = path
            then()

        if self._path and not asks:
            with self._shell.reporting():
                write(self._path)
            return
        name = self._path.name if self._path else file_name(self.plan.title, ".json")
        self._shell.settings.last_folder = (
            self._path.parent if self._path else self._shell.settings.last_folder
        )
        self._errands.save(tr("Save the lesson"), name, write)

    def _slides(self, path: Path) -> Generator[float, None, None]:
        from game.share.slides import looks_for, save_slides

        display, settings = self._shell.display, self._shell.settings
        return save_slides(
            display.gl, self.plan, looks_for(display, settings.units), settings.keeps_left, path
        )
