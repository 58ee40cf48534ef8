"""A run as ASAM OpenSCENARIO XML 1.2, in which everybody follows the way that they went here."""

import math
from collections.abc import Generator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np

from game.components.stance import carried
from game.formats.storage.saving import replacing
from game.scenario.vehicles.vehicle import Vehicle
from game.share.open_drive import as_bytes, element, open_drive
from game.simulation.recording import Recording

_EVERY = 0.05  # s
_CATEGORIES = {
    **dict.fromkeys(("cyclist", "pushed_bicycle", "scooter"), "bicycle"),
    **dict.fromkeys(("semi_trailer", "tanker"), "semitrailer"),
    **dict.fromkeys(("caravan", "box_trailer"), "trailer"),
    **{each: each for each in ("van", "bus", "truck", "train", "tram")},
    "tractor": "truck",
    "motorcycle": "motorbike",
}


def roads_beside(path: Path) -> Path:
    return path.with_suffix(".xodr")


def _nested(*tags: str, inside: Any) -> Any:
    for tag in reversed(tags):
        inside = element(tag, inside)
    return inside


def _plain(name: str) -> str:
    """A dollar at the start would make it a parameter."""
    return name.replace("$", "\N{FULLWIDTH DOLLAR SIGN}")


def _origin(vehicle: Vehicle) -> float:
    """The format measures from the ground under the rear axle."""
    return 0.0 if vehicle.kind.on_foot else min(each.offset.real for each in vehicle.figures.wheels)


def _entity(vehicle: Vehicle) -> Any:
    figures, design, name = vehicle.figures, vehicle.figures.design, _plain(vehicle.id)
    middle = element("Center", x=float(figures.box_offset.real - _origin(vehicle)), y=0, z=design.height / 2)
    sizes = {each: float(getattr(design, each)) for each in ("width", "length", "height")}
    box, mass = element("BoundingBox", middle, element("Dimensions", **sizes)), float(figures.mass)
    if vehicle.kind.on_foot:
        kind = "animal" if vehicle.kind.is_animal else "pedestrian"
        thing = element(
            "Pedestrian", box, element("Properties"), name=vehicle.model, mass=mass, pedestrianCategory=kind
        )
        return element("ScenarioObject", thing, name=name)
    axles = [
        element(
            tag,
            maxSteering=0.6 if tag == "FrontAxle" else 0,
            wheelDiameter=2 * wheel.tyre.radius,
            trackWidth=2 * abs(wheel.offset.imag),
            positionX=max(float(wheel.offset.real - _origin(vehicle)), 0.0),
            positionZ=wheel.tyre.radius,
        )
        for tag, wheel in (("FrontAxle", figures.wheels[0]), ("RearAxle", figures.wheels[-1]))
    ]
    performance = element("Performance", maxSpeed=200, maxAcceleration=2000, maxDeceleration=2000)
    parts = box, performance, element("Axles", *axles), element("Properties")
    kind = _CATEGORIES.get(vehicle.model, "car")
    return element(
        "ScenarioObject",
        element("Vehicle", *parts, name=vehicle.model, vehicleCategory=kind, mass=mass),
        name=name,
    )


def _positions(run: Recording, vehicle: int, times: np.ndarray) -> list[Any]:
    poses = run.tracks[np.round(times / run.dt).astype(int), vehicle]
    places, heights = carried(
        poses, _origin(run.scenario.vehicles[vehicle]), -run.entities.cg_height[vehicle]
    )
    rows = np.c_[places.real, places.imag, heights, poses.heading % math.tau, poses.pitch, poses.roll].round(
        4
    )
    return [
        element("Position", element("WorldPosition", **dict(zip("xyzhpr", each)))) for each in rows.tolist()
    ]


def _trigger(tag: str, time: float) -> Any:
    is_time = element("SimulationTimeCondition", value=time, rule="greaterOrEqual")
    condition = element(
        "Condition", element("ByValueCondition", is_time), name=tag, delay=0, conditionEdge="none"
    )
    return _nested(tag, "ConditionGroup", inside=condition)


def _following(run: Recording, vehicle: int, times: np.ndarray) -> Any:
    name = _plain(run.scenario.vehicles[vehicle].id)
    corners = (
        element("Vertex", each, time=time)
        for time, each in zip(times.round(4).tolist(), _positions(run, vehicle, times))
    )
    way = element(
        "Trajectory", element("Shape", element("Polyline", *corners)), name=f"{name} way", closed="false"
    )
    follow = element(
        "FollowTrajectoryAction",
        element("TimeReference", element("Timing", domainAbsoluteRelative="absolute", scale=1, offset=0)),
        element("TrajectoryFollowingMode", followingMode="position"),
        element("TrajectoryRef", way),
    )
    action = element(
        "Action", _nested("PrivateAction", "RoutingAction", inside=follow), name=f"{name} action"
    )
    event = element("Event", action, _trigger("StartTrigger", 0.0), name=f"{name} event", priority="override")
    actors = element("Actors", element("EntityRef", entityRef=name), selectTriggeringEntities="false")
    manoeuvre = element("Maneuver", event, name=f"{name} maneuver")
    return element("ManeuverGroup", actors, manoeuvre, name=f"{name} group", maximumExecutionCount=1)


def save_open_scenario(run: Recording, path: Path) -> Generator[float, None, None]:
    scenario, times = run.scenario, np.linspace(0, run.duration, max(round(run.duration / _EVERY), 1) + 1)
    starts, groups = [], []
    for at, vehicle in enumerate(scenario.vehicles):
        start = _nested("PrivateAction", "TeleportAction", inside=_positions(run, at, times[:1])[0])
        starts.append(element("Private", start, entityRef=_plain(vehicle.id)))
        if run.moved_at[at] >= 0:
            groups.append(_following(run, at, times))
        yield 0.9 * at / len(scenario.vehicles)
    act = element("Act", *groups, _trigger("StartTrigger", 0.0), name="act")
    story = [element("Story", act, name="story")] if groups else []
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S")
    root = element(
        "OpenSCENARIO",
        element(
            "FileHeader",
            revMajor=1,
            revMinor=2,
            date=now,
            author="Crashlab",
            description=_plain(scenario.title),
        ),
        element("CatalogLocations"),
        element("RoadNetwork", element("LogicFile", filepath=roads_beside(path).name)),
        element("Entities", *map(_entity, scenario.vehicles)),
        element(
            "Storyboard",
            element("Init", element("Actions", *starts)),
            *story,
            _trigger("StopTrigger", run.duration),
        ),
    )
    for own, content in ((roads_beside(path), open_drive(scenario)), (path, as_bytes(root))):
        with replacing(own) as file:
            file.write(content)
