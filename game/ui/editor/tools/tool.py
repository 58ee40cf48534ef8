"""What every tool can do."""

from typing import ClassVar

from game.scenario.edits.history import Step
from game.scenario.scenario import Scenario
from game.ui.editor.grip import AnyGrip, Grip
from game.ui.editor.grips import grips_of_selection
from game.ui.editor.workspace import GRAB, Workspace
from game.ui.toolkit.sketch import Sketch
from game.words import tr


class Tool:
    """Most tools only say what a click would add. The editor shows that live under the pointer."""

    id: ClassVar[str]
    title: ClassVar[str]
    icon: ClassVar[str]
    key: ClassVar[str]
    instruction = ""
    group = ""  # the list of the scenario that it adds to
    step_label = ""  # what the undo button calls that
    uses_grips = True  # whether the selection can be dragged while it is in hand
    is_wide = False  # whether its panel takes the timeline's room

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.gui = workspace, workspace.gui

    def hint(self) -> str:
        """One line on what to do next."""
        return tr(self.instruction)

    def begin(self) -> None:
        """Called when it is picked up."""
        self.cancel()
        if self.workspace.selected and self.workspace.selected.group != self.group:
            self.workspace.select(None)

    def put_down(self) -> None:
        """Called when another tool is picked up, or the editor is left."""

    def propose(self, scenario: Scenario, point: complex) -> Scenario | None:
        return None

    def click(self, point: complex) -> bool:
        """Returns whether it changed the scenario."""
        before = self.workspace.scenario
        self.workspace.do(
            Step(self.id, tr(self.step_label)), lambda scenario: self.propose(scenario, point) or scenario
        )
        added = self.workspace.scenario is not before
        if added and self.group:
            self.workspace.select_last(self.group)
        return added

    def grip_at(self, point: complex) -> AnyGrip | None:
        """What a drag from here would move. A drag from anywhere else moves the view."""
        grips = grips_of_selection(self.workspace) if self.uses_grips else []
        gaps = [abs(self.workspace.pixel_of(grip) - self.gui.mouse) for grip in grips]
        return grips[gaps.index(min(gaps))] if gaps and min(gaps) < GRAB else None

    def stroke_from(self, point: complex) -> Grip | None:
        """What a drag from here would draw, where there is no grip. A click is still a click."""
        return None

    def cancel(self) -> bool:
        """Drops what is half done, and returns whether there was anything."""
        return False

    def finish(self) -> None:
        """Enter was pressed."""

    def options(self) -> None:
        """Its widgets, at the top of the side panel."""

    def draw(self, sketch: Sketch, point: complex | None) -> None:
        """`point` is None while the pointer is over a panel."""


class LineTool(Tool):
    """Draws a line a click at a time, until it is cancelled or finished."""

    _start: complex | None = None  # the first click, while there is no line yet
    _growing: object = None  # the line so far

    @property
    def _anchor(self) -> complex | None:
        """Where the next stretch begins."""
        raise NotImplementedError

    def cancel(self) -> bool:
        drawing, self._start, self._growing = self._anchor is not None, None, None
        return drawing

    def finish(self) -> None:
        self.cancel()
