"""The play screen's camera: which view, the glide from one to the next, and the director's replay."""

from dataclasses import replace

import numpy as np
from imgui_bundle import imgui

from game.render.cameras.camera import Camera
from game.render.cameras.views import View, Viewpoint, replay_of
from game.teaching.inside import cabin_to_show, has_cabin
from game.ui.app.camera_rig import CameraRig
from game.ui.play.panes import Panes
from game.ui.play.viewing import Viewing
from game.ui.toolkit import theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.widgets import plate
from game.words import tr

_GLIDE_TIME = 0.8  # s


class Cameras:
    def __init__(self, viewing: Viewing, panes: Panes) -> None:
        self._viewing, self._panes, self._gui = viewing, panes, viewing.gui
        self.rig = CameraRig(Camera())
        self.rig.set_view(viewing.settings.view, viewing.take.scenario)
        self.rig.camera = self.rig.goal = panes.action(0, 0, 0, 0, self.rig.goal.yaw)
        self.shown, self.placing_witness = [self.rig.camera], False
        self._glides_from, self._glide = self.shown, 1.0
        self._replayed, self._last_time = False, 0.0

    @property
    def is_free(self) -> bool:
        """Whether the mouse moves it."""
        return self._viewing.viewpoint.view in ("orbit", "top")

    @property
    def viewpoint(self) -> Viewpoint:
        """As the user has set it up, for an export."""
        adjusted = replace(self.rig.goal, distance=self.rig.zoom) if self.is_free else None
        return replace(
            self._viewing.viewpoint, adjusted=adjusted, steady=self._viewing.settings.reduced_motion
        )

    @property
    def for_a_still(self) -> list[Camera]:
        """As they are shown, but one that only turned away from a panel turns back."""
        viewing, takes = self._viewing, self._panes.takes
        if self.is_free:
            return self.shown
        time, aspect = viewing.playback.time, 16 / 9 / len(takes)
        return [viewing.viewpoint.camera(take.run, time, aspect, viewing.is_replay) for take in takes]

    @property
    def _rider(self) -> int | None:
        """The vehicle that it rides with."""
        take, viewpoint = self._viewing.take, self._viewing.viewpoint
        if viewpoint.view == "inside":
            return cabin_to_show(take.run, viewpoint.vehicle)
        if viewpoint.view not in ("chase", "driver") or take.driver is None:
            return None
        return take.driver if viewpoint.vehicle is None else min(viewpoint.vehicle, len(take.run.hit_at) - 1)

    def set_view(self, view: View) -> None:
        """Asked for again, a ride moves on to the next vehicle."""
        viewing = self._viewing
        rider = viewing.viewpoint.vehicle
        if view == viewing.viewpoint.view == "inside" and (now := self._rider) is not None:
            cabins = [at for at, each in enumerate(viewing.take.scenario.vehicles) if has_cabin(each)]
            rider = next((at for at in cabins if at > now), cabins[0])
        if view != "inside" and viewing.seating_compared is not None:  # from outside the two are alike
            viewing.compare(None)
        if view == viewing.viewpoint.view and view in ("chase", "driver") and viewing.take.driver is not None:
            now, moving = (
                viewing.take.driver if rider is None else rider,
                np.flatnonzero(viewing.take.run.moved_at >= 0),
            )
            rider = int(next(iter([*moving[moving > now], *moving, now])))
        self.placing_witness = view == viewing.viewpoint.view == "witness"
        if view == "orbit" or view == "top":
            viewing.settings.view = view
            viewing.settings.save()
        self._move_to(replace(viewing.viewpoint, view="top" if self.placing_witness else view, vehicle=rider))

    def _move_to(self, viewpoint: Viewpoint) -> None:
        was_free, self._viewing.viewpoint = self.is_free, viewpoint
        if self.is_free:
            self.rig.set_view(viewpoint.view, self._viewing.take.scenario)
        if not (was_free and self.is_free):
            self._start_glide()
        if viewpoint.view != "director":
            self._end_replay()

    def _start_glide(self) -> None:
        self._glides_from, self._glide = self.shown, float(self._viewing.settings.reduced_motion)

    def steer(self) -> None:
        gui = self._gui
        if self.placing_witness:
            plate(
                gui,
                complex(gui.size.real / 2, 130),
                tr("Click where the witness stands"),
                theme.ACCENT,
                20,
                600,
            )
            if imgui.is_mouse_clicked(0) and not imgui.get_io().want_capture_mouse:
                pane = sum(rect.low.real <= gui.mouse.real for rect in self._panes.rects[1:])
                rect, self.placing_witness = self._panes.rects[pane], False
                place = self.shown[pane].ground_at(gui.mouse - rect.low, vec(rect.size))
                self._move_to(replace(self._viewing.viewpoint, view="witness", witness=place))
        if self.is_free:
            self.rig.steer(gui)

    def label(self, middle: float) -> None:
        """Says whom it rides with, or that the run has slowed down by itself."""
        gui, viewing, top = self._gui, self._viewing, complex(middle, 116)
        if 0 < viewing.playback.rate < viewing.playback.speed:
            words = tr("{factor:g}\u00d7 speed").format(factor=viewing.playback.rate)
            plate(gui, top, words, theme.ACCENT, theme.BODY, 500)
        elif (rider := self._rider) is not None and not viewing.is_changed:
            name = viewing.take.run.entities.name[rider]
            plate(gui, top, tr("With {name}").format(name=name[:40]), theme.TEXT, theme.BODY, 500)

    def direct(self) -> None:
        """Once the wreck has settled, the director shows the impact again, and then goes back to the end."""
        viewing, playback = self._viewing, self._viewing.playback
        replay = replay_of(viewing.take.run) if viewing.viewpoint.view == "director" else None
        if replay is None or (not viewing.is_replay and playback.time < replay.start):
            self._replayed = False
        elif viewing.is_replay and not replay.start - 0.01 <= playback.time < replay.end:
            self._end_replay()
        elif (
            not self._replayed
            and viewing.take.is_over(playback.time)
            and 0 < playback.time - self._last_time < 0.21
        ):
            viewing.play_from(replay.start, replay.speed)
            viewing.is_replay = self._replayed = True
            self._start_glide()
        self._last_time = playback.time

    def _end_replay(self) -> None:
        viewing = self._viewing
        if viewing.is_replay:
            viewing.is_replay, viewing.playback.speed = False, 1.0
            if viewing.playback.playing:
                viewing.playback.seek(viewing.take.run.settled_at + 0.3)
            self._start_glide()

    def update(self, left: float, right: float, foot: float) -> list[Camera]:
        """One for each pane. `left`, `right` and `foot` are how much of the window is under panels."""
        viewing, panes, time = self._viewing, self._panes, self._viewing.playback.time
        first, *others = (
            panes.action(at, left, right, foot, self.rig.goal.yaw) for at in range(len(panes.takes))
        )
        own = self.rig.update(self._gui, first)
        # The second pane follows its own action, and turns, zooms and pans as the first does.
        moved = (replace(own, target=own.target + each.target - first.target) for each in others)
        cameras = [
            own,
            *(camera.zoomed(each.distance / first.distance) for camera, each in zip(moved, others)),
        ]
        if viewing.viewpoint.view == "inside" and self._rider is not None:
            cameras = [panes.close_up(at, left, right, foot) for at in range(len(panes.takes))]
        elif not self.is_free:
            cameras = [panes.placed(at, left, right, foot) for at in range(len(panes.takes))]
        self._glide = min(self._glide + self._gui.elapsed / _GLIDE_TIME, 1.0)
        if self._glide < 1 and len(self._glides_from) == len(cameras):
            share = self._glide**2 * (3 - 2 * self._glide)
            cameras = [start.towards(goal, share) for start, goal in zip(self._glides_from, cameras)]
        self.shown, shaking = cameras, self.viewpoint
        return [
            shaking.shaken(each, take.run, time) if viewing.playback.playing else each
            for each, take in zip(cameras, panes.takes)
        ]
