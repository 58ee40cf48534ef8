"""What the editor tells the user: the hint line, and the verdict on the crash."""

from imgui_bundle import imgui

from game.analysis.reconstruction.fit import score
from game.formats.wording.summary_text import stability_notes, throw_notes
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import Gui, Rect, vec
from game.ui.toolkit.theme import MARGIN, packed
from game.ui.toolkit.widgets import panel, text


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
    for _ in panel(
        gui, "verdict", place, 1j, 400j, bool(workspace.scenario.vehicles) and not workspace.evidence_only
    ):
        if outcome.problem:
            text(gui, f"{icons.WARNING}  {gui.shortened(outcome.problem, 620)}", theme.ACCENT, bold=True)
        elif collisions := outcome.summary["collisions"]:
            text(gui, f"{icons.CRASH}  Crash at {collisions[0]['t']:.2f} s", theme.DANGER, bold=True)
            hit = [
                (name, each)
                for name, each in outcome.summary["vehicles"].items()
                if each["delta_v"] is not None
            ]
            changes = (f"{gui.shortened(name, 70)} {units.speed(each['delta_v'])}" for name, each in hit[:3])
            imgui.same_line(0, 14)
            text(gui, "Delta-V:  " + ",  ".join(changes))
        else:
            text(gui, f"{icons.CHECK}  No crash", theme.SAFE, bold=True)
        if outcome.scenario.has_evidence:
            imgui.same_line(0, 14)
            text(
                gui, f"{icons.EVIDENCE}  Fits the evidence {score(outcome.misses):.0%}", theme.SKY, bold=True
            )
        for note in (throw_notes(outcome.summary, units) + stability_notes(outcome.summary))[:2]:
            text(gui, f"{icons.WARNING}  {note}", theme.ACCENT, theme.SMALL)
