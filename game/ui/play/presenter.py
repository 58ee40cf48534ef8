"""Presentation mode: the whole screen, large type, and one key to go on."""

import math
from collections.abc import Sequence
from contextlib import suppress

from imgui_bundle import imgui

from game.components.sound import Sound
from game.errors import CrashlabError
from game.render.cameras.views import View
from game.teaching.slides import Slide, slides
from game.ui.app.clicker import clicks
from game.ui.play.cameras import Cameras
from game.ui.play.result_card import verdict
from game.ui.play.tool import Tool
from game.ui.play.viewing import Viewing
from game.ui.play.what_if_panel import WhatIfPanel
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.hands import show_of_hands
from game.ui.toolkit.theme import MARGIN
from game.ui.toolkit.widgets import button, panel, text
from game.words import tr, tr_later

_SLIDE_HEIGHT, _CAPTIONS_HEIGHT = 170.0, 90.0
_KEY = imgui.Key
_HARD = 7.0  # m/s of delta-V
_PREDICTIONS = (tr_later("No crash"), tr_later("A bump"), tr_later("A hard crash"))


class Presenter:
    def __init__(self, viewing: Viewing, cameras: Cameras, tools: Sequence[Tool], ends: bool) -> None:
        """With `ends`, going on from the last slide stops it."""
        self._tools, self._ends = tools, ends
        self.tool: Tool | None = None
        self.hands = [0] * len(_PREDICTIONS)
        self._counts_hands = False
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
        return _SLIDE_HEIGHT if self.is_waiting and not self.tool else _CAPTIONS_HEIGHT

    def close(self) -> None:
        self._viewing.is_presenting = False
        self._viewing.shell.display.fill_screen(self._ends)
        self._viewing.playback.speed = 1.0

    def _go(self, number: int) -> None:
        viewing, self.number = self._viewing, min(max(number, 0), len(self.deck) - 1)
        viewing.defensive, self.tool = (
            self.slide.defensive,
            None if isinstance(self.tool, WhatIfPanel) else self.tool,
        )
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
        if self.is_waiting and self._ends and self.number == len(self.deck) - 1:
            self.is_over = True
        elif self.is_waiting:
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
        if not isinstance(self.tool, WhatIfPanel):  # whose runs play to their own end
            self._hold_at_end()
        on, back = clicks(gui)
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
        for tool in self._tools:
            if gui.pressed(getattr(_KEY, tool.key.lower())):
                self._pick(tool)
        self._counts_hands ^= gui.pressed(_KEY.h)
        if gui.pressed(_KEY.escape) and self.tool:
            self._pick(self.tool)
        else:
            self.is_over |= gui.pressed(_KEY.escape) or gui.pressed(_KEY.p)
        if self.blank:
            imgui.get_foreground_draw_list().add_rect_filled((0, 0), vec(gui.size), theme.packed((0, 0, 0)))
        if self.tool is None:
            self._words()
            self._show_of_hands()
        self._buttons()

    def _pick(self, tool: Tool) -> None:
        if isinstance(self.tool, WhatIfPanel):  # the slide is put back as it was
            was, self.tool = self.tool, None
            self._go(self.number)
            self._hold_at_end(now=True)
            if tool is was:
                return
        with self._viewing.shell.reporting():
            if tool is not self.tool:
                tool.open()
            self.tool = None if tool is self.tool else tool

    def _show_of_hands(self) -> None:
        gui, run = self._gui, self._viewing.take.run
        is_revealed = self.slide.shows_result and self.is_waiting
        shown = (self._counts_hands and not self.slide.shows_result) or (is_revealed and any(self.hands))
        self._counts_hands &= not is_revealed
        for _ in panel(gui, "hands", complex(MARGIN, MARGIN), 0j, -500, shown, 400):
            blows = [party.delta_v for each in run.collisions for party in each.parties]
            is_hard = (
                max(blows, default=0) > _HARD or run.hits_a_person.any() or run.overturned_at.min() < math.inf
            )
            right = (2 if is_hard else int(bool(blows))) if is_revealed else None
            show_of_hands(gui, [tr(each) for each in _PREDICTIONS], self.hands, right, 40)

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
            for tool in self._tools:
                imgui.same_line()
                tip, colour = f"{tr(tool.title)} ({tool.key})", theme.SKY if tool is self.tool else None
                if button(gui, f"present:{tool.id}", tool.icon, tip, colour, height=28):
                    self._pick(tool)
            for name, icon, tip, action in (
                (
                    "hands",
                    icons.HAND,
                    tr("A show of hands (H)"),
                    lambda: setattr(self, "_counts_hands", not self._counts_hands),
                ),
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
