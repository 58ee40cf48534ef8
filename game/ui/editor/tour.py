"""The first-run tour."""

from imgui_bundle import imgui

from game.ui.editor.workspace import Workspace
from game.ui.toolkit import theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.theme import MARGIN, packed
from game.ui.toolkit.widgets import button, panel, text
from game.words import tr, tr_later

_TOUR = (
    (
        "layouts",
        tr_later("Start with a road"),
        tr_later("Pick a layout here, or draw your own street with the road tool above."),
    ),
    ("tool:car", tr_later("Drop two cars"), tr_later("Click a lane, and the car faces the right way.")),
    (
        "tool:route",
        tr_later("Say where they go"),
        tr_later("Click a car and then a destination. Or move the playhead and drag the car."),
    ),
    (
        "tool:meet",
        tr_later("Make them meet"),
        tr_later("Choose their speeds and where each is struck. The timing is solved for you."),
    ),
    (
        "watch",
        tr_later("Watch it"),
        tr_later("The outcome follows every change as you make it. Ctrl+Z undoes anything."),
    ),
)


class Tour:
    """It points at one control after another, and never blocks any of them."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.step = len(_TOUR) if workspace.settings.toured or workspace.scenario.vehicles else 0

    def draw(self, top: float) -> None:
        gui = self._workspace.gui
        while self.step < len(_TOUR) and self._is_done(_TOUR[self.step][0]):
            self.step += 1
        running, (name, title, words) = self.step < len(_TOUR), _TOUR[min(self.step, len(_TOUR) - 1)]
        if running and (target := gui.rects.get(name)) and not gui.dialog_is_open:
            corners = vec(target.low - 4 - 4j), vec(target.high + 4 + 4j)
            imgui.get_foreground_draw_list().add_rect(*corners, packed(theme.SAFE), 12, thickness=3)
        for _ in panel(gui, "tour", complex(MARGIN, top), 0j, -320, running, 270):
            place = tr("{number} of {count}").format(number=min(self.step + 1, len(_TOUR)), count=len(_TOUR))
            text(gui, f"{place}   {tr(title)}", theme.SAFE, bold=True)
            text(gui, tr(words), wrap=True)
            if button(
                gui,
                "tour:next",
                tr("Done") if self.step >= len(_TOUR) - 1 else tr("Next"),
                colour=theme.SAFE,
                height=28,
            ):
                self.step += 1
            imgui.same_line()
            if button(gui, "tour:skip", tr("Skip the tour"), height=28):
                self.step = len(_TOUR)
        if not running and not self._workspace.settings.toured:
            self._workspace.settings.toured = True
            self._workspace.settings.save()

    def _is_done(self, name: str) -> bool:
        """A step passes by itself once the user has done it, except on a tour that was asked for again."""
        scenario = self._workspace.scenario
        done = {
            "layouts": bool(scenario.roads),
            "tool:car": len(scenario.vehicles) > 1,
            "tool:route": any(len(vehicle.keyframes) > 1 for vehicle in scenario.vehicles),
            "tool:meet": self._workspace.history.step.id == "make them meet",
        }
        return not self._workspace.settings.toured and done.get(name, False)
