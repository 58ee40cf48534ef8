"""The fields of one step of a lesson."""

from collections.abc import Callable
from typing import Any

from imgui_bundle import imgui

from game.arcade.outing import HANDICAPS
from game.classroom.labs import LABS
from game.classroom.plan import (
    LONGEST_LINE,
    LONGEST_TEXT,
    MOST_CHOICES,
    Ask,
    Crash,
    Drive,
    Experiment,
    Homework,
    Step,
)
from game.scenario.file.library import crashes
from game.ui.app.route_fields import route_fields
from game.ui.toolkit import fields, icons, theme
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.widgets import button, choice, drop_down, text
from game.words import tr, tr_later, translated


def step_fields(gui: Gui, step: Step, open_a_scene: Callable[[], None]) -> Step:
    changes: dict[str, Any] = {}
    text(gui, tr("Title"), theme.MUTED, theme.SMALL)
    if (typed := fields.words(gui, "heading", "", step.heading, step.own_heading)) is not None:
        changes["heading"] = typed[:LONGEST_LINE]
    if isinstance(step, Ask):
        changes |= _choices(gui, step)
    elif isinstance(step, Crash):
        changes |= _crash(gui, step, open_a_scene)
    elif isinstance(step, Experiment | Homework):
        labs = {name: tr(each.title) for name, each in LABS.items()}
        changes["lab"] = drop_down(gui, tr_later("Topic"), labs, step.lab)
    elif isinstance(step, Drive):
        changes["game"] = choice(
            gui, "game", {"drive": tr("Drive"), "perception": tr("Spot the hazard")}, step.game
        )
        if step.game == "drive":
            changes["handicap"] = choice(gui, "handicap", translated(HANDICAPS), step.handicap)
        changes["route"] = route_fields(gui, step.route)
    words = (
        ("why", tr("Why that is the answer")) if isinstance(step, Ask) else ("text", tr("Words on the slide"))
    )
    for name, label in (words, ("notes", tr("Notes for the teacher"))):
        text(gui, label, theme.MUTED, theme.SMALL)
        if (typed := fields.paragraph(gui, name, getattr(step, name))) is not None:
            changes[name] = typed[:LONGEST_TEXT]
    return (
        step.model_copy(update=changes)
        if any(getattr(step, name) != each for name, each in changes.items())
        else step
    )


def _choices(gui: Gui, step: Ask) -> dict[str, Any]:
    choices, right = (
        [*step.choices, *[""] * MOST_CHOICES][: min(len(step.choices) + 1, MOST_CHOICES)],
        step.right,
    )
    text(gui, tr("Choices. Press the letter of the right one."), theme.MUTED, theme.SMALL)
    for at, words in enumerate(choices):
        if button(gui, f"right:{at}", "ABCD"[at], colour=theme.SAFE if at + 1 == right else None, height=26):
            right = at + 1
        imgui.same_line()
        if (typed := fields.words(gui, f"choice {at}", "", words)) is not None:
            choices[at] = typed[:LONGEST_LINE]
    while choices and not choices[-1]:
        choices.pop()
    return {"choices": tuple(choices), "right": min(right, max(len(choices), 1))}


def _crash(gui: Gui, step: Crash, open_a_scene: Callable[[], None]) -> dict[str, Any]:
    levels = dict(sorted(((name, tr(each.title)) for name, each in crashes()), key=lambda each: each[1]))
    own = {"": step.own_heading} if step.scenario else {}
    level = drop_down(gui, tr_later("Crash"), own | levels, "" if own else step.level)
    if button(gui, "own scene", f"{icons.OPEN}  {tr('Use a scene of my own')}", height=28):
        open_a_scene()
    return {"level": level, "scenario": None, "twin": None} if level else {}
