"""A lesson as steps for a clicker: set the scene, predict, watch, replay, explain, prevent, ask."""

import math
from typing import NamedTuple

from game.analysis.main_driver import main_driver
from game.simulation.recording import Recording
from game.simulation.results.reactions import reaction_of
from game.simulation.results.rollover import crash_begins
from game.teaching.script import Script
from game.words import tr, tr_later

_BEFORE_IMPACT = 0.8  # s at which the class is asked
_REPLAY = (0.4, 1.1)  # s before and after the impact
_SLOW = 0.25
_NOT_SEEN = tr_later("Where were their eyes, and where was the danger?")


class Slide(NamedTuple):
    """Plays from `start` to `end`, and then shows its words."""

    defensive: bool
    start: float
    end: float
    heading: str
    words: str = ""
    speed: float = 1.0
    shows_result: bool = False
    from_the_seat: bool = False


def did_not_see(run: Recording) -> bool:
    """Whether the main driver ran into somebody while they looked away, or whom they never had in sight."""
    vehicle = main_driver(run)
    driver, reaction = run.scenario.vehicles[vehicle].driver, reaction_of(run, vehicle)
    if not (driver and reaction) or driver.inputs:
        return False
    meets = any(other in run.entities.movers for _, other in run.blows_on(vehicle))
    return meets and bool(driver.looks_away or reaction.visible == math.inf)


def slides(crash: Script, twin: Script | None) -> list[Slide]:
    run, scenario = crash.run, crash.run.scenario
    end = min(run.settled_at + 0.4, run.duration)
    deck = [
        Slide(False, 0, 0, scenario.title or tr("Untitled"), tr("Watch closely. What could go wrong here?"))
    ]
    if (impact := crash_begins(run)) < math.inf:
        if scenario.lesson.is_about_seating:
            ask = tr("Make a prediction: what happens to the people inside?")
        elif any(each["kind"] == "impact" for each in crash.summary["collisions"]):
            ask = tr("Make a prediction: who is hit, and how hard?")
        else:
            ask = tr("Make a prediction: how does this end?")
        pause, replay = max(impact - _BEFORE_IMPACT, 0), (max(impact - _REPLAY[0], 0), impact + _REPLAY[1])
        deck += [
            Slide(False, 0, pause, tr("What happens next?"), ask),
            Slide(False, pause, end, "", shows_result=True),
            Slide(False, *replay, tr("What went wrong"), crash.went_wrong or scenario.description, _SLOW),
        ]
        if did_not_see(run):
            deck.append(Slide(False, 0, impact, tr("What the driver saw"), tr(_NOT_SEEN), from_the_seat=True))
    else:
        deck.append(Slide(False, 0, end, "", shows_result=True))
    if twin:
        words = twin.careful_driver or twin.run.scenario.description
        deck.append(Slide(True, 0, twin.run.duration, tr("The careful driver"), words))
    for number, (ask, answer) in enumerate(crash.questions, 1):
        heading = tr("Question {number}").format(number=number)
        deck += [Slide(False, end, end, heading, ask), Slide(False, end, end, ask, answer)]
    return [
        each._replace(end=min(each.end, (twin if each.defensive and twin else crash).run.duration))
        for each in deck
    ]
