"""A scored drive: the player at the wheel, a debrief after each fright, and the score at the end."""

from imgui_bundle import imgui

from game.arcade.debrief import Incident, incident_after
from game.arcade.outing import HANDICAPS, Outing
from game.arcade.phone import KEYS, Phone
from game.arcade.score import COSTS, costs_by_look, score_so_far
from game.arcade.trip import Trip
from game.render.cameras.seat import AT_THE_PHONE, sided
from game.scenario.scenario import Scenario
from game.scenario.vehicles.vehicle import Vehicle
from game.simulation.simulation import simulate
from game.ui.app.dashboard import draw_phone
from game.ui.app.navigation import Navigation
from game.ui.app.shell import Screen
from game.ui.arcade.controls import DriverControls
from game.ui.arcade.debriefing import Debriefing
from game.ui.arcade.ride import Ride
from game.ui.arcade.score_card import ScoreCard
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import Rect, vec
from game.ui.toolkit.widgets import button, panel, plate, row, text
from game.words import tr, tr_later

_TALLY_EVERY, _WARNS_FOR = 0.3, 12  # s; looks
_AFTER_A_FRIGHT, _BETWEEN_FRIGHTS = 1.2, 4.0  # s
_GLANCE_COUNTS = 2.5  # s before an incident
_HELP = (
    (tr_later("Speed up, and brake"), f"{icons.UP}  {icons.DOWN}"),
    (tr_later("Steer"), f"{icons.LEFT}  {icons.RIGHT}"),
    (tr_later("Emergency stop"), tr_later("Space")),
    (tr_later("Look left, behind, right"), "Q  X  E"),
    (tr_later("Indicate"), "Z  C"),
    (tr_later("Change the view"), "V"),
)
_BRIEFINGS = {
    "none": tr_later("Get there smoothly, and keep a margin. Anything may happen on the way."),
    "phone": tr_later("When a message comes, answer it with the keys 1 to 4."),
    "tired": tr_later("You are tired, so everything that you do comes late."),
    "drunk": tr_later("You have been drinking, so everything that you do comes late."),
}


class DriveScreen(Screen):
    def __init__(self, navigator: Navigation, outing: Outing, replays: str | None = None) -> None:
        """`replays` names whose saved drive the outing holds."""
        self._navigator, self._gui, self._replays = navigator, navigator.shell.gui, replays
        self.ride, self._controls = Ride(navigator, outing), DriverControls(self._gui)
        self._route, self._trip = outing.course.route, Trip(self.ride.run)
        self.phone = Phone(self._route) if outing.handicap == "phone" and replays is None else None
        self.debriefing: Debriefing | None = None
        self.card: ScoreCard | None = None
        self._fright: Incident | None = None
        self._calm_from, self._near_misses = 0.0, 0
        self._tallied_at, self._points, self._warnings = 0.0, 0, list[str]()
        self._is_released = True  # the controls, since the drive was paused
        self.ride.playback.playing = replays is not None
        if replays is None and (best := navigator.results.ghost(self._route)):
            ghost = Vehicle(id="ghost", colour="teal", keyframes=best.track)
            self.ride.ghost = simulate(
                Scenario(vehicles=(ghost,), duration=best.track[-1].t + 1), contact=False
            )

    def leave(self) -> None:
        self.ride.playback.stop()

    def frame(self) -> None:
        if self.debriefing:
            self.debriefing.frame()
            if self.debriefing.is_over or self._gui.pressed(imgui.Key.escape):
                self._go_on()
        elif self.card:
            self.ride.show()
            self.card.frame()
            if self._gui.pressed(imgui.Key.escape):
                self._navigator.home()
        else:
            self._drive()

    def _drive(self) -> None:
        gui, ride, playback = self._gui, self.ride, self.ride.playback
        controls, was_playing = self._controls.read(), playback.playing
        if gui.pressed(imgui.Key.escape):
            playback.playing, self._is_released = False, False
            if not was_playing:
                self._navigator.home()
        self._is_released |= not any(controls)
        playback.playing |= self._is_released and any(controls[:2])
        if playback.playing and self._replays is None:
            ride.outing.hold(*controls)
        playback.advance(gui.elapsed)
        ride.from_behind ^= gui.pressed(imgui.Key.v)
        is_texting = bool(self.phone and self.phone.is_open(playback.time))
        turn, dip = gui.ease("head", self._controls.gaze(self._route.traffic)), gui.ease("eyes", is_texting)
        ride.show(turn + dip * sided(AT_THE_PHONE, self._route.traffic), self._controls.indicators())
        if self.phone and dip:
            self._text(self.phone, dip)
        if playback.time >= self._tallied_at + _TALLY_EVERY or playback.at_end:
            self._tally()
        ride.way(str(self._points))
        if self._replays is not None:
            words = tr("Replay of {name}").format(name=self._replays or tr("No name"))
            plate(gui, complex(gui.size.real / 2, 150), words, theme.SKY, 20, 600)
        for at, warning in enumerate(self._warnings):
            plate(gui, complex(gui.size.real / 2, 190 + 44 * at), warning, theme.DANGER, 24, 600)
        if self._fright and (playback.at_end or playback.time > self._fright.time + _AFTER_A_FRIGHT):
            self._debrief(self._fright)
        elif playback.at_end:
            self._finish()
        elif not playback.playing:
            self._briefing()

    def _tally(self) -> None:
        self._trip.follow(self.ride.run)
        self._tallied_at, self._points = self.ride.playback.time, score_so_far(self._trip).earned
        lately = type(looks := self._trip.looks)._make(each[-_WARNS_FOR:] for each in looks)
        costs = costs_by_look(lately, self._route.limit)
        self._warnings = [f"{icons.WARNING}  {tr(COSTS[name])}" for name, each in costs.items() if each.any()]
        self._fright = incident_after(self._trip, self._calm_from)

    def _debrief(self, incident: Incident) -> None:
        self._tally()
        incident = self._fright or incident
        self._near_misses += not incident.is_crash
        is_over = incident.is_crash or self.ride.playback.at_end
        then = tr("See the score") if is_over else tr("Drive on")
        was_texting = bool(self.phone and self.phone.was_open(incident.time - _GLANCE_COUNTS, incident.time))
        self.debriefing = Debriefing(self.ride, incident, then, was_texting)

    def _go_on(self) -> None:
        assert self.debriefing
        incident = self.debriefing.debrief.incident
        self.debriefing.close()
        self.debriefing, self._fright, self._calm_from = None, None, incident.time + _BETWEEN_FRIGHTS
        self.ride.playback.playing = self._replays is not None
        if incident.is_crash or self.ride.playback.at_end:
            self._finish()

    def _finish(self) -> None:
        self.ride.playback.stop()
        self.ride.from_behind, self.ride.ghost = True, None
        self.card = ScoreCard(self.ride, score_so_far(self._trip), self._near_misses, self._replays)

    def _briefing(self) -> None:
        gui, handicap = self._gui, self.ride.outing.handicap
        for _ in panel(gui, "briefing", complex(gui.size.real / 2, 130), 0.5 + 0j, -500j, True, 440):
            title = self._route.title if handicap == "none" else tr(HANDICAPS[handicap])
            title = tr("Paused") if self.ride.playback.time > 0 else title
            text(gui, title, size=theme.HEADING, bold=True, wrap=True)
            text(gui, tr(_BRIEFINGS[handicap]), wrap=True)
            for what, keys in _HELP:
                row(gui, tr(what), tr(keys), theme.MUTED)
            words = tr("Gamepad: triggers, left stick, shoulder buttons and D-pad.")
            text(gui, words, theme.MUTED, theme.SMALL, wrap=True)
            text(gui, tr("Press a pedal to go."), theme.ACCENT, theme.HEADING, True, True)
            if button(gui, "back", f"{icons.BACK}  {tr('Back (Esc)')}", height=28):
                self._navigator.home()

    def _text(self, phone: Phone, raised: float) -> None:
        gui, time = self._gui, self.ride.playback.time
        for key in self._controls.taps() if self.ride.playback.playing else ():
            phone.tap(key, time)
        message, reply = (tr(each) if phone.is_open(time) else "" for each in (phone.message, phone.reply))
        room = draw_phone(gui, Rect(0j, gui.size), raised, message, reply, phone.tapped / len(phone.taps))
        painter, size = imgui.get_background_draw_list(), room.size / 2
        for key in range(KEYS):
            low = room.low + complex(key % 2 * size.real, key // 2 * size.imag)
            is_next = phone.is_open(time) and key == phone.taps[phone.tapped]
            ground = theme.packed(theme.ACCENT if is_next else theme.MUTED, 1.0 if is_next else 0.3)
            painter.add_rect_filled(vec(low + 4 + 4j), vec(low + size - 4 - 4j), ground, 14)
            label = "ABXY"[key] if gui.gamepad.is_there else str(key + 1)
            gui.write(painter, low + size / 2, label, theme.NIGHT, 40, True, 0.5 + 0.5j)
