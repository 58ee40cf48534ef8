"""Sliders that change one driver's decision. Each shows which of its values crash."""

import time
from collections.abc import Generator
from itertools import pairwise

import numpy as np
from imgui_bundle import imgui

from game.analysis.what_if.decisions import AIDS, ATTENTION, WhatIf, lost_control
from game.analysis.what_if.limit_search import Scan
from game.colours import Rgb
from game.errors import CrashlabError
from game.formats.wording.names import entity_name
from game.scenario.coupling import driven_in
from game.scenario.roads.surface import FRICTION
from game.simulation.recording import Recording
from game.simulation.settling import settled
from game.teaching.verdict import Verdict
from game.ui.play.protection_page import ProtectionPage
from game.ui.play.result_card import verdict
from game.ui.play.tool import INNER, Tool
from game.ui.play.viewing import Viewing
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import Rect, vec
from game.ui.toolkit.sketch import marker
from game.ui.toolkit.verdict_line import verdict_line
from game.ui.toolkit.widgets import button, choice, fill, hotspot, stepper, switch, text
from game.words import local_numbers, tr, tr_later, translated

_THINKING_TIME = 0.010  # s of each frame that goes to finding the limits
_SNAP = 4.0  # units within which a slider sticks to where it began
_ROOMY = 700.0  # units of window height, below which the sliders move closer
_SURFACES = {
    FRICTION["ice"]: tr_later("{grip:.2f} (ice)"),
    FRICTION["snow"]: tr_later("{grip:.2f} (snow)"),
    FRICTION["wet"]: tr_later("{grip:.2f} (wet)"),
    0.8: tr_later("{grip:.2f} (dry)"),
}
_LABELS = {
    "speed": tr_later("Speed"),
    "reaction": tr_later("Reaction time"),
    "gap": tr_later("Gap"),
    "grip": tr_later("Grip of the asphalt"),
    "gradient": tr_later("Gradient"),
    "load": tr_later("Load"),
    "phone": tr_later("Eyes on the phone"),
    "looks": tr_later("Where they look"),
    "esc": tr_later("Stability control"),
    "aeb": tr_later("Emergency braking"),
    "headlights": tr_later("Reach of the headlights"),
}
_PAGES = {
    "driving": tr_later("Driving"),
    "attention": tr_later("Attention"),
    "slope": tr_later("Slope"),
    "aids": tr_later("Aids"),
    "people": tr_later("People"),
}
_KNOBS = {  # a slope matters most on a slippery road, or with a load
    "driving": ("speed", "reaction", "gap", "grip", "load"),
    "attention": ATTENTION,
    "slope": ("gradient", "speed", "grip", "load"),
    "aids": (*AIDS, "speed", "grip"),
    "people": (),
}
_LOOKS = {0: tr_later("Ahead"), 1: tr_later("Both ways"), 2: tr_later("All round")}
_ONLY_LUCK = tr_later("Where it misses, that is only luck")
_LOOK_FINDINGS: dict[tuple[bool | None, ...], str] = {  # by whether each of those crashes
    (True, True, True): tr_later("This alone can't prevent it"),
    (True, True, False): tr_later("No crash only if they look all round"),
    (True, False, False): tr_later("No crash if they look both ways"),
    (False, False, False): tr_later("No crash with any of these"),
}


class WhatIfPanel(Tool):
    id = "what_if"
    title = tr_later("What if")
    icon = icons.WHAT_IF
    key = "W"
    tip = tr_later("Change a speed, a gap, the road or a belt, and see")

    def __init__(self, viewing: Viewing) -> None:
        super().__init__(viewing)
        self.what_if: WhatIf | None = None
        self.values: dict[str, float] = {}
        self.scans: dict[str, Scan] = {}
        self._pending: dict[str, Generator[None, None, Scan]] = {}
        self._problem, self._page = "", "driving"
        self._outcome: Recording | None = None
        self._only_timing = False
        self._protection: ProtectionPage | None = None

    @property
    def _is_changed(self) -> bool:
        return bool(self.values or (self._protection and self._protection.is_changed))

    def open(self) -> None:
        viewing = self.viewing
        if not (self._is_changed and self.what_if and viewing.take.scenario is self._made):
            self._start(None)

    def _start(self, vehicle: int | None) -> None:
        viewing = self.viewing
        viewing.show(viewing.original)
        vehicle = viewing.take.driver if vehicle is None else vehicle
        self.what_if = None if vehicle is None else WhatIf(viewing.take.run, vehicle)
        self.values, self.scans, self._made = {}, {}, viewing.take.scenario
        if self.what_if:
            phone = self.what_if.knobs.get("phone")
            index = self.what_if.vehicle
            self._protection = ProtectionPage(viewing, index, self.what_if.scenario.vehicles[index])
            if not (self._page == "people" and self._protection.has_anyone):
                is_attention = phone and (phone.value or self._page == "attention")
                self._page = "attention" if is_attention else "driving"
            self._show(self.what_if)
        self._scan_again()

    def _show(self, what_if: WhatIf) -> None:
        self._problem = ""
        try:
            scenario = what_if.with_values(self.values)
            if self._protection:
                scenario = self._protection.applied(scenario)
            self._outcome = settled(scenario)
            self._only_timing = what_if.is_only_timing(self._outcome)
            self.viewing.show(what_if.lasting(scenario, self._outcome))
        except CrashlabError as error:
            self._problem = error.cause
        self._made = self.viewing.take.scenario

    def _scan_again(self, but: str = "") -> None:
        if self.what_if is None:
            return
        for name in self.what_if.knobs:
            if name != but and name not in AIDS:
                self._pending[name] = self.what_if.scan(name, dict(self.values))

    def _think(self) -> None:
        deadline = time.perf_counter() + _THINKING_TIME
        while self._pending and time.perf_counter() < deadline and not imgui.is_any_item_active():
            name = next(iter(self._pending))
            try:
                next(self._pending[name])
            except StopIteration as done:
                self.scans[name] = done.value
                del self._pending[name]

    @property
    def is_thinking(self) -> bool:
        return bool(self._pending)

    def draw(self) -> None:
        gui, viewing, what_if = self.gui, self.viewing, self.what_if
        if what_if is None:
            text(gui, tr("There is nobody here to change."), theme.MUTED)
            return
        if viewing.take.scenario is not self._made:  # another tool has changed the run
            self._start(None)
            return
        self._think()
        names = [what_if.scenario.vehicles[at].id for at in driven_in(what_if.scenario)]
        chosen = stepper(gui, "whose", names, what_if.vehicle, INNER)
        if len(pages := self._pages(what_if)) > 1:
            self._page = choice(gui, "what-if", pages, self._page, width=INNER)
        for name in _KNOBS[self._page]:
            if name not in what_if.knobs:
                continue
            if name == "looks":
                self._looks(what_if)
            elif name in AIDS:
                is_on = bool(what_if.value(name, self.values))
                self._set(what_if, name, float(switch(gui, f"what-if:{name}", tr(_LABELS[name]), is_on)))
            else:
                self._slider(what_if, name)
        if self._page == "people" and self._protection:
            if self._protection.switches():
                self._show(what_if)
            if not self._problem:
                self._protection.outcome()
        elif "reaction" not in what_if.knobs:
            text(gui, tr("It has no reaction time: it just keeps to its keys."), theme.MUTED, theme.SMALL)
        text(gui, *self._verdict(what_if), bold=True, wrap=True)
        if button(gui, "what-if:play", f"{icons.PLAY}  {tr('Play it')}", colour=theme.ACCENT, height=30):
            viewing.play_from(0.0)
        imgui.same_line()
        reset = button(gui, "what-if:reset", tr("As it was"), height=30, enabled=self._is_changed)
        if reset or chosen != what_if.vehicle:
            self._pending.clear()
            self._start(chosen)

    def _pages(self, what_if: WhatIf) -> dict[str, str]:
        reacts = "reaction" in what_if.knobs
        offered = {
            "driving": True,
            "attention": reacts,
            "slope": reacts and "gradient" in what_if.knobs,
            "aids": AIDS[0] in what_if.knobs,
            "people": self._protection and self._protection.has_anyone,
        }
        return {page: title for page, title in translated(_PAGES).items() if offered[page]}

    def _verdict(self, what_if: WhatIf) -> tuple[str, Rgb]:
        run, viewing = self._outcome, self.viewing
        if self._problem or run is None:
            return self._problem, theme.ACCENT
        name = run.entities.name[what_if.vehicle]
        if what_if.counting.crashes(run):
            is_hit = run.hit_at[what_if.vehicle] < np.inf
            return verdict(viewing.take, viewing.units, name if is_hit else None)
        if lost_control(run, what_if.vehicle):
            return verdict_line(
                Verdict(
                    "out_of_control", tr("{name} is out of control, though it hits nothing").format(name=name)
                )
            )
        if others := what_if.counting.others(run):
            one, other = (entity_name(run, each) for each in run.collisions[others[0]].pair)
            if run.entities.ground in run.collisions[others[0]].pair:
                return _warning(
                    tr("That crash is avoided, but {name} hits the ground later").format(name=one)
                )
            return _warning(
                tr("That crash is avoided, but {one} and {other} collide").format(one=one, other=other)
            )
        if self._only_timing:
            return _warning(tr("No crash, but only by timing: {name} does not stop short").format(name=name))
        return verdict(viewing.take, viewing.units, name)

    def _looks(self, what_if: WhatIf) -> None:
        gui, now = self.gui, round(what_if.value("looks", self.values))
        text(gui, tr(_LABELS["looks"]), theme.MUTED)
        self._set(what_if, "looks", choice(gui, "looks", translated(_LOOKS), now, width=INNER))
        words, colour = tr("Looking..."), theme.MUTED
        if "looks" not in self._pending:
            crashes = self.scans["looks"].crashes
            words = tr(_LOOK_FINDINGS.get(tuple(crashes), _ONLY_LUCK))
            colour = theme.SAFE if crashes[0] and not crashes[-1] else theme.MUTED
        text(gui, words, colour, theme.SMALL - 1)

    def _shown(self, what_if: WhatIf, name: str, value: float) -> str:
        units = self.viewing.units
        if name == "grip":
            near = [words for grip, words in _SURFACES.items() if abs(grip - value) < 0.04]
            return tr(near[0]).format(grip=value) if near else local_numbers(f"{value:.2f}")
        if name == "gap" and not what_if.follows:
            if abs(value) <= 0.05:
                return tr("as it was")
            if value > 0:
                return tr("{seconds:.1f} s later").format(seconds=value)
            return tr("{seconds:.1f} s earlier").format(seconds=-value)
        if name == "speed":
            return units.speed(value)
        if name == "gradient":
            if abs(value) < 0.005:
                return tr("level")
            words = tr("{gradient:.0%} uphill") if value > 0 else tr("{gradient:.0%} downhill")
            return words.format(gradient=abs(value))
        if name == "load":
            return units.mass(value)
        if name == "headlights":
            return units.length(value, 0)
        return local_numbers(f"{value:.2f} s")

    def _slider(self, what_if: WhatIf, name: str) -> None:
        gui, painter, knob = self.gui, imgui.get_window_draw_list(), what_if.knob(name, self.values)
        height, track, finding = (62, 34j, 46j) if gui.size.imag >= _ROOMY else (54, 32j, 41j)
        _, rect = hotspot(gui, f"slider:{name}", complex(INNER, height))
        start, length = rect.low + 9 + track, INNER - 18

        def place(value: float) -> complex:
            return start + length * float(np.interp(value, (knob.low, knob.high), (0, 1)))

        if imgui.is_item_active():
            value = float(np.interp(gui.mouse.real - start.real, (0, length), (knob.low, knob.high)))
            self._set(what_if, name, knob.value if abs(place(value) - place(knob.value)) < _SNAP else value)
        value = self.values.get(name, knob.value)
        label = tr("Timing") if name == "gap" and not what_if.follows else tr(_LABELS[name])
        gui.write(painter, rect.low + 2j, label, theme.MUTED)
        gui.write(painter, rect.low + INNER + 2j, self._shown(what_if, name, value), bold=True, anchor=1)
        fill(Rect(start - 4j, start + length + 4j), theme.HOVER, rounding=4)
        if scan := self.scans.get(name):
            _outcomes([place(each) for each in scan.values], scan, scan.limit and place(scan.limit))
            words = tr("Looking...") if name in self._pending else self._finding(what_if, name, scan)
            gui.write(
                painter,
                rect.low + finding,
                words,
                theme.MUTED if scan.limit is None else theme.SAFE,
                theme.SMALL - 1,
            )
            if scan.limit is not None:
                limit = place(scan.limit)
                painter.add_triangle_filled(
                    vec(limit - 5j), vec(limit - 6 - 14j), vec(limit + 6 - 14j), theme.packed(theme.SAFE)
                )
                gui.rects[f"limit:{name}"] = Rect(limit, limit)
        marker(painter, place(value), theme.TEXT, 8)

    def _finding(self, what_if: WhatIf, name: str, scan: Scan) -> str:
        if scan.limit is None:
            if True not in scan.crashes:
                return tr("No crash at any of these")
            return tr(_ONLY_LUCK) if False in scan.crashes else tr("This alone can't prevent it")
        if name == "speed":
            limit = self.viewing.units.speed_limit(scan.limit)
        else:
            limit = self._shown(what_if, name, scan.limit)
        others_crash = len(what_if.base.collisions) > len(what_if.counting.counted(what_if.base))
        is_safe = (what_if.value(name, self.values) < scan.limit) == scan.safe_below
        if name == "gap" and not what_if.follows:
            if is_safe:
                return tr("The crash begins at {limit}").format(limit=limit)
            return (
                tr("It stays clear if it is {limit}").format(limit=limit)
                if others_crash
                else tr("No crash if it is {limit}").format(limit=limit)
            )
        if scan.only_timing:
            return tr("At {limit} it misses, as the other has passed by").format(limit=limit)
        if others_crash:
            return tr("It stays clear at {limit}").format(limit=limit)
        if is_safe and name == "gradient":
            return tr("The crash begins at {limit}").format(limit=limit)
        if not is_safe:
            return tr("The crash disappears at {limit}").format(limit=limit)
        return (
            tr("It crashes above {limit}").format(limit=limit)
            if scan.safe_below
            else tr("It crashes below {limit}").format(limit=limit)
        )

    def _set(self, what_if: WhatIf, name: str, value: float) -> None:
        if value == what_if.value(name, self.values):
            return
        self.values[name] = value
        if value == what_if.knob(name, self.values).value:
            del self.values[name]
        self._show(what_if)
        self._scan_again(but=name)


def _warning(words: str) -> tuple[str, Rgb]:
    return f"{icons.WARNING}  {words}", theme.ACCENT


def _outcomes(places: list[complex], scan: Scan, limit: complex | float | None) -> None:
    """Crashes are hatched, and the rest is plain."""
    edges = [places[0], *((one + other) / 2 for one, other in pairwise(places)), places[-1]]
    if limit:
        edges[int(np.abs(np.array(edges[1:-1]) - limit).argmin()) + 1] = limit
    for left, right, crashes in zip(edges, edges[1:], scan.crashes):
        if crashes is not None:
            fill(Rect(left - 4j, right + 0.5 + 4j), theme.DANGER if crashes else theme.SAFE, rounding=0)
        for x in range(6 * -int(-left.real // 6), int(right.real) + 1, 6) if crashes else ():
            ends = (x - 2, left.imag + 4), (x + 2, left.imag - 4)
            imgui.get_window_draw_list().add_line(*ends, theme.packed(theme.PANEL), 1.5)
