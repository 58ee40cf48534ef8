"""People as neutral figures, like an artist's mannequin: no face, and only a coloured top."""

from game.render.meshes.mesh import LIMB, OTHER_LIMB, PAINT, RIDER, Mesh, spun, surface
from game.scenario.vehicles.design import Design

_PAINT, _TROUSERS, _PALE = surface("#ffffff", PAINT), surface("#39445a"), surface("#e4e2dc")
_HEAD = spun([(0, -1), (0.7, -0.75), (0.95, 0), (0.72, 0.72), (0, 1)], 8)


def build_walker(mesh: Mesh, design: Design) -> None:
    high, wide, head = design.height, design.width, 0.06 + 0.04 * design.height
    hips, shoulders = 0.48 * high, high - 2.15 * head
    trunk = spun(
        [
            (0, hips),
            (0.3, hips),
            (0.3, 0.6 * high),
            (0.38, shoulders - 0.04),
            (0.25, shoulders),
            (0, shoulders),
        ],
        8,
    )
    mesh.grid(trunk * (0.65 * wide, wide, 1), _PAINT)
    mesh.grid(head * _HEAD + (0, 0, high - head), _PALE)
    for side, swings in ((1, (LIMB, OTHER_LIMB)), (-1, (OTHER_LIMB, LIMB))):
        leg, arm, hip, shoulder = (
            Mesh(),
            Mesh(),
            (0, 0.16 * side * wide, hips),
            (0, 0.43 * side * wide, shoulders - 0.05),
        )
        leg.bar(hip, (0, hip[1], 0.03), 0.26 * wide, _TROUSERS)
        leg.bar((-0.12 * wide, hip[1], 0.04), (0.36 * wide, hip[1], 0.04), 0.18 * wide, _PALE)
        arm.bar(shoulder, (0, shoulder[1], hips + 0.04), 0.16 * wide, _PAINT)
        arm.bar((0, shoulder[1], hips + 0.04), (0, shoulder[1], hips - 0.07), 0.13 * wide, _PALE)
        mesh.attach(leg, (*hip, swings[0]))
        mesh.attach(arm, (*shoulder, swings[1]))


def build_rider(machine: Mesh, design: Design, seat: float, hands: float) -> None:
    """Astride, with the head's top at the vehicle's height."""
    mesh, high, wide = Mesh(), design.height, design.width
    shoulders = (seat + 0.2, 0, 0.8 * high)
    mesh.bar((seat, 0, 0.53 * high), shoulders, 0.3, _PAINT)
    mesh.grid(0.14 * _HEAD + (seat + 0.27, 0, high - 0.14), _PALE)
    for side in (1, -1):
        knee = (seat + 0.4, side * 0.3 * wide, 0.47 * high)
        mesh.bar(
            (shoulders[0], side * 0.19, 0.78 * high),
            (hands + 0.01, side * 0.42 * wide, 0.67 * high),
            0.09,
            _PAINT,
        )
        mesh.bar((seat, side * 0.14, 0.55 * high), knee, 0.14, _TROUSERS)
        mesh.bar(knee, (seat + 0.2, knee[1], 0.2 * high), 0.11, _TROUSERS)
    machine.attach(mesh, (0, 0, 0, RIDER))
