"""The shaker: set a rig up on the left, watch it in the middle, and read the results below."""

from collections.abc import Generator
from pathlib import Path

from imgui_bundle import imgui

from game.formats.tables.signal_file import is_drive_file
from game.render.meshes.rig import RigScene
from game.scenario.vehicles.models import MODELS
from game.shaker.pages import column_label
from game.shaker.response import FREQUENCIES
from game.shaker.result_files import check_result_files
from game.shaker.rig import RigVehicle
from game.shaker.run import Run
from game.shaker.signals import KINDS
from game.teaching.graphs import lines_of
from game.ui.app.camera_rig import CameraRig
from game.ui.app.file_dialog import FileDialog, file_name
from game.ui.app.job import Job
from game.ui.app.scene_view import SceneView
from game.ui.app.shell import Screen, Shell
from game.ui.app.transport import speed_labels
from game.ui.shaker.bench import Bench, Results
from game.ui.shaker.setup import Setup
from game.ui.shaker.signal_fields import use_file
from game.ui.toolkit import icons, theme
from game.ui.toolkit.graph import graph
from game.ui.toolkit.gui import vec
from game.ui.toolkit.theme import MARGIN
from game.ui.toolkit.widgets import button, choice, drop_down, panel, text
from game.words import tr, tr_later

_WIDTH, _RESULTS_HEIGHT = 350.0, 250.0
_RESPONSE = "frequency_response"


class ShakerScreen(Screen):
    def __init__(self, shell: Shell, scene: SceneView, vehicle: RigVehicle, garage: Screen) -> None:
        self._shell, self._gui, self._view, self._garage = shell, shell.gui, scene, garage
        self.bench = Bench(shell, vehicle)
        self._setup, self.export = Setup(self.bench), list[Job]()
        self.time, self.playing, self._speed, self._size, self._page = 0.0, True, 1.0, 1, ""
        self._scene: tuple[Run, int, RigScene] | None = None
        self._rig: CameraRig | None = None
        self._drawn: tuple = (), None
        self._note = ""

    def leave(self) -> None:
        for job in self.export:
            job.cancel()

    def may_quit(self) -> bool:
        self._shell.go(self._garage)
        return self._garage.may_quit()

    def drop(self, path: Path) -> None:
        bench = self.bench
        if is_drive_file(path):
            use_file(bench, KINDS[bench.rig.signal_type], lambda new: bench.change(signal=new), path)
        else:
            bench.open(path)

    def frame(self) -> None:
        gui, bench = self._gui, self.bench
        self._bar()
        for _ in panel(
            gui,
            "setup",
            complex(MARGIN, MARGIN + 64),
            0j,
            -_WIDTH - 30,
            size=_WIDTH,
            tallest=gui.size.imag - 64 - 2 * MARGIN,
        ):
            self._setup.draw()
        bench.work(not imgui.is_any_item_active())
        self.playing ^= gui.pressed(imgui.Key.space)
        for key, step in ((imgui.Key.z, bench.history.undo), (imgui.Key.y, bench.history.redo)):
            if gui.pressed(key, imgui.Key.mod_ctrl):
                step()
        leaving = gui.pressed(imgui.Key.escape)
        if bench.results:
            self.time = (self.time + gui.elapsed * self._speed * self.playing) % float(
                bench.results.run.times[-1]
            )
            self._results(bench.results)
            self._animate(bench.results.run)
        else:
            imgui.get_background_draw_list().add_rect_filled((0, 0), vec(gui.size), theme.packed(theme.NIGHT))
        self._status()
        for job in (each for each in self.export if each.is_running):
            job.dialog(self._shell)
        if (
            (files := bench.files)
            and not self._shell.problem
            and not files.draw(gui)
            and bench.files is files
        ):
            bench.files = None
        if leaving:
            self._shell.go(self._garage)

    def _bar(self) -> None:
        gui, bench, settings = self._gui, self.bench, self._shell.settings
        title = bench.rig.title or tr("{model} rig").format(model=tr(MODELS[bench.rig.vehicle.model].title))
        for _ in panel(gui, "shaker bar", complex(MARGIN, MARGIN), 0j, -90j, size=_WIDTH):
            if button(gui, "back", icons.BACK, tr("Back to the garage (Esc)"), height=32):
                self._shell.go(self._garage)
            imgui.same_line(0, 12)
            imgui.align_text_to_frame_padding()
            text(gui, tr("Shaker"), size=19, bold=True)
            imgui.same_line(_WIDTH - 190)
            if button(gui, "open rig", icons.OPEN, tr("Open a rig"), height=32):
                bench.files = FileDialog(settings, tr("Open a rig"), (".json",), bench.open)
            imgui.same_line()
            if button(gui, "save rig", icons.SAVE, tr("Save this rig"), height=32):
                bench.files = FileDialog(
                    settings, tr("Save the rig"), (".json",), bench.save, file_name(title, ".json")
                )
            imgui.same_line()
            if button(
                gui,
                "export",
                f"{icons.EXPORT}  {tr('Results')}",
                "" if self._note else tr("A folder of tables, and a report"),
                height=32,
                enabled=bool(bench.results and not bench.problem),
            ):
                bench.files = FileDialog(
                    settings,
                    tr("Name a folder for the results"),
                    ("",),
                    self._export,
                    file_name(tr("{title} results").format(title=title), ""),
                )

    def _export(self, folder: Path) -> None:
        def work(run: Run) -> Generator[float, None, None]:
            yield 0.0
            check_result_files(run.drive, folder)
            from game.share.shaker_report import save_results  # slow to import

            yield from save_results(self._shell.display.gl, run, folder, self._shell.settings.units)

        if self.bench.results:
            self.export = [
                Job(
                    tr("Writing the results"),
                    work(self.bench.results.run),
                    lambda _: setattr(self, "_note", tr("Saved in {folder}").format(folder=folder)),
                )
            ]

    def _status(self) -> None:
        gui, bench, width = self._gui, self.bench, self._gui.size.real - _WIDTH - 3 * MARGIN
        for _ in panel(gui, "remarks", complex(gui.size.real - MARGIN, MARGIN), 1 + 0j, -120j, size=width):
            if bench.problem:
                text(gui, f"{icons.WARNING}  {bench.problem}", theme.ACCENT, wrap=True)
            elif bench.progress is not None or not bench.results:
                text(gui, tr("Running: {share:.0%}").format(share=bench.progress or 0), theme.MUTED)
            else:
                text(gui, " ".join(bench.results.remarks(self._shell.settings.units)), wrap=True)
                if bench.when_new:
                    said = bench.when_new.remarks(self._shell.settings.units)
                    text(
                        gui,
                        tr("With new dampers: {remarks}").format(remarks=" ".join(said[1:] or said)),
                        theme.SKY,
                        theme.SMALL,
                        wrap=True,
                    )
            if self._note:
                text(gui, self._note, theme.SAFE, theme.SMALL, wrap=True)

    def _results(self, results: Results) -> None:
        gui, run = self._gui, results.run
        size = complex(gui.size.real - _WIDTH - 3 * MARGIN, _RESULTS_HEIGHT)
        for _ in panel(gui, "results", gui.size - MARGIN * (1 + 1j), 1 + 1j, 300j, size=size):
            self.playing ^= button(
                gui,
                "play",
                icons.PAUSE if self.playing else icons.PLAY,
                tr("Play or pause (Space)"),
                theme.ACCENT,
                height=28,
            )
            imgui.same_line()
            self._speed = choice(gui, "speed", speed_labels(), self._speed, tr("Slow motion"), 150)
            imgui.same_line(0, 12)
            sizes = {1: tr("True size"), 3: "×3", 8: "×8"}
            self._size = choice(gui, "magnified", sizes, self._size, tr("Make the motion larger"), 210)
            imgui.same_line(0, 12)
            first, *others = ((name, each.title) for name, each in results.pages.items())
            titles = dict([first, (_RESPONSE, tr("Frequency response")), *others])
            self._page = drop_down(
                gui, tr_later("Show"), titles, self._page if self._page in titles else first[0]
            )
            room = imgui.get_content_region_avail()
            if self._page == _RESPONSE:
                self._response(results, complex(room.x, room.y))
                continue
            page = results.pages[self._page]
            if self._drawn[0] is not page:
                self._drawn = page, lines_of(run.times, page.columns, column_label)
            if (
                held := graph(
                    gui, "result", complex(room.x, room.y), ("s", page.unit), self._drawn[1], self.time
                )
            ) is not None:
                self.time = min(max(held, 0.0), float(run.times[-1]) - 1e-6)

    def _response(self, results: Results, room: complex) -> None:
        modes, curves = results.response
        graph(
            self._gui,
            "response",
            room - 230,
            ("Hz", tr("over the posts' motion")),
            lines_of(FREQUENCIES, curves, column_label),
            by_ratio=True,
        )
        imgui.same_line()
        imgui.begin_child("modes")
        line = tr("{mode}: {frequency:.2f} Hz, {damping:.0%} damped")
        for mode in modes:
            shown = line.format(mode=mode.name, frequency=mode.frequency, damping=mode.damping)
            text(self._gui, shown, size=theme.SMALL)
        imgui.end_child()

    def _animate(self, run: Run) -> None:
        gui = self._gui
        if self._scene is None or self._scene[0] is not run or self._scene[1] != self._size:
            self._scene = run, self._size, RigScene(run, self._size)
        scene = self._scene[2]
        self._rig = self._rig or CameraRig(scene.camera)
        self._rig.steer(gui)
        middle = complex(_WIDTH + MARGIN + gui.size.real, gui.size.imag - _RESULTS_HEIGHT + 60) / 2
        camera = scene.centred(self._rig.update(gui, scene.camera.zoomed(1.25)), vec(gui.size), middle)
        self._view.show(scene.shot(self.time, camera))
