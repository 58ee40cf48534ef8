"""Replays a crash or a near miss slowly, from the seat and from above, beside what can be learnt from it."""

import math
from dataclasses import replace

import numpy as np
from imgui_bundle import imgui

from game.analysis.sight_lines import Outlook
from game.arcade.clips import clip_round
from game.arcade.debrief import Debrief, Incident
from game.arcade.hazards import HAZARDS
from game.arcade.roadway import PLAYER
from game.render.cameras.camera import Camera
from game.ui.app import overlays
from game.ui.arcade.controls import confirms
from game.ui.arcade.ride import Ride
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import Rect, vec
from game.ui.toolkit.sketch import Sketch
from game.ui.toolkit.theme import MARGIN
from game.ui.toolkit.widgets import button, fill, hotspot, panel, plate, text
from game.words import tr

_BEFORE, _AFTER, _LONGEST, _SLOW = 0.6, 0.9, 4.0, 0.35  # s; s; s before the incident; speed
_LIT_UP = 0.4  # share of the dark that the view from above keeps
_SEAT = 0.56  # its share of the width


class Debriefing:
    def __init__(self, ride: Ride, incident: Incident, then: str, on_the_phone: bool) -> None:
        """`then` labels the button that ends it."""
        self._ride, self._gui, self._then = ride, ride.gui, then
        self.debrief = debrief = Debrief(ride.outing, ride.run, incident)
        self._findings = debrief.findings(ride.settings.units)
        if on_the_phone:
            self._findings.insert(0, tr("Your eyes were on the phone."))
        self._seat_caption = tr("What you missed") if on_the_phone else tr("What you saw")
        self._left_at = ride.playback.time
        self._start = max(debrief.shown_at - _BEFORE, incident.time - _LONGEST, 0.0)
        self._end = min(incident.time + _AFTER, self._left_at - 2 * ride.run.dt)
        self._outlook = Outlook(ride.run, PLAYER)
        self._outlook.other = incident.other if incident.other != ride.run.entities.ground else PLAYER
        self.is_over = False
        ride.playback.seek(self._start)

    def close(self) -> None:
        playback = self._ride.playback
        playback.seek(self._left_at)
        playback.playing, playback.speed = False, 1.0

    def frame(self) -> None:
        ride, gui, playback = self._ride, self._gui, self._ride.playback
        playback.playing, playback.speed = True, _SLOW
        # It must not run on into what has yet to be driven.
        if playback.time + _SLOW * gui.elapsed >= self._end:
            playback.seek(self._start)
        else:
            playback.advance(gui.elapsed)
        ride.from_behind, behind = False, ride.from_behind
        seat, above = replace(ride.camera(), has_mirrors=False), self._from_above()
        ride.from_behind = behind
        shots = ride.shot(seat, (0.0, _SEAT)), ride.shot(above, (_SEAT, 1.0))
        shots[1].canvas.gloom = _LIT_UP
        ride.navigator.scene.show(*(each._replace(ghost=None) for each in shots))
        pane = Rect(_SEAT * gui.size.real + 0j, gui.size)
        sketch = Sketch(gui, above, pane)
        sketch.painter.push_clip_rect(vec(pane.low), vec(pane.high))
        if playback.time < self.debrief.incident.time:
            overlays.draw_sight(sketch, self._outlook, playback.time, self._outlook.other != PLAYER)
        sketch.painter.pop_clip_rect()
        sketch.painter.add_line(vec(pane.low), (pane.low.real, pane.high.imag), theme.packed(theme.NIGHT), 5)
        for middle, words in (
            (_SEAT / 2, self._seat_caption),
            ((1 + _SEAT) / 2, tr("Shaded: hidden from you")),
        ):
            plate(gui, complex(middle * gui.size.real, 46), words, theme.TEXT, theme.BODY, 400)
        foot, width = complex(gui.size.real / 2, gui.size.imag - MARGIN), min(gui.size.real - 2 * MARGIN, 980)
        for _ in panel(gui, "debrief", foot, 0.5 + 1j, 300j, True, width):
            self._lesson()

    def _from_above(self) -> Camera:
        run, incident = self._ride.run, self.debrief.incident
        start, end = (
            run.pose(PLAYER, min(each, incident.time)) for each in (self._ride.playback.time, incident.time)
        )
        span = abs(end.position - start.position) + 20
        # The panel covers the foot of the picture.
        middle = (start.position + end.position) / 2 - 0.19 * span * end.direction
        return Camera(middle, 3.0 * span, end.heading, math.radians(89))

    def _lesson(self) -> None:
        ride, gui, debrief = self._ride, self._gui, self.debrief
        colour = theme.DANGER if debrief.incident.is_crash else theme.ACCENT
        text(gui, debrief.headline(ride.settings.units), colour, theme.HEADING, True)
        if self._findings[1:]:
            text(gui, " ".join(self._findings[:-1]), wrap=True)
        text(gui, self._findings[-1], theme.SAFE, bold=True, wrap=True)
        self._timeline()
        self.is_over = button(gui, "debrief:on", self._then, colour=theme.ACCENT) or confirms(gui)
        imgui.same_line()
        if button(gui, "debrief:edit", f"{icons.EDIT}  {tr('Open it in the editor')}"):
            with ride.navigator.detour():
                ride.navigator.edit(clip_round(ride.run, debrief.incident.time))
        if debrief.scene:
            imgui.same_line()
            if button(gui, "debrief:level", f"{icons.FILM}  {tr('Watch a crash like it')}"):
                with ride.navigator.detour():
                    ride.navigator.play_level(HAZARDS[debrief.scene.hazard].level)

    def _timeline(self) -> None:
        gui, debrief = self._gui, self.debrief
        _, rect = hotspot(gui, "debrief:timeline", complex(imgui.get_content_region_avail().x, 36))
        painter = imgui.get_window_draw_list()

        def place(time: float) -> complex:
            return rect.low + 28j + float(np.interp(time, (self._start, self._end), (0, rect.size.real)))

        fill(Rect(place(self._start) - 3j, place(self._end) + 3j), theme.HOVER, rounding=3)
        fill(Rect(place(self._start) - 3j, place(self._ride.playback.time) + 3j), theme.TEXT, rounding=3)
        marks = (
            (debrief.shown_at, f"{icons.EYE} {tr('It shows')}", theme.SKY),
            (debrief.acts_at, f"{icons.BRAKE} {tr('You react')}", theme.ACCENT),
            (debrief.incident.time, icons.CRASH, theme.DANGER),
        )
        free = rect.low.real
        for time, words, colour in sorted(marks):
            if time < self._end:
                painter.add_circle_filled(vec(place(time)), 6, theme.packed(colour))
                left = max(place(time).real - 7, free)
                gui.write(painter, complex(left, rect.low.imag + 2), words, colour, theme.SMALL, True)
                free = left + gui.measure(words, theme.SMALL, True).real + 10
