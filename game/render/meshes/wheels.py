"""Meshes for wheels."""

import numpy as np

from game.render.meshes.mesh import COVER, STEERED_WHEEL, WHEEL, Mesh, spun, surface
from game.scenario.vehicles.design import Design
from game.scenario.vehicles.loaded import Wheel

_TYRE, _ALLOY, _HOLE = (surface(code) for code in ("#1b1c1f", "#d5d9de", "#24272c"))
_SIDES = 12


def covers_of(design: Design) -> list[str]:
    return list(dict.fromkeys(axle.cover for axle in design.axles if axle.cover))


def spoked_wheel(mesh: Mesh, design: Design, wheel: Wheel) -> None:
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


def alloy_wheel(mesh: Mesh, design: Design, wheel: Wheel) -> None:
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
