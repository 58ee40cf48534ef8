"""What the editor tells the user: the hint line, and the verdict on the crash."""

import numpy as np
from imgui_bundle import imgui

from game.analysis.reconstruction.fit import score
from game.components.outcome import Outcome
from game.formats.wording.summary_text import stability_notes, throw_notes
from game.teaching.verdict import Verdict, headline
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import Gui, Rect, vec
from game.ui.toolkit.theme import MARGIN, packed
from game.ui.toolkit.verdict_line import verdict_line
from game.ui.toolkit.widgets import panel, text
from game.words import tr


def hint_line(gui: Gui, top: float, words: str, urgent: bool, beside: float = 284.0) -> None:
    painter, words = imgui.get_background_draw_list(), gui.shortened(words, gui.size.real - beside - 56, 15)
    half = gui.measure(words, 15) / 2 + 14 + 6j
    # Centred under the tools, unless that would run it under the side panel.
    middle = complex(min(gui.size.real / 2, gui.size.real - beside - 24 - half.real), top + half.imag)
    ground, ink = (theme.ACCENT, theme.NIGHT) if urgent else (theme.NIGHT, theme.TEXT)
    painter.add_rect_filled(vec(middle - half), vec(middle + half), packed(ground, 0.9), half.imag)
    gui.write(painter, middle, words, ink, 15, anchor=0.5 + 0.5j)
    gui.rects["hint"] = Rect(middle - half, middle + half)


def verdict(workspace: Workspace, above: float, left: float = MARGIN) -> None:
    gui, outcome, units = workspace.gui, workspace.outcome, workspace.units
    place = complex(left, gui.size.imag - above - 8)
    rolled = _rolled_over(outcome)
    rolls = [
        Verdict(
            "crash", tr("{name} rolls over at {time:.2f} s").format(name=gui.shortened(name, 160), time=time)
        )
        for name, time in rolled.items()
    ]
    # The delta-V of a landing says nothing about its harm.
    run = outcome.recording
    hits_something = any(run.entities.ground not in each.pair for each in run.collisions)
    only_rolls = rolls and not hits_something
    upright = {name: each for name, each in outcome.summary["vehicles"].items() if name not in rolled}
    for _ in panel(
        gui, "verdict", place, 1j, 400j, bool(workspace.scenario.vehicles) and not workspace.evidence_only
    ):
        if outcome.problem:
            text(gui, f"{icons.WARNING}  {gui.shortened(outcome.problem, 620)}", theme.ACCENT, bold=True)
        else:
            text(gui, *verdict_line(rolls.pop(0) if only_rolls else headline(outcome.summary)), bold=True)
            if hits_something:
                imgui.same_line(0, 14)
                text(gui, _changes_of_speed(workspace))
        if outcome.scenario.has_evidence:
            imgui.same_line(0, 14)
            fit = tr("Fits the evidence {score:.0%}").format(score=score(outcome.misses))
            text(gui, f"{icons.EVIDENCE}  {fit}", theme.SKY, bold=True)
        notes = [each.words for each in rolls] + throw_notes(outcome.summary, units)
        for note in (notes + stability_notes(outcome.summary | {"vehicles": upright}))[:2]:
            text(gui, f"{icons.WARNING}  {note}", theme.ACCENT, theme.SMALL)


def _rolled_over(outcome: Outcome) -> dict[str, float]:
    """The first two, by name. A person or a two-wheeler that falls is thrown instead."""
    run, results = outcome.recording, outcome.summary["vehicles"]
    vehicles = run.scenario.vehicles
    times = run.entities.rolled_over_at[: len(vehicles)]
    order = (at for at in np.argsort(times).tolist() if times[at] <= run.duration)
    found = [(vehicles[at].id, float(times[at])) for at in order if not results[vehicles[at].id]["throw"]]
    return dict(found[:2])


def _changes_of_speed(workspace: Workspace) -> str:
    vehicles = workspace.outcome.summary["vehicles"]
    changes = [
        f"{workspace.gui.shortened(name, 70)} {workspace.units.speed(each['delta_v'])}"
        for name, each in vehicles.items()
        if each["delta_v"] is not None
    ]
    return tr("Delta-V:  {changes}").format(changes=",  ".join(changes[:3]))
