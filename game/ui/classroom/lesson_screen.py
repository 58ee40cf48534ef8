"""A lesson on the projector. Each step is a slide, from which a crash, a lab or a drive opens and returns."""

from collections.abc import Callable

from imgui_bundle import imgui

from game.classroom.labs import LABS
from game.classroom.plan import Ask, Crash, Drive, Experiment, Homework, Plan, Step
from game.ui.app.clicker import clicks
from game.ui.app.homework import HomeworkDesk
from game.ui.app.navigation import Navigation
from game.ui.app.shell import Screen
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.hands import show_of_hands
from game.ui.toolkit.theme import MARGIN
from game.ui.toolkit.widgets import FIXED, button, panel, text
from game.words import tr

_SIDES, _TOP, _FOOT = 70.0, 56.0, 76.0


class LessonScreen(Screen):
    magnified = True

    def __init__(self, navigator: Navigation, plan: Plan, end: Callable[[], None], first: int = 0) -> None:
        self._navigator, self._gui, self.plan, self._end = navigator, navigator.shell.gui, plan, end
        self.desk = HomeworkDesk(navigator.shell)
        self.hands: dict[int, list[int]] = {}
        self._shows_notes = False
        self._go(first)

    @property
    def step(self) -> Step:
        return self.plan.steps[self.number]

    def _go(self, number: int) -> None:
        self.number = min(max(number, 0), len(self.plan.steps) - 1)
        self.is_done = not isinstance(
            self.step, Ask | Crash | Experiment | Drive
        )  # its reveal, or its activity
        if isinstance(self.step, Homework):
            self.desk.lab = self.step.lab

    def resume(self) -> None:
        """After an activity."""
        self._navigator.shell.display.fill_screen(True)
        if self.is_done and self.number < len(self.plan.steps) - 1:
            self._go(self.number + 1)

    def _go_on(self) -> None:
        navigator, step = self._navigator, self.step
        if self.is_done:
            if self.number == len(self.plan.steps) - 1:
                self._end()
            self._go(self.number + 1)
            return
        self.is_done = True
        if isinstance(step, Crash):
            navigator.present(step.crash)
        elif isinstance(step, Experiment):
            navigator.lab(step.lab)
        elif isinstance(step, Drive):
            route = navigator.shell.settings.as_here(step.route)
            if step.game == "drive":
                navigator.drive(route, step.handicap)
            else:
                navigator.spot_hazards(route)

    def frame(self) -> None:
        gui = self._gui
        imgui.get_background_draw_list().add_rect_filled((0, 0), vec(gui.size), theme.packed(theme.NIGHT))
        done = (self.number + 1) / len(self.plan.steps)
        imgui.get_background_draw_list().add_rect_filled(
            (0, 0), (done * gui.size.real, 5), theme.packed(theme.ACCENT)
        )
        imgui.set_next_window_pos((_SIDES, _TOP))
        imgui.set_next_window_size(vec(gui.size - 2 * _SIDES - 1j * (_TOP + _FOOT)))
        imgui.begin(
            "step",
            None,
            FIXED | imgui.WindowFlags_.no_background | imgui.WindowFlags_.no_bring_to_front_on_focus,
        )
        self._slide()
        imgui.end()
        self._bar()
        notes = self.step.notes or tr("This step has no notes.")
        place = complex(gui.size.real - MARGIN, gui.size.imag - _FOOT)
        for _ in panel(gui, "notes", place, 1 + 1j, 600, self._shows_notes, 520):
            text(gui, notes, theme.SKY, wrap=True)
        self.desk.dialogs()
        on, back = clicks(gui)
        self._shows_notes ^= gui.pressed(imgui.Key.n)
        if on:
            self._go_on()
        elif back:
            self._go(self.number - 1)
        elif gui.pressed(imgui.Key.escape):
            self._end()

    def _slide(self) -> None:
        gui, step = self._gui, self.step
        text(gui, step.title, theme.ACCENT, 42 if len(step.title) < 60 else 32, True, True)
        imgui.spacing()
        about = step.text or (tr(LABS[step.lab].question) if isinstance(step, Experiment) else "")
        if about:
            text(
                gui,
                about,
                size=30 if len(about) < 260 and not isinstance(step, Ask | Homework) else 22,
                wrap=True,
            )
        imgui.spacing()
        if isinstance(step, Ask):
            hands = self.hands.setdefault(self.number, [0] * len(step.choices))
            show_of_hands(gui, step.choices, hands, step.right - 1 if self.is_done else None, 48)
            if self.is_done:
                text(gui, step.why, theme.SAFE, 24, wrap=True)
        elif isinstance(step, Homework):
            imgui.begin_child("desk", (520, 0))
            self.desk.draw()
            imgui.end_child()
        elif isinstance(step, Crash | Experiment | Drive):
            text(gui, tr("Esc comes back to the lesson."), theme.MUTED)

    def _bar(self) -> None:
        gui, step = self._gui, self.step
        for _ in panel(gui, "lesson", complex(gui.size.real - MARGIN, gui.size.imag - 8), 1 + 1j, 90j):
            imgui.align_text_to_frame_padding()
            title = gui.shortened(self.plan.title, 360)
            text(gui, f"{title}    {self.number + 1} / {len(self.plan.steps)}", theme.MUTED, bold=True)
            label = tr("Next") if self.is_done else tr("Reveal") if isinstance(step, Ask) else tr("Start")
            for name, words, tip, action in (
                ("notes", icons.LESSON, tr("The teacher's notes (N)"), self._toggle_notes),
                ("previous", icons.STEP_BACK, tr("Back (Page Up)"), lambda: self._go(self.number - 1)),
                ("next", f"{icons.PLAY}  {label}", tr("On (Page Down or Space)"), self._go_on),
                ("skip", icons.STEP_ON, tr("Skip this step"), lambda: self._go(self.number + 1)),
                ("leave", icons.CLOSE, tr("Stop presenting (Esc)"), self._end),
            ):
                imgui.same_line()
                if button(gui, f"lesson:{name}", words, tip, theme.ACCENT if name == "next" else None):
                    action()

    def _toggle_notes(self) -> None:
        self._shows_notes = not self._shows_notes
