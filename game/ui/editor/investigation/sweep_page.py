"""Many runs over ranges of inputs: the share that crash, a histogram, a map and a cloud of rests."""

from functools import partial

import numpy as np
from imgui_bundle import imgui

from game.analysis.what_if.counting import shown_whole
from game.analysis.what_if.inputs import Inputs, Range, shown_as, usual_ranges
from game.analysis.what_if.sweep import Sweep, sweep, sweep_line
from game.scenario.scenario import Scenario
from game.ui.editor.investigation.page import Page
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import fields, icons, theme
from game.ui.toolkit.graph import bar_graph, outcome_map
from game.ui.toolkit.gui import vec
from game.ui.toolkit.sketch import Sketch
from game.ui.toolkit.widgets import button, choice, stepper, text
from game.words import tr, tr_later, translated

_RUNS = {
    500: tr_later("500 runs"),
    2000: tr_later("2,000"),
    10_000: tr_later("10,000"),
    100_000: tr_later("100,000"),
}
_CHARTS = {"map": tr_later("Map"), "delta_v": tr_later("Delta-V"), "impact_speed": tr_later("Impact speed")}
_HISTOGRAM_AXES = {
    "delta_v": tr_later("The higher Delta-V of the two, {unit}"),
    "impact_speed": tr_later("The higher Impact speed of the two, {unit}"),
}
_MOST_RANGES, _CLOUD = 4, 600


class SweepPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.ranges: list[Range] = []
        self.tally: Sweep | None = None
        self._swept, self._runs, self._chart, self._setting_up = workspace.scenario, 2000, "map", True
        self._offered: tuple[Scenario | None, list[Range]] = None, []

    def draw(self) -> None:
        gui, workspace = self.gui, self.workspace
        if self.tally and not self._setting_up:
            self._results(self.tally)
            return
        if self._offered[0] is not workspace.outcome.scenario:
            self._offered = workspace.outcome.scenario, usual_ranges(workspace.outcome.recording)
            names = {each.name for each in self._offered[1]}
            self.ranges = [each for each in self.ranges if each.name in names] or self._offered[1][:2]
        for row in range(len(self.ranges)):
            imgui.push_id(row)
            self._range(row, self._offered[1])
            imgui.pop_id()
        unused = [each for each in self._offered[1] if each.name not in {used.name for used in self.ranges}]
        if button(
            gui,
            "more inputs",
            f"{icons.ADD}  {tr('Input')}",
            height=26,
            enabled=bool(unused) and len(self.ranges) < _MOST_RANGES,
        ):
            self.ranges.append(unused[0])
        imgui.same_line()
        if button(
            gui,
            "fewer inputs",
            f"{icons.DELETE}  {tr('Remove the last')}",
            height=26,
            enabled=len(self.ranges) > 1,
        ):
            self.ranges.pop()
        self._runs = choice(gui, "runs", translated(_RUNS), self._runs)
        if button(
            gui,
            "sweep",
            f"{icons.PLAY}  {tr('Sweep')}",
            colour=theme.ACCENT,
            width=imgui.get_content_region_avail().x,
        ):
            self._swept, self.tally, self._setting_up = workspace.scenario, Sweep(list(self.ranges)), False
            work = partial(sweep, self._swept, self.tally, self._runs, 0, None)
            self.start(work)

    def _range(self, row: int, offered: list[Range]) -> None:
        gui, own = self.gui, self.ranges[row]
        free = [
            each
            for each in offered
            if each.name == own.name or each.name not in {used.name for used in self.ranges}
        ]
        labels = [each.label for each in free]
        now = [each.name for each in free].index(own.name)
        if (picked := stepper(gui, f"input:{row}", labels, now, imgui.get_content_region_avail().x)) != now:
            self.ranges[row] = own = free[picked]
        _, unit, factor = shown_as(own, self.workspace.units)
        step = 0.3 if factor != 1 else 0.02
        for end, label in (("low", tr_later("From")), ("high", tr_later("To"))):
            if (
                value := fields.number(gui, label, getattr(own, end), unit, step, (-1e5, 1e5), factor)
            ) is not None:
                self.ranges[row] = own._replace(low=value) if end == "low" else own._replace(high=value)

    def _results(self, tally: Sweep) -> None:
        gui, units = self.gui, self.workspace.units
        if self.job and self.is_busy:
            self.job.bar(gui)
        elif button(gui, "sweep again", f"{icons.BACK}  {tr('Change the inputs')}", height=28):
            self._setting_up = True
        if not (sample := list(tally.sample)):
            return
        text(gui, sweep_line(tally), size=18, bold=True, wrap=True)
        if tally.other_crashes:
            text(gui, tally.other_crashes_line(), theme.MUTED, theme.SMALL, wrap=True)
        if self._swept is not self.workspace.scenario:
            text(gui, tr("The scene has changed since this sweep."), theme.ACCENT, theme.SMALL)
        self._chart = choice(gui, "chart", translated(_CHARTS), self._chart)
        size = complex(imgui.get_content_region_avail().x, 290)
        if self._chart != "map":
            edges, counts = tally.histogram(self._chart, 24)
            if tally.crashes and not len(counts):
                text(gui, tr("A rollover or a landing has no delta-V."), theme.MUTED, wrap=True)
                return
            bar_graph(
                gui,
                size,
                (tr(_HISTOGRAM_AXES[self._chart]).format(unit=units.speed_unit), tr("crashes")),
                edges * units.per_metre_per_second,
                counts,
            )
            return
        axes, points = tally.map_of(sample, units)
        picked = outcome_map(gui, size, axes, points, np.array([trial.crashes for _, trial in sample]))
        text(gui, tr("Click a run to play it."), theme.MUTED, theme.SMALL)
        if picked is not None:
            values = dict(zip((each.name for each in tally.ranges), sample[picked][0]))
            with self.workspace.shell.reporting():
                scenario = Inputs(self._swept).with_values(values, checked=True)
                self.workspace.wants_watching = shown_whole(scenario)

    def draw_scene(self, sketch: Sketch) -> None:
        if (
            self.tally
            and not self._setting_up
            and (rests := [rest for _, trial in self.tally.sample[:_CLOUD] for rest in trial.rests])
        ):
            inks = {
                at: theme.packed(self._swept.vehicles[at].paint(at), 0.8) for at in {at for at, _ in rests}
            }
            for (vehicle, _), pixel in zip(rests, sketch.pixels([place for _, place in rests]).tolist()):
                sketch.painter.add_circle_filled(vec(pixel), 2.6, inks[vehicle], 6)
