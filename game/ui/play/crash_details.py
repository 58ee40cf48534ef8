"""One collision at a time: each body's figures, its pulse, and where the energy went."""

import cmath
import math
from typing import Any

from imgui_bundle import imgui

from game.colours import Rgb
from game.formats.wording.summary_text import impact_cells, sink_text
from game.formats.wording.units import Units, chance, energy
from game.simulation.record.collisions import Collision
from game.simulation.record.entities import Entities
from game.simulation.results.accounts import Account, pulse
from game.teaching.graphs import Line
from game.ui.play.tool import INNER, Tool
from game.ui.play.viewing import Viewing
from game.ui.toolkit import icons, theme
from game.ui.toolkit.graph import graph
from game.ui.toolkit.gui import Gui, Rect, vec
from game.ui.toolkit.symbols import plan_view
from game.ui.toolkit.widgets import choice, fill, hotspot, stepper, text
from game.words import tr_later

_COLUMN = 116.0
_SINKS = {"crush": theme.DANGER, "tyres": theme.ACCENT, "air": theme.SKY, "motion": theme.SAFE}
_SPANS = {"impact": "In this impact", "run": "Up to the end"}
_PAGES = {"pulse": "Pulse", "impact": "Impact energy", "run": "Energy to the end"}
_ROOMY = 780.0  # units of window height, below which the pulse and the energy take turns
_CRAMPED = 700.0  # and below which the graph is lower too
_WORTH_A_LINE = 0.01  # of the energy
_LONGEST_PULSE = 0.5  # s; a scrape can go on for much longer than is worth drawing


class CrashDetails(Tool):
    id = "details"
    title = tr_later("Details")
    icon = icons.DETAILS
    key = "I"
    tip = tr_later("Direction, pulse, energy and risk of each impact")

    def __init__(self, viewing: Viewing) -> None:
        super().__init__(viewing)
        self._number, self._span, self._page = 0, "run", "pulse"

    def draw(self) -> None:
        gui, run = self.gui, self.viewing.take.run
        summary = self.viewing.script.summary
        if not summary["collisions"]:
            text(gui, f"{icons.CHECK}  No crash to measure", theme.SAFE, bold=True)
            return
        self._choose(summary["collisions"])
        entry, collision = summary["collisions"][self._number], run.collisions[self._number]
        movers = [each for each in collision.pair if run.entities.moves[each]]
        owners = [run.entities.owner[each] for each in movers]
        paints = [run.scenario.vehicles[each].paint(each) for each in owners]
        _table(gui, entry["vehicles"], paints, run.entities, movers, self.viewing.units)
        if gui.size.imag >= _ROOMY:
            self._pulse(entry, collision, paints, movers)
            self._span = choice(
                gui, "energy span", _SPANS, self._span, "Where the energy of motion went", INNER
            )
        else:
            self._page = choice(gui, "details", _PAGES, self._page, width=INNER)
            if self._page == "pulse":
                self._pulse(entry, collision, paints, movers)
                return
            self._span = self._page
        _account(gui, entry["energy"] if self._span == "impact" else summary["energy"])

    def _pulse(
        self, entry: dict[str, Any], collision: Collision, paints: list[Rgb], movers: list[int]
    ) -> None:
        gui, playback, run = self.gui, self.viewing.playback, self.viewing.take.run
        lines = []
        for name, paint, mover in zip(entry["vehicles"], paints, movers):
            times, sizes = pulse(run, collision, mover)
            lines.append(
                Line(name, paint, 1000 * times[times < _LONGEST_PULSE], sizes[times < _LONGEST_PULSE])
            )
        now = 1000 * (playback.time - entry["t"])
        held = graph(
            gui,
            "pulse",
            complex(INNER, 140 if gui.size.imag >= _CRAMPED else 124),
            ("ms from first touch", "g"),
            lines,
            now,
        )
        if held is not None:
            playback.playing = False
            playback.seek(entry["t"] + held / 1000)

    def _choose(self, entries: list[dict[str, Any]]) -> None:
        labels = [
            (f"Impact {number} of {len(entries)}" if len(entries) > 1 else "Impact")
            + f" at {each['t']:.2f} s"
            + (f", with a {each['between'][1]}" if len(each["vehicles"]) == 1 else "")
            for number, each in enumerate(entries, 1)
        ]
        self._number = shown = min(self._number, len(entries) - 1)
        if len(entries) == 1:
            text(self.gui, labels[0], bold=True)
            return
        self._number = stepper(self.gui, "which impact", labels, shown, INNER)
        if self._number != shown:
            self.viewing.playback.playing = False
            self.viewing.playback.seek(entries[self._number]["t"])


def _table(
    gui: Gui, parties: dict[str, dict], paints: list[Rgb], entities: Entities, movers: list[int], units: Units
) -> None:
    painter = imgui.get_window_draw_list()
    _, rect = hotspot(gui, "impact table", complex(INNER, 224))
    for column, ((name, figures), paint) in enumerate(zip(parties.items(), paints)):
        top = complex(rect.high.real - _COLUMN * (len(parties) - column - 0.5), rect.low.imag)
        _clock(painter, top + 34j, paint, entities, movers[column], figures["force_direction"])
        gui.write(painter, top + 70j, gui.shortened(name, _COLUMN - 8, bold=True), bold=True, anchor=0.5)
        risk = {"Risk of death*": chance(figures["risk"]["death"]) if figures["risk"] else "no estimate"}
        for row, (label, cell) in enumerate((impact_cells(figures, units) | risk).items()):
            gui.write(painter, top + 1j * (92 + 19 * row), cell, size=15, bold=label == "Delta-V", anchor=0.5)
            if not column:
                gui.write(painter, rect.low + 1j * (92 + 19 * row), label, theme.MUTED, 15)
    sources = " and ".join(dict.fromkeys(each["risk"]["source"] for each in parties.values() if each["risk"]))
    note = f"* An estimate, from {sources}." if sources else "* No published curve fits this impact."
    text(gui, note, theme.MUTED, theme.SMALL - 1, wrap=True)


def _clock(
    painter: imgui.ImDrawList, centre: complex, paint: Rgb, entities: Entities, mover: int, degrees: float
) -> None:
    """The body from above, nose up, with an arrow from where the blow came."""
    painter.add_circle_filled(vec(centre), 33, theme.packed(theme.NIGHT))
    for hour in range(12):
        painter.add_circle_filled(vec(centre + 29 * 1j ** (hour / 3)), 1.3, theme.packed(theme.MUTED))
    plan_view(centre, paint, 14, bool(entities.on_foot[mover]), bool(entities.is_balanced[mover]))
    way = -1j * cmath.rect(1, math.radians(degrees))
    painter.add_line(vec(centre + 33 * way), vec(centre + 22 * way), theme.packed(theme.ACCENT), 4)
    tip, left, right = (vec(centre + way * each) for each in (12, 24 - 7j, 24 + 7j))
    painter.add_triangle_filled(tip, left, right, theme.packed(theme.ACCENT))


def _account(gui: Gui, account: Account) -> None:
    painter, whole = imgui.get_window_draw_list(), account["before"]
    _, rect = hotspot(gui, "energy account", complex(INNER, 84))
    gui.write(painter, rect.low, f"{energy(whole)} of motion at first touch became", theme.MUTED, theme.SMALL)
    left, total = rect.low + 22j, sum(max(account[name], 0) for name in _SINKS) or 1
    for index, (name, colour) in enumerate(_SINKS.items()):
        width = INNER * max(account[name], 0) / total
        fill(Rect(left, left + max(width - 2, 0) + 14j), colour, rounding=3)
        left += width
        place = rect.low + complex(0.58 * INNER * (index // 2), 44 + 20 * (index % 2))
        fill(Rect(place + 4j, place + 10 + 14j), colour, rounding=2)
        gui.write(painter, place + 15, sink_text(name, account[name]), size=theme.SMALL - 1)
    if abs(account["received"]) > _WORTH_A_LINE * whole:
        way = "came from" if account["received"] > 0 else "went to"
        text(
            gui, f"{energy(abs(account['received']))} more {way} other bodies.", theme.MUTED, theme.SMALL - 1
        )
