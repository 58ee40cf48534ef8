"""Presentation mode: the whole screen, large type, and one key to go on."""

from contextlib import suppress

from imgui_bundle import imgui

from game.components.sound import Sound
from game.errors import CrashlabError
from game.render.cameras.views import View
from game.teaching.slides import Slide, slides
from game.ui.play.cameras import Cameras
from game.ui.play.result_card import verdict
from game.ui.play.viewing import Viewing
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.theme import MARGIN
from game.ui.toolkit.widgets import button, panel, text
from game.words import tr

_SLIDE_HEIGHT, _CAPTIONS_HEIGHT = 170.0, 90.0
_KEY = imgui.Key
_ON = (_KEY.page_down, _KEY.right_arrow, _KEY.down_arrow, _KEY.space, _KEY.enter)
_BACK = (_KEY.page_up, _KEY.left_arrow, _KEY.up_arrow, _KEY.backspace)


class Presenter:
    def __init__(self, viewing: Viewing, cameras: Cameras) -> None:
        self._cameras = cameras
        self._viewing, self._gui, twin = viewing, viewing.gui, None
        # A what-if or a drive is presented as it stands.
        self._scenarios = {False: viewing.crash if viewing.defensive else viewing.take.scenario}
        with suppress(CrashlabError):
            if viewing.twin and not viewing.other:
                twin = viewing.quiet_take(viewing.twin).script(viewing.units)
                self._scenarios[True] = viewing.twin
        self.deck = slides(viewing.quiet_take(self._scenarios[False]).script(viewing.units), twin)
        self.number, self.blank, self.is_over = 0, False, False
        self._own_view: View | None = None  # while a slide shows another
        viewing.shell.display.fill_screen(True)
        viewing.is_presenting = True
        self._go(0)

    @property
    def slide(self) -> Slide:
        return self.deck[self.number]

    @property
    def is_waiting(self) -> bool:
        return not self._viewing.playback.playing

    @property
    def covered(self) -> float:
        """How much of the foot of the window its words take."""
        return _SLIDE_HEIGHT if self.is_waiting else _CAPTIONS_HEIGHT

    def close(self) -> None:
        self._viewing.is_presenting = False
        self._viewing.shell.display.fill_screen(False)
        self._viewing.playback.speed = 1.0

    def _go(self, number: int) -> None:
        viewing, self.number = self._viewing, min(max(number, 0), len(self.deck) - 1)
        viewing.defensive = self.slide.defensive
        viewing.show(self._scenarios[self.slide.defensive])
        if self.slide.from_the_seat != (self._own_view is not None):
            view, self._own_view = self._own_view, None if self._own_view else viewing.viewpoint.view
            if (view or "driver") != viewing.viewpoint.view:
                self._cameras.set_view(view or "driver")
        viewing.play_from(self.slide.start, self.slide.speed)
        self._hold_at_end()

    def _hold_at_end(self, now: bool = False) -> None:
        playback = self._viewing.playback
        if now or playback.time >= self.slide.end - playback.stage.recording.dt:
            playback.playing = False
            playback.seek(self.slide.end)

    def _go_on(self) -> None:
        if self.is_waiting:
            self._go(self.number + 1)
        else:
            self._hold_at_end(now=True)

    def _mute(self) -> None:
        self._viewing.settings.switched_off ^= {Sound.id}
        self._viewing.settings.save()
        self._viewing.refresh()

    def _look_inside(self) -> None:
        viewing = self._viewing
        self._cameras.set_view(viewing.settings.view if viewing.viewpoint.view == "inside" else "inside")

    def frame(self) -> None:
        gui = self._gui
        self._hold_at_end()
        on, back = (any(gui.pressed(key) for key in keys) for keys in (_ON, _BACK))
        if gui.pressed(_KEY.b) or gui.pressed(_KEY.period) or (self.blank and (on or back)):
            self.blank = not self.blank
        elif on:
            self._go_on()
        elif back or gui.pressed(_KEY.r):
            self._go(self.number - back)
        if gui.pressed(_KEY.m):
            self._mute()
        if gui.pressed(_KEY.n) or gui.pressed(_KEY._7):
            self._look_inside()
        self.is_over = gui.pressed(_KEY.escape) or gui.pressed(_KEY.p)
        if self.blank:
            imgui.get_foreground_draw_list().add_rect_filled((0, 0), vec(gui.size), theme.packed((0, 0, 0)))
        self._words()
        self._buttons()

    def _words(self) -> None:
        gui, slide, width = self._gui, self.slide, min(self._gui.size.real - 2 * MARGIN, 1000)
        place = complex(gui.size.real / 2, gui.size.imag - MARGIN)
        for _ in (
            panel(gui, "slide", place, 0.5 + 1j, 300j, self.is_waiting, width) if self.is_waiting else ()
        ):
            if slide.shows_result:
                text(gui, *verdict(self._viewing.take, self._viewing.units), 34, True, True)
            else:
                text(gui, slide.heading, theme.SAFE if slide.defensive else theme.ACCENT, 30, True, True)
                text(gui, slide.words, size=27, wrap=True)

    def _buttons(self) -> None:
        gui, muted = self._gui, Sound.id in self._viewing.settings.switched_off
        for _ in panel(gui, "presenter", complex(gui.size.real - MARGIN, MARGIN), 1 + 0j, -90j):
            imgui.align_text_to_frame_padding()
            place = f"{self.number + 1} / {len(self.deck)}"
            if self.slide.speed < 1 and not self.is_waiting:
                place = tr("Slow motion    {place}").format(place=place)
            text(gui, place, theme.MUTED, bold=True)
            for name, icon, tip, action in (
                ("previous", icons.STEP_BACK, tr("Back (Page Up)"), lambda: self._go(self.number - 1)),
                ("next", icons.STEP_ON, tr("On (Page Down or Space)"), self._go_on),
                ("inside", icons.INSIDE, tr("Inside the vehicle, or outside (7)"), self._look_inside),
                ("mute", icons.MUTED if muted else icons.SOUND, tr("Mute (M)"), self._mute),
                ("leave", icons.CLOSE, tr("Stop presenting (Esc)"), lambda: setattr(self, "is_over", True)),
            ):
                imgui.same_line()
                if button(
                    gui, f"present:{name}", icon, tip, theme.ACCENT if name == "next" else None, height=28
                ):
                    action()
