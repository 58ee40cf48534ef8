"""Drag and downforce: the part of the aerodynamics component that runs inside the step."""

from game.physics.core.compiler import inlined
from game.physics.core.parts import Body
from game.physics.core.vectors import Vector, dot
from game.physics.core.verlet import kick, velocity, work

AIR_DENSITY = 1.225  # kg/m3, at sea level and 15 C
FULL_DAMAGE_CRUSH = 0.75  # m; about what a 56 km/h barrier test does


@inlined
def _drag_impulse(drag: float, speed: float, inverse_mass: float, dt: float) -> float:
    """The exact impulse of F = -drag v|v| over `dt`, which can slow a body but never turn it round."""
    rate = drag * abs(speed) * dt
    return -rate * speed / (1 + rate * inverse_mass)


@inlined
def apply_aerodynamics(body: Body, wind: Vector, dt: float) -> float:
    """Applies drag along and across the body. Returns the share of full downforce that presses it down."""
    rigid = body.rigid
    air = body.aerodynamics
    moving = (velocity(rigid) - wind) * rigid.direction.conjugate()
    damage = 1 + air.damage_drag * min(1.0, body.shape.crush * (1 / FULL_DAMAGE_CRUSH))
    along = _drag_impulse(air.frontal_drag * damage, moving.real, rigid.inverse_mass, dt)
    across = _drag_impulse(air.side_drag * damage, moving.imag, rigid.inverse_mass, dt)
    impulse = complex(along, across) * rigid.direction
    body.past.ledger.air -= work(rigid, impulse, 0.0)
    kick(rigid, impulse, 0.0)
    return min(1.0, dot(moving, moving) / (air.full_downforce_speed * air.full_downforce_speed))
