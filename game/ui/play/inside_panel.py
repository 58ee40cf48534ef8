"""The crash from inside, slowly: belted beside unbelted, with their speeds and what their gauges read."""

from typing import Any

from imgui_bundle import imgui

from game.scenario.vehicles.occupants import SEATS
from game.simulation.cabin.ride import Ride
from game.simulation.results.occupants import occupant_figures
from game.teaching import inside
from game.teaching.graphs import Line, Note
from game.teaching.three_collisions import ink_of, most_telling, speed_lines, three_collisions
from game.ui.play.cameras import Cameras
from game.ui.play.tool import Tool
from game.ui.play.viewing import Viewing
from game.ui.toolkit import icons, theme
from game.ui.toolkit.graph import graph
from game.ui.toolkit.widgets import button, stepper, switch, text
from game.words import local_numbers, tr, tr_later

_RUN_UP = 0.6  # s at true speed
_FIGURES_WIDTH, _COLUMNS, _GRAPH_HEIGHT = 420.0, (0, 185, 255, 345), 196.0
_ESTIMATES = tr_later("Estimates, from a simple dummy with no organs. HIC is the head injury criterion.")


class InsidePanel(Tool):
    id = "inside"
    title = tr_later("Inside")
    icon = icons.INSIDE
    key = "N"
    tip = tr_later("The crash from inside, slowly: belted beside unbelted")
    is_wide = True

    def __init__(self, viewing: Viewing, cameras: Cameras) -> None:
        super().__init__(viewing)
        self._cameras, self._last_time, self._sitter = cameras, 0.0, 0
        self._rides: list[Ride] = []
        self._drawn_for: tuple = ()
        self.lines, self.notes = list[Line](), list[Note]()
        self.figures: list[list[dict[str, Any]]] = []  # by ride and occupant

    @property
    def _vehicle(self) -> int | None:
        return inside.cabin_to_show(self.viewing.take.run, self.viewing.viewpoint.vehicle)

    def open(self) -> None:
        if (vehicle := self._vehicle) is None:
            return
        if self.viewing.viewpoint.view != "inside":
            self._cameras.set_view("inside")
        if jolt := inside.jolt_of(self.viewing.take.run, vehicle):
            self._compare(vehicle, True)
            self._replay(jolt)

    def _compare(self, vehicle: int, wanted: bool) -> None:
        self.viewing.compare(
            inside.seated_the_other_way(self.viewing.take.scenario, vehicle) if wanted else None
        )

    def _replay(self, jolt: inside.Jolt) -> None:
        self.viewing.play_from(max(jolt.start - _RUN_UP, 0))

    def draw(self) -> None:
        gui, viewing, playback, vehicle = self.gui, self.viewing, self.viewing.playback, self._vehicle
        if vehicle is None:
            text(gui, tr("Nothing here has a cabin."), theme.MUTED)
            return
        if not (jolt := inside.jolt_of(viewing.take.run, vehicle)):
            words = tr("Nobody in {name} is jolted here. Press 7 for the next vehicle.")
            text(gui, words.format(name=viewing.take.run.entities.name[vehicle][:40]), theme.MUTED, wrap=True)
            return
        if viewing.seating_compared not in (None, vehicle):
            self._compare(vehicle, True)
        if playback.playing and self._last_time < jolt.end - playback.stage.recording.dt <= playback.time:
            playback.playing = False
            playback.seek(jolt.end)
        self._work_out(vehicle, jolt)
        size = complex(imgui.get_content_region_avail().x - _FIGURES_WIDTH - theme.PADDING, _GRAPH_HEIGHT)
        unit = viewing.units.speed_unit
        axes = "s", tr("{unit} along the blow").format(unit=unit) if jolt.push else unit
        held = graph(gui, "inside", size, axes, self.lines, playback.time, notes=self.notes)
        if held is not None:
            playback.playing = False
            playback.seek(held)
        imgui.same_line(0, theme.PADDING)
        imgui.begin_group()
        self._figures()
        if button(gui, "inside:again", f"{icons.REPLAY}  {tr('Again')}", colour=theme.ACCENT, height=28):
            self._replay(jolt)
        imgui.same_line(0, theme.PADDING)
        is_compared = viewing.seating_compared == vehicle
        if switch(gui, "inside:beside", tr("Both ways, side by side"), is_compared) != is_compared:
            self._compare(vehicle, not is_compared)
        imgui.end_group()
        self._last_time = playback.time

    def _work_out(self, vehicle: int, jolt: inside.Jolt) -> None:
        viewing = self.viewing
        takes = [
            viewing.take,
            *([viewing.other] if viewing.other and viewing.seating_compared == vehicle else []),
        ]
        if (rides := [inside.shown_ride(each.run, vehicle) for each in takes]) != self._rides:
            self._rides, self._sitter = rides, most_telling(rides)
            self.figures = [occupant_figures(each) for each in rides]
        if (wanted := (rides, self._sitter, viewing.units)) != self._drawn_for:
            self._drawn_for = wanted
            self.lines = speed_lines(viewing.take.run, vehicle, jolt, rides, self._sitter, viewing.units)
            self.notes = three_collisions(jolt, rides, self._sitter)

    def _figures(self) -> None:
        gui, occupants = self.gui, self._rides[0].vehicle.occupants
        if len(occupants) > 1:
            names = [tr("the child on a lap") if each.on_lap else tr(SEATS[each.seat]) for each in occupants]
            self._sitter = stepper(gui, "sitter", names, self._sitter, _FIGURES_WIDTH)
        self._row(("", tr("Chest"), tr("Head (HIC)"), tr("Neck back")), theme.MUTED, theme.SMALL)
        titles = inside.seating_titles([each.vehicle for each in self._rides])
        for ride, figures, title in zip(self._rides, self.figures, titles):
            own = figures[self._sitter]
            chest, head = f"{own['chest_g'] or 0:.0f} g", local_numbers(f"{own['hic15'] or 0:,.0f}")
            neck = f"{own['neck_bend'] or 0:.0f}\u00b0"
            self._row((tr("Thrown out") if own["ejected"] else title, chest, head, neck), ink_of(ride), 20)
        text(gui, tr(_ESTIMATES), theme.MUTED, theme.SMALL - 1, wrap=True)

    def _row(self, cells: tuple[str, ...], colour: tuple[float, float, float], size: float) -> None:
        for cell, column in zip(cells, _COLUMNS):
            if column:
                imgui.same_line(column)
            text(self.gui, cell, colour, size, True)
