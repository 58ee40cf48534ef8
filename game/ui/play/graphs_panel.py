"""Speed, acceleration, momentum and energy against time, tied to the playhead."""

from pathlib import Path

from imgui_bundle import imgui

from game.formats.tables.trace import write_trace
from game.teaching.graphs import QUANTITIES, SIGNED, Line, motion_lines
from game.ui.app.file_dialog import FileDialog, file_name
from game.ui.play.tool import INNER, Tool
from game.ui.play.viewing import Viewing
from game.ui.toolkit import icons, theme
from game.ui.toolkit.graph import graph
from game.ui.toolkit.widgets import button, choice, text
from game.words import local_numbers, tr, tr_later, translated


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
        width = imgui.get_content_region_avail().x if self.fills_screen else INNER
        columns = 0 if self.fills_screen else 3
        self._quantity = choice(
            gui, "quantity", translated(QUANTITIES), self._quantity, width=width, columns=columns
        )
        wanted: tuple = viewing.take, self._quantity, viewing.units
        if wanted != self._drawn_for:
            self._drawn_for = wanted
            self.unit, self.lines = motion_lines(viewing.take.run, self._quantity, viewing.units)
        if not self.lines:
            text(gui, tr("Nothing moves here."), theme.MUTED)
            return
        held = graph(
            gui,
            "motion",
            complex(width, gui.size.imag - 330 if self.fills_screen else 230),
            ("s", self.unit),
            self.lines,
            playback.time,
        )
        if held is not None:
            playback.playing = False
            playback.seek(held)
        now = (
            local_numbers(f"{gui.shortened(line.name, 80)} {line.y[playback.step]:,.1f}")
            for line in self.lines
        )
        text(
            gui,
            tr("Now, in {unit}:  {values}").format(unit=self.unit, values=",  ".join(now)),
            size=theme.SMALL,
            wrap=True,
        )
        vehicles = {each.id: each for each in viewing.take.run.scenario.vehicles}
        masses = (
            f"{line.name} {viewing.units.mass(vehicles[line.name].figures.mass)}"
            for line in self.lines
            if line.name in vehicles
        )
        notes = [tr("Masses:  {values}").format(values=",  ".join(masses))]
        if self._quantity in SIGNED:
            notes.append(
                tr("Positive is the way that {name} faces at the start.").format(name=self.lines[0].name)
            )
        text(gui, "\n".join(notes), theme.MUTED, theme.SMALL, wrap=True)
        self.fills_screen ^= button(gui, "fill screen", icons.FIT, tr("Fill the screen"), height=30)
        imgui.same_line()
        if button(
            gui, "graphs:csv", f"{icons.EXPORT}  {tr('Save the data as CSV')}", width=INNER - 36, height=30
        ):
            name = file_name(viewing.take.scenario.title, ".csv")
            viewing.files = FileDialog(viewing.settings, tr("Save the data"), (".csv",), self._save, name)

    def _save(self, path: Path) -> None:
        with self.viewing.shell.reporting():
            write_trace(self.viewing.take.run, path)
