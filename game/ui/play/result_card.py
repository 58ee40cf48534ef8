"""What the crash did to each vehicle, or that there was none."""

from imgui_bundle import imgui

from game.colours import Rgb
from game.formats.wording.summary_text import (
    HARDEST,
    hardest_impacts,
    impact_cells,
    risk_notes,
    stability_notes,
    throw_notes,
)
from game.formats.wording.units import Units
from game.teaching import verdict as verdicts
from game.ui.play.viewing import Take
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import Gui, vec
from game.ui.toolkit.verdict_line import verdict_line
from game.ui.toolkit.widgets import hotspot, text

WIDTH = 350.0
_MOST_ROWS = 6
_COLUMNS = {
    "Impact speed": (190, "Speed at first touch"),
    "Delta-V": (262, "How much the crash changed its velocity, bounce included: the best guide to injury"),
    "Crush": (324, "How deep the bodywork was pushed in"),
}


def verdict(take: Take, units: Units, only: str | None = None) -> tuple[str, Rgb]:
    """The outcome in one line, for everyone or for `only` the vehicle with that id."""
    return verdict_line(verdicts.verdict(take.script(units), only))


def result_card(gui: Gui, take: Take, units: Units) -> None:
    summary = take.script(units).summary
    if summary["collisions"]:
        _table(gui, take, units)
    else:
        text(gui, *verdict(take, units), theme.HEADING, True, True)
    drive_faults(gui, take, units)
    for note in (throw_notes(summary, units) + stability_notes(summary))[:2] + risk_notes(summary):
        text(gui, f"{icons.WARNING}  {note}", theme.ACCENT, theme.SMALL, wrap=True)


def drive_faults(gui: Gui, take: Take, units: Units) -> None:
    for fault in take.script(units).faults:
        text(gui, fault, theme.ACCENT, wrap=True)


def _table(gui: Gui, take: Take, units: Units) -> None:
    summary, run = take.script(units).summary, take.run
    text(gui, *verdict_line(verdicts.counted_headline(summary)), theme.HEADING, True)
    painter, left = imgui.get_window_draw_list(), imgui.get_cursor_pos_x()
    for column, (title, (right, tip)) in enumerate(_COLUMNS.items()):
        if column:
            imgui.same_line()
        imgui.set_cursor_pos_x(left + right - 56)
        _, rect = hotspot(gui, f"column:{title}", 56 + 20j, tip)
        gui.write(painter, rect.high, title.split()[0], theme.MUTED, theme.SMALL, anchor=1 + 1j)
    hardest = hardest_impacts(summary)
    movers = [each for each in run.entities.movers if run.entities.name[each] in hardest]
    for row, mover in enumerate(movers[:_MOST_ROWS]):
        _, rect = hotspot(gui, f"result:{row}", complex(WIDTH - 2 * theme.PADDING, 22))
        start, owner, name = (
            complex(rect.low.real, rect.centre.imag),
            run.entities.owner[mover],
            run.entities.name[mover],
        )
        painter.add_circle_filled(vec(start + 7), 7, theme.packed(run.scenario.vehicles[owner].paint(owner)))
        gui.write(
            painter, start + 22, gui.shortened(name if owner == mover else "the rider", 100), anchor=0.5j
        )
        cells = impact_cells(hardest[name], units)
        for title, (right, _) in _COLUMNS.items():
            gui.write(painter, start + right, cells[title], bold=title == "Delta-V", anchor=1 + 0.5j)
    if len(movers) > _MOST_ROWS:
        text(gui, f"and {len(movers) - _MOST_ROWS} more", theme.MUTED, theme.SMALL)
    if len(summary["collisions"]) > 1:
        text(gui, HARDEST, theme.MUTED, theme.SMALL)
