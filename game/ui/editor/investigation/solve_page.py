"""Fit the evidence by hand, or let the solver do it."""

from collections import deque
from contextlib import suppress
from functools import partial

import numpy as np
from imgui_bundle import imgui

from game.analysis.reconstruction.fit import impact_speed, score
from game.analysis.reconstruction.restaging import Restaging, Values
from game.analysis.reconstruction.site_survey import Survey
from game.analysis.reconstruction.solution import Solution
from game.analysis.reconstruction.solution_text import (
    miss_cells,
    miss_remark,
    solution_lines,
    solution_verdict,
)
from game.analysis.reconstruction.solver import Solver
from game.analysis.reconstruction.unknowns import CHOICES
from game.analysis.reconstruction.writing_back import applied
from game.errors import CrashlabError
from game.scenario.edits.history import Step
from game.scenario.scenario import Scenario
from game.ui.editor.investigation.page import Page
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import fields, icons, theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.sketch import Sketch
from game.ui.toolkit.widgets import button, hotspot, text
from game.words import tr, translated

_MOST_MISSES, _MOST_FITS = 9, 2000


class SolvePage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.chosen: set[str] = set()
        self.solver: Solver | None = None
        self.solution: Solution | None = None
        self._crash: Restaging | None = None
        self._seen: Scenario | None = None
        self._fits: deque[tuple[Scenario, Scenario]] = deque(maxlen=_MOST_FITS)  # each with its drawing
        self._survey: Survey | None = None
        self._revealed = 0  # frames for which it has been

    @property
    def crash(self) -> Restaging | None:
        """As the last whole edit left it, so that a drag keeps one starting point."""
        if self._seen is not self.workspace.history.committed:
            self._seen, self._crash = self.workspace.history.committed, None
            with suppress(CrashlabError):
                self._crash = Restaging(self._seen)
        return self._crash

    @property
    def drawn(self) -> Scenario:
        """The scene as the user drew it, before a fit turned or moved anything."""
        now = self.workspace.history.committed
        return next((drawn for fit, drawn in self._fits if fit is now), now)

    @property
    def survey(self) -> Survey | None:
        drawn, old = self.drawn, self._survey
        if not (old and old.scenario is drawn and old.knows_braking == ("braking" not in self.chosen)):
            self._survey = None
            if self.crash:
                self._survey = Survey(Restaging(drawn), self.chosen)
        return self._survey

    def _remembered(self, fit: Scenario, drawn: Scenario) -> Scenario:
        self._fits.append((fit, drawn))
        return fit

    def draw(self) -> None:
        gui, workspace = self.gui, self.workspace
        if not workspace.scenario.has_evidence:
            text(
                gui,
                tr(
                    "Add what was found at the scene with the Evidence tool (E), such as where each car "
                    "came to rest."
                ),
                wrap=True,
            )
            return
        if self.crash:
            self._speeds(self.crash)
        self._misses()
        text(gui, tr("Unknown, besides the speeds"), theme.MUTED, theme.SMALL)
        for name, label in translated(CHOICES).items():
            if button(
                gui, f"unknown:{name}", label, colour=theme.ACCENT if name in self.chosen else None, height=26
            ):
                self.chosen ^= {name}
            imgui.same_line(0, 4)
        imgui.new_line()
        if self.job and self.is_busy:
            self.job.bar(gui)
        elif button(
            gui,
            "solve",
            f"{icons.INVESTIGATE}  {tr('Solve')}",
            colour=theme.ACCENT,
            width=imgui.get_content_region_avail().x,
        ):
            self._solve()
        if self.solution and _evidence(self.solution.scenario) != _evidence(workspace.scenario):
            self.solution = None
        if self.solution:
            fits = self.solution.verdict == "fits"
            for line in solution_lines(self.solution, workspace.units):
                text(gui, line, theme.SAFE if fits else theme.TEXT, bold=True, wrap=True)
            text(
                gui,
                solution_verdict(self.solution),
                theme.MUTED if fits else theme.ACCENT,
                theme.SMALL,
                wrap=True,
            )
        self._reveal()

    def _speeds(self, crash: Restaging) -> None:
        workspace, run = self.workspace, self.workspace.outcome.recording
        for index, _, is_parked, _ in crash.parties:
            if is_parked or index >= len(run.hit_at):
                continue
            start = workspace.scenario.vehicles[index].start
            name = self.gui.shortened(crash.scenario.vehicles[index].id, 80)
            now = abs(start.motion) if start else impact_speed(run, index)
            label = (
                tr("{name} starts at").format(name=name) if start else tr("{name} hits at").format(name=name)
            )
            speed = fields.speed(self.gui, workspace.units, f"speed:{index}", now, shown=label)
            if speed is not None:
                step = Step(f"solve:speed:{index}", tr("change the speed of {name}").format(name=name))
                workspace.change(step, partial(self._applied, crash, {("speed", index): speed}))

    def _applied(self, crash: Restaging, values: Values, _: Scenario) -> Scenario:
        scenario, notes = applied(crash, values)
        if notes:
            self.workspace.say(" ".join(notes))
        return self._remembered(scenario, self.drawn)

    def _misses(self) -> None:
        gui, found = self.gui, self.workspace.outcome.misses
        good = all(each.fits for each in found)
        text(
            gui,
            tr("This run fits {fit:.0%}").format(fit=score(found)),
            theme.SAFE if good else theme.TEXT,
            18,
            True,
        )
        imgui.push_style_var(imgui.StyleVar_.item_spacing, (0, 1))
        for row, miss in enumerate(found[:_MOST_MISSES]):
            _, rect = hotspot(gui, f"miss:{row}", complex(imgui.get_content_region_avail().x, 17))
            what = miss_cells(miss, self.workspace.units)[0]
            glyph, colour = (icons.CHECK, theme.SAFE) if miss.fits else (icons.CLOSE, theme.DANGER)
            painter = imgui.get_window_draw_list()
            gui.write(painter, rect.low, glyph, colour, theme.SMALL)
            gui.write(painter, rect.low + 20, what, size=theme.SMALL)
            gui.write(
                painter,
                rect.low + rect.size.real,
                miss_remark(miss, self.workspace.units),
                theme.MUTED,
                theme.SMALL,
                anchor=1,
            )
        imgui.pop_style_var()
        imgui.spacing()

    def _solve(self) -> None:
        workspace, self.solution = self.workspace, None
        workspace.history.commit()
        began, drawn = workspace.scenario, self.drawn

        def finish(solution: Solution) -> None:
            self.solution = solution
            if workspace.scenario is not began:
                workspace.say(tr("The scene has changed meanwhile, so the solution was not applied."))
            elif solution.scenario is began or score(solution.misses) < score(workspace.outcome.misses):
                workspace.say(tr("Your own run fits better than any that was found, so it stays."))
            elif solution.verdict == "no_fit":
                workspace.say(tr("The best fit is a poor one, so your scene stays as it is."))
            else:
                workspace.do(Step("solve", tr("solve")), lambda _: self._remembered(solution.scenario, drawn))

        with workspace.shell.reporting():
            self.solver = Solver(drawn, self.chosen)
            self.start(self.solver.solve, finish)

    def _reveal(self) -> None:
        gui, workspace, case = self.gui, self.workspace, self.workspace.scenario.case
        if case is None or not (case.reveal or case.speeds):
            return
        imgui.separator()
        names = [each.id for each in workspace.scenario.vehicles]
        if self._revealed:
            truths = [
                tr("{name} hit at {speed}.").format(name=name, speed=workspace.units.speed(speed))
                for name, speed in case.speeds.items()
            ]
            text(gui, " ".join([*truths, case.reveal]), theme.SKY, wrap=True)
            if self._revealed == 1:
                imgui.set_scroll_here_y()
            self._revealed += 1
        elif button(gui, "reveal", f"{icons.EYE}  {tr('Reveal what happened')}", height=28):
            self._revealed, crash = 1, self.crash
            values = {
                ("speed", names.index(name)): abs(speed)
                for name, speed in case.speeds.items()
                if name in names
            }
            if crash and values:
                workspace.do(Step("reveal", tr("reveal")), partial(self._applied, crash, values))

    def draw_scene(self, sketch: Sketch) -> None:
        if self.solver and (self.is_busy or self.solution) and (candidates := self.solver.candidates):
            vehicles = self.solver.crash.scenario.vehicles
            for party, places in zip(
                self.solver.crash.parties, np.transpose([each.rests for each in candidates])
            ):
                ink = theme.packed(
                    vehicles[party.vehicle].paint(party.vehicle), 0.9 if self.is_busy else 0.45
                )
                for pixel in sketch.pixels(places).tolist():
                    sketch.painter.add_circle_filled(vec(pixel), 2.6, ink, 6)


def _evidence(scenario: Scenario) -> list:
    return [scenario.impact_point, *(each.evidence for each in scenario.vehicles)]
