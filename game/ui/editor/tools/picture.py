"""Lays a photo or a sketch under the scene, and scales it from two points."""

from pathlib import Path

from imgui_bundle import imgui

from game.render.cameras.framing import frame_scene
from game.scenario.edits.history import Step
from game.scenario.edits.parts import Ref, changed, made, rescaled_picture, with_part, xy
from game.scenario.picture import PICTURE_SUFFIXES, Picture, picture_data
from game.ui.app.file_dialog import FileDialog
from game.ui.editor.grip import AnyGrip
from game.ui.editor.grips import body_grip
from game.ui.editor.tools.tool import Tool
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import fields, icons, theme
from game.ui.toolkit.sketch import Sketch
from game.ui.toolkit.widgets import button
from game.words import tr, tr_later

_PICTURE = Ref("picture")


class PictureTool(Tool):
    id = "picture"
    title = tr_later("Trace a picture")
    icon = icons.PICTURE
    key = "P"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._points: list[complex] | None = None  # while the scale is being set
        self._distance = 0.0

    def begin(self) -> None:
        self.cancel()
        self.workspace.select(_PICTURE if self.workspace.scenario.picture else None)

    def hint(self) -> str:
        if not self.workspace.scenario.picture:
            return tr("Drop an aerial photo or a sketch on the window.")
        if self._points is None:
            return tr("Drag the picture to line it up, then draw over it.")
        if not self._points:
            return tr("Set the scale: click one end of a known length.")
        if len(self._points) < 2:
            return tr("Set the scale: click the other end of a known length.")
        return tr("Type the real distance between the two points, and press Enter.")

    def bring_in(self, path: Path) -> None:
        workspace, camera = self.workspace, self.workspace.rig.goal
        with workspace.shell.reporting():
            width = round(0.55 * self.gui.size.real * camera.metres_per_pixel(self.gui.size.imag))
            picture = made(
                Picture, data=picture_data(path), width=max(width, 1), **xy(camera.target - 0.18 * width)
            )
            if workspace.do(
                Step("add picture", tr("add picture")),
                lambda scenario: with_part(scenario, _PICTURE, picture),
            ):
                workspace.select(_PICTURE)
                self._points = []

    def grip_at(self, point: complex) -> AnyGrip | None:
        picture = self.workspace.scenario.picture
        if self._points is not None or picture is None:
            return None
        inside = picture.footprint.contains(point)
        return super().grip_at(point) or (body_grip(self.workspace, _PICTURE, point) if inside else None)

    def click(self, point: complex) -> bool:
        if self._points is not None and all(
            abs(point - other) > self.workspace.reach for other in self._points
        ):
            self._points = [*self._points, point] if len(self._points) < 2 else [point]
            self._distance = abs(self._points[-1] - self._points[0])
        return False

    def cancel(self) -> bool:
        scaling, self._points = self._points is not None, None
        return scaling

    def options(self) -> None:
        gui, workspace, width = self.gui, self.workspace, imgui.get_content_region_avail().x
        if button(gui, "choose picture", tr("Choose a picture"), width=width):
            workspace.files = FileDialog(
                workspace.settings, tr("Choose a picture"), PICTURE_SUFFIXES, self.bring_in
            )
        if not workspace.scenario.picture:
            return
        if self._points is None or len(self._points) < 2:
            colour = None if self._points is None else theme.ACCENT
            if button(gui, "set scale", tr("Set the scale from two points"), colour=colour, width=width):
                self._points = []
            return
        start, end = self._points
        distance = fields.length(
            gui, workspace.units, tr_later("Real distance"), self._distance, 0.1, 5000, eager=True
        )
        self._distance = distance or self._distance
        typed = distance is not None and not imgui.is_mouse_down(0)
        if button(gui, "apply scale", tr("Apply"), colour=theme.ACCENT, width=width) or typed:
            workspace.do(
                Step("scale picture", tr("scale picture")),
                lambda scenario: rescaled_picture(scenario, start, end, self._distance),
            )
            self._points = None
            workspace.rig.goal = frame_scene(changed(workspace.scenario, vehicles=(), roads=()))

    def draw(self, sketch: Sketch, point: complex | None) -> None:
        if self._points:
            sketch.line([*self._points, *([] if point is None else [point])][:2], theme.ACCENT)
            for each in self._points:
                sketch.dot(each, theme.ACCENT, 5)
