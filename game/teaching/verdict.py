"""Whether and how a run crashed, in one line."""

from typing import Any, Literal, NamedTuple

from game.analysis.what_if.decisions import lost_control
from game.formats.wording.names import name_in
from game.teaching.script import Script
from game.words import tr, tr_count

Ending = Literal["crash", "unsafe", "out_of_control", "clear"]


class Verdict(NamedTuple):
    ending: Ending
    words: str


def headline(summary: dict[str, Any]) -> Verdict:
    """Only whether and when, which is cheap enough to ask after every edit."""
    if not summary["collisions"]:
        return Verdict("clear", tr("No crash"))
    return Verdict("crash", tr("Crash at {time:.2f} s").format(time=summary["collisions"][0]["t"]))


def counted_headline(summary: dict[str, Any]) -> Verdict:
    count = len(summary["collisions"])
    if count < 2:
        return headline(summary)
    words = tr_count("{count} impact from {time:.2f} s", "{count} impacts from {time:.2f} s", count)
    return Verdict("crash", words.format(count=count, time=summary["collisions"][0]["t"]))


def verdict(script: Script, only: str | None = None) -> Verdict:
    """For everyone, or for `only` the vehicle with that id."""
    collisions = [each for each in script.summary["collisions"] if only in (None, *each["between"])]
    if collisions:
        return Verdict("crash", _how_hard(script, collisions, only))
    if script.faults:
        return Verdict("unsafe", tr("No crash, but not a safe drive"))
    if script.summary["collisions"]:
        return Verdict("clear", tr("{name} stays clear, though others crash").format(name=only))
    if script.run.scenario.vehicles and lost_control(script.run, script.driver):
        return Verdict("out_of_control", tr("Out of control, though nothing is hit"))
    if script.margin:
        return Verdict("clear", tr("No crash, by {distance}").format(distance=script.margin))
    return headline(script.summary)


def _how_hard(script: Script, collisions: list[dict[str, Any]], only: str | None) -> str:
    parties = collisions[0]["vehicles"]
    speed = max(each["impact_speed"] for name, each in parties.items() if only in (None, name))
    delta_v = max(own["delta_v"] for each in collisions for own in each["vehicles"].values())
    first, second = (name_in(script.summary, name) for name in collisions[0]["between"])
    if len(script.run.scenario.vehicles) > 2:
        words = tr("Crash of {first} and {second} at {speed}, delta-V up to {delta_v}")
    else:
        words = tr("Crash at {speed}, delta-V up to {delta_v}")
    units = script.units
    return words.format(first=first, second=second, speed=units.speed(speed), delta_v=units.speed(delta_v))
