"""What the shaker's panels share: the rig, and its latest run. Every change runs it again."""

from collections.abc import Generator
from contextlib import suppress
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from game.assets import user_folder
from game.errors import CrashlabError
from game.scenario.edits.history import History, Step
from game.scenario.edits.parts import changed, made
from game.shaker.response import Mode, Response
from game.shaker.results import pages_of, remarks
from game.shaker.rig import Rig, RigVehicle, RoughRoad
from game.shaker.rig_file import load_rig, save_rig
from game.shaker.run import Run, shaken
from game.ui.app.file_dialog import FileDialog
from game.ui.app.job import Job
from game.ui.app.shell import Shell


class Results:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.pages = {each.id: each for each in pages_of(run)}
        self.remarks = cache(partial(remarks, run))

    @cached_property
    def response(self) -> tuple[list[Mode], dict]:
        response = Response(self.run.machine.rig)
        return response.modes(), response.transmissibility()


class Bench:
    def __init__(self, shell: Shell, vehicle: RigVehicle) -> None:
        self.shell, self.gui, self.problem = shell, shell.gui, ""
        rig = made(Rig, vehicle=vehicle, signal=made(RoughRoad, kind="road"), data_directory=str(Path.home()))
        with suppress(CrashlabError):  # the last one, as far as it suits this vehicle
            last = load_rig(self._kept)
            same_wheels = last.vehicle.wheel_names == vehicle.wheel_names
            rig = changed(last, vehicle=vehicle, posts=last.posts if same_wheels else None)
        self.history = History(rig)
        self.when_new: Results | None = None  # the same rig, with dampers that are not worn
        self.results: Results | None = None
        self.files: FileDialog | None = None
        self._job: Job | None = None
        self._ran: Rig | None = None
        self._saved = self.rig

    @property
    def rig(self) -> Rig:
        return self.history.scenario

    @property
    def _kept(self) -> Path:
        return user_folder() / "last-rig.json"

    @property
    def progress(self) -> float | None:
        return self._job.progress if self._job and self._job.is_running else None

    def change(self, **fields: Any) -> None:
        try:
            self.history.preview(Step(), changed(self.rig, **fields))
            self.problem = ""
        except CrashlabError as error:
            self.problem = str(error)

    def open(self, path: Path) -> None:
        with self.shell.reporting():
            rig = load_rig(path)
            self.change(**dict(rig) | {"data_directory": str((path.parent / rig.data_directory).resolve())})

    def save(self, path: Path) -> None:
        with self.shell.reporting():
            folder = Path(self.rig.data_directory)
            if folder.is_relative_to(path.parent):  # so that the two can move together
                folder = folder.relative_to(path.parent)
            save_rig(changed(self.rig, data_directory=folder.as_posix()), path)

    def work(self, is_settled: bool) -> None:
        """Call in each frame. Once an edit `is_settled`, the rig is kept for next time."""
        if self.rig is not self._ran:
            self._ran, self._job = (
                self.rig,
                Job("", _with_new_dampers_too(self.rig), self._show, slice_time=0.03),
            )
        if self._job and self._job.is_running:
            try:
                self._job.step()
            except CrashlabError as error:
                self.problem, self.results = str(error), None
        if is_settled and self.rig is not self._saved:
            self.history.commit()
            self._saved = self.rig
            with suppress(OSError, CrashlabError):
                user_folder().mkdir(parents=True, exist_ok=True)
                save_rig(self.rig, self._kept)

    def _show(self, results: tuple[Results, Results | None]) -> None:
        (self.results, self.when_new), self.problem = results, ""


def _with_new_dampers_too(rig: Rig) -> Generator[float, None, tuple[Results, Results | None]]:
    worn = Results((yield from shaken(rig)))
    with suppress(CrashlabError):
        if rig.damper_wear:
            return worn, Results((yield from shaken(changed(rig, damper_wear=0))))
    return worn, None
