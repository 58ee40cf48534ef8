"""A run's results, as pages of columns. The window, the tables and the report all show these."""

import math

import numpy as np

from game.constants import GRAVITY
from game.formats.wording.units import Units
from game.shaker.machine import BODY
from game.shaker.pages import Page
from game.shaker.run import Run
from game.simulation.setup.drivers import eye_of
from game.words import tr

_AXES = ("x", "y", "z")
_TURNS = ("roll", "pitch", "yaw")
_STOP_FROM, _GRIP = 80 / 3.6, 0.8
_REACH, _BELOW_THE_EYE = 0.45, 0.3  # m, of the steering wheel


def pages_of(run: Run) -> list[Page]:
    moved = run.places - run.at_rest
    posts = {each.post.wheel: index for index, each in enumerate(run.machine.corners) if each.post}
    forces = {post: wheel_forces(run, index) for post, index in posts.items()}
    pages = []
    if forces:
        pages.append(Page("wheel_loads", {post: each[:, 2] for post, each in forces.items()}))
    pages += _body_pages(run, moved)
    pages += [Page("restraint_force", _by_axis(each), post) for post, each in forces.items()]
    for post, index in posts.items():
        pages += _actuator_pages(run, moved, index, post, forces[post])
    return pages + _aux_pages(run, moved)


def _by_axis(values: np.ndarray, axes: tuple[str, ...] = _AXES) -> dict[str, np.ndarray]:
    return dict(zip(axes, values.T))


def _body_pages(run: Run, moved: np.ndarray) -> list[Page]:
    machine = run.machine
    eye, height = eye_of(machine.figures, machine.rig.vehicle.model, "right")
    point = np.array([eye.real + _REACH, eye.imag, height - _BELOW_THE_EYE - machine.figures.whole.centre[2]])
    steering = run.accelerations @ np.array([machine.along(point, way) for way in np.eye(3)]).T
    return [
        Page("body_acceleration", _by_axis(run.accelerations)),
        Page("body_angular_acceleration", _by_axis(run.accelerations[:, 3:], _TURNS)),
        Page("body_displacement", _by_axis(moved)),
        Page("body_angle", _by_axis(moved[:, 3:], _TURNS)),
        Page("steering_wheel", _by_axis(steering)),
    ]


def _actuator_pages(run: Run, moved: np.ndarray, index: int, post: str, forces: np.ndarray) -> list[Page]:
    machine, turn = run.machine, run.machine.rig.orientation.matrix
    inputs = run.inputs[:, BODY * index :][:, :BODY]
    pushed = Page("actuator_force", _by_axis(forces @ turn), post)
    if machine.rig.signal_type != "force":
        return [Page("actuator_displacement", _by_axis(inputs[:, :3] @ turn), post), pushed]
    level = (moved @ machine.along(machine.corners[index].hub, way) for way in np.eye(3)[:2])
    travel = np.column_stack([*level, moved[:, BODY + index]])
    return [
        Page("actuator_displacement", _by_axis(travel @ turn), post),
        pushed,
        Page("actuator_moment", _by_axis(inputs[:, 3:] @ turn), post),
    ]


def _aux_pages(run: Run, moved: np.ndarray) -> list[Page]:
    machine, pages = run.machine, []
    for index, (aux, lever) in enumerate(zip(machine.rig.aux_posts, machine.aux_levers())):
        force = run.holding.get(("aux", index), run.inputs[:, BODY * len(machine.corners) + index])
        pages.append(Page("actuator_displacement", {"along": moved @ lever}, aux.name))
        pages.append(Page("actuator_force", {"along": force}, aux.name))
    return pages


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
    said = []
    if rig.restraint != "hard":
        said.append(tr("The body shakes by {shake:.3f} g, as a root mean square.").format(shake=shake))
    if rig.bare_wheels:
        return [*said, tr("There is no post under {wheels}.").format(wheels=", ".join(rig.bare_wheels))]
    loads = np.column_stack([wheel_forces(run, at)[driven, 2] for at in range(len(run.static_loads))])
    if rig.coupling != "tyre" or rig.restraint == "hard" or run.static_loads.min() <= 0:
        travel = np.abs(run.places - run.at_rest)[:, BODY:].max()
        pushes = tr("A post pushes up by as much as {force:,.0f} N, and a wheel moves by {travel}.")
        return [*said, pushes.format(force=loads.max(), travel=units.length(travel, 3))]
    static, smooth = run.static_loads, _STOP_FROM**2 / (2 * _GRIP * GRAVITY)
    usable = max(float(np.minimum(loads, static).sum(axis=1).mean() / static.sum()), 1e-3)
    tyres = tr("Tyre loads vary by {spread:.0%}, and a tyre is in the air for {share:.1%} of the time.")
    stop = tr("So a stop from {speed} would take about {rough}, against {smooth} on a smooth road.")
    return [
        *said,
        tyres.format(spread=(loads.std(axis=0) / static).max(), share=(loads <= 0).mean(axis=0).max()),
        stop.format(
            speed=units.speed(_STOP_FROM), rough=units.length(smooth / usable), smooth=units.length(smooth)
        ),
    ]
