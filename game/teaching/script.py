"""A lesson's words, with the figures of this very run in them."""

import math
import re
from collections.abc import Collection, Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple, get_args

from game.analysis.gaps import closest, following_gap, gap_at
from game.analysis.main_driver import main_driver
from game.analysis.what_if.danger import cruising_speed
from game.formats.wording.risk_text import no_estimate_notes
from game.formats.wording.rollover_text import overturned, turns_text
from game.formats.wording.summary_text import is_with_ground
from game.formats.wording.units import Units, chance
from game.scenario.hints import nearest
from game.scenario.lesson import FIGURE, Caption, DummyFigure, Figure
from game.scenario.scenario import Scenario
from game.simulation.recording import Recording
from game.simulation.results.mishaps import first_mishap_at
from game.simulation.results.reactions import reaction_of
from game.simulation.results.rollover import tripped_at
from game.simulation.simulation import simulate
from game.teaching.conduct import faults
from game.teaching.drive import nearest_miss
from game.teaching.dummies import dummy_figure, is_the_same_crash_made_safe
from game.teaching.lone_crash import what_is_spared
from game.words import local_numbers, tr

_READING_TIME = 4.0  # s that a caption stays, unless another comes
_BLANK = "________"
_SENTENCE = re.compile(r"(?<=[.?!])\s+|(?<=[\u3002\uff1f\uff01])")


class TimedWords(NamedTuple):
    time: float
    words: str


def _seat_and_figure(written: str) -> tuple[str, str]:
    """Of what follows the vehicle's id in braces. The seat is empty if none is given."""
    seat, _, figure = written.rpartition(".")
    return seat, figure


class Script:
    """A sentence is left out if the run lacks its figure, such as a braking distance with no braking."""

    def __init__(self, run: Recording, units: Units, crash: Scenario | None = None) -> None:
        self._crash = crash  # of which this run is the defensive twin
        self.run, self.units, self.summary = run, units, run.summary()
        self._find = cache(run.scenario.named)
        self.driver = main_driver(run)
        lesson = run.scenario.lesson
        lines = (TimedWords(self.time_of(each), self.filled(each.text)) for each in lesson.captions)
        self.captions = sorted(
            (each for each in lines if each.words and each.time <= run.duration), key=lambda each: each.time
        )
        self.went_wrong = self.filled(lesson.went_wrong) if run.collisions or overturned(self.summary) else ""
        self.careful_driver = self.filled(lesson.careful_driver)
        self.questions = self.questions_giving(get_args(Figure))

    def questions_giving(self, figures: Collection[str]) -> list[tuple[str, str]]:
        """Each with its answer. Any other figure is left as a blank to fill in."""

        def told(words: str) -> str:
            return self.filled(FIGURE.sub(blanked, words))

        def blanked(found: re.Match[str]) -> str:
            return _BLANK if _seat_and_figure(found[2])[1] in hidden else found[0]

        hidden = set(get_args(Figure)) - set(figures)
        asked = ((told(each.ask), told(each.answer)) for each in self.run.scenario.lesson.questions)
        return [each for each in asked if all(each)]

    @cached_property
    def margin(self) -> str:
        """How near the main driver came to their hazard, or to anything at all. Empty if there is nothing."""
        vehicles = self.run.scenario.vehicles
        if self.is_a_drive:
            miss = nearest_miss(self.run, self.driver)
            return self.units.length(miss) if math.isfinite(miss) else ""
        return (self._figure(vehicles[self.driver].id, "closest") if vehicles else None) or ""

    @cached_property
    def spared(self) -> str:
        """For the twin of a crash of one vehicle alone: what its driver avoids. Otherwise empty."""
        if self._crash is None or not self.run.scenario.vehicles:
            return ""
        return what_is_spared(simulate(self._crash), self.run, self.driver)

    @cached_property
    def everyone_safe(self) -> str:
        """For a twin that has the same crash, but with its dummies well seated. Otherwise empty."""
        if self._crash and is_the_same_crash_made_safe(self._crash, self.run):
            return tr("The same crash, with everyone held safely")
        return ""

    @property
    def is_a_drive(self) -> bool:
        """Whether a person had the main driver's wheel."""
        vehicles = self.run.scenario.vehicles
        driver = vehicles[self.driver].driver if vehicles else None
        return bool(driver and driver.inputs)

    @cached_property
    def faults(self) -> list[str]:
        """Of that person's drive."""
        return faults(self.run, self.driver, self.units) if self.is_a_drive else []

    @cached_property
    def no_estimate_notes(self) -> list[list[str]]:
        """By collision."""
        return no_estimate_notes(self.run)

    def captions_at(self, time: float) -> list[str]:
        """The latest two, since events can follow faster than anyone reads."""
        return [each.words for each in self.captions if each.time - 1e-6 <= time < each.time + _READING_TIME][
            -2:
        ]

    def time_of(self, caption: Caption) -> float:
        """Infinite if its event never happens."""
        if caption.when is None:
            return caption.t
        vehicle = self._find(caption.who) if caption.who else self.driver
        if vehicle is None or not self.run.scenario.vehicles:
            return math.inf
        driver, reaction = self.run.scenario.vehicles[vehicle].driver, reaction_of(self.run, vehicle)
        if caption.when == "impact":
            return float(self.run.hit_at[vehicle]) + caption.t
        if caption.when == "event":
            return first_mishap_at(self.run, vehicle) + caption.t
        if caption.when == "rolls":
            return tripped_at(self.run, vehicle) + caption.t
        if caption.when == "looks_away":
            return driver.looks_away[0] + caption.t if driver and driver.looks_away else math.inf
        return getattr(reaction, caption.when, math.inf) + caption.t

    def filled(self, words: str) -> str:
        kept = []
        for sentence in _SENTENCE.split(words):
            figures = {found: self._figure(*found) for found in FIGURE.findall(sentence)}
            if None not in figures.values():
                for (name, figure), value in figures.items():
                    sentence = sentence.replace(f"{{{name}.{figure}}}", value or "")
                kept.append(sentence)
        return " ".join(kept)

    def warnings(self) -> list[str]:
        """What its author would want to know: slips of the pen, and figures that this run doesn't have."""
        lesson = self.run.scenario.lesson
        texts = [
            (tr("what went wrong"), lesson.went_wrong),
            (tr("the careful driver"), lesson.careful_driver),
        ]
        named = [(tr("driver"), lesson.driver)]
        for number, caption in enumerate(lesson.captions, 1):
            place = tr("caption {number}").format(number=number)
            texts.append((place, caption.text))
            named.append((place, caption.who))
        for number, question in enumerate(lesson.questions, 1):
            texts.append((tr("question {number}").format(number=number), f"{question.ask} {question.answer}"))
        found = [(place, self._no_such(name)) for place, name in named if name and self._find(name) is None]
        found += [(place, slip) for place, words in texts for slip in self._slips(words)]
        return [f"{place}: {slip}" for place, slip in found]

    @cached_property
    def _names(self) -> list[str]:
        return [each.id for each in self.run.scenario.vehicles[:50]]

    def _no_such(self, name: str) -> str:
        return tr('there is no "{name}"; {hint}').format(name=name, hint=nearest(name, self._names))

    def _slips(self, words: str) -> Iterator[str]:
        if "{" in FIGURE.sub("", words):
            example = "{" + next(iter(self._names), "red") + ".speed}"
            yield tr("write a figure as in {example}").format(example=example)
        for name, written in FIGURE.findall(words):
            seat, figure = _seat_and_figure(written)
            known = get_args(DummyFigure if seat else Figure)
            if self._find(name) is None:
                yield self._no_such(name)
            elif figure not in known:
                hint = nearest(figure, known)
                yield tr('"{figure}" is not a figure; {hint}').format(figure=figure, hint=hint)
            elif self._figure(name, written) is None:
                yield tr("{name} has no {figure} in this run, so that sentence is left out").format(
                    name=name, figure=written
                )

    def _figure(self, name: str, written: str) -> str | None:
        index, units, (seat, figure) = self._find(name), self.units, _seat_and_figure(written)
        if index is None or figure not in get_args(DummyFigure if seat else Figure):
            return f"{{{name}.{written}}}"
        if figure in get_args(DummyFigure):
            vehicle = self.run.scenario.vehicles[index]
            own = self.summary["vehicles"][vehicle.id]
            return dummy_figure(vehicle, own, seat or "driver", figure, units)
        value = self._value(index, figure)
        if value is None or not math.isfinite(value):
            return None
        if figure in ("speed", "impact_speed", "delta_v", "roll_speed"):
            return units.speed(value)
        if figure == "turns":
            return turns_text(round(value))
        if figure in ("gap", "reaction_time", "blind_time"):
            return local_numbers(f"{value:.1f} s")
        plain = {
            "peak_g": f"{value:.0f} g",
            "risk": chance(value),
            "mass": units.mass(value),
            "grip": local_numbers(f"{value:.2f}"),
        }
        return plain.get(figure) or units.length(
            value, 2 if figure in ("crush", "roof_crush") else 0 if value > 9.95 else 1
        )

    def _first_impact(self, name: str) -> dict[str, Any]:
        """Its figures, with anything but the ground. Empty if it has none."""
        own = (each["vehicles"][name] for each in self.summary["collisions"] if name in each["vehicles"])
        return next((each for each in own if not is_with_ground(each)), {})

    def _value(self, index: int, figure: str) -> float | None:
        run, own = self.run, self.summary["vehicles"][self.run.entities.name[index]]
        vehicle, reaction, done = run.scenario.vehicles[index], reaction_of(run, index), own["driver"] or {}
        away = vehicle.driver.looks_away if vehicle.driver else None
        match figure:
            case "speed":
                return cruising_speed(run, index)
            case "impact_speed":
                return (self._first_impact(vehicle.id) or own)[figure]
            case "delta_v" | "peak_g":
                return self._first_impact(vehicle.id).get(figure)
            case "crush":
                return self._first_impact(vehicle.id).get("max_crush")
            case "roll_speed":
                return own["overturn"] and own["overturn"]["speed"]
            case "roll_distance":
                return own["overturn"] and own["overturn"]["distance"]
            case "turns":
                return own["overturn"] and own["quarter_turns"]
            case "roof_crush":
                return own["roof_crush"] or None
            case "throw":
                return own["throw"] and own["throw"]["distance"]
            case "risk":
                risk = self._first_impact(vehicle.id).get("risk")
                return risk and risk["death"]
            case "mass":
                return vehicle.figures.mass
            case "grip":
                return float(run.entities.wheel_grip[index, 0])
            case "gap":
                return following_gap(run, index)
            case "closest":
                return closest(run, index, [reaction.hazard] if reaction and reaction.hazard >= 0 else None)
            case "sight":
                beam = (
                    vehicle.driver.headlights
                    if vehicle.driver and run.scenario.light == "night"
                    else math.inf
                )
                return min(run.scenario.sight, beam)
            case "blind_time":
                return away and away[1] - away[0]
            case "blind_distance":
                return away and run.travelled(index, away[0], min(away[1], run.hit_at[index]))
            case "reaction_time":
                return vehicle.driver.reaction_time if vehicle.driver else None
            case "hazard_distance":
                return (
                    gap_at(run, index, reaction.hazard, reaction.noticed)
                    if reaction and reaction.noticed < math.inf
                    else None
                )
            case "stopping_distance":
                return (
                    None
                    if done.get("stops") is None
                    else done["thinking_distance"] + done["braking_distance"]
                )
            case "thinking_distance" | "braking_distance":
                return done.get(figure)
        return own[figure]
