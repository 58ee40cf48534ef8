"""Speed, acceleration, momentum and energy against time, tied to the playhead."""

from pathlib import Path

from imgui_bundle import imgui

from game.formats.tables.trace import write_trace
from game.teaching.graphs import QUANTITIES, Line, motion_lines
from game.ui.app.file_dialog import FileDialog, file_name
from game.ui.play.tool import INNER, Tool
from game.ui.play.viewing import Viewing
from game.ui.toolkit import icons, theme
from game.ui.toolkit.graph import graph
from game.ui.toolkit.widgets import button, choice, text
from game.words import tr, tr_later, translated


class GraphsPanel(Tool):
    id = "graphs"
    title = tr_later("Graphs")
    icon = icons.GRAPH
    key = "G"
    tip = tr_later("Speed, acceleration, momentum and energy")

    def __init__(self, viewing: Viewing) -> None:
        super().__init__(viewing)
        self._quantity, self._drawn_for = "speed", (None, "", None)
        self.unit, self.lines = "", list[Line]()

    def draw(self) -> None:
        gui, viewing, playback = self.gui, self.viewing, self.viewing.playback
        self._quantity = choice(
            gui, "quantity", translated(QUANTITIES), self._quantity, width=INNER, columns=2
        )
        wanted: tuple = viewing.take, self._quantity, viewing.units
        if wanted != self._drawn_for:
            self._drawn_for = wanted
            self.unit, self.lines = motion_lines(viewing.take.run, self._quantity, viewing.units)
        if not self.lines:
            text(gui, tr("Nothing moves here."), theme.MUTED)
            return
        held = graph(gui, "motion", complex(INNER, 230), ("s", self.unit), self.lines, playback.time)
        if held is not None:
            playback.playing = False
            playback.seek(held)
        now = (f"{gui.shortened(line.name, 80)} {line.y[playback.step]:,.1f}" for line in self.lines)
        text(
            gui,
            tr("Now, in {unit}:  {values}").format(unit=self.unit, values=",  ".join(now)),
            size=theme.SMALL,
            wrap=True,
        )
        imgui.spacing()
        if button(gui, "graphs:csv", f"{icons.EXPORT}  {tr('Save the data as CSV')}", width=INNER, height=30):
            name = file_name(viewing.take.scenario.title, ".csv")
            viewing.files = FileDialog(viewing.settings, tr("Save the data"), (".csv",), self._save, name)

    def _save(self, path: Path) -> None:
        with self.viewing.shell.reporting():
            write_trace(self.viewing.take.run, path)
