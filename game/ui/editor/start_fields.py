"""The side panel's fields for a vehicle that starts sliding, spinning, tilted or in the air."""

from collections.abc import Callable
from functools import partial

from game.scenario.edits.parts import Ref, changed, limits_of, with_fields
from game.scenario.edits.starts import spin_of, start_of, travel_of, with_spin, with_travel
from game.scenario.scenario import Scenario
from game.scenario.vehicles.vehicle import Start
from game.ui.editor.steps import field_step
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import fields, icons
from game.ui.toolkit.widgets import button, switch
from game.words import tr, tr_later

_RATES = (tr_later("Roll rate"), tr_later("Pitch rate"), tr_later("Yaw rate"))


def _change(workspace: Workspace, index: int, edit: Callable[[Start], Start]) -> None:
    """A vehicle's only key becomes its start."""

    def restarted(scenario: Scenario) -> Scenario:
        start = start_of(scenario.vehicles[index])
        return with_fields(scenario, Ref("vehicles", index), keyframes=(), start=start and edit(start))

    workspace.change(field_step("start"), restarted)


def start_speed(workspace: Workspace, index: int, start: Start) -> None:
    speed = fields.speed(workspace.gui, workspace.units, tr_later("Starts at"), travel_of(start).speed, -70)
    if speed is not None:
        _change(workspace, index, lambda old: with_travel(old, speed=speed))


def start_fields(workspace: Workspace, index: int, start: Start) -> None:
    gui, travel = workspace.gui, travel_of(start)
    icon = icons.UNFOLDED if workspace.shows_start else icons.FOLDED
    words = tr("Starts sliding, rolling or flying")
    workspace.shows_start ^= button(gui, "start:fold", f"{icon}  {words}", height=28)
    if not workspace.shows_start:
        return
    widest = 90 if start.velocity else 180
    slip = fields.number(gui, tr_later("Slides at"), travel.slip, "°", 0.5, (-widest, widest))
    if slip is not None:
        _change(workspace, index, lambda old: with_travel(old, slip=slip))
    climb = fields.number(gui, tr_later("Climbs at"), travel.climb, "°", 0.5, (-90, 90))
    if climb is not None:
        _change(workspace, index, lambda old: with_travel(old, climb=climb))
    lift = fields.length(
        gui, workspace.units, tr_later("Above ground"), start.lift, *limits_of(Start, "lift")
    )
    if lift is not None:
        _change(workspace, index, lambda old: changed(old, lift=lift))
    _attitude_fields(workspace, index, start)
    for axis, label in enumerate(_RATES):
        rate = fields.number(gui, label, spin_of(start)[axis], "rad/s", 0.02, limits_of(Start, "yaw_rate"))
        if rate is not None:
            _change(workspace, index, partial(with_spin, axis=axis, rate=rate))


def _attitude_fields(workspace: Workspace, index: int, start: Start) -> None:
    gui, tilted = workspace.gui, start.roll is not None or start.pitch is not None
    tip = tr("Otherwise it leans as the ground does")
    if switch(gui, "tilted", tr("Tilted"), tilted, tip) != tilted:
        angle = None if tilted else 0.0
        _change(workspace, index, lambda old: changed(old, roll=angle, pitch=angle))
    if not tilted:
        return
    angles = {
        "roll": fields.number(gui, tr_later("Left side up"), start.roll or 0, "°", 0.5, (-360, 360)),
        "pitch": fields.number(gui, tr_later("Nose down"), start.pitch or 0, "°", 0.5, (-360, 360)),
    }
    if edited := {name: value for name, value in angles.items() if value is not None}:
        _change(workspace, index, lambda old: changed(old, **edited))
