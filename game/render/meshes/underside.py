"""What shows under a vehicle once it has gone over: axles, a drive shaft, a sump, a tank and an exhaust."""

from game.render.meshes.mesh import Mesh, Surface, surface
from game.scenario.vehicles.design import Design
from game.scenario.vehicles.tyre import tyre_of

FLOOR = surface("#4a4a4c")
_IRON, _ALLOY, _RUST, _TANK = (surface(code) for code in ("#232427", "#9aa0a6", "#8f7a68", "#2e3136"))


def build_underside(mesh: Mesh, design: Design) -> None:
    floor, wide, tail = design.ground_clearance, design.width, design.nose - design.length
    front, rear = design.axles[0].x, design.axles[-1].x
    span, deepest = front - rear, min(0.35 * floor, 0.1)

    def hang(start: float, end: float, y: float, width: float, depth: float, look: Surface) -> None:
        """A box that is open at the top. `y` and `width` are shares of the vehicle's width."""
        size = end - start, width * wide, -depth * deepest
        mesh.box(((start + end) / 2, y * wide, floor + size[2] / 2), size, look)

    for axle in design.axles:
        if axle.track:
            z = min(tyre_of(axle.tyre).radius, floor - 0.3 * deepest)
            mesh.box((axle.x, 0, z), (0.16, axle.track, -deepest), _IRON)
    hang(front - 0.22 * span, front + 0.08 * span, 0, 0.24, 1, _ALLOY)
    hang(rear, front - 0.22 * span, 0, 0.045, 0.7, _IRON)
    hang(rear + 0.1 * span, rear + 0.36 * span, 0.18, 0.24, 0.8, _TANK)
    hang(tail + 0.15, front - 0.2 * span, -0.17, 0.035, 0.6, _RUST)
    hang(rear + 0.18 * span, rear + 0.42 * span, -0.17, 0.13, 0.9, _ALLOY)
