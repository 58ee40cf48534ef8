"""The mass properties of any set of parts, of one vehicle or of several."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np

from game.errors import CrashlabError
from game.scenario.hints import nearest
from game.scenario.scenario import Scenario
from game.scenario.vehicles.mass import MassPart, combined, principal, rotation
from game.scenario.vehicles.vehicle import Vehicle
from game.simulation.record.poses import Pose
from game.words import tr


class Marker(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    yaw: float = 0.0
    pitch: float = 0.0
    roll: float = 0.0


def read_marker(text: str) -> Marker:
    try:
        numbers = [float(each) for each in text.split(",")]
    except ValueError:
        numbers = []
    if len(numbers) not in (3, 6) or not all(abs(each) < 1e6 for each in numbers):
        cause = tr("give X,Y,Z in metres, and optionally YAW,PITCH,ROLL in degrees")
        raise CrashlabError(cause, source=f"--marker {text}")
    return Marker(*numbers)


def parts_seen_from(main: Vehicle, main_pose: Pose, other: Vehicle, pose: Pose) -> list[MassPart]:
    """The other vehicle's parts in the main one's axes."""
    apart = pose.to_world(other.figures.origin) - main_pose.to_world(main.figures.origin)
    shift = apart / main_pose.direction
    turn = rotation(float(np.angle(pose.direction / main_pose.direction, deg=True)))
    return [part.moved(turn, np.array([shift.real, shift.imag, 0])) for part in other.figures.parts]


def parts_named(
    scenario: Scenario, ids: Sequence[str], names: Collection[str], time: float
) -> list[MassPart]:
    scenario.check_time(time)
    first, *others = (scenario.index_of(name) for name in dict.fromkeys(ids))
    main = scenario.vehicles[first]
    parts = list(main.figures.parts)
    if others:
        from game.simulation.simulation import simulate  # one vehicle needs no run, and so no wait for Numba

        run = simulate(scenario)
        for index in others:
            parts += parts_seen_from(
                main, run.pose(first, time), scenario.vehicles[index], run.pose(index, time)
            )
    present = list(dict.fromkeys(part.name for part in parts))
    for name in names:
        if name not in present:
            cause = tr('no part "{name}" has any mass; {hint}').format(name=name, hint=nearest(name, present))
            raise CrashlabError(cause, source=scenario.source)
    return [part for part in parts if not names or part.name in names]


def mass_report(parts: Sequence[MassPart], marker: Marker | None = None) -> dict[str, Any]:
    """With a marker, the inertia is about its place and in its axes; the principal figures never are."""
    whole = combined(parts)
    inertia, (moments, axes) = whole.inertia, principal(whole.inertia)
    if marker:
        turn = rotation(*marker[3:])
        inertia = turn.T @ whole.inertia_about(np.array(marker[:3])) @ turn
    figures = {
        "centre": whole.centre,
        "inertia": inertia,
        "principal_moments": moments,
        "principal_axes": axes,
    }
    return {"mass": round(whole.mass, 6)} | {
        name: (value.round(9) + 0.0).tolist() for name, value in figures.items()
    }
