"""A vehicle's mesh, generated from the same figures that the physics uses."""

from functools import lru_cache

import numpy as np

from game.render.meshes.bodywork import STYLES, build_body
from game.render.meshes.mesh import COVER, STEERED_WHEEL, WHEEL, Mesh, spun, surface
from game.render.meshes.person import build_rider, build_walker
from game.render.meshes.two_wheeler import build_bicycle, build_motorcycle
from game.scenario.vehicles.design import Design
from game.scenario.vehicles.loaded import Figures, Wheel
from game.scenario.vehicles.mass import MassPart, principal
from game.scenario.vehicles.models import MODELS

_TYRE, _ALLOY, _HOLE, _CRATE = (surface(code) for code in ("#1b1c1f", "#d5d9de", "#24272c", "#c89a5b"))
_SIDES = 12
_OPEN_TRUNKS = {"pickup": 0.55, "motorcycle": 0.57}  # where the load rests, as a share of the height
_LUGGAGE_DENSITY = 220.0  # kg/m3, for drawing a load that has no size of its own


@lru_cache(maxsize=64)
def vehicle_mesh(model: str, figures: Figures) -> np.ndarray:
    """About the loaded centre of gravity."""
    body, design = Mesh(), figures.design
    if MODELS[model].on_foot:
        build_walker(body, design)
        return body.vertices()
    if model in STYLES:
        build_body(body, design, STYLES[model])
    elif model == "cyclist":
        build_bicycle(body, design)
    else:
        build_motorcycle(body, design)
    for part in figures.parts[1:]:
        _load(body, model, design, part)
    wheels = Mesh()
    for wheel in figures.wheels:
        (_spoked_wheel if model == "cyclist" else _wheel)(wheels, design, wheel)
    return np.concatenate([body.vertices(figures.origin), wheels.vertices()])


def covers_of(design: Design) -> list[str]:
    return list(dict.fromkeys(axle.cover for axle in design.axles if axle.cover))


def _load(mesh: Mesh, model: str, design: Design, part: MassPart) -> None:
    """People and a closed trunk's load are out of sight."""
    if part.name.endswith("occupants"):
        if design.single_track:
            build_rider(
                mesh, design, float(part.centre[0]) - 0.1 * design.length, float(part.centre[0]) + 0.25
            )
        return
    if part.name == "trunk_cargo":
        if model not in _OPEN_TRUNKS:
            return
        part = part._replace(
            centre=np.array([design.axles[-1].x, part.centre[1], _OPEN_TRUNKS[model] * design.height])
        )
    moments, axes = principal(part.inertia)
    size = np.sqrt(np.maximum(6 * (moments.sum() - 2 * moments) / part.mass, 0))
    centre = part.centre
    if size.max() < 0.01:
        size = np.minimum(
            np.array([2.0, 1.25, 0.4]) * (part.mass / _LUGGAGE_DENSITY) ** (1 / 3), 0.6 * design.width
        )
        axes, centre = np.eye(3), centre + (0, 0, size[2] / 2 * (not part.name.startswith("cargo")))
    ring = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1), (1, 1)])
    corners = np.array(
        [np.c_[ring * reach, np.full(5, z)] for reach, z in ((0, -1), (1, -1), (1, 1), (0, 1))]
    )
    mesh.grid(corners * size / 2 @ axes + centre, _CRATE)


def _spoked_wheel(mesh: Mesh, design: Design, wheel: Wheel) -> None:
    width, rim, radius = wheel.tyre.width, wheel.tyre.rim_radius, wheel.tyre.radius
    hub, part = (wheel.offset.real, 0.0, radius), Mesh()
    part.grid(
        spun([(rim, 0), (radius, width / 2), (radius, -width / 2), (rim, 0)], _SIDES)[..., [0, 2, 1]] + hub,
        _TYRE,
    )
    for spoke in rim * 1j ** (np.arange(4) / 2):
        part.bar(
            (hub[0] + spoke.real, 0, radius + spoke.imag),
            (hub[0] - spoke.real, 0, radius - spoke.imag),
            0.012,
            _ALLOY,
        )
    mesh.attach(part, (*hub, STEERED_WHEEL if design.axles[wheel.axle].steers else WHEEL))


def _wheel(mesh: Mesh, design: Design, wheel: Wheel) -> None:
    axle = design.axles[wheel.axle]
    width, rim, radius = wheel.tyre.width, wheel.tyre.rim_radius, wheel.tyre.radius
    edge, hub = width / 2, (wheel.offset.real, wheel.offset.imag, radius)
    profile = [
        (radius, 0),
        (radius, 0.8 * edge),
        (1.08 * rim, 1.1 * edge),
        (0.9 * rim, edge),
        (0.3 * rim, edge),
        (0, 1.1 * edge),
    ]
    cells = np.tile(_TYRE, (len(profile) - 1, _SIDES, 1))
    cells[2:] = _ALLOY
    cells[3, np.arange(_SIDES) % 2 > 0] = _HOLE
    if axle.cover:
        covers = covers_of(design)
        cells[2:] = ((covers.index(axle.cover) + 0.5) / len(covers), 1 / len(covers), 1.08 * rim, COVER)
    for out in (1, -1):
        inner = out == -wheel.side
        points = (
            spun([*profile[:2], (0, edge)] if inner else profile, _SIDES)[..., [0, 2, 1]] * (1, out, 1) + hub
        )
        mesh.grid(points, _TYRE if inner else cells, (*hub, STEERED_WHEEL if axle.steers else WHEEL))
