"""The bodywork of everything but a motorcycle: a lofted hull, a cabin, and perhaps a bed or a box."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.render.meshes.mesh import (
    BRAKE_LAMP,
    BUMPER,
    GLASS,
    HEADLAMP,
    INDICATOR,
    MIRROR,
    PAINT,
    SIDE_GLASS,
    Mesh,
    surface,
)
from game.render.meshes.underside import FLOOR, build_underside
from game.scenario.vehicles.design import MIRROR_REACH, Design
from game.scenario.vehicles.models import Lines
from game.scenario.vehicles.outline import Outline
from game.scenario.vehicles.tyre import tyre_of

_PAINT, _SILL = surface("#ffffff", PAINT), surface("#b8b8b8", PAINT)
_GLASS, _TRIM, _PLATE = surface("#16222f", GLASS), surface("#24272c"), surface("#f0eee2")
_WINDOW = surface("#16222f", SIDE_GLASS)
_HEADLAMP, _TAIL_LAMP = surface("#fff8dc", HEADLAMP), surface("#7c1216", BRAKE_LAMP)
_INDICATOR = surface("#c9761c", INDICATOR)
_MIRROR, _BUMPER = surface("#24272c", MIRROR), surface("#3a3f47", BUMPER)
_ARCH = 1.17  # times the wheel's radius


class Style(NamedTuple):
    lines: Lines
    pillars: tuple[float, ...] = ()  # between the side windows, along the cabin
    glazed_from: float = 0.0  # behind this, the cabin's side is a panel
    roof_height: float = 1.0
    extra: Callable[[Mesh, Outline], None] | None = None  # adds what only this style has

    def build(self, mesh: Mesh, design: Design) -> None:
        _build(mesh, Outline(design, self.lines), self)


def _build(mesh: Mesh, shape: Outline, style: Style) -> None:
    design = shape.design
    arches = [(axle.x, tyre_of(axle.tyre).radius) for axle in design.axles]
    sections = np.array([_section(shape, arches, x) for x in _stations(shape, arches)])
    _body(mesh, sections)
    _floor(mesh, shape, sections)
    build_underside(mesh, design)
    _end(mesh, sections[0], _TAIL_LAMP, _PAINT)
    _end(mesh, sections[-1], _HEADLAMP, _TRIM)
    _bumper(mesh, sections[0], -1)
    _bumper(mesh, sections[-1], 1)
    _cabin(mesh, shape, style)
    if style.extra:
        style.extra(mesh, shape)


def _stations(shape: Outline, arches: list[tuple[float, float]]) -> list[float]:
    """Where the body is sliced: round the wheel arches, and often enough elsewhere to take a dent."""
    steps = (-1.02, -0.92, -0.6, 0, 0.6, 0.92, 1.02)
    around = np.array([x + _ARCH * radius * step for x, radius in arches for step in steps])
    tail, nose = shape.along(0), shape.along(1)
    bends = [shape.along(share) for share, _ in (*shape.lines.waist, *shape.lines.plan)]
    even = [x for x in np.linspace(tail, nose, 14) if np.abs(np.r_[around, bends] - x).min() > 0.15]
    inside = (x for x in (*bends, *even, *around) if tail + 0.1 < x < nose - 0.1)
    return sorted({round(x, 4) for x in (tail, tail + 0.09, nose - 0.09, nose, *inside)})


def _section(shape: Outline, arches: list[tuple[float, float]], x: float) -> list[tuple[float, float, float]]:
    """The body's outline at `x`: up the right side, over the top and down the left."""
    from_end, half, top = min(x - shape.along(0), shape.along(1) - x), shape.half_width(x), shape.waist(x)
    floor = shape.floor(x)
    arch = max(
        (r + np.sqrt((_ARCH * r) ** 2 - (x - at) ** 2) for at, r in arches if abs(x - at) < _ARCH * r),
        default=0,
    )
    crown = 0.035 * min(1.0, from_end / 0.25)
    side = [(0.95, 0.0), (1.0, 0.22), (1.0, 0.56), (0.985, 0.84), (0.9, 1.0)]
    right = [(-half * out, max(floor + up * (top - floor), min(arch, top - 0.04))) for out, up in side]
    right += [(-half * 0.6, top + 0.7 * crown), (-half * 0.3, top + 0.92 * crown)]
    outline = [*right, (0.0, top + crown), *((-y, z) for y, z in reversed(right))]
    return [(x, y, z) for y, z in outline]


def _body(mesh: Mesh, sections: np.ndarray) -> None:
    cells = np.tile(_PAINT, (len(sections) - 1, sections.shape[1] - 1, 1))
    cells[:, [0, -1]] = _SILL
    # The lamps wrap over the corners, so that they show from above.
    cells[0, [3, 4, -5, -4]], cells[-1, [3, 4, -5, -4]] = _TAIL_LAMP, _HEADLAMP
    cells[0, [2, -3]] = cells[-1, [2, -3]] = _INDICATOR
    mesh.grid(sections, cells)


def _floor(mesh: Mesh, shape: Outline, sections: np.ndarray) -> None:
    """With a well over each wheel."""
    rings = []
    for x, y, z in sections[:, 0].tolist():
        right = [(x, y, z), (x, 0.7 * y, z), (x, 0.7 * y, min(shape.floor(x), z))]
        rings.append([*right, *((x, -y, z) for x, y, z in reversed(right))])
    mesh.grid(rings, [_TRIM, _TRIM, FLOOR, _TRIM, _TRIM])


def _end(mesh: Mesh, section: np.ndarray, lamp: tuple, middle: tuple) -> None:
    across = np.array([1, 0.78, 0.5, 0.3, 0, -0.3, -0.5, -0.78, -1])
    points = [[(x, y * share, z) for share in across] for x, y, z in section[:5]]
    cells = np.tile(_PAINT, (4, 8, 1))
    cells[0], cells[1, 3:5], cells[2:, 2:6] = _TRIM, _PLATE, middle
    cells[2:, [0, 1, 6, 7]] = lamp
    cells[3, 2:6], cells[2, [0, 7]] = _PAINT, _INDICATOR
    mesh.grid(points, cells)


def _bumper(mesh: Mesh, section: np.ndarray, out: int) -> None:
    """A strip across the foot of an end, cut finely enough to take its dents."""
    (x, half, low), high = section[0], section[1, 2]
    across = np.linspace(-1, 1, 9) * abs(half)
    rows = ((-0.03, low), (0.012, low), (0.012, high), (-0.03, high))
    mesh.grid([[(x + out * proud, y, z) for y in across] for proud, z in rows], _BUMPER)


def _cabin(mesh: Mesh, shape: Outline, style: Style) -> None:
    design = shape.design

    def corner(place: int, side: int) -> tuple[float, float, float]:
        x = shape.along(shape.lines.cabin.along[place])
        if place in (1, 2):
            return (
                x,
                side * shape.lines.cabin.roof_width * shape.half_width(x),
                style.roof_height * design.height - 0.03,
            )
        return x, side * 0.9 * shape.half_width(x), shape.waist(x) - 0.01

    def glazing(columns: list[bool], glass: tuple, solid_rows: int = 1) -> list:
        panel, glazed = [_PAINT] * len(columns), [glass if each else _PAINT for each in columns]
        return [*[panel] * solid_rows, *[glazed] * (3 - solid_rows), panel]

    # Panels that meet are cut at the same places, so that no seam opens when the roof comes down.
    across, rows = (0, 0.06, 0.5, 0.94, 1), (0, 0.08, 0.45, 0.92, 1)
    for foot, roof in ((0, 1), (3, 2)):
        corners = [corner(foot, 1), corner(foot, -1), corner(roof, -1), corner(roof, 1)]
        solid_rows = 2 if style.glazed_from and foot == 0 else 1
        mesh.panel(corners, across, rows, glazing([False, True, True, False], _GLASS, solid_rows))
    post = 0.05 / (corner(3, 1)[0] - corner(0, 1)[0])
    pillars = (edge for at in style.pillars for edge in (at - post, at + post))
    cuts = [0, style.glazed_from or 3.5 * post, *pillars, 1 - 2 * post, 1]
    for side in (1, -1):
        corners = [corner(0, side), corner(3, side), corner(2, side), corner(1, side)]
        mesh.panel(
            corners, cuts, rows, glazing([column % 2 == 1 for column in range(len(cuts) - 1)], _WINDOW)
        )
        x, y, z = corner(3, side)
        tip = side * (shape.half_width(x - 0.3) + MIRROR_REACH)
        mesh.box((x - 0.3, (y + tip) / 2, z + 0.07), (0.1, abs(tip - y), 0.11), _MIRROR)
    (rear, rear_half, z), (front, front_half, _) = corner(1, 1), corner(2, 1)
    rows_of_roof = [
        [
            (
                rear + u * (front - rear),
                v * (rear_half + u * (front_half - rear_half)),
                z + 0.03 * (0 < u < 1 and abs(v) < 1),
            )
            for v in 1 - 2 * np.array(across)
        ]
        for u in cuts
    ]
    mesh.grid(rows_of_roof, _PAINT)


def wing(mesh: Mesh, shape: Outline) -> None:
    tail, wide = shape.along(0), shape.design.width
    deck = shape.waist(tail)
    mesh.box((tail + 0.2, 0, deck + 0.2), (0.3, 0.8 * wide, 0.04), _TRIM)
    for side in (1, -1):
        mesh.box((tail + 0.22, side * 0.25 * wide, deck + 0.1), (0.12, 0.04, 0.2), _TRIM)


def open_bed(mesh: Mesh, shape: Outline) -> None:
    tail, cab, wide = shape.along(0), shape.along(shape.lines.cabin.along[0]), shape.design.width
    deck = shape.waist(tail)
    rim = shape.waist(cab + 0.05) - deck
    mesh.box(((tail + cab) / 2, 0, deck + 0.03), (cab - tail - 0.1, 0.85 * wide, 0.04), _TRIM)
    mesh.box((tail + 0.04, 0, deck + rim / 2), (0.08, 0.88 * wide, rim), _PAINT)
    for side in (1, -1):
        mesh.box(((tail + cab) / 2, side * 0.44 * wide, deck + rim / 2), (cab - tail, 0.09, rim), _PAINT)


def cargo_box(mesh: Mesh, shape: Outline) -> None:
    tail, front, high = shape.along(0), shape.along(shape.lines.cabin.along[0]) - 0.2, shape.design.height
    deck = shape.waist(tail)
    size = front - tail, shape.design.width, high - deck
    mesh.box(((tail + front) / 2, 0, (deck + high) / 2), size, surface("#e9ebee"))


def roof_unit(mesh: Mesh, shape: Outline) -> None:
    design = shape.design
    size = 0.25 * design.length, 0.6 * design.width, 0.06 * design.height
    mesh.box((shape.along(0.4), 0, 0.97 * design.height), size, surface("#e9ebee"))
