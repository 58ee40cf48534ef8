"""A car's mesh, generated from the same figures that the physics uses."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.render.mesh import BRAKE_LAMP, GLASS, HEADLAMP, PAINT, Mesh, spun, surface
from game.scenario.spec import Spec

_PAINT, _SILL = surface("#ffffff", PAINT), surface("#b8b8b8", PAINT)
_GLASS, _TRIM, _TYRE = surface("#16222f", GLASS), surface("#24272c"), surface("#1b1c1f")
_HEADLAMP, _TAIL_LAMP = surface("#fff8dc", HEADLAMP), surface("#7c1216", BRAKE_LAMP)
_ALLOY, _PLATE = surface("#d5d9de"), surface("#f0eee2")
_CLEARANCE = 0.6  # of the wheel's radius
_TYRE_WIDTH = 0.23


class Style(NamedTuple):
    """Lengths are shares of the car's length from the tail; heights are shares of its height."""

    waist: tuple[tuple[float, float], ...]  # the top of the lower body
    cabin: tuple[float, float, float, float]  # rear foot, rear of the roof, front of the roof, front foot
    pillars: tuple[float, ...]  # between the side windows, along the cabin
    glazed_from: float = 0.0  # behind this, the cabin's side is a panel


STYLES = {
    "sedan": Style(
        ((0, 0.6), (0.03, 0.67), (0.7, 0.645), (0.94, 0.56), (1, 0.48)), (0.15, 0.29, 0.56, 0.72), (0.5,)
    ),
    "hatchback": Style(
        ((0, 0.6), (0.03, 0.66), (0.72, 0.63), (0.94, 0.55), (1, 0.47)),
        (0.025, 0.14, 0.56, 0.75),
        (0.2, 0.55),
    ),
    "suv": Style(
        ((0, 0.6), (0.02, 0.64), (0.72, 0.63), (0.96, 0.58), (1, 0.52)),
        (0.02, 0.09, 0.59, 0.72),
        (0.28, 0.62),
    ),
    "van": Style(((0, 0.55), (0.8, 0.55), (0.96, 0.47), (1, 0.41)), (0.006, 0.02, 0.7, 0.84), (), 0.7),
}


@lru_cache(maxsize=64)
def car_mesh(model: str, spec: Spec) -> np.ndarray:
    mesh, style = Mesh(), STYLES[model]
    sections = np.array([_section(spec, style, x) for x in _stations(spec, style)])
    _body(mesh, sections)
    _end(mesh, sections[0], _TAIL_LAMP, _PAINT)
    _end(mesh, sections[-1], _HEADLAMP, _TRIM)
    _cabin(mesh, spec, style)
    for index, offset in enumerate(spec.wheel_offsets):
        _wheel(mesh, spec, offset, steers=index < 2)
    return mesh.vertices()


def _along(spec: Spec, share: float) -> float:
    return spec.nose - (1 - share) * spec.length


def _waist(spec: Spec, style: Style, x: float) -> float:
    shares, heights = zip(*style.waist)
    return spec.height * float(np.interp(x, [_along(spec, share) for share in shares], heights))


def _stations(spec: Spec, style: Style) -> list[float]:
    """Where the body is sliced: round the wheel arches, and often enough elsewhere to take a dent."""
    arch = 1.17 * spec.wheel_radius * np.array([-1.02, -0.92, -0.6, 0, 0.6, 0.92, 1.02])
    arches = np.concatenate([arch + offset.real for offset in spec.wheel_offsets[::2]])
    ends = [_along(spec, share) for share in (0, 0.02, 0.055, 0.945, 0.98, 1)]
    even = [x for x in np.linspace(ends[2], ends[3], 14)[1:-1] if np.abs(arches - x).min() > 0.15]
    return sorted([*ends, *even, *(x for x in arches if ends[2] < x < ends[3])])


def _section(spec: Spec, style: Style, x: float) -> list[tuple[float, float, float]]:
    """The body's outline at `x`: up the right side, over the top and down the left."""
    from_end = min(x - _along(spec, 0), spec.nose - x) / spec.length
    half = spec.width / 2 * float(np.interp(from_end, (0, 0.02, 0.055, 0.2), (0.8, 0.92, 0.975, 1)))
    radius, top = spec.wheel_radius, _waist(spec, style, x)
    floor = _CLEARANCE * radius + float(np.interp(from_end, (0, 0.12), (0.07, 0)))
    from_axle = min(abs(x - offset.real) for offset in spec.wheel_offsets)
    arch = radius + np.sqrt((1.17 * radius) ** 2 - from_axle**2) if from_axle < 1.17 * radius else 0.0
    crown = 0.035 * min(1.0, from_end / 0.05)
    side = [(0.95, 0.0), (1.0, 0.22), (1.0, 0.56), (0.985, 0.84), (0.9, 1.0)]
    right = [(-half * out, max(floor + up * (top - floor), min(arch, top - 0.04))) for out, up in side]
    right += [(-half * 0.52, top + 0.75 * crown)]
    outline = [*right, (0.0, top + crown), *((-y, z) for y, z in reversed(right))]
    return [(x, y, z) for y, z in outline]


def _body(mesh: Mesh, sections: np.ndarray) -> None:
    cells = np.tile(_PAINT, (len(sections) - 1, sections.shape[1] - 1, 1))
    cells[:, [0, -1]] = _SILL
    # The lamps wrap over the corners, so that they show from above.
    cells[0, [3, 4, -5, -4]], cells[-1, [3, 4, -5, -4]] = _TAIL_LAMP, _HEADLAMP
    mesh.grid(sections, cells)
    # A dark core, so that nobody sees through the wheel arches.
    low, high = sections[:, 0, 2].min(), sections[:, 4, 2] - 0.06
    core = [
        [(x, y * 0.7, low), (x, y * 0.7, z), (x, -y * 0.7, z), (x, -y * 0.7, low)]
        for x, y, z in zip(sections[:, 0, 0], sections[:, 0, 1], high)
    ]
    mesh.grid(core[2:-2], _TRIM)


def _end(mesh: Mesh, section: np.ndarray, lamp: tuple, middle: tuple) -> None:
    across = np.array([1, 0.78, 0.5, 0.3, 0, -0.3, -0.5, -0.78, -1])
    points = [[(x, y * share, z) for share in across] for x, y, z in section[:5]]
    cells = np.tile(_PAINT, (4, 8, 1))
    cells[0], cells[1, 3:5], cells[2:, 2:6] = _TRIM, _PLATE, middle
    cells[2:, [0, 1, 6, 7]] = lamp
    cells[3, 2:6] = _PAINT
    mesh.grid(points, cells)


def _cabin(mesh: Mesh, spec: Spec, style: Style) -> None:
    def corner(place: int, side: int) -> tuple[float, float, float]:
        x, on_roof = _along(spec, style.cabin[place]), place in (1, 2)
        out = (0.8 if style.glazed_from else 0.7) if on_roof else 0.88 if style.cabin[place] > 0.05 else 0.8
        return (
            x,
            side * out * spec.width / 2,
            spec.height - 0.03 if on_roof else _waist(spec, style, x) - 0.01,
        )

    def glazing(columns: list[bool]) -> list:
        return [
            [_PAINT] * len(columns),
            [_GLASS if glass else _PAINT for glass in columns],
            [_PAINT] * len(columns),
        ]

    for foot, roof in ((0, 1), (3, 2)):
        corners = [corner(foot, 1), corner(foot, -1), corner(roof, -1), corner(roof, 1)]
        rows = (0, 0.4 if style.glazed_from and foot == 0 else 0.08, 0.94, 1)
        mesh.panel(corners, (0, 0.05, 0.5, 0.95, 1), rows, glazing([False, True, True, False]))
    cuts = [
        0,
        style.glazed_from or 0.07,
        *(edge for at in style.pillars for edge in (at - 0.018, at + 0.018)),
        0.96,
        1,
    ]
    for side in (1, -1):
        corners = [corner(0, side), corner(3, side), corner(2, side), corner(1, side)]
        mesh.panel(
            corners, cuts, (0, 0.1, 0.88, 1), glazing([column % 2 == 1 for column in range(len(cuts) - 1)])
        )
        x, _, z = corner(3, side)
        mesh.box((x - 0.3, side * spec.width * 0.505, z + 0.07), (0.1, 0.18, 0.11), _PAINT)
    (rear, half, z), front = corner(1, 1), corner(2, 1)[0]
    along, across = (0, 0.12, 0.5, 0.88, 1), (1, 0.75, -0.75, -1)
    mesh.grid(
        [
            [(rear + u * (front - rear), v * half, z + 0.03 * (0 < u < 1 and abs(v) < 1)) for v in across]
            for u in along
        ],
        _PAINT,
    )


def _wheel(mesh: Mesh, spec: Spec, offset: complex, steers: bool) -> None:
    radius, out, sides = spec.wheel_radius, np.sign(offset.imag), 15
    edge = _TYRE_WIDTH / 2
    profile = [
        (0, -edge),
        (radius, -edge),
        (radius, 0.8 * edge),
        (0.68 * radius, edge * 1.1),
        (0.58 * radius, edge),
        (0.2 * radius, edge),
        (0, edge * 1.1),
    ]
    cells = np.tile(_TYRE, (len(profile) - 1, sides, 1))
    cells[3:] = _ALLOY
    cells[4, np.arange(sides) % 3 > 0] = _TRIM
    hub = (offset.real, offset.imag, radius)
    mesh.grid(spun(profile, sides)[..., [0, 2, 1]] * (1, out, 1) + hub, cells, (*hub, 2 if steers else 1))
