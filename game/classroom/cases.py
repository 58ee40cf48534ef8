"""A case as homework: what the students get, and the answer that each hands in."""

import hashlib
from typing import Annotated, Literal

from pydantic import Field

from game.analysis.what_if.retiming import plan_of, retimed
from game.arcade.route import PlayerName
from game.scenario.edits.parts import changed
from game.scenario.evidence import Case
from game.scenario.fields import Name, Part, between
from game.scenario.lesson import Lesson
from game.scenario.scenario import Scenario
from game.simulation.simulation import simulate
from game.words import tr

_FIRST_GUESS, _MOVING = 10.0, 0.5  # m/s


class Answer(Part):
    format: Literal[1] = 1
    kind: Literal["answer"] = "answer"
    name: PlayerName = ""
    title: Annotated[str, Field(max_length=200)] = ""
    case: Name
    """Its fingerprint."""
    speeds: Annotated[tuple[Annotated[float, between(0, 200)] | None, ...], Field(max_length=20)]
    """At impact, in m/s, in the order of the case's vehicles."""


def fingerprint(scenario: Scenario) -> str:
    """Of its evidence: the same in any language, on either side of the road, and whatever a student tries."""
    rests = [each.evidence and each.evidence.rest for each in scenario.vehicles]
    spots = [each for each in (scenario.impact_point, *rests) if each]
    marks = [(each.model, each.evidence and len(each.evidence.skids)) for each in scenario.vehicles]
    figures = [(round(each.x, 2), round(abs(each.y), 2)) for each in spots]
    return hashlib.sha256(repr((marks, figures)).encode()).hexdigest()[:16]


def true_speeds(scenario: Scenario) -> dict[int, float]:
    """By vehicle. A case gives them, and a scene with evidence shows them in its run."""
    if scenario.case:
        named = ((scenario.named(name), speed) for name, speed in scenario.case.speeds.items())
        return {at: abs(speed) for at, speed in named if at is not None}
    run = simulate(scenario)
    parties = (each for first in run.collisions[:1] for each in first.parties)
    return {
        each.entity: abs(each.velocity_before)
        for each in parties
        if each.entity < len(scenario.vehicles) and abs(each.velocity_before) > _MOVING
    }


def handout(scenario: Scenario) -> Scenario:
    """With no truth in it: whoever meets in the first impact does so at the same first guess of a speed."""
    asked = true_speeds(scenario)
    if not (asked and scenario.has_evidence):
        raise scenario.refusal(tr("a case needs a crash, its evidence, and its true speeds"))
    question = scenario.case.question if scenario.case else tr("How fast was each going when they hit?")
    run, plan, hidden = simulate(scenario), plan_of(scenario), scenario
    impact = run.collisions[0].start if run.collisions else 0.0
    for vehicle in asked:
        speed = plan.pose(vehicle, impact).speed
        if speed > _MOVING and scenario.vehicles[vehicle].kind.has_engine:
            hidden = retimed(hidden, plan, vehicle, _FIRST_GUESS / speed, 0.0, impact)
    vehicles = tuple(changed(each, driver=None) for each in hidden.vehicles)
    case = Case(question=question, homework=True, speeds={scenario.vehicles[at].id: 0.0 for at in asked})
    description = scenario.description if scenario.case else ""
    return changed(
        hidden, case=case, vehicles=vehicles, lesson=Lesson(), defensive=None, description=description
    )
