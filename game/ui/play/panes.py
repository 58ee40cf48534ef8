"""Draws the run with its overlays, and the run that it is compared with."""

import math
from dataclasses import replace

from imgui_bundle import imgui

from game.components.canvas import Canvas
from game.render.cameras.camera import Camera
from game.render.cameras.framing import frame_action
from game.render.cameras.seat import AT_THE_PHONE, gaze_of
from game.render.renderer import Shot
from game.teaching.stopping import stopping_bands
from game.ui.app.dashboard import draw_phone, speedometer
from game.ui.app.overlays import Overlaying
from game.ui.app.scene_view import SceneView
from game.ui.play.viewing import Take, Viewing
from game.ui.toolkit import theme
from game.ui.toolkit.gui import Rect, vec
from game.ui.toolkit.sketch import Sketch, draw_credit
from game.words import tr

_ABOVE_CAPTIONS, _ABOVE_THE_TIMELINE = 26.0, 86.0
_BELOW_THE_TITLES, _ABOVE_THE_DIAL = 90.0, 165.0


class Panes:
    def __init__(self, viewing: Viewing, scene: SceneView) -> None:
        self._viewing, self._scene, self._gui = viewing, scene, viewing.gui
        self._overlaying = Overlaying()
        self.rects = [Rect(0j, viewing.gui.size)]

    @property
    def takes(self) -> list[Take]:
        viewing = self._viewing
        return [viewing.take, *([viewing.other] if viewing.other and viewing.comparing == "split" else [])]

    def lay_out(self, covered: float) -> None:
        """`covered` is how much of the right of the window is under panels."""
        size = self._gui.size
        divide = (size.real - covered) / 2
        self.rects = (
            [Rect(0j, size)]
            if len(self.takes) == 1
            else [Rect(0j, complex(divide, size.imag)), Rect(divide + 0j, size)]
        )

    def _ghost_places(self) -> list[complex]:
        """Of the ghost's main driver, if there is one."""
        other, time = self._viewing.other, self._viewing.playback.time
        if other and other.driver is not None and self._viewing.comparing == "ghost":
            return [complex(other.run.poses(time)[other.driver].position)]
        return []

    def action(self, pane: int, left: float, right: float, foot: float, yaw: float) -> Camera:
        """The camera that keeps the action clear of panels that cover so much of the window's edges."""
        viewing, rect = self._viewing, self.rects[pane]
        low, high = max(rect.low.real, left), min(rect.high.real, self._gui.size.real - right)
        take, time, also = self.takes[pane], viewing.playback.time, self._ghost_places()
        if "stopping" in viewing.settings.overlays and take.watcher is not None:
            also += [complex(band.triangles[0]) for band in stopping_bands(take.run, take.watcher, time)[:1]]
        height = max(rect.size.imag - max(foot - _ABOVE_THE_TIMELINE, 0), 200)
        aspect = max(high - low, 200) / height
        camera = frame_action(
            take.run, time, "top" if viewing.viewpoint.view == "top" else "orbit", aspect, also
        )
        camera = replace(camera, distance=camera.distance * rect.size.imag / height)
        aside = rect.size / 2 + rect.centre.real - (low + high) / 2
        aside += 1j * (_ABOVE_CAPTIONS + (rect.size.imag - height) / 2)
        return replace(camera, target=replace(camera, yaw=yaw).level_at(aside, vec(rect.size)))

    def close_up(self, pane: int, left: float, right: float, foot: float) -> Camera:
        """The cut-away, fitted between the panels. `foot` is how much they cover of the window's bottom."""
        viewing, rect, size = self._viewing, self.rects[pane], self._gui.size
        left = self._gui.ease(f"covered left {pane}", left / 100) * 100
        low = complex(max(rect.low.real, left), _BELOW_THE_TITLES)
        high = complex(min(rect.high.real, size.real - right), size.imag - foot)
        width, height = max((high - low).real, 200), max((high - low).imag, 200)
        camera = viewing.viewpoint.camera(self.takes[pane].run, viewing.playback.time, width / height)
        return camera.within(((low + high) / 2 - rect.centre) / size.imag, height / size.imag)

    def placed(self, pane: int, left: float, right: float, foot: float) -> Camera:
        """A camera that the user doesn't move. From outside a vehicle, it aims between the panels."""
        viewing, rect, gui = self._viewing, self.rects[pane], self._gui
        if viewing.viewpoint.view == "driver":
            left = right = foot = 0.0
        low = max(rect.low.real, gui.ease(f"covered left {pane}", left / 100) * 100)
        high = min(rect.high.real, gui.size.real - gui.ease(f"covered right {pane}", right / 100) * 100)
        height = max(rect.size.imag - max(foot - _ABOVE_THE_TIMELINE, 0), 200)
        run, aspect = self.takes[pane].run, max(high - low, 200) / height
        camera = viewing.viewpoint.camera(run, viewing.playback.time, aspect, viewing.is_replay)
        aside = complex((low + high) / 2, height / 2) - rect.centre
        if not aside:
            return camera
        # It turns and doesn't step aside, which could take it into a wall.
        fov = 2 * math.atan(math.tan(camera.fov / 2) * rect.size.imag / height)
        eye, way = replace(camera, fov=fov).ray(rect.size / 2 - aside, vec(rect.size))
        aim = eye + camera.distance * way
        turned = Camera.from_eye(complex(*eye[:2]), eye[2], complex(*aim[:2]), aim[2], fov)
        return replace(turned, land=camera.land, clear=camera.clear)

    def draw(self, cameras: list[Camera], shown: set[str]) -> None:
        viewing, gui, time, shots = self._viewing, self._gui, self._viewing.playback.time, []
        ghost = viewing.other if viewing.comparing == "ghost" else None
        for take, camera, rect in zip(self.takes, cameras, self.rects):
            take.stage.fixed_update(min(viewing.playback.step, take.run.last_step))
            canvas, moment = take.stage.draw(time, viewing.playback.rate, viewing.settings.gizmos, camera.ear)
            self._overlaying.paint(canvas, take.run, time, shown)
            canvas.fades_people = viewing.fades_people
            pane = rect.low.real / gui.size.real, rect.high.real / gui.size.real
            shots.append(Shot(take.run, canvas, moment, camera, ghost.run if ghost else None, pane))
            sketch = Sketch(gui, camera, rect)
            sketch.painter.push_clip_rect(vec(rect.low), vec(rect.high))
            self._overlaying.draw(sketch, take.run, time, shown, viewing.units)
            for place in self._ghost_places():
                sketch.tag(place, tr("ghost"), theme.SKY, -34)
            if camera.inside is not None and take.scenario.vehicles[camera.inside].kind.has_engine:
                self._from_the_seat(take, camera.inside, rect, canvas if camera.has_mirrors else None)
            sketch.painter.pop_clip_rect()
        credited = max((each.scenario for each in self.takes), key=lambda each: each.credit)
        draw_credit(gui, credited, gui.size.imag - _ABOVE_THE_TIMELINE)
        self._scene.show(*shots, looks=("stopping" in shown, viewing.fades_people))
        for rect in self.rects[1:]:
            ends = vec(rect.low), (rect.low.real, rect.high.imag)
            imgui.get_background_draw_list().add_line(*ends, theme.packed(theme.NIGHT), 5)

    def _from_the_seat(self, take: Take, vehicle: int, rect: Rect, canvas: Canvas | None) -> None:
        """With no `canvas`, their eyes are not on the road."""
        gui, time = self._gui, self._viewing.playback.time
        if canvas:
            lit = (False, False) if canvas.indicators is None else canvas.indicators[vehicle]
            place = complex(rect.low.real + 0.3 * rect.size.real, rect.high.imag - _ABOVE_THE_DIAL)
            speedometer(gui, place, take.run.pose(vehicle, time).speed, self._viewing.units, *lit)
        elif (dip := gaze_of(take.run, vehicle, time).imag) > 0:
            draw_phone(
                gui, rect, dip / AT_THE_PHONE.imag, tr("Where are you?"), tr("On my way"), time % 4 / 4
            )
