"""Turns the mouse in the scene into hovers, clicks and drags for the current tool."""

from imgui_bundle import imgui

from game.errors import CrashlabError
from game.scenario.scenario import Scenario
from game.ui.editor.grip import AnyGrip, Grip, HeightGrip
from game.ui.editor.tools.tool import Tool
from game.ui.editor.workspace import Workspace
from game.ui.toolkit.gui import vec

_CLICK_SLACK = 4.0  # interface units


class Pointer:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.hovered: AnyGrip | None = None
        self.held: AnyGrip | None = None
        self.in_scene = False
        self.refusal = ""  # why a click here would do nothing
        self._pressed_at: complex | None = None
        self._dragged = self._began_free = False
        self._seen: tuple = ()
        self._proposal: Scenario | None = None

    def update(self, tool: Tool) -> Scenario:
        """Returns the scenario to show, which includes whatever a click would add."""
        workspace, io = self._workspace, imgui.get_io()
        self.in_scene = imgui.is_mouse_pos_valid() and not io.want_capture_mouse
        workspace.rig.steer(workspace.gui, left_is_free=self.held is None)
        point = workspace.pointer if imgui.is_mouse_pos_valid() else 0j
        self.hovered = self.held or (tool.grip_at(point) if self.in_scene else None)
        if self.in_scene and imgui.is_mouse_clicked(0):
            self._press(tool, point)
        elif self._pressed_at is not None:
            self._drag(self._pressed_at)
            if not imgui.is_mouse_down(0):
                self._release(tool, point)
        if (
            self.in_scene
            and imgui.is_mouse_released(1)
            and io.mouse_drag_max_distance_sqr[1] < _CLICK_SLACK**2
        ):
            tool.cancel()
        if not self.in_scene or self.hovered or self._dragged or workspace.playback.playing:
            self.refusal, self._seen = "", ()
            return workspace.scenario
        return self._proposed(tool, point)

    def abandon(self) -> None:
        self._workspace.history.cancel()
        self._workspace.reconcile()
        self.held, self._pressed_at, self._dragged = None, None, False

    def _press(self, tool: Tool, point: complex) -> None:
        self._workspace.history.commit()
        self.held, self._began_free = self.hovered or tool.stroke_from(point), self.hovered is None
        self._pressed_at = self._position()
        if self.held:
            self._workspace.playback.playing = False
            self.held.take()

    def _position(self) -> complex:
        """Of the mouse, in the held grip's terms: on the screen, on the grip's own level or on the ground."""
        workspace, grip = self._workspace, self.held
        if isinstance(grip, HeightGrip):
            return workspace.gui.mouse
        if grip and grip.height is not None:
            return workspace.rig.camera.level_at(workspace.gui.mouse, vec(workspace.gui.size), grip.height)
        return workspace.pointer

    def _drag(self, pressed_at: complex) -> None:
        io, grip = imgui.get_io(), self.held
        self._dragged |= io.mouse_drag_max_distance_sqr[0] > _CLICK_SLACK**2
        if not (grip and self._dragged and imgui.is_mouse_pos_valid()):
            return
        moved = self._position() - pressed_at
        if not self._is_new(moved, io.key_mods):
            return
        if isinstance(grip, HeightGrip):
            self._workspace.change(grip.step, lambda old: grip.drag(old, -moved.imag * grip.per_unit))
        else:
            self._workspace.change(grip.step, lambda old: grip.drag(old, grip.place + moved))

    def _release(self, tool: Tool, point: complex) -> None:
        if self.held:
            self._workspace.history.commit()
        if self._dragged and isinstance(self.held, Grip):
            self.held.drop()
        elif not self._dragged and self._began_free:
            tool.click(point)
        self.held, self._pressed_at, self._dragged = None, None, False

    def _proposed(self, tool: Tool, point: complex) -> Scenario:
        scenario = self._workspace.scenario
        if self._is_new(point, imgui.get_io().key_mods, tool, id(scenario), dict(vars(tool))):
            self._proposal, self.refusal = None, ""
            try:
                self._proposal = tool.propose(scenario, point)
            except CrashlabError as error:
                self.refusal = str(error)
        return self._proposal or scenario

    def _is_new(self, *inputs: object) -> bool:
        """A mouse that rests must not simulate the same thing again in every frame."""
        fresh, self._seen = inputs != self._seen, inputs
        return fresh
