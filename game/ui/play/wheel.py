"""Take the wheel: drive one vehicle by keyboard or gamepad."""

import math
from pathlib import Path

from imgui_bundle import imgui

from game.formats.storage.scenario_file import save_scenario
from game.render.cameras.camera import Camera
from game.render.cameras.on_screen import driving_camera, hazard_on_screen_at
from game.render.cameras.views import View
from game.teaching.drive import Controls, Drive, at_the_wheel, own_reaction
from game.ui.app.file_dialog import FileDialog, file_name
from game.ui.play.result_card import drive_faults, verdict
from game.ui.play.tool import INNER, Tool
from game.ui.play.viewing import Take, Viewing
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.widgets import button, plate, stepper, text
from game.words import tr, tr_later

_COUNTDOWN = 3.0  # s
_KEYS = tr_later("Down or Space brakes, Up speeds up, Left and Right steer.")
_GAMEPAD = tr_later("On a gamepad, use the triggers and the left stick.")
_BRIEFING = tr_later("It drives itself until you touch a control. Watch the road, and avoid the crash.")
_KEY = imgui.Key


class Wheel(Tool):
    id = "drive"
    title = tr_later("Drive")
    icon = icons.DRIVE
    key = "T"
    tip = tr_later("Take the wheel, and time your own reaction")

    def __init__(self, viewing: Viewing) -> None:
        super().__init__(viewing)
        self.vehicle = viewing.take.driver or 0
        self.drive_so_far: Drive | None = None
        self._countdown = 0.0
        self._saved_as = ""
        self._view: View = "chase"
        self._screen_size = vec(viewing.gui.size)
        self._timed: tuple[Take, tuple[float | None, str]] | None = None

    @property
    def is_driving(self) -> bool:
        return self.drive_so_far is not None

    def camera(self) -> Camera:
        return driving_camera(self.viewing.take.run, self.vehicle, self._view, self.viewing.playback.time)

    def open(self) -> None:
        self.gui.gamepad.listen()

    @property
    def _has_driven(self) -> bool:
        vehicles = self.viewing.take.scenario.vehicles
        driver = vehicles[self.vehicle].driver if self.vehicle < len(vehicles) else None
        return bool(driver and driver.inputs)

    def draw(self) -> None:
        gui, viewing = self.gui, self.viewing
        vehicles = viewing.original.vehicles
        drivable = [at for at, each in enumerate(vehicles) if not each.kind.on_foot]
        if not drivable:
            text(gui, tr("There is nothing here to drive."), theme.MUTED)
            return
        chosen = drivable.index(self.vehicle) if self.vehicle in drivable else 0
        self.vehicle = drivable[stepper(gui, "driven", [vehicles[at].id for at in drivable], chosen, INNER)]
        if self._has_driven:
            self._result()
        else:
            text(gui, tr(_BRIEFING), wrap=True)
            text(gui, f"{tr(_KEYS)} {tr(_GAMEPAD)}", theme.MUTED, wrap=True)
        label = tr("Drive again") if self._has_driven else tr("Take the wheel")
        if button(gui, "drive:start", f"{icons.DRIVE}  {label}", colour=theme.ACCENT, width=INNER):
            with viewing.shell.reporting():
                self.start()

    def start(self) -> None:
        viewing = self.viewing
        scenario = at_the_wheel(viewing.original, self.vehicle)
        viewing.go_live(scenario)
        self.drive_so_far = Drive(scenario, self.vehicle, viewing.take.stage.simulation)
        self._countdown = _COUNTDOWN
        self._saved_as = ""
        self._view = "driver" if viewing.viewpoint.view == "driver" else "chase"

    def _result(self) -> None:
        gui, viewing = self.gui, self.viewing
        take = viewing.take
        text(gui, *verdict(take, viewing.units, take.run.entities.name[self.vehicle]), bold=True, wrap=True)
        drive_faults(gui, take, viewing.units)
        if self._timed is None or self._timed[0] is not take:
            shown = hazard_on_screen_at(take.run, self.vehicle, self._view, self._screen_size)
            self._timed = take, own_reaction(take.run, self.vehicle, shown)
        taken, remark = self._timed[1]
        if taken:
            text(gui, tr("You reacted in {time:.2f} s").format(time=taken), theme.TEXT, theme.HEADING, True)
        text(gui, remark, theme.MUTED, wrap=True)
        label = tr("Keep this drive as a scenario")
        if button(gui, "drive:keep", f"{icons.SAVE}  {label}", width=INNER, height=30):
            name = file_name(viewing.take.scenario.title, ".json")
            viewing.files = FileDialog(viewing.settings, tr("Keep this drive"), (".json",), self._save, name)
        if self._saved_as:
            text(gui, tr("Saved as {name}.").format(name=self._saved_as), theme.MUTED, theme.SMALL, wrap=True)

    def _save(self, path: Path) -> None:
        with self.viewing.shell.reporting():
            save_scenario(self.viewing.take.scenario, path)
            self.viewing.settings.remember(path)
            self._saved_as = path.name

    def _controls(self) -> Controls:
        def held(*keys: imgui.Key) -> float:
            return float(any(map(imgui.is_key_down, keys)))

        brake, throttle, steer = self.gui.gamepad.controls
        return (
            max(brake, held(_KEY.down_arrow, _KEY.space, _KEY.s)),
            max(throttle, 0.5 * held(_KEY.up_arrow, _KEY.w)),
            steer or 0.6 * (held(_KEY.left_arrow, _KEY.a) - held(_KEY.right_arrow, _KEY.d)),
        )

    def drive(self) -> None:
        """Call in each frame while `is_driving`."""
        gui, viewing, playback = self.gui, self.viewing, self.viewing.playback
        assert self.drive_so_far
        self._screen_size = vec(gui.size)
        foot = complex(gui.size.real / 2, gui.size.imag - theme.MARGIN)
        plate(gui, foot, f"{tr(_KEYS)} {tr('Esc gives up.')}", theme.MUTED, theme.BODY, gui.size.real)
        speed = float(viewing.take.run.poses(playback.time)[self.vehicle].speed)
        plate(gui, foot - 38j, viewing.units.speed(speed), theme.TEXT, 34, 400)
        if self._countdown > 0:
            plate(
                gui, complex(gui.size.real / 2, 190), str(math.ceil(self._countdown)), theme.ACCENT, 110, 400
            )
            self._countdown -= gui.elapsed
            playback.playing = self._countdown <= 0
        else:
            self.drive_so_far.hold(self._controls(), float(viewing.take.run.hit_at[self.vehicle]))
        if gui.pressed(_KEY.escape):
            self._stop()
            viewing.show(viewing.original)
        elif self.drive_so_far.is_over(viewing.take.run, playback.time):
            viewing.take.finish(self.drive_so_far.kept())
            self._stop()

    def _stop(self) -> None:
        self.drive_so_far = None
        self.viewing.playback.playing = False
