"""What the pages of an investigation share."""

from collections.abc import Callable
from typing import Any

from game.analysis.background import Report, in_background
from game.ui.app.job import Job
from game.ui.editor.workspace import Workspace
from game.ui.toolkit.sketch import Sketch


class Page:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.gui = workspace, workspace.gui
        self.job: Job | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self.job and self.job.is_running)

    def start(self, work: Callable[[Report], Any], then: Callable[[Any], None] = lambda _: None) -> None:
        self.stop()
        self.job = Job("", in_background(work, patience=0.004), then, slice_time=0)

    def stop(self) -> None:
        if self.job:
            self.job.cancel()

    def draw(self) -> None:
        """Its part of the side panel."""

    def draw_scene(self, sketch: Sketch) -> None:
        """Over the scene."""
