"""Everything that can be dragged in the scene, and the edit that each drag makes."""

import cmath
import math
from collections.abc import Callable, Iterator
from functools import partial

from imgui_bundle import imgui

from game.scenario.edits import keys, roads
from game.scenario.edits.history import Step
from game.scenario.edits.keys import KeyRef
from game.scenario.edits.parts import Ref, pair, part_at, shifted, with_fields, with_part, within_limits
from game.scenario.edits.placing import with_dragged_vehicle
from game.scenario.edits.snapping import ANGLE_STEP
from game.scenario.footprint import Span
from game.scenario.ground.landforms import Plot, Strip
from game.scenario.scenario import Scenario
from game.ui.editor.grip import AnyGrip, Grip
from game.ui.editor.landform_grips import height_grip, strip_grips
from game.ui.editor.picking import footprint_of
from game.ui.editor.road_grips import road_grips
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import icons
from game.words import tr

_STANDING, _ON_THE_KEY = 0.1, 0.3  # m/s; m


def body_grip(workspace: Workspace, ref: Ref, point: complex) -> Grip:
    """The whole of a part, taken hold of at `point`."""
    if ref.group == "vehicles":
        return _vehicle_grip(workspace, ref.number)

    def drag(scenario: Scenario, to: complex) -> Scenario:
        shift = workspace.snap(to - point, roads=False).place if ref.group != "picture" else to - point
        if ref.group == "roads":
            return roads.changed_road(scenario, ref.number, shift)
        return with_part(scenario, ref, shifted(part_at(scenario, ref), shift))

    # What shapes the ground slides level: it would jump if it followed the ground that it leaves.
    level = workspace.land.height(point, math.inf) if ref.group in ("roads", "landforms") else None
    return Grip(Step("move", tr("move")), point, drag, lambda: workspace.select(ref), height=level)


def grips_of_selection(workspace: Workspace) -> list[AnyGrip]:
    ref, part = workspace.selected, workspace.selected_part
    if ref is None:
        return []
    if ref.group == "roads":
        return list(road_grips(workspace, ref))
    if ref.group == "vehicles":
        return list(_path_grips(workspace, ref.number))
    if isinstance(part, Strip):
        return list(strip_grips(workspace, ref, part))
    if isinstance(part, Plot):
        return [*_box_grips(workspace, ref), height_grip(workspace, ref, part, part.position)]
    if isinstance(part, Span):
        return [_end_grip(workspace, ref, part, *ends) for ends in (("start", "end"), ("end", "start"))]
    return list(_box_grips(workspace, ref)) if hasattr(part, "heading") else []


def _direction_to(workspace: Workspace, centre: complex, point: complex) -> complex:
    angle = cmath.phase(point - centre)
    tidy = round(angle / ANGLE_STEP) * ANGLE_STEP
    snaps = workspace.snapping and "angles" in workspace.settings.snaps and abs(tidy - angle) < 0.05
    return cmath.rect(1, tidy if snaps else angle)


def _end_grip(workspace: Workspace, ref: Ref, span: Span, end: str, other: str) -> Grip:
    def drag(scenario: Scenario, to: complex) -> Scenario:
        snapped = workspace.snap(to, complex(*getattr(span, other)), roads=False).place
        return with_fields(scenario, ref, **{end: pair(to if ref.group == "measures" else snapped)})

    step = Step(f"move {end}", tr("move start") if end == "start" else tr("move end"))
    return Grip(step, complex(*getattr(span, end)), drag)


def _box_grips(workspace: Workspace, ref: Ref) -> Iterator[Grip]:
    part = workspace.selected_part
    box = part.footprint

    def turn(scenario: Scenario, to: complex) -> Scenario:
        heading = math.degrees(cmath.phase(_direction_to(workspace, box.centre, to)))
        return with_fields(scenario, ref, heading=round(heading, 1))

    def resize(scenario: Scenario, to: complex) -> Scenario:
        corner = 2 * (to - box.centre) / box.direction
        length, width = (round(abs(side), 1) for side in (corner.real, corner.imag))
        sizes = {"width": length} if ref.group == "picture" else {"length": length, "width": width}
        return with_fields(
            scenario, ref, **{name: within_limits(part, name, size) for name, size in sizes.items()}
        )

    yield Grip(
        Step("turn", tr("turn")), box.at(1) + 2.2 * workspace.reach * box.direction, turn, glyph=icons.REPLAY
    )
    if hasattr(part, "width"):
        yield Grip(Step("resize", tr("resize")), box.at(1 - 1j), resize)


def _pose_drag(
    workspace: Workspace, vehicle: int, time: float, origin: complex
) -> Callable[[Scenario, complex], Scenario]:
    def drag(scenario: Scenario, to: complex) -> Scenario:
        if imgui.get_io().key_shift:
            return keys.with_path_shifted(scenario, vehicle, to - origin)
        return with_dragged_vehicle(scenario, vehicle, time, to, workspace.snapping)

    return drag


def _vehicle_grip(workspace: Workspace, vehicle: int) -> Grip:
    time = workspace.playback.time
    place = workspace.outcome.recording.pose(vehicle, time).position

    def take() -> None:
        key = keys.key_near(keys.keys_of(workspace.scenario.vehicles[vehicle]), time)
        workspace.select(Ref("vehicles", vehicle), keys=set() if key is None else {KeyRef(vehicle, key)})
        workspace.reconcile()

    drag = _pose_drag(workspace, vehicle, time, place)
    return Grip(Step("move car", tr("move car")), place, drag, take, drop=take)  # the drag may make a key


def _path_grips(workspace: Workspace, vehicle: int) -> Iterator[Grip]:
    own, ref = keys.keys_of(workspace.selected_part), Ref("vehicles", vehicle)

    def take(index: int) -> None:
        workspace.select(ref, keys={KeyRef(vehicle, index)})
        workspace.reconcile()

    step = Step("move key", tr("move key"))
    now = workspace.outcome.recording.pose(vehicle, workspace.playback.time)
    for index, key in enumerate(own):
        if now.speed < _STANDING and abs(now.position - key.position) < _ON_THE_KEY:
            # The key covers the middle of the car, and it is the car that is meant.
            yield _vehicle_grip(workspace, vehicle)._replace(step=step, place=key.position, number=index)
        else:
            drag = _pose_drag(workspace, vehicle, key.t, key.position)
            yield Grip(step, key.position, drag, partial(take, index), number=index)
    if (at := keys.key_near(own, workspace.playback.time)) is not None:
        key, body = own[at], footprint_of(workspace, ref)

        def turn(scenario: Scenario, to: complex) -> Scenario:
            return keys.with_pose_at(
                scenario, vehicle, key.t, key.position, _direction_to(workspace, key.position, to)
            )

        yield Grip(
            Step("turn", tr("turn")),
            body.at(1) + 1.8 * workspace.reach * body.direction,
            turn,
            glyph=icons.REPLAY,
        )
