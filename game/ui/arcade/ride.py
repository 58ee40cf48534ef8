"""An outing on the screen: its playhead, and the view from the seat or from behind."""

from dataclasses import replace

from imgui_bundle import imgui

from game.arcade.outing import Outing
from game.arcade.roadway import PLAYER
from game.components.playback import Playback
from game.components.stage import Stage
from game.render.cameras.camera import Camera
from game.render.cameras.seat import seat_camera
from game.render.cameras.views import Viewpoint
from game.render.renderer import Shot
from game.simulation.recording import Recording
from game.ui.app.dashboard import speedometer
from game.ui.app.navigation import Navigation
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.theme import MARGIN, packed

_SIGHT = (110.0, 8.0)  # m, and as many more as the limit covers in so many s
_PATIENCE = 14  # steps, well within the lag of live sound
_GHOST_FROM = 9.0  # m; any nearer, it would hide the road
_WAY = 230.0  # units of the bar that shows it


class Ride:
    def __init__(self, navigator: Navigation, outing: Outing) -> None:
        self.navigator, self.outing = navigator, outing
        self.gui, self.settings = navigator.shell.gui, navigator.shell.settings
        self.stage = Stage(outing.scenario, self.settings.switched_off, simulation=outing)
        self.stage.patience = _PATIENCE
        self.playback = Playback(self.stage)
        self.from_behind = False
        self.ghost: Recording | None = None
        self._has_fresh_mirrors = False

    @property
    def run(self) -> Recording:
        return self.stage.recording

    def camera(self, gaze: complex = 0j) -> Camera:
        run, time = self.run, self.playback.time
        if self.from_behind and not gaze:
            camera = Viewpoint("chase", PLAYER).camera(run, time, 1)
        else:
            camera = seat_camera(run, PLAYER, time, gaze)
        camera = Viewpoint(steady=self.settings.reduced_motion).shaken(camera, run, time)
        return replace(camera, sight=_SIGHT[0] + _SIGHT[1] * self.outing.course.route.limit)

    def shot(self, camera: Camera, pane: tuple[float, float] = (0.0, 1.0), rate: float | None = None) -> Shot:
        playback = self.playback
        canvas, moment = self.stage.draw(
            playback.time, playback.rate if rate is None else rate, ear=camera.ear
        )
        canvas.fades_people = self.settings.fades_people != "never"
        ghost = self.ghost
        if ghost and abs(ghost.pose(0, moment.time).position - moment.poses.position[PLAYER]) < _GHOST_FROM:
            ghost = None
        return Shot(self.run, canvas, moment, camera, ghost, pane)

    def show(self, gaze: complex = 0j, indicators: tuple[bool, bool] = (False, False)) -> None:
        """The mirrors are drawn afresh in every other frame."""
        gui, shot, limit = self.gui, self.shot(self.camera(gaze)), self.outing.course.route.limit
        if shot.canvas.indicators is not None:
            shot.canvas.indicators[PLAYER] |= indicators
        keeps = self._has_fresh_mirrors and self.playback.playing
        self._has_fresh_mirrors = shot.camera.has_mirrors and not keeps
        self.navigator.scene.show(shot._replace(keeps_mirrors=keeps), is_hurried=True)
        if shot.camera.has_mirrors or shot.camera.inside is None:
            place = complex(gui.size.real * (0.5 if shot.camera.has_mirrors else 0.85), gui.size.imag - 72)
            speed = float(shot.moment.poses.speed[PLAYER])
            speedometer(gui, place, speed, self.settings.units, *indicators, limit)

    def way(self, words: str) -> None:
        """A figure in the corner, over a bar that shows how far they have come."""
        gui, painter, corner = self.gui, imgui.get_background_draw_list(), complex(MARGIN, MARGIN)
        if self.outing.course.route.traffic == "left":  # clear of the mirror
            corner = complex(gui.size.real - MARGIN - _WAY - 50, MARGIN)
        painter.add_rect_filled(vec(corner), vec(corner + _WAY + 50 + 72j), packed(theme.NIGHT, 0.85), 12)
        gui.write(painter, corner + 14 + 8j, words, theme.ACCENT, 30, True, width=_WAY + 22)
        start, done = corner + 14 + 55j, self.outing.course.roadway.share_done(self.outing.station)
        for share, colour in ((1.0, theme.HOVER), (done, theme.SAFE)):
            painter.add_rect_filled(vec(start - 4j), vec(start + share * _WAY + 4j), packed(colour), 4)
        gui.write(painter, start + _WAY + 8, icons.FLAG, anchor=0.5j)
