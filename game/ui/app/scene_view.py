"""Puts the 3-D scene behind the interface, as well as this machine can draw it."""

from game.render.cameras.camera import Camera
from game.render.display import Display
from game.render.passes.target import HIGH, HURRIED, LOW, QUALITIES, STANDARD, Picture, Quality
from game.render.renderer import Renderer, Shot
from game.scenario.scenario import Scenario
from game.ui.app.settings import Settings
from game.ui.toolkit.gui import Gui

_SLOW_FRAME, _PATIENCE = 1 / 40, 10  # this many slow frames in a row lower the quality
_SETTLE_TIME = 0.15  # s without a change before a scene is drawn again finely


class SceneView:
    def __init__(self, display: Display, gui: Gui, settings: Settings) -> None:
        self._display, self._gui, self._settings = display, gui, settings
        self.renderer = Renderer(display.gl)
        self._picture = Picture(display.gl, display.pixel_size)
        self.automatic = LOW if display.is_software else HIGH
        self._shown: tuple = ()
        self._is_fine, self._still_for, self._slow_frames = False, 0.0, 0

    @property
    def in_motion(self) -> Quality:
        return QUALITIES.get(self._settings.quality, self.automatic)

    def prepare(self, scenario: Scenario, camera: Camera) -> None:
        self.renderer.prepare(scenario, camera, self._display.pixel_size)

    def show(self, *shots: Shot, looks: object = None, is_hurried: bool = False) -> None:
        """`looks` stands for whatever else changes the picture."""
        size, gui, screen = self._display.pixel_size, self._gui, self._display.gl.screen
        if size != self._picture.size:
            self._picture = Picture(self._display.gl, size)
        content = (
            size,
            looks,
            *((each.recording, each.moment.time, each.canvas.gizmos, each[3:]) for each in shots),
        )
        if content != self._shown:
            self._shown, self._still_for, self._is_fine = content, 0.0, False
            gui.unchanged_for = 0.0
            self._pace()
        else:
            self._still_for += gui.elapsed
        if self._still_for < _SETTLE_TIME:
            quality = HURRIED if is_hurried and self.in_motion == LOW else self.in_motion
            self.renderer.draw(shots, self._picture, quality, screen)
            return
        if not self._is_fine:
            self.renderer.draw([each._replace(keeps_mirrors=False) for each in shots], self._picture, HIGH)
            self._is_fine = True
        gui.backdrop = lambda: self._picture.copy_to(screen)

    def _pace(self) -> None:
        self._slow_frames = self._slow_frames + 1 if self._gui.elapsed > _SLOW_FRAME else 0
        if self._slow_frames > _PATIENCE:
            self.automatic, self._slow_frames = STANDARD if self.automatic == HIGH else LOW, 0
