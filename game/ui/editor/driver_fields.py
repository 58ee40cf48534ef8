"""The side panel's fields for a driver who reacts, and for what they do after an impact."""

from typing import Any

from imgui_bundle import imgui

from game.scenario.edits.parts import Ref, changed, made, with_fields
from game.scenario.fields import LONGEST_DURATION
from game.scenario.vehicles.driver import LONGEST_REACTION, USUAL_GAP, Driver
from game.ui.editor.steps import field_step
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import fields, icons, theme
from game.ui.toolkit.widgets import button, choice, switch, text
from game.words import tr, tr_later, translated

_LOOKS = {"ahead": tr_later("Ahead"), "both_ways": tr_later("Both ways"), "all_round": tr_later("All round")}
_STEERS = {
    "along": tr_later("Path"),
    "straight": tr_later("Straight"),
    "left": tr_later("Left"),
    "right": tr_later("Right"),
}
_AFTERWARDS = {"brakes": tr_later("Stops"), "rolls": tr_later("Rolls on"), "drives_on": tr_later("Drives on")}
_HABITS = {
    "follows": (tr_later("Keeps a gap"), tr_later("They slow down behind whoever is ahead")),
    "obeys": (
        tr_later("Obeys lights and signs"),
        tr_later("They stop at lights, lines and crossings, give way, and keep to speed signs"),
    ),
    "goes_on": (
        tr_later("Goes on after a hazard"),
        tr_later("Once the way is clear they drive on, and can react to the next one"),
    ),
    "through_tyres": (
        tr_later("Drives through the tyres"),
        tr_later(
            "They steer along their keys from the start, so wind, a trailer or a flat tyre can move them"
        ),
    ),
}
_GLANCE = 2.0  # s


def after_impact_fields(workspace: Workspace, index: int) -> None:
    gui, after = workspace.gui, workspace.scenario.vehicles[index].after_impact
    text(gui, tr("After an impact"), theme.MUTED, theme.SMALL)
    was = "drives_on" if after.drives_on else "brakes" if after.brake > 0 else "rolls"
    tip = tr("One who drives on steers back to the keys, unless the vehicle is wrecked")
    edits: dict[str, Any] = {}
    if (chosen := choice(gui, "after impact", translated(_AFTERWARDS), was, tip)) != was:
        edits = {"drives_on": chosen == "drives_on", "brake": float(chosen != "rolls")}
    if was != "rolls":
        edits["delay"] = fields.number(gui, tr_later("Delay"), after.delay, "s", 0.02, (0, LONGEST_REACTION))
    if edits := {name: value for name, value in edits.items() if value is not None}:
        workspace.set_field("after_impact", changed(after, **edits))


def driver_fields(workspace: Workspace, index: int) -> None:
    gui, driver = workspace.gui, workspace.scenario.vehicles[index].driver
    imgui.separator()
    tip = tr("They brake for what they see, and slide where the keys ask for too much grip")
    if switch(gui, "driver", tr("Driver reacts"), bool(driver), tip) != bool(driver):
        new = None if driver else made(Driver)
        workspace.do(
            field_step("driver"), lambda scenario: with_fields(scenario, Ref("vehicles", index), driver=new)
        )
    elif driver and driver.inputs:
        text(gui, tr("It replays a recorded drive."), theme.MUTED, theme.SMALL)
        if button(gui, "forget drive", f"{icons.DELETE}  {tr('Forget the drive')}", height=28):
            workspace.set_field("driver", changed(driver, inputs=()))
    elif driver and (
        edits := _edits(workspace, driver, workspace.scenario.vehicles[index].kind.is_in_traffic)
    ):
        workspace.set_field("driver", changed(driver, **edits))


def _edits(workspace: Workspace, driver: Driver, in_traffic: bool) -> dict[str, Any]:
    gui, phone = workspace.gui, _phone(workspace, driver)
    edits: dict[str, Any] = {
        "reaction_time": fields.number(
            gui, tr_later("Reaction time"), driver.reaction_time, "s", 0.01, (0, 10)
        ),
        "braking": fields.number(gui, tr_later("Brakes at"), driver.braking, "m/s²", 0.05, (0, 15)),
        "look_ahead": fields.number(gui, tr_later("Thinks ahead"), driver.look_ahead, "s", 0.05, (0.5, 10)),
    }
    if workspace.scenario.light == "night":
        edits["headlights"] = fields.length(
            gui, workspace.units, tr_later("Headlights"), driver.headlights, 0, 300
        )
    text(gui, tr("Looks"), theme.MUTED, theme.SMALL)
    edits["looks"] = choice(gui, "looks", translated(_LOOKS), str(driver.looks))
    text(gui, tr("Steers, once they react"), theme.MUTED, theme.SMALL)
    edits["steers"] = choice(
        gui, "steers", translated(_STEERS), str(driver.steers), tr("Left and Right swerve by a lane")
    )
    edits = {name: value for name, value in edits.items() if value not in (None, getattr(driver, name))}
    return edits | _habits(workspace, driver, in_traffic) | phone


def _habits(workspace: Workspace, driver: Driver, in_traffic: bool) -> dict[str, Any]:
    gui, edits = workspace.gui, dict[str, Any]()
    for name, (label, tip) in _HABITS.items():
        is_on = bool(getattr(driver, name))
        if not (in_traffic or name == "through_tyres"):
            continue
        if switch(gui, name, tr(label), is_on, tr(tip)) != is_on:
            edits[name] = (None if is_on else USUAL_GAP) if name == "follows" else not is_on
        elif name == "follows" and driver.follows:
            gap = fields.number(gui, tr_later("Gap"), driver.follows, "s", 0.02, (0.3, 10))
            edits |= {name: gap} if gap else {}
    return edits


def _phone(workspace: Workspace, driver: Driver) -> dict[str, Any]:
    gui, edits = workspace.gui, dict[str, Any]()
    away, now = driver.looks_away, round(min(workspace.playback.time, LONGEST_DURATION - _GLANCE), 2)
    if switch(gui, "phone", tr("Looks at a phone"), bool(away)) != bool(away):
        edits["looks_away"] = None if away else (now, now + _GLANCE)
    elif away:
        length = away[1] - away[0]
        if (
            start := fields.number(gui, tr_later("From"), away[0], "s", 0.02, (0, LONGEST_DURATION - length))
        ) is not None:
            edits["looks_away"] = start, min(round(start + length, 3), LONGEST_DURATION)
        if (
            lasts := fields.number(gui, tr_later("For"), length, "s", 0.02, (0, LONGEST_DURATION - away[0]))
        ) is not None:
            edits["looks_away"] = away[0], min(round(away[0] + lasts, 3), LONGEST_DURATION)
    return edits
