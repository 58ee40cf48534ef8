"""A run's results, as named pages of columns. The window, the tables and the report all show these."""

import math
from typing import NamedTuple

import numpy as np

from game.constants import GRAVITY
from game.formats.wording.units import Units
from game.shaker.machine import BODY
from game.shaker.run import Run
from game.simulation.setup.drivers import eye_of

_BODY = ("x", "y", "z", "roll", "pitch", "yaw")
_STOP_FROM, _GRIP = 80 / 3.6, 0.8
_REACH, _BELOW_THE_EYE = 0.45, 0.3  # m, of the steering wheel


class Page(NamedTuple):
    table: str  # the file that it is part of, if it is not a repeat
    title: str
    unit: str
    columns: dict[str, np.ndarray]


def pages_of(run: Run) -> list[Page]:
    machine, rig, moved = run.machine, run.machine.rig, run.places - run.at_rest
    eye, height = eye_of(machine.figures, rig.vehicle.model, "right")
    point = np.array([eye.real + _REACH, eye.imag, height - _BELOW_THE_EYE - machine.figures.whole.centre[2]])
    steering = run.accelerations @ np.array([machine.along(point, way) for way in np.eye(3)]).T
    pages = [
        Page("body", "Body acceleration", "m/s²", dict(zip(_BODY[:3], run.accelerations.T))),
        Page("body", "Body angular acceleration", "rad/s²", dict(zip(_BODY[3:], run.accelerations.T[3:]))),
        Page("body", "Body displacement", "m", dict(zip(_BODY[:3], moved.T))),
        Page("body", "Body angle", "rad", dict(zip(_BODY[3:], moved.T[3:]))),
        Page("steering_wheel", "Steering wheel acceleration", "m/s²", dict(zip("xyz", steering.T))),
    ]
    actuators, turn = [], rig.orientation.matrix
    for index, corner in enumerate(machine.corners):
        if corner.post:
            name, own, forces = (
                corner.post.wheel,
                run.inputs[:, BODY * index :][:, :BODY],
                wheel_forces(run, index),
            )
            travel = (
                own[:, :3]
                if rig.signal_type != "force"
                else np.column_stack(
                    [
                        *(moved @ machine.along(corner.hub, way) for way in np.eye(3)[:2]),
                        moved[:, BODY + index],
                    ]
                )
            )
            pages.append(
                Page(
                    "wheel_restraint_forces", f"Wheel {name} restraint force", "N", dict(zip("xyz", forces.T))
                )
            )
            actuators.append(
                Page(
                    "actuator_displacements",
                    f"Actuator {name} displacement",
                    "m",
                    dict(zip("xyz", (travel @ turn).T)),
                )
            )
            actuators.append(
                Page("actuator_forces", f"Actuator {name} force", "N", dict(zip("xyz", (forces @ turn).T)))
            )
            if rig.signal_type == "force":
                actuators.append(
                    Page(
                        "actuator_forces",
                        f"Actuator {name} moment",
                        "N m",
                        dict(zip("xyz", (own[:, 3:] @ turn).T)),
                    )
                )
    for index, (aux, lever) in enumerate(zip(rig.aux_posts, machine.aux_levers())):
        force = run.holding.get(("aux", index), run.inputs[:, BODY * len(machine.corners) + index])
        actuators.append(
            Page("actuator_displacements", f"Actuator {aux.name} displacement", "m", {"along": moved @ lever})
        )
        actuators.append(Page("actuator_forces", f"Actuator {aux.name} force", "N", {"along": force}))
    posted = (at for at, each in enumerate(machine.corners) if each.post)
    loads = {rig.vehicle.wheel_names[at]: wheel_forces(run, at)[:, 2] for at in posted}
    return [Page("", "Wheel loads", "N", loads)] * bool(loads) + pages + actuators


def wheel_forces(run: Run, index: int) -> np.ndarray:
    """What its post puts on a wheel, by printed step and in the vehicle's axes."""
    machine, rig = run.machine, run.machine.rig
    if rig.signal_type == "force":
        return run.inputs[:, BODY * index :][:, :3] + (
            0,
            0,
            run.static_loads[index] * rig.add_wheel_reactions,
        )
    links = (machine.link_at.get((axis, index)) for axis in "xyz")
    forces = np.column_stack(
        [np.zeros(len(run.times)) if link is None else run.link_forces[:, link] for link in links]
    )
    forces[:, 2] += run.holding.get(("wheel", index), 0)
    return forces


def remarks(run: Run, units: Units) -> list[str]:
    """How it rides, and how well it would brake, while the signals last."""
    rig, driven = run.machine.rig, run.times <= max(run.drive.ends_at, run.times[1])
    shake = math.sqrt(np.mean(run.accelerations[driven, 2] ** 2)) / GRAVITY
    said = [f"The body shakes by {shake:.3f} g, as a root mean square."] * (rig.restraint != "hard")
    if rig.bare_wheels:
        return [*said, f"There is no post under {', '.join(rig.bare_wheels)}."]
    loads = np.column_stack([wheel_forces(run, at)[driven, 2] for at in range(len(run.static_loads))])
    if rig.coupling != "tyre" or rig.restraint == "hard" or run.static_loads.min() <= 0:
        travel = np.abs(run.places - run.at_rest)[:, BODY:].max()
        return [
            *said,
            f"A post pushes up by as much as {loads.max():,.0f} N, and a "
            f"wheel moves by {units.length(travel, 3)}.",
        ]
    static, smooth = run.static_loads, _STOP_FROM**2 / (2 * _GRIP * GRAVITY)
    usable = max(float(np.minimum(loads, static).sum(axis=1).mean() / static.sum()), 1e-3)
    return [
        *said,
        f"Tyre loads vary by {(loads.std(axis=0) / static).max():.0%}, and a tyre is in the air "
        f"for {(loads <= 0).mean(axis=0).max():.1%} of the time.",
        f"So a stop from {units.speed(_STOP_FROM)} would take about "
        f"{units.length(smooth / usable)}, against {units.length(smooth)} on a smooth road.",
    ]
