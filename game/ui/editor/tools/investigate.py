"""Opens the investigation's panel."""

from functools import cached_property
from typing import TYPE_CHECKING

from game.ui.editor.tools.tool import Tool
from game.ui.toolkit import icons
from game.ui.toolkit.sketch import Sketch
from game.words import tr_later

if TYPE_CHECKING:
    from game.ui.editor.investigation.panel import Investigation


class InvestigateTool(Tool):
    id = "investigate"
    title = tr_later("Investigate")
    icon = icons.INVESTIGATE
    key = "N"
    instruction = tr_later("Blue chalk is the evidence. Space plays the run.")
    uses_grips, is_wide = False, True

    @cached_property
    def investigation(self) -> "Investigation":
        from game.ui.editor.investigation.panel import Investigation  # SciPy is slow to load

        return Investigation(self.workspace)

    def begin(self) -> None:
        self.workspace.select(None)

    def put_down(self) -> None:
        self.workspace.evidence_only = False
        self.investigation.stop()

    def options(self) -> None:
        self.investigation.draw()

    def draw(self, sketch: Sketch, point: complex | None) -> None:
        self.investigation.draw_scene(sketch)
        self.investigation.dialogs()
