"""A motorcycle and its rider, as a neutral figure."""

from game.render.mesh import BRAKE_LAMP, GLASS, HEADLAMP, PAINT, Mesh, spun, surface
from game.scenario.design import Design
from game.scenario.tyre import tyre_of

_PAINT, _METAL, _BLACK = surface("#ffffff", PAINT), surface("#9aa0a8"), surface("#24272c")
_JACKET, _TROUSERS = surface("#3d4654"), surface("#2c3340")


def build_motorcycle(mesh: Mesh, design: Design) -> None:
    front, rear = ((axle.x, 0, tyre_of(axle.tyre).radius) for axle in (design.axles[0], design.axles[-1]))
    span, high, wide = design.wheelbase, design.height, design.width
    tail, head = design.nose - design.length, front[0] - 0.2 * span
    low = design.ground_clearance
    mesh.box(
        (rear[0] + 0.52 * span, 0, (low + 0.38 * high) / 2),
        (0.36 * span, 0.42 * wide, abs(0.38 * high - low)),
        _BLACK,
    )
    mesh.bar((head, 0, 0.56 * high), (rear[0] + 0.42 * span, 0, 0.47 * high), 0.4 * wide, _PAINT)
    mesh.bar((rear[0] + 0.45 * span, 0, 0.47 * high), (tail + 0.2, 0, 0.5 * high), 0.26 * wide, _BLACK)
    mesh.bar((rear[0] + 0.1 * span, 0, 0.46 * high), (tail + 0.02, 0, 0.52 * high), 0.22 * wide, _PAINT)
    mesh.box((tail + 0.02, 0, 0.52 * high), (0.05, 0.2 * wide, 0.07), surface("#7c1216", BRAKE_LAMP))
    mesh.box((head + 0.12, 0, 0.55 * high), (0.2, 0.3 * wide, 0.2), _PAINT)
    mesh.box((head + 0.23, 0, 0.55 * high), (0.03, 0.2 * wide, 0.13), surface("#fff8dc", HEADLAMP))
    mesh.bar((head + 0.16, 0, 0.62 * high), (head + 0.08, 0, 0.7 * high), 0.04, surface("#16222f", GLASS))
    mesh.box((head - 0.05, 0, 0.66 * high), (0.04, wide, 0.04), _METAL)
    mesh.box((front[0], 0, 2 * front[2] + 0.03), (1.2 * front[2], 0.16, 0.04), _PAINT)
    for side in (0.1, -0.1):
        mesh.bar((front[0], side, front[2]), (head, side, 0.65 * high), 0.05, _METAL)
        mesh.bar((rear[0], side, rear[2]), (rear[0] + 0.4 * span, side, low + 0.15), 0.06, _METAL)
    mesh.bar((rear[0] + 0.4 * span, -0.2, low + 0.08), (rear[0] - 0.1, -0.2, rear[2] + 0.08), 0.1, _METAL)
    build_person(mesh, design, rear[0] + 0.33 * span, head - 0.05)


def build_person(mesh: Mesh, design: Design, seat: float, hands: float) -> None:
    """Astride, with the helmet's top at the vehicle's height."""
    high, wide = design.height, design.width
    shoulders = (seat + 0.2, 0, 0.8 * high)
    mesh.bar((seat, 0, 0.53 * high), shoulders, 0.3, _JACKET)
    helmet = [(0, -0.14), (0.12, -0.1), (0.14, 0), (0.1, 0.1), (0, 0.14)]
    mesh.grid(spun(helmet, 8) + (seat + 0.27, 0, high - 0.14), _PAINT)
    mesh.box((seat + 0.38, 0, high - 0.14), (0.07, 0.17, 0.08), surface("#16222f", GLASS))
    for side in (1, -1):
        knee = (seat + 0.4, side * 0.3 * wide, 0.47 * high)
        mesh.bar(
            (shoulders[0], side * 0.19, 0.78 * high),
            (hands + 0.01, side * 0.42 * wide, 0.67 * high),
            0.09,
            _JACKET,
        )
        mesh.bar((seat, side * 0.14, 0.55 * high), knee, 0.14, _TROUSERS)
        mesh.bar(knee, (seat + 0.2, knee[1], 0.2 * high), 0.11, _TROUSERS)
