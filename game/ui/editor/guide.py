"""What helps a newcomer: the starting layouts, the hint line, the verdict and the tour."""

from functools import cache

import numpy as np
from imgui_bundle import imgui

from game.formats.summary_text import stability_notes
from game.scenario.centre_line import centre_line
from game.scenario.edits.layouts import LAYOUTS
from game.scenario.edits.parts import made
from game.scenario.scenario import Scenario
from game.ui import icons, theme
from game.ui.editor.workspace import Workspace
from game.ui.gui import Gui, Rect, vec
from game.ui.theme import MARGIN, packed
from game.ui.widgets import button, fill, hotspot, panel, text

_TILE = 96 + 96j
_TOUR = (
    ("layouts", "Start with a road", "Pick a layout here, or draw your own street with the road tool above."),
    ("tool:Car", "Drop two cars", "Click a lane, and the car faces the right way."),
    (
        "tool:Drive to",
        "Say where they go",
        "Click a car and then a destination. Or move the playhead and drag the car.",
    ),
    (
        "tool:Make them meet",
        "Make them meet",
        "Choose their speeds and where each is struck. The timing is solved for you.",
    ),
    ("watch", "Watch it", "The outcome follows every change as you make it. Ctrl+Z undoes anything."),
)


def layout_chooser(workspace: Workspace, shown: bool, above: float) -> None:
    gui = workspace.gui
    for _ in panel(
        gui, "layouts", complex(gui.size.real / 2, gui.size.imag - above - MARGIN), 0.5 + 1j, 420j, shown
    ):
        text(gui, "Start from a layout", size=18, bold=True)
        for place, (name, layout) in enumerate(LAYOUTS.items()):
            if place:
                imgui.same_line()
            clicked, rect = hotspot(gui, f"layout:{name}", _TILE)
            fill(rect, theme.HOVER if imgui.is_item_hovered() else theme.RAISED)
            painter, middle = imgui.get_window_draw_list(), rect.centre - 10j
            painter.push_clip_rect(vec(middle - 36 - 29j), vec(middle + 36 + 29j), True)
            for points, width in _diagram(name):
                painter.add_polyline([vec(middle + point) for point in points], packed(theme.MUTED), width, 0)
            painter.pop_clip_rect()
            gui.write(
                painter, complex(middle.real, rect.high.imag - 14), name, size=theme.SMALL, anchor=0.5 + 0.5j
            )
            if clicked and shown:
                workspace.do(f"add {name.lower()}", layout)


@cache
def _diagram(name: str) -> list[tuple[list[complex], float]]:
    lines = map(centre_line, LAYOUTS[name](made(Scenario, vehicles=())).roads)
    return [(np.conjugate(line.points).tolist(), 2 * line.half_width) for line in lines]


def hint_line(gui: Gui, top: float, words: str, urgent: bool) -> None:
    painter, words = imgui.get_background_draw_list(), gui.shortened(words, gui.size.real - 340, 15)
    half = gui.measure(words, 15) / 2 + 14 + 6j
    # Centred under the tools, unless that would run it under the side panel.
    middle = complex(min(gui.size.real / 2, gui.size.real - 308 - half.real), top + half.imag)
    ground, ink = (theme.ACCENT, theme.NIGHT) if urgent else (theme.NIGHT, theme.TEXT)
    painter.add_rect_filled(vec(middle - half), vec(middle + half), packed(ground, 0.9), half.imag)
    gui.write(painter, middle, words, ink, 15, anchor=0.5 + 0.5j)
    gui.rects["hint"] = Rect(middle - half, middle + half)


def verdict(workspace: Workspace, above: float, left: float = MARGIN) -> None:
    gui, outcome, units = workspace.gui, workspace.outcome, workspace.units
    place = complex(left, gui.size.imag - above - 8)
    for _ in panel(gui, "verdict", place, 1j, 400j, bool(workspace.scenario.vehicles)):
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
        for note in stability_notes(outcome.summary)[:2]:
            text(gui, f"{icons.WARNING}  {note}", theme.ACCENT, theme.SMALL)


class Tour:
    """It points at one control after another, and never blocks any of them."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.step = len(_TOUR) if workspace.settings.toured else 0

    def draw(self, top: float) -> None:
        gui = self._workspace.gui
        while self.step < len(_TOUR) and self._is_done(_TOUR[self.step][0]):
            self.step += 1
        running, (name, title, words) = self.step < len(_TOUR), _TOUR[min(self.step, len(_TOUR) - 1)]
        if (
            running
            and (target := gui.rects.get(name))
            and not imgui.is_popup_open("", imgui.PopupFlags_.any_popup)
        ):
            corners = vec(target.low - 4 - 4j), vec(target.high + 4 + 4j)
            imgui.get_foreground_draw_list().add_rect(*corners, packed(theme.SAFE), 12, 3)
        for _ in panel(gui, "tour", complex(MARGIN, top), 0j, -320, running, 270):
            text(gui, f"{min(self.step + 1, len(_TOUR))} of {len(_TOUR)}   {title}", theme.SAFE, bold=True)
            text(gui, words, wrap=True)
            if button(
                gui,
                "tour:next",
                "Done" if self.step >= len(_TOUR) - 1 else "Next",
                colour=theme.SAFE,
                height=28,
            ):
                self.step += 1
            imgui.same_line()
            if button(gui, "tour:skip", "Skip the tour", height=28):
                self.step = len(_TOUR)
        if not running and not self._workspace.settings.toured:
            self._workspace.settings.toured = True
            self._workspace.settings.save()

    def _is_done(self, name: str) -> bool:
        """A step passes by itself once the user has done it, except on a tour that was asked for again."""
        scenario = self._workspace.scenario
        done = {
            "layouts": bool(scenario.roads),
            "tool:Car": len(scenario.vehicles) > 1,
            "tool:Drive to": any(len(vehicle.keyframes) > 1 for vehicle in scenario.vehicles),
            "tool:Make them meet": self._workspace.history.label == "make them meet",
        }
        return not self._workspace.settings.toured and done.get(name, False)
