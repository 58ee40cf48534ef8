"""Drag and downforce: the part of the aerodynamics component that runs inside the step."""

from game.physics.core.axes import into, out_of, raised
from game.physics.core.compiler import inlined
from game.physics.core.parts import Body
from game.physics.core.space import Space
from game.physics.core.vectors import Vector
from game.physics.core.verlet import axes_of, motion

AIR_DENSITY = 1.225  # kg/m3, at sea level and 15 C
FULL_DAMAGE_CRUSH = 0.75  # m; about what a 56 km/h barrier test does


@inlined
def _drag_impulse(drag: float, speed: float, inverse_mass: float, dt: float) -> float:
    """The exact impulse of F = -drag v|v| over `dt`, which can slow a body but never turn it round."""
    rate = drag * abs(speed) * dt
    return -rate * speed / (1 + rate * inverse_mass)


@inlined
def air_impulse(body: Body, wind: Vector, dt: float) -> tuple[Space, float]:
    """Drag along the body and across it, and the share of full downforce that presses it down."""
    rigid, air = body.rigid, body.aerodynamics
    moving = into(axes_of(rigid), motion(rigid) - raised(wind, 0.0))
    damage = 1 + air.damage_drag * min(1.0, body.shape.crush * (1 / FULL_DAMAGE_CRUSH))
    along = _drag_impulse(air.frontal_drag * damage, moving.x, rigid.inverse_mass, dt)
    across = _drag_impulse(air.side_drag * damage, moving.y, rigid.inverse_mass, dt)
    upwards = _drag_impulse(air.side_drag * damage, moving.z, rigid.inverse_mass, dt)
    downforce_share = min(1.0, moving @ moving / (air.full_downforce_speed * air.full_downforce_speed))
    return out_of(axes_of(rigid), Space(along, across, upwards)), downforce_share
