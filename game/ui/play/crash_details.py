"""One collision at a time: each body's figures, its pulse, and where the energy went."""

import cmath
import math
from typing import Any

from imgui_bundle import imgui

from game.colours import Rgb
from game.formats.wording.names import entity_name, name_in
from game.formats.wording.people_text import Story, stories
from game.formats.wording.risk_text import RISK_LABELS, risk_cells, source_notes
from game.formats.wording.rollover_text import ground_rows
from game.formats.wording.summary_text import IMPACT_LABELS, impact_cells, income_notes, sink_text
from game.formats.wording.units import Units, energy
from game.simulation.record.collisions import Collision
from game.simulation.record.entities import GROUND, Entities
from game.simulation.recording import Recording
from game.simulation.results.accounts import Account, pulse
from game.teaching.graphs import Line
from game.ui.play.tool import INNER, Tool
from game.ui.play.viewing import Viewing
from game.ui.toolkit import icons, theme
from game.ui.toolkit.graph import graph
from game.ui.toolkit.gui import Gui, Rect, vec
from game.ui.toolkit.symbols import plan_view
from game.ui.toolkit.widgets import choice, fill, hotspot, stepper, text
from game.words import tr, tr_later, translated

_COLUMN = 116.0
_SINKS = {"crush": theme.DANGER, "tyres": theme.ACCENT, "air": theme.SKY, "motion": theme.SAFE}
_ROWS = IMPACT_LABELS | RISK_LABELS
_LABELS = {  # alone, and among others
    "impact": (tr_later("Impact at {time:.2f} s"), tr_later("Impact {number} of {count} at {time:.2f} s")),
    "obstacle": (
        tr_later("Impact at {time:.2f} s, with a {obstacle}"),
        tr_later("Impact {number} of {count} at {time:.2f} s, with a {obstacle}"),
    ),
    "landing": (
        tr_later("Hits the ground at {time:.2f} s"),
        tr_later("Impact {number} of {count} at {time:.2f} s, with the ground"),
    ),
    "rollover": (
        tr_later("Rollover: its body first hits the ground at {time:.2f} s"),
        tr_later("Impact {number} of {count} at {time:.2f} s, in a rollover"),
    ),
}
_SUBJECTS = {"impacts": tr_later("Impacts"), "people": tr_later("People")}
_SPANS = {"impact": tr_later("In this impact"), "run": tr_later("Up to the end")}
_PAGES = {
    "pulse": tr_later("Pulse"),
    "impact": tr_later("Impact energy"),
    "run": tr_later("Energy to the end"),
}
_ROOMY = 780.0  # units of window height, below which the pulse and the energy take turns
_CRAMPED = 700.0  # and below which the graph is lower, as it is beside the energy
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
        self._subject = "impacts"

    def draw(self) -> None:
        gui, run = self.gui, self.viewing.take.run
        summary = self.viewing.script.summary
        if not summary["collisions"]:
            text(gui, f"{icons.CHECK}  {tr('No crash to measure')}", theme.SAFE, bold=True)
            return
        if told := stories(summary, self.viewing.units):
            self._subject = choice(gui, "details of", translated(_SUBJECTS), self._subject, width=INNER)
            if self._subject == "people":
                _people(gui, told)
                return
        self._choose(summary)
        entry, collision = summary["collisions"][self._number], run.collisions[self._number]
        movers = [each for each in collision.pair if run.entities.moves[each]]
        owners = [run.entities.owner[each] for each in movers]
        paints = [run.scenario.vehicles[each].paint(each) for each in owners]
        if entry["kind"] == "impact":
            _table(gui, entry["vehicles"], paints, run, movers, self.viewing.units)
        else:
            name = entity_name(run, movers[0])
            own = summary["vehicles"][run.entities.name[owners[0]]]
            _ground_table(gui, name, ground_rows(entry, own, self.viewing.units))
        footnote = [
            *source_notes(entry["vehicles"].values()),
            *self.viewing.script.no_estimate_notes[self._number],
        ]
        text(gui, "* " + " ".join(footnote), theme.MUTED, theme.SMALL - 1, wrap=True)
        if gui.size.imag >= _ROOMY:
            self._pulse(entry, collision, paints, movers)
            self._span = choice(
                gui,
                "energy span",
                translated(_SPANS),
                self._span,
                tr("Where the energy of motion went"),
                INNER,
            )
        else:
            self._page = choice(gui, "details", translated(_PAGES), self._page, width=INNER)
            if self._page == "pulse":
                self._pulse(entry, collision, paints, movers)
                return
            self._span = self._page
        _account(gui, entry["energy"] if self._span == "impact" else summary["energy"])

    def _pulse(
        self, entry: dict[str, Any], collision: Collision, paints: list[Rgb], movers: list[int]
    ) -> None:
        gui, playback, run = self.gui, self.viewing.playback, self.viewing.take.run
        lines, longest = [], math.inf if entry["kind"] == "rollover" else _LONGEST_PULSE
        for paint, mover in zip(paints, movers):
            times, sizes = pulse(run, collision, mover)
            lines.append(
                Line(
                    entity_name(run, mover),
                    paint,
                    1000 * times[times < longest],
                    sizes[times < longest],
                )
            )
        now = 1000 * (playback.time - entry["t"])
        held = graph(
            gui,
            "pulse",
            complex(INNER, 140 if _CRAMPED <= gui.size.imag < _ROOMY else 124),
            (tr("ms from first touch"), "g"),
            lines,
            now,
        )
        if held is not None:
            playback.playing = False
            playback.seek(entry["t"] + held / 1000)

    def _choose(self, summary: dict[str, Any]) -> None:
        entries = summary["collisions"]
        labels = [_impact_label(summary, number) for number in range(len(entries))]
        self._number = shown = min(self._number, len(entries) - 1)
        if len(entries) == 1:
            text(self.gui, labels[0], bold=True, wrap=True)
            return
        self._number = stepper(self.gui, "which impact", labels, shown, INNER)
        if self._number != shown:
            self.viewing.playback.playing = False
            self.viewing.playback.seek(entries[self._number]["t"])


def _people(gui: Gui, told: list[Story]) -> None:
    for story in told:
        text(gui, story.who, bold=True, wrap=True)
        text(gui, story.events, size=theme.SMALL, wrap=True)
        if story.estimates:
            text(
                gui,
                story.estimates,
                theme.ACCENT if story.gravity > 1 else theme.TEXT,
                theme.SMALL,
                wrap=True,
            )
        if story.risk:
            text(gui, story.risk, theme.MUTED, theme.SMALL, wrap=True)


def _impact_label(summary: dict[str, Any], number: int) -> str:
    entry, count = summary["collisions"][number], len(summary["collisions"])
    kind = "obstacle" if entry["kind"] == "impact" and len(entry["vehicles"]) == 1 else entry["kind"]
    alone, among_others = _LABELS["landing" if kind == "obstacle" and GROUND in entry["between"] else kind]
    label = tr(among_others) if count > 1 else tr(alone)
    other = name_in(summary, entry["between"][1])
    return label.format(number=number + 1, count=count, time=entry["t"], obstacle=other)


def _table(
    gui: Gui, parties: dict[str, dict], paints: list[Rgb], run: Recording, movers: list[int], units: Units
) -> None:
    painter = imgui.get_window_draw_list()
    _, rect = hotspot(gui, "impact table", complex(INNER, 92 + 18 * len(_ROWS)))
    for column, (figures, paint, mover) in enumerate(zip(parties.values(), paints, movers)):
        top = complex(rect.high.real - _COLUMN * (len(parties) - column - 0.5), rect.low.imag)
        _clock(painter, top + 34j, paint, run.entities, mover, figures["force_direction"])
        name = gui.shortened(entity_name(run, mover), _COLUMN - 8, bold=True)
        gui.write(painter, top + 70j, name, bold=True, anchor=0.5)
        cells = impact_cells(figures, units) | risk_cells(figures)
        for row, key in enumerate(_ROWS):
            down = 1j * (90 + 18 * row)
            gui.write(painter, top + down, cells[key], size=15, bold=key == "delta_v", anchor=0.5)
    for row, label in enumerate(_ROWS.values()):
        gui.write(painter, rect.low + 1j * (90 + 18 * row), tr(label), theme.MUTED, 15)


def _ground_table(gui: Gui, name: str, rows: dict[str, str]) -> None:
    painter = imgui.get_window_draw_list()
    _, rect = hotspot(gui, "impact table", complex(INNER, 26 + 19 * len(rows)))
    top = complex(rect.high.real - _COLUMN / 2, rect.low.imag)
    gui.write(painter, top, gui.shortened(name, _COLUMN - 8, bold=True), bold=True, anchor=0.5)
    for row, (label, value) in enumerate(rows.items()):
        down = 1j * (22 + 19 * row)
        gui.write(painter, rect.low + down, label, theme.MUTED, 15)
        gui.write(painter, top + down, value, size=15, anchor=0.5)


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
    heading = tr("{energy} of motion at first touch became").format(energy=energy(whole))
    gui.write(painter, rect.low, heading, theme.MUTED, theme.SMALL)
    left, total = rect.low + 22j, sum(max(account[name], 0) for name in _SINKS) or 1
    for index, (name, colour) in enumerate(_SINKS.items()):
        width = INNER * max(account[name], 0) / total
        fill(Rect(left, left + max(width - 2, 0) + 14j), colour, rounding=3)
        left += width
        place = rect.low + complex(0.58 * INNER * (index // 2), 44 + 20 * (index % 2))
        fill(Rect(place + 4j, place + 10 + 14j), colour, rounding=2)
        gui.write(painter, place + 15, sink_text(name, account[name]), size=theme.SMALL - 1)
    for note in income_notes(account):
        text(gui, note, theme.MUTED, theme.SMALL - 1, wrap=True)
