"""Points the steered wheels."""

from game.physics.core.compiler import inlined
from game.physics.core.parts import Body
from game.physics.core.vectors import length


@inlined
def set_steering(body: Body, curvature: float) -> None:
    """With full Ackermann geometry, every wheel's axis points at the centre of the turn."""
    chassis, driver = body.chassis, body.driver
    chassis.curvature = curvature
    for index in range(chassis.wheel_count):
        wheel = chassis.wheels[index]
        if wheel.steers:
            way = complex(
                1 - driver.ackermann * curvature * wheel.offset.imag,
                curvature * (wheel.offset.real - driver.pivot),
            )
            wheel.direction = way / length(way)
