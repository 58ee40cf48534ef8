"""A lab: its scene and sliders, and a table and a graph that fill as the class tries values."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
from imgui_bundle import imgui

from game.classroom.labs.lab import Graph, Lab, Row
from game.classroom.labs.spreadsheet import spreadsheet
from game.components.playback import Playback
from game.components.stage import Stage
from game.formats.tables.writing import write_texts
from game.render.cameras.camera import Camera
from game.render.cameras.views import Viewpoint
from game.render.renderer import Shot
from game.teaching.graphs import INKS, thinned
from game.ui.app.file_dialog import FileDialog, file_name
from game.ui.app.navigation import Navigation
from game.ui.app.shell import Screen
from game.ui.toolkit import icons, theme
from game.ui.toolkit.graph import graph
from game.ui.toolkit.sketch import Sketch
from game.ui.toolkit.table import table
from game.ui.toolkit.theme import MARGIN, PADDING
from game.ui.toolkit.widgets import button, choice, panel, slider, stepper, text
from game.words import tr, translated

_SIDE, _FOOT, _GRAPH_SHARE = 330.0, 286.0, 0.36
_MOST_ROWS = 300


def _holding(camera: Camera, places: np.ndarray, aspect: float) -> Camera:
    """Every car counts in a lab, however far it has gone."""
    middle = complex(places.real.min() + places.real.max(), places.imag.min() + places.imag.max()) / 2
    needed = 1.2 * float(abs(places - middle).max() + 4) / aspect / math.tan(camera.fov / 2)
    return replace(camera, target=middle, distance=max(camera.distance, needed))


class LabScreen(Screen):
    def __init__(self, navigator: Navigation, lab: Lab) -> None:
        self._navigator, self._gui, self._lab = navigator, navigator.shell.gui, lab
        self._units, self._off = navigator.shell.settings.units, navigator.shell.settings.switched_off
        self.values = lab.start(self._units)
        self.playback = Playback(Stage(lab.scenario(self.values), self._off))
        self.rows: list[Row] = []
        self._tries: list[list[Graph]] = []
        self._shown, self._fills_screen, self._is_new = 0, False, False
        self._viewpoint = Viewpoint(lab.view)
        self._files: FileDialog | None = None

    def leave(self) -> None:
        self.playback.stop()

    def frame(self) -> None:
        gui = self._gui
        self.playback.advance(gui.elapsed)
        self._scene()
        if self._fills_screen:
            for _ in panel(
                gui, "graph", gui.size / 2, 0.5 + 0.5j, 0j, True, gui.size - 2 * MARGIN * (1 + 1j)
            ):
                self._graph()
        else:
            self._panels()
        if self._files and not self._navigator.shell.problem and not self._files.draw(gui):
            self._files = None
        elif gui.pressed(imgui.Key.escape):
            if not self._fills_screen:
                self._navigator.home()
            self._fills_screen = False
        if gui.pressed(imgui.Key.space) or gui.pressed(imgui.Key.enter):
            self._try()

    def _scene(self) -> None:
        gui, playback, run = self._gui, self.playback, self.playback.stage.recording
        room = gui.size - _SIDE - MARGIN - 1j * (_FOOT + MARGIN)
        camera = self._viewpoint.camera(run, playback.time, room.real / room.imag)
        if self._lab.view == "orbit":
            camera = _holding(camera, run.poses(playback.time).position, room.real / room.imag)
        camera = camera.within((room - gui.size) / 2 / gui.size.imag, room.imag / gui.size.imag)
        canvas, moment = playback.stage.draw(playback.time, playback.rate, ear=camera.ear)
        self._navigator.scene.show(Shot(run, canvas, moment, camera))
        sketch = Sketch(gui, camera)
        for at in run.entities.vehicles if self._lab.view == "orbit" else ():
            pose = run.pose(at, playback.time)
            sketch.tag(pose.position, self._lab.label(run, at, playback.time, self._units), lift=30)

    def _panels(self) -> None:
        gui, width = self._gui, self._gui.size.real - 2 * MARGIN
        for _ in panel(gui, "title", complex(MARGIN, MARGIN), 0j, -90j):
            if button(gui, "back", icons.BACK, tr("Back (Esc)")):
                self._navigator.home()
            imgui.same_line(0, 12)
            imgui.begin_group()
            text(gui, tr(self._lab.title), size=18, bold=True)
            text(gui, tr(self._lab.question), theme.ACCENT, theme.SMALL)
            imgui.end_group()
        room = gui.size.imag - _FOOT - 2 * MARGIN - 8
        for _ in panel(gui, "dials", complex(gui.size.real - MARGIN, MARGIN), 1 + 0j, 400, True, _SIDE, room):
            self._dials()
        foot = complex(MARGIN, gui.size.imag - MARGIN)
        for _ in panel(gui, "results", foot, 1j, 400j, True, complex((1 - _GRAPH_SHARE) * width - 8, _FOOT)):
            self._table()
        for _ in panel(gui, "graph", foot + width, 1 + 1j, 400j, True, complex(_GRAPH_SHARE * width, _FOOT)):
            self._graph()

    def _dials(self) -> None:
        gui, values = self._gui, dict(self.values)
        for name, dial in self._lab.dials.items():
            if dial.names:
                values[name] = choice(gui, name, translated(dial.names), values[name])
            else:
                moved = slider(
                    gui, name, tr(dial.label), dial.text(values[name], self._units), values[name], dial.ends
                )
                values[name] = dial.rounded(moved, self._units)
        if values != self.values:
            self.values = values
            self.playback.restage(Stage(self._lab.scenario(values), self._off, is_preview=True))
            self.playback.seek(0.0)
            self.playback.playing = False
        width = imgui.get_content_region_avail().x
        if button(gui, "try", f"{icons.PLAY}  {tr('Try it')}", colour=theme.ACCENT, width=width):
            self._try()

    def _try(self) -> None:
        playback, run = self.playback, self.playback.stage.recording
        playback.seek(0.0)
        playback.playing, playback.slow_part = True, self._viewpoint.slow_part(run)
        rows = self._lab.rows(run, self.values, self._units)
        self.rows = [*(each for each in self.rows if each not in rows), *rows][-_MOST_ROWS:]
        graphs = self._lab.graphs(run, self.values, self._units)
        names = [line.name for line in graphs[0].lines]
        # A graph of one line gathers the tries, to set them side by side.
        earlier = [each for each in self._tries if len(names) == 1 and each[0].lines[0].name != names[0]]
        self._tries, self._is_new = [*earlier, graphs][-len(INKS) :], True

    @property
    def _headings(self) -> list[str]:
        return [*map(tr, self._lab.headings), tr("Formula")]

    def _table(self) -> None:
        gui, lab = self._gui, self._lab
        imgui.align_text_to_frame_padding()
        text(gui, lab.formula, theme.SKY, bold=True)
        imgui.same_line(imgui.get_window_width() - PADDING - 62)
        if button(
            gui, "save table", icons.EXPORT, tr("Save the data as CSV"), height=28, enabled=bool(self.rows)
        ):
            name = file_name(tr(lab.title), ".csv")
            self._files = FileDialog(
                self._navigator.shell.settings, tr("Save the data"), (".csv",), self._save, name
            )
        imgui.same_line()
        if button(
            gui, "clear table", icons.DELETE, tr("Empty the table"), height=28, enabled=bool(self.rows)
        ):
            self.rows, self._tries = [], []
        why = next((each.why for each in reversed(self.rows) if not each.agrees), "")
        cells = [[*each.texts[:-1], each.texts[-1] + ("" if each.agrees else " *")] for each in self.rows]
        table(
            gui,
            "rows",
            self._headings,
            cells,
            imgui.get_content_region_avail().y - 36 * bool(why),
            self._is_new,
        )
        self._is_new = False
        if why:
            text(gui, f"* {why}", theme.ACCENT, theme.SMALL, wrap=True)

    def _graph(self) -> None:
        gui = self._gui
        if not self._tries:
            text(gui, tr("Set the sliders, make a prediction, and try it."), theme.MUTED, wrap=True)
            return
        titles, width = [each.title for each in self._tries[-1]], imgui.get_content_region_avail().x
        self._shown = stepper(gui, "graph", titles, self._shown, width - 34)
        imgui.same_line()
        self._fills_screen ^= button(gui, "fill screen", icons.FIT, tr("Fill the screen"), height=28)
        graphs = [each[self._shown] for each in self._tries]
        lines = [line for each in graphs for line in each.lines]
        if len(graphs[0].lines) == 1:
            lines = [line._replace(colour=ink) for line, ink in zip(lines, INKS)]
        size = complex(width, imgui.get_content_region_avail().y)
        graph(gui, "lab", size, graphs[0].axes, [thinned(each, 600) for each in lines])

    def _save(self, path: Path) -> None:
        with self._navigator.shell.reporting():
            write_texts(path, spreadsheet(self._headings, self.rows))
